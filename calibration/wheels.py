"""Predicting and learning what a robot without encoders does with its wheel efforts."""

import math
from collections.abc import Sequence
from dataclasses import astuple
from typing import NamedTuple

from calibration.motion import Wheel, WheelCalibration, Wiring
from calibration.pose import Pose
from calibration.regression import Regression

Pair = tuple[float, float]
"""Left wheel, right wheel; positive is forward."""

DRIVE_MM_S = 150.0
"""At speed 1. Our choice: slow enough for children to follow, and for sharp pictures of the tag."""

# In the order of Wheel's speed terms. Guesses, wide enough for the motors of any classroom robot.
_NEW_SIGMAS = (80.0, 200.0, 45.0, 6.0, 5.0, 4.0)
_REMEMBERED_SIGMAS = (10.0, 60.0, 6.0, 3.0, 1.5, 1.5)
_DRIFTS = (0.7, 2.0, 0.4, 0.2, 0.05, 0.05)
_HELD_NEW_SIGMAS = (20.0, 0.0, 8.0, 2.0, 3.0, 1.0)  # a speed loop leaves only tyres and inertia
_HELD_REMEMBERED_SIGMAS = (4.0, 0.0, 3.0, 1.0, 1.5, 0.5)
_HELD_DRIFTS = (0.3, 0.0, 0.3, 0.1, 0.05, 0.02)
# As multiples of a model's least effort. mBots hum at PWM 50, and their owners report needing
# 70-100, and more to spin.
_FIRST_FRICTION, _FIRST_SCRUB, _FIRST_START = 5 / 6, 1 / 3, 1.75
_FIRST_DELAY_S = 0.3
_SPIN_UP_S = 0.1  # a time constant; a shorter move gets only part of what starting adds
_NEW_LEAD_SIGMAS_S, _REMEMBERED_LEAD_SIGMAS_S = (0.03, 0.025, 0.03), (0.015, 0.01, 0.02)
_LEAD_DRIFTS_S, _LEAD_NOISE_S = (0.002, 0.002, 0.002), 0.018
_NOISE_MM = 2.0  # link jitter of 15 ms at cruising speed
_LEAST_NOISE_MM = 0.5  # two sightings at rest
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


