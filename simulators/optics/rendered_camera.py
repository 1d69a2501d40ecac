"""A camera that renders pixels and hands them to production code."""

from collections.abc import Callable, Sequence
from random import Random

import cv2
import numpy as np

from calibration.mat import Mat
from calibration.pose import Pose
from simulators.optics.artwork import FloorLines
from simulators.optics.figure import AnyFigure
from simulators.optics.renderer import Renderer
from simulators.optics.shutter import SimulatedCamera
from simulators.optics.viewpoint import Viewpoint
from vision.freeze import FreezeWatch
from vision.sightings import Eyes, Image, Snapshot

_FASTEST_MM_S = 2500.0  # anything faster was put there between two pictures, and is not smeared
_MOST_SHAKE_STEPS = 8
_DARK_SHARE, _DARK_GRAIN = 0.015, 24  # guesses at a webcam at full gain in an unlit room
_SHARES_OF_PICTURE = np.array([(0.2, 0.5), (0.8, 0.5), (0.8, 0.9), (0.2, 0.9)])  # of floor


class RenderedCamera(SimulatedCamera):
    def __init__(
        self,
        mat: Mat,
        viewpoint: Viewpoint,
        figures: Callable[[], Sequence[AnyFigure]],
        eyes: Eyes,
        rng: Random,
        lines: Callable[[], FloorLines | None] = lambda: None,
        *,
        grey: bool = False,
    ) -> None:
        super().__init__(viewpoint, figures, rng)
        self._renderer = Renderer(mat, viewpoint, rng, lines=lines(), grey=grey)
        self._grey = grey
        self._lines = lines
        self._mat = mat
        self._eyes = eyes
        self._freeze = FreezeWatch()
        self._picture: Image | None = None
        self._last_taken_s = 0.0
        self._last_poses: dict[str, Pose] = {}

    def resize(self, size_px: tuple[int, int]) -> None:
        super().resize(size_px)
        self._renderer = Renderer(self._mat, self._viewpoint, self._rng, grey=self._grey)

    def _develop(self, figures: Sequence[AnyFigure], taken_s: float, arrived_s: float) -> Snapshot:
        if self._picture is None or not self.frozen:
            self._picture = self._expose(figures, taken_s)
        if problem := self._freeze.problem(self._picture):
            return Snapshot(arrived_s, {}, problem)
        return self._eyes.track(self._picture, arrived_s)

    def _expose(self, figures: Sequence[AnyFigure], taken_s: float) -> Image:
        elapsed_s, opened_at = taken_s - self._last_taken_s, {}
        for figure in figures:
            now, last = figure.pose, self._last_poses.get(figure.name)
            if last and figure.name and now.distance_mm(last) < _FASTEST_MM_S * elapsed_s:
                share = self._viewpoint.exposure_s / 2 / elapsed_s
                opened_at[figure.name] = Pose(
                    now.x_mm + share * (last.x_mm - now.x_mm),
                    now.y_mm + share * (last.y_mm - now.y_mm),
                    now.heading_deg + share * now.turn_deg(last),
                )
        self._last_taken_s = taken_s
        self._last_poses = {figure.name: figure.pose for figure in figures}
        self._renderer.show_lines(self._lines())
        self._renderer.move_to(self._mount.resting(taken_s))
        picture = self._shaken(self._renderer.render(figures, opened_at), taken_s)
        return self._unlit(picture) if self.dark else picture

    def _unlit(self, picture: Image) -> Image:
        rng = np.random.default_rng(self._rng.getrandbits(64))
        grain = rng.integers(_DARK_GRAIN, size=picture.shape, dtype=np.uint8)
        return np.asarray(cv2.addWeighted(picture, _DARK_SHARE, grain, 1, 0))

    def _shaken(self, picture: Image, taken_s: float) -> Image:
        """Drawing the ground is slow, so on the way to rest the picture from there is warped."""
        mount, resting = self._mount, self._mount.resting(taken_s)
        if not mount.moving(taken_s):
            return picture
        pixels = _SHARES_OF_PICTURE * resting.size_px
        floor = np.column_stack([resting.floor_under(pixels), np.zeros(4)])
        moments_s = taken_s + resting.exposure_s * np.linspace(0, 1, _MOST_SHAKE_STEPS)
        path = np.array([(mount.moving(it) or resting).project(floor) for it in moments_s])
        steps = int(np.clip(np.ptp(path, axis=0).max(), 1, _MOST_SHAKE_STEPS))
        exposed = picture
        for step in range(steps):
            shown = path[step * _MOST_SHAKE_STEPS // steps]
            warp = cv2.getPerspectiveTransform(pixels.astype(np.float32), shown.astype(np.float32))
            seen = cv2.warpPerspective(
                picture, warp, resting.size_px, borderMode=cv2.BORDER_REPLICATE
            )
            share = 1 / (step + 1)
            exposed = np.asarray(cv2.addWeighted(exposed, 1 - share, seen, share, 0))
        return exposed
