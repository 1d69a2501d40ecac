"""A class's file: its children and all that they have done, as lines of JSON.

Each try is added as a line at once, so that it outlives the process. Only a change to the list of
children writes the whole file anew, which is also how a child is deleted without a trace.
"""

import json
import os
from codecs import BOM_UTF8
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, NonNegativeInt, TypeAdapter

from controller.core.phrase import Phrase
from controller.storage.errors import FileError, too_new, unreadable
from controller.storage.home import home
from controller.storage.limits import read_at_most
from controller.storage.named_files import file_named, files_in, name_of, path_for
from controller.storage.schema import Name
from controller.storage.writing import delete, saving, write_whole

FORMAT, VERSION = "floorbots-class", 1
_SUFFIXES = (".jsonl",)
_MOST_BYTES = 100_000_000  # half a million tries, which is over ten years of weekly lessons
_DAMAGED = Phrase("This line of the class's file is damaged. Delete that line to keep the rest.")


class Pupil(BaseModel, frozen=True):
    id: NonNegativeInt
    name: Name
    picture: NonNegativeInt
    """It gives their colour and emblem, and stays the same from week to week."""


class _Deed(BaseModel, frozen=True):
    child: int
    at: AwareDatetime = Field(default_factory=lambda: datetime.now().astimezone())


class Try(_Deed, frozen=True):
    type: Literal["try"] = "try"
    mission: str
    cards: tuple[str, ...]
    preparation: dict[str, Any] | None = None
    """An input, as a journal has it."""
    code: str | None = None
    """The Python that laid the cards, if any."""
    stars: Annotated[int, Field(ge=0, le=3)]
    """0 for a miss."""
    mistake: str | None = None


class HintGiven(_Deed, frozen=True):
    type: Literal["hint"] = "hint"
    mission: str


class TurnTaken(_Deed, frozen=True):
    """The child has played a round of a game for their team."""

    type: Literal["turn"] = "turn"


Deed = Try | HintGiven | TurnTaken
_DEED: TypeAdapter[Deed] = TypeAdapter(Annotated[Deed, Field(discriminator="type")])
_PUPILS = TypeAdapter(list[Pupil])
_HEADER = TypeAdapter(dict[str, Any])


def classes_folder() -> Path:
    return home() / "classes"


def class_names() -> list[str]:
    return [name_of(path) for path in files_in(classes_folder(), _SUFFIXES)]


def find_class(name: str) -> Path | None:
    return file_named(classes_folder(), name, _SUFFIXES)


def new_class_path(name: str) -> Path:
    return path_for(classes_folder(), name, _SUFFIXES[0])


def read_class(path: Path) -> tuple[list[Pupil], list[Deed]]:
    """A last line that a crash left unfinished is dropped. Raises FileError."""
    try:
        first, *lines = read_at_most(path, _MOST_BYTES).removeprefix(BOM_UTF8).split(b"\n")
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    pupils, deeds = _read_header(path, first), []
    for number, line in enumerate(lines, start=2):
        try:
            deeds.append(_DEED.validate_json(line))
        except ValueError:
            if line.strip() and number <= len(lines):
                raise FileError(path, number, _DAMAGED) from None
    return pupils, deeds


def write_class(path: Path, pupils: Sequence[Pupil], deeds: Sequence[Deed]) -> None:
    """Raises FileError, and then leaves the file as it was."""
    header = {"format": FORMAT, "version": VERSION, "children": [dict(it) for it in pupils]}
    with saving(path, _cannot_save):
        write_whole(path, json.dumps(header, ensure_ascii=False).encode() + b"\n" + _lines(deeds))


def add_to_class(path: Path, deeds: Sequence[Deed]) -> None:
    """Raises FileError. It first ends, or else removes, a line that was left unfinished."""
    with saving(path, _cannot_save):
        with path.open("rb") as file:
            file.seek(-1, os.SEEK_END)
            is_whole = file.read(1) == b"\n"
        if not is_whole:
            write_class(path, *read_class(path))
        with path.open("ab") as file:
            file.write(_lines(deeds))


def delete_class(path: Path) -> None:
    """Raises FileError."""
    with saving(path, _cannot_save):
        delete(path)


def _lines(deeds: Sequence[Deed]) -> bytes:
    return b"".join(_DEED.dump_json(it, exclude_none=True) + b"\n" for it in deeds)


def _read_header(path: Path, line: bytes) -> list[Pupil]:
    try:
        header = _HEADER.validate_json(line)
        version = header.get("version")
        if header.get("format") == FORMAT and isinstance(version, int) and version > VERSION:
            raise FileError(path, 1, too_new(version, VERSION))
        if (header.get("format"), version) == (FORMAT, VERSION):
            return _PUPILS.validate_python(header.get("children"))
    except ValueError:
        pass
    cause = Phrase("This is not a class that floorbots has saved, or its first line is damaged.")
    raise FileError(path, 1, cause)


def _cannot_save(reason: object) -> Phrase:
    return Phrase(
        "The class cannot be saved ({reason}). Free some space on the disk, and check that "
        "you may write to the floorbots folder.",
        reason=reason,
    )
