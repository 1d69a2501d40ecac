"""The printed cards and panels: their tags, and where on the paper each one is.

Paper is a stored format. An id or a measure here never changes: a new design takes new ids.
Places are millimetres from the middle of the card or panel, x to the right and y up, and every
tag is upright.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from calibration.tags import CARD_IDS, PANEL_IDS

SEAT_IDS = PANEL_IDS[:80]
"""Two for each seat, counted in turn order: a panel's top left and bottom right."""
LAYOUT_IDS = PANEL_IDS[80:120]
"""Two for each layout: a panel's top right and bottom left."""
SLOT_IDS = PANEL_IDS[120:]
"""The nth slot of any layout has the nth. A card covers it, so it is seen only in an empty slot."""
MOST_SEATS = len(SEAT_IDS) // 2

# About 26 pixels at 600 mm from a 720p camera with a 72 degree view.
_HELD_TAG_MM = 18.0
_SLOT_TAG_MM = 16.0
_CORNER_MM = 12.0  # from a panel's edges to the middle of a corner tag


class Spot(NamedTuple):
    """A tag, by its middle and the side of its black square."""

    tag: int
    x_mm: float
    y_mm: float
    size_mm: float


class Shape(NamedTuple):
    """A kind of card, and where its tag is."""

    width_mm: float
    height_mm: float
    tag_x_mm: float
    tag_y_mm: float
    tag_mm: float


BLOCK = Shape(46.0, 70.0, 0.0, -21.5, _HELD_TAG_MM)
ARROW = Shape(40.0, 40.0, 6.5, -6.5, _HELD_TAG_MM)
"""It points the way of its tag's top edge."""
NUMBER = Shape(40.0, 40.0, 6.5, -6.5, _HELD_TAG_MM)
SIGN = Shape(92.0, 120.0, 0.0, -31.0, 40.0)
"""Lies on the mat, where the camera is farther away."""
WIDE = Shape(92.0, 70.0, 22.0, -11.0, 32.0)


@dataclass(frozen=True)
class Card:
    tag: int
    game: str | None
    """None for a card of every game."""
    kind: str
    name: str
    """As a game file spells it."""
    shape: Shape

    @property
    def spot(self) -> Spot:
        return Spot(self.tag, self.shape.tag_x_mm, self.shape.tag_y_mm, self.shape.tag_mm)


def _run(first: int, game: str | None, kind: str, shape: Shape, names: str) -> dict[int, Card]:
    ids = CARD_IDS[first:]
    return {
        tag: Card(tag, game, kind, name, shape)
        for tag, name in zip(ids, names.split(", "), strict=False)
    }


CARDS: Mapping[int, Card] = {
    **_run(0, None, "go", WIDE, "go"),
    **_run(10, "polygon", "block", BLOCK, "forward, backward, left, right, wait, collect"),
    **_run(16, "polygon", "block", BLOCK, "unload a, unload b, unload c, laser, alpha, beta"),
    **_run(30, "polygon", "event", BLOCK, "object-under, obstacle-ahead, opponent-ahead"),
    **_run(33, "polygon", "event", BLOCK, "opponent-behind, opponent-in-view"),
    **_run(40, "easy-coding", "arrow", ARROW, "arrow"),
    **_run(42, "easy-coding", "number", NUMBER, "2, 3, 4, 5, 6, 7, 8, 9"),
    **_run(50, "easy-coding", "animal", SIGN, "duckling, tadpole, gosling, piglet, calf, foal"),
    **_run(56, "easy-coding", "animal", SIGN, "chick, kitten, puppy, lamb, fawn, owlet"),
    **_run(62, "easy-coding", "start", SIGN, "blue, red, yellow, green"),
    **_run(66, "easy-coding", "via", SIGN, "via"),
    **_run(70, "program-people", "block", BLOCK, "forward, forward 2, forward 3, backward"),
    **_run(74, "program-people", "block", BLOCK, "left, right, u-turn, place, shoot"),
}
"""By their tag, which all copies of a card share."""


