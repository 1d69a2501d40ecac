"""Refusals, in words that say what is wrong and what would be right."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

Key = str | int
"""One step into nested data: a name, or a position in a list."""

_LONGEST_QUOTE = 60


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
    by_folded = {choice.casefold(): choice for choice in choices}
    near = difflib.get_close_matches(text[:_LONGEST_QUOTE].casefold(), by_folded, n=1)
    guess = f" Did you mean {quoted(by_folded[near[0]])}?" if near else ""
    return f"{quoted(text)} is not {what}.{guess} Choose from {listed(by_folded.values(), 'or')}."
