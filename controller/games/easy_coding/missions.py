"""The ladder's first five stages: arrows, numbers, turns, mending and predicting.

Boards are drawn with north at the top, and none is larger than 5x5, so that waiting robots have
room beside it on a mat of 6x6:

    .  nothing    #  bush    o  stepping stone    G  the animal
    S  the start, for arrows    ^ > v <  the start and its facing, for turns
"""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from controller.classroom.mission import ROBO, Answer, Miss, Mission, Stage
from controller.core.grid import Cell, Facing, Place, Size
from controller.core.notation import as_json
from controller.core.phrase import Phrase
from controller.engine.events import Event, PlayerEvent
from controller.engine.game import Advice, Draft
from controller.games.easy_coding.rules.events import Failed
from controller.games.easy_coding.rules.game import EasyCoding
from controller.games.easy_coding.rules.pieces import Level, Steering, cost_of, written

_FACINGS = {"^": Facing.NORTH, ">": Facing.EAST, "v": Facing.SOUTH, "<": Facing.WEST}


@dataclass(frozen=True, eq=False, kw_only=True)
class AnimalMission(Mission):
    hidden = ("band",)
    hidden_until_found = ("animal",)

    @property
    def _game(self) -> EasyCoding:
        assert isinstance(self.plan.game, EasyCoding)
        return self.plan.game

    @property
    def start(self) -> Place:
        return self._game.mission.first_place

    @property
    def note(self) -> Phrase | None:
        return Phrase("Go over every stepping stone.") if self._game.mission.via else None

    @cached_property
    def best(self) -> Answer:
        if self.asks_for_cell:
            return Answer(self.given, cell=self._game.mission.goal)
        return Answer(written(self._game.setup.solver(self._game.mission).programme()))

    def cost(self, answer: Answer) -> int:
        return cost_of(self._game.setup.cards(answer.cards), count_numbers=True)

    def draft(self, answer: Answer) -> Draft:
        return self.prepared(answer).draft(ROBO, answer.cards)

    def advice(self, answer: Answer) -> Advice:
        return self._game.advice(ROBO, answer.cards)

    def _miss_in(self, event: PlayerEvent, following: Sequence[Event], slot: int) -> Miss | None:
        return Miss(event.sentence(), event.slot_at_fault) if isinstance(event, Failed) else None


def _mission(
    drawing: str, given: str = "", *, numbers: bool = False, predict: bool = False
) -> AnimalMission:
    rows = [line.split() for line in reversed(drawing.strip().splitlines())]
    cells = defaultdict(list)
    for row, signs in enumerate(rows):
        for column, sign in enumerate(signs):
            cells[sign].append(Cell(column, row))
    facing = next((it for it in _FACINGS if it in cells), None)
    start = Place(cells[facing][0], _FACINGS[facing]) if facing else cells["S"][0]
    setup = {
        "game": "easy-coding",
        "level": Level.CHALLENGE if numbers else Level.BASIC,
        "seed": zlib.crc32("".join(drawing.split()).encode()),  # which chooses the animal
        "rules": {"target": 1, "steering": Steering.TURNS if facing else Steering.ARROWS},
        "board": {"size": Size(len(rows[0]), len(rows)), "obstacles": cells["#"]},
        "players": [{"name": ROBO}],
        "missions": [{"start": start, "goal": cells["G"][0], "via": cells["o"]}],
    }
    cards = tuple(given.split(", ")) if given else ()
    return AnimalMission(setup=as_json(setup), given=cards, asks_for_cell=predict)


