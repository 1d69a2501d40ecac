"""Predicting and learning what a robot without encoders does with its wheel efforts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from calibration.motion import Wheel, WheelCalibration, Wiring
from calibration.pose import Pose
from calibration.regression import Regression

Pair = tuple[float, float]
"""Left wheel, right wheel; positive is forward."""

# In the order of Wheel's speed terms. Guesses, wide enough for the motors of any classroom robot;
# the first three are fractions of the model's top speed.
_FIRST_GUESS = (0.3, 1.0, -0.08)
_NEW_SIGMAS = (80.0, 200.0, 35.0, 6.0, 3.0)
_REMEMBERED_SIGMAS = (10.0, 60.0, 6.0, 3.0, 1.5)
_DRIFTS = (0.7, 2.0, 0.4, 0.2, 0.05)
_FIRST_START_EFFORT = 0.42  # mBot owners report needing PWM 70-100 of 255, and more to spin
_FIRST_DELAY_S = 0.3
_NOISE_MM = 2.0  # link jitter of 15 ms at cruising speed
_SLIP = 0.01
_LEAST_GAIN_MM_S = 60.0  # noise must not teach that more effort is slower


class Stretch(NamedTuple):
    """A time during which the wheels were given these efforts."""

    start_s: float
    end_s: float
    efforts: Pair


def wheel_travel_mm(before: Pose, after: Pose, turn_deg: float, track_mm: float) -> Pair:
    """How far each wheel rolled, if the robot followed one arc from `before` to `after`."""
    half = math.radians(turn_deg) / 2
    chord_mm, _ = before._replace(heading_deg=before.heading_deg + turn_deg / 2).offset_mm(after)
    arc_mm = chord_mm * (half / math.sin(half) if 0 < abs(half) < 2 else 1.0)
    return arc_mm - half * track_mm, arc_mm + half * track_mm


def _terms(efforts: Pair, side: int) -> tuple[float, ...]:
    spinning = efforts[0] * efforts[1] < 0
    return 1.0, abs(efforts[side]) - 0.5, float(spinning), float(efforts[side] < 0), 0.0


class WheelModel:
    """Each wheel's speed is linear in its effort, above the effort that starts it."""

    def __init__(self, top_speed_mm_s: float, known: WheelCalibration | None = None) -> None:
        if known is None:
            half, gain, spin = (top_speed_mm_s * share for share in _FIRST_GUESS)
            wheel = Wheel(_FIRST_START_EFFORT, half, gain, spin, 0.0, 0.0)
            known, sigmas = WheelCalibration(Wiring(), wheel, wheel, _FIRST_DELAY_S), _NEW_SIGMAS
        else:
            sigmas = _REMEMBERED_SIGMAS
        self.wiring = known.wiring
        self.delay_s = known.delay_s
        self.start_efforts = [known.left.start_effort, known.right.start_effort]
        self._fits = [
            Regression(
                (w.half_effort_mm_s, w.gain_mm_s, w.spin_mm_s, w.reverse_mm_s, w.start_mm),
                sigmas,
                _DRIFTS,
            )
            for w in (known.left, known.right)
        ]

    @property
    def calibration(self) -> WheelCalibration:
        left, right = (Wheel(self.start_efforts[i], *self._fits[i].weights) for i in (0, 1))
        return WheelCalibration(self.wiring, left, right, self.delay_s)

    def speeds_mm_s(self, efforts: Pair) -> Pair:
        left, right = (
            math.copysign(max(1.0, self._fits[i].predict(_terms(efforts, i))), efforts[i])
            for i in (0, 1)
        )
        return left, right

    def start_mm(self, efforts: Pair) -> Pair:
        """What a move that begins with these efforts adds to speed times time."""
        left, right = (self._fits[i].weights[-1] * math.copysign(1, efforts[i]) for i in (0, 1))
        return left, right

    def efforts(self, wanted_mm_s: Pair, most_effort: float) -> Pair:
        """Efforts for these speeds, or for the nearest in the same ratio that both wheels reach."""

        def scales(left: float, right: float) -> list[float]:
            signed = math.copysign(left, wanted_mm_s[0]), math.copysign(right, wanted_mm_s[1])
            return [v / w for v, w in zip(self.speeds_mm_s(signed), wanted_mm_s, strict=True)]

        scale = min(max(1.0, *scales(*self.start_efforts)), *scales(most_effort, most_effort))
        halves = math.copysign(0.5, wanted_mm_s[0]), math.copysign(0.5, wanted_mm_s[1])

        def effort(side: int) -> float:
            fit = self._fits[side]
            missing_mm_s = abs(wanted_mm_s[side]) * scale - fit.predict(_terms(halves, side))
            size = 0.5 + missing_mm_s / max(_LEAST_GAIN_MM_S, fit.weights[1])
            size = min(most_effort, max(self.start_efforts[side], size))
            return math.copysign(size, wanted_mm_s[side])

        return effort(0), effort(1)

    def travel_mm(self, move: Sequence[Stretch]) -> Pair:
        left, right = (
            math.copysign(max(0.0, self._fits[i].predict(_move_terms(move, i))), move[0].efforts[i])
            for i in (0, 1)
        )
        return left, right

    def learn(
        self, move: Sequence[Stretch], side: int, travel_mm: float, error_mm: float = 0.0
    ) -> None:
        """From one move, rest to rest, in which this wheel kept its direction.

        `error_mm` is that of the measurement, if it was not a camera's.
        """
        along_mm = travel_mm * math.copysign(1, move[0].efforts[side])
        noise_mm = math.hypot(_NOISE_MM + _SLIP * abs(travel_mm), error_mm)
        self._fits[side].learn(_move_terms(move, side), along_mm, noise_mm)


def _move_terms(move: Sequence[Stretch], side: int) -> list[float]:
    totals = [0.0, 0.0, 0.0, 0.0, 1.0]
    for start_s, end_s, efforts in move:
        for i, term in enumerate(_terms(efforts, side)):
            totals[i] += term * (end_s - start_s)
    return totals
