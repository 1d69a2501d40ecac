"""Easy Coding's print kit: mission signs, arrows and numbers, and panels with coloured sides."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from calibration.cards import Card, Slot, Where
from controller.core.phrase import Phrase, Wording
from controller.engine.game import Feature
from controller.games.easy_coding.cards import ARROW, AS_BUTTONS, CARDS, SHEETS
from controller.games.easy_coding.looks import LOOKS
from controller.games.easy_coding.rules.game import EasyCoding
from controller.games.easy_coding.rules.pieces import ANIMALS, NUMBERS, Colour, Level, Steering
from controller.games.easy_coding.rules.setup import Setup
from controller.printing import pieces
from controller.printing.booklet import INK, SOFT_INK, Booklet
from controller.printing.game_printing import GameBox, GamePrinting
from controller.printing.mats.scenery import LARGE_TILE_MM, MEDIUM_TILE_MM, Thing
from controller.printing.palette import Palette
from controller.printing.paper import Box
from controller.printing.pieces import PanelDesign, Piece

_SPARE_ARROWS = 4  # children's ways are longer than the best
_COPIES_OF_A_NUMBER = 3
_MOST_ROSETTES_EACH = 10

_ARROW = [(0, 17.2), (8, 5.6), (3.9, 5.6), (3.9, -17), (-3.9, -17), (-3.9, 5.6), (-8, 5.6)]
# Strong enough to draw the eye from the tag, and pale enough for a blurred tag to keep its edge.
_ARROW_GROUND, _NUMBER_GROUND = "#5fd4c4", "#ffd966"
_BANDS = {
    "blue": Box(-73, 102, 146, 17),
    "red": Box(88, -96, 9, 192),
    "yellow": Box(-73, -119, 146, 20),
    "green": Box(-97, -96, 9, 192),
}
"""Round a panel, as on the mat."""


class EasyCodingPrinting(GamePrinting[EasyCoding]):
    fixed: ClassVar = {"obstacle": LARGE_TILE_MM, "band": MEDIUM_TILE_MM}
    left_out = Wording(
        "The examples leave out {players}: that many arrows do not fit on two sheets."
    )

    def scenery(self, game: EasyCoding, owners: Mapping[str, Palette]) -> list[Thing]:
        """A band fills its cell, unless ink is to be saved."""
        return [
            replace(it, size=100, low_ink_size=50) if it.feature.kind == "band" else it
            for it in super().scenery(game, owners)
        ]

    def box(
        self, game: EasyCoding, people: Sequence[Palette], everyone: Sequence[Palette]
    ) -> GameBox:
        plain, box = everyone[0].plain, self._arrows(game, people, everyone)
        rosettes = min(game.setup.rules.target, _MOST_ROSETTES_EACH) * len(everyone)
        box.pieces = [*self._signs(game.setup, plain), pieces.go_card(plain), *box.pieces]
        box.pieces += [pieces.counter(plain, "easy-coding#rosette")] * rosettes
        return box

    def light_box(
        self, game: EasyCoding, people: Sequence[Palette], everyone: Sequence[Palette]
    ) -> GameBox:
        """The large signs are needed only if the players draw them and lay the mission."""
        box = self._arrows(game, people, everyone)
        if game.setup.rules.placed_by_players:
            box.pieces += self._signs(game.setup, everyone[0].plain)
        return box

    def loose_features(self, game: EasyCoding) -> list[Feature]:
        """For any mission. One sign for each side stands for its coloured cells."""
        features = [Feature("band", it.value) for it in Colour]
        features += [Feature("obstacle")] * len(game.obstacles)
        features += [Feature("start"), *[Feature("via")] * _stepping_stones(game.setup)]
        return features + [Feature("animal", it) for it in ANIMALS]

    def _signs(self, setup: Setup, plain: Palette) -> list[Piece]:
        signs = [CARDS.card("animal", it) for it in ANIMALS]
        signs += [CARDS.card("start", it) for it in Colour]
        signs += [CARDS.card("via", "via")] * _stepping_stones(setup)
        return [self.face(it, plain) for it in signs]

    def _arrows(
        self, game: EasyCoding, people: Sequence[Palette], everyone: Sequence[Palette]
    ) -> GameBox:
        """With the numbers, the panels and the screens."""
        setup, panels = game.setup, self.panels(game)
        if _lines(setup) <= _arrow_slots(panels[0]):  # no mission could outgrow the first sheet
            panels = panels[:1]
        small = [ARROW] * min(_lines(setup) + _SPARE_ARROWS, sum(map(_arrow_slots, panels)))
        for number in NUMBERS if setup.level is Level.CHALLENGE else ():
            stays_on_board = number < max(setup.board.size)
            copies = _COPIES_OF_A_NUMBER if stays_on_board else 1
            small += [CARDS.card("number", str(number))] * copies
        box = GameBox(
            Phrase("Cut along the grey lines. Share out the small cards equally."), panels
        )
        animals = [LOOKS.of(Feature("animal", it)).sprite for it in ANIMALS]
        for own in people:
            box.pieces += [self.face(it, own) for it in small]
            if len(people) > 1:
                box.folded.append(
                    partial(pieces.screen, own, animals[everyone.index(own) % 3 :: 3])
                )
        return box

    def panels(self, game: EasyCoding) -> list[PanelDesign]:
        how = Phrase("Turn the panel to match the mat's colours. Lay arrows from the top down.")
        if game.has_facing:
            how = Phrase("Lay arrows from the top down. Up is forward, and sideways is a turn.")
        return [PanelDesign(it, how, _decorate, _paint_slot) for it in SHEETS[game.setup.level]]

    def face(self, card: Card, palette: Palette) -> Piece:
        """No card has an owner."""
        paint = {"arrow": _arrow, "number": _number}.get(card.kind, _sign)
        return paint(palette.plain, card)

    def laid(self, game: EasyCoding, player: str, blocks: Sequence[str]) -> dict[Where, str]:
        laid: dict[Where, str] = {}
        arrows = {button: arrow for arrow, button in AS_BUTTONS.items()}
        for line, (arrow, repeats) in enumerate(game.setup.cards(blocks), start=1):
            laid[Where("arrow", line)] = arrows.get(arrow, arrow)
            if repeats > 1:
                laid[Where("number", line)] = str(repeats)
        return laid


PRINTING = EasyCodingPrinting(LOOKS)


def _stepping_stones(setup: Setup) -> int:
    if setup.rules.placed_by_players:
        return setup.level.most_via
    return max([setup.rules.pass_through, *(len(set(it.via)) for it in setup.missions)])


def _lines(setup: Setup) -> int:
    """Of a long programme: every leg crosses the board, or turns a corner, and passes a bush."""
    columns, rows = setup.board.size
    in_the_way = sum(
        0 < column < columns - 1 or 0 < row < rows - 1 for column, row in setup.board.obstacles
    )
    if setup.level is Level.BASIC:
        leg = max(columns + rows - 4, columns, rows) + 2 * min(in_the_way, 2)
    else:
        leg = 2 + min(in_the_way, 2)
    if setup.rules.steering is Steering.TURNS:
        leg += 2 + 2 * min(in_the_way, 2)
    return leg * (_stepping_stones(setup) + 1)


def _arrow_slots(panel: PanelDesign) -> int:
    return sum(it.kind == "arrow" for it in panel.layout.slots)


def _arrow(palette: Palette, card: Card) -> Piece:
    """It has no word and no side's colour, since it may be turned any way."""

    def paint(booklet: Booklet) -> None:
        with booklet.at(-9.6, 0):
            booklet.polygon(_ARROW, palette.colour, INK, 0.9)
        for x_mm, y_mm in (4.2, 10), (12.8, 13):
            palette.picture(booklet, "robots#paw", x_mm, y_mm, 8)

    return pieces.framed_card(palette, card, paint, _ARROW_GROUND)


