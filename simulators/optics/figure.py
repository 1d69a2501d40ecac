"""What a simulated camera is shown."""

from dataclasses import dataclass

from calibration.pose import Pose
from calibration.tags import FlatTag


@dataclass(frozen=True)
class Figure:
    """One robot at one instant. `tag` is the truth, which the tracker may have been told wrong."""

    name: str
    tag: FlatTag
    diameter_mm: float
    colour_bgr: tuple[int, int, int]
    pose: Pose
    covered: bool = False
