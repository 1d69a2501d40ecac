"""The trace of a fault of our own, which goes to a file and never to the user."""

import traceback
from pathlib import Path

from controller.files.home import home


def save_fault_report(fault: BaseException) -> Path | None:
    """None if it cannot be written."""
    path = home() / "last-fault.txt"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(traceback.format_exception(fault)), "utf-8", errors="replace")
    except OSError:
        return None
    return path
