"""Looking for the tags that a low camera sees nearly edge on, and that a sweep therefore misses."""

from collections.abc import Sequence
from itertools import cycle, islice

import cv2
import numpy as np

from calibration.camera import CameraModel, Points, tag_corners_mm
from calibration.camera_fit import fit_camera
from calibration.camera_problem import SeenRobot
from calibration.mat import Mat
from calibration.pose import Pose
from calibration.tags import FlatTag
from vision.detector import Detection, to_grey
from vision.matching import ALL_TURNS_DEG, PX_PER_BIT, likely_places, match, match_nearby
from vision.sightings import Image

# Tuned on rendered pictures.
_TURNS_A_FRAME = 6  # about 8 ms
_GUESSED_WITHIN_BITS = 14.0
_GUESSED_TURNS_DEG = (-12, 0, 12)


def other_anchors(
    image: Image, mat: Mat, found: Sequence[Detection], robots: Sequence[SeenRobot]
) -> list[Detection]:
    """Two anchors make a rough fit, which says where to look for those that are partly hidden."""
    corners = {each.tag: each.corners for each in found}
    seen = [(anchor, corners[anchor.tag]) for anchor in mat.anchors if anchor.tag in corners]
    if len(seen) < 2:
        return []
    model, others = fit_camera((image.shape[1], image.shape[0]), seen, robots).model, []
    for anchor in (it for it in mat.anchors if it.tag not in corners):
        pose = Pose(anchor.x_mm, anchor.y_mm, anchor.heading_deg)
        guess = model.project(tag_corners_mm(pose, anchor.size_mm))
        if not ((guess >= 0) & (guess < model.size_px)).all():
            continue
        matched = match_nearby(image, anchor.tag, guess, _GUESSED_WITHIN_BITS, _GUESSED_TURNS_DEG)
        if matched is not None:
            others.append(Detection(anchor.tag, matched))
    return others


class MatSearch:
    """For one robot's tag anywhere on the mat, in a picture redrawn as from straight above."""

    def __init__(self, mat: Mat, model: CameraModel, tag: FlatTag) -> None:
        self.model = model
        self._tag = tag
        self._mm_per_px = tag.size_mm / 8 / PX_PER_BIT
        out_mm = mat.apron_mm + tag.size_mm / 2
        self._north_west_mm = np.array([-out_mm, mat.depth_mm + out_mm])
        columns, rows = (
            np.arange((side_mm + 2 * out_mm) // self._mm_per_px)
            for side_mm in (mat.width_mm, mat.depth_mm)
        )
        pixels = self._in_picture(np.dstack(np.meshgrid(columns, rows)))
        self._xs, self._ys = np.ascontiguousarray(np.moveaxis(pixels, -1, 0), np.float32)
        self._turns_deg = cycle(ALL_TURNS_DEG)

    def look(self, image: Image, known: Sequence[Detection], *, whole: bool) -> list[Detection]:
        """Unless `whole`, each call tries only the next few headings."""
        above = to_grey(np.asarray(cv2.remap(image, self._xs, self._ys, cv2.INTER_LINEAR)))
        for each in known:  # their borders look just like this tag's
            on_mat = self.model.cut(each.corners, self._tag.height_mm)
            outline = (on_mat - self._north_west_mm) * (1, -1) / self._mm_per_px
            cv2.fillConvexPoly(above, outline.round().astype(np.int32), (128,))
        turns_deg = islice(self._turns_deg, len(ALL_TURNS_DEG) if whole else _TURNS_A_FRAME)
        for place in likely_places(above, self._tag.tag, turns_deg):
            if (corners := match(image, self._tag.tag, self._in_picture(place))) is not None:
                return [Detection(self._tag.tag, corners)]
        return []

    def _in_picture(self, above_px: Points) -> Points:
        on_mat = self._north_west_mm + above_px * (1, -1) * self._mm_per_px
        heights_mm = np.full_like(on_mat[..., :1], self._tag.height_mm)
        return self.model.project(np.concatenate([on_mat, heights_mm], axis=-1))