def _number(palette: Palette, card: Card) -> Piece:
    count = int(card.name)

    def paint(booklet: Booklet) -> None:
        booklet.text(str(count), -11.4, -8, 24, bold=True)
        columns = count if count <= 5 else (count + 1) // 2
        for index in range(count):  # for those who do not read numbers yet
            row, column = divmod(index, columns)
            y_mm = 11.5 if count <= 5 else 14 - 4.8 * row
            dot = Box.around(6.5 + 4.4 * (column - (columns - 1) / 2), y_mm, 3.5, 3.5)
            booklet.box(dot, palette.colour, INK, 0.35, 1.75)

    return pieces.framed_card(palette, card, paint, _NUMBER_GROUND)


def _sign(plain: Palette, card: Card) -> Piece:
    """An animal or a start has the colour and the sign of the side that it goes on."""
    side = card.name if card.kind == "start" else ANIMALS.get(card.name)
    palette, look = plain.coloured(side) if side else plain, LOOKS.of(Feature(card.kind, card.name))

    def paint(booklet: Booklet) -> None:
        palette.picture(booklet, look.sprite, 0, 30.4, 53)
        booklet.fit(look.name, Box(-42, -5.6, 84, 8.6), 8, bold=True)
        for x_mm in (-36, 36) if side else ():
            palette.picture(booklet, LOOKS.of(Feature("band", side)).sprite, x_mm, 50, 13)

    return pieces.framed_card(palette, card, paint)


def _decorate(booklet: Booklet, own: Palette) -> None:
    pieces.name_plate(booklet, own, Box(-72, 87, 144, 13))
    for side, band in _BANDS.items():
        palette, sprite = own.coloured(side), LOOKS.of(Feature("band", side)).sprite
        booklet.box(band, palette.wash(0.8), palette.colour, 0.6, 3)
        across_mm, (x_mm, y_mm) = min(band.width_mm, band.height_mm), band.centre
        for step in range(-2, 3):
            shift = (28 * step, 0) if band.width_mm > across_mm else (0, 38 * step)
            palette.picture(booklet, sprite, x_mm + shift[0], y_mm + shift[1], min(across_mm, 15))


def _paint_slot(booklet: Booklet, slot: Slot) -> None:
    if slot.kind == "number":
        pieces.slot_outline(booklet, slot, dash_mm=1.6)
        booklet.text("2 3 4 …", 0, 12.5, 6, bold=True, colour=SOFT_INK)
    else:
        pieces.slot_outline(booklet, slot)
        booklet.text(str(slot.where.number), 0, 12, 8.5, bold=True)
