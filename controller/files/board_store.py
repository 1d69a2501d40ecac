"""The boards that a user has saved: ordinary board files, in a folder for each game.

A board's name is its file's, so a file that is copied into the folder is a saved board too.
"""

import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml

from controller.files.document import VERSION
from controller.games.errors import RuleError, quoted
from controller.games.phrase import Phrase

_SUFFIXES = (".yaml", ".yml")
_UNFIT = re.compile(
    r"""[%<>:"/\\|?*\x00-\x1f]     # not allowed on Windows, and our own escape
    | ^[. ] | [. ]$                # hidden, or dropped by Windows
    | ^(?=(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³])[ ]*(\.|$)).  # Windows' devices
    """,
    re.IGNORECASE | re.VERBOSE,
)


class BoardStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def files(self, game: str) -> list[Path]:
        """In the order of their names. They may hold anything."""
        return _board_files(self._folder / game)

    def strays(self) -> list[Path]:
        """Files that lie beside the games' folders, so that their game is unknown."""
        return _board_files(self._folder)

    def save(self, game: str, name: str, board: Mapping[str, Any], replace: bool) -> Path:
        """Raises RuleError. One whose `where` is `replace` means that the name is taken."""
        # Names that differ only in case are one file on Windows and macOS, so they are everywhere.
        alike = (it for it in self.files(game) if _caseless(name_of(it)) == _caseless(name))
        taken = next(alike, None)
        if taken and not replace:
            reason = Phrase(
                "There is already a board called {name}. Replace it, or choose another name.",
                name=quoted(name_of(taken)),
            )
            raise RuleError(reason, "replace")
        stem = _UNFIT.sub(lambda unfit: f"%{ord(unfit[0]):02X}", name)
        path = taken or self._folder / game / f"{stem}.yaml"
        try:
            _write_whole(path, _as_yaml(game, board))
        except (OSError, UnicodeError) as error:
            reason = Phrase(
                "The board cannot be saved in {folder} ({reason}). "
                "Check that the disk has room and that you may write there.",
                folder=path.parent,
                reason=getattr(error, "strerror", None) or error,
            )
            raise RuleError(reason) from None
        return path


def name_of(path: Path) -> str:
    return unquote(os.fsencode(path.stem))


def _board_files(folder: Path) -> list[Path]:
    try:
        found = [it for it in folder.iterdir() if it.suffix.lower() in _SUFFIXES]
    except OSError:
        return []
    visible = (it for it in found if not it.name.startswith("."))
    return sorted(visible, key=lambda it: _caseless(name_of(it)))


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _as_yaml(game: str, board: Mapping[str, Any]) -> str:
    heading = f"# A board for {game}. To play on it, give this file's path as a game's 'board:'.\n"
    entries = {"version": VERSION, **board}
    # None puts each innermost part on one line, and a board with only a size is one itself.
    style = None if len(board) > 1 else False
    return heading + yaml.safe_dump(entries, default_flow_style=style, sort_keys=False)


def _write_whole(path: Path, text: str) -> None:
    """A crash or a full disk leaves the earlier file as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.draft")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
