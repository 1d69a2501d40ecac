"""A camera that renders pixels and hands them to production code."""

from collections.abc import Callable, Sequence
from random import Random

from calibration.mat import Mat
from calibration.pose import Pose
from simulators.optics.figure import AnyFigure
from simulators.optics.renderer import Renderer
from simulators.optics.shutter import SimulatedCamera
from simulators.optics.viewpoint import Viewpoint
from vision.sightings import Eyes, Snapshot

_FASTEST_MM_S = 2500.0  # anything faster was put there between two pictures, and is not smeared


class RenderedCamera(SimulatedCamera):
    def __init__(
        self,
        mat: Mat,
        viewpoint: Viewpoint,
        figures: Callable[[], Sequence[AnyFigure]],
        eyes: Eyes,
        rng: Random,
    ) -> None:
        super().__init__(viewpoint, figures, rng)
        self._renderer = Renderer(mat, viewpoint, rng)
        self._eyes = eyes
        self._last_taken_s = 0.0
        self._last_poses: dict[str, Pose] = {}

    def _develop(self, figures: Sequence[AnyFigure], taken_s: float, arrived_s: float) -> Snapshot:
        elapsed_s, opened_at = taken_s - self._last_taken_s, {}
        for figure in figures:
            now, last = figure.pose, self._last_poses.get(figure.name)
            if last and now.distance_mm(last) < _FASTEST_MM_S * elapsed_s:
                share = self._viewpoint.exposure_s / 2 / elapsed_s
                opened_at[figure.name] = Pose(
                    now.x_mm + share * (last.x_mm - now.x_mm),
                    now.y_mm + share * (last.y_mm - now.y_mm),
                    now.heading_deg + share * now.turn_deg(last),
                )
        self._last_taken_s = taken_s
        self._last_poses = {figure.name: figure.pose for figure in figures}
        return self._eyes.track(self._renderer.render(figures, opened_at), arrived_s)
