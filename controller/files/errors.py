"""The one error that any of a user's files can cause."""

from pathlib import Path

from controller.games.errors import Key


class FileError(Exception):
    """`cause` says what is wrong and how to mend it, as a Phrase if the console can meet it.

    `line` counts from 1; None means the file. `where` is the keys that lead to the fault.
    """

    def __init__(
        self, path: Path, line: int | None, cause: str, where: tuple[Key, ...] = ()
    ) -> None:
        super().__init__(path, line, cause)
        self.path = path
        self.line = line
        self.cause = cause
        self.where = where

    def __str__(self) -> str:
        where = self.path if self.line is None else f"{self.path}, line {self.line}"
        return f"{where}: {self.cause}"


def unreadable(path: Path, error: OSError | ValueError) -> FileError:
    """ValueError is what opening raises for a name that no file can have."""
    if isinstance(error, FileNotFoundError | ValueError):
        return FileError(path, None, "There is no such file. Check its name and folder.")
    reason = error.strerror or str(error)
    return FileError(path, None, f"It cannot be read ({reason}). Name a file that you can open.")


def too_new(version: int, newest: int) -> str:
    return (
        f"This file has version {version}, and this floorbots reads only up to version {newest}. "
        "Update floorbots."
    )
