"""The control law for one leg of a robot that only takes wheel efforts. No I/O and no clock.

The newest picture shows the robot as it was before the last `delay_s` of commands took effect.
So we play those commands forward from the picture (a Smith predictor), which gives the pose where
the robot would come to rest if stopped now, and steer and stop by that.
"""

import math
from typing import NamedTuple

from calibration.pose import Pose, wrap_deg
from calibration.wheels import DRIVE_MM_S, Pair, Stretch, WheelModel
from controller.motion.course import STEERABLE_MM, Drive, Leg, Turn
from controller.motion.efforts import TURN_DEG_S, Efforts
from drivers.base import Profile
from vision.sightings import Sighting

# Guesses that hold over the simulator's range of robots, unless a line gives another origin.
_SHORT_LEG_S = 0.25  # short legs go slower, so that link jitter costs less distance
_SHORTEST_PULSE_S = 0.02
_SPIN_UP_S = 0.12  # pictures of a robot that is still gathering speed predict badly
# The weight of each new picture; the rest averages out its timing jitter. A turn is so short that
# the model knows it better. These and the steering are tuned on both kinds of simulated body.
_DRIVE_TRUST, _TURN_TRUST = 0.5, 0.15
_OVERRUN = 1.25  # stop and look after this share of the expected travel, whatever pictures say
_OVERRUN_DEG = 10.0  # and the wheel travel of this turn
_GAIN_PRIOR_MM, _MOST_GAIN = 60.0, 1.4
_FARTHEST_AIM_MM = 250.0  # or a long drive would put off coming back to its line
_PULSE_ROUNDS = 6  # of finding a pulse's length, on which what starting adds depends
_FASTEST_TURN = 1.25  # a faster one is over before a picture shows it, and needs correcting


class _Steering(NamedTuple):
    every_s: float
    look_ahead_mm: float
    """With less, steering at that rate oscillates at cruising speed."""
    veer_prior_mm: float
    """A veer is half believed once it has shown for so far."""
    tightest_radius_mm: float
    """It must outweigh a veer, and the same mismatch of wheels bends a narrow robot more."""


_CALM = _Steering(0.1, 100.0, 50.0, 300.0)
_BRISK = _Steering(0.06, 70.0, 60.0, 150.0)  # for toios, which get a command with every picture
_NARROW_MM = 50.0  # on such a track, slip turns a robot faster than calm steering mends it


