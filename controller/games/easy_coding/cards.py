"""Easy Coding's cards: arrows and numbers on a panel, and a mission's signs on the mat."""

from collections.abc import Sequence

from calibration.cards import (
    HELD_TAG_MM,
    UPRIGHT_MM,
    Card,
    Layout,
    Shape,
    SlotPlace,
    Where,
    card_run,
)
from calibration.tags import CARD_IDS
from controller.cards.game_cards import GameCards, MissionCards
from controller.cards.readings import Remark, SeatReading
from controller.cards.slots import Slots, all_known
from controller.core.errors import RuleError, listed
from controller.core.grid import Cell
from controller.core.phrase import Phrase
from controller.games.easy_coding import GAME
from controller.games.easy_coding.rules.game import EasyCoding
from controller.games.easy_coding.rules.inputs import LayMission
from controller.games.easy_coding.rules.pieces import NUMBERS, Colour, Level
from controller.games.easy_coding.rules.run import Run

SMALL = Shape(40.0, 40.0, 6.5, -6.5, HELD_TAG_MM)
"""Of an arrow or a number."""
ARROW = Card(CARD_IDS[40], GAME.name, "arrow", "arrow", SMALL, ("up", "right", "down", "left"))
"""It points the way of its tag's top edge."""
AS_BUTTONS = {"up": "forward", "down": "backward", "left": "left", "right": "right"}
"""What it means when the robot is steered by turns. A floor robot's buttons point the same ways."""
_SIGN = Shape(92.0, 120.0, 0.0, -31.0, 40.0)  # it lies on the mat, farther from the camera
_SIGNS = (
    *card_run(50, GAME.name, "animal", _SIGN, "duckling, tadpole, gosling, piglet, calf, foal"),
    *card_run(56, GAME.name, "animal", _SIGN, "chick, kitten, puppy, lamb, fawn, owlet"),
    *card_run(62, GAME.name, "start", _SIGN, "blue, red, yellow, green"),
    *card_run(66, GAME.name, "via", _SIGN, "via"),
)


def _place(part: str, number: int, x_mm: float, row: int) -> SlotPlace:
    return SlotPlace(Where(part, number), x_mm, 64.0 - 46 * row, part, SMALL)


def _arrows(first: int) -> list[SlotPlace]:
    """Four columns, each read from the top down."""
    return [_place("arrow", first + at, -66.0 + 44 * (at // 4), at % 4) for at in range(16)]


def _numbered(first: int) -> list[SlotPlace]:
    """Two columns of arrows, each with a number to its right."""
    return [
        _place(part, first + at, x_mm + 90 * (at // 4), at % 4)
        for at in range(8)
        for part, x_mm in (("arrow", -66.0), ("number", -24.0))
    ]


SHEETS = {
    Level.BASIC: (
        Layout.of(2, "arrows", GAME.name, UPRIGHT_MM, _arrows(1)),
        Layout.of(3, "more-arrows", GAME.name, UPRIGHT_MM, _arrows(17)),
    ),
    Level.CHALLENGE: (
        Layout.of(4, "numbered", GAME.name, UPRIGHT_MM, _numbered(1)),
        Layout.of(5, "more-numbered", GAME.name, UPRIGHT_MM, _numbered(9)),
    ),
}
"""Each level's first panel and its second."""


def _mission(game: EasyCoding, laid: Sequence[tuple[Card, Cell]]) -> LayMission:
    animals, starts, stones = (
        [(card.name, cell) for card, cell in laid if card.kind == kind]
        for kind in ("animal", "start", "via")
    )
    if not animals:
        raise RuleError(Phrase("Draw an animal, and lay it on a cell of its colour."))
    if not starts:
        raise RuleError(Phrase("Draw a start card, and lay it on a cell of its colour."))
    for rivals in animals, starts:
        if len(rivals) > 1:
            cells = listed(sorted(str(cell) for _, cell in rivals))
            raise RuleError(
                Phrase("Cards of the same kind lie on {cells}. Leave only one.", cells=cells)
            )
    ((animal, goal),), ((colour, start),) = animals, starts
    via = tuple(sorted({cell for _, cell in stones}))
    mission = LayMission(animal, Colour(colour), start, goal, via)
    game.check_placed(mission.deal)
    return mission


def _mission_in_words(mission: LayMission) -> str:
    through = f" through {listed(map(str, mission.via))}" if mission.via else ""
    return f"from {mission.start}{through} to the {mission.animal} on {mission.goal}"


class EasyCodingCards(GameCards[EasyCoding]):
    cards = (ARROW, *card_run(42, GAME.name, "number", SMALL, "2, 3, 4, 5, 6, 7, 8, 9"), *_SIGNS)
    layouts = (*SHEETS[Level.BASIC], *SHEETS[Level.CHALLENGE])
    mission = MissionCards(
        _SIGNS,
        optional_kind="via",
        read=_mission,
        in_words=_mission_in_words,
        too_far=Phrase("It may miss Easy Coding's mission cards, so place those on the screen."),
    )

    def sheets(self, game: EasyCoding) -> dict[Layout, int]:
        """Either level's panels will do. The rules refuse a number where there are none."""
        return {it: sheet for both in SHEETS.values() for sheet, it in enumerate(both, start=1)}

    def slot_word(self, where: Where) -> Phrase:
        if where.part == "number":
            return Phrase("The number beside slot {number}", number=where.number)
        return super().slot_word(where)

    def read(self, game: EasyCoding, slots: Slots) -> SeatReading:
        lines = slots.of("arrow")
        laid = [it for it in lines if not slots.is_empty(it)]
        cards = all_known([_line(game, slots, it) for it in laid])
        if lines[0].number != 1:
            question = Phrase("This is the second sheet. Show the first one too.")
            slots.questions.append(Remark(question))
            return slots.reading(None)
        gaps = list(filter(slots.is_empty, lines))
        for gap in gaps:
            if slots.has_card(number := _beside(gap)):
                slots.blame(Phrase("This number has no arrow. Lay one beside it."), number)
        if gaps and any(map(slots.has_card, lines[lines.index(gaps[0]) :])):
            note = Phrase(
                "{slot} is empty. The arrows after it still count.", slot=self.slot_word(gaps[0])
            )
            slots.notes.append(Remark(note, gaps[0]))
        if cards is not None:
            with slots.judging([_beside(it) if slots.has_card(_beside(it)) else it for it in laid]):
                game.draft(slots.player, cards)
                if slots.sheets == 1 and not gaps and not _arrives(game, cards):
                    question = Phrase(
                        "The panel is full. If the way goes on, show the second sheet too. "
                        "If not, show that sheet empty, or enter the programme by hand."
                    )
                    slots.questions.append(Remark(question))
                    cards = None
        return slots.reading(cards)


CARDS = EasyCodingCards()


def _beside(arrow: Where) -> Where:
    return Where("number", arrow.number)


def _line(game: EasyCoding, slots: Slots, where: Where) -> str | None:
    arrow = slots.take(where, ARROW.turned)
    if arrow and game.has_facing:
        arrow = AS_BUTTONS[arrow]
    if slots.is_empty(_beside(where)):
        return arrow
    number = slots.take(_beside(where), map(str, NUMBERS))
    return arrow and number and f"{arrow} {number}"


def _arrives(game: EasyCoding, cards: Sequence[str]) -> bool:
    run = Run.of(game.setup.board, game.mission, game.setup.cards(cards))
    return run.mishap(game.mission.goal) is None
