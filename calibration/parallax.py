"""How a level tag's height shows in a picture: the higher, the larger and the farther out."""

import math
from dataclasses import dataclass

from calibration.camera import CameraModel, Points, side_px
from calibration.pose import Pose
from calibration.tags import FlatTag

_SIDE_ERROR_PX = 0.1  # of a tag's average size; about twice that of rendered pictures
# From straight above, the camera's own height is unsure, and so is any height taken from it.
_LEAST_TILT_DEG = 8.0


@dataclass(frozen=True)
class Parallax:
    eye_mm: tuple[float, float, float]
    """Where the camera is."""
    stated_height_mm: float
    """At which the tag was located."""
    seeming_height_mm: float
    """At which it would have its printed size."""
    sigma_mm: float
    is_true_height: bool = True
    """If not, the seeming height still gives the right place on the mat."""

    @classmethod
    def of(cls, model: CameraModel, corners: Points, tag: FlatTag, size_mm: float) -> "Parallax":
        """`size_mm` is what the tag measures at its stated height, once blur is allowed for."""
        x_mm, y_mm, z_mm = model.position_mm.tolist()
        above_mm = z_mm - tag.height_mm
        return cls(
            (x_mm, y_mm, z_mm),
            tag.height_mm,
            z_mm - above_mm * tag.size_mm / size_mm,
            above_mm * _SIDE_ERROR_PX / side_px(corners),
            bool(-model.axes[2, 2] < math.cos(math.radians(_LEAST_TILT_DEG))),
        )

    def at_height(self, pose: Pose, height_mm: float) -> Pose:
        """Where the tag that was located at `pose` is, if this is its true height."""
        x_mm, y_mm, z_mm = self.eye_mm
        share = (z_mm - height_mm) / (z_mm - self.stated_height_mm)
        return Pose(
            x_mm + (pose.x_mm - x_mm) * share, y_mm + (pose.y_mm - y_mm) * share, pose.heading_deg
        )