def card(game: str | None, kind: str, name: str) -> Card:
    return next(it for it in CARDS.values() if (it.game, it.kind, it.name) == (game, kind, name))


@dataclass(frozen=True)
class Slot:
    part: str
    """main, alpha, beta, event or reaction; in Easy Coding, arrow or number."""
    number: int
    """Within its part, from 1."""
    spot: Spot
    """Its tag, which is in its middle."""
    shape: Shape


@dataclass(frozen=True)
class Layout:
    """A kind of panel. Any one tag says which way is up, and either edge all that it is."""

    name: str
    game: str
    tags: tuple[int, int]
    width_mm: float
    height_mm: float
    slots: tuple[Slot, ...]

    def corners(self, seat: int) -> tuple[Spot, ...]:
        """Clockwise from the top left."""
        x_mm, y_mm = self.width_mm / 2 - _CORNER_MM, self.height_mm / 2 - _CORNER_MM
        return (
            Spot(SEAT_IDS[2 * seat], -x_mm, y_mm, _HELD_TAG_MM),
            Spot(self.tags[0], x_mm, y_mm, _HELD_TAG_MM),
            Spot(SEAT_IDS[2 * seat + 1], x_mm, -y_mm, _HELD_TAG_MM),
            Spot(self.tags[1], -x_mm, -y_mm, _HELD_TAG_MM),
        )


_Place = tuple[str, int, float, float, Shape]
_UPRIGHT_MM, _SIDEWAYS_MM = (196.0, 242.0), (264.0, 172.0)  # these fit both A4 and Letter


def _layout(
    index: int, name: str, game: str, size_mm: tuple[float, float], places: Sequence[_Place]
) -> Layout:
    slots = tuple(
        Slot(part, number, Spot(tag, x_mm, y_mm, _SLOT_TAG_MM), shape)
        for tag, (part, number, x_mm, y_mm, shape) in zip(SLOT_IDS, places, strict=False)
    )
    return Layout(name, game, (LAYOUT_IDS[2 * index], LAYOUT_IDS[2 * index + 1]), *size_mm, slots)


def _row(part: str, count: int, x_mm: float, y_mm: float, step_mm: float) -> list[_Place]:
    return [(part, index + 1, x_mm + index * step_mm, y_mm, BLOCK) for index in range(count)]


def _arrows(first: int) -> list[_Place]:
    """Four columns, each read from the top down."""
    return [
        ("arrow", first + index, -66.0 + 44 * (index // 4), 64.0 - 46 * (index % 4), ARROW)
        for index in range(16)
    ]


def _numbered(first: int) -> list[_Place]:
    """Two columns of arrows, each with a number to its right."""
    return [
        (part, first + index, x_mm + 90 * (index // 4), 64.0 - 46 * (index % 4), shape)
        for index in range(8)
        for part, x_mm, shape in (("arrow", -66.0, ARROW), ("number", -24.0, NUMBER))
    ]


_FUNCTIONS = [
    *_row("alpha", 3, -49.0, 63.0, 49.0),
    *_row("beta", 3, -49.0, -10.0, 49.0),
    *_row("event", 1, -49.0, -83.0, 49.0),
    *_row("reaction", 2, 0.0, -83.0, 49.0),
]

LAYOUTS: Mapping[str, Layout] = {
    it.name: it
    for it in (
        _layout(0, "main", "polygon", _SIDEWAYS_MM, _row("main", 4, -87.0, 24.0, 58.0)),
        _layout(1, "functions", "polygon", _UPRIGHT_MM, _FUNCTIONS),
        _layout(2, "arrows", "easy-coding", _UPRIGHT_MM, _arrows(1)),
        _layout(3, "more-arrows", "easy-coding", _UPRIGHT_MM, _arrows(17)),
        _layout(4, "numbered", "easy-coding", _UPRIGHT_MM, _numbered(1)),
        _layout(5, "more-numbered", "easy-coding", _UPRIGHT_MM, _numbered(9)),
        _layout(6, "team", "program-people", _SIDEWAYS_MM, _row("main", 5, -104.0, 12.0, 52.0)),
    )
}
