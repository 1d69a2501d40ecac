"""The whole mat as one drawing, in its own millimetres from the outer corner of A1."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from calibration.label import label_on
from calibration.mat import Anchor, Mat
from controller.core.grid import Cell, Size
from controller.core.phrase import Phrase
from controller.engine.looks import PLAIN, Theme
from controller.printing.booklet import INK, SOFT_INK, TAG_WITH_MARGIN, WHITE, Booklet
from controller.printing.game_printing import printing_of
from controller.printing.mats.scenery import Thing, draw_thing
from controller.printing.order import Order
from controller.printing.palette import seat_palettes
from controller.printing.paper import Box, Layout
from controller.table.assignment import colour_names

# In cells.
_RIM, _LETTER, _NAME, _PEN = 0.3, 0.2, 0.1, 0.012
_SIDESTEPS = (0.0, -0.1, 0.1, -0.2, 0.2, -0.3, 0.3, -0.35, 0.35)


def square_of(anchor: Anchor) -> Box:
    """The upright square that just holds its black part."""
    turn = math.radians(anchor.heading_deg)
    side_mm = anchor.size_mm * (abs(math.cos(turn)) + abs(math.sin(turn)))
    return Box.around(anchor.x_mm, anchor.y_mm, side_mm, side_mm)


def _with_margin(anchor: Anchor) -> Box:
    square = square_of(anchor)
    return square.inset((1 - TAG_WITH_MARGIN) / 2 * square.width_mm)


def things_of(order: Order) -> list[Thing]:
    """Starts and the like have the colour of their player's robot."""
    game, robots = order.game.game, colour_names(order.table)
    owners = seat_palettes(order.low_ink, {it: robots[order.assignment[it]] for it in game.players})
    return printing_of(order).scenery(game, owners)


