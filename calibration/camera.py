"""A pinhole camera with radial distortion, above the mat.

Pixels count from the centre of the top-left one. A tag's corners run bottom-left, bottom-right,
top-right, top-left of the upright tag.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.pose import Pose

Points = NDArray[np.float64]

_UNIT_SQUARE = np.array([-1 + 1j, -1 - 1j, 1 - 1j, 1 + 1j]) / 2  # facing east
_HARMONICS = np.stack(
    [np.full(4, 0.25), _UNIT_SQUARE.conj() / 2, np.array([1, -1, 1, -1]) / 4, _UNIT_SQUARE / 2],
    axis=1,
)
_WIDER_AND_LOWER = np.array([0.5, -0.5])  # powers of a pixel's aspect that keep its area
_MOST_SQUARED = 1.3  # of the radius: beyond the picture, the distortion's polynomial means nothing
_STEEP, _LOW = 1.0, 1.4  # lines of sight, as distance over height: 45 and 35 degrees up


def tag_corners_mm(pose: Pose, size_mm: float, height_mm: float = 0.0) -> Points:
    """The corners (4, 3) of a level tag."""
    front = cmath.rect(size_mm, math.radians(pose.heading_deg))
    corners = complex(pose.x_mm, pose.y_mm) + front * _UNIT_SQUARE
    return np.column_stack([corners.real, corners.imag, np.full(4, height_mm)])


def harmonics(corners: Points) -> NDArray[np.complex128]:
    """A quadrilateral (..., 4, 2) as four complex numbers: centre, front, taper and skew.

    `front` has a square's side as its length and its heading as its angle. Taper and skew are
    zero for a square, wherever it lies and whatever its size.
    """
    terms: NDArray[np.complex128] = (corners[..., 0] + 1j * corners[..., 1]) @ _HARMONICS
    return terms


def side_px(corners: Points) -> float:
    """The side of the square that has this quadrilateral's area."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = corners.tolist()  # floats are quicker than arrays
    return math.sqrt(abs((cx - ax) * (dy - by) - (cy - ay) * (dx - bx)) / 2)


def outwards(corners: Points) -> Points:
    """How each corner (n, 4, 2) moves when every edge moves out by one pixel."""
    along = corners - corners[:, [3, 0, 1, 2]]
    along /= np.linalg.norm(along, axis=-1, keepdims=True)
    onward = along[:, [1, 2, 3, 0]]
    sine = np.abs(along[..., :1] * onward[..., 1:] - along[..., 1:] * onward[..., :1])
    moves: Points = (along - onward) / sine
    return moves


@dataclass(frozen=True, eq=False)
class CameraModel:
    """For `ideal` and `cut`, the arrays may have a leading axis of alternative cameras."""

    size_px: tuple[int, int]
    lens: Points
    """Focal length and the lens centre's x and y, in pixels; two terms of distortion; and the
    pixels' aspect, which is 1 unless an app has squeezed the picture.

    The two terms belong to the division model, which needs no iteration from pixel to ray, with
    the picture's half diagonal as the unit of radius.
    """
    axes: Points
    """Rows: the picture's right, its down, and the line of sight, in the mat's frame.

    They are at right angles unless the mat itself is stretched.
    """
    position_mm: Points

    def ideal(self, pixels: Points) -> Points:
        """The rays of pixels (n, 2): how far right and down each goes for one step ahead."""
        lens = self.lens[..., None, :]
        bent = (pixels - lens[..., 1:3]) * lens[..., 5:] ** _WIDER_AND_LOWER
        rays: Points = bent / (self._shrinkage(bent, lens) * lens[..., :1])
        return rays

    def cut(self, pixels: Points, height_mm: ArrayLike = 0.0) -> Points:
        """Where the rays of pixels (n, 2) cross a height, or one height each."""
        position = self.position_mm[..., None, :]
        rays = self.ideal(pixels) @ self.axes[..., :2, :] + self.axes[..., 2:, :]
        descent = np.maximum(-rays[..., 2], 1e-3)  # above the horizon: somewhere far away
        reach = (position[..., 2] - np.asarray(height_mm)) / descent
        points: Points = position[..., :2] + rays[..., :2] * reach[..., None]
        return points

    def project(self, points_mm: ArrayLike) -> Points:
        """Pixels (..., 2) of points (..., 3). Those far outside the picture are only roughly so."""
        seen = (np.asarray(points_mm) - self.position_mm) @ np.linalg.inv(self.axes)
        ideal = self.lens[0] * seen[..., :2] / np.maximum(seen[..., 2:], 1.0)
        bent = ideal * np.interp(np.linalg.norm(ideal, axis=-1), *self._shrinkages)[..., None]
        pixels: Points = bent / self.lens[5] ** _WIDER_AND_LOWER + self.lens[1:3]
        return pixels

    def locate(self, corners: Points, height_mm: float) -> tuple[Pose, float]:
        """The pose of a level tag at a known height, and the size in mm that it then has.

        From a low camera, a tag that leans a little looks much deeper or flatter. Its heading and
        size are then taken only from what shows across the line of sight.
        """
        return self.locate_all(corners[None], [height_mm])[0]

    def locate_all(self, corners: Points, heights_mm: Sequence[float]) -> list[tuple[Pose, float]]:
        """The same for several tags (n, 4, 2), in little more time than for one."""
        cast = self.cut(corners.reshape(-1, 2), np.array(heights_mm).repeat(4))
        return list(map(self._located, harmonics(cast.reshape(-1, 4, 2)).tolist(), heights_mm))

    def _located(self, terms: list[complex], height_mm: float) -> tuple[Pose, float]:
        centre, front, _, skew = terms
        x_mm, y_mm, z_mm = self.position_mm.tolist()
        sight = centre - complex(x_mm, y_mm)
        slant = abs(sight) / max(z_mm - height_mm, 1.0)
        if slant > _STEEP:
            share = min((slant - _STEEP) / (_LOW - _STEEP), 1.0)
            front -= share * (sight / abs(sight)) ** 2 * skew.conjugate()
        return Pose(centre.real, centre.imag, math.degrees(cmath.phase(front)) % 360), abs(front)

    def resized(self, size_px: tuple[int, int]) -> "CameraModel":
        """For its picture in another size of about the same shape."""
        scale, lens = np.divide(size_px, self.size_px), self.lens.copy()
        lens[0] *= math.sqrt(scale.prod())
        lens[1:3] = (lens[1:3] + 0.5) * scale - 0.5
        lens[5] *= scale[1] / scale[0]
        return CameraModel(size_px, lens, self.axes, self.position_mm)

    @cached_property
    def _shrinkages(self) -> tuple[Points, Points]:
        """Undistorted radii in pixels, and the share to which the lens shrinks each."""
        radii_px = np.linspace(0, math.hypot(*self.size_px) / 2 * math.sqrt(_MOST_SQUARED), 1000)
        shrinkages = self._shrinkage(radii_px[:, None], self.lens)[:, 0]
        return np.maximum.accumulate(radii_px / shrinkages), shrinkages

    def _shrinkage(self, bent: Points, lens: Points) -> Points:
        width, height = self.size_px
        squared = (bent * bent).sum(axis=-1, keepdims=True) * (4 / (width**2 + height**2))
        squared = np.minimum(squared, _MOST_SQUARED)
        shrinkage: Points = 1 + squared * (lens[..., 3:4] + squared * lens[..., 4:5])
        return np.maximum(shrinkage, 0.2)
