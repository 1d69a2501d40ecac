"""Reading a journal back, and playing its steps again."""

from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from types import NoneType
from typing import Any, ClassVar, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from pydantic import NonNegativeInt, TypeAdapter

from controller.core.errors import RuleError
from controller.core.grid import Cell, Place
from controller.core.notation import parse_cell, parse_place, type_name
from controller.core.phrase import Phrase, words_of
from controller.engine.events import Event, GameEnded, RoundBegan
from controller.engine.game import Game, Input
from controller.storage.document import Document
from controller.storage.errors import FileError, too_new, unreadable
from controller.storage.game_file import GameFile, read_game
from controller.storage.limits import JsonLimits, read_at_most

FORMAT, VERSION = "floorbots-journal", 1
OVER = "over"
"""The note that a game was not interrupted."""
STOPPED = "stopped"
"""The note that the facilitator has pressed STOP, and has not yet said to go on."""
RUN = "run"
"""The note that makes a game one of `floorbots run`, and not of the console."""
ASSIGNMENT = "cast"
"""The note of each player's robot, once a spare has taken over from one."""

MOST_BYTES = 100_000_000
# The first line of a `run` holds its game file, board file and table file.
_MOST_LINE_BYTES = 5_000_000
_LIMITS = JsonLimits(most_values=1_000_000)

_NOT_A_JOURNAL = "This is not a saved game. Choose a .jsonl file that floorbots wrote."
_DAMAGED = Phrase(
    "This line of the saved game is damaged. Delete it and those after it to keep the rest."
)
_OTHER_RULES = Phrase(
    "This floorbots would play this line differently. Use the version that saved the game, "
    "or delete this line and those after it."
)
_OBJECT = TypeAdapter(dict[str, Any])
_COUNT = TypeAdapter(NonNegativeInt)
_LIST = TypeAdapter(list[Any])
_OBJECTS = TypeAdapter(tuple[dict[str, Any], ...])
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Step:
    input: Input
    events: tuple[Event, ...]
    after: Game

    def has(self, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self.events)


class StoredStep(NamedTuple):
    input: Input
    events: tuple[dict[str, Any], ...]
    line: int


class StoredNote(NamedTuple):
    value: Any
    line: int


@dataclass(frozen=True)
class SavedGame:
    path: Path
    plan: GameFile
    """Rebuilt from the stored set-up, with the defaults for whatever that leaves out."""
    steps: tuple[StoredStep, ...]
    """Those that were not undone."""
    notes: Mapping[str, StoredNote]
    """The last of each name."""
    whole_bytes: int
    """Up to the end of the last whole line, with its line break."""
    started: datetime | None

    @property
    def game(self) -> Game:
        """The first state."""
        return self.plan.game

    @property
    def has_begun(self) -> bool:
        """Whether any round has."""
        return any(self._stored(RoundBegan))

    @property
    def winners(self) -> tuple[str, ...]:
        """As they were stored. Empty unless it was played to its end."""
        named = [it.get("winners") for it in self._stored(GameEnded)]
        last = named[-1] if named and isinstance(named[-1], list) else []
        return tuple(it for it in self.game.players if it in last)

    def _stored(self, kind: type[Event]) -> Iterator[Mapping[str, Any]]:
        name = type_name(kind)
        return (it for step in self.steps for it in step.events if it.get("type") == name)

    def note(self, name: str, shape: type[_Value]) -> _Value | None:
        is_given = name in self.notes and self.notes[name].value is not None
        return self.needed_note(name, shape) if is_given else None

    def needed_note(self, name: str, shape: type[_Value]) -> _Value:
        """One of `notes`."""
        try:
            note: _Value = _adapter(shape).validate_python(self.notes[name].value)
            _LIMITS.check(note)  # a number may have been written as a text
        except ValueError:
            raise FileError(self.path, self.notes[name].line, _DAMAGED) from None
        return note

    def robots_among(self, names: Collection[str]) -> Mapping[str, str | None]:
        """Whose robot is which on a table with these. A spare plays on, under its own name."""
        assignment = self.note(ASSIGNMENT, dict[str, str]) or {}
        fits = assignment.keys() == self.plan.robots.keys() and all(
            it in names for it in assignment.values()
        )
        return assignment if fits else self.plan.robots

    def played(self) -> Iterator[Step]:
        """Raises FileError where today's rules do not give the events that were stored."""
        game = self.game
        for input, stored, line in self.steps:
            try:
                game, events = game.step(input)
            except RuleError:
                raise FileError(self.path, line, _OTHER_RULES) from None
            if len(events) != len(stored) or not all(map(_tells_of, events, stored)):
                raise FileError(self.path, line, _OTHER_RULES)
            yield Step(input, events, game)


