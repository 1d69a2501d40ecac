"""The cheapest programme, from a mission's start or from anywhere on the way, and hints from it.

All that matters for the rest of a run is its place and the pass-through cells that it has yet to
visit. Every card is an edge of positive cost between two such states, so Dijkstra's algorithm
finds a cheapest programme. Read backwards with each card's opposite, a programme covers the
same cells at the same cost. So one search outwards from the animal serves every state at once.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from controller.core.grid import Facing, Place
from controller.core.phrase import Phrase
from controller.games.easy_coding.rules.board import Board, Mission
from controller.games.easy_coding.rules.pieces import Button, Card, Level, Steering
from controller.games.easy_coding.rules.run import Run

_Effort = tuple[int, int, int]
"""Cost, steps taken and lines on the panel. The last two only choose among equal costs. Driving
backwards counts as two steps, so that a robot rather looks where it goes."""

_MOST_EASY_LINES = 2  # A guess: one corner can be seen at a glance.
_MOST_MEDIUM_LINES = 4  # A guess.


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class _Move(NamedTuple):
    card: Card
    cost: int
    to: Place
    visits: int
    """A bit for each pass-through cell on the way, both ends included."""


class Solver:
    """For a mission that the board has checked, and runs that can still reach its animal."""

    def __init__(self, board: Board, mission: Mission, level: Level, count_numbers: bool) -> None:
        self.board, self.mission, self.count_numbers = board, mission, count_numbers
        self._bits = {cell: 1 << index for index, cell in enumerate(dict.fromkeys(mission.via))}
        self._steering = Steering.TURNS if mission.facing else Steering.ARROWS
        self._facings = tuple(Facing) if mission.facing else (Facing.NORTH,)
        places = (Place(cell, it) for cell in board.regions[mission.goal] for it in self._facings)
        self._moves = {place: tuple(self._moves_from(place, level)) for place in places}
        self._efforts = self._search()

    @property
    def cost(self) -> int:
        return self.cost_from(Run.begin(self.mission))

    def programme(self) -> tuple[Card, ...]:
        run, cards = Run.begin(self.mission), []
        while card := self.next_card(run):
            cards.append(card)
            run, _ = run.follow(self.board, card)
        return tuple(cards)

    def cost_from(self, run: Run) -> int:
        return self._effort(self._state(run.place), self._wanted(run))[0]

    def next_card(self, run: Run) -> Card | None:
        """The first of a cheapest way on. None if the run should end here."""
        if run.cell == self.mission.goal and not run.unvisited:
            return None
        wanted = self._wanted(run)

        def effort_with(move: _Move) -> _Effort:
            cost, steps, lines = self._effort(move.to, wanted & ~move.visits)
            weight = 2 if move.card.arrow is Button.BACKWARD else 1
            return cost + move.cost, steps + weight * move.card.repeats, lines + 1

        return min(self._moves[self._state(run.place)], key=effort_with).card

    def _state(self, place: Place) -> Place:
        """With arrows the facing makes no difference, so one stands for all."""
        return place if self.mission.facing else Place(place.cell, Facing.NORTH)

    def _wanted(self, run: Run) -> int:
        return sum(self._bits[cell] for cell in run.unvisited)

    def _effort(self, place: Place, wanted: int) -> _Effort:
        """The best way may also cross pass-through cells that are no longer wanted."""
        ways = self._efforts[place].items()
        return min(effort for visited, effort in ways if visited & wanted == wanted)

    def _moves_from(self, origin: Place, level: Level) -> Iterator[_Move]:
        for arrow in self._steering.cards:
            place, visits = origin, self._bits.get(origin.cell, 0)
            for repeats in range(1, level.most_repeats + 1):
                card = Card(arrow, repeats)
                place = card.step_from(place)
                if place.cell not in self.board.open_cells or place == origin:
                    break
                visits |= self._bits.get(place.cell, 0)
                yield _Move(card, card.cost(self.count_numbers), self._state(place), visits)

    def _search(self) -> dict[Place, dict[int, _Effort]]:
        """The least effort between the animal and each place, by what the way there visits."""
        goal, visited = self.mission.goal, self._bits.get(self.mission.goal, 0)
        efforts: dict[Place, dict[int, _Effort]] = {place: {} for place in self._moves}
        queue = sorted(((0, 0, 0), Place(goal, it), visited) for it in self._facings)
        for effort, place, _ in queue:
            efforts[place][visited] = effort
        while queue:
            effort, place, visited = heapq.heappop(queue)
            if effort > efforts[place][visited]:
                continue
            cost, steps, lines = effort
            for card, price, to, visits in self._moves[place]:
                weight = 2 if card.arrow is Button.FORWARD else 1  # it is read backwards
                further = cost + price, steps + weight * card.repeats, lines + 1
                both = visited | visits
                known = efforts[to].get(both)
                if known is None or further < known:
                    efforts[to][both] = further
                    heapq.heappush(queue, (further, to, both))
        return efforts


# Within a round the rules, the hints and each computer player all ask about the same mission.
solver_for = lru_cache(maxsize=16)(Solver)


def grade(board: Board, mission: Mission) -> Grade:
    """By the fewest straight lines that solve it, so the same at either level and any steering."""
    lines = solver_for(board, replace(mission, facing=None), Level.CHALLENGE, False).cost
    if lines <= _MOST_EASY_LINES:
        return Grade.EASY
    return Grade.MEDIUM if lines <= _MOST_MEDIUM_LINES else Grade.HARD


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
    next_card: Card | None
    """To lay in the wrong card's place, else after the last. None if no more are needed."""

    def sentence(self) -> Phrase:
        card, slot = self.next_card and self.next_card.word, self.wrong_slot
        if self.flaw is None:
            if not card:
                return Phrase("No programme is cheaper")
            return Phrase("Nothing is wrong so far. Lay '{card}' next", card=card)
        cure = Phrase("Try '{card}' there", card=card) if card else Phrase("Stop before it")
        match self.flaw:
            case Flaw.EDGE:
                return Phrase("Card {slot} leads off the board. {cure}", slot=slot, cure=cure)
            case Flaw.OBSTACLE:
                return Phrase("Card {slot} leads into a bush. {cure}", slot=slot, cure=cure)
        return Phrase("Card {slot} is not on a cheapest way. {cure}", slot=slot, cure=cure)


def hint(solver: Solver, cards: Sequence[Card]) -> Hint:
    """A card that stops the run comes before one that only wastes cards: arriving matters more."""
    run, wasteful = Run.begin(solver.mission), None
    for slot, card in enumerate(cards, start=1):
        after, _ = run.follow(solver.board, card)
        if after.stopped_by:
            return Hint(slot, Flaw(after.stopped_by.value), solver.next_card(run))
        if wasteful is None:
            cost = card.cost(solver.count_numbers) + solver.cost_from(after)
            if cost > solver.cost_from(run):
                wasteful = Hint(slot, Flaw.WASTEFUL, solver.next_card(run))
        run = after
    return wasteful or Hint(None, None, solver.next_card(run))
