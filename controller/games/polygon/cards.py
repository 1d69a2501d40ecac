"""Polygon's cards. They make the main programme, and at level 3 the functions and the event."""

from itertools import takewhile

from calibration.cards import (
    BLOCK,
    SIDEWAYS_MM,
    SMALL_BLOCK,
    UPRIGHT_MM,
    Layout,
    Where,
    card_run,
    slot_row,
)
from controller.cards.game_cards import GameCards
from controller.cards.readings import CardsNote, Functions, Remark, SeatReading
from controller.cards.slots import Slots
from controller.core.errors import RuleError
from controller.core.phrase import Phrase, words_of
from controller.games.polygon import GAME
from controller.games.polygon.rules.drafting import Equip
from controller.games.polygon.rules.game import Polygon
from controller.games.polygon.rules.pieces import FUNCTIONS, Block, Sensor
from controller.games.polygon.rules.words import block_word

MAIN_PANEL = Layout.of(0, "main", GAME.name, SIDEWAYS_MM, slot_row("main", 4, -87.0, 24.0, 58.0))
FUNCTIONS_PANEL = Layout.of(
    1,
    "functions",
    GAME.name,
    UPRIGHT_MM,
    [
        *slot_row("alpha", 3, -49.0, 63.0, 49.0),
        *slot_row("beta", 3, -49.0, -10.0, 49.0),
        *slot_row("event", 1, -49.0, -83.0, 49.0, kind="event"),
        *slot_row("reaction", 2, 0.0, -83.0, 49.0),
    ],
)
SMALL_MAIN_PANEL = Layout.of(
    7,
    "small-main",
    GAME.name,
    (196.0, 104.0),
    slot_row("main", 4, -66.0, 6.0, 44.0, shape=SMALL_BLOCK),
)
SMALL_FUNCTIONS_PANEL = Layout.of(
    8,
    "small-functions",
    GAME.name,
    (125.0, 196.0),
    [
        *slot_row("alpha", 3, -39.0, 48.0, 39.0, shape=SMALL_BLOCK),
        *slot_row("beta", 3, -39.0, 0.0, 39.0, shape=SMALL_BLOCK),
        *slot_row("event", 1, -39.0, -48.0, 39.0, "event", SMALL_BLOCK),
        *slot_row("reaction", 2, 0.0, -48.0, 39.0, shape=SMALL_BLOCK),
    ],
)

_MAIN_SHEETS = dict.fromkeys((MAIN_PANEL, SMALL_MAIN_PANEL), 1)
_FUNCTIONS_SHEETS = dict.fromkeys((FUNCTIONS_PANEL, SMALL_FUNCTIONS_PANEL), 2)
_EVENT = Where("event", 1)
_PARTS_BY_KEY = {"alpha": "alpha", "beta": "beta", "do": "reaction"}


