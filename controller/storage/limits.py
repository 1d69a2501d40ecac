"""How large anything may be that comes from a file or a connection. It is checked before it is
parsed, so no code further in has to cope with a huge text, a deep nest or an endless number."""

from dataclasses import dataclass
from pathlib import Path

from controller.core.errors import Key, RuleError
from controller.core.phrase import Phrase

LONGEST_TEXT = 20_000  # characters; twice a widely spaced map of the largest board
MOST_DEPTH = 20
MOST_VALUES = 100_000
"""In a YAML file. An alias counts as all that it stands for, and a text as one more for each 100
characters."""
MOST_ENTRIES = 1000  # under one key; the largest board has 676 cells
MOST_DIGITS = 40  # enough for a seed of 128 bits
MOST_NOTE_BYTES = 100_000
"""Of the small files in which floorbots remembers something, such as a calibration."""
LARGEST_COUNT = 1_000_000_000
"""Of minutes, rounds, points and the like, where the rules set no limit of their own."""

TOO_DEEP = f"This is nested over {MOST_DEPTH} deep. Check the brackets and indents."
TOO_MANY_VALUES = f"The file holds over {MOST_VALUES:,} values, aliases included. Shorten it."


@dataclass(frozen=True)
class JsonLimits:
    most_values: int
    longest_text: int = LONGEST_TEXT

    def check(self, data: object) -> None:
        """Raises RuleError, with the keys that lead to the part at fault."""
        parts: list[tuple[object, tuple[Key, ...]]] = [(data, ())]
        values, longest = 1, self.longest_text
        for part, where in parts:  # which grows as it goes
            if isinstance(part, str):
                self._check_text(part, *where)
            elif isinstance(part, int | float):
                checked_number(part, *where)
            elif isinstance(part, list | dict):
                if len(where) >= MOST_DEPTH:
                    cause = Phrase("This is nested too deeply to be part of a game.")
                    raise RuleError(cause, *where)
                if (values := values + len(part)) > self.most_values:
                    raise RuleError(too_many(self.most_values), *where)
                entries = part.items() if isinstance(part, dict) else enumerate(part)
                for key, value in entries:
                    # Nearly all of a journal is short ASCII, which needs no closer look.
                    if isinstance(key, str) and not (key.isascii() and len(key) <= longest):
                        self._check_text(key, *where)
                    if not (isinstance(value, str) and value.isascii() and len(value) <= longest):
                        parts.append((value, (*where, key)))

    def _check_text(self, text: str, *where: Key) -> None:
        if len(text) > self.longest_text:
            cause = Phrase(
                "This text is too long. Use up to {most} characters.", most=self.longest_text
            )
            raise RuleError(cause, *where)
        try:
            text.encode()
        except UnicodeError:  # half a character, which could be neither saved nor sent
            cause = Phrase("There is a broken character in this text. Type it again.")
            raise RuleError(cause, *where) from None


def too_many(most: int) -> Phrase:
    return Phrase("There are too many entries here. Use up to {most}.", most=most)


def checked_number(number: float, *where: Key) -> float:
    if not abs(number) < 10**MOST_DIGITS:  # written so that NaN fails too
        raise RuleError(Phrase("Write a number of up to {most} digits.", most=MOST_DIGITS), *where)
    return number


def read_at_most(path: Path, most_bytes: int) -> bytes:
    """As `Path.read_bytes`, but a larger file raises OSError too."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise OSError(f"it is larger than {most_bytes // 1000:,} kB")
    return data
