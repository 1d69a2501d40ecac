"""One player's run across the board, a card at a time."""

from collections.abc import Iterable
from dataclasses import dataclass

from controller.core.grid import Cell, Place
from controller.games.easy_coding.rules.board import Board, Mission
from controller.games.easy_coding.rules.events import Mishap
from controller.games.easy_coding.rules.pieces import Card


@dataclass(frozen=True)
class Run:
    place: Place
    unvisited: frozenset[Cell]
    """The pass-through cells that are still to come."""
    slot: int = 0
    """Of the last card that it has followed, counted from 1."""
    stopped_by: Mishap | None = None
    """The edge or an obstacle, once a card has led there."""

    @classmethod
    def begin(cls, mission: Mission) -> "Run":
        return cls(mission.first_place, frozenset(mission.via) - {mission.start})

    @classmethod
    def of(cls, board: Board, mission: Mission, cards: Iterable[Card]) -> "Run":
        run = cls.begin(mission)
        for card in cards:
            run, _ = run.follow(board, card)
            if run.stopped_by:
                break
        return run

    @property
    def cell(self) -> Cell:
        return self.place.cell

    def follow(self, board: Board, card: Card) -> tuple["Run", list[Place]]:
        """The run after this card, and the robot's place after each of its steps or turns."""
        place, passed, stopped_by = self.place, [], None
        for _ in range(card.repeats):
            ahead = card.step_from(place)
            if ahead.cell not in board.open_cells:
                stopped_by = Mishap.OBSTACLE if board.size.holds(ahead.cell) else Mishap.EDGE
                break
            passed.append(place := ahead)
        unvisited = self.unvisited.difference(it.cell for it in passed)
        return Run(place, unvisited, self.slot + 1, stopped_by), passed

    def mishap(self, goal: Cell) -> Mishap | None:
        """Why the run fails if it ends here. None if it succeeds."""
        if self.stopped_by:
            return self.stopped_by
        if self.cell != goal:
            return Mishap.ELSEWHERE
        return Mishap.SKIPPED if self.unvisited else None
