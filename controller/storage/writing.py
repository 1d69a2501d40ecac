"""Writing, moving and deleting files, so that a failure leaves the earlier ones as they were."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from uuid import uuid4

from controller.core.phrase import Phrase
from controller.storage.errors import FileError

# Windows refuses to move or delete a file while antivirus or the search index has it open. That
# they let go within 1.3 s is a guess.
_RETRIES_S = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64) if sys.platform == "win32" else ()


def write_whole(path: Path, content: str | bytes) -> None:
    """A crash or a full disk leaves the earlier file as it was. Raises OSError."""
    with _draft(path, content) as draft:
        move(draft, path)


def write_together(contents: Mapping[Path, str | bytes]) -> None:
    """Replace all of these files or, after an OSError or Ctrl-C, none."""
    earlier = {path: _hidden_beside(path) for path in contents if path.is_file()}
    with ExitStack() as drafting, ExitStack() as undo:
        drafts = {path: drafting.enter_context(_draft(path, it)) for path, it in contents.items()}
        for path, draft in drafts.items():
            if path in earlier:
                undo.callback(_put_back, earlier[path], path)
                move(path, earlier[path])
            else:
                undo.callback(discard, path)
            with _blaming(path):
                move(draft, path)
        undo.pop_all()
    for path in earlier.values():
        discard(path)


def move(source: Path, target: Path) -> None:
    """It replaces `target`. Raises OSError."""
    _retrying(partial(source.replace, target))


def delete(path: Path) -> None:
    """Raises OSError, unless the file is gone already."""
    _retrying(partial(path.unlink, missing_ok=True))


def discard(path: Path) -> None:
    """Delete a file that does no harm if it has to stay."""
    with suppress(OSError):
        delete(path)


@contextmanager
def saving(path: Path, cause: Callable[[object], Phrase]) -> Iterator[None]:
    """An OSError becomes a FileError, whose `cause` is made from the system's reason."""
    try:
        yield
    except OSError as error:
        raise FileError(path, None, cause(error.strerror or error)) from None


@contextmanager
def _draft(path: Path, content: str | bytes) -> Iterator[Path]:
    draft = _hidden_beside(path)
    try:
        with _blaming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            mode, encoding = ("w", "utf-8") if isinstance(content, str) else ("wb", None)
            with draft.open(mode, encoding=encoding) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        yield draft
    finally:
        discard(draft)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """An error names the user's file, and not our draft of it."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


def _put_back(earlier: Path, path: Path) -> None:
    with suppress(FileNotFoundError):  # it was never moved
        move(earlier, path)


def _hidden_beside(path: Path) -> Path:
    return path.with_name(f".{uuid4().hex[:12]}.draft")


def _retrying(act: Callable[[], object]) -> None:
    for wait_s in _RETRIES_S:
        with suppress(PermissionError):
            act()
            return
        time.sleep(wait_s)
    act()
