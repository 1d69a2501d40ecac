"""The cards: arrows and numbers to programme with, and the animals to look for."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from controller.core.errors import RuleError, quoted
from controller.core.grid import Facing, Place
from controller.core.notation import parse_each
from controller.core.phrase import Phrase
from controller.engine.vocabulary import MOVES, Vocabulary
from controller.games.easy_coding.rules.words import ARROW_NAMES, card_word

NUMBERS = range(2, 10)

_TIMES = r"(?:times|mal|fois|volte|veces|[x*\u00d7])"
_NUMBER = r"(?P<number>-?[0-9][0-9.]*+)"  # gives nothing back, since an arrow may have dots too
_NUMBER_LAST = re.compile(
    rf"(?P<arrow>\D*?[^\d\s,_-]),?(?:[-_]|\s*(?:{_TIMES}\s*)?){_NUMBER}(?:[\s-]?{_TIMES})?",
    re.IGNORECASE,
)
_NUMBER_FIRST = re.compile(rf"{_NUMBER}(?:[\s-]?{_TIMES})?\s*(?P<arrow>\D+)", re.IGNORECASE)


class Level(StrEnum):
    BASIC = "basic"
    CHALLENGE = "challenge"

    @property
    def most_via(self) -> int:
        """How many pass-through cells a mission may have."""
        return 1 if self is Level.BASIC else 4

    @property
    def most_repeats(self) -> int:
        return 1 if self is Level.BASIC else NUMBERS[-1]


class Arrow(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    @property
    def facing(self) -> Facing:
        return _FACINGS[self]


class Button(StrEnum):
    """Of a floor robot. `left` and `right` are quarter turns."""

    FORWARD = "forward"
    BACKWARD = "backward"
    LEFT = "left"
    RIGHT = "right"


class Steering(StrEnum):
    ARROWS = "arrows"
    TURNS = "turns"

    @property
    def cards(self) -> tuple[Arrow | Button, ...]:
        return _VOCABULARIES[self].words


_VOCABULARIES: Mapping[Steering, Vocabulary[Arrow] | Vocabulary[Button]] = {
    Steering.ARROWS: Vocabulary(Arrow, Phrase("an arrow"), ARROW_NAMES),
    Steering.TURNS: Vocabulary(Button, Phrase("a card"), MOVES),
}
_FACINGS = {
    Arrow.UP: Facing.NORTH,
    Arrow.DOWN: Facing.SOUTH,
    Arrow.LEFT: Facing.WEST,
    Arrow.RIGHT: Facing.EAST,
}


class Card(NamedTuple):
    """One line of a panel: an arrow, and the number beside it if it repeats."""

    arrow: Arrow | Button
    repeats: int = 1

    def __str__(self) -> str:
        return f"{self.arrow} {self.repeats}" if self.repeats > 1 else self.arrow.value

    def cost(self, count_numbers: bool) -> int:
        return 2 if count_numbers and self.repeats > 1 else 1

    @property
    def word(self) -> Phrase:
        return card_word(self.arrow, self.repeats, is_button=isinstance(self.arrow, Button))

    def step_from(self, place: Place) -> Place:
        """Where one repeat leads. An arrow leaves the robot facing the way that it points."""
        cell, facing = place
        match self.arrow:
            case Arrow():
                return Place(cell.towards(self.arrow.facing), self.arrow.facing)
            case Button.FORWARD:
                return Place(cell.towards(facing), facing)
            case Button.BACKWARD:
                return Place(cell.towards(facing.opposite), facing)
        return Place(cell, facing.left if self.arrow is Button.LEFT else facing.right)


class Colour(StrEnum):
    """Of the bands, clockwise from the north."""

    BLUE = "blue"
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"


ANIMALS: Mapping[str, Colour] = {
    **dict.fromkeys(("duckling", "tadpole", "gosling"), Colour.BLUE),
    **dict.fromkeys(("piglet", "calf", "foal"), Colour.RED),
    **dict.fromkeys(("chick", "kitten", "puppy"), Colour.YELLOW),
    **dict.fromkeys(("lamb", "fawn", "owlet"), Colour.GREEN),
}


def cost_of(cards: Iterable[Card], count_numbers: bool) -> int:
    return sum(card.cost(count_numbers) for card in cards)


def written(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(map(str, cards))


def parse_cards(
    words: Iterable[str], level: Level, steering: Steering = Steering.ARROWS
) -> tuple[Card, ...]:
    return parse_each(words, lambda word: _parse_card(word, level, steering))


def _parse_card(text: str, level: Level, steering: Steering) -> Card:
    if text.strip().isdecimal():
        raise RuleError(
            Phrase("The number {text} has no arrow. Write both, as in 'up 3'.", text=quoted(text))
        )
    words = " ".join(text.split())
    numbered = _NUMBER_LAST.fullmatch(words) or _NUMBER_FIRST.fullmatch(words)
    arrow = _VOCABULARIES[steering].parse(numbered["arrow"] if numbered else text)
    if not numbered:
        return Card(arrow)
    if level is Level.BASIC:
        raise RuleError(
            Phrase(
                "{text} has a number, and the basic level has none. "
                "Use the arrow once for each step, or play the challenge level.",
                text=quoted(text),
            )
        )
    if numbered["number"] not in map(str, NUMBERS):
        raise RuleError(
            Phrase(
                "There is no number card for {text}. Use {least} to {most}, "
                "or the arrow alone for one step.",
                text=quoted(text),
                least=NUMBERS[0],
                most=NUMBERS[-1],
            )
        )
    return Card(arrow, int(numbered["number"]))
