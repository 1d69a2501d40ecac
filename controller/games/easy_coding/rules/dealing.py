"""Drawing a round's cards and placing them.

A deal depends only on the seed and the round's number, never on how earlier rounds went, so
`floorbots solve` can work out the missions before anyone has played.
"""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise, permutations

from controller.core.errors import RuleError, listed
from controller.core.grid import Cell
from controller.core.phrase import Phrase
from controller.engine.chance import Chance
from controller.games.easy_coding.rules.board import Board, Mission
from controller.games.easy_coding.rules.pieces import ANIMALS, Colour
from controller.games.easy_coding.rules.words import COLOUR_WORDS

# A guess at a first mission that is worth laying and not daunting, and at what a stone adds to it.
_FIRST_STEPS, _STEPS_A_STONE = 3, 2
_RAMP_ROUNDS = 6  # in which missions grow by half of the board's width and height together
_RAMP_CHOICES = 60  # enough to find the wanted length nine times in ten on the standard board


@dataclass(frozen=True)
class Deal:
    animal: str
    start_colour: Colour | None
    """The start card. None is drawn for a mission that was given."""
    mission: Mission


def deal(board: Board, via_count: int, round: int, chance: Chance) -> Deal:
    return _placed(board, _deck(round, chance)[0], via_count, _stream(chance, round))


def deal_ramped(board: Board, via_count: int, round: int, chance: Chance) -> Deal:
    """The same animal, on a way that has a corner and grows longer with each round."""
    animal, stream = _deck(round, chance)[0], _stream(chance, round)
    growth = (round - 1) * sum(board.size) / 2 / _RAMP_ROUNDS
    wanted = _FIRST_STEPS + _STEPS_A_STONE * via_count + growth

    def misfit(drawn: Deal) -> tuple[bool, float]:
        cells = {drawn.mission.start, drawn.mission.goal, *drawn.mission.via}
        is_straight = any(len(set(axis)) == 1 for axis in zip(*cells, strict=True))
        return is_straight, abs(_steps(drawn.mission) - wanted)

    choices = (_placed(board, animal, via_count, _stream(stream, n)) for n in range(_RAMP_CHOICES))
    return min(choices, key=misfit)


def _steps(mission: Mission) -> int:
    """If no obstacle is in the way."""
    ways = ((mission.start, *via, mission.goal) for via in permutations(mission.via))
    return min(sum(cell.steps_to(to) for cell, to in pairwise(way)) for way in ways)


def _placed(board: Board, animal: str, via_count: int, chance: Chance) -> Deal:
    start_colour, chance = chance.pick(tuple(Colour))
    goal, chance = chance.pick(_goal_cells(board, ANIMALS[animal]))
    start, chance = chance.pick(_start_cells(board, start_colour, goal))
    free, _ = chance.shuffled(sorted(board.regions[goal] - {start, goal}) if via_count else ())
    # The middle first, as on a table: the bands are for the animal and the start.
    via = sorted(free, key=board.bands.__contains__)[:via_count]
    return Deal(animal, start_colour, Mission(start, goal, tuple(sorted(via))))


def deal_given(board: Board, mission: Mission, round: int, chance: Chance) -> Deal:
    """A mission from a file needs only an animal, of its band's colour if it is on one."""
    colour = board.bands.get(mission.goal)
    animal = next(it for it in _deck(round, chance) if colour in (None, ANIMALS[it]))
    return Deal(animal, None, mission)


def check_placing(board: Board, drawn: Deal) -> None:
    """A player has the choices that the game has when it places the cards itself."""
    mission, colour = drawn.mission, ANIMALS[drawn.animal]
    if mission.goal not in (cells := _goal_cells(board, colour)):
        reason = Phrase(
            "The animal's card is {colour}. Put it on {cells}.",
            colour=COLOUR_WORDS[colour],
            cells=listed(map(str, cells), "or"),
        )
        raise RuleError(reason, "goal")
    if mission.start not in (cells := _start_cells(board, drawn.start_colour, mission.goal)):
        assert drawn.start_colour, "Players place only missions that were drawn"
        reason = Phrase(
            "The start card is {colour}. Put it on {cells}.",
            colour=COLOUR_WORDS[drawn.start_colour],
            cells=listed(map(str, cells), "or"),
        )
        raise RuleError(reason, "start")


def _deck(round: int, chance: Chance) -> list[str]:
    """This round's animal comes first. The deck is shuffled anew once all have been drawn."""
    shuffles, drawn = divmod(round - 1, len(ANIMALS))
    deck, _ = _stream(chance, -shuffles).shuffled(ANIMALS)
    return deck[drawn:] + deck[:drawn]


def _stream(chance: Chance, number: int) -> Chance:
    """One of many generators that are independent of each other."""
    return Chance(Chance(chance.draw()[0] + number).draw()[0])


def _goal_cells(board: Board, colour: Colour) -> list[Cell]:
    not_walled_in = [cell for cell, region in board.regions.items() if len(region) > 1]
    return _on_band(board, colour, not_walled_in or board.open_cells)


def _start_cells(board: Board, colour: Colour | None, goal: Cell) -> list[Cell]:
    return _on_band(board, colour, board.regions[goal] - {goal} or {goal})


def _on_band(board: Board, colour: Colour | None, cells: Collection[Cell]) -> list[Cell]:
    """All of the cells, on a custom board where that band has none of them."""
    return sorted([cell for cell in cells if board.bands.get(cell) is colour] or cells)
