"""A fold-up stand for the tag of a robot with no flat top: an open box, upside down."""

from collections.abc import Sequence
from functools import partial

from controller.games.phrase import Phrase
from controller.printing.booklet import INK, WHITE, Booklet
from controller.printing.cutting import Sheet, cut, fold
from controller.printing.palette import Palette
from controller.printing.paper import Box

_DECK_MM, _WALL_MM = 76.0, 20.0
_WINDOW_MM = (40.0, 12.0)
"""In each wall, for the robot's lamp to shine through."""


def sheets(palettes: Sequence[Palette]) -> list[Sheet]:
    return [partial(_sheet, palettes[first : first + 2]) for first in range(0, len(palettes), 2)]


def _sheet(palettes: Sequence[Palette], booklet: Booklet) -> None:
    room = booklet.sheet(
        Phrase("Stands for robot tags"),
        Phrase("Use thin card. Cut on the solid lines, and fold back on the dashed ones."),
    )
    half_mm = _DECK_MM / 2 + _WALL_MM
    for index, palette in enumerate(palettes):
        with booklet.at(room.x_mm + half_mm + 1, room.top_mm - (2 * half_mm + 4) * (index + 0.5)):
            _net(booklet, palette)
    steps = (
        Phrase("Fold the walls down. Glue the corners inside."),
        Phrase("Tape it on the robot, level and between the wheels. Glue the tag on top."),
    )
    for index, words in enumerate(steps):
        with booklet.at(room.right_mm - 36, room.top_mm - 45 - 100 * index):
            _sketch(booklet, palettes[0], on_robot=bool(index))
            booklet.text(str(index + 1), -32, 28, 9, bold=True)
            booklet.fit(words, Box(-34, -54, 68, 24), 4.6)


def _net(booklet: Booklet, palette: Palette) -> None:
    deck, edge = _DECK_MM / 2, _DECK_MM / 2 + _WALL_MM
    across, sill = _WINDOW_MM[0] / 2, edge - _WINDOW_MM[1]
    wall = [(-edge, edge), (-across, edge), (-across, sill), (across, sill), (across, edge)]
    for turn_deg in 0, 90, 180, 270:
        with booklet.at(0, 0, turn_deg):
            booklet.polygon(
                [(-deck, deck), (-deck, edge), *wall[1:], (deck, edge), (deck, deck)],
                palette.wash(0.55),
            )
            cut(booklet, *wall, (edge, edge))
            cut(booklet, (deck, edge), (deck, deck))
            fold(booklet, (-deck, deck), (edge, deck))
            booklet.fit(Phrase("Glue"), Box(deck + 1, deck + 1, _WALL_MM - 2, _WALL_MM - 2), 4)
    booklet.fit(Phrase("The tag goes here"), Box.around(0, 0, 60, 30), 7, bold=True)


def _sketch(booklet: Booklet, palette: Palette, on_robot: bool) -> None:
    if on_robot:
        booklet.box(Box(-28, -20, 58, 16), palette.wash(0.8), INK, 0.8, 3)
        booklet.box(Box.around(-2, -18, 20, 20), INK, radius_mm=10)
        booklet.box(Box.around(-2, -18, 7, 7), WHITE, radius_mm=3.5)
    wall = [(-22, -4), (-12, -4), (-12, 2), (8, 2), (8, -4), (18, -4), (18, 7), (-22, 7)]
    booklet.polygon(wall, palette.wash(0.55), INK, 0.8)
    booklet.polygon([(18, -4), (28, 4), (28, 15), (18, 7)], palette.wash(0.8), INK, 0.8)
    booklet.polygon([(-22, 7), (18, 7), (28, 15), (-12, 15)], WHITE, INK, 0.8)
    if on_robot:
        booklet.polygon([(-29, 6), (21, 6), (34, 18), (-16, 18)], WHITE, INK, 0.8)
        booklet.polygon([(-19, 8.5), (17, 8.5), (24.5, 15.5), (-11.5, 15.5)], INK)
        palette.picture(booklet, "things#sparkle", -2, -2, 9)
