"""Help with a programme, finished or not, one card at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from controller.games.easy_coding.pieces import Card
from controller.games.easy_coding.run import Run
from controller.games.easy_coding.solver import Solver


class Flaw(StrEnum):
    EDGE = "edge"
    OBSTACLE = "obstacle"
    WASTEFUL = "wasteful"
    """No cheapest programme begins with the cards up to this one."""


@dataclass(frozen=True)
class Hint:
    wrong_slot: int | None
    """The first card that goes wrong, counted from 1. None if all are good."""
    flaw: Flaw | None
    next_card: str | None
    """To lay in the wrong card's place, else after the last. None if no more are needed."""

    def sentence(self) -> str:
        if self.flaw is None:
            if self.next_card is None:
                return "No programme is cheaper"
            return f"Nothing is wrong so far. Lay '{self.next_card}' next"
        what = {
            Flaw.EDGE: "leads off the board",
            Flaw.OBSTACLE: "leads into an obstacle",
            Flaw.WASTEFUL: "is not on a cheapest way",
        }[self.flaw]
        cure = f"Try '{self.next_card}' there" if self.next_card else "Stop before it"
        return f"Card {self.wrong_slot} {what}. {cure}"


def hint(solver: Solver, cards: Sequence[Card]) -> Hint:
    """A card that stops the run comes before one that only wastes cards: arriving matters more."""
    run, wasteful = Run.begin(solver.mission), None
    for slot, card in enumerate(cards, start=1):
        after, _ = run.follow(solver.board, card)
        if after.stopped_by:
            return Hint(slot, Flaw(after.stopped_by.value), _next_card(solver, run))
        if wasteful is None:
            cost = card.cost(solver.count_numbers) + solver.cost_from(after)
            if cost > solver.cost_from(run):
                wasteful = Hint(slot, Flaw.WASTEFUL, _next_card(solver, run))
        run = after
    return wasteful or Hint(None, None, _next_card(solver, run))


def _next_card(solver: Solver, run: Run) -> str | None:
    card = solver.next_card(run)
    return str(card) if card else None
