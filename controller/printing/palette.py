"""Whose a piece is, and how much ink it may use."""

from collections.abc import Mapping
from dataclasses import dataclass

from controller.core.seat_colours import SEAT_COLOURS, paled
from controller.printing import sprites
from controller.printing.booklet import INK, WHITE, Booklet
from controller.printing.paper import Box

COMMON = "#5a3fd0"
"""The colour of what belongs to nobody."""


@dataclass(frozen=True)
class Palette:
    low_ink: bool
    colour: str = COMMON
    seat: int | None = None
    """Its owner's, in turn order from 0."""
    owner: str = ""

    @property
    def plain(self) -> "Palette":
        return Palette(self.low_ink)

    def coloured(self, name: str) -> "Palette":
        """With no owner. `name` is a key of SEAT_COLOURS."""
        return Palette(self.low_ink, SEAT_COLOURS[name].ink)

    def wash(self, share: float = 0.16) -> str:
        """A pale ground of its colour."""
        return WHITE if self.low_ink else paled(self.colour, share)

    def picture(
        self, booklet: Booklet, name: str, x_mm: float, y_mm: float, size_mm: float
    ) -> None:
        if booklet.draws_pictures:
            sprites.draw(
                booklet.canvas, name, x_mm, y_mm, size_mm, tint=self.colour, low_ink=self.low_ink
            )

    def emblem(self, booklet: Booklet, x_mm: float, y_mm: float, size_mm: float) -> None:
        if self.seat is not None:
            self.picture(booklet, sprites.emblem_picture(self.seat), x_mm, y_mm, size_mm)

    def badge(self, booklet: Booklet, x_mm: float, y_mm: float, size_mm: float) -> None:
        """The owner's emblem on their colour, if there is an owner."""
        if self.seat is not None:
            disc = Box.around(x_mm, y_mm, size_mm, size_mm)
            booklet.box(disc, self.wash(1), INK, size_mm / 22, size_mm / 2)
            self.emblem(booklet, x_mm, y_mm, 0.7 * size_mm)

    def portrait(self, booklet: Booklet, x_mm: float, y_mm: float, size_mm: float) -> None:
        self.picture(booklet, "robots#portrait", x_mm, y_mm, size_mm)
        self.emblem(booklet, x_mm, y_mm - 0.28 * size_mm, 0.27 * size_mm)


def seat_palettes(low_ink: bool, colours: Mapping[str, str]) -> dict[str, Palette]:
    """By player. `colours` names each player's, in turn order."""
    return {
        player: Palette(low_ink, SEAT_COLOURS[colour].ink, seat, player)
        for seat, (player, colour) in enumerate(colours.items())
    }
