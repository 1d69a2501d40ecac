"""Room to move: the mat's edge and the circles that robots sweep when they turn."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from calibration.mat import Mat
from calibration.pose import Pose
from drivers.base import Profile

_LEAST_TOLERANCE_MM = 6.0  # what a camera and a pulse of the motors can still resolve
_TOLERANCE_DEG = 5.0
_PATH_STEP_MM = 10.0
_GRAZE_MM = 4.0  # a robot that already stands too close may get this much closer: camera noise


@dataclass(frozen=True)
class Tolerance:
    """How far from a cell's centre and facing a robot may rest."""

    mm: float
    deg: float

    @classmethod
    def on(cls, mat: Mat, profiles: Iterable[Profile]) -> "Tolerance":
        """A tenth of a cell, or half the gap between neighbours' turning circles if less."""
        gap_mm = mat.cell_mm - max(profile.turning_circle_mm for profile in profiles)
        return cls(max(_LEAST_TOLERANCE_MM, min(mat.cell_mm / 10, gap_mm / 2)), _TOLERANCE_DEG)

    def times(self, share: float) -> "Tolerance":
        return Tolerance(self.mm * share, self.deg * share)

    def allows(self, pose: Pose, target: Pose) -> bool:
        return pose.distance_mm(target) <= self.mm and abs(pose.turn_deg(target)) <= self.deg


@dataclass(frozen=True)
class Neighbour:
    name: str
    pose: Pose
    radius_mm: float


@dataclass(frozen=True)
class Surroundings:
    """What one robot must keep clear of, at one instant."""

    mat: Mat
    profile: Profile
    neighbours: tuple[Neighbour, ...]

    def gaps_mm(self, pose: Pose) -> Iterator[tuple[str, float]]:
        """From the wheels to the edge, and from this turning circle to each neighbour's."""
        yield "the edge of the mat", self.mat.inside_mm(pose) - self.profile.track_mm / 2
        for other in self.neighbours:
            reach_mm = self.profile.turning_circle_mm / 2 + other.radius_mm
            yield other.name, pose.distance_mm(other.pose) - reach_mm

    def intrusion(self, start: Pose, pose: Pose) -> str | None:
        """What a robot from `start` would be too close to at `pose`. Backing away is allowed."""
        for (what, was_mm), (_, gap_mm) in zip(
            self.gaps_mm(start), self.gaps_mm(pose), strict=True
        ):
            if gap_mm < min(0.0, was_mm - _GRAZE_MM):
                return what
        return None

    def obstruction(self, start: Pose, end: Pose) -> str | None:
        """What is in the way of a straight drive."""
        return next(filter(None, (self.intrusion(start, p) for p in path(start, end))), None)

    def room_mm(self, pose: Pose, most_mm: float) -> float:
        """How far the robot can drive straight, up to `most_mm`, which is negative for backward."""
        clear = pose
        for point in path(pose, pose.advanced(most_mm)):
            if self.intrusion(pose, point):
                break
            clear = point
        return math.copysign(pose.distance_mm(clear), most_mm)


def path(start: Pose, end: Pose) -> Iterator[Pose]:
    """Points along the straight line, `end` last."""
    steps = max(1, math.ceil(start.distance_mm(end) / _PATH_STEP_MM))
    for step in range(1, steps + 1):
        yield Pose(
            start.x_mm + (end.x_mm - start.x_mm) * step / steps,
            start.y_mm + (end.y_mm - start.y_mm) * step / steps,
            start.heading_deg,
        )
