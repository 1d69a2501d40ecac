"""Children's names, from a list as a teacher pastes it from a spreadsheet or a register."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from controller.classroom.school_class import MOST_CHILDREN
from controller.core.errors import RuleError
from controller.core.notation import folded
from controller.core.phrase import Phrase

LONGEST_NAME = 24
"""What fits on a name tag."""

# Headings, in the five languages. A word that is also somebody's surname is only `_MAYBE` one.
_FIRST_NAMES = re.compile(
    r"\b(?:(?:first|fore|given|preferred|vor|ruf) ?name[ns]?|pr[eé]noms?|nome|nombre)\b"
)
_SURNAMES = re.compile(
    r"\b(?:(?:last|sur|family|nach|familien) ?name[ns]?|nom de famille|cognome|apellidos?)\b"
)
_ANY_NAMES = re.compile(r"\b(?:name[ns]?|noms?)\b")
_MAYBE = re.compile(r"first|last|pupils?|students?|child(?:ren)?|kind|schüler.*|élèves?|alu[mn]n.*")
_LIST_MARK = re.compile(r"^(?:[0-9]+[.):]?\s+|[0-9]+[.)]|[-*•–]\s*)")  # noqa: RUF001
_TITLE = re.compile(r"(?i)(?:class|klasse|classe|clase|year|grade|room)\b.*[0-9].*|.*:")
_CODE = re.compile(r"[A-Za-z]|.*[0-9].*")  # such as F for a girl, or 3b
_MOST_LINES = 5 * MOST_CHILDREN  # with empty lines and titles
_MOST_READINGS = 4

_Row = list[str]


def readings(text: str) -> list[list[str]]:
    """The ways in which it can be read, the likeliest first, for the teacher to choose from.

    Without headings, nothing tells which column has the first names. Raises RuleError.
    """
    rows = _rows(text)
    headed = next((n for n, row in enumerate(rows) if any(map(_kind_of, row))), None)
    if headed is not None:
        choices = list(_headed(rows[headed], rows[headed + 1 :]))
    else:
        rows = [it for it in rows if not _is_a_title(it)]
        choices = list(_unheaded(rows))
        if rows and any(_MAYBE.fullmatch(folded(it)) for it in rows[0]):
            is_alone = sum(map(_is_a_name, rows[0])) == 1
            without = list(_unheaded(rows[1:]))
            choices = without + choices if is_alone else choices + without
    found = [names for it in choices if (names := _told_apart(it))]
    if not found:
        raise RuleError(Phrase("There are no names here. Paste one child on each line."))
    if len(found[0]) > MOST_CHILDREN:
        raise _too_many()
    return [it for n, it in enumerate(found) if it not in found[:n]][:_MOST_READINGS]


def _too_many() -> RuleError:
    return RuleError(Phrase("A class may have up to {most} children.", most=MOST_CHILDREN))


def _rows(text: str) -> list[_Row]:
    lines = [it for it in text.splitlines() if it.strip()]
    if len(lines) > _MOST_LINES:
        raise _too_many()
    delimiter = next((it for it in "\t;" if it in text), ",")
    rows = [
        list(map(_tidy, row)) for line in lines for row in csv.reader([line], delimiter=delimiter)
    ]
    rows = [it for it in rows if any(it)]
    is_one_line = len(rows) == 1
    return [[it] for it in rows[0]] if is_one_line else rows


def _tidy(cell: str) -> str:
    """Without what nobody sees, but for the joiner that Persian names need."""
    seen = (
        it
        for it in unicodedata.normalize("NFC", " ".join(cell[:200].split()))
        if unicodedata.category(it) not in ("Cc", "Cf") or it == "\u200c"
    )
    return _LIST_MARK.sub("", "".join(seen)).strip()


def _is_a_title(row: _Row) -> bool:
    cells = [it for it in row if it]
    return len(cells) == 1 and bool(_TITLE.fullmatch(cells[0]))


def _is_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and "@" not in cell[1:]


def _kind_of(heading: str) -> str | None:
    words = folded(heading)
    is_first, is_last = bool(_FIRST_NAMES.search(words)), bool(_SURNAMES.search(words))
    if is_first != is_last and not re.search(r"\bnom\b", words.replace("nom de famille", "")):
        return "first" if is_first else "last"
    return "any" if is_first or _ANY_NAMES.search(words) else None


def _headed(headings: _Row, rows: Sequence[_Row]) -> Iterator[list[tuple[str, str]]]:
    """Beside one half of the name, a column that is headed just "Name" holds the other half."""

    def column(kind: str) -> _Row | None:
        at = next((n for n, it in enumerate(headings) if _kind_of(it) == kind), None)
        return None if at is None else [row[at] if at < len(row) else "" for row in rows]

    firsts, lasts, names = column("first"), column("last"), column("any")
    if firsts or (lasts and names):
        halves = (firsts, lasts or names) if firsts else (names, lasts)
        yield list(zip_longest(halves[0] or (), halves[1] or (), fillvalue=""))
    elif len(headings) == 1:  # "Name", above "Lovelace, Ada" or "Ada"
        yield from _unheaded(rows)
    else:
        yield from _whole_names(names or lasts or ())


def _unheaded(rows: Sequence[_Row]) -> Iterator[list[tuple[str, str]]]:
    def holds_names(cells: Sequence[str]) -> bool:
        names = {it for it in cells if _is_a_name(it) and not _CODE.fullmatch(it)}
        return 2 * len(names) > len(cells)

    every = list(zip_longest(*rows, fillvalue=""))
    columns = [it for it in every if holds_names(it)] or every[:1]
    if len(columns) == 1:
        yield from _whole_names(columns[0])
    elif columns:
        yield list(zip(columns[1], columns[0], strict=True))  # registers begin with the surname
        yield list(zip(columns[0], columns[1], strict=True))
    if len(every) > 1:  # several children on each line, as in a seating plan
        yield [(cell, "") for row in rows for cell in row]


def _whole_names(cells: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """As "Lovelace, Ada", or else as they are."""
    parts = (cell.partition(",") for cell in cells)
    yield [(after.strip(), before) if after.strip() else (before, "") for before, _, after in parts]


def _told_apart(people: Sequence[tuple[str, str]]) -> list[str]:
    """First names, with only as much of the surname as it takes. Tablets show these to all."""
    people = [(first, last) for first, last in people if _is_a_name(first)]
    names = [first for first, _ in people]
    for fuller in (lambda last: last and f"{last[0]}."), str:
        counts = Counter(map(str.casefold, names))
        names = [
            f"{first} {fuller(last)}".strip() if counts[name.casefold()] > 1 else name
            for name, (first, last) in zip(names, people, strict=True)
        ]
    seen: Counter[str] = Counter()
    unique = []
    for name in map(_shortened, names):
        seen[name.casefold()] += 1
        twin = seen[name.casefold()]
        unique.append(f"{name[: LONGEST_NAME - 3]} {twin}" if twin > 1 else name)
    return unique


def _shortened(name: str) -> str:
    """Its last words become initials until it fits."""
    words = name.split()
    for index in range(len(words) - 1, 0, -1):
        if len(" ".join(words)) > LONGEST_NAME:
            words[index] = f"{words[index][0]}."
    return " ".join(words)[:LONGEST_NAME].strip()
