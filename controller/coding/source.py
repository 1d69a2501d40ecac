"""What can be read off the text of a pupil's Python, without running it."""

import re
from collections import Counter

MOST_LINES, LONGEST_LINE = 100, 200
_AS_TYPED = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0", '"""\'\' ')
_CALL = re.compile(r"\b(def\s+)?(\w+)\s*\(\s*([0-9])?")
_FREE = {"print", "not", "and", "or", "if", "elif", "while", "in", "return"}


def tidied(text: str) -> str:
    """A tablet's keyboard curls quotes, and an editor may indent with tabs."""
    return "\n".join(text.translate(_AS_TYPED).expandtabs(4).splitlines())


def statements(text: str) -> list[str]:
    """Each line without its comment."""
    return [line.partition("#")[0].rstrip() for line in text.split("\n")]


def cost_of(text: str) -> int:
    """Every call that is written counts as a card, and so does the number in `forward(3)`."""
    calls = _CALL.findall("\n".join(statements(text)))
    counted = [(name, number) for is_def, name, number in calls if not is_def and name not in _FREE]
    return len(counted) + sum(bool(number) and name != "range" for name, number in counted)


def first_missing_line(text: str, best: str) -> str | None:
    """Of the best answer, whatever its indentation."""
    written = Counter(line.replace(" ", "") for line in statements(text))
    for line in filter(None, map(str.strip, statements(best))):
        written[line.replace(" ", "")] -= 1
        if written[line.replace(" ", "")] < 0:
            return line
    return None
