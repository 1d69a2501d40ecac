"""Unplugged coding games, played by real classroom robots under a camera.

docs/reference/library.md says how to drive those robots from a script of your own.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from calibration.pose import Pose
    from controller.motion.faults import NeedsPerson
    from controller.storage.errors import FileError
    from drivers.wheeled_robot import WheeledRobot
    from floorbots.moves import Blocked
    from floorbots.table import OpenTable, Robot, open_table

__all__ = [
    "Blocked",
    "FileError",
    "NeedsPerson",
    "OpenTable",
    "Pose",
    "Robot",
    "WheeledRobot",
    "open_table",
]

_MODULES = {
    "Blocked": "floorbots.moves",
    "FileError": "controller.storage.errors",
    "NeedsPerson": "controller.motion.faults",
    "Pose": "calibration.pose",
    "WheeledRobot": "drivers.wheeled_robot",
    **dict.fromkeys(("OpenTable", "Robot", "open_table"), "floorbots.table"),
}


def __getattr__(name: str) -> object:
    """On first use, so that a command which needs no robot does not wait for any."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
