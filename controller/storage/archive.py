"""The folder of saved games, and finding one in it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from controller.storage.errors import unreadable
from controller.storage.home import home
from controller.storage.limits import read_at_most
from controller.storage.locks import is_locked
from controller.storage.saved_game import MOST_BYTES, OVER, SavedGame, read_journal

_LOOK_BACK = 50  # games; an older one can still be named


def games_folder() -> Path:
    return home() / "games"


def find_saved(given: Path) -> Path:
    """That file if there is one, or else the saved game of that name."""
    for path in given, games_folder() / given, games_folder() / f"{given}.jsonl":
        with suppress(OSError, ValueError):
            if path.is_file():
                return path
    return given


def journals() -> dict[Path, int]:
    """Each file with the time of its last change, in nanoseconds. The last played is first."""
    played = []
    with suppress(OSError):
        for path in games_folder().glob("[!.]*.jsonl"):
            with suppress(OSError):
                played.append((path.stat().st_mtime_ns, path))
    return {path: changed_ns for changed_ns, path in sorted(played, reverse=True)}


def saved_games() -> Iterator[Path]:
    """The last played first. A crash may have cut one off before it held a game."""
    for path in list(journals())[:_LOOK_BACK]:
        try:
            with path.open("rb") as file:
                has_header = file.readline(MOST_BYTES).endswith(b"\n")
        except OSError as error:
            raise unreadable(path, error) from None
        if has_header:
            yield path


def journals_of_class(name: str) -> list[Path]:
    """The games that the console began while this class was open."""
    found = []
    for path in journals():
        with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            with path.open("rb") as file:
                header = json.loads(file.readline(MOST_BYTES))
            if header["notes"]["console"]["school_class"] == name:
                found.append(path)
    return found


def interrupted_games() -> Iterator[SavedGame]:
    """The last played first, without any that is being played. Raises FileError at a damaged one:
    passing over it would set robots off on another game than the one that was meant."""
    for path in saved_games():
        if not (_is_noted_over(path) or is_locked(path)):
            yield read_journal(path)


def _is_noted_over(path: Path) -> bool:
    """Without reading its steps, since most games are."""
    with suppress(OSError):
        for line in reversed(read_at_most(path, MOST_BYTES).split(b"\n")):
            if line.startswith(b'{"notes"') and OVER.encode() in line:
                with suppress(ValueError, KeyError, TypeError, RecursionError):
                    return json.loads(line)["notes"][OVER] is True
    return False
