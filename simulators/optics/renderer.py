"""Pictures of the mat with robots on it. The ground is drawn once; a frame redraws only robots."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.mat import Mat
from calibration.pose import Pose
from simulators.optics.artwork import paint_ground, tag_outline_mm, tag_pattern
from simulators.optics.figure import Figure
from simulators.optics.viewpoint import Points, Viewpoint
from vision.sightings import Image

Window = tuple[slice, slice]
Colour = tuple[float, ...]

_COARSE_PX = 8  # rays and light vary slowly, so they are computed on a grid and interpolated
_TEXELS_PER_BIT = 6
_RIM = np.linspace(0, math.tau, 32, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_RIM), np.sin(_RIM), np.zeros_like(_RIM)])
_SKIN_BGR = (128, 156, 204)
_NOISE_SHIFTS = 1 << 16
_MOST_SMEAR_STEPS = 4


class Renderer:
    def __init__(self, mat: Mat, viewpoint: Viewpoint, rng: Random) -> None:
        self._view = viewpoint
        self._rng = rng
        self._blur_reach_px = math.ceil(3 * viewpoint.blur_px)
        self._light = self._fall_off()
        self._sharp = self._draw_ground(mat)
        self._grain_offset = math.ceil(3 * viewpoint.noise)
        self._grain = self._make_grain()
        self._empty = self._through_lens(self._sharp)
        self._paths: dict[tuple[Figure, Pose], list[Points]] = {}
        self._patches: dict[object, Image] = {}

    def render(
        self, figures: Sequence[Figure], opened_at: Mapping[str, Pose] | None = None
    ) -> Image:
        """`opened_at` gives poses half an exposure earlier, to smear the robots that move."""
        shift = self._rng.randrange(_NOISE_SHIFTS)
        grain = self._grain[shift : shift + self._empty.size].reshape(self._empty.shape)
        picture: Image = np.asarray(cv2.add(self._empty, grain))
        camera_x, camera_y, _ = self._view.position_mm
        below_camera = Pose(camera_x, camera_y, 0.0)
        scene = [
            (figure, (opened_at or {}).get(figure.name, figure.pose))
            for figure in sorted(figures, key=lambda each: -below_camera.distance_mm(each.pose))
        ]
        # Most robots stand still, so what the last frame drew is kept, without its noise.
        self._paths = {each: self._paths.get(each) or self._path(*each) for each in scene}
        old_patches, self._patches = self._patches, {}
        for window, members in self._windows([self._paths[each] for each in scene]):
            shown = tuple(scene[index] for index in members)
            key = shown, *((part.start, part.stop) for part in window)
            patch = old_patches[key] if key in old_patches else self._expose(window, shown)
            self._patches[key] = patch
            picture[window] = cv2.add(patch, grain[window])
        return picture

    def _expose(self, window: Window, shown: Sequence[tuple[Figure, Pose]]) -> Image:
        steps = max(len(self._paths[each]) for each in shown)
        corner = window[1].start, window[0].start
        exposed = self._sharp[window]
        for step in range(steps):
            patch, share = self._sharp[window].copy(), 1 / (step + 1)
            for figure, opened_at in shown:
                path = self._paths[figure, opened_at]
                self._draw_figure(patch, corner, figure, path[step * len(path) // steps])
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
        floor_mm = self._refined(view.floor_under(self._coarse_pixels()).astype(np.float32))
        ground = paint_ground(mat, floor_mm, 1.6 * view.least_px_per_mm(mat))
        light = cv2.cvtColor(self._refined(self._light * 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)
        ground = np.asarray(cv2.multiply(ground, light, scale=1 / 255))
        for anchor in mat.anchors:
            x_mm, y_mm = (
                self._rng.gauss(mm, view.mat_error_mm) for mm in (anchor.x_mm, anchor.y_mm)
            )
            outline = tag_outline_mm(x_mm, y_mm, anchor.heading_deg, anchor.size_mm, 0.0)
            corners = view.project(outline)
            _stamp(ground, anchor.tag, corners, self._light_at(corners.mean(axis=0)))
        return ground

    def _make_grain(self) -> Image:
        """Noise raised to be positive, so that adding it is one fast operation on bytes.

        Each frame reads it from a random start. The three colours of a pixel share most of
        theirs, as they do after a camera's demosaicing; independent noise would vanish in grey.
        """
        rng = np.random.default_rng(self._rng.getrandbits(64))
        tile = rng.normal(self._grain_offset, self._view.noise, 200_003)
        grain = np.repeat(np.clip(tile.round(), 0, 255).astype(np.uint8), 3)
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

    def _path(self, figure: Figure, opened_at: Pose) -> list[Points]:
        """The figure's outlines at moments spread over the exposure."""
        now = self._outlines(figure, figure.pose)
        if opened_at == figure.pose:
            return [now]
        smear = 2 * (now - self._outlines(figure, opened_at))
        steps = min(math.ceil(np.abs(smear[:4]).max() / 1.5), _MOST_SMEAR_STEPS) or 1
        return [now + smear * ((step + 0.5) / steps - 0.5) for step in range(steps)]

    def _outlines(self, figure: Figure, pose: Pose) -> Points:
        """Pixels of the tag's four corners, then of the rims of the top, the base and a lamp."""
        height_mm, radius_mm = figure.tag.height_mm, figure.diameter_mm / 2
        lamp = pose.advanced(0.83 * radius_mm)
        return self._view.project(
            np.vstack(
                [
                    tag_outline_mm(*pose, figure.tag.size_mm, height_mm),
                    _CIRCLE * radius_mm + (pose.x_mm, pose.y_mm, height_mm),
                    _CIRCLE * radius_mm + (pose.x_mm, pose.y_mm, 0.0),
                    _CIRCLE * 0.09 * radius_mm + (lamp.x_mm, lamp.y_mm, height_mm),
                ]
            )
        )

    def _windows(self, paths: Sequence[Sequence[Points]]) -> list[tuple[Window, list[int]]]:
        """The part of the picture that each figure touches, and every figure that shows in it."""
        margin_px, boxes = self._blur_reach_px + 3, []
        for path in paths:
            pixels = np.vstack([path[0], path[-1]])
            low = np.maximum(pixels.min(axis=0) - margin_px, 0)
            high = np.minimum(pixels.max(axis=0) + margin_px, self._view.size_px)
            boxes.append([int(edge) for edge in (*low, *high)])
        return [
            (
                (slice(top, bottom), slice(left, right)),
                [
                    index
                    for index, other in enumerate(boxes)
                    if other[0] < right and left < other[2] and other[1] < bottom and top < other[3]
                ],
            )
            for left, top, right, bottom in boxes
            if left < right and top < bottom
        ]

    def _draw_figure(
        self, patch: Image, corner: tuple[int, int], figure: Figure, outlines: Points
    ) -> None:
        light = self._light_at(outlines[0])
        local = outlines - corner
        tag, (top, base, lamp) = local[:4], local[4:].reshape(3, -1, 2)

        def fill(polygon: Points, colour: Colour, shade: float) -> None:
            hull = cv2.convexHull((polygon * 16).round().astype(np.int32))
            lit = [channel * shade * light for channel in colour]
            cv2.fillConvexPoly(patch, hull, lit, cv2.LINE_AA, shift=4)

        middle = top.mean(axis=0)
        fill(np.vstack([top, base]), figure.colour_bgr, 0.5)
        fill(top, figure.colour_bgr, 0.8)
        fill(middle + (top - middle) * 0.93, figure.colour_bgr, 1.0)
        fill(lamp, (235, 245, 250), 1.0)
        if figure.covered:
            fill(middle + (top - middle) * 0.85, _SKIN_BGR, 1.0)
        else:
            _stamp(patch, figure.tag.tag, tag, light)


@cache
def _texture(tag: int) -> Image:
    """Enlarged, so that interpolation softens its edges by well under a pixel."""
    grey = np.kron(tag_pattern(tag), np.ones((_TEXELS_PER_BIT,) * 2, dtype=np.uint8))
    return np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR))


def _stamp(picture: Image, tag: int, corners: Points, light: float) -> None:
    """Draw a tag at twice the resolution and shrink it, so that its edges fall between pixels."""
    left, top = np.maximum(corners.min(axis=0) - 1, 0).astype(int)
    right, bottom = np.maximum(corners.max(axis=0) + 3, 0).astype(int)
    patch = picture[top:bottom, left:right]
    if not patch.size:
        return
    texture = cv2.convertScaleAbs(_texture(tag), alpha=light)
    edges = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=np.float32) * len(texture) - 0.5
    doubled = ((corners - (left, top)) * 2 + 0.5).astype(np.float32)
    large = cv2.resize(patch, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    warp, size = cv2.getPerspectiveTransform(edges, doubled), large.shape[1::-1]
    cv2.warpPerspective(texture, warp, size, large, cv2.INTER_LINEAR, cv2.BORDER_TRANSPARENT)
    patch[:] = cv2.resize(large, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
