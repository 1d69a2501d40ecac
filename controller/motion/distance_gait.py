"""The gait of robots that count their own moves."""

import math

from calibration.motion import DistanceCalibration
from calibration.pose import Pose
from calibration.regression import Regression
from controller.motion.course import Drive, Handling, Leg, Turn
from controller.motion.gait import MOVED_MM, Gait, Observed, nudged_delay_s
from controller.motion.mount import Mount
from controller.motion.safety import Leash

# Guesses that hold over the simulator's range of robots, unless a line gives another origin.
_PROBE_TURN_DEG = 15.0
_PROBE_STEP_MM = 12.0
_PROBE_TRIES = 3
_GAIN_SIGMA = 0.1  # these robots are rarely a tenth out; a guess
_GAIN_DRIFT = 0.002
_EXTRA_SIGMA = 2.0
_EXTRA_DRIFT = 0.05
_LEAST_SHARE = 0.2  # of a tiny leg is commanded, even if coasting should do it all
_VEER_SIGMA_DEG_PER_M = 20.0
_VEER_DRIFT_DEG_PER_M = 0.3
_NOISE = 0.8  # millimetres or degrees: two sightings at rest, and a command's rounding
_SLIP = 0.01


class DistanceGait(Gait):
    def __init__(self, leash: Leash, known: DistanceCalibration | None) -> None:
        super().__init__(leash, Mount(wheels_are_equal=True))
        self._known = known
        self._adopt(known or DistanceCalibration())

    def _adopt(self, values: DistanceCalibration) -> None:
        sigmas, drifts = (_GAIN_SIGMA, _EXTRA_SIGMA), (_GAIN_DRIFT, _EXTRA_DRIFT)
        self._drive = Regression((values.drive_gain, values.drive_extra_mm), sigmas, drifts)
        self._turn = Regression((values.turn_gain, values.turn_extra_deg), sigmas, drifts)
        self._veer = Regression(
            [values.veer_deg_per_m], [_VEER_SIGMA_DEG_PER_M], [_VEER_DRIFT_DEG_PER_M]
        )
        self._delay_s = values.delay_s

    @property
    def handling(self) -> Handling:
        return Handling(steers=False, veer_deg_per_m=self._veer.weights[0])

    @property
    def calibration(self) -> DistanceCalibration:
        (drive_gain, extra_mm), (turn_gain, extra_deg) = self._drive.weights, self._turn.weights
        return DistanceCalibration(
            drive_gain, turn_gain, extra_mm, extra_deg, self._veer.weights[0], self._delay_s
        )

    async def move(self, leg: Leg, start: Pose) -> None:
        if isinstance(leg, Turn):
            self._leash.begin(start, self._delay_s)
            await self._leash.turn(self._command(leg))
        else:
            self._leash.begin(start, self._delay_s, leg.end)
            await self._leash.drive(self._command(leg))

    async def twitch(self) -> bool:
        async def spin(start: Pose) -> None:
            self._leash.begin(start, DistanceCalibration.delay_s)
            await self._leash.turn(_PROBE_TURN_DEG)

        return (await self._probe(spin)).moved

    async def introduce(self) -> bool:
        async def spin(start: Pose) -> None:
            self._leash.begin(start, DistanceCalibration.delay_s)
            await self._leash.turn(_PROBE_TURN_DEG)

        async def step(start: Pose) -> None:
            self._leash.begin(start, DistanceCalibration.delay_s)
            await self._leash.drive(_PROBE_STEP_MM)

        probes = []
        for move in spin, step:
            for _ in range(_PROBE_TRIES):
                observed = await self._probe(move)
                if move is step:
                    self._check_tag_faces_front(observed)
                if min(map(abs, observed.wheels_mm)) > MOVED_MM:
                    break
            else:
                raise self._does_not_move()
            probes.append(observed)

        self._learn_mount(probes[0])
        turn_sign = math.copysign(1, probes[0].turn_deg)
        drive_sign = math.copysign(1, probes[1].distance_mm)
        known = self._known
        familiar = bool(known and known.turn_gain * turn_sign > 0 < known.drive_gain * drive_sign)
        if not familiar:
            self._adopt(DistanceCalibration(drive_sign, turn_sign))
        self._delay_s = probes[0].onset_s or self._delay_s
        return familiar

    def _fit(self, leg: Leg) -> tuple[Regression, float]:
        """The model for this kind of leg, and how far the leg goes."""
        return (
            (self._turn, leg.angle_deg) if isinstance(leg, Turn) else (self._drive, leg.distance_mm)
        )

    def _command(self, leg: Leg) -> float:
        fit, wanted = self._fit(leg)
        gain, extra = fit.weights
        return math.copysign(max(abs(wanted) - extra, _LEAST_SHARE * abs(wanted)), wanted) / gain

    def _learn(self, leg: Leg, observed: Observed) -> None:
        fit, wanted = self._fit(leg)
        got = observed.distance_mm if isinstance(leg, Drive) else observed.turn_deg
        if self._leash.cut_short or abs(got - wanted) > abs(wanted) / 2 + 3 * _EXTRA_SIGMA:
            return  # stopped, held or nudged: nothing to do with its gain
        fit.learn((self._command(leg), math.copysign(1, wanted)), got, _NOISE + _SLIP * abs(got))
        if isinstance(leg, Drive):
            self._veer.learn([got / 1000], observed.turn_deg, _NOISE + _SLIP * abs(got) / 2)
        if onset_s := observed.onset_s:
            self._delay_s = nudged_delay_s(self._delay_s, onset_s)
