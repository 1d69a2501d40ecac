"""What a game needs beside its steps, to open again at the same turn."""

from collections.abc import Sequence
from typing import Any

from pydantic import NonNegativeInt

from controller.core.seat_colours import seat_colours
from controller.engine.game import Game, NextTurn, Programme
from controller.session.history import History
from controller.session.session import Phase, Session
from controller.storage.journal import Journal
from controller.storage.saved_game import ASSIGNMENT, OVER, STOPPED, SavedGame, Step

COLOURS = "colours"
"""The note of each seat's colour, for certificates that are printed on another day."""

_Drafts = dict[tuple[int, str], tuple[str, ...]]


def notes_of(session: Session) -> dict[str, Any]:
    """The notes for its journal, which writes only those that have changed."""
    round, drafts, table = session.game.round, session.drafts, session.table
    return {
        "shown": session.playback.shown,
        "paused": session.controls.paused,
        STOPPED: session.controls.stopped,
        "game_s": session.clocks.game.noted_s,
        "wall_clock": session.clocks.by_wall_clock or None,
        "programming_s": session.clocks.programming.noted_s,
        COLOURS: seat_colours(session.game.players, table.assignment, table.colours),
        **({ASSIGNMENT: assignment} if (assignment := table.status.swapped) else {}),
        OVER: session.phase is Phase.FINISHED or None,
        **{_draft_note(round, it): drafts.written.get((round, it)) for it in session.people},
    }


class Checkpoint:
    """The console and the terminal both resume a saved game through this."""

    def __init__(self, saved: SavedGame) -> None:
        """Raises FileError."""
        self.history = History(saved.game, saved.played())
        steps, shown = self.history.steps, saved.note("shown", NonNegativeInt)
        self._shown = len(steps) if shown is None else min(shown, len(steps))
        self._paused = saved.note("paused", bool) or False
        self._stopped = saved.note(STOPPED, bool) or False
        self._game_s = saved.note("game_s", int) or 0
        self._by_wall_clock = saved.note("wall_clock", bool) or False
        self._programming_s = saved.note("programming_s", int) or 0
        self.drafts = _drafts(saved, steps)

    @property
    def game(self) -> Game:
        """The last state that was shown, which says where the robots belong."""
        return self.history.game_after(self._shown)

    def rewind(self, journal: Journal | None) -> None:
        """Turns that were not fully shown are to be played again. Raises FileError."""
        self.history.journal, steps = journal, self.history.steps
        kept = len(steps)
        while kept > self._shown and steps[kept - 1].input == NextTurn():
            kept -= 1
        self.history.rewind(kept)

    def open_in(self, session: Session) -> None:
        """Call it before the session runs. It cannot fail after `rewind`."""
        self.rewind(session.history.journal)
        session.history.extend(self.history.steps)
        session.drafts.keep(self.drafts)
        session.controls.paused = self._paused
        if self._stopped:
            session.controls.stop()
        session.clocks.game.used_s = self._game_s
        session.clocks.programming.used_s = self._programming_s
        session.clocks.by_wall_clock = self._by_wall_clock
        session.clocks.open_round = self.game.round
        session.playback.show_up_to(self._shown)


def _draft_note(round: int, seat: str) -> str:
    return f"draft {round} {seat}"


def _drafts(saved: SavedGame, steps: Sequence[Step]) -> _Drafts:
    """The noted drafts. Where none was noted, the programme that a person handed in."""
    drafts: _Drafts = {}
    game = saved.game
    for step in steps:
        if isinstance(step.input, Programme) and step.input.player not in saved.plan.computers:
            drafts[game.round, step.input.player] = step.input.blocks
        game = step.after
    for round in range(1, game.round + 1):
        for seat in game.players:
            if (blocks := saved.note(_draft_note(round, seat), tuple[str, ...])) is not None:
                drafts[round, seat] = blocks
    return drafts
