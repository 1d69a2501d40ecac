"""The plan of tag36h11 ids, and how a tag sits on a robot.

Paper is a stored format: a range here may grow into unused ids, but never move.
"""

from dataclasses import dataclass

ALL_IDS = range(587)
ROBOT_IDS = range(1, 20)
ANCHOR_IDS = range(100, 200)


@dataclass(frozen=True)
class FlatTag:
    """A tag lying level on a robot, over the point it turns about, top edge to the front."""

    tag: int
    size_mm: float
    height_mm: float
