"""Finding how far a tag sits from the point that its robot turns about."""

import math

from calibration.pose import Pose
from calibration.regression import Regression

_SIGMA_MM = 12.0  # a tag stuck on by eye; a guess
_DRIFT_MM = 0.05
_NOISE_MM = 1.2
_LEAST_TURN_DEG, _MOST_TURN_DEG = 8.0, 200.0


class Mount:
    """When a robot spins, an off-centre tag swings along a chord that shows its offset.

    Wheels cannot slide sideways, so an offset along the robot is always told apart. One across it
    looks just like unequal wheels; a robot whose wheels we balance learns to spin about the tag.
    """

    def __init__(self, *, wheels_are_equal: bool) -> None:
        self._ahead = Regression([0.0], [_SIGMA_MM], [_DRIFT_MM])
        self._left = Regression([0.0], [_SIGMA_MM], [_DRIFT_MM]) if wheels_are_equal else None

    @property
    def offset_mm(self) -> tuple[float, float]:
        """Ahead of the turning point, and to its left."""
        return self._ahead.weights[0], self._left.weights[0] if self._left else 0.0

    def learn(
        self, start: Pose, end: Pose, turn_deg: float, allowed_mm: tuple[float, float]
    ) -> None:
        """From a turn on the spot, whose poses already allowed for an offset of `allowed_mm`."""
        if not _LEAST_TURN_DEG < abs(turn_deg) < _MOST_TURN_DEG:
            return
        chord = 2 * math.sin(math.radians(turn_deg) / 2)
        along_mm, across_mm = start.advanced(0, turn_deg / 2).offset_mm(end)
        self._ahead.learn([chord], across_mm + chord * allowed_mm[0], _NOISE_MM)
        if self._left:
            self._left.learn([chord], chord * allowed_mm[1] - along_mm, _NOISE_MM)
