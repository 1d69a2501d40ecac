"""A folder of files that users name. A name is its file's, whatever characters it has."""

import os
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

_SUFFIXES = (".yaml", ".yml")
_UNFIT = re.compile(
    r"""[%<>:"/\\|?*\x00-\x1f]     # not allowed on Windows, and our own escape
    | ^[. ] | [. ]$                # hidden, or dropped by Windows
    | ^(?=(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³])[ ]*(\.|$)).  # Windows' devices
    """,
    re.IGNORECASE | re.VERBOSE,
)


def name_of(path: Path) -> str:
    return unquote(os.fsencode(path.stem))


def path_for(folder: Path, name: str, suffix: str = _SUFFIXES[0]) -> Path:
    stem = _UNFIT.sub(lambda unfit: f"%{ord(unfit[0]):02X}", name)
    return folder / f"{stem}{suffix}"


def files_in(folder: Path, suffixes: Collection[str] = _SUFFIXES) -> list[Path]:
    """In the order of their names. They may hold anything."""
    try:
        found = [it for it in folder.iterdir() if it.suffix.lower() in suffixes]
    except OSError:
        return []
    visible = (it for it in found if not it.name.startswith("."))
    return sorted(visible, key=lambda it: _caseless(name_of(it)))


def file_named(folder: Path, name: str, suffixes: Collection[str] = _SUFFIXES) -> Path | None:
    """Names that differ only in case are one file on Windows and macOS, so they are everywhere."""
    files = files_in(folder, suffixes)
    return next((it for it in files if _caseless(name_of(it)) == _caseless(name)), None)


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
