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

_STEP, _COST = 2**20, 2**40
"""An effort is one number, which is quick to add and compare. Its digits in base `_STEP` are the
cost, the steps taken and the lines on the panel. The last two only choose among equal costs."""
_UNREACHED = 2**60

_MOST_EASY_LINES = 2  # A guess: one corner can be seen at a glance.
_MOST_MEDIUM_LINES = 4  # A guess.


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class _Move(NamedTuple):
    card: Card
    to: int
    """The number of the place where it ends."""
    effort: int
    opposite_effort: int
    """Of the card that drives the same way back."""


class _Map:
    """A board's places by number, and where each card leads. It serves all of its missions."""

    def __init__(self, board: Board, steering: Steering, level: Level, count_numbers: bool) -> None:
        self._facings = tuple(Facing) if steering is Steering.TURNS else (Facing.NORTH,)
        self.places = [Place(cell, it) for cell in board.open_cells for it in self._facings]
        self._numbers = {place: number for number, place in enumerate(self.places)}
        self.lines: list[list[list[_Move]]] = [[] for _ in self.places]
        """From each place, for each arrow, its moves with one repeat more each time."""
        for arrow in steering.cards:
            cards = [Card(arrow, repeats) for repeats in range(1, level.most_repeats + 1)]
            efforts = [_efforts_of(it, count_numbers) for it in cards]
            ahead = [self.number(cards[0].step_from(it)) for it in self.places]
            for origin, lines in enumerate(self.lines):
                to, line = ahead[origin], []
                for card, (effort, opposite_effort) in zip(cards, efforts, strict=True):
                    if to is None or to == origin:
                        break
                    line.append(_Move(card, to, effort, opposite_effort))
                    to = ahead[to]
                lines.append(line)

    def number(self, place: Place) -> int | None:
        """With arrows the facing makes no difference, so one stands for all."""
        facing = place.facing if place.facing in self._facings else Facing.NORTH
        return self._numbers.get(Place(place.cell, facing))


def _efforts_of(card: Card, count_numbers: bool) -> tuple[int, int]:
    """With its opposite's. A step backwards counts twice, so a robot rather looks where it goes."""
    steps = card.repeats * _STEP
    plain = card.cost(count_numbers) * _COST + steps + 1
    return (
        plain + steps * (card.arrow is Button.BACKWARD),
        plain + steps * (card.arrow is Button.FORWARD),
    )


# A game needs up to three: its own, the weak computer's and that of `grade`.
_map_of = lru_cache(maxsize=4)(_Map)


class Solver:
    """For a mission that the board has checked, and runs that can still reach its animal."""

    def __init__(self, board: Board, mission: Mission, level: Level, count_numbers: bool) -> None:
        self.board, self.mission, self.count_numbers = board, mission, count_numbers
        steering = Steering.TURNS if mission.facing else Steering.ARROWS
        self._map = _map_of(board, steering, level, count_numbers)
        self._bits = {cell: 1 << index for index, cell in enumerate(dict.fromkeys(mission.via))}
        self._bit_at = [self._bits.get(it.cell, 0) for it in self._map.places]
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
        return self._effort(*self._state(run)) // _COST

    def next_card(self, run: Run) -> Card | None:
        """The first of a cheapest way on. None if the run should end here."""
        if run.cell == self.mission.goal and not run.unvisited:
            return None
        efforts = dict(self._efforts_by_card(*self._state(run)))
        return min(efforts, key=efforts.__getitem__)

    def _state(self, run: Run) -> tuple[int, int]:
        """Its place, and a bit for each pass-through cell that it still wants."""
        place = self._map.number(run.place)
        assert place is not None
        return place, sum(self._bits[cell] for cell in run.unvisited)

    def _efforts_by_card(self, place: int, wanted: int) -> Iterator[tuple[Card, int]]:
        for line in self._map.lines[place]:
            visited = self._bit_at[place]
            for move in line:
                visited |= self._bit_at[move.to]
                yield move.card, move.effort + self._effort(move.to, wanted & ~visited)

    def _effort(self, place: int, wanted: int) -> int:
        """The best way may also cross pass-through cells that are no longer wanted."""
        ways = enumerate(self._efforts)
        return min(efforts[place] for visited, efforts in ways if visited & wanted == wanted)

    def _search(self) -> list[list[int]]:
        """The least effort between the animal and each place, by what the way there visits."""
        places, lines, bit_at = self._map.places, self._map.lines, self._bit_at
        efforts = [[_UNREACHED] * len(places) for _ in range(2 ** len(self._bits))]
        queue = [(0, n, bit_at[n]) for n, it in enumerate(places) if it.cell == self.mission.goal]
        for _, place, visited in queue:
            efforts[visited][place] = 0
        while queue:
            effort, place, visited = heapq.heappop(queue)
            if effort > efforts[visited][place]:
                continue
            for line in lines[place]:
                both = visited
                for _, to, _, price in line:
                    both |= bit_at[to]
                    if (further := effort + price) < efforts[both][to]:
                        efforts[both][to] = further
                        heapq.heappush(queue, (further, to, both))
        return efforts


# Within a round, every player's hints are about the same mission.
solver_for = lru_cache(maxsize=16)(Solver)


# A game is played through when its file is read, and again when it is run. This holds the longest
# file's 1,000 rounds, with the eleven legs that the weak computer may weigh in each.
@lru_cache(maxsize=12_000)
def cheapest(board: Board, mission: Mission, level: Level, count_numbers: bool) -> tuple[Card, ...]:
    return solver_for(board, mission, level, count_numbers).programme()


def grade(board: Board, mission: Mission) -> Grade:
    """By the fewest straight lines that solve it, so the same at either level and any steering."""
    lines = len(cheapest(board, replace(mission, facing=None), Level.CHALLENGE, False))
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
