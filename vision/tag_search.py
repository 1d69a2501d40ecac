"""Find tags of any size anywhere in a picture, with no earlier picture to go by."""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from calibration.camera import side_px
from vision.detector import Box, Detection, Detector, mirror, to_grey
from vision.sightings import Image

_VIDEO_PX = 2000  # a picture with a longer side is a photograph, and is first tried shrunk
_COARSEST_PX = 32  # the shorter side of the smallest copy, in which a tag may fill the picture
# AprilTag needs some 15 bytes a pixel, so a photograph is shown to it in tiles of `_VIDEO_PX`. They
# overlap by this much of its first shrunk copy, where a tag with a longer diagonal is easily read.
_OVERLAP_PX, _BEYOND_PX = 50, 16
# In a dimmed copy this many times smaller, a tag of 14 pixels and the least contrast that AprilTag
# reads makes corners of twice this strength in grey levels (calculated).
_CORNERS_SHRINK, _LEAST_CORNER = 4, 0.7
_CONVINCING = 3  # tags, since a mirrored one is now and then read as another
_EASY_PX = 30.0  # a tag's side at which a webcam's blur does no harm
_MOST_ZOOM = 3.0
# An unsharp mask that undoes such blur. It doubles the 14-pixel tags read in the card trial.
_BLUR_PX, _SHARPENING = 1.1, 2.0
# AprilTag traces every ripple of 5 grey levels, and noise makes so many that it takes ten times
# as long. So a picture is dimmed until its white is this level, or its noise this small.
_WHITE, _NOISE = 48.0, 0.7
_GRAINY = 45  # with white under this many times the noise, sharpening drowns a tag in a shadow
# Tuned on rendered pictures. With these the detector reads flat tags of 11 pixels instead of 15.
_STRETCHES = (1.0, 2.5)  # across, and down
_STRETCHED_SHARPENING, _STRETCHED_WHITE = 1.0, 64


