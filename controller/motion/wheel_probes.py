"""The first moves of a robot that only takes wheel efforts, of which nothing is known.

Each motor is run alone. That shows its dead band, the wheel that it turns and which way, and
where the other wheel stands, however the tag was stuck on.
"""

import asyncio
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from calibration.motion import Wiring
from calibration.pose import Pose
from calibration.wheels import Pair, Stretch, wheel_travel_mm
from controller.core.phrase import Phrase
from controller.motion.efforts import Efforts
from controller.motion.faults import CameraTrouble
from controller.motion.mount import About
from controller.motion.observing import Observed, does_not_move, probe, track_of
from controller.motion.safety import MotionLimiter
from controller.motion.track import PATIENCE_S
from drivers.base import Profile

# Guesses that hold over the simulator's range of robots.
_PROBE_S = 0.15
_MOST_LENGTHENING = 3.0
_TELLING_PIVOT_DEG, _TELLING_PIVOT_MM = 5.0, 10.0  # of one wheel; it takes both
_HELD_PROBE_MM = 13.0
_FIRST_DELAY_S = 0.3
_BLIND_TICK_S = 0.1
_IDLE_SHARE = 0.5  # of the driven wheel's travel; the other may be dragged a little
_TIMED_TRAVEL_MM = 8.0


class Pivot(NamedTuple):
    """A move by one motor alone."""

    motor: int
    move: list[Stretch]
    observed: Observed

    @property
    def output(self) -> float:
        return self.move[0].efforts[self.motor]

    @property
    def about(self) -> About:
        return (About.SECOND_MOTOR, About.FIRST_MOTOR)[self.motor]

    @property
    def side(self) -> int:
        left_mm, right_mm = self.observed.wheels_mm
        return int(abs(right_mm) > abs(left_mm))

    @property
    def rolled_mm(self) -> float:
        return self.observed.wheels_mm[self.side]

    def as_spin(self) -> list[Stretch]:
        """In the wheels' own terms. A tyre scrubs in a pivot much as it does in a spin."""
        effort = math.copysign(self.output, self.rolled_mm)
        efforts = (-effort, effort) if self.side else (effort, -effort)
        return [stretch._replace(efforts=efforts) for stretch in self.move]


def alone(motor: int, output: float) -> Pair:
    return (0.0, output) if motor else (output, 0.0)


async def wait_to_renew(limiter: MotionLimiter, time_s: float) -> bool:
    """Wait for a reason to renew a wheel command; False if it ran out first."""
    if limiter.track:
        return await limiter.track.next(time_s)
    await asyncio.sleep(min(time_s, _BLIND_TICK_S))
    return time_s > _BLIND_TICK_S


async def send(
    limiter: MotionLimiter,
    outputs: Pair,
    for_s: float,
    start: Pose,
    delay_s: float | None = None,
) -> list[Stretch]:
    """Send these motor outputs as they are, whatever the wiring, and say what was granted."""
    clock, move = asyncio.get_running_loop().time, []
    limiter.begin(start, delay_s or limiter.answer_s or _FIRST_DELAY_S)
    began_s = clock()
    try:
        while (granted_s := limiter.set_wheels(outputs, began_s + for_s - clock(), start)) > 0:
            move = [Stretch(began_s, clock() + granted_s, outputs)]
            if not await wait_to_renew(limiter, granted_s):
                break
    finally:
        await limiter.brake()
    return move


async def least_spin(limiter: MotionLimiter) -> float | None:
    """Spin ever harder, to and fro, until the tag moves. Gives the least effort not ruled out."""
    async with limiter.alone_if_unknown():
        return await _least_spin(limiter)


async def _least_spin(limiter: MotionLimiter) -> float | None:
    efforts = Efforts.of(limiter.profile)
    least = effort = efforts.first
    way = 1.0
    while least <= efforts.most:
        if (await _pulse(limiter, (-way * effort, way * effort), _PROBE_S))[1].moved:
            if not track_of(limiter).freshness.is_proven:  # that may have been an earlier spin
                await _pulse(limiter, (way * effort, -way * effort), _PROBE_S)
            return least
        least, way = effort + efforts.step, -way
        effort = max(least, min(least + efforts.step, efforts.most))  # each silence is a long wait
    return None


async def least_pivot(
    limiter: MotionLimiter, motor: int, effort: float, *, gives_up: bool = False
) -> Pivot:
    """From this effort up. Motors go opposite ways, so that the robot ends about where it was.

    `gives_up` returns a pivot that shows nothing: on a stuck picture, harder ones would add up.
    """
    profile, efforts = limiter.profile, Efforts.of(limiter.profile)
    telling_deg = max(_TELLING_PIVOT_DEG, math.degrees(_TELLING_PIVOT_MM / profile.track_mm))
    longer, way = 1.0, -1.0 if motor else 1.0
    while effort <= efforts.most:
        for_s = longer * _pivot_s(profile, effort)
        pivot = Pivot(motor, *await _pulse(limiter, alone(motor, way * effort), for_s))
        if abs(pivot.observed.turn_deg) > telling_deg:
            return pivot
        if pivot.observed.moved and longer < _MOST_LENGTHENING:
            longer, way = 1.5 * longer, -way
        elif gives_up and not pivot.observed.moved:
            return pivot
        else:
            effort, longer = effort + efforts.step, 1.0
    raise does_not_move(limiter.name)


def _pivot_s(profile: Profile, effort: float) -> float:
    if not profile.holds_speed:
        return _PROBE_S
    return max(_PROBE_S, _HELD_PROBE_MM / (effort * profile.top_speed_mm_s))


def wiring_of(pivots: Sequence[Pivot]) -> Wiring | None:
    """None unless each motor turned one wheel, and each another."""
    by_side = {
        it.side: it
        for it in pivots
        if abs(it.observed.wheels_mm[1 - it.side]) < _IDLE_SHARE * abs(it.rolled_mm)
    }
    if len(by_side) < 2:
        return None
    left, right = by_side[0], by_side[1]
    return Wiring(
        left.motor == 1, left.output * left.rolled_mm < 0, right.output * right.rolled_mm < 0
    )


def seen_delay_s(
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


async def _pulse(
    limiter: MotionLimiter, outputs: Pair, for_s: float
) -> tuple[list[Stretch], Observed]:
    clock = asyncio.get_running_loop().time
    move: list[Stretch] = []

    async def pulse(start: Pose) -> None:
        move[:] = await send(limiter, outputs, for_s, start)

    give_up_s = clock() + PATIENCE_S
    while clock() < give_up_s:
        observed = await probe(limiter, pulse)
        if move:
            return move, observed
        await track_of(limiter).next(_BLIND_TICK_S)  # the picture was too old to start on
    raise CameraTrouble(
        Phrase(
            "The camera's pictures come too slowly to drive by. Close other programs, or lower "
            "the camera's resolution."
        )
    )