# fmt: off
_ARROWS = (
    _mission("""
        . . .
        S . G
        . . .
    """),
    _mission("""
        . . G
        . . .
        . S .
    """),
    _mission("""
        . . .
        G # S
        . . .
    """),
    _mission("""
        S . . .
        . # . .
        . o # .
        . . G .
    """),
    _mission("""
        . . . G
        . # # .
        . S # .
        . . . #
    """),
    _mission("""
        G # . . .
        . # . # .
        . . . # o
        . # . . .
        . . # . S
    """),
)
_NUMBERS = (
    _mission("""
        . . . . .
        S . . . G
        . . . . .
    """, numbers=True),
    _mission("""
        . . . . G
        S . . . .
        . . . . .
    """, numbers=True),
    _mission("""
        G . . . .
        . . . . .
        . . # . .
        . . . . .
        . . . . S
    """, numbers=True),
    _mission("""
        S # . . .
        . # . . .
        . # . . .
        . # . . G
        . . . . .
    """, numbers=True),
    _mission("""
        o . . . o
        . . . . .
        . # # # .
        . . . . .
        S . # . G
    """, numbers=True),
    _mission("""
        . . . . .
        . # # # .
        . # G # .
        . # . . .
        S # . # #
    """, numbers=True),
)
_TURNS = (
    _mission("""
        # . #
        # . G
        # ^ #
    """),
    _mission("""
        G . .
        # # ^
        . . .
    """),
    _mission("""
        v # . .
        . # . .
        . . G .
        . . . .
    """),
    _mission("""
        . G . .
        . # # .
        . . < .
        . . . .
    """),
    _mission("""
        G # . v
        . # . .
        . o . .
        . . . .
    """),
    _mission("""
        . . . # G
        . # . . .
        . # . # #
        . . o . .
        # # # . ^
    """),
)
_MEND = (
    _mission("""
        . . G
        . . .
        S . .
    """, "right, right, up, down"),
    _mission("""
        . . . G
        . # # .
        S . . .
    """, "right, right, up, up"),
    _mission("""
        S . . .
        . # # .
        # # # .
        G . . .
    """, "right 3, down 2, left 3", numbers=True),
    _mission("""
        G . . .
        . # # .
        . . # .
        . . # ^
    """, "forward, forward, forward, right, forward, forward, forward"),
    _mission("""
        # # G .
        # # # .
        > . . .
    """, "forward, forward, left, forward, forward, forward, left, forward"),
    _mission("""
        v # . . G
        . # . # #
        . # . # .
        . . . # .
    """, "forward 3, right, forward 2, left, forward 2, right, forward 2", numbers=True),
)
_PREDICT = (
    _mission("""
        . . . .
        . . G .
        S . . .
        . . . .
    """, "right, right, up", predict=True),
    _mission("""
        . . . S
        . . . .
        G . . .
        . . . .
    """, "left 3, down 2", numbers=True, predict=True),
    _mission("""
        . . . .
        . G . .
        . . . .
        . . . ^
    """, "forward, forward, left, forward, forward", predict=True),
    _mission("""
        . v . .
        . . . .
        . . . .
        . . . G
    """, "forward, forward, forward, left, forward, forward", predict=True),
    _mission("""
        . . . # .
        . . G # .
        . # # # .
        . . . . <
        . . . . .
    """, "forward 4, right, forward 2, right, forward 2", numbers=True, predict=True),
    _mission("""
        . . . . .
        . # # # .
        > # . # .
        # # G # .
        # # . . .
    """, "left, forward 2, right, forward 4, right, forward 4, right, forward 2, right, forward",
        numbers=True, predict=True),
)
# fmt: on

MISSIONS = (
    Stage(
        "arrows",
        1,
        Phrase("Arrows"),
        Phrase("Tap the arrows to show Robo the way. Then tap the green button."),
        Phrase("Draw one arrow in each box, to show Robo the way to the animal."),
        "easy-coding#arrow-right",
        _ARROWS,
    ),
    Stage(
        "numbers",
        2,
        Phrase("Numbers"),
        Phrase("Tap an arrow, and then a number for how many steps."),
        Phrase("Draw an arrow in a box. Write a number in the next box for how many steps."),
        "easy-coding#number-3",
        _NUMBERS,
    ),
    Stage(
        "turns",
        3,
        Phrase("Turning"),
        Phrase("Robo drives the way that it looks. A turn stays on the same cell."),
        Phrase(
            "Draw a card in each box. Robo drives the way that it looks, and turns on the spot."
        ),
        "blocks#right",
        _TURNS,
    ),
    Stage(
        "mend",
        4,
        Phrase("Mending"),
        Phrase("This programme has a mistake. Run it, and then mend it."),
        Phrase("Cross out what is wrong. Then draw the mended programme in the boxes."),
        "icons#pencil",
        _MEND,
    ),
    Stage(
        "predict",
        5,
        Phrase("Predicting"),
        Phrase("Follow the cards. Tap the cell where Robo will stop."),
        Phrase("Follow the cards with your finger. Circle the cell where Robo will stop."),
        "things#question",
        _PREDICT,
    ),
)
