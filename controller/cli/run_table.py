"""Playing on a table from the terminal: `floorbots run --table`, and resuming or replaying so."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from controller.cli.exits import BAD_INPUT, NEEDS_PERSON, Failure, interruptible
from controller.cli.keyboard import Keyboard
from controller.cli.output import say, tell
from controller.cli.recorder import Recorder
from controller.cli.run import print_result, watching
from controller.core.notation import as_json as stored
from controller.engine.events import Event
from controller.engine.game import AwaitingOutcome, Game, Input
from controller.motion.faults import NeedsPerson, PleasePut
from controller.motion.schedule import Pace
from controller.session.checkpoint import Checkpoint
from controller.session.history import History
from controller.session.script import NextInput, Script
from controller.session.session import Session
from controller.storage.archive import games_folder
from controller.storage.document import Document
from controller.storage.errors import FileError
from controller.storage.game_file import GameFile, load_game
from controller.storage.journal import Journal
from controller.storage.saved_game import ASSIGNMENT
from controller.storage.table_file import TableConfig, load_table, read_table
from controller.storage.table_store import find_table
from controller.table import simulation
from controller.table.assignment import (
    assign_robots,
    built_in_table,
    every_robot,
    simulated_empty_table,
)
from controller.table.backend import Backend
from controller.table.events import TableEvent, TableStatus
from controller.table.table import Table

_SIMULATED = "sim"


@dataclass(frozen=True)
class RunOptions:
    table: TableConfig
    pace: Pace
    realtime: bool
    record: Path | None
    as_json: bool
    speed: float = 1.0


@dataclass(frozen=True)
class RunNote:
    """All that `resume` needs, whatever becomes of the files that were named, but for passwords."""

    rounds: list[Any]
    autoplay: bool
    table: str
    table_keys: Any
    """None if the table is built in, or if its file holds a password."""
    pace: Pace
    realtime: bool
    record: str | None
    speed: float = 1.0

    def seats(self, game_file: GameFile) -> NextInput:
        return game_file.autoplay_input if self.autoplay else game_file.next_input

    def own_table(self, game_file: GameFile) -> TableConfig:
        """As its file is now, since a port may have been mended. Without the file, as it was."""
        path = Path(self.table)
        if self.table == _SIMULATED or path.is_file():
            return table_named(self.table, game_file)
        if self.table_keys is None:
            raise FileError(
                path,
                None,
                "This table file has gone, and the camera's password was kept only there. Put the "
                "file back, or name another with 'floorbots resume --table'.",
            )
        return read_table(Document.of(self.table_keys, path, line=1))


def table_named(name: str, game_file: GameFile) -> TableConfig:
    return built_in_table(game_file) if name == _SIMULATED else load_table(find_table(name))


def empty_table_named(name: str | Path) -> TableConfig:
    """For its robots to be driven with no game. Raises FileError."""
    config = simulated_empty_table() if name == _SIMULATED else load_table(find_table(name))
    if not every_robot(config):
        config.fail("robots", cause="This table has no robot that drives by itself. Add one.")
    return config


def table_as_noted(name: str, table: TableConfig) -> dict[str, Any]:
    """Its keys of a RunNote."""
    if name == _SIMULATED:
        return {"table": name, "table_keys": None}
    keys = None if table.has_secrets else Document.read(table.path).value
    return {"table": str(table.path.absolute()), "table_keys": keys}


def run_on_table(
    path: Path,
    table_name: str,
    pace: str,
    speed: float,
    record: Path | None,
    *,
    realtime: bool,
    autoplay: bool,
    as_json: bool,
) -> None:
    game_file = load_game(path)
    table = table_named(table_name, game_file)
    note = RunNote(
        rounds=game_file.written_rounds,
        autoplay=autoplay,
        pace=Pace(pace),
        speed=speed,
        realtime=realtime,
        record=str(record.absolute()) if record else None,
        **table_as_noted(table_name, table),
    )
    play_on_table(
        game_file,
        note.seats(game_file),
        RunOptions(table, note.pace, realtime, record, as_json, speed),
        lambda: Journal.create(games_folder(), game_file.setup, run=stored(note)),
    )


def play_on_table(
    game_file: GameFile,
    next_input: NextInput,
    options: RunOptions,
    open_journal: Callable[[], Journal] | None,
    checkpoint: Checkpoint | None = None,
) -> None:
    """Plays it on, and prints the result.

    With no journal it is a replay, which has no clock and asks for no outcome. The journal is
    opened only once nothing is wrong with the command.
    """
    config, record, as_json = options.table, options.record, options.as_json
    assignment = assign_robots(game_file, config)
    unattended = Backend.has_own_clock(config, assignment.values())
    virtual_time = unattended and not options.realtime
    game = checkpoint.game if checkpoint else game_file.game
    looks = game_file.game_type.looks
    backend = partial(Backend, grey=not record)
    journal: Journal | None = None

    async def play() -> History:
        nonlocal journal
        keyboard = Keyboard(listening=not unattended, as_json=as_json)
        with ExitStack() as stack:
            async with Table(config, keyboard, backend=backend).open() as table:
                table.set_game(game, assignment)
                if record and not table.status.has_camera:
                    raise Failure(
                        BAD_INPUT, "--record needs a camera, and this table has none to record."
                    )
                recorder = record and stack.enter_context(
                    Recorder(record, table, looks, not virtual_time)
                )
                journal = open_journal and until_printed.enter_context(open_journal())
                if journal:
                    stack.enter_context(table.events.listening(partial(_note_swap, journal)))
                await table.connect()
                await _explain_the_start(table, keyboard, as_json)
                colours = table.fleet.colours
                styles = {p: "rgb({},{},{})".format(*colours[n]) for p, n in assignment.items()}
                typing = keyboard.present and bool(table.fleet.walkers)
                show = stack.enter_context(
                    watching(game_file, game, as_json, styles, typing=typing)
                )

                def watch(game: Game, events: Sequence[Event]) -> None:
                    show(game, events)
                    if recorder:
                        recorder.show(game, events)

                watch(game, ())
                session = Session(game_file, table, journal)
                if checkpoint:
                    checkpoint.open_in(session)
                session.controls.set_speed(options.speed)
                if not journal:
                    session.clocks.game.minutes = None
                ask = partial(_real_outcome, game_file, table, keyboard) if journal else None
                await session.run_script(Script(next_input, watch, ask), options.pace)
        return session.history

    with ExitStack() as until_printed:
        try:
            history = simulation.run(interruptible(play()), virtual_time=virtual_time)
        except NeedsPerson as fault:
            raise Failure(NEEDS_PERSON, f"{fault}{_how_to_resume(journal)}") from fault
        except FileError as error:
            raise Failure(BAD_INPUT, f"{error}{_how_to_resume(journal)}") from error
        except Failure:
            if journal:
                tell(_how_to_resume(journal))
            raise
        print_result(history, as_json)
        if journal:
            with suppress(FileError):  # resuming it would only print the result again
                journal.note_over()


def _note_swap(journal: Journal, event: TableEvent) -> None:
    if isinstance(event, TableStatus) and event.swapped:
        with suppress(FileError):  # the next step tries again, and says why
            journal.note(**{ASSIGNMENT: event.swapped})


def _how_to_resume(journal: Journal | None) -> str:
    if journal is None:
        return ""
    return f"\nThe game so far is saved in {journal.path}. To go on, run 'floorbots resume'."


async def _explain_the_start(table: Table, keyboard: Keyboard, as_json: bool) -> None:
    if not as_json:
        say(", ".join(f"{player} has {name}" for player, name in table.assignment.items()) + ".")
    if table.fleet.unseen:
        await keyboard.confirm(PleasePut(table.fleet.unseen).words)
    if not as_json and table.fleet.robots.keys() & table.fleet.tracks:
        say("The robots go to their places. Any that are new try their wheels first.")
    walkers = {name for name, it in table.fleet.walkers.items() if it.role.needs_person}
    if walkers and keyboard.present:
        tell("Press Enter to confirm a command that has been carried out.")
    elif walkers - table.fleet.tracks.keys():
        tell("With no camera and no terminal to confirm them, commands are only listed.")


async def _real_outcome(
    plan: GameFile, table: Table, keyboard: Keyboard, game: Game
) -> Input | None:
    assert isinstance(game.awaiting, AwaitingOutcome)
    is_open = game.awaiting.player in table.on_foot and not plan.written_outcome(game)
    return await keyboard.outcome(game) if is_open else None
