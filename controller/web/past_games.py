"""Commands for saved games. Those hold children's names, so only the laptop may send these."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from controller.core.errors import RuleError
from controller.core.phrase import Phrase
from controller.engine.shown_board import ShownBoard
from controller.session.checkpoint import COLOURS
from controller.session.history import History
from controller.session.screen import Screen
from controller.storage.archive import journals
from controller.storage.errors import FileError
from controller.storage.journal import Journal
from controller.storage.locks import is_locked
from controller.storage.saved_game import SavedGame, read_journal
from controller.storage.writing import delete
from controller.web import recap, switching
from controller.web.console import Console
from controller.web.dispatch import for_facilitator
from controller.web.game_json import board_json
from controller.web.state import seat_looks

_REMEMBERED_ROWS = 2000  # about a kilobyte each


@dataclass(frozen=True)
class PastGame:
    saved: SavedGame
    history: History
    colours: dict[str, str]
    """By player. The first release did not note them."""


@for_facilitator
async def resume(console: Console, table: str | None = None, lay_out: bool = False) -> None:
    await switching.resume(console, _offered(console), table, lay_out)


@for_facilitator
async def put_away(console: Console) -> None:
    journal, _ = Journal.reopen(_offered(console))
    with journal:
        journal.note_over()
    await console.look_for_interrupted()


@for_facilitator
async def past_games(count: Annotated[int, Field(ge=1, le=100_000)] = 10) -> dict[str, Any]:
    rows = await asyncio.to_thread(lambda: list(islice(_rows(), count + 1)))
    return {"games": rows[:count], "more": len(rows) > count}


@for_facilitator
async def past_game(file: str) -> dict[str, Any]:
    past = await asyncio.to_thread(_open, file)
    seats = [
        seat | {"colour": past.colours.get(seat["player"], seat["colour"])}
        for seat in seat_looks(past.saved.plan, Screen())
    ]
    game = board_json(past.saved.plan, ShownBoard(past.history.game))
    summary = await asyncio.to_thread(recap.summary, past.history)
    return {"game": game, "seats": seats, "summary": summary}


@for_facilitator
async def past_replay(file: str, step: Annotated[int, Field(ge=0)] = 0) -> dict[str, Any]:
    past = await asyncio.to_thread(_open, file)
    return await asyncio.to_thread(recap.replay, past.saved.plan, past.history, step)


@for_facilitator
async def delete_game(console: Console, file: str) -> None:
    await asyncio.to_thread(_delete, file)
    await console.look_for_interrupted()


def _offered(console: Console) -> Path:
    if console.interrupted is None:
        raise RuleError(Phrase("There is no game to continue."))
    return console.interrupted.saved.path


def _rows() -> Iterator[dict[str, Any]]:
    """The last played first. A file is read only when its turn comes, and again if it changes."""
    for path, changed_ns in journals().items():
        changed = datetime.fromtimestamp(changed_ns // 10**9, UTC)
        row: dict[str, Any] = {"file": path.name, "started": changed.isoformat()}
        try:
            if facts := _facts(path, changed_ns):
                yield row | {"damaged": False} | facts
        except FileError:
            yield row | {"damaged": True}


def _open(file: str) -> PastGame:
    """Raises RuleError."""
    try:
        return _read(*_find(file))
    except FileError:
        reason = Phrase("This game is damaged, or was saved by another version of floorbots.")
        raise RuleError(reason, "file") from None


def _delete(file: str) -> None:
    """Raises RuleError."""
    path, _ = _find(file)
    if is_locked(path):
        raise RuleError(Phrase("This game is being played. Leave it first."), "file")
    try:
        delete(path)
    except OSError as error:
        reason = Phrase(
            "This game cannot be deleted ({reason}). Close any program that has it open.",
            reason=error.strerror or error,
        )
        raise RuleError(reason, "file") from None


def _find(file: str) -> tuple[Path, int]:
    """The name is only compared, so that it cannot lead out of the folder."""
    for path, changed_ns in journals().items():
        if path.name == file:
            return path, changed_ns
    raise RuleError(Phrase("This game is no longer saved here."), "file")


@lru_cache(maxsize=1)  # a replay asks for it at every step
def _read(path: Path, changed_ns: int) -> PastGame:
    saved = read_journal(path)
    colours = saved.note(COLOURS, dict[str, str]) or {}
    return PastGame(saved, History(saved.game, saved.played()), colours)


@lru_cache(maxsize=_REMEMBERED_ROWS)
def _facts(path: Path, changed_ns: int) -> dict[str, Any] | None:
    """None for a game that was left before its first round, which has nothing to show.

    They come from the stored events, since playing a page of games again takes seconds.
    """
    saved = read_journal(path)
    started, winners = saved.started, saved.winners
    if not winners and not saved.has_begun:
        return None
    facts = {"game": saved.plan.game_type.name, "players": saved.game.players, "winners": winners}
    return facts | ({"started": started.isoformat()} if started else {})
