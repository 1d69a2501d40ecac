"""Figures as one camera sees them, ready to be painted on any part of its picture."""

import math
import operator
from collections.abc import Mapping, Sequence
from functools import cache

import cv2
import numpy as np

from simulators.optics.anatomy import SKIN_BGR, Silhouette, silhouette
from simulators.optics.artwork import tag_outline_mm, tag_pattern
from simulators.optics.figure import AnyFigure, Figure, Obstacle
from simulators.optics.viewpoint import Points, Viewpoint
from vision.sightings import Image

_TEXELS_PER_BIT = 6
_MOST_ZOOM = 4
# Guesses: in a bright room, a lamp at full power lifts its frosted lens by only 40 grey levels.
_LENS, _LAMP_GAIN = 170, 40 / 255
_LUMA = (0.114, 0.587, 0.299)  # of blue, green and red, as in JPEG
_RIM = np.linspace(0, math.tau, 32, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_RIM), np.sin(_RIM), np.zeros_like(_RIM)])


class RobotSprite:
    def __init__(self, figure: Figure, view: Viewpoint, texture: Image | None) -> None:
        self._figure, self._texture = figure, texture
        pose, height_mm, radius_mm = figure.pose, figure.tag.height_mm, figure.diameter_mm / 2
        lamp = pose.advanced(0.83 * radius_mm)
        # The tag's four corners, then the rims of the top, the base and a lamp.
        outlines = [
            tag_outline_mm(*pose, figure.tag.size_mm, height_mm),
            _CIRCLE * radius_mm + (pose.x_mm, pose.y_mm, height_mm),
            _CIRCLE * radius_mm + (pose.x_mm, pose.y_mm, 0.0),
            _CIRCLE * 0.09 * radius_mm + (lamp.x_mm, lamp.y_mm, height_mm),
        ]
        self.whole_px = self.detail_px = view.project(np.vstack(outlines))

    def draw(self, patch: Image, corner: tuple[int, int], light: float) -> None:
        figure, local = self._figure, self.whole_px - corner
        tag, (top, base, lamp) = local[:4], local[4:].reshape(3, -1, 2)

        def fill(polygon: Points, colour: Sequence[float], shade: float) -> None:
            _fill(patch, polygon, [channel * shade * light for channel in colour])

        middle = top.mean(axis=0)
        fill(np.vstack([top, base]), figure.colour_bgr, 0.5)
        fill(top, figure.colour_bgr, 0.8)
        fill(middle + (top - middle) * 0.93, figure.colour_bgr, 1.0)
        fill(lamp, [_LENS + _LAMP_GAIN * level for level in figure.lamp_rgb[::-1]], 1.0)
        if figure.covered:
            fill(middle + (top - middle) * 0.85, SKIN_BGR, 1.0)
        else:
            stamp(patch, figure.tag.tag, tag, light, self._texture)


class ObstacleSprite:
    def __init__(self, obstacle: Obstacle, view: Viewpoint) -> None:
        self._colour_bgr = obstacle.colour_bgr
        pose, half_mm = obstacle.pose, obstacle.across_mm / 2
        if obstacle.deep_mm is None:
            base = _CIRCLE * half_mm + (pose.x_mm, pose.y_mm, 0.0)
        else:
            ends_mm = obstacle.deep_mm / 2, -obstacle.deep_mm / 2
            corners = [pose.shifted(end, side) for end in ends_mm for side in (half_mm, -half_mm)]
            base = np.array([(corner.x_mm, corner.y_mm, 0.0) for corner in corners])
        top = np.add(base, (0.0, 0.0, obstacle.height_mm))
        self.whole_px = self.detail_px = view.project(np.vstack([top, base]))

    def draw(self, patch: Image, corner: tuple[int, int], light: float) -> None:
        local = self.whole_px - corner
        for polygon, shade in (local, 0.6), (local[: len(local) // 2], 1.0):
            _fill(patch, polygon, [channel * shade * light for channel in self._colour_bgr])


class ChildSprite:
    def __init__(self, shape: Silhouette) -> None:
        self._shape = shape
        self.detail_px = shape.paper.pixels
        self.whole_px = np.vstack([part.pixels for part in (*shape.body, shape.paper)])

    def draw(self, patch: Image, corner: tuple[int, int], light: float) -> None:
        self.draw_body(patch, corner, light)
        pixels, colour = self._shape.paper
        _fill(patch, pixels - corner, [channel * light for channel in colour])
        for tag, outline, shade in self._shape.faces:
            stamp(patch, tag, outline - corner, shade * light)

    def draw_body(
        self, patch: Image, corner: tuple[int, int], light: float, darker: int = 0
    ) -> None:
        for pixels, colour in self._shape.body:
            _fill(patch, pixels - corner, [channel * light - darker for channel in colour])


Sprite = RobotSprite | ObstacleSprite | ChildSprite
"""Each has `whole_px`, points around all of it, and `detail_px`, around what the lens must blur."""


def sprite_of(figure: AnyFigure, view: Viewpoint, textures: Mapping[int, Image]) -> Sprite | None:
    if isinstance(figure, Figure):
        return RobotSprite(figure, view, textures.get(figure.tag.tag))
    if isinstance(figure, Obstacle):
        return ObstacleSprite(figure, view)
    shape = silhouette(figure, view)
    return ChildSprite(shape) if shape else None


def _fill(patch: Image, pixels: Points, colour: Sequence[float]) -> None:
    hull = cv2.convexHull((pixels * 16).round().astype(np.int32))
    left, top, width, height = (each // 16 for each in cv2.boundingRect(hull))
    if -width - 2 < left <= patch.shape[1] and -height - 2 < top <= patch.shape[0]:
        if patch.ndim == 2:
            colour = [sum(map(operator.mul, colour, _LUMA))]
        cv2.fillConvexPoly(patch, hull, colour, cv2.LINE_AA, shift=4)


@cache
def _texture(tag: int) -> Image:
    """Enlarged, so that interpolation softens its edges by well under a pixel."""
    grey = np.kron(tag_pattern(tag), np.ones((_TEXELS_PER_BIT,) * 2, dtype=np.uint8))
    return np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR))


def stamp(
    picture: Image, tag: int, corners: Points, light: float, printed: Image | None = None
) -> None:
    """Draw a small tag enlarged and shrink it, so that its edges fall between pixels."""
    left, top = np.maximum(corners.min(axis=0) - 1, 0).astype(int)
    right, bottom = np.maximum(corners.max(axis=0) + 3, 0).astype(int)
    patch = picture[top:bottom, left:right]
    if not patch.size:
        return
    texture = cv2.convertScaleAbs(_texture(tag) if printed is None else printed, alpha=light)
    if picture.ndim == 2:
        texture = cv2.cvtColor(texture, cv2.COLOR_BGR2GRAY)
    edges = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=np.float32) * len(texture) - 0.5
    narrowest_px = max(min(map(math.dist, corners[:2], corners[1:3])), 1.0)
    zoom = min(math.ceil(len(texture) / narrowest_px), _MOST_ZOOM)
    enlarged = ((corners - (left, top) + 0.5) * zoom - 0.5).astype(np.float32)
    large = cv2.resize(patch, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST)
    warp, size = cv2.getPerspectiveTransform(edges, enlarged), large.shape[1::-1]
    cv2.warpPerspective(texture, warp, size, large, cv2.INTER_LINEAR, cv2.BORDER_TRANSPARENT)
    patch[:] = cv2.resize(large, None, fx=1 / zoom, fy=1 / zoom, interpolation=cv2.INTER_AREA)
