"""The gait of robots that only take wheel efforts, and the probes that find how they respond."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from calibration.motion import WheelCalibration, Wiring
from calibration.pose import Pose
from calibration.wheels import Pair, Stretch, WheelModel, wheel_travel_mm
from controller.games.phrase import Phrase
from controller.motion.course import Drive, Handling, Leg
from controller.motion.faults import CameraTrouble, NeedsPerson
from controller.motion.gait import MOVED_MM, Gait, Observed, nudged_delay_s
from controller.motion.mount import Mount
from controller.motion.safety import MOST_EFFORT, Leash
from controller.motion.steering import Run
from controller.motion.track import PATIENCE_S

# Guesses that hold over the simulator's range of robots, unless a line gives another origin.
_PROBE_S = 0.15
_FIRST_EFFORT = 0.24  # PWM 61: an mBot "only hums" at 50
_EFFORT_STEP = 0.05
_START_MARGIN = 0.02
_STEP_MM = 7.0  # which way it will go is not known yet
_STEP_TRIES = 5
_BLIND_TICK_S = 0.1
_STUCK_SHARE = 0.25
_TELLING_S = 0.12  # link jitter can swallow most of a shorter pulse
_RAISE_EFFORT = 0.03
_MOST_RAISE = 0.12  # covers a battery that has lost a fifth of its voltage
_RELAX = 0.05  # share of a raised start effort that each good move gives back
_TIMED_TRAVEL_MM = 8.0


class WheelGait(Gait):
    def __init__(self, leash: Leash, known: WheelCalibration | None) -> None:
        super().__init__(leash, Mount(wheels_are_equal=False))
        self._known = known
        self._model = WheelModel(leash.profile.top_speed_mm_s, known)
        self._probed_efforts = list(self._model.start_efforts)
        self._last_move: list[Stretch] = []

    @property
    def handling(self) -> Handling:
        return Handling(steers=self._leash.track is not None)

    @property
    def calibration(self) -> WheelCalibration:
        """With the dead bands as probed: they are also raised when a robot is merely held."""
        now = self._model.calibration
        left, right = (
            replace(wheel, start_effort=effort)
            for wheel, effort in zip((now.left, now.right), self._probed_efforts, strict=True)
        )
        return replace(now, left=left, right=right)

    async def move(self, leg: Leg, start: Pose) -> None:
        leash, model = self._leash, self._model
        leash.begin(start, model.delay_s, leg.end if isinstance(leg, Drive) else None)
        run = Run(leg, start, model, leash.profile.track_mm)
        self._last_move = run.stretches
        try:
            while True:
                now_s = self._clock()
                efforts, for_s = run.command(leash.track.latest if leash.track else None, now_s)
                granted_s = leash.set_wheels(model.wiring.outputs(*efforts), for_s, run.rest)
                if granted_s <= 0:
                    break
                run.sent(efforts, now_s, granted_s)
                if not await self._news_within(granted_s):
                    break
        finally:
            await leash.stop()

    async def _news_within(self, time_s: float) -> bool:
        """Wait for a reason to renew the command; False if it ran out first."""
        if self._leash.track:
            return await self._leash.track.next(time_s)
        await asyncio.sleep(min(time_s, _BLIND_TICK_S))
        return time_s > _BLIND_TICK_S

    def _learn(self, leg: Leg, observed: Observed) -> None:
        model, move = self._model, self._last_move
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
                start_effort = abs(move[0].efforts[side]) + _RAISE_EFFORT
            model.start_efforts[side] = min(
                MOST_EFFORT, self._probed_efforts[side] + _MOST_RAISE, start_effort
            )
            # A pulse too short to move anything is worth learning: it shows what starting costs.
            if not self._leash.stalled and (all(turned) or lasted_s <= _TELLING_S):
                model.learn(move, side, rolled_mm[side])
        if all(turned) and not self._leash.cut_short and (delay_s := _delay_s(move, observed)):
            model.delay_s = nudged_delay_s(model.delay_s, delay_s)

    async def twitch(self) -> bool:
        effort, way = _FIRST_EFFORT, 1.0
        while effort <= MOST_EFFORT:
            if (await self._pulse((-way * effort, way * effort), _PROBE_S))[1].moved:
                return True
            effort, way = effort + _EFFORT_STEP, -way
        return False

    async def introduce(self) -> bool:
        if self._known and await self._is_as_remembered():
            return True
        self._known = None
        model = self._model = WheelModel(self._leash.profile.top_speed_mm_s)
        spin_move, spin = await self._find_dead_bands()
        step_move, step = await self._small_step(abs(spin_move[0].efforts[0]), spin)
        model.wiring = self._wiring(spin_move, spin, step_move, step)
        for move, observed in (spin_move, spin), (step_move, step):
            left, right = (math.copysign(move[0].efforts[0], mm) for mm in observed.wheels_mm)
            as_wired = [stretch._replace(efforts=(left, right)) for stretch in move]
            for side, rolled_mm in enumerate(observed.wheels_mm):
                model.learn(as_wired, side, rolled_mm)
        model.delay_s = _delay_s(spin_move, spin, least_mm=0.0) or model.delay_s
        self._probed_efforts = list(model.start_efforts)
        return False

    async def _is_as_remembered(self) -> bool:
        """Another robot may be wearing this tag today, or this one may have new batteries."""
        model = self._model
        for wanted_mm_s, for_s in ((-1.0, 1.0), _PROBE_S), ((1.0, 1.0), 0.6 * _PROBE_S):
            efforts = model.efforts(wanted_mm_s, MOST_EFFORT)  # as slowly as it can go
            move, observed = await self._pulse(model.wiring.outputs(*efforts), for_s)
            move = [stretch._replace(efforts=efforts) for stretch in move]
            for got, wanted in zip(observed.wheels_mm, model.travel_mm(move), strict=True):
                if got * wanted <= 0 or abs(got - wanted) > MOVED_MM + abs(wanted) / 2:
                    return False
            if wanted_mm_s[0] < 0:
                model.delay_s = _delay_s(move, observed, least_mm=0.0) or model.delay_s
                self._learn_mount(observed)
        return True

    async def _find_dead_bands(self) -> tuple[list[Stretch], Observed]:
        """Spin ever harder until both wheels turn; to and fro, so that the robot stays put."""
        found: dict[int, float] = {}
        effort, way = _FIRST_EFFORT, 1.0
        while effort <= MOST_EFFORT:
            move, spin = await self._pulse((-way * effort, way * effort), _PROBE_S)
            turned = [side for side in (0, 1) if abs(spin.wheels_mm[side]) > MOVED_MM]
            found = {side: found.get(side, effort) for side in turned}
            if len(found) == 2:
                self._model.start_efforts = [found[side] + _START_MARGIN for side in (0, 1)]
                return move, spin
            effort, way = effort + _EFFORT_STEP, -way
        raise self._does_not_move()

    async def _small_step(self, effort: float, spin: Observed) -> tuple[list[Stretch], Observed]:
        for_s, way = _PROBE_S * min(1.0, _STEP_MM / max(map(abs, spin.wheels_mm))), 1.0
        for _ in range(_STEP_TRIES):
            move, step = await self._pulse((way * effort, way * effort), for_s)
            self._check_tag_faces_front(step)
            if min(map(abs, step.wheels_mm)) > MOVED_MM:
                return move, step
            for_s, way = 1.4 * for_s, -way
        raise self._does_not_move()

    def _wiring(
        self, spin_move: list[Stretch], spin: Observed, step_move: list[Stretch], step: Observed
    ) -> Wiring:
        """The one wiring that explains which way each wheel went in both probes."""
        for bits in range(8):
            wiring = Wiring(bool(bits & 1), bool(bits & 2), bool(bits & 4))
            if all(
                needed * sent > 0
                for move, seen in ((spin_move, spin), (step_move, step))
                for needed, sent in zip(
                    wiring.outputs(*seen.wheels_mm), move[0].efforts, strict=True
                )
            ):
                return wiring
        raise NeedsPerson(
            Phrase(
                "{robot}'s first moves made no sense. Keep hands off it, and fix its tag "
                "level, over the middle of its wheels.",
                robot=self._leash.name,
            ),
            self._leash.name,
        )

    async def _pulse(self, outputs: Pair, for_s: float) -> tuple[list[Stretch], Observed]:
        """Send these motor outputs as they are, whatever the wiring."""
        move: list[Stretch] = []

        async def pulse(start: Pose) -> None:
            leash = self._leash
            leash.begin(start, self._model.delay_s)
            began_s = self._clock()
            try:
                while (
                    granted_s := leash.set_wheels(outputs, began_s + for_s - self._clock(), start)
                ) > 0:
                    move[:] = [Stretch(began_s, self._clock() + granted_s, outputs)]
                    if not await self._news_within(granted_s):
                        break
            finally:
                await leash.stop()

        give_up_s = self._clock() + PATIENCE_S
        while self._clock() < give_up_s:
            observed = await self._probe(pulse)
            if move:
                return move, observed
            await self._track.next(_BLIND_TICK_S)  # the picture was too old to start on
        raise CameraTrouble(
            Phrase(
                "The camera's pictures come too slowly to drive by. Close other programs, or lower "
                "the camera's resolution."
            )
        )


def _delay_s(
    move: Sequence[Stretch], observed: Observed, least_mm: float = _TIMED_TRAVEL_MM
) -> float | None:
    """How much later the middle of the movement was seen than it was commanded."""
    whole = np.array(observed.wheels_mm)
    if np.abs(whole).max() <= least_mm:
        return None
    rolled = [
        wheel_travel_mm(observed.start, seen.pose, turn_deg, observed.track_mm)
        for seen, turn_deg in zip(observed.sightings, observed.turns_deg(), strict=False)
    ]
    still_to_go = 1 - np.array([(0.0, 0.0), *rolled]) @ whole / (whole @ whole)
    times_s = [move[0].start_s, *(seen.time_s for seen in observed.sightings)]
    seen_middle_s = float(np.trapezoid(still_to_go, times_s))
    return max(0.02, seen_middle_s - (move[-1].end_s - move[0].start_s) / 2)
