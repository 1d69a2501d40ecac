"""Draw what floorbots believes over what the camera saw."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.camera import CameraModel
from calibration.mat import Mat
from calibration.pose import Pose
from vision.lettering import BGR, draw_label, lay_over
from vision.sightings import Image, Snapshot

_GRID_BGR = (150, 110, 30)
_WHITE_BGR = (255, 255, 255)
_CAPTION_BGR = (48, 38, 32)
_PROBLEM_BGR = (40, 40, 190)
_NO_COLOUR_BGR = (110, 110, 110)
_SHIFT = 4  # OpenCV's fractional bits, for lines that fall between pixels
_RING_CELLS = 0.42
_CROWN_REACH_MM = 150.0


@dataclass(frozen=True)
class Mark:
    """Something on a cell. A filled one tints the whole cell; any other is a small label."""

    label: str
    colour_bgr: BGR
    filled: bool = False


def draw_overlay(
    snapshot: Snapshot,
    mat: Mat,
    *,
    targets: Mapping[str, Pose],
    tracks: Mapping[str, Sequence[Pose]],
    colours: Mapping[str, BGR],
    marks: Mapping[tuple[int, int], Mark],
    caption: str,
) -> Image:
    """A BGR copy of the snapshot's picture, drawn on. `marks` are keyed by column and row.

    The picture may have been shrunk since the camera was fitted.
    """
    if (image := snapshot.image) is None:
        raise ValueError("This snapshot has no picture to draw on.")
    picture = image.copy() if image.ndim == 3 else np.dstack([image] * 3)
    if snapshot.model:
        model = _resized(snapshot.model, (picture.shape[1], picture.shape[0]))
        floor = _Floor(picture, model, mat)
        poses = {name: sighting.pose for name, sighting in snapshot.sightings.items()}
        occupied = frozenset(marks.keys() & map(mat.cell_under, poses.values()))
        window, paint, clear = _board(model, mat, tuple(marks.items()), occupied)
        lay_over(picture[window], paint, clear)
        for name, track in tracks.items():
            floor.track(track, poses.get(name), colours.get(name, _NO_COLOUR_BGR))
        for name, target in targets.items():
            floor.target(target, poses.get(name), colours.get(name, _NO_COLOUR_BGR))
        for name, seen in snapshot.sightings.items():
            colour = colours.get(name, _NO_COLOUR_BGR)
            if seen.head:
                floor.child(name, seen.pose, seen.head.height_mm, colour)
            else:
                floor.robot(name, seen.pose, colour)
    height, width = picture.shape[:2]
    size_px = height / 36
    middle_px, widest_px = width / 2, 0.96 * width
    draw_label(picture, caption, (middle_px, height - size_px), size_px, _CAPTION_BGR, widest_px)
    for line, sentence in enumerate((snapshot.problem or "").split(". ")):
        centre = middle_px, size_px * (1 + 1.6 * line)
        draw_label(picture, sentence, centre, size_px, _PROBLEM_BGR, widest_px)
    return picture


_resized = lru_cache(maxsize=1)(CameraModel.resized)  # the caches below know a model by identity


@lru_cache(maxsize=2)
def _board(
    model: CameraModel,
    mat: Mat,
    marks: tuple[tuple[tuple[int, int], Mark], ...],
    occupied: frozenset[tuple[int, int]],
) -> tuple[tuple[slice, slice], Image, Image]:
    """The grid and its marks, which seldom change: where they are, and as `lay_over` takes them."""
    on_black, on_white = (np.full((*model.size_px[::-1], 3), it, np.uint8) for it in (0, 255))
    for picture in on_black, on_white:
        floor = _Floor(picture, model, mat)
        floor.grid()
        for cell, mark in marks:
            floor.mark(mat.centre(*cell), mark, occupied=cell in occupied)
    clear = np.asarray(cv2.subtract(on_white, on_black), np.uint8)
    left, top, width, height = cv2.boundingRect(~clear[..., 0])
    window = np.s_[top : top + max(height, 1), left : left + max(width, 1)]
    return window, on_black[window], clear[window]


class _Floor:
    """Draws in millimetres on the floor, as the fitted camera sees it."""

    def __init__(self, picture: Image, model: CameraModel, mat: Mat) -> None:
        self._picture, self._model, self._mat = picture, model, mat
        middle = np.array([mat.width_mm, mat.depth_mm]) / 2
        across = self._pixels([middle, middle + (mat.cell_mm, 0)]) / (1 << _SHIFT)  # noqa: RUF005
        self._cell_px = float(np.linalg.norm(across[1] - across[0]))
        self._pen_px = max(1, round(self._cell_px / 60))
        self._text_px = min(max(self._cell_px / 6.5, len(picture) / 54), len(picture) / 30)

    def grid(self) -> None:
        mat = self._mat
        xs, ys = np.arange(mat.columns + 1) * mat.cell_mm, np.arange(mat.rows + 1) * mat.cell_mm
        knots = self._pixels(np.stack(np.meshgrid(xs, ys), axis=-1))
        self._lines([*knots, *knots.transpose(1, 0, 2).copy()], _GRID_BGR, (self._pen_px + 1) // 2)

    def mark(self, centre: Pose, mark: Mark, occupied: bool) -> None:
        if mark.filled:
            square = self._shape(centre, 0.46 * np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]))
            if not occupied:
                self._tint(square, mark.colour_bgr)
            self._lines([square], mark.colour_bgr, self._pen_px, closed=True)
        if not occupied:  # it would be written across the robot
            x, y = self._pixels(centre[:2]) / (1 << _SHIFT)
            size_px, widest_px = 0.85 * self._text_px, max(0.9 * self._cell_px, 5.8 * self._text_px)
            draw_label(self._picture, mark.label, (x, y), size_px, mark.colour_bgr, widest_px)

    def track(self, track: Sequence[Pose], robot: Pose | None, colour: BGR) -> None:
        points = np.array([pose[:2] for pose in track]).reshape(-1, 2)
        if robot:  # stop at its ring, so as not to scribble on its tag
            beyond = np.hypot(*(points - robot[:2]).T) > _RING_CELLS * self._mat.cell_mm
            points = points[: np.flatnonzero(beyond).max(initial=0) + 1]
        if len(points) > 1:
            bends = cv2.approxPolyDP(self._pixels(points), (1 << _SHIFT) / 2, closed=False)
            self._edged([np.asarray(bends, np.int32)], colour)  # each joint is slow to draw

    def target(self, target: Pose, robot: Pose | None, colour: BGR) -> None:
        """A dashed ring with a hollow pointer, which the robot's own will cover on arrival."""
        dashes = np.radians(np.arange(20, 340, 28)[:, None] + np.linspace(0, 14, 3))
        self._edged(list(self._shape(target, _RING_CELLS * np.exp(1j * dashes))), colour)
        self._edged([self._pointer(target)], colour, closed=True)
        if robot is None or robot.distance_mm(target) > _RING_CELLS * self._mat.cell_mm:
            cross = self._shape(target, 0.06 * np.array([[-1, 1], [-1j, 1j]]))
            self._edged(list(cross), colour)

    def child(self, name: str, pose: Pose, height_mm: float, colour: BGR) -> None:
        """A ring at their feet, and their name over their head if there is room."""
        self._ring(pose, colour)
        x, y = self._model.project((*pose[:2], height_mm))
        away_mm = math.dist((*pose[:2], height_mm), self._model.position_mm)
        size_px = len(self._picture) / 45
        clear_px = _CROWN_REACH_MM * self._model.lens[0] / away_mm + 0.8 * size_px
        centre = x, y - clear_px if y > clear_px else y + clear_px
        draw_label(self._picture, name, centre, size_px, colour, 8 * size_px)

    def robot(self, name: str, pose: Pose, colour: BGR) -> None:
        ring, pointer = self._ring(pose, colour)
        x, y = ring.mean(axis=0) / (1 << _SHIFT)
        # Below the robot, unless its pointer is there.
        drop_px = np.ptp(ring[:, 1]) / (1 << _SHIFT) / 2
        facing_down = pointer[0, 1] / (1 << _SHIFT) - y > drop_px
        centre = x, y + drop_px + self._text_px * (1.6 if facing_down else 0.5)
        draw_label(self._picture, name, centre, self._text_px, colour, 1.6 * self._cell_px)

    def _ring(self, pose: Pose, colour: BGR) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Draws a ring with a solid pointer, and gives the pixels of both."""
        ring = self._shape(pose, _RING_CELLS * np.exp(1j * np.linspace(0, 2 * np.pi, 48)))
        self._edged([ring], colour)
        pointer = self._pointer(pose)
        self._lines([pointer], _WHITE_BGR, self._pen_px + 2, closed=True)
        cv2.fillConvexPoly(self._picture, pointer, colour, cv2.LINE_AA, _SHIFT)
        return ring, pointer

    def _pointer(self, pose: Pose) -> NDArray[np.int32]:
        return self._shape(pose, _RING_CELLS + np.array([0.13, -0.02 + 0.09j, -0.02 - 0.09j]))

    def _shape(self, pose: Pose, cells: ArrayLike) -> NDArray[np.int32]:
        """Pixels of points given in cells, ahead (real) and to the left (imaginary) of a pose."""
        scale = self._mat.cell_mm * np.exp(1j * np.radians(pose.heading_deg))
        points = complex(pose.x_mm, pose.y_mm) + scale * np.asarray(cells)
        return self._pixels(np.stack([points.real, points.imag], axis=-1))

    def _pixels(self, points_mm: ArrayLike) -> NDArray[np.int32]:
        flat = np.asarray(points_mm, dtype=float)
        return _projected(self._model, flat.tobytes()).reshape(flat.shape)

    def _edged(self, lines: Sequence[NDArray[np.int32]], colour: BGR, closed: bool = False) -> None:
        """With a white edge, to show on any mat."""
        self._lines(lines, _WHITE_BGR, self._pen_px + 3, closed)
        self._lines(lines, colour, self._pen_px + 1, closed)

    def _lines(
        self, lines: Sequence[NDArray[np.int32]], colour: BGR, width_px: int, closed: bool = False
    ) -> None:
        cv2.polylines(self._picture, lines, closed, colour, width_px, cv2.LINE_AA, _SHIFT)

    def _tint(self, polygon: NDArray[np.int32], colour: BGR) -> None:
        corner = np.maximum(polygon.min(axis=0) >> _SHIFT, 0)
        right, bottom = np.maximum((polygon.max(axis=0) >> _SHIFT) + 2, 0)
        under = self._picture[corner[1] : bottom, corner[0] : right]
        if under.size:
            solid = under.copy()
            cv2.fillConvexPoly(solid, polygon - (corner << _SHIFT), colour, cv2.LINE_AA, _SHIFT)
            under[:] = cv2.addWeighted(under, 0.5, solid, 0.5, 0)


@lru_cache(maxsize=1024)  # projecting takes longer than drawing, and most things stay put
def _projected(model: CameraModel, points_mm: bytes) -> NDArray[np.int32]:
    flat = np.frombuffer(points_mm).reshape(-1, 2)
    pixels = model.project(np.column_stack([flat, np.zeros(len(flat))]))
    return np.asarray(np.clip(pixels, -30_000, 30_000) * (1 << _SHIFT), dtype=np.int32)