class MatPicture:
    def __init__(self, mat: Mat, things: Sequence[Thing], theme: Theme | None) -> None:
        """With no theme the paper stays bare, to save ink."""
        self.mat, self.things, self._theme, self._low_ink = mat, things, theme, theme is None
        self._line = theme.paper_line if theme else SOFT_INK
        self.tags = (*mat.anchors, *label_on(mat))
        self.grid = Box(0, 0, mat.width_mm, mat.depth_mm)
        self._apron = self.grid.inset(-mat.apron_mm)
        parts = [self._apron.inset(-_RIM * mat.cell_mm), *map(_with_margin, self.tags)]
        west, south = min(it.x_mm for it in parts), min(it.y_mm for it in parts)
        east, north = max(it.right_mm for it in parts), max(it.top_mm for it in parts)
        self.whole = Box(west, south, east - west, north - south)
        self._on_cell: defaultdict[Cell, list[Thing]] = defaultdict(list)
        for thing in things:
            self._on_cell[thing.cell].append(thing)
        self._cells = [(it, self.cell_box(it)) for it in Size(mat.columns, mat.rows).cells()]
        self._letters = list(self._place_letters())

    @classmethod
    def of(cls, order: Order, *, bare: bool = False) -> "MatPicture":
        for_any_board = order.chosen_layout in (Layout.LIGHT, Layout.PLAIN, Layout.ANCHORS)
        theme = PLAIN if for_any_board else printing_of(order).theme(order.game.game)
        things = () if bare else things_of(order)
        mat = order.table.mat if order.has_tags else replace(order.table.mat, anchors=())
        return cls(mat, things, None if order.low_ink else theme)

    def draw(self, booklet: Booklet, window: Box) -> None:
        """All but the tags, leaving out what cannot reach into the window."""
        theme, cell_mm = self._theme, self.mat.cell_mm
        pen_mm = _PEN * cell_mm * (0.5 if self._low_ink else 1)
        booklet.box(self.whole, theme and theme.paper_rim)
        if self.mat.apron_mm:
            booklet.box(self._apron, WHITE, self._line, pen_mm, dash_mm=0.05 * cell_mm)
            self._draw_parking(booklet)
        near = window.inset(-pen_mm)
        cells = [(cell, box) for cell, box in self._cells if box.meets(near)]
        for cell, box in cells:
            booklet.box(box, theme and (theme.light if sum(cell) % 2 else theme.dark))
        for cell, box in cells:
            booklet.box(box, None, self._line, pen_mm)
            self._draw_cell(booklet, cell, box)
        booklet.box(self.grid, None, INK, 2 * pen_mm)
        for letter, box in self._letters:
            if box.meets(window):
                booklet.fit(letter, box, box.height_mm, bold=True)

    def draw_tags(self, booklet: Booklet, window: Box) -> None:
        for it in self.tags:
            if _with_margin(it).meets(window):
                booklet.tag(it.tag, it.x_mm, it.y_mm, it.size_mm, it.heading_deg)

    def draw_map(
        self, booklet: Booklet, room: Box, *, tags: bool = True
    ) -> tuple[float, float, float]:
        """Small, with no tag that a camera could read. Returns where A1 begins, and the scale."""
        scale = min(room.width_mm / self.whole.width_mm, room.height_mm / self.whole.height_mm)
        x_mm, y_mm = (
            on - scale * of for on, of in zip(room.centre, self.whole.centre, strict=True)
        )
        with booklet.at(x_mm, y_mm, scale=scale):
            self.draw(booklet, self.whole)
            for anchor in self.tags if tags else ():
                square = square_of(anchor)
                booklet.box(square, INK)
                number = square.inset(0.1 * square.width_mm)
                booklet.fit(str(anchor.tag), number, number.width_mm, bold=True, colour=WHITE)
        return x_mm, y_mm, scale

    def cell_box(self, cell: Cell) -> Box:
        return Box.around(*self.mat.centre(*cell)[:2], self.mat.cell_mm, self.mat.cell_mm)

    def _draw_cell(self, booklet: Booklet, cell: Cell, box: Box) -> None:
        cell_mm, things = box.width_mm, self._on_cell[cell]
        for index, thing in enumerate(things):
            place = box.inset(0.07 * cell_mm)
            if len(things) > 1:  # from the top left to the bottom right, as on the screen
                along_mm = 0.36 * cell_mm * (index / (len(things) - 1) - 0.5)
                x_mm, y_mm = box.centre
                place = Box.around(x_mm + along_mm, y_mm - along_mm, 0.56 * cell_mm, 0.56 * cell_mm)
            draw_thing(booklet, thing, place, self._low_ink)
        name = Box(
            box.x_mm + 0.03 * cell_mm, box.y_mm + 0.03 * cell_mm, 0.19 * cell_mm, 0.12 * cell_mm
        )
        booklet.box(name, WHITE, radius_mm=0.04 * cell_mm)
        booklet.fit(str(cell), name, _NAME * cell_mm, bold=True, colour=SOFT_INK)

    def _draw_parking(self, booklet: Booklet) -> None:
        depth_mm, (x_mm, y_mm) = self.mat.apron_mm, self.grid.centre
        for turn_deg, reach_mm in (0, y_mm), (90, x_mm), (180, y_mm), (270, x_mm):
            with booklet.at(x_mm, y_mm, turn_deg):
                words = Box.around(0, -reach_mm - depth_mm / 2, 2 * min(x_mm, y_mm), depth_mm)
                size_mm = _LETTER * self.mat.cell_mm
                booklet.fit(Phrase("Parking"), words, size_mm, bold=True, colour=self._line)

    def _place_letters(self) -> Iterator[tuple[str, Box]]:
        """Round the rim, each stepping aside for a tag."""
        cell_mm, tags = self.mat.cell_mm, [_with_margin(it) for it in self.tags]
        side_mm = _LETTER * cell_mm
        ring = self._apron.inset(-min(0.28 * cell_mm, (self.whole.top_mm - self._apron.top_mm) / 2))
        wanted = [
            (str(Cell(column, 0))[0], (column + 0.5) * cell_mm, y_mm, cell_mm, 0.0)
            for column in range(self.mat.columns)
            for y_mm in (ring.y_mm, ring.top_mm)
        ] + [
            (str(row + 1), x_mm, (row + 0.5) * cell_mm, 0.0, cell_mm)
            for row in range(self.mat.rows)
            for x_mm in (ring.x_mm, ring.right_mm)
        ]
        for letter, x_mm, y_mm, east_mm, north_mm in wanted:
            for step in _SIDESTEPS:
                box = Box.around(x_mm + step * east_mm, y_mm + step * north_mm, side_mm, side_mm)
                if not any(map(box.meets, tags)):
                    yield letter, box
                    break
