"""Where the tags of a crown or a cap sit on a head, and how large a crown must be."""

import math
from collections.abc import Mapping
from functools import cache

import numpy as np

from calibration.camera import Points
from calibration.mat import Mat
from calibration.tags import Cap, Crown

BOX_TAGS = 1.25
"""The side of a crown's box, in tags: just room for a white margin of one bit."""

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2  # to the tag's right, and its top
_AHEAD, _LEFT, _UP = np.eye(3)

_SMALLEST_MM = 120.0  # a smaller box does not go on a head
_LARGEST_MM = 160.0  # a side then just fits on A4 or Letter paper
_FARTHEST_PX = 27.0  # measured: below it, crowns turned 45 degrees to the camera begin to be lost
# A usual webcam, on a tripod outside the corner.
_FIELD_DEG = 72.0
_OUTSIDE_MM = 1400.0


def crown_size_mm(mat: Mat, picture_width_px: int) -> float:
    """The size of tag that a camera outside one corner can read at the opposite corner.

    Where that would be too large to print, it is the largest, and far children are seen less often.
    """
    farthest_mm = math.hypot(mat.width_mm, mat.depth_mm) + _OUTSIDE_MM
    focal_px = picture_width_px / 2 / math.tan(math.radians(_FIELD_DEG) / 2)
    needed_mm = 10.0 * math.ceil(_FARTHEST_PX * farthest_mm / focal_px / 10)
    return min(max(needed_mm, _SMALLEST_MM), _LARGEST_MM)


@cache
def faces_mm(marker: Crown | Cap) -> Mapping[int, Points]:
    """Each tag's corners (4, 3): ahead of the marker's centre, to the child's left, and up."""
    square = marker.size_mm * _SQUARE
    if isinstance(marker, Cap):
        return {marker.tag: square @ np.array([-_LEFT, _AHEAD])}
    return {
        tag: square @ np.array([np.cross(_UP, out), _UP]) + out * BOX_TAGS * marker.size_mm / 2
        for tag, out in zip(marker.tags, (_AHEAD, _LEFT, -_AHEAD, -_LEFT), strict=True)
    }
