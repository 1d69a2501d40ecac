"""On which sides of the picture a mat is cut off."""

from collections.abc import Mapping

import cv2
import numpy as np

from calibration.camera import CameraModel, Points, harmonics
from calibration.mat import Mat
from vision.advice import Advice
from vision.ring import RING, on_ring

_TRIPOD_SLOPE = 0.7  # a camera that looks down less steeply than this sine is watching heads
_HEAD_MM = 1450.0


def cut_off(mat: Mat, model: CameraModel) -> set[Advice]:
    """From a tripod over a floor only heads must be in the picture, not the nearest tiles."""
    heads = mat.tiled and -model.axes[2, 2] < _TRIPOD_SLOPE and model.position_mm[2] > _HEAD_MM
    out_mm = -mat.cell_mm / 2 if heads else mat.apron_mm
    xs, ys = (np.linspace(-out_mm, side + out_mm, 3) for side in (mat.width_mm, mat.depth_mm))
    points = [(x, y, _HEAD_MM if heads else 0.0) for x in xs for y in ys]
    if not heads:
        points += [(anchor.x_mm, anchor.y_mm, 0.0) for anchor in mat.anchors]
    return _sides(model.project(points), model.size_px)


def cut_off_unlabelled(size_px: tuple[int, int], tags: Mapping[int, Points]) -> set[Advice]:
    """For a printed mat of unknown size: a side that is cut off takes part of the label along."""
    placed = [(at, corners) for tag, corners in tags.items() if (at := on_ring(tag)) is not None]
    if not placed:
        return set()
    places = np.array([place for place, _ in placed])
    centres, fronts = harmonics(np.array([corners for _, corners in placed])).T[:2]
    pixels = np.column_stack([centres.real, centres.imag])
    fullest_side = max(int((places[:, axis] == end).sum()) for axis in (0, 1) for end in (0, 1))
    if len(places) - fullest_side >= 2 and len(places) >= 4:
        warp = cv2.findHomography(places, pixels)[0]
        if warp is not None:
            ring = np.asarray(cv2.perspectiveTransform(RING[None], warp)[0], dtype=float)
            # A tag whose centre is this near the edge has lost its white margin.
            return _sides(ring, size_px, 0.6 * float(np.median(abs(fronts))))
    # Little more than one side is seen. The rest lies the way that the mat's middle does.
    east, north = 0.5 - places.mean(axis=0)
    way = fronts.mean() * complex(north, east)
    if abs(way.real) > abs(way.imag):
        return {Advice.OUT_RIGHT if way.real > 0 else Advice.OUT_LEFT}
    return {Advice.OUT_BOTTOM if way.imag > 0 else Advice.OUT_TOP}


def _sides(pixels: Points, size_px: tuple[int, int], margin_px: float = 0.0) -> set[Advice]:
    left, top = pixels.min(axis=0) < margin_px
    right, bottom = pixels.max(axis=0) > np.subtract(size_px, margin_px)
    sides = {
        Advice.OUT_LEFT: left,
        Advice.OUT_RIGHT: right,
        Advice.OUT_TOP: top,
        Advice.OUT_BOTTOM: bottom,
    }
    return {advice for advice, out in sides.items() if out}
