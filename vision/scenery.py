"""Whether the mat is where it was in the picture, for when children cover its anchors."""

import cv2
import numpy as np

from calibration.camera import CameraModel
from calibration.mat import Mat
from vision.detector import to_grey
from vision.sightings import Image

_MOST_A_SIDE = 7
_REACH_PX = 10
_BLUR_PX = 1.0
_LEAST_CONTRAST = 3.0  # in grey levels, after the blur has taken most of the noise
_ALIKE = 0.85  # the correlation that is left when thin lines have moved by a pixel or two
_FEWEST_PATCHES = 6
_STILL_SHARE = 0.3  # the rest may be under robots and hands


class Scenery:
    """Small patches of the picture where the grid's lines cross."""

    def __init__(self, image: Image, mat: Mat, model: CameraModel) -> None:
        xs, ys = (
            np.linspace(0, cells, min(cells + 1, _MOST_A_SIDE)).round() * mat.cell_mm
            for cells in (mat.columns, mat.rows)
        )
        pixels = model.project([(x, y, 0.0) for x in xs for y in ys])
        inside = ((pixels > _REACH_PX) & (pixels < np.subtract(model.size_px, _REACH_PX))).all(1)
        patches = {(x, y): _patch(image, x, y) for x, y in pixels[inside].astype(int).tolist()}
        self._patches = {at: it for at, it in patches.items() if it.std() > _LEAST_CONTRAST}

    def is_still(self, image: Image) -> bool | None:
        """None on a floor too plain to tell."""
        if len(self._patches) < _FEWEST_PATCHES:
            return None
        alike = sum(
            cv2.matchTemplate(_patch(image, *at), old, cv2.TM_CCOEFF_NORMED).item() > _ALIKE
            for at, old in self._patches.items()
        )
        return bool(alike >= _STILL_SHARE * len(self._patches))


def _patch(image: Image, x: int, y: int) -> Image:
    grey = to_grey(image[y - _REACH_PX : y + _REACH_PX, x - _REACH_PX : x + _REACH_PX])
    return np.asarray(cv2.GaussianBlur(grey, (5, 5), _BLUR_PX))