class WheelModel:
    """Each wheel's speed is linear in its effort, above the effort that starts it.

    If the wheels hold their speed, the line goes through zero, and every term grows with the
    effort: a robot that spins at 25 mm/s coasts far less than when it drives at 150.
    """

    def __init__(
        self,
        top_speed_mm_s: float,
        least_effort: float,
        known: WheelCalibration | None = None,
        *,
        holds_speed: bool = False,
    ) -> None:
        self._holds_speed = holds_speed
        new, remembered, drifts = (
            (_HELD_NEW_SIGMAS, _HELD_REMEMBERED_SIGMAS, _HELD_DRIFTS)
            if holds_speed
            else (_NEW_SIGMAS, _REMEMBERED_SIGMAS, _DRIFTS)
        )
        sigmas = remembered if known else new
        lead_sigmas_s = _REMEMBERED_LEAD_SIGMAS_S if known else _NEW_LEAD_SIGMAS_S
        if known is None:
            wheel = _first_guess(top_speed_mm_s, least_effort, holds_speed)
            known = WheelCalibration(Wiring(), wheel, wheel, _FIRST_DELAY_S)
        self.wiring = known.wiring
        self.delay_s = known.delay_s
        self.fastest_mm_s = known.fastest_mm_s
        self.start_efforts = [known.left.start_effort, known.right.start_effort]
        self._leads = Regression(known.leads_s, lead_sigmas_s, _LEAD_DRIFTS_S)
        self._fits = [
            Regression(astuple(it)[1:], sigmas, drifts) for it in (known.left, known.right)
        ]

    @property
    def calibration(self) -> WheelCalibration:
        left, right = (Wheel(self.start_efforts[i], *self._fits[i].weights) for i in (0, 1))
        turn_s, drive_s, fast_s = self._leads.weights
        return WheelCalibration(
            self.wiring,
            left,
            right,
            self.delay_s,
            None,
            (turn_s, drive_s, fast_s),
            self.fastest_mm_s,
        )

    def speeds_mm_s(self, efforts: Pair) -> Pair:
        left, right = (
            math.copysign(max(1.0, self._fits[i].predict(self._terms(efforts, i))), efforts[i])
            for i in (0, 1)
        )
        return left, right

    def start_mm(self, efforts: Pair, for_s: float) -> Pair:
        """What a move of that length that begins with these efforts adds to speed times time."""
        left, right = (
            math.copysign(1, efforts[i])
            * self._fits[i].predict(self._start_terms(efforts, i, for_s))
            for i in (0, 1)
        )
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
            half_mm_s = fit.predict(self._terms(halves, side))
            gain_mm_s = 2 * half_mm_s if self._holds_speed else fit.weights[1]
            missing_mm_s = abs(wanted_mm_s[side]) * scale - half_mm_s
            size = 0.5 + missing_mm_s / max(_LEAST_GAIN_MM_S, gain_mm_s)
            size = min(most_effort, max(self.start_efforts[side], size))
            return math.copysign(size, wanted_mm_s[side])

        return effort(0), effort(1)

    def lead_s(self, efforts: Pair) -> float:
        return self._leads.predict(self._lead_terms(efforts))

    def learn_lead(self, efforts: Pair, late_s: float, share: float) -> None:
        """A move was stopped too late, by a guess of which this share came from pictures."""
        terms = [share * it for it in self._lead_terms(efforts)]
        self._leads.learn(terms, self._leads.predict(terms) + late_s, _LEAD_NOISE_S)

    def travel_mm(self, move: Sequence[Stretch]) -> Pair:
        along_mm = (max(0.0, self._fits[i].predict(self._move_terms(move, i))) for i in (0, 1))
        left, right = map(math.copysign, along_mm, move[0].efforts)
        return left, right

    def learn(
        self, move: Sequence[Stretch], side: int, travel_mm: float, error_mm: float = 0.0
    ) -> None:
        """From one move, rest to rest, in which this wheel kept its direction.

        `error_mm` is that of the measurement, if it was not a camera's.
        """
        along_mm = travel_mm * math.copysign(1, move[0].efforts[side])
        jitter_mm = max(_LEAST_NOISE_MM, _NOISE_MM * self._size(move[0].efforts[side]))
        noise_mm = math.hypot(jitter_mm + _SLIP * abs(travel_mm), error_mm)
        self._fits[side].learn(self._move_terms(move, side), along_mm, noise_mm)

    def _size(self, effort: float) -> float:
        """Of a term, beside its size at half effort."""
        return 2 * abs(effort) if self._holds_speed else 1.0

    def _terms(self, efforts: Pair, side: int) -> tuple[float, ...]:
        effort, spinning = efforts[side], efforts[0] * efforts[1] < 0
        size, above_half = self._size(effort), 0.0 if self._holds_speed else abs(effort) - 0.5
        return size, above_half, size * spinning, size * (effort < 0), 0.0, 0.0

    def _lead_terms(self, efforts: Pair) -> tuple[float, float, float]:
        if efforts[0] * efforts[1] < 0:
            return 1.0, 0.0, 0.0
        return 0.0, 1.0, abs(sum(self.speeds_mm_s(efforts))) / 2 / DRIVE_MM_S - 1

    def _start_terms(self, efforts: Pair, side: int, for_s: float) -> list[float]:
        share = self._size(efforts[side]) * -math.expm1(-for_s / _SPIN_UP_S)
        return [0.0, 0.0, 0.0, 0.0, share, share * (efforts[0] * efforts[1] < 0)]

    def _move_terms(self, move: Sequence[Stretch], side: int) -> list[float]:
        totals = self._start_terms(move[0].efforts, side, move[-1].end_s - move[0].start_s)
        for start_s, end_s, efforts in move:
            for i, term in enumerate(self._terms(efforts, side)):
                totals[i] += term * (end_s - start_s)
        return totals


def _first_guess(top_mm_s: float, least_effort: float, holds_speed: bool) -> Wheel:
    if holds_speed:
        return Wheel(least_effort, top_mm_s / 2, top_mm_s, 0.0, 0.0, 0.0)
    half_mm_s = top_mm_s * (0.5 - _FIRST_FRICTION * least_effort)
    spin_mm_s = -top_mm_s * _FIRST_SCRUB * least_effort
    return Wheel(min(1.0, _FIRST_START * least_effort), half_mm_s, top_mm_s, spin_mm_s, 0.0, 0.0)
