"""Driving robots that only take wheel efforts."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

from calibration.motion import Mount, WheelCalibration, Wiring
from calibration.pose import Pose, wrap_deg
from calibration.wheels import DRIVE_MM_S, Stretch, WheelModel
from controller.motion.course import STEERABLE_MM, Drive, Leg
from controller.motion.drive_controller import DriveController, nudged_delay_s
from controller.motion.efforts import Efforts
from controller.motion.faults import Handled, MadeNoSense
from controller.motion.mount import MountFit, blames_plugs
from controller.motion.observing import MOVED_MM, Observed, does_not_move, observe, was_handled
from controller.motion.safety import MotionLimiter
from controller.motion.steering import LegSteering
from controller.motion.wheel_probes import (
    Pivot,
    alone,
    least_pivot,
    least_spin,
    seen_delay_s,
    send,
    wait_to_renew,
    wiring_of,
)
from drivers.base import Profile

# Guesses that hold over the simulator's range of robots, unless a line gives another origin.
_START_MARGIN_STEPS = 0.4
_PIVOT_DEG = 22.0
_LEAST_PIVOT_MM = 20.0  # of one wheel; the robot's middle goes half as far
_TURNED_ROUND_DEG = 150.0
_STUCK_SHARE = 0.25
_TELLING_S = 0.12  # link jitter can swallow most of a shorter pulse
_RAISE_STEPS = 0.6
_MOST_RAISE = 0.12  # covers a battery that has lost a fifth of its voltage
_SPEED_STEP = 1.35  # beyond the fastest that it has driven; farther off, the model is a guess
_RELAX = 0.05  # share of a raised start effort that each good move gives back


class WheelController(DriveController):
    def __init__(self, limiter: MotionLimiter, known: WheelCalibration | None) -> None:
        super().__init__(limiter, known)
        self.model = _wheel_model(limiter.profile, known)
        self._efforts = Efforts.of(limiter.profile)
        self.last_move: list[Stretch] = []
        self._steering: LegSteering | None = None
        self._known = known
        self._probed_efforts = list(self.model.start_efforts)

    @property
    def calibration(self) -> WheelCalibration:
        """With the dead bands as probed: they are also raised when a robot is merely held."""
        now = self.model.calibration
        left, right = (
            replace(wheel, start_effort=effort)
            for wheel, effort in zip((now.left, now.right), self._probed_efforts, strict=True)
        )
        return replace(now, left=left, right=right, mount=self._fit.mount)

    @property
    def delay_s(self) -> float:
        return self.model.delay_s

    @delay_s.setter
    def delay_s(self, delay_s: float) -> None:
        self.model.delay_s = delay_s

    async def move(self, leg: Leg, start: Pose, speed: float = 1.0) -> None:
        limiter, model = self._limiter, self.model
        known_speed = max(1.0, _SPEED_STEP * model.fastest_mm_s / DRIVE_MM_S)
        speed = limiter.allow_speed(min(speed, known_speed), model.delay_s)
        steering = self._steering = LegSteering(leg, start, model, limiter.profile, speed)
        end = leg.end if isinstance(leg, Drive) else None
        limiter.begin(start, model.delay_s, end, steering.wheel_speed_mm_s)
        self.last_move = steering.stretches
        try:
            while True:
                now_s = self._clock()
                efforts, for_s = steering.command(
                    limiter.track.latest if limiter.track else None, now_s
                )
                granted_s = limiter.set_wheels(model.wiring.outputs(*efforts), for_s, steering.rest)
                if granted_s <= 0:
                    break
                steering.sent(efforts, now_s, granted_s)
                if not await wait_to_renew(limiter, granted_s):
                    break
        finally:
            await limiter.brake()

    def _learn(self, leg: Leg, observed: Observed) -> None:
        model, move = self.model, self.last_move
        if not move:
            return
        expected_mm, rolled_mm = model.travel_mm(move), observed.wheels_mm
        turned = [
            got / wanted > _STUCK_SHARE if wanted else abs(got) > MOVED_MM
            for got, wanted in zip(rolled_mm, expected_mm, strict=True)
        ]
        lasted_s = move[-1].end_s - move[0].start_s
        for side in 0, 1:
            start_effort = model.start_efforts[side]
            if turned[side]:
                start_effort -= _RELAX * (start_effort - self._probed_efforts[side])
            elif lasted_s > _TELLING_S or abs(rolled_mm[1 - side]) > MOVED_MM:
                start_effort = abs(move[0].efforts[side]) + _RAISE_STEPS * self._efforts.step
            model.start_efforts[side] = min(
                self._efforts.most, self._probed_efforts[side] + _MOST_RAISE, start_effort
            )
            # A pulse too short to move anything is worth learning: it shows what starting costs.
            if not self._limiter.stalled and (all(turned) or lasted_s <= _TELLING_S):
                model.learn(move, side, rolled_mm[side])
        if all(turned) and not (self._limiter.cut_short or observed.stall_s):
            self._learn_timing(observed)
            if abs(observed.distance_mm) > STEERABLE_MM:
                model.fastest_mm_s = max(model.fastest_mm_s, abs(observed.distance_mm) / lasted_s)

    def _learn_timing(self, observed: Observed) -> None:
        model, steering = self.model, self._steering
        assert steering is not None
        late_s = steering.overshoot_mm(observed.end) / steering.wheel_speed_mm_s
        model.learn_lead(self.last_move[-1].efforts, late_s, steering.seen_share)
        if delay_s := seen_delay_s(self.last_move, observed):
            model.delay_s = nudged_delay_s(model.delay_s, delay_s)

    def _seen_delay_s(self, leg: Leg, observed: Observed) -> float | None:
        return seen_delay_s(self.last_move, observed, least_mm=0.0) if self.last_move else None

    async def twitch(self) -> bool:
        self.spin_effort = await least_spin(self._limiter)
        return self.spin_effort is not None

    async def introduce(self) -> bool:
        if self._known and await self._is_as_remembered(self._known):
            return True
        known, self._known, limiter = self._known, None, self._limiter
        model = self.model = _wheel_model(limiter.profile)
        effort = self.spin_effort or await least_spin(limiter)
        if effort is None:
            raise does_not_move(limiter.name)
        pivots = [await least_pivot(limiter, motor, effort) for motor in (0, 1)]
        fit = MountFit(Mount())
        fit.take([(it.observed, it.about) for it in pivots])
        tail_first = wiring_of(_under(fit, pivots)) == Wiring().flipped()
        if tail_first and not blames_plugs(limiter.profile, fit.mount):
            fit.flip()
        if known and _is_turned_round(known, fit.mount, wiring_of(_under(fit, pivots))):
            fit.flip()
        pivots = _under(fit, pivots)
        wiring = wiring_of(pivots)
        if wiring is None or not fit.mount.is_plausible:
            raise MadeNoSense(limiter.name)
        self._adopt_fit(fit)
        model.wiring = wiring
        for pivot in pivots:
            model.start_efforts[pivot.side] = self._efforts.start(
                abs(pivot.output), _START_MARGIN_STEPS * self._efforts.step
            )
            model.learn(pivot.as_spin(), pivot.side, pivot.rolled_mm)
        self._time(pivots)
        self._probed_efforts = list(model.start_efforts)
        return False

    async def find_middle(self, start: Pose) -> Pose:
        """One wheel rolls out and the other back, each far enough to show where its fellow is."""
        limiter, model, pose = self._limiter, self.model, start
        pivot_mm = max(_LEAST_PIVOT_MM, math.radians(_PIVOT_DEG) * limiter.profile.track_mm)
        way = max((1, -1), key=lambda it: abs(limiter.surroundings.room_mm(start, it * pivot_mm)))
        if abs(limiter.surroundings.room_mm(start, way * pivot_mm)) < pivot_mm / 2:
            return pose
        left, right = self._probing_efforts()
        efforts = (way * left, -way * right)
        for side, speed_mm_s in enumerate(model.speeds_mm_s(efforts)):
            outputs = model.wiring.outputs(*alone(side, efforts[side]))
            began_s = self._clock()
            move = await send(limiter, outputs, pivot_mm / abs(speed_mm_s), pose, model.delay_s)
            pivot = Pivot(int(outputs[1] != 0), move, await observe(limiter, pose, began_s))
            if was_handled(limiter, pivot.observed):
                raise Handled(limiter.name)
            if move and pivot.observed.moved and not limiter.stalled:
                pivot = pivot._replace(observed=self._learn_mount(pivot.observed, pivot.about))
                model.learn(pivot.as_spin(), pivot.side, pivot.rolled_mm)
            pose = pivot.observed.end
        return pose

    async def _is_as_remembered(self, known: WheelCalibration) -> bool:
        """The tag may have been stuck on anew or on another robot, or the batteries changed."""
        model, mount = self.model, known.mount or Mount()
        efforts = known.wiring.outputs(*self._probing_efforts())
        first = await least_pivot(self._limiter, 0, abs(efforts[0]), gives_up=True)
        if not first.observed.moved:
            return False
        pivots = [first, await least_pivot(self._limiter, 1, abs(efforts[1]))]
        probes, afresh = [(it.observed, it.about) for it in pivots], MountFit(mount)
        afresh.take(probes)
        if not afresh.agrees_with(mount) or wiring_of(pivots) != known.wiring:
            return False
        for pivot in pivots:
            wanted_mm = model.travel_mm(pivot.as_spin())[pivot.side]
            if (
                abs(pivot.output) > abs(efforts[pivot.motor])
                or abs(pivot.rolled_mm - wanted_mm) > MOVED_MM + abs(wanted_mm) / 2
            ):
                return False
        self._fit.take(probes)
        self._adopt_fit(self._fit)
        self._time(pivots)
        return True

    def _probing_efforts(self) -> list[float]:
        return [max(self._efforts.first, it) for it in self.model.start_efforts]

    def _time(self, pivots: Sequence[Pivot]) -> None:
        self.model.delay_s = statistics.fmean(
            (seen_delay_s(it.move, it.observed, least_mm=0.0) or self.model.delay_s)
            for it in [it for it in pivots if not it.observed.stall_s] or pivots
        )


def _is_turned_round(known: WheelCalibration, mount: Mount, wiring: Wiring | None) -> bool:
    """No move tells front from back, so the front that a person once chose must be kept."""
    apart_deg = abs(wrap_deg(mount.turn_deg - (known.mount or Mount()).turn_deg))
    return wiring == known.wiring.flipped() and apart_deg > _TURNED_ROUND_DEG


def _under(fit: MountFit, pivots: Sequence[Pivot]) -> list[Pivot]:
    return [it._replace(observed=it.observed.under(fit.mount)) for it in pivots]


def _wheel_model(profile: Profile, known: WheelCalibration | None = None) -> WheelModel:
    return WheelModel(
        profile.top_speed_mm_s, profile.least_effort, known, holds_speed=profile.holds_speed
    )
