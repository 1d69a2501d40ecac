"""Which mat lies under the camera, gathered over many pictures since children cover things."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from calibration.camera import Points
from calibration.label import mat_labelled, side_of
from calibration.mat import Mat
from calibration.sheets import FEWEST_ON_A_FLOOR, SIZES_MM, floor_of_layout, measure_layout
from calibration.tags import ANCHOR_IDS
from vision.detector import Detection
from vision.ring import mat_measured

_MOVED_PX = 3.0
_FORGOTTEN_S = 20.0  # longer than a child stands on a sheet, so it has been taken away
_MAT_GONE_S = 5.0
_SAME_CELL_MM = 3.0


class MatRecognition:
    """For one size of picture."""

    def __init__(self, size_px: tuple[int, int]) -> None:
        self.size_px = size_px
        self.corners: dict[int, Points] = {}
        """Of the anchors, label and sheets, whether or not they are covered just now."""
        self.two_mats = False
        self._seen_s: dict[int, float] = {}
        self._label: dict[int, int] = {}
        self._anchor_seen_s = 0.0
        self._measured: Mat | None = None
        self._stale = False

    @property
    def sheets(self) -> dict[int, Points]:
        return {tag: self.corners[tag] for tag in sorted(self.corners) if tag in SIZES_MM}

    @property
    def printed(self) -> bool:
        """Whether a printed mat's anchors are in view."""
        return any(tag in ANCHOR_IDS for tag in self.corners)

    @property
    def mat(self) -> Mat | None:
        if self.printed and (mat := mat_labelled(self._label.values())):
            return mat
        if self._stale:
            self._measured, self._stale = self._measure(), False
        return self._measured

    def update(self, found: Sequence[Detection], time_s: float) -> None:
        copies = Counter(each.tag for each in found)
        now = {
            each.tag: each.corners
            for each in found
            if _is_fixed(each.tag) and copies[each.tag] == 1
        }
        before = set(self.corners)
        moved = {tag for tag in now.keys() & self.corners.keys() if self._has_moved(tag, now[tag])}
        if 2 * len(moved) > len(now.keys() & self.corners.keys()):
            self.corners.clear()  # it is the camera that moved
        for tag, corners in now.items():
            old = corners if tag in moved else self.corners.get(tag, corners)
            self.corners[tag], self._seen_s[tag] = old + (corners - old) / 4, time_s
        self._read_label(found, time_s)
        self.corners = {
            tag: corners
            for tag, corners in self.corners.items()
            if time_s - self._seen_s[tag] < (_FORGOTTEN_S if tag in SIZES_MM else _MAT_GONE_S)
        }
        self._stale |= bool(moved) or before != set(self.corners)

    def _read_label(self, found: Sequence[Detection], time_s: float) -> None:
        """The label outlasts a move of the camera, which may then see its parts one by one."""
        if time_s - self._anchor_seen_s > _MAT_GONE_S:
            self._label.clear()
        anchors = Counter(each.tag for each in found if each.tag in ANCHOR_IDS)
        if anchors:
            self._anchor_seen_s = time_s
        parts = {(side, each.tag) for each in found if (side := side_of(each.tag)) is not None}
        self.two_mats = len(dict(parts)) < len(parts) or len(anchors) + 1 < anchors.total()
        if self.two_mats:
            return
        if any(self._label.get(side, tag) != tag for side, tag in parts):
            self._label.clear()  # another mat has been laid down
        self._label.update(parts)

    def _has_moved(self, tag: int, corners: Points) -> bool:
        return bool(np.hypot(*(corners - self.corners[tag]).T).mean() > _MOVED_PX)

    def _measure(self) -> Mat | None:
        if self.printed:
            return mat_measured(self.size_px, self.corners, self._label.values())
        if len(sheets := self.sheets) < FEWEST_ON_A_FLOOR:
            return None
        floor, old = floor_of_layout(measure_layout(self.size_px, sheets)), self._measured
        if floor and old and (floor.columns, floor.rows) == (old.columns, old.rows):
            return old if abs(floor.cell_mm - old.cell_mm) < _SAME_CELL_MM else floor
        return floor


def _is_fixed(tag: int) -> bool:
    return tag in ANCHOR_IDS or tag in SIZES_MM or side_of(tag) is not None