class TagSearch:
    def __init__(self, detector: Detector, *, hurried: bool = False) -> None:
        """`hurried` leaves out a photograph's finest detail if every tag found so far is large."""
        self._detector, self._hurried = detector, hurried

    def everywhere(self, image: Image) -> list[Detection]:
        """Sharpened for small tags, and in ever smaller copies for those that are dim or soft.

        AprilTag takes a gentle slope for no edge at all, so it misses a large tag that is blurred.
        """
        if min(image.shape[:2]) < _COARSEST_PX / 2:
            return []
        grey = to_grey(image)
        shrink = -(-max(grey.shape) // _VIDEO_PX)
        found = self._scaled(grey, 1 / shrink) if shrink > 1 else []
        found += unknown(self._shrunk(grey, 0.5 / shrink), found)
        large = all(side_px(it.corners) >= _EASY_PX * shrink for it in found)
        if self._hurried and shrink > 1 and found and large:
            return found
        white, noise = _levels(grey)
        if white < _GRAINY * noise or not self._hurried:
            found += unknown(self._scaled(grey, 1), found)
        sharp = self._scaled(_sharpened(grey), 1)
        return sharp + unknown(found, sharp)

    def either_way(self, image: Image, *, mirrored: bool = False) -> tuple[list[Detection], bool]:
        """The tags, and whether they are those of its mirror image. `mirrored` is tried first."""
        tags = self.everywhere(mirror(image) if mirrored else image)
        if len(tags) < _CONVINCING:
            others = self.everywhere(image if mirrored else mirror(image))
            if len(others) > len(tags):
                return others, not mirrored
        return tags, mirrored

    def closely(
        self, grey: Image, box: Box, tag_px: float, known: Sequence[Detection]
    ) -> list[Detection]:
        """Those in one part that are not yet known."""
        left, top, right, bottom = (max(edge, 0) for edge in box)
        part = grey[top:bottom, left:right]
        if min(part.shape) <= tag_px:
            return []
        zoom = min(_EASY_PX / max(tag_px, 1), _MOST_ZOOM)
        found = (
            Detection(tag.tag, np.add(tag.corners, (left, top)))
            for version in (part, _sharpened(part))
            for tag in self._scaled(version, zoom)
        )
        return unknown((it for it in found if box.holds(it.corners, 1)), known)

    def _shrunk(self, grey: Image, zoom: float) -> list[Detection]:
        """In a copy of this size, and in each half of that."""
        found: list[Detection] = []
        copy = _resized(grey, zoom)
        while min(copy.shape) >= _COARSEST_PX:
            found += unknown(self._in_copy(copy, zoom), found)
            copy, zoom = _resized(copy, 0.5), zoom / 2
        return found

    def _scaled(self, grey: Image, zoom: float) -> list[Detection]:
        return self._in_copy(_resized(grey, zoom), zoom) if min(grey.shape) * zoom >= 1 else []

    def _in_copy(self, copy: Image, zoom: float) -> list[Detection]:
        dim = _dimmed(copy)
        found: list[Detection] = []
        for tile in _parts(dim):
            found += unknown(self._detector.detect_in(dim, tile), found)
        return [Detection(it.tag, (it.corners + 0.5) / zoom - 0.5) for it in found]


def stretched_search(detector: Detector, image: Image, box: Box) -> list[Detection]:
    """A low camera's flat tags in one part of its upright picture, roughly placed."""
    left, top, right, bottom = (max(edge, 0) for edge in box)
    if not (part := image[top:bottom, left:right]).size:
        return []
    light = np.square(to_grey(part) / np.float32(255))
    soft = cv2.GaussianBlur(light, (0, 0), _BLUR_PX)
    sharp = cv2.addWeighted(light, 1 + _STRETCHED_SHARPENING, soft, -_STRETCHED_SHARPENING, 0)
    tall = cv2.resize(sharp, None, None, *_STRETCHES, cv2.INTER_CUBIC)
    found = detector.detect(np.clip(tall * _STRETCHED_WHITE, 0, 255).astype(np.uint8))
    return [Detection(it.tag, (it.corners + 0.5) / _STRETCHES - 0.5 + (left, top)) for it in found]


def _parts(dim: Image) -> list[Box]:
    """Of a photograph, only what has corners: a large tag is left to the shrunk copies."""
    height, width = dim.shape
    overlap_px = _OVERLAP_PX * math.ceil(max(height, width) / _VIDEO_PX)
    if max(height, width) <= _VIDEO_PX or min(height, width) < overlap_px:
        return _tiles(Box(0, 0, width, height), overlap_px)
    strength = cv2.cornerMinEigenVal(_resized(dim, 1 / _CORNERS_SHRINK), 3)
    corners = (strength > (_LEAST_CORNER / 255) ** 2).astype(np.uint8)
    reach = np.ones((overlap_px // 2 // _CORNERS_SHRINK | 1,) * 2, np.uint8)
    patches = cv2.connectedComponentsWithStats(cv2.dilate(corners, reach))[2][1:, :4]
    return [
        tile
        for left, top, across, down in (_CORNERS_SHRINK * patches).tolist()
        for tile in _tiles(Box(left, top, left + across, top + down), overlap_px)
    ]


def _tiles(box: Box, overlap_px: int) -> list[Box]:
    """They stick out of it, so that a tag at the picture's very edge counts as inside one."""

    def spans(start: int, end: int) -> list[tuple[int, int]]:
        count = math.ceil((end - start) / _VIDEO_PX)
        cuts = [start + (end - start) * it // count for it in range(1, count)]
        starts = [start - _BEYOND_PX, *(it - overlap_px // 2 for it in cuts)]
        ends = [*(it + overlap_px // 2 for it in cuts), end + _BEYOND_PX]
        return list(zip(starts, ends, strict=True))

    return [
        Box(left, top, right, bottom)
        for top, bottom in spans(box.top, box.bottom)
        for left, right in spans(box.left, box.right)
    ]


def _resized(grey: Image, zoom: float) -> Image:
    if zoom == 1:
        return grey
    way = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
    return np.asarray(cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=way), np.uint8)


def _sharpened(grey: Image) -> Image:
    soft = cv2.GaussianBlur(grey, (0, 0), _BLUR_PX)
    return np.asarray(cv2.addWeighted(grey, 1 + _SHARPENING, soft, -_SHARPENING, 0, soft))


def _levels(grey: Image) -> tuple[float, float]:
    """Its white, and about one standard deviation of its noise."""
    rows = grey[:: max(len(grey) // 48, 1)].astype(np.int16)
    return float(np.percentile(rows, 98)), float(np.median(abs(np.diff(rows, append=0))))


def _dimmed(grey: Image) -> Image:
    white, noise = _levels(grey)
    gain = min(_WHITE / max(white, 1), _NOISE / max(noise, _NOISE))
    return np.asarray(cv2.convertScaleAbs(grey, alpha=gain))


def unknown(found: Iterable[Detection], known: Sequence[Detection]) -> list[Detection]:
    new: list[Detection] = []
    for tag in found:
        x, y, radius = tag.circle_px
        others = (it.circle_px for it in (*known, *new))
        if all(abs(complex(x - at[0], y - at[1])) > radius for at in others):
            new.append(tag)
    return new
