"""Pictures of robots and children. The ground is drawn once; a frame redraws only the figures."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.label import label_on
from calibration.mat import Mat
from calibration.pose import Pose
from simulators.optics.artwork import (
    FloorLines,
    GroundPicture,
    as_printed,
    paint_ground,
    paint_picture,
    paint_walls,
    tag_outline_mm,
)
from simulators.optics.figure import AnyFigure, ChildFigure, Figure, Obstacle
from simulators.optics.sprites import ChildSprite, Sprite, sprite_of, stamp
from simulators.optics.viewpoint import Points, Viewpoint
from vision.detector import to_grey
from vision.sightings import Image

Window = tuple[slice, slice]

_COARSE_PX = 8  # rays and light vary slowly, so they are computed on a grid and interpolated
_NOISE_SHIFTS = 1 << 16
_MOST_SMEAR_STEPS = 4
_TEXTURE_PX = (120, 120)


class Renderer:
    def __init__(
        self,
        mat: Mat,
        viewpoint: Viewpoint,
        rng: Random,
        ground: GroundPicture | None = None,
        tag_pictures: Mapping[int, Image] | None = None,
        lines: FloorLines | None = None,
        *,
        grey: bool = False,
    ) -> None:
        """`ground` replaces the drawn mat with its anchors, and `tag_pictures` robots' tags.

        Each of those is upright, with one bit of white around it: 1.25 tags a side.
        """
        self._ground = ground
        self._lines = lines
        self._grey = grey
        self._textures = {
            tag: as_printed(np.asarray(cv2.resize(it, _TEXTURE_PX, interpolation=cv2.INTER_AREA)))
            for tag, it in (tag_pictures or {}).items()
        }
        self._view = viewpoint
        self._rng = rng
        self._blur_reach_px = math.ceil(3 * viewpoint.blur_px)
        self._light = self._fall_off()
        self._mat = mat
        wide, deep, sheared = viewpoint.mat_stretch
        self._to_floor = np.array([(1 + wide, 0, 0), (sheared, 1 + deep, 0), (0, 0, 1)])
        self._laid = [] if ground else self._lay_tags(mat)
        self._sharp = self._draw_ground(mat)
        self._grain_offset = math.ceil(3 * viewpoint.noise)
        self._grain = self._make_grain()
        self._empty = self._through_lens(self._sharp)
        self._paths: dict[tuple[AnyFigure, Pose], list[Sprite]] = {}
        self._patches: dict[object, Image] = {}

    def move_to(self, viewpoint: Viewpoint) -> None:
        """The same camera in another place."""
        if viewpoint != self._view:
            self._view = viewpoint
            self._redraw()

    def show_lines(self, lines: FloorLines | None) -> None:
        """With None, a floor with corner sheets shows the mat's own grid."""
        if lines != self._lines:
            self._lines = lines
            self._redraw()

    def _redraw(self) -> None:
        self._sharp = self._draw_ground(self._mat)
        self._empty = self._through_lens(self._sharp)
        self._paths, self._patches = {}, {}

    def render(
        self, figures: Sequence[AnyFigure], opened_at: Mapping[str, Pose] | None = None
    ) -> Image:
        """`opened_at` gives poses half an exposure earlier, to smear the figures that move."""
        shift = self._rng.randrange(_NOISE_SHIFTS)
        grain = self._grain[shift : shift + self._empty.size].reshape(self._empty.shape)
        camera_x, camera_y, _ = self._view.position_mm
        below_camera = Pose(camera_x, camera_y, 0.0)
        scene = [
            (figure, (opened_at or {}).get(figure.name, figure.pose))
            for figure in sorted(figures, key=lambda each: -below_camera.distance_mm(each.pose))
        ]
        # Most robots stand still, so what the last frame drew is kept, without its noise.
        self._paths = {each: self._paths.get(each) or self._path(*each) for each in scene}
        scene = [each for each in scene if self._paths[each]]
        picture = self._backdrop([self._paths[each][0] for each in scene], grain)
        old_patches, self._patches = self._patches, {}
        for window, members in self._windows([self._paths[each] for each in scene]):
            shown = tuple(scene[index] for index in members)
            key = shown, *((part.start, part.stop) for part in window)
            patch = old_patches[key] if key in old_patches else self._expose(window, shown)
            self._patches[key] = patch
            picture[window] = cv2.add(patch, grain[window])
        return picture

    def _backdrop(self, sprites: Sequence[Sprite], grain: Image) -> Image:
        """The ground and children's bodies, which are too large to put through the lens."""
        children = [sprite for sprite in sprites if isinstance(sprite, ChildSprite)]
        if not children:
            return np.asarray(cv2.add(self._empty, grain))
        picture = self._empty.copy()
        for child in children:
            child.draw_body(picture, (0, 0), self._light_at(child.detail_px[0]), self._grain_offset)
        return np.asarray(cv2.add(picture, grain, picture))

    def _expose(self, window: Window, shown: Sequence[tuple[AnyFigure, Pose]]) -> Image:
        steps = max(len(self._paths[each]) for each in shown)
        corner = window[1].start, window[0].start
        exposed = self._sharp[window]
        for step in range(steps):
            patch, share = self._sharp[window].copy(), 1 / (step + 1)
            for each in shown:
                sprite = self._paths[each][step * len(self._paths[each]) // steps]
                sprite.draw(patch, corner, self._light_at(sprite.detail_px[0]))
            exposed = np.asarray(cv2.addWeighted(exposed, 1 - share, patch, share, 0))
        return self._through_lens(exposed)

    def _fall_off(self) -> NDArray[np.float32]:
        """Light on the coarse grid: brightest under a lamp somewhere in view."""
        pixels = self._coarse_pixels()
        lamp = np.array([self._rng.uniform(0.25, 0.75) * side for side in self._view.size_px])
        squared = ((pixels - lamp) ** 2).sum(axis=-1)
        return np.asarray(1 - self._view.fall_off * squared / squared.max(), dtype=np.float32)

    def _coarse_pixels(self) -> Points:
        """The centres of coarse cells, with one to spare on every side."""
        xs, ys = (
            (np.arange(-1, side // _COARSE_PX + 2) + 0.5) * _COARSE_PX - 0.5
            for side in self._view.size_px
        )
        return np.stack(np.meshgrid(xs, ys), axis=-1)

    def _refined(self, coarse: NDArray[np.float32]) -> NDArray[np.float32]:
        width, height = self._view.size_px
        fine = np.asarray(cv2.resize(coarse, None, fx=_COARSE_PX, fy=_COARSE_PX), np.float32)
        return fine[_COARSE_PX : _COARSE_PX + height, _COARSE_PX : _COARSE_PX + width]

    def _light_at(self, pixel: Points) -> float:
        rows, columns = self._light.shape
        row = min(max(int(pixel[1] / _COARSE_PX) + 1, 0), rows - 1)
        column = min(max(int(pixel[0] / _COARSE_PX) + 1, 0), columns - 1)
        return float(self._light[row, column])

    def _draw_ground(self, mat: Mat) -> Image:
        view = self._view
        coarse_mm = view.floor_under(self._coarse_pixels()) @ np.linalg.inv(self._to_floor[:2, :2])
        floor_mm = self._refined(coarse_mm.astype(np.float32))
        px_per_mm = 1.6 * view.least_px_per_mm(mat)
        if self._ground:
            ground = paint_picture(self._ground, floor_mm, px_per_mm)
        else:
            ground = paint_ground(mat, floor_mm, px_per_mm, self._lines)
        if mat.tiled:
            paint_walls(ground, mat, floor_mm)
        light = cv2.cvtColor(self._refined(self._light * 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)
        ground = np.asarray(cv2.multiply(ground, light, scale=1 / 255))
        for tag, outline in self._laid:
            corners = view.project(outline @ self._to_floor)
            stamp(ground, tag, corners, self._light_at(corners.mean(axis=0)))
        return to_grey(ground) if self._grey else ground

    def _lay_tags(self, mat: Mat) -> list[tuple[int, Points]]:
        """The outlines of anchors and label, each a little out of place."""
        view, laid = self._view, []
        for anchor in (*mat.anchors, *label_on(mat)):
            rng = self._rng if anchor in mat.anchors else Random(anchor.tag)
            x_mm, y_mm = (rng.gauss(mm, view.mat_error_mm) for mm in (anchor.x_mm, anchor.y_mm))
            askew_deg = rng.gauss(0, view.mat_error_deg) if view.mat_error_deg else 0.0
            outline = tag_outline_mm(x_mm, y_mm, anchor.heading_deg + askew_deg, anchor.size_mm, 0)
            laid.append((anchor.tag, outline))
        return laid

    def _make_grain(self) -> Image:
        """Noise raised to be positive, so that adding it is one fast operation on bytes.

        Each frame reads it from a random start. The three colours of a pixel share most of
        theirs, as they do after a camera's demosaicing; independent noise would vanish in grey.
        """
        rng = np.random.default_rng(self._rng.getrandbits(64))
        tile = rng.normal(self._grain_offset, self._view.noise, 200_003)
        grain = np.repeat(np.clip(tile.round(), 0, 255).astype(np.uint8), 1 if self._grey else 3)
        return np.resize(grain, self._sharp.size + _NOISE_SHIFTS)

    def _through_lens(self, image: Image) -> Image:
        """Blurred, and lowered by as much as the grain will raise it.

        A lens blurs light, of which a pixel's value is about the square root. That makes white
        spread into black, so that tags look a little small, as they do to a real camera.
        """
        size = 2 * self._blur_reach_px + 1
        light = cv2.GaussianBlur(
            np.square(image, dtype=np.float32), (size, size), self._view.blur_px
        )
        values = cv2.sqrt(light)
        return np.asarray(
            cv2.addWeighted(values, 1, values, 0, -self._grain_offset, dtype=cv2.CV_8U)
        )

    def _path(self, figure: AnyFigure, opened_at: Pose) -> list[Sprite]:
        """The figure at moments spread over the exposure; none if it is behind the camera."""

        def sprite(share: float) -> Sprite | None:
            x_mm, y_mm, heading_deg = now = figure.pose
            on_mat = x_mm + share * (opened_at.x_mm - x_mm), y_mm + share * (opened_at.y_mm - y_mm)
            x_mm, y_mm = (on_mat @ self._to_floor[:2, :2]).tolist()
            pose = Pose(x_mm, y_mm, heading_deg + share * now.turn_deg(opened_at))
            return sprite_of(replace(figure, pose=pose), self._view, self._textures)

        still = sprite(0.0)
        if still is None:
            return []
        if isinstance(figure, Obstacle):
            return [still]
        smear_px = 2 * np.abs(
            self._marker_px(figure, figure.pose) - self._marker_px(figure, opened_at)
        )
        steps = min(math.ceil(smear_px.max() / 1.5), _MOST_SMEAR_STEPS)
        if steps <= 1:
            return [still]
        return [sprite(1 - 2 * (step + 0.5) / steps) or still for step in range(steps)]

    def _marker_px(self, figure: Figure | ChildFigure, pose: Pose) -> Points:
        if isinstance(figure, ChildFigure):
            size_mm, height_mm = figure.marker.size_mm, figure.height_mm
        else:
            size_mm, height_mm = figure.tag.size_mm, figure.tag.height_mm
        return self._view.project(tag_outline_mm(*pose, size_mm, height_mm))

    def _windows(self, paths: Sequence[Sequence[Sprite]]) -> list[tuple[Window, list[int]]]:
        """Each part of the picture that needs the lens, and every figure that shows in it."""

        margin_px, size_px = self._blur_reach_px + 3, self._view.size_px
        boxes = [_boxes(path[0], path[-1], margin_px, size_px) for path in paths]
        wholes, details = [it[0] for it in boxes], [it[1] for it in boxes]
        return [
            (
                (slice(top, bottom), slice(left, right)),
                [
                    index
                    for index, other in enumerate(wholes)
                    if other[0] < right and left < other[2] and other[1] < bottom and top < other[3]
                ],
            )
            for left, top, right, bottom in details
            if left < right and top < bottom
        ]


@lru_cache(maxsize=64)  # a figure that stands still keeps its sprite
def _boxes(
    first: Sprite, last: Sprite, margin_px: int, size_px: tuple[int, int]
) -> tuple[list[int], list[int]]:
    """Around all of a figure's path, and around its detail."""

    def box(*pixels: Points) -> list[int]:
        points = np.vstack(pixels)
        low = np.maximum(points.min(axis=0) - margin_px, 0)
        high = np.minimum(points.max(axis=0) + margin_px, size_px)
        return [int(edge) for edge in (*low, *high)]

    return box(first.whole_px, last.whole_px), box(first.detail_px, last.detail_px)
