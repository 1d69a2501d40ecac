"""Follow one robot's tag from frame to frame, and never mistake a spare copy for it."""

from collections import deque
from collections.abc import Sequence
from math import log
from statistics import median
from typing import NamedTuple

from calibration.camera import CameraModel, Points, side_px, tag_corners_mm
from calibration.mat import Mat
from calibration.pose import Pose
from calibration.tags import FlatTag
from vision.detector import centre_px

_SPARES_KEPT = 8
_DOUBLED_FRAMES = 150  # spares are only come across in sweeps
_LEAP_FRAMES = 300
_SIZES_KEPT = 9
_LOW_SHARE = 0.65  # of the way down to the floor
_SIZE_ERROR = 0.02  # blur takes more of a far tag than of a near one; from rendered pictures


class Located(NamedTuple):
    """One copy of a tag in a picture, taken to be at its robot's height."""

    pose: Pose
    size_mm: float
    corners: Points
    sharp_corners: Points
    sharp_size_mm: float
    """As they would be without blur, which moves a tag's edges inwards."""


class Trail:
    def __init__(self, tag: FlatTag, mat: Mat) -> None:
        self.tag = tag
        self.misses = 0
        """Frames since it was last seen."""
        self.since_leap: int | None = None
        """Frames since it turned up far away, if it has lain still since: it may be a spare."""
        self._turned_up: Pose | None = None
        self._leapt_from: Pose | None = None
        self._doubled_for = 0
        self._sizes_mm: deque[float] = deque(maxlen=_SIZES_KEPT)
        self._mat = mat
        self._corners: Points | None = None
        self._step_px: tuple[float, float] | float = 0.0
        self._pose: Pose | None = None
        self._was_on_mat = False
        self._spares: deque[Pose] = deque(maxlen=_SPARES_KEPT)

    @property
    def is_doubled(self) -> bool:
        """Whether a second copy is about, and the one that we follow has yet to move."""
        return self._doubled_for > 0 and self._turned_up is not None

    def expected(self) -> Points | None:
        """By frames rather than seconds: arrival times jitter more than exposure times do."""
        return None if self._corners is None else self._corners + self._step_px

    def likeliest(self, copies: Sequence[Points]) -> Points | None:
        """The only copy of the tag in a picture, or else the nearest to where the robot was."""
        if len(copies) > 1 and (expected := self.expected()) is not None:
            return min(copies, key=lambda corners: abs(corners - expected).sum())
        return copies[0] if len(copies) == 1 else None

    def forget_pixels(self) -> None:
        self._corners, self._step_px = None, 0.0

    def expect_through(self, model: CameraModel) -> None:
        """The camera or the mat has moved, and the robot is still about where it was on the mat."""
        if self._pose and self.misses:
            corners = tag_corners_mm(self._pose, self.tag.size_mm, self.tag.height_mm)
            self._corners, self._step_px = model.project(corners), 0.0

    def follow(self, copies: Sequence[Located], model: CameraModel) -> Located | None:
        """Whichever copy of the tag is the robot, if any."""
        candidates = [it for it in copies if not self._is_spare(it.pose, it.size_mm, model)]
        doubled = len(copies) > 1 or len(candidates) < len(copies)
        self._doubled_for = _DOUBLED_FRAMES if doubled else max(0, self._doubled_for - 1)
        if not candidates:
            self.misses, self._step_px = self.misses + 1, 0.0
            return None
        own = min(candidates, key=lambda it: self._doubt(it.pose, it.size_mm))
        pose, corners = own.pose, own.corners
        self._spares.extend(it.pose for it in candidates if it is not own)
        self._step_px = 0.0
        if self._corners is not None and not self.misses:
            step_px = centre_px(corners - self._corners)
            if max(map(abs, step_px)) < side_px(corners):
                self._step_px = step_px
        self._note_leap(pose)
        self._sizes_mm.append(own.size_mm)
        self._corners, self._pose, self.misses = corners, pose, 0
        self._was_on_mat |= self._mat.inside_mm(pose) > 0
        return own

    def _note_leap(self, pose: Pose) -> None:
        """A leap back, from what was a spare, is no reason for doubt."""
        known = self._pose, self._leapt_from
        if not (self._pose and self._was_on_mat):
            self._turned_up = pose
        elif all(pose.distance_mm(it) > self.tag.size_mm for it in known if it):
            self._turned_up, self._leapt_from, self.since_leap = pose, self._pose, 0
        elif self._turned_up and not self._lies_at(pose, self._turned_up):
            self._turned_up = self._leapt_from = self.since_leap = None
        elif self.since_leap is not None:
            self.since_leap = self.since_leap + 1 if self.since_leap < _LEAP_FRAMES else None

    def _lies_at(self, pose: Pose, place: Pose) -> bool:
        return pose.distance_mm(place) < self.tag.size_mm / 4 and abs(pose.turn_deg(place)) < 10

    def _is_spare(self, pose: Pose, size_mm: float, model: CameraModel) -> bool:
        """A spare lies still. A robot may drive over it, but arrives there from close by."""
        if self._pose and pose.distance_mm(self._pose) < self.tag.size_mm / 2:
            return False
        return any(self._lies_at(pose, it) for it in self._spares) or self._is_low(size_mm, model)

    def _is_low(self, size_mm: float, model: CameraModel) -> bool:
        """A tag on the floor looks smaller than on its robot, unless that is very low itself."""
        smaller = _LOW_SHARE * self.tag.height_mm / float(model.position_mm[2])
        if smaller < _SIZE_ERROR or len(self._sizes_mm) < _SIZES_KEPT:
            return False
        return size_mm < (1 - smaller) * min(self.tag.size_mm, median(self._sizes_mm))

    def _doubt(self, pose: Pose, size_mm: float) -> tuple[bool, float]:
        """Trust the trail, as it was before a leap.

        Without one: a spare lies beside the mat, or at the wrong height.
        """
        if self._pose and self._was_on_mat:
            return False, pose.distance_mm(self._leapt_from or self._pose)
        return self._mat.inside_mm(pose) < 0, abs(log(max(size_mm, 1e-6) / self.tag.size_mm))
