"""The journal: a game's set-up, then each input with its events, as lines of JSON.

Lines are only ever added, and each is on the disk before a robot acts on it. Events are stored
beside their inputs so that a later change to the rules cannot rewrite what happened.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from types import NoneType
from typing import Any, BinaryIO, Self, get_args, get_origin, get_type_hints

from pydantic import NonNegativeInt, TypeAdapter

from controller.files.document import Document
from controller.files.errors import FileError, too_new, unreadable
from controller.files.game_file import read_opening
from controller.games.engine import Game, Input
from controller.games.events import Event
from controller.games.grid import Cell, Place
from controller.games.notation import parse_cell, parse_place, type_name

VERSION = 1
_FORMAT = "floorbots-journal"
_DAMAGED = "This line of the saved game is damaged. Delete it and those after it to keep the rest."


class Journal:
    """Raises FileError if the disk will not take a line."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path = path
        self._file = file
        self._saved_bytes = file.tell()

    @classmethod
    def create(
        cls, folder: Path, setup: Mapping[str, Any], started: datetime | None = None
    ) -> "Journal":
        """A new file in `folder`, named after the time and the game."""
        started = started or datetime.now().astimezone()
        with _saving(folder):
            folder.mkdir(parents=True, exist_ok=True)
            journal = cls(*_new_file(folder, f"{started:%Y-%m-%d-%H%M%S}-{setup['game']}"))
        when = started.isoformat(timespec="seconds")
        try:
            journal._write({"format": _FORMAT, "version": VERSION, "started": when, "setup": setup})
        except FileError:
            journal.close()
            raise
        return journal

    def append(self, input: Input, events: Iterable[Event]) -> None:
        """Returns once the step is on the disk."""
        self._write({"input": input.to_json(), "events": [event.to_json() for event in events]})

    def rewind(self, steps: int) -> None:
        """Undo all but the first so many steps. Their lines stay."""
        self._write({"rewind": steps})

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _write(self, record: Mapping[str, Any]) -> None:
        line = json.dumps(record, ensure_ascii=False).encode() + b"\n"
        with _saving(self.path):
            if self._file.tell() != self._saved_bytes:  # the rest of a line that failed
                self._file.truncate(self._file.seek(self._saved_bytes))
            while line:
                line = line[self._file.write(line) :]
            os.fsync(self._file.fileno())
            self._saved_bytes = self._file.tell()


def _new_file(folder: Path, stem: str) -> tuple[Path, BinaryIO]:
    copies = count(2)
    path = folder / f"{stem}.jsonl"
    while True:
        try:
            # Unbuffered, so that closing has nothing left to write to a full disk.
            return path, path.open("xb", buffering=0)
        except FileExistsError:
            path = folder / f"{stem}-{next(copies)}.jsonl"


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (
            f"The game cannot be saved here ({error.strerror or error}). "
            "Free some space, or set FLOORBOTS_HOME to a folder that you can write to."
        )
        raise FileError(path, None, cause) from None


@dataclass(frozen=True)
class Step:
    input: Input
    events: tuple[dict[str, Any], ...]
    """As they were stored."""


@dataclass(frozen=True)
class SavedGame:
    setup: dict[str, Any]
    game: Game
    """The first state, rebuilt from the set-up."""
    steps: tuple[Step, ...]


_OBJECT = TypeAdapter(dict[str, Any])
_COUNT = TypeAdapter(NonNegativeInt)
_LIST = TypeAdapter(list[Any])
_OBJECTS = TypeAdapter(tuple[dict[str, Any], ...])


def read_journal(path: Path) -> SavedGame:
    """A last line that a crash left unfinished is dropped: no robot acted on it."""
    try:
        *lines, tail = path.read_bytes().split(b"\n")
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if tail:
        lines.append(tail)
    setup = _read_header(path, lines[0] if lines else b"")
    game = read_opening(Document.of(setup, path, line=1)).game
    steps: list[Step] = []
    for number, line in enumerate(lines[1:], start=2):
        try:
            record = _OBJECT.validate_json(line)
        except ValueError:
            if number == len(lines):
                break
            raise FileError(path, number, _DAMAGED) from None
        try:
            if "rewind" in record:
                del steps[_COUNT.validate_python(record["rewind"]) :]
            else:
                events = _OBJECTS.validate_python(record["events"])
                steps.append(Step(_input(record["input"]), events))
        except (KeyError, ValueError):
            raise FileError(path, number, _DAMAGED) from None
    return SavedGame(setup, game, tuple(steps))


def _read_header(path: Path, line: bytes) -> dict[str, Any]:
    try:
        header = _OBJECT.validate_json(line)
    except ValueError:
        header = {}
    if header.get("format") == _FORMAT:
        version, setup = header.get("version", 1), header.get("setup")
        if isinstance(version, int) and version > VERSION:
            raise FileError(path, 1, too_new(version, VERSION))
        if version == VERSION and isinstance(setup, dict):
            return setup
    raise FileError(path, 1, "This is not a saved game. Choose a .jsonl file that floorbots wrote.")


def _input(stored: object) -> Input:
    fields = _OBJECT.validate_python(stored)
    kind = {type_name(kind): kind for kind in Input.__subclasses__()}[str(fields["type"])]
    return kind(**{name: _value(hint, fields[name]) for name, hint in get_type_hints(kind).items()})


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
    return TypeAdapter(hint).validate_python(stored)
