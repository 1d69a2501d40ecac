"""Values as people write them, and as JSON."""

import dataclasses
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum
from functools import cache
from typing import Any, Literal, TypeVar

from controller.core.errors import RuleError, quoted, unknown, within
from controller.core.grid import Cell, Facing, Place, Size
from controller.core.phrase import Phrase

LONGEST_SIDE = 26
"""In cells: every column needs a letter."""

_Word = TypeVar("_Word", bound=str)
_Parsed = TypeVar("_Parsed")

_PLAIN = frozenset({str, int, float, bool, type(None)})
_PIECE = 200  # characters; longer than any name or keyword
_DASHES = re.compile(r"[-_\u2010-\u2015\u2212]")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]")  # they come with copied text
_PLACE = re.compile(r"(\S+ |[a-z][0-9]+)(?:(?:facing|nach|vers|verso|hacia) )?([^\W\d]+)")
_SIZE = re.compile(r"([0-9]{1,9}) ?(?:[x*\u00d7\u2715]|by|mal|par|per|por) ?([0-9]{1,9})")
_FACINGS = {
    name: facing
    for facing, names in {
        Facing.NORTH: "n nord norden norte",
        Facing.EAST: "e ost osten est este",
        Facing.SOUTH: "s süd süden sued sueden sud sur",
        Facing.WEST: "w westen ouest ovest oeste",  # O is east in German, and west elsewhere
    }.items()
    for name in names.split()
}


def folded(text: str) -> str:
    """A keyword without its letter case or a full stop, and with all spaces and dashes alike."""
    return " ".join(_DASHES.sub(" ", _caseless(text)).split()).removesuffix(".")


def normalised(form: Literal["NFKC", "NFKD"], text: str) -> str:
    """A piece at a time: sorting a run of accents takes the square of its length."""
    pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
    return "".join(unicodedata.normalize(form, piece) for piece in pieces)


def _caseless(text: str) -> str:
    """The same for texts that differ only in letter case, or in how they were typed."""
    plain = normalised("NFKC", _INVISIBLE.sub("", text))
    return " ".join(plain.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").casefold().split())


def parse_word(text: str, choices: Collection[_Word], what: str) -> _Word:
    wanted = folded(text)
    for choice in choices:
        if folded(choice) == wanted:
            return choice
    raise RuleError(unknown(text, what, map(str, choices)))


def parse_each(words: Iterable[str], parse: Callable[[str], _Parsed]) -> tuple[_Parsed, ...]:
    """A refusal says which of the words it is about."""
    parsed = []
    for index, word in enumerate(words):
        with within(index):
            parsed.append(parse(word))
    return tuple(parsed)


def find_name(written: str, names: Collection[str]) -> str | None:
    """Letter case, or the way that an accent was typed, matters only if it tells names apart."""
    if written in names:
        return written
    for plain in str.casefold, _caseless:
        alike = [name for name in names if plain(name) == plain(written)]
        if len(alike) == 1:
            return alike[0]
    return None


def parse_cell(text: str) -> Cell:
    match = re.fullmatch(r"([A-Za-z]) ?([1-9][0-9]?)", _INVISIBLE.sub("", text).strip())
    if not match:
        raise RuleError(
            Phrase(
                "{text} is not a cell. Write a letter and a number, such as B3.", text=quoted(text)
            )
        )
    return Cell(ord(match[1].upper()) - ord("A"), int(match[2]) - 1)


def parse_place(text: str) -> Place:
    match = _PLACE.fullmatch(folded(text.replace(",", " ")))
    if not match:
        raise RuleError(
            Phrase(
                "{text} is not a cell and a facing. Write both, as in 'A1 north'.",
                text=quoted(text),
            )
        )
    cell = parse_cell(match[1].strip().upper())
    facing = _FACINGS.get(match[2]) or parse_word(match[2], tuple(Facing), Phrase("a facing"))
    return Place(cell, facing)


def parse_size(text: str) -> Size:
    match = _SIZE.fullmatch(_caseless(text))
    if not match:
        raise RuleError(
            Phrase("{text} is not a size. Write columns x rows, such as 8x6.", text=quoted(text))
        )
    return checked_size(int(match[1]), int(match[2]))


def checked_size(columns: int, rows: int) -> Size:
    size = Size(columns, rows)
    if min(size) < 1 or max(size) > LONGEST_SIDE:
        raise RuleError(
            Phrase(
                "A grid cannot be {size}. Give each side 1 to {most} cells.",
                size=size,
                most=LONGEST_SIDE,
            )
        )
    return size


def as_json(value: object) -> Any:
    """Plain lists and dicts, with cells, places and sizes written as in a game file."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Cell | Place | Size):
        return str(value)
    if isinstance(value, Enum):
        return value.value
    if dataclasses.is_dataclass(value):
        return {f.name: as_json(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {as_json(key): as_json(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [as_json(item) for item in value]
    return value


def type_name(kind: type) -> str:
    """`NextTurn` is stored as `next-turn`, so renaming a class changes the journal's format."""
    return _dashed(kind.__name__)


@cache
def _dashed(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()
