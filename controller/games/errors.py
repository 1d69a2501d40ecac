"""Refusals, in words that say what is wrong and what would be right."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher

Key = str | int
"""One step into nested data: a name, or a position in a list."""

_LONGEST_QUOTE = 60
_LIKE_ENOUGH = 0.6  # difflib's own cut-off for a close match


class RuleError(ValueError):
    """A set-up or an input that the rules refuse.

    `where` leads to the offending part, in a game file's keys, so that a line can be named.
    """

    def __init__(self, reason: str, *where: Key) -> None:
        super().__init__(reason)
        self.where = where


@contextmanager
def within(*where: Key) -> Iterator[None]:
    """Say which part of something larger any refusal raised here is about."""
    try:
        yield
    except RuleError as error:
        error.where = (*where, *error.where)
        raise


def quoted(text: str) -> str:
    """A user's text, fit for a message: short, and with control characters spelt out."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final


def unknown(text: str, what: str, choices: Iterable[str]) -> str:
    """The reason for refusing `text`, with the nearest choice if it looks like a slip."""
    written = text[:_LONGEST_QUOTE].casefold()
    likeness = {word: SequenceMatcher(a=word.casefold(), b=written).ratio() for word in choices}
    nearest = max(likeness, key=likeness.__getitem__)
    guess = f" Did you mean {quoted(nearest)}?" if likeness[nearest] >= _LIKE_ENOUGH else ""
    return f"{quoted(text)} is not {what}.{guess} Choose from {listed(likeness, 'or')}."
