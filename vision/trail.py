"""Follow one robot's tag from frame to frame, and never mistake a spare copy for it."""

from collections import deque
from collections.abc import Sequence
from math import log

from calibration.camera import CameraModel, Points, side_px, tag_corners_mm
from calibration.mat import Mat
from calibration.pose import Pose
from calibration.tags import FlatTag

_SPARES_KEPT = 8


class Trail:
    def __init__(self, tag: FlatTag, mat: Mat) -> None:
        self.tag = tag
        self.misses = 0
        """Frames since it was last seen."""
        self._mat = mat
        self._corners: Points | None = None
        self._step_px: Points | float = 0.0
        self._pose: Pose | None = None
        self._was_on_mat = False
        self._spares: deque[Pose] = deque(maxlen=_SPARES_KEPT)

    def expected(self) -> Points | None:
        """By frames rather than seconds: arrival times jitter more than exposure times do."""
        return None if self._corners is None else self._corners + self._step_px

    def forget_pixels(self) -> None:
        self._corners, self._step_px = None, 0.0

    def expect_through(self, model: CameraModel) -> None:
        """The camera or the mat has moved, and the robot is still about where it was on the mat."""
        if self._pose and self.misses:
            corners = tag_corners_mm(self._pose, self.tag.size_mm, self.tag.height_mm)
            self._corners, self._step_px = model.project(corners), 0.0

    def follow(self, copies: Sequence[Points], model: CameraModel) -> tuple[Pose, Points] | None:
        """The pose and corners of whichever copy of the tag is the robot, if any."""
        located = [(*model.locate(corners, self.tag.height_mm), corners) for corners in copies]
        candidates = [each for each in located if not self._is_spare(each[0])]
        if not candidates:
            self.misses, self._step_px = self.misses + 1, 0.0
            return None
        pose, _, corners = min(candidates, key=lambda each: self._doubt(each[0], each[1]))
        self._spares.extend(other for other, _, _ in candidates if other is not pose)
        self._step_px = 0.0
        if self._corners is not None and not self.misses:
            step_px = (corners - self._corners).mean(axis=0)
            if abs(step_px).max() < side_px(corners):
                self._step_px = step_px
        self._corners, self._pose, self.misses = corners, pose, 0
        self._was_on_mat |= self._mat.inside_mm(pose) > 0
        return pose, corners

    def _is_spare(self, pose: Pose) -> bool:
        """A spare lies still. A robot may drive over it, but arrives there from close by."""
        if self._pose and pose.distance_mm(self._pose) < self.tag.size_mm / 2:
            return False
        return any(
            pose.distance_mm(spare) < self.tag.size_mm / 4 and abs(pose.turn_deg(spare)) < 10
            for spare in self._spares
        )

    def _doubt(self, pose: Pose, size_mm: float) -> tuple[bool, float]:
        """Trust the trail. Without one: a spare lies beside the mat, or at the wrong height."""
        if self._pose and self._was_on_mat:
            return False, pose.distance_mm(self._pose)
        return self._mat.inside_mm(pose) < 0, abs(log(max(size_mm, 1e-6) / self.tag.size_mm))
