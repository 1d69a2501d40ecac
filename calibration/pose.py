"""Positions on the mat: millimetres from A1's outer corner, degrees anticlockwise from east."""

import math
from collections.abc import Sequence
from typing import NamedTuple


def wrap_deg(angle_deg: float) -> float:
    """The same angle in [-180, 180)."""
    return (angle_deg + 180.0) % 360.0 - 180.0


class Pose(NamedTuple):
    x_mm: float
    y_mm: float
    heading_deg: float

    def distance_mm(self, other: "Pose") -> float:
        return math.hypot(other.x_mm - self.x_mm, other.y_mm - self.y_mm)

    def bearing_deg(self, other: "Pose") -> float:
        """The heading that points from here at `other`."""
        return math.degrees(math.atan2(other.y_mm - self.y_mm, other.x_mm - self.x_mm))

    def turn_deg(self, other: "Pose") -> float:
        """The shortest turn from this heading to the other's; positive is left."""
        return wrap_deg(other.heading_deg - self.heading_deg)

    def offset_mm(self, other: "Pose") -> tuple[float, float]:
        """How far `other` lies ahead of this pose, and how far to its left."""
        heading = math.radians(self.heading_deg)
        cos, sin = math.cos(heading), math.sin(heading)
        dx, dy = other.x_mm - self.x_mm, other.y_mm - self.y_mm
        return dx * cos + dy * sin, dy * cos - dx * sin

    def shifted(self, ahead_mm: float, left_mm: float) -> "Pose":
        """The pose at this offset, with the same heading."""
        heading = math.radians(self.heading_deg)
        cos, sin = math.cos(heading), math.sin(heading)
        return Pose(
            self.x_mm + ahead_mm * cos - left_mm * sin,
            self.y_mm + ahead_mm * sin + left_mm * cos,
            self.heading_deg,
        )

    def advanced(self, distance_mm: float, turn_deg: float = 0.0) -> "Pose":
        """The pose after driving `distance_mm` along an arc that turns by `turn_deg`."""
        half = math.radians(turn_deg) / 2
        chord_mm = distance_mm * (math.sin(half) / half if half else 1.0)
        direction = math.radians(self.heading_deg) + half
        return Pose(
            self.x_mm + chord_mm * math.cos(direction),
            self.y_mm + chord_mm * math.sin(direction),
            (self.heading_deg + turn_deg) % 360.0,
        )


def mean_pose(poses: Sequence[Pose]) -> Pose:
    """The average of poses that lie close together."""
    first, count = poses[0], len(poses)
    return Pose(
        sum(pose.x_mm for pose in poses) / count,
        sum(pose.y_mm for pose in poses) / count,
        (first.heading_deg + sum(first.turn_deg(pose) for pose in poses) / count) % 360.0,
    )
