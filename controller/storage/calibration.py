"""Each robot's calibration, kept between games: one small file per model and tag."""

import logging
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from calibration.motion import Calibration, DistanceCalibration, Mount, WheelCalibration
from controller.storage.home import home
from controller.storage.limits import MOST_NOTE_BYTES, read_at_most
from controller.storage.writing import move, write_whole

log = logging.getLogger(__name__)

# Other robots may be driving while one's calibration is saved, and on Windows antivirus can hold
# the file for a second. So one thread writes, in order, and Python waits for it before it exits.
_writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="calibration")
_LONGEST_WAIT_S = 0.02 if sys.platform == "win32" else None


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    version: Literal[1, 2] = 2
    """Version 1 lacks `spin_start_mm`, `leads_s` and `fastest_mm_s`, which then begin at zero."""
    motion: Annotated[WheelCalibration | DistanceCalibration, Field(union_mode="left_to_right")]


class CalibrationStore:
    """Calibration can always be learned again, so trouble here warns and never stops a game."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, model: str, tag: int) -> Calibration | None:
        wait([_writer.submit(lambda: None)])  # for any save that is still under way
        path = self._path(model, tag)
        try:
            motion = _Stored.model_validate_json(read_at_most(path, MOST_NOTE_BYTES)).motion
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValidationError):
            motion = None
        if not (motion and motion.is_plausible and (motion.mount or Mount()).is_plausible):
            self._set_aside(path)
            return None
        return motion

    def mount(self, model: str, tag: int) -> Mount:
        """As the table file states it, unless more is known."""
        known = self.load(model, tag)
        return (known and known.mount) or Mount()

    def save(self, model: str, tag: int, calibration: Calibration) -> None:
        stored = _Stored(motion=calibration).model_dump_json(indent=2, exclude_none=True)
        wait([_writer.submit(self._write, self._path(model, tag), stored)], _LONGEST_WAIT_S)

    def _write(self, path: Path, stored: str) -> None:
        try:
            write_whole(path, stored)
        except OSError as error:
            log.warning(
                "%s cannot be saved (%s), so this robot will learn to drive again next time.",
                path,
                error.strerror,
            )

    def _path(self, model: str, tag: int) -> Path:
        return self._folder / f"{model}-tag-{tag}.json"

    def _set_aside(self, path: Path) -> None:
        kept = path.with_suffix(".unreadable")
        try:
            move(path, kept)
        except OSError:
            kept = path
        log.warning(
            "%s is damaged or from a newer floorbots, so this robot will learn to drive again.",
            kept,
        )


def calibrations(practice_room: int | None = None) -> CalibrationStore:
    """Each practice room has its own folder, so real robots never get a simulated one's figures."""
    folder = home() / "calibration"
    return CalibrationStore(
        folder if practice_room is None else folder / f"practice-{practice_room}"
    )
