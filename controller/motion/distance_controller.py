"""Driving robots that count their own moves."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import replace

from calibration.motion import DistanceCalibration
from calibration.pose import Pose
from calibration.regression import Regression
from controller.motion.course import Drive, Leg, Turn
from controller.motion.drive_controller import DriveController, nudged_delay_s
from controller.motion.faults import MadeNoSense
from controller.motion.mount import About, MountFit, blames_plugs
from controller.motion.observing import Observed, does_not_move, probe
from controller.motion.safety import MotionLimiter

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


class DistanceController(DriveController):
    _turns_about = About.MIDDLE

    def __init__(self, limiter: MotionLimiter, known: DistanceCalibration | None) -> None:
        super().__init__(limiter, known)
        self._known = known
        self._adopt(known or DistanceCalibration())

    def _adopt(self, values: DistanceCalibration) -> None:
        sigmas, drifts = (_GAIN_SIGMA, _EXTRA_SIGMA), (_GAIN_DRIFT, _EXTRA_DRIFT)
        self._drive = Regression((values.drive_gain, values.drive_extra_mm), sigmas, drifts)
        self._turn = Regression((values.turn_gain, values.turn_extra_deg), sigmas, drifts)
        self._veer = Regression(
            [values.veer_deg_per_m], [_VEER_SIGMA_DEG_PER_M], [_VEER_DRIFT_DEG_PER_M]
        )
        self.delay_s = values.delay_s

    @property
    def veer_deg_per_m(self) -> float:
        return self._veer.weights[0]

    @property
    def calibration(self) -> DistanceCalibration:
        (drive_gain, extra_mm), (turn_gain, extra_deg) = self._drive.weights, self._turn.weights
        return DistanceCalibration(
            drive_gain,
            turn_gain,
            extra_mm,
            extra_deg,
            self._veer.weights[0],
            self.delay_s,
            self._fit.mount,
        )

    async def move(self, leg: Leg, start: Pose, speed: float = 1.0) -> None:
        limiter, usual_mm_s = self._limiter, self._limiter.profile.top_speed_mm_s
        speed = limiter.allow_speed(speed, self.delay_s, usual_mm_s)
        if isinstance(leg, Turn):
            limiter.begin(start, self.delay_s)
            await limiter.turn(self._command(leg))
            return
        if leg.aim_deg and not limiter.aims:
            await self.move(Turn(leg.aim_deg), start, speed)
            if limiter.cut_short:
                return
        limiter.begin(start, self.delay_s, leg.end, speed * usual_mm_s)
        await limiter.drive(self._command(leg), leg.aim_deg / self._turn.weights[0])

    async def twitch(self) -> bool:
        return await self._probe(self._limiter.turn, _PROBE_TURN_DEG, insist=False) is not None

    async def introduce(self) -> bool:
        limiter, known = self._limiter, self._known
        spin = await self._probe(limiter.turn, _PROBE_TURN_DEG)
        step = spin and await self._probe(limiter.drive, _PROBE_STEP_MM)
        if spin is None or step is None:
            raise does_not_move(limiter.name)
        probes, turn_sign = [(spin, About.MIDDLE), (step, None)], math.copysign(1, spin.turn_deg)
        fit = MountFit(replace(self._fit.mount, height_mm=None))
        fit.take(probes)
        if not fit.mount.is_plausible:
            raise MadeNoSense(limiter.name)
        familiar = bool(
            known
            and fit.agrees_with(self._fit.mount)
            and known.turn_gain * turn_sign > 0 < known.drive_gain * step.distance_mm
        )
        if familiar:
            self._fit.take(probes)
            self._adopt_fit(self._fit)
        else:
            if step.under(fit.mount).distance_mm < 0:
                fit.flip()
            swapped = blames_plugs(limiter.profile, fit.mount.flipped())
            if swapped:
                fit.flip()
            self._known = None
            self._adopt_fit(fit)
            self._adopt(DistanceCalibration(-1.0 if swapped else 1.0, turn_sign))
        self.delay_s = spin.onset_s or self.delay_s
        return familiar

    async def _probe(
        self, command: Callable[[float], Awaitable[None]], size: float, *, insist: bool = True
    ) -> Observed | None:
        """Unless we `insist`, it is only made again if the tag was lost before it could show."""

        async def move(start: Pose) -> None:
            self._limiter.begin(start, self._limiter.answer_s or DistanceCalibration.delay_s)
            await command(size)

        async with self._limiter.alone_if_unknown():
            for _ in range(_PROBE_TRIES):
                if (observed := await probe(self._limiter, move)).moved:
                    return observed
                if not insist and not self._limiter.cut_short:
                    break
        return None

    def _model(self, leg: Leg) -> tuple[Regression, float]:
        """The model for this kind of leg, and how far the leg goes."""
        return (
            (self._turn, leg.angle_deg) if isinstance(leg, Turn) else (self._drive, leg.distance_mm)
        )

    def _command(self, leg: Leg) -> float:
        fit, wanted = self._model(leg)
        gain, extra = fit.weights
        return math.copysign(max(abs(wanted) - extra, _LEAST_SHARE * abs(wanted)), wanted) / gain

    def _learn(self, leg: Leg, observed: Observed) -> None:
        fit, wanted = self._model(leg)
        got = observed.distance_mm if isinstance(leg, Drive) else observed.turn_deg
        if self._limiter.cut_short or abs(got - wanted) > abs(wanted) / 2 + 3 * _EXTRA_SIGMA:
            return  # stopped, held or nudged: nothing to do with its gain
        fit.learn((self._command(leg), math.copysign(1, wanted)), got, _NOISE + _SLIP * abs(got))
        if isinstance(leg, Drive):
            veer_deg = observed.turn_deg - leg.aim_deg
            self._veer.learn([got / 1000], veer_deg, _NOISE + _SLIP * abs(got) / 2)
        if not observed.stall_s and (onset_s := self._seen_delay_s(leg, observed)):
            self.delay_s = nudged_delay_s(self.delay_s, onset_s)

    def _seen_delay_s(self, leg: Leg, observed: Observed) -> float | None:
        is_aimed = isinstance(leg, Drive) and leg.aim_deg  # and a small turn is slow to show
        return None if is_aimed else observed.onset_s
