"""The tags around a printed mat, and what their layout tells when part of the label is hidden."""

import itertools
from collections.abc import Collection, Mapping

import numpy as np

from calibration.camera import Points
from calibration.camera_fit import fit_to_shapes
from calibration.label import ids_on, mat_labelled, side_of
from calibration.mat import Mat
from calibration.tags import ANCHOR_IDS

RING = np.array([(0, 0), (0.5, 0), (1, 0), (1, 0.5), (1, 1), (0.5, 1), (0, 1), (0, 0.5)])
"""The anchors, on a square of side 1 whatever the mat's real shape."""

_CELL_SIDE = 2  # paper is no guide to its own size, so this part must be read
_FEWEST_TAGS = 7  # more than two sides hold
_MOST_OFF_CELLS = 0.25  # of the whole cell by which any two answers differ
_ANY_MM = 100.0


def on_ring(tag: int) -> Points | None:
    if (side := side_of(tag)) is not None:
        return np.asarray(RING[2 * side : 2 * side + 2].mean(axis=0))
    return RING[tag - ANCHOR_IDS[0]] if tag in ANCHOR_IDS[: len(RING)] else None


def mat_measured(
    size_px: tuple[int, int], corners: Mapping[int, Points], label: Collection[int]
) -> Mat | None:
    """A robot may stand in front of part of the label. The ring's length in tags stands in."""
    read = {side_of(tag): [tag] for tag in label}
    ring = {tag: place for tag in corners if (place := on_ring(tag)) is not None}
    if _CELL_SIDE not in read or len(read) < 2 or len(ring) < _FEWEST_TAGS:
        return None
    model = fit_to_shapes(size_px, [(_ANY_MM, corners[tag]) for tag in ring])
    found = [model.locate(corners[tag], 0.0)[0][:2] for tag in ring]
    sides = np.linalg.lstsq([(*place, 1.0) for place in ring.values()], found)[0][:2]
    sides_tags = np.hypot(*sides.T) / _ANY_MM
    suited = []
    for ids in itertools.product(*(read.get(side) or ids_on(side) for side in range(4))):
        mat = mat_labelled(ids)
        assert mat is not None
        first, opposite = mat.anchors[0], mat.anchors[4]
        sides_mm = opposite.x_mm - first.x_mm, opposite.y_mm - first.y_mm
        if np.abs(sides_tags * first.size_mm - sides_mm).max() < _MOST_OFF_CELLS * mat.cell_mm:
            suited.append(mat)
    return suited[0] if len(suited) == 1 else None
