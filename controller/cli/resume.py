"""`floorbots resume`."""

import os
from dataclasses import replace
from itertools import count, filterfalse
from pathlib import Path

from controller.cli.exits import BAD_INPUT, Failure
from controller.cli.output import tell
from controller.core.notation import as_json as stored
from controller.session.checkpoint import Checkpoint
from controller.storage.archive import find_saved, games_folder, interrupted_games
from controller.storage.document import Document
from controller.storage.game_file import read_game
from controller.storage.journal import Journal
from controller.storage.saved_game import OVER, RUN, SavedGame, read_journal


def resume_game(
    given: Path | None, table: str | None, port: int | None, *, no_browser: bool, as_json: bool
) -> None:
    saved = read_journal(find_saved(given)) if given else next(interrupted_games(), None)
    if saved is None:
        raise Failure(
            BAD_INPUT,
            f"There is no interrupted game in {games_folder()}. Start one with 'floorbots play', "
            "or see the last one again with 'floorbots replay'.",
        )
    if RUN in saved.notes:
        _finish_run(saved.path, table, as_json)
    elif as_json:
        raise Failure(
            BAD_INPUT,
            f"{saved.path} goes on in the console, which prints no JSON. Leave --json out, "
            "or get the game so far with 'floorbots replay --json'.",
        )
    else:
        from controller.cli.play import open_console

        _announce(saved)
        open_console(table, port, browser=not no_browser, saved=saved)


def _finish_run(path: Path, table_name: str | None, as_json: bool) -> None:
    from controller.cli import run, run_table

    journal, saved = Journal.reopen(path)
    with journal:
        note = saved.needed_note(RUN, run_table.RunNote)
        game_file = read_game(Document.of(saved.plan.setup | {"rounds": note.rounds}, path, line=1))
        checkpoint = Checkpoint(saved)
        if saved.note(OVER, bool):
            tell(f"{path.name} was played to its end. 'floorbots replay' shows it again.")
            run.print_result(checkpoint.history, as_json)
            return
        if table_name is None:
            table = note.own_table(game_file)
        else:
            table = run_table.table_named(table_name, game_file)
            note = replace(note, **run_table.table_as_noted(table_name, table))
        game_file = replace(game_file, robots=saved.robots_among(table.robots))
        record = _beside(Path(note.record)) if note.record and table_name is None else None

        def noted() -> Journal:
            if table_name is not None:  # the old note may hold a password, so it is never copied
                journal.note(run=stored(replace(note, record=None)))
            return journal

        if not as_json:
            _announce(saved)
        if record:
            tell(f"The rest is recorded in {record}.")
        options = run_table.RunOptions(table, note.pace, note.realtime, record, as_json, note.speed)
        run_table.play_on_table(game_file, note.seats(game_file), options, noted, checkpoint)


def _announce(saved: SavedGame) -> None:
    tell(f"Going on with {saved.path.name}: {', '.join(saved.game.players)}.")


def _beside(recording: Path) -> Path | None:
    """A name for the rest of it, which leaves the first part alone. None if its folder is gone."""
    names = (recording.parent / f"{recording.stem}-{it}{recording.suffix}" for it in count(2))
    return next(filterfalse(os.path.exists, names)) if os.path.isdir(recording.parent) else None  # noqa: PTH112
