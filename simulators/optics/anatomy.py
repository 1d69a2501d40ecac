"""The shape of a simulated child, as one camera sees it: convex parts, and the tags on top.

The crown is built here apart from `calibration.crown`, so that one mistake cannot cancel itself.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from calibration.tags import Cap
from simulators.optics.artwork import PAPER
from simulators.optics.figure import ChildFigure
from simulators.optics.viewpoint import Points, Viewpoint

SKIN_BGR = (128, 156, 204)

_TROUSERS_BGR = (92, 66, 52)
_NEAREST_MM = 150.0  # a child closer to the lens than this is passing beside it
_TURN = np.linspace(0, math.tau, 12, endpoint=False)
_RING = np.column_stack([np.cos(_TURN), np.sin(_TURN), np.zeros_like(_TURN)])
_BALL = np.vstack([_RING * math.cos(up) + (0, 0, math.sin(up)) for up in (-1.2, -0.6, 0, 0.6, 1.2)])
_HEAD_MM = np.array([90.0, 78.0, 105.0])  # half its length, breadth and height
_CLOCKWISE = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)])  # from the top left
# Each side of a crown: its outward direction and its tag's right, as (ahead, left, up).
_SIDES = np.array([
    [(1, 0, 0), (0, 1, 0)], [(0, 1, 0), (-1, 0, 0)],
    [(-1, 0, 0), (0, -1, 0)], [(0, -1, 0), (1, 0, 0)],
])  # fmt: skip


class Part(NamedTuple):
    pixels: Points
    """It covers their convex hull."""
    colour_bgr: tuple[int, int, int]


class Face(NamedTuple):
    tag: int
    pixels: Points
    """The corners of its white margin, clockwise from the top left."""
    shade: float


@dataclass(frozen=True)
class Silhouette:
    """Everything is in the order of painting. Only faces turned to the camera are listed."""

    body: list[Part]
    paper: Part
    faces: list[Face]


def silhouette(child: ChildFigure, view: Viewpoint) -> Silhouette | None:
    """None for a child beside or behind the camera."""
    centre = np.array([child.pose.x_mm, child.pose.y_mm, child.height_mm])
    upright = _turned(child.pose.heading_deg, 0, 1)
    axes = upright @ _turned(child.nod_deg, 2, 0) @ _turned(child.lean_deg, 1, 2)
    paper, faces, head_below_mm = _marker(child)
    head = centre - axes[:, 2] * head_below_mm

    def slab(*rings: tuple[float, float, float], left_mm: float = 0.0) -> Points:
        """Through level ellipses, each given as its height, half depth and half breadth."""
        points = [_RING * (deep, broad, 0) + (0, left_mm, up) for up, deep, broad in rings]
        return np.asarray(np.vstack(points) @ upright.T + head * (1, 1, 0))

    chin_mm, hips_mm = head[2] - _HEAD_MM[2], 0.52 * head[2]
    solids = [
        (slab((0, 95, 55), (hips_mm, 80, 70), left_mm=75), _TROUSERS_BGR),
        (slab((0, 95, 55), (hips_mm, 80, 70), left_mm=-75), _TROUSERS_BGR),
        (slab((hips_mm, 100, 190), (chin_mm - 70, 95, 185), (chin_mm, 50, 60)), child.colour_bgr),
        (_BALL * _HEAD_MM @ axes.T + head, SKIN_BGR),
        (paper @ axes.T + centre, (PAPER - 20,) * 3),
    ]
    to_lens = (view.position_mm - centre) @ axes
    shown = [
        (tag, outline @ axes.T + centre, axes @ out)
        for tag, outline, out in faces
        if out @ (to_lens - outline[0]) > 0 and not child.covered
    ]
    groups = [points for points, _ in solids] + [outline for _, outline, _ in shown]
    points = np.vstack(groups)
    if view.depth_mm(points).min() < _NEAREST_MM:
        return None
    projected, ends = view.project(points), np.cumsum([len(group) for group in groups]).tolist()
    pixels = (projected[end - len(group) : end] for group, end in zip(groups, ends, strict=True))
    *body, box = [Part(next(pixels), colour) for _, colour in solids]
    # Lit from above and from a window in the east.
    lit = [Face(tag, next(pixels), 0.8 + 0.12 * out[0] + 0.2 * out[2]) for tag, _, out in shown]
    return Silhouette(body, box, lit)


def _marker(child: ChildFigure) -> tuple[Points, list[tuple[int, Points, Points]], float]:
    """The paper's corners; each tag with its outline and normal; how far below the head is."""
    marker, up = child.marker, np.array([0.0, 0.0, 1.0])
    half_mm = marker.size_mm * 10 / 8 / 2
    if isinstance(marker, Cap):
        outline = half_mm * _CLOCKWISE @ np.array([(0.0, -1.0, 0.0), (1.0, 0.0, 0.0)])
        return outline, [(marker.tag, outline, up)], _HEAD_MM[2]
    box_mm = half_mm + np.array([*child.misfold_mm, 0.0]) / 2
    faces = [
        (tag, half_mm * _CLOCKWISE @ np.array([right, up]) + out * box_mm, out)
        for tag, (out, right) in zip(marker.tags, _SIDES, strict=True)
    ]
    return np.vstack([outline for _, outline, _ in faces]), faces, half_mm + 30


def _turned(angle_deg: float, start: int, towards: int) -> Points:
    """The rotation that turns one axis towards another."""
    cos, sin = math.cos(math.radians(angle_deg)), math.sin(math.radians(angle_deg))
    matrix = np.eye(3)
    matrix[start, start] = matrix[towards, towards] = cos
    matrix[towards, start], matrix[start, towards] = sin, -sin
    return matrix
