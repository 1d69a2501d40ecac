"""What kind of mistake a miss is: the one small change that would have put the answer right."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum

from controller.classroom.mission import Answer, Attempt, Cards, Mission
from controller.core.errors import RuleError
from controller.core.phrase import Phrase

_MIRRORED = {"left": "right", "right": "left"}
_REVERSED = {"up": "down", "down": "up", "forward": "backward", "backward": "forward"}
_TURNS = frozenset(_MIRRORED)
_MOST_SLOTS = 20  # more than any best answer has; the work grows with their square


class Mistake(StrEnum):
    """Saved progress has these values."""

    LEFT_FOR_RIGHT = "left-for-right"
    WRONG_WAY = "wrong-way"
    ONE_TOO_MANY = "one-too-many"
    ONE_TOO_FEW = "one-too-few"
    ORDER = "order"
    TURN_AS_STEP = "turn-as-step"
    BATTERY = "battery"
    CODE = "code"
    ONE_BOARD = "one-board"
    OTHER = "other"

    @property
    def words(self) -> Phrase:
        return _WORDS[self]


_WORDS = {
    Mistake.LEFT_FOR_RIGHT: Phrase("Left for right"),
    Mistake.WRONG_WAY: Phrase("The opposite way"),
    Mistake.ONE_TOO_MANY: Phrase("One too many"),
    Mistake.ONE_TOO_FEW: Phrase("One too few"),
    Mistake.ORDER: Phrase("Cards in the wrong order"),
    Mistake.TURN_AS_STEP: Phrase("Takes a turn for a step"),
    Mistake.BATTERY: Phrase("Ran out of energy"),
    Mistake.CODE: Phrase("An error in the Python"),
    Mistake.ONE_BOARD: Phrase("Works on only one board"),
    Mistake.OTHER: Phrase("Something else"),
}
# A child who foresees one step more than the cards have has counted one too many.
_AS_FORESEEN = {
    Mistake.ONE_TOO_FEW: Mistake.ONE_TOO_MANY,
    Mistake.ONE_TOO_MANY: Mistake.ONE_TOO_FEW,
}


def mistake_in(mission: Mission, answer: Answer, attempt: Attempt) -> Mistake:
    """It plays the mission dozens of times, so keep it off the console's loop."""
    if mission.asks_for_cell:
        found = _explanation(mission, answer, len(answer.cards), lambda it: it.end == answer.cell)
        return _AS_FORESEEN.get(found, found)
    assert attempt.miss is not None
    if (code := answer.code) and code.complaint and attempt.miss.slot is None:
        return Mistake.CODE
    if code and mission.other_boards:  # no one card is at fault in what a loop has laid
        return Mistake.ONE_BOARD if code.works_elsewhere else Mistake.OTHER
    slot = attempt.miss.slot or len(answer.cards)
    if slot > max((it.slot for it in attempt.happenings), default=0):  # that card was never run
        return Mistake.BATTERY
    return _explanation(mission, answer, slot, lambda it: it.miss is None)


def _explanation(
    mission: Mission, answer: Answer, slots: int, fits: Callable[[Attempt], bool]
) -> Mistake:
    changes = _changes(answer.cards, min(slots, _MOST_SLOTS), mission.plan.game.has_facing)
    for mistake, cards in changes:
        with suppress(RuleError):
            if fits(mission.attempt(replace(answer, cards=cards, code=None))):
                return mistake
    return Mistake.OTHER


def _changes(cards: Cards, slots: int, has_turns: bool) -> Iterator[tuple[Mistake, Cards]]:
    """The most telling first. Only the first so many cards can be at fault."""

    def with_card(index: int, *instead: str) -> Cards:
        return (*cards[:index], *instead, *cards[index + 1 :])

    indexes = range(slots)
    if (mirrored := tuple(_swapped(it, _MIRRORED) for it in cards)) != cards:
        yield Mistake.LEFT_FOR_RIGHT, mirrored
    for mistake, pairs in (Mistake.LEFT_FOR_RIGHT, _MIRRORED), (Mistake.WRONG_WAY, _REVERSED):
        for n in indexes:
            if (other := _swapped(cards[n], pairs)) != cards[n]:
                yield mistake, with_card(n, other)
    for n in indexes:
        yield Mistake.ONE_TOO_MANY, with_card(n, *_once_less(cards[n]))
    for n in indexes:
        yield Mistake.ONE_TOO_FEW, with_card(n, cards[n], _parts(cards[n])[0])
    for n in indexes:
        if has_turns and cards[n] in _TURNS:
            yield Mistake.TURN_AS_STEP, with_card(n, cards[n], "forward")
    for n in range(min(slots, len(cards) - 1)):
        yield Mistake.ORDER, (*cards[:n], cards[n + 1], cards[n], *cards[n + 2 :])


def _parts(card: str) -> tuple[str, int]:
    """Its word, and how often it is repeated."""
    word, _, number = card.rpartition(" ")
    return (word, int(number)) if number.isdecimal() else (card, 1)


def _swapped(card: str, pairs: dict[str, str]) -> str:
    word, space, number = card.partition(" ")
    return pairs.get(word, word) + space + number


def _once_less(card: str) -> Cards:
    word, repeats = _parts(card)
    return (f"{word} {repeats - 1}",) if repeats > 2 else (word,) * (repeats - 1)
