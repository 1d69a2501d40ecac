"""Writing a journal: a game's set-up, then each input with its events, as lines of JSON.

Lines are only ever added, and each step is on the disk before a robot acts on it. Events are stored
beside their inputs so that a later change to the rules cannot rewrite what happened. Notes hold
what the rules know nothing of, such as drafts, clocks and the table.
"""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, ExitStack, suppress
from datetime import datetime
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from controller.core.phrase import Phrase
from controller.engine.events import Event
from controller.engine.game import Input
from controller.storage.errors import FileError
from controller.storage.locks import take_lock
from controller.storage.saved_game import FORMAT, OVER, STOPPED, VERSION, SavedGame, read_journal
from controller.storage.writing import discard, saving


class Journal(AbstractContextManager["Journal"]):
    """It is locked while it is open. Raises FileError if the disk will not take a line."""

    def __init__(self, path: Path, file: BinaryIO, notes: Mapping[str, Any]) -> None:
        self.path = path
        self._file = file
        self._saved_bytes = file.tell()
        self._notes = dict(notes)
        self._unsaved: dict[str, Any] = {}

    @classmethod
    def create(cls, folder: Path, setup: Mapping[str, Any], **notes: object) -> "Journal":
        """A new file in `folder`, named after the time and the game."""
        started = datetime.now().astimezone()
        with saving(folder, _cannot_save):
            folder.mkdir(parents=True, exist_ok=True)
            journal = cls(*_new_file(folder, f"{started:%Y-%m-%d-%H%M%S}-{setup['game']}"), notes)
        take_lock(journal._file)
        when = started.isoformat(timespec="seconds")
        kind = {"format": FORMAT, "version": VERSION, "floorbots": version("floorbots")}
        header = kind | {"started": when, "setup": setup}
        try:
            journal._write(header | ({"notes": notes} if notes else {}))
        except FileError:
            journal.close()
            discard(journal.path)
            raise
        return journal

    @classmethod
    def reopen(cls, path: Path) -> tuple["Journal", SavedGame]:
        """To go on after its last whole line, with all that it holds."""
        with ExitStack() as on_failure:
            try:
                file = on_failure.enter_context(path.open("r+b", buffering=0))
            except (OSError, ValueError) as error:
                read_journal(path)  # which says why, if it cannot even be read
                cause = Phrase(
                    "This saved game can be read, but not added to ({reason}). Close any program "
                    "that has it open and clear its read-only setting, or continue from a copy.",
                    reason=getattr(error, "strerror", None) or error,
                )
                raise FileError(path, None, cause) from None
            if not take_lock(file):
                cause = Phrase("Another floorbots is playing this game. Close that one first.")
                raise FileError(path, None, cause)
            saved = read_journal(path)
            with saving(path, _cannot_save):
                file.seek(saved.whole_bytes - 1)
                file.write(b"\n")  # which a crash may have cut off
                if file.read(1):
                    file.truncate(file.seek(saved.whole_bytes))
            on_failure.pop_all()
        return cls(path, file, {key: it.value for key, it in saved.notes.items()}), saved

    def append(self, input: Input, events: Iterable[Event]) -> None:
        """Returns once the step is on the disk."""
        self._save_notes()
        self._write({"input": input.to_json(), "events": [event.to_json() for event in events]})

    def rewind(self, steps: int) -> None:
        """Undo all but the first so many steps. Their lines stay."""
        self._save_notes()
        self._write({"rewind": steps})

    def note(self, **notes: object) -> None:
        """JSON values, each replacing the last of its name. Any that fail go with the next line.

        They outlive the process at once, and a power cut from the next step on: waiting for the
        disk at every card that a child lays would hold up the console. Only a STOP is waited for.
        """
        news = {key: it for key, it in notes.items() if self._notes.get(key) != it}
        self._notes |= news
        self._unsaved |= news
        self._save_notes()

    def note_over(self) -> None:
        """It was played out, or left on purpose. Any other game was interrupted."""
        self.note(**{OVER: True})

    def close(self) -> None:
        with suppress(FileError):
            self._save_notes()
        self._file.close()

    def __exit__(self, *_: object) -> None:
        self.close()

    def _save_notes(self) -> None:
        if self._unsaved and not self._file.closed:
            self._write({"notes": self._unsaved}, sync=bool(self._unsaved.get(STOPPED)))
            self._unsaved = {}

    def _write(self, record: Mapping[str, Any], *, sync: bool = True) -> None:
        line = json.dumps(record, ensure_ascii=False).encode(errors="replace") + b"\n"
        with saving(self.path, _cannot_save):
            self._drop_failed_line()
            try:
                while line:
                    line = line[self._file.write(line) :]
                if sync:
                    os.fsync(self._file.fileno())
            except OSError:
                self._drop_failed_line()
                raise
            self._saved_bytes = self._file.tell()

    def _drop_failed_line(self) -> None:
        if self._file.tell() != self._saved_bytes:
            self._file.truncate(self._saved_bytes)
            self._file.seek(self._saved_bytes)


def _new_file(folder: Path, stem: str) -> tuple[Path, BinaryIO]:
    copies = count(2)
    path = folder / f"{stem}.jsonl"
    while True:
        with suppress(FileExistsError):
            # Unbuffered, so that closing has nothing left to write to a full disk.
            return path, path.open("xb", buffering=0)
        path = folder / f"{stem}-{next(copies)}.jsonl"


def _cannot_save(reason: object) -> Phrase:
    return Phrase(
        "The game cannot be saved ({reason}). Free some space on the disk, and check that "
        "you may write to the floorbots folder.",
        reason=reason,
    ).with_terminal_hint("To use another folder, set FLOORBOTS_HOME.")