class PolygonCards(GameCards[Polygon]):
    cards = (
        *card_run(10, GAME.name, "block", BLOCK, "forward, backward, left, right, wait, collect"),
        *card_run(16, GAME.name, "block", BLOCK, "unload a, unload b, unload c"),
        *card_run(19, GAME.name, "block", BLOCK, "laser, alpha, beta"),
        *card_run(30, GAME.name, "event", BLOCK, "object-under, obstacle-ahead, opponent-ahead"),
        *card_run(33, GAME.name, "event", BLOCK, "opponent-behind, opponent-in-view"),
        *card_run(79, GAME.name, "block", SMALL_BLOCK, "forward, backward, left, right, wait"),
        *card_run(84, GAME.name, "block", SMALL_BLOCK, "collect, unload a, unload b, unload c"),
        *card_run(88, GAME.name, "block", SMALL_BLOCK, "laser, alpha, beta"),
        *card_run(91, GAME.name, "event", SMALL_BLOCK, "object-under, obstacle-ahead"),
        *card_run(93, GAME.name, "event", SMALL_BLOCK, "opponent-ahead, opponent-behind"),
        *card_run(95, GAME.name, "event", SMALL_BLOCK, "opponent-in-view"),
    )
    layouts = (MAIN_PANEL, FUNCTIONS_PANEL, SMALL_MAIN_PANEL, SMALL_FUNCTIONS_PANEL)
    behind_screens = True
    note_type = CardsNote[Equip]

    def sheets(self, game: Polygon) -> dict[Layout, int]:
        may_equip = game.draft(game.players[0], ()).extras["may_equip"]
        return _MAIN_SHEETS | (_FUNCTIONS_SHEETS if may_equip else {})

    def may_lie_about(self, game: Polygon, layout: Layout) -> bool:
        """The functions' panel stays on the table, even when they can no longer change."""
        return game.setup.level == 3 and layout in _FUNCTIONS_SHEETS

    def slot_word(self, where: Where) -> Phrase:
        match where.part:
            case "event":
                return Phrase("The event's slot")
            case "reaction":
                return Phrase("Slot {number} of the reaction", number=where.number)
            case "alpha" | "beta":
                part = block_word(where.part)
                return Phrase("Slot {number} of {function}", number=where.number, function=part)
        return super().slot_word(where)

    def read(self, game: Polygon, slots: Slots) -> SeatReading:
        blocks = _until_a_gap(slots, "main", [it for it in Block if it.level <= game.setup.level])
        asked = len(slots.questions)
        equip = _equip(slots)
        functions = _functions(equip) if equip else None
        if equip:
            try:
                game, _ = game.step(equip)
            except RuleError as refusal:
                slots.blame(words_of(refusal), _blamed(refusal))
        if not slots.of("main"):
            slots.notes.append(Remark(Phrase("Now show the panel with the main programme.")))
            return slots.reading(None, functions)
        if blocks is not None and len(slots.questions) == asked:  # else the functions are unknown
            with slots.judging(slots.of("main")):
                game.draft(slots.player, blocks)
        return slots.reading(blocks, functions)


CARDS = PolygonCards()


def _until_a_gap(slots: Slots, part: str, choices: list[Block]) -> tuple[str, ...] | None:
    wheres = slots.of(part)
    laid = list(takewhile(lambda it: not slots.is_empty(it), wheres))
    rest = wheres[len(laid) :]
    if any(map(slots.has_card, rest)):
        slots.ignore(rest)
        note = Phrase(
            "{slot} is empty, and a gap ends the programme. The cards after it will not run.",
            slot=CARDS.slot_word(rest[0]),
        )
        slots.notes.append(Remark(note, rest[0]))
    return slots.take_all(laid, choices)


def _equip(slots: Slots) -> Equip | None:
    """A bare panel leaves the functions as the game file has them."""
    plain = [it for it in Block if it not in FUNCTIONS]
    alpha, beta = _until_a_gap(slots, "alpha", plain), _until_a_gap(slots, "beta", plain)
    when = slots.take_all([] if slots.is_empty(_EVENT) else [_EVENT], list(Sensor))
    do = _until_a_gap(slots, "reaction", plain)
    if alpha is None or beta is None or when is None or do is None:
        return None
    if when and not do:
        slots.blame(Phrase("The event has no reaction. Lay a block beside it."), _EVENT)
    elif do and not when:
        fault = Phrase("The reaction has no event. Lay an event card before it.")
        slots.blame(fault, Where("reaction", 1))
    elif alpha or beta or when:
        return Equip(slots.player, alpha, beta, when[0] if when else None, do)
    return None


def _functions(equip: Equip) -> Functions:
    event = equip.when and {"when": equip.when, "do": equip.do}
    keys = {"alpha": equip.alpha, "beta": equip.beta, "event": event}
    rows = {"alpha": equip.alpha, "beta": equip.beta, f"when {equip.when}": equip.do}
    return Functions(equip, {key: it for key, it in keys.items() if it}, rows)


def _blamed(refusal: RuleError) -> Where | None:
    match refusal.where:
        case (*_, str(key), int(index)) if key in _PARTS_BY_KEY:
            return Where(_PARTS_BY_KEY[key], index + 1)
    return None
