"""Three ways to look for tags, none of which makes one frame slow.

AprilTag reads best but needs some 150 ms a megapixel on a noisy picture, so it is only shown
small parts: where a tag is expected, where OpenCV's far quicker detector sees something square,
and, as a last resort, one tile after another.

Once a picture has shown that the camera is a low one, every flat tag is measured by `matching`.
"""

import itertools
import math
from collections.abc import Collection, Sequence
from functools import cached_property

import cv2
import numpy as np

from calibration.camera import Points, outwards, side_px
from calibration.tags import ANCHOR_IDS, CORNER_IDS, ROBOT_IDS
from vision.detector import Box, Detection, Detector, centre_px, mirror, to_grey
from vision.matching import extent_px, match, match_nearby
from vision.sightings import Image
from vision.stillness import StillTag
from vision.tag_search import TagSearch, stretched_search

# Each frame's allowance, worth about 20 ms apiece on one core (measured).
_SWEEP_PX = 2_300_000
_TILE_PX = 340
_MOST_SQUARES = 6
_MOST_SQUARES_AGAIN = 2
_SPOT_PX = 12

# The sides at which each method still finds a tag in poor light (measured).
_SQUARE_SIDE_PX = 22
_QUICK_SIDE_PX = 19
_SURE_SIDE_PX = 40
_ENLARGE_BELOW_PX = 24  # across its narrow way; it is then read oftener and measured better
_SMALL_CROWN_PX = 30
_QUICK_CROWN_PX = 24
_MOST_ENLARGED_PX = 2_300_000

_MATCHED_IDS = frozenset((*ROBOT_IDS, *ANCHOR_IDS, *CORNER_IDS))
# A tag's depth over its width. A sheet's is under 0.75 from any desk, even at the near corners.
_LOW_SHEET, _LOW_TAG = 0.75, 0.42
_EDGE_PX = 0.4  # how far inside the true edges the detector finds them (measured)
_DETECTED_FROM_PX = 14.0  # deep; the detector's corners of a flatter tag are too rough to use
# What a robot may do between two pictures, ten a second apart, with half as much again to spare.
_REACH_BITS, _TURNS_DEG = 6.0, range(-48, 49, 12)


