"""A camera without pixels, for statistics: the truth, spoiled as the rendered one spoils it."""

import math
from collections.abc import Callable, Sequence
from random import Random

from calibration.mat import Mat
from calibration.pose import Pose
from simulators.optics.figure import Figure
from simulators.optics.shutter import SimulatedCamera
from simulators.optics.viewpoint import Viewpoint
from vision.sightings import Sighting, Snapshot

# Standard deviations, with lengths in pixels where the picture is coarsest. They are several times
# those of rendered runs, which have no compression, flicker or wavy mat and are told each tag's
# true height; a test holds them no kinder.
_NOISE_PX = 0.15
_NOISE_DEG = 0.25
_BIAS_PX = 0.8
_BIAS_DEG = 0.2
_MISS_RATE = 0.005
_MISS_AGAIN_RATE = 0.2


class PoseCamera(SimulatedCamera):
    def __init__(
        self, mat: Mat, viewpoint: Viewpoint, figures: Callable[[], Sequence[Figure]], rng: Random
    ) -> None:
        super().__init__(viewpoint, figures, rng)
        mm_per_px = 1 / viewpoint.least_px_per_mm(mat)
        self._noise_mm = _NOISE_PX * mm_per_px
        self._sigma_mm = mm_per_px
        span_mm = max(mat.width_mm, mat.depth_mm)
        self._biases = [
            _Swell(size, span_mm, rng)
            for size in (_BIAS_PX * mm_per_px, _BIAS_PX * mm_per_px, _BIAS_DEG)
        ]
        self._missed: set[str] = set()

    def _develop(self, figures: Sequence[Figure], taken_s: float, arrived_s: float) -> Snapshot:
        sightings = {
            figure.name: Sighting(self._spoil(figure), arrived_s, 0, self._sigma_mm)
            for figure in figures
            if not figure.covered and not self._misses(figure.name)
        }
        return Snapshot(arrived_s, sightings)

    def _misses(self, name: str) -> bool:
        if self._rng.random() < (_MISS_AGAIN_RATE if name in self._missed else _MISS_RATE):
            self._missed.add(name)
            return True
        self._missed.discard(name)
        return False

    def _spoil(self, figure: Figure) -> Pose:
        x_mm, y_mm, heading_deg = figure.pose
        east, north, turn = self._biases
        gauss = self._rng.gauss
        return Pose(
            gauss(x_mm + east.at(x_mm, y_mm), self._noise_mm),
            gauss(y_mm + north.at(x_mm, y_mm), self._noise_mm),
            gauss(heading_deg + turn.at(x_mm, y_mm), _NOISE_DEG) % 360.0,
        )


class _Swell:
    """An error that changes smoothly over the mat, like that of a slightly wrong lens model."""

    def __init__(self, sigma: float, span_mm: float, rng: Random) -> None:
        direction = rng.uniform(0, math.tau)
        per_mm = math.tau / (span_mm * rng.uniform(1.0, 2.5))
        self._per_mm = per_mm * math.cos(direction), per_mm * math.sin(direction)
        self._phase = rng.uniform(0, math.tau)
        self._height = sigma * math.sqrt(2)

    def at(self, x_mm: float, y_mm: float) -> float:
        return self._height * math.sin(
            self._phase + x_mm * self._per_mm[0] + y_mm * self._per_mm[1]
        )