def read_journal(path: Path) -> SavedGame:
    """A last line that a crash left unfinished is dropped: no robot acted on it."""
    try:
        lines = read_at_most(path, MOST_BYTES).removesuffix(b"\n").split(b"\n")
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    header = _read_header(path, lines[0].removeprefix(BOM_UTF8))  # which Notepad adds
    plan = read_game(Document.of(header["setup"], path, line=1))
    steps: list[StoredStep] = []
    notes = {name: StoredNote(it, 1) for name, it in (header.get("notes") or {}).items()}
    for number, line in enumerate(lines[1:], start=2):
        try:
            record = _record(path, number, line)
        except ValueError:
            if number < len(lines):
                raise FileError(path, number, _DAMAGED) from None
            lines.pop()
            break
        try:
            if "rewind" in record:
                del steps[_COUNT.validate_python(record["rewind"]) :]
            elif "notes" in record:
                noted = _OBJECT.validate_python(record["notes"])
                notes |= {name: StoredNote(it, number) for name, it in noted.items()}
            else:
                events = _OBJECTS.validate_python(record["events"])
                steps.append(StoredStep(read_input(record["input"]), events, number))
        except (KeyError, ValueError):
            raise FileError(path, number, _DAMAGED) from None
    whole_bytes = sum(len(it) + 1 for it in lines)
    return SavedGame(path, plan, tuple(steps), notes, whole_bytes, _time(header.get("started")))


def read_input(stored: object) -> Input:
    """Undoes `Input.to_json`. Raises KeyError or ValueError."""
    fields = _OBJECT.validate_python(stored)
    kind, hints = _input_named(str(fields["type"]))
    return kind(**{name: _value(hint, fields[name]) for name, hint in hints.items()})


def _record(path: Path, number: int, line: bytes) -> dict[str, Any]:
    """Raises ValueError unless it is a JSON object, and FileError if that is beyond the limits."""
    if len(line) > _MOST_LINE_BYTES:
        raise FileError(path, number, _DAMAGED if number > 1 else _NOT_A_JOURNAL)
    record = _OBJECT.validate_json(line)
    try:
        _LIMITS.check(record)
    except RuleError as error:
        raise FileError(path, number, words_of(error), error.where) from None
    return record


def _read_header(path: Path, line: bytes) -> dict[str, Any]:
    try:
        header = _record(path, 1, line)
    except ValueError:
        header = {}
    if header.get("format") == FORMAT:
        version, setup, notes = header.get("version", 1), header.get("setup"), header.get("notes")
        if isinstance(version, int) and version > VERSION:
            raise FileError(path, 1, too_new(version, VERSION))
        if version == VERSION and isinstance(setup, dict) and isinstance(notes, dict | None):
            return header
    raise FileError(path, 1, _NOT_A_JOURNAL)


def _time(stored: object) -> datetime | None:
    try:
        return datetime.fromisoformat(str(stored))
    except ValueError:
        return None


def _tells_of(event: Event, stored: Mapping[str, Any]) -> bool:
    """A later release may give an event more keys."""
    told = event.to_json()
    return all(told.get(key) == value for key, value in stored.items())


@cache
def _input_named(name: str) -> tuple[type[Input], dict[str, Any]]:
    """With the types of its fields."""
    kind = {type_name(it): it for it in Input.__subclasses__()}[name]
    hints = get_type_hints(kind).items()
    return kind, {field: hint for field, hint in hints if get_origin(hint) is not ClassVar}


def _value(hint: Any, stored: object) -> Any:
    """Undoes `as_json`, for a field of this type."""
    if hint is Cell:
        return parse_cell(str(stored))
    if hint is Place:
        return parse_place(str(stored))
    parts = get_args(hint)
    if get_origin(hint) is tuple and parts[-1] is ...:
        return tuple(_value(parts[0], item) for item in _LIST.validate_python(stored))
    if len(parts) == 2 and parts[1] is NoneType:
        return None if stored is None else _value(parts[0], stored)
    return _adapter(hint).validate_python(stored)