class LegSteering:
    """Call `command` with each new picture, and `sent` with what was granted of it."""

    def __init__(
        self, leg: Leg, start: Pose, model: WheelModel, profile: Profile, speed: float = 1.0
    ) -> None:
        self.stretches: list[Stretch] = []
        self.rest = start
        """Where the robot would come to rest if it were stopped now."""
        self.seen_share = 0.0
        """How much of that comes from pictures, and not from the model alone."""
        self._leg = leg
        self._start = start
        self._model = model
        self._track_mm = profile.track_mm
        self._steering = _BRISK if profile.track_mm < _NARROW_MM else _CALM
        self._most_effort = Efforts.of(profile, speed).most
        self._mm_per_deg = math.radians(profile.track_mm / 2)
        self._rest_s = self._steered_s = self._seen_s = -math.inf
        self._turned_deg = 0.0
        self._veer_deg_per_mm = 0.0
        self._gain = 1.0
        """True speed over the model's, as far as this leg has shown."""
        self._first_seen: tuple[Pose, float] | None = None
        if isinstance(leg, Turn):
            length_mm = leg.angle_deg * self._mm_per_deg
            fastest_mm_s = min(speed, _FASTEST_TURN) * TURN_DEG_S * self._mm_per_deg
        else:
            length_mm, fastest_mm_s = leg.distance_mm, speed * DRIVE_MM_S
        self._sign = math.copysign(1, length_mm)
        self._length_mm = abs(length_mm)
        self._speed_mm_s = fastest_mm_s
        if not (isinstance(leg, Drive) and leg.is_brisk):
            self._speed_mm_s = max(1.0, min(fastest_mm_s, self._length_mm / _SHORT_LEG_S))
        self._efforts = self._choose_efforts()

    @property
    def wheel_speed_mm_s(self) -> float:
        """More than was asked for, if the motors will not start at that."""
        return self._gain * sum(map(abs, self._model.speeds_mm_s(self._efforts))) / 2

    def overshoot_mm(self, end: Pose) -> float:
        """How much farther the wheels went than they were expected to when they were stopped."""
        expected = self.rest.advanced(*self._arc(*self._travel_mm(self._rest_s, math.inf)))
        if isinstance(self._leg, Turn):
            return self._sign * expected.turn_deg(end) * self._mm_per_deg
        return self._sign * expected.offset_mm(end)[0]

    def command(self, seen: Sighting | None, now_s: float) -> tuple[Pair, float]:
        """The efforts, and for how long; no time at all once the leg is done."""
        if not self.stretches:
            self._steered_s = self._rest_s = now_s
            self._roll(*self._start_mm())
            return self._efforts, max(_SHORTEST_PULSE_S, self._time_left_s())

        last = self.stretches[-1]
        self.stretches[-1] = last._replace(end_s=min(last.end_s, now_s))
        self._roll(*self._travel_mm(self._rest_s, now_s))
        self._rest_s = now_s
        if seen and seen.time_s > self._seen_s:
            self._seen_s = seen.time_s
            self._correct(seen, now_s)
        is_due = now_s - self._steered_s >= self._steering.every_s
        if is_due and self._time_left_s() > _SPIN_UP_S:
            self._efforts, self._steered_s = self._choose_efforts(), now_s
        return self._efforts, self._time_left_s()

    def sent(self, efforts: Pair, now_s: float, for_s: float) -> None:
        if self.stretches and self.stretches[-1][1:] == (now_s, efforts):
            now_s, for_s = (begun_s := self.stretches.pop().start_s), now_s + for_s - begun_s
        self.stretches.append(Stretch(now_s, now_s + for_s, efforts))

    def _start_mm(self) -> Pair:
        for_s = bare_s = self._time_left_s()
        left_way, right_way = (math.copysign(1, it) for it in self._efforts)
        for _ in range(_PULSE_ROUNDS):
            added_mm = self._model.start_mm(self._efforts, for_s)
            along_mm = (left_way * added_mm[0] + right_way * added_mm[1]) / 2
            for_s = max(_SHORTEST_PULSE_S, bare_s - along_mm / self.wheel_speed_mm_s)
        return added_mm

    def _choose_efforts(self) -> Pair:
        speed_mm_s = self._sign * self._speed_mm_s
        if isinstance(self._leg, Turn):
            return self._model.efforts((-speed_mm_s, speed_mm_s), self._most_effort)
        bend_mm_s = self._speed_mm_s * self._curvature_per_mm(self._leg) * self._track_mm / 2
        wanted_mm_s = speed_mm_s - bend_mm_s, speed_mm_s + bend_mm_s
        return self._model.efforts(wanted_mm_s, self._most_effort)

    def _curvature_per_mm(self, leg: Drive) -> float:
        """The start of the cubic that reaches the end pose with no sideways or heading error."""
        if self._length_mm < STEERABLE_MM / 2:
            return 0.0
        ahead_mm, left_mm = leg.end.offset_mm(self.rest)
        askew = math.radians(leg.end.turn_deg(self.rest))
        faster = max(1.0, self._speed_mm_s / DRIVE_MM_S)
        ahead_mm = min(abs(ahead_mm), _FARTHEST_AIM_MM * faster)
        reach_mm = max(self._steering.look_ahead_mm * faster, ahead_mm)
        left_mm *= (ahead_mm / reach_mm) ** 2  # a late swerve would only make it arrive askew
        curvature = -6 * self._sign * left_mm / reach_mm**2 - 4 * askew / reach_mm
        curvature -= math.radians(self._veer_deg_per_mm)
        most = 1 / self._steering.tightest_radius_mm
        return max(-most, min(most, curvature))

    def _time_left_s(self) -> float:
        if isinstance(self._leg, Turn):
            left_mm = self._length_mm - self._sign * self._turned_deg * self._mm_per_deg
        else:
            left_mm = -self._sign * self._leg.end.offset_mm(self.rest)[0]
        spent_mm = sum(map(abs, self._travel_mm(-math.inf, math.inf))) / 2 / self._gain
        most_mm = _OVERRUN * self._length_mm + _OVERRUN_DEG * self._mm_per_deg
        left_mm = min(left_mm, most_mm - spent_mm)
        return max(0.0, left_mm / self.wheel_speed_mm_s)

    def _travel_mm(self, from_s: float, until_s: float) -> Pair:
        left_mm = right_mm = 0.0
        for start_s, end_s, efforts in self.stretches:
            if (overlap_s := min(end_s, until_s) - max(start_s, from_s)) > 0:
                left_mm_s, right_mm_s = self._model.speeds_mm_s(efforts)
                left_mm += left_mm_s * overlap_s
                right_mm += right_mm_s * overlap_s
        return self._gain * left_mm, self._gain * right_mm

    def _arc(self, left_mm: float, right_mm: float) -> tuple[float, float]:
        """Distance and turn for this wheel travel."""
        distance_mm = (left_mm + right_mm) / 2
        turn_deg = math.degrees((right_mm - left_mm) / self._track_mm)
        return distance_mm, turn_deg + self._veer_deg_per_mm * abs(distance_mm)

    def _roll(self, left_mm: float, right_mm: float) -> None:
        distance_mm, turn_deg = self._arc(left_mm, right_mm)
        self.rest = self.rest.advanced(distance_mm, turn_deg)
        self._turned_deg += turn_deg

    def _correct(self, seen: Sighting, now_s: float) -> None:
        shown_s = seen.time_s - self._model.delay_s
        if shown_s < self.stretches[0].start_s + _SPIN_UP_S:
            return
        if isinstance(self._leg, Drive):
            self._judge_speed(seen.pose, shown_s)
            distance_mm, expected_deg = self._arc(*self._travel_mm(-math.inf, shown_s))
            surprise_deg = self._start.turn_deg(seen.pose) - expected_deg
            prior_mm = self._steering.veer_prior_mm
            self._veer_deg_per_mm += (surprise_deg - self._veer_deg_per_mm * prior_mm) / (
                abs(distance_mm) + prior_mm
            )
        predicted = seen.pose.advanced(*self._arc(*self._travel_mm(shown_s, now_s)))
        lead_s = self._model.lead_s(self._efforts)
        lead_mm = (lead_s * it for it in self._model.speeds_mm_s(self._efforts))
        predicted = predicted.advanced(*self._arc(*lead_mm))
        trust = _TURN_TRUST if isinstance(self._leg, Turn) else _DRIVE_TRUST
        self.seen_share += trust * (1 - self.seen_share)
        turn_deg = trust * wrap_deg(predicted.heading_deg - self.rest.heading_deg)
        self._turned_deg += turn_deg
        self.rest = Pose(
            self.rest.x_mm + trust * (predicted.x_mm - self.rest.x_mm),
            self.rest.y_mm + trust * (predicted.y_mm - self.rest.y_mm),
            self.rest.heading_deg + turn_deg,
        )

    def _judge_speed(self, pose: Pose, shown_s: float) -> None:
        """From two pictures of the drive, so that a wrong delay does not pass for a wrong speed."""
        first, first_s = self._first_seen = self._first_seen or (pose, shown_s)
        expected_mm = abs(sum(self._travel_mm(first_s, shown_s))) / 2 / self._gain
        self._gain = (first.distance_mm(pose) + _GAIN_PRIOR_MM) / (expected_mm + _GAIN_PRIOR_MM)
        self._gain = max(1 / _MOST_GAIN, min(_MOST_GAIN, self._gain))
