"""How far back an undo goes, and what becomes of the facilitator's corrections on the way."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from controller.core.errors import RuleError
from controller.core.phrase import Phrase
from controller.engine.events import RoundBegan
from controller.engine.game import Game, PlaceCorrection, Programme, ScoreCorrection, Withdraw
from controller.session.history import UNDONE_AS_TURNS, History
from controller.storage.saved_game import Step


def last_turn(history: History, steps: int) -> int | None:
    """Of the first so many steps, the index of the latest that is undone as a turn."""
    points = history.undo_points(steps)
    turns = (n for n in points if isinstance(history.steps[n].input, UNDONE_AS_TURNS))
    return next((n for n in turns if not history.is_a_repeat(n)), None)


def last_round(steps: Sequence[Step]) -> int | None:
    """The index of the step with which the latest round began."""
    return next((n for n in reversed(range(len(steps))) if steps[n].has(RoundBegan)), None)


def required(step: int | None) -> int:
    if step is None:
        raise RuleError(Phrase("There is nothing to undo yet."))
    return step


def reopen_round(history: History, began: int, seats: Collection[str]) -> None:
    """Go back to that round's programming, and take back these seats' programmes."""
    last_in, corrections = history.steps[began].input, Corrections.since(history, began)
    history.rewind(began)
    for correction in corrections.kept:
        history.add(correction)
    for seat in sorted(set(seats)):
        history.add(Withdraw(seat))
    if seats and isinstance(last_in, Programme) and last_in.player not in seats:
        history.add(last_in)


@dataclass(frozen=True)
class Corrections:
    kept: tuple[ScoreCorrection, ...] = ()
    """The same points given or taken, but counted from the score before the round."""
    lost_scores: tuple[str, ...] = ()
    """Players whose correction cannot be kept, because it would end the game or go below zero."""
    lost_places: tuple[str, ...] = ()
    """Players who were moved. Everybody goes back to where the round began."""

    @classmethod
    def since(cls, history: History, first: int) -> "Corrections":
        """The corrections in this step and all later ones."""
        points: Counter[str] = Counter()
        moved = []
        for index in range(first, len(history.steps)):
            match history.steps[index].input:
                case ScoreCorrection(player, score):
                    points[player] += score - _score(history.game_after(index), player)
                case PlaceCorrection(player):
                    moved.append(player)
        before = history.game_after(first)
        wanted = [ScoreCorrection(it, _score(before, it) + n) for it, n in points.items() if n]
        kept = tuple(it for it in wanted if _plays_on(before, it))
        lost = tuple(it.player for it in wanted if it not in kept)
        return cls(kept, lost, tuple(dict.fromkeys(moved)))


def _score(game: Game, player: str) -> int:
    return int(game.result()["players"][player]["score"])


def _plays_on(game: Game, correction: ScoreCorrection) -> bool:
    with suppress(RuleError):
        return not game.step(correction)[0].finished
    return False
