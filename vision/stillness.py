"""Tell from its pixels that a tag has not moved, which is far quicker than reading it again."""

import math

import cv2
import numpy as np

from calibration.camera import Points, side_px
from vision.detector import Box, Detection, to_grey
from vision.sightings import Image

_LOOKS = 6  # as in `survey`: averaging more gains nothing
_ALIKE_PX = 0.5  # between two readings of a standing tag's corners; above their noise in poor light
_SHIFT_PX = 0.2  # about the noise of one reading
_MARGIN_SIDES = 0.125  # a tag's white border


class StillTag:
    """A tag as it was first read at one place. Its pixels then show whether it is still there."""

    def __init__(self, image: Image, seen: Detection) -> None:
        self.seen = seen
        """The average of its readings."""
        box = Box.around(seen.corners, _MARGIN_SIDES * side_px(seen.corners))
        self._window = np.s_[max(box.top, 0) : box.bottom, max(box.left, 0) : box.right]
        self._pixels = self._patch(image).copy()
        self._looks = 1
        self._noise = math.inf
        """The least that any picture has differed from the first."""
        self._allowed = 0.0

    def is_in(self, image: Image, expected: Points) -> bool:
        """Whether this picture shows it, uncovered and within `_SHIFT_PX` of where it was."""
        if self._looks < _LOOKS or not self._is_at(expected):
            return False
        return self._difference(image) < self._noise + self._allowed

    def add(self, image: Image, seen: Detection) -> bool:
        """Another reading. False if that is of no use, because something has changed."""
        if self._looks >= _LOOKS or not self._is_at(seen.corners):
            return False
        self._looks += 1
        corners = self.seen.corners
        self.seen = Detection(seen.tag, corners + (seen.corners - corners) / self._looks)
        self._noise = min(self._noise, self._difference(image))
        if self._looks == _LOOKS:
            # A small shift adds its square times that of the slope. Blurring keeps noise out.
            soft = cv2.GaussianBlur(self._pixels.astype(np.float32), (3, 3), 0)
            slopes = (np.square(np.diff(soft, axis=axis)).sum() for axis in (0, 1))
            self._allowed = _SHIFT_PX**2 * float(min(slopes))
        return True

    def _is_at(self, corners: Points) -> bool:
        return sum(map(math.dist, corners.tolist(), self.seen.corners.tolist())) < 4 * _ALIKE_PX

    def _patch(self, image: Image) -> Image:
        return to_grey(image[self._window])

    def _difference(self, image: Image) -> float:
        patch = self._patch(image)
        if patch.shape != self._pixels.shape:
            return math.inf
        return cv2.norm(patch, self._pixels, cv2.NORM_L2SQR)