class Search:
    def __init__(self) -> None:
        settings = cv2.aruco.DetectorParameters()
        settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 13
        settings.adaptiveThreshConstant = 9
        settings.minMarkerPerimeterRate = 0.025
        settings.minMarkerDistanceRate = 0.03
        settings.polygonalApproxAccuracyRate = 0.05
        family = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h11)
        self._squares = cv2.aruco.ArucoDetector(family, settings)
        self._sweeps = self._tiles = 0
        self._tried: dict[tuple[int, int], int] = {}
        self._still: dict[int, StillTag] = {}
        self.sides_px = (16.0, 100.0)
        """The smallest and largest tags to expect."""
        self.is_low = False
        """Whether the camera has been seen to look along the floor, as from a desk."""

    @cached_property
    def _detector(self) -> Detector:
        """It builds a 37 MB table, and a simulated table may never show it a picture."""
        return Detector()

    def everywhere(self, image: Image, *, tiny: bool = False) -> list[Detection]:
        """The slow, thorough look that a lone photograph deserves. `tiny` is slower still."""
        height, width = image.shape[:2]
        rough = TagSearch(self._detector).everywhere(image)
        self._note_slant(rough)
        found = self._measured(image, rough)
        if self.is_low:  # the nearest tag is deep enough, and all flatter ones lie above it
            bottom = max((int(each.corners[:, 1].min()) for each in found), default=height)
            found += self._flat_ones(image, Box(0, 0, width, bottom), found)
        if not tiny or height * width > _MOST_ENLARGED_PX:
            return found
        enlarged = self._detector.detect_in(image, Box(-8, -8, width + 8, height + 8), 2.0)
        return enlarged + [each for each in found if not _among(each.corners, enlarged)]

    def either_way(self, image: Image) -> tuple[list[Detection], bool]:
        """The same, and whether the tags are those of the picture's mirror image."""
        found, mirrored = TagSearch(self._detector).either_way(image)
        return self._measured(mirror(image) if mirrored else image, found), mirrored

    def _measured(self, image: Image, found: Sequence[Detection]) -> list[Detection]:
        """Sharpening and shrinking move a tag's edges, so look at each again as it really is."""
        measured = []
        for rough in found:
            again = self.near(image, rough.tag, rough.corners, exact=True, persist=False)
            if same := [it for it in again if _among(it.corners, [rough])]:
                measured.append(same[0])
            elif side_px(rough.corners) > _QUICK_SIDE_PX:  # a smaller one was only just read
                measured.append(rough)
        return measured

    def around(self, image: Image, ids: Collection[int], tags: Points) -> list[Detection]:
        """The sides of a crown, or a cap, where some of them (n, 4, 2) are expected."""
        found = self._around(image, ids, tags, margin=0.25, quick=True)
        if len(found) >= min(len(ids), 2):
            return found
        # It has moved, or a side has been cut off or is very narrow.
        centred = found[0].corners[None] if found else tags
        again = self._around(image, ids, centred, margin=1.25, quick=False)
        return again if len(again) > len(found) else found

    def _around(
        self, image: Image, ids: Collection[int], tags: Points, *, margin: float, quick: bool
    ) -> list[Detection]:
        side = max(map(side_px, tags))
        shrink = max(1, side // (_QUICK_CROWN_PX if quick else _SURE_SIDE_PX))
        zoom = 2.0 if side < _SMALL_CROWN_PX else 1 / shrink
        longest = max(map(_longest_px, tags))  # a narrow side has a broad neighbour
        box = Box.around(tags.reshape(-1, 2), margin * longest + 2)
        return [each for each in self._detector.detect_in(image, box, zoom) if each.tag in ids]

    def follow(
        self, image: Image, tag: int, corners: Points, *, exact: bool, persist: bool
    ) -> list[Detection]:
        """As `near`, in picture after picture. A tag that keeps still is not read again."""
        still = None if exact else self._still.get(tag)
        if still and still.is_in(image, corners):
            return [still.seen]
        found = self.near(image, tag, corners, exact=exact, persist=persist)
        if len(found) == 1 and not (still and still.add(image, found[0])):
            self._still[tag] = StillTag(image, found[0])
        return found

    def near(
        self, image: Image, tag: int, corners: Points, *, exact: bool, persist: bool
    ) -> list[Detection]:
        """Look where a tag is expected. `exact` is for measuring it; `persist` tries harder."""
        if not (self.is_low and tag in _MATCHED_IDS):
            return self._detect_near(image, tag, corners, exact=exact, persist=persist)
        matched = match(image, tag, corners)
        if matched is None and persist:
            matched = match_nearby(image, tag, corners, _REACH_BITS, _TURNS_DEG)
        if matched is not None:
            return [Detection(tag, matched)]
        found = self._detect_near(image, tag, corners, exact=True, persist=False)
        return self._matched(image, found)

    def _note_slant(self, found: Sequence[Detection]) -> None:
        for each in (it for it in found if it.tag in _MATCHED_IDS and not self.is_low):
            narrow_px, wide_px = extent_px(each.corners)
            self.is_low = narrow_px < wide_px * (_LOW_SHEET if each.tag in CORNER_IDS else _LOW_TAG)

    def _matched(self, image: Image, found: Sequence[Detection]) -> list[Detection]:
        """A bent or shiny tag may not match its drawing, and then the detector's corners stand."""
        self._note_slant(found)
        measured = []
        for each in found:
            if not (self.is_low and each.tag in _MATCHED_IDS):
                measured.append(each)
            elif (corners := match(image, each.tag, each.corners)) is not None:
                measured.append(Detection(each.tag, corners))
            elif extent_px(each.corners)[0] >= _DETECTED_FROM_PX:
                corners = each.corners + _EDGE_PX * outwards(each.corners[None])[0]
                measured.append(Detection(each.tag, corners))
        return measured

    def _flat_ones(self, image: Image, box: Box, known: Sequence[Detection]) -> list[Detection]:
        seen = stretched_search(self._detector, image, box)
        new = [it for it in seen if it.tag in _MATCHED_IDS and not _among(it.corners, known)]
        return self._matched(image, new)

    def _detect_near(
        self, image: Image, tag: int, corners: Points, *, exact: bool, persist: bool
    ) -> list[Detection]:
        side = side_px(corners)
        sure = _sure_zoom(corners)
        quick = sure if exact else 1 / min(max(1, side // _QUICK_SIDE_PX), max(2 / sure, 1))
        attempts = [(0.3, quick), (0.9, sure)] if persist else [(0.4, sure)]
        if persist and side < _SURE_SIDE_PX:
            attempts.append((0.5, 2.0))
        for margin, zoom in attempts:
            box = Box.around(corners, margin * side + 2)
            if found := [d for d in self._detector.detect_in(image, box, zoom) if d.tag == tag]:
                return found
        return []

    def sweep(
        self,
        image: Image,
        known: Sequence[Detection],
        *,
        whole: bool,
        only: Collection[int] | None = None,
    ) -> list[Detection]:
        """Tags that are not `known`. Unless `whole`, a huge picture is taken a band a call.

        With `only`, little time goes on what is some other tag, or was no tag before.
        """
        height, width = image.shape[:2]
        shrink = max(1.0, self.sides_px[0] / _SQUARE_SIDE_PX)
        if min(height, width) < _SQUARE_SIDE_PX * shrink:
            return []
        bands = 1 if whole else math.ceil(height * width / shrink**2 / _SWEEP_PX)
        self._sweeps += 1
        top = height * (self._sweeps % bands) // bands
        grey = to_grey(image[top : top + height // bands + int(1.8 * self.sides_px[1])])
        small = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink)
        decoded, ids, rejected = self._squares.detectMarkers(small)

        def outlines(squares: Sequence[cv2.typing.MatLike]) -> Points:
            return np.asarray((np.reshape(squares, (-1, 4, 2)) + 0.5) * shrink + (0, top))

        read = [Detection(int(ids[at].item()), it) for at, it in enumerate(outlines(decoded))]
        wanted = [each.corners for each in read if only is None or each.tag in only]

        smallest, largest = self.sides_px
        doubtful = [it for it in outlines(rejected) if 0.6 * smallest < side_px(it) < 1.5 * largest]
        most_again = _MOST_SQUARES if only is None else _MOST_SQUARES_AGAIN
        found: list[Detection] = []
        for corners in wanted + self._due(image, doubtful, [*known, *read], most_again):
            if not _among(corners, [*known, *found]):
                box = Box.around(corners, 0.35 * side_px(corners) + 2)
                seen = self._detector.detect_in(image, box, _sure_zoom(corners))
                found += [each for each in seen if not _among(each.corners, [*known, *found])]
        return self._matched(image, found)

    def _due(
        self, image: Image, squares: list[Points], known: Sequence[Detection], most_again: int
    ) -> list[Points]:
        """Those not tried for longest come first, or posters on a wall would take every turn."""

        def contrast(corners: Points) -> float:
            box = Box.around(corners, 0)
            return float(image[box.top : box.bottom : 2, box.left : box.right : 2].std())

        tried = [(self._tried.get(_spot(it), 0), it) for it in squares]  # sweeps count from 1
        new = [it for sweep, it in tried if not sweep and not _among(it, known)]
        new.sort(key=contrast, reverse=True)
        old = (it for sweep, it in sorted(tried, key=lambda each: each[0]) if sweep)
        again = itertools.islice((it for it in old if not _among(it, known)), most_again)
        due = [*new, *again][:_MOST_SQUARES]
        self._tried |= {_spot(each): self._sweeps for each in due}
        return due

    def next_tile(self, image: Image, known: Sequence[Detection]) -> list[Detection]:
        """Tags that are not `known` in the next of the overlapping tiles that cover the picture."""
        height, width = image.shape[:2]
        shrink = max(1, int(self.sides_px[0] // _SQUARE_SIDE_PX))
        size = _TILE_PX * shrink
        step = max(size - int(1.8 * self.sides_px[1]), size // 2)
        columns, rows = (max(1, math.ceil((side - size) / step) + 1) for side in (width, height))
        row, column = divmod(self._tiles % (columns * rows), columns)
        self._tiles += 1
        box = Box(column * step - 8, row * step - 8, column * step + size, row * step + size)
        seen = self._detector.detect_in(image, box, 1 / shrink)
        found = self._matched(image, [each for each in seen if not _among(each.corners, known)])
        if self.is_low and box.top < height / 2:
            found += self._flat_ones(image, box, [*known, *found])
        return found


def _sure_zoom(corners: Points) -> float:
    side = side_px(corners)
    if side * side < _ENLARGE_BELOW_PX * _longest_px(corners):
        return 2.0
    return 1 / max(1, side // _SURE_SIDE_PX)


def _longest_px(corners: Points) -> float:
    """About the side that a tag would have if it were not foreshortened, however it is turned."""
    a, b, c, d = corners.tolist()
    diagonal = max(math.dist(a, c), math.dist(b, d))
    return max(diagonal / math.sqrt(2), math.dist(a, b), math.dist(b, c))


def _spot(corners: Points) -> tuple[int, int]:
    x, y = centre_px(corners)
    return int(x // _SPOT_PX), int(y // _SPOT_PX)


def _among(corners: Points, detections: Sequence[Detection]) -> bool:
    centre = centre_px(corners)
    circles = (each.circle_px for each in detections)
    return any(math.dist(centre, (x, y)) < radius for x, y, radius in circles)
