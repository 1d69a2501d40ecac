"""Where a crown or a cap is in the room, and how well that is known."""

import math
from dataclasses import dataclass

import numpy as np

from calibration.camera import Points
from calibration.pose import Pose


@dataclass(frozen=True, eq=False)
class Head:
    place: Points
    """The marker's centre (x, y and height, in mm), then its heading in degrees."""
    covariance: Points
    """Of `place`. From one camera it is a needle that points at the lens."""

    @property
    def pose(self) -> Pose:
        x_mm, y_mm, _, heading_deg = self.place.tolist()
        return Pose(x_mm, y_mm, heading_deg % 360)

    @property
    def height_mm(self) -> float:
        return float(self.place[2])

    def error_ellipse(self) -> tuple[float, float, float]:
        """On the floor: the largest standard deviation, the smallest, and the largest's bearing."""
        (xx, xy), (_, yy) = self.covariance[:2, :2].tolist()
        mean, spread = (xx + yy) / 2, math.hypot((xx - yy) / 2, xy)
        bearing_deg = math.degrees(math.atan2(2 * xy, xx - yy)) / 2 % 180
        return math.sqrt(mean + spread), math.sqrt(max(mean - spread, 0.0)), bearing_deg

    def sigmas_from(self, other: "Head") -> float:
        """How far apart two estimates are, in standard deviations of their difference."""
        gap = self._gap(other)
        return math.sqrt(gap @ np.linalg.solve(self.covariance + other.covariance, gap))

    def combined(self, other: "Head") -> "Head":
        """The best estimate from two that are independent."""
        gain = np.linalg.solve(self.covariance + other.covariance, self.covariance).T
        return Head(self.place + gain @ self._gap(other), self.covariance - gain @ self.covariance)

    def _gap(self, other: "Head") -> Points:
        gap = other.place - self.place
        gap[3] = self.pose.turn_deg(other.pose)
        return gap
