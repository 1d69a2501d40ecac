"""What the camera saw of one move, and the care that a robot's first moves need."""

import asyncio
import itertools
import statistics
from bisect import bisect_left
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from calibration.motion import Mount
from calibration.pose import Pose
from calibration.wheels import Pair, wheel_travel_mm
from controller.core.phrase import Phrase
from controller.motion.faults import Handled, NeedsPerson, WrongTag
from controller.motion.safety import MotionLimiter
from controller.motion.space import Tolerance
from controller.motion.track import Track
from vision.sightings import Sighting

MOVED_MM = 2.5
"""Wheel travel that camera noise does not explain."""
OTHER_MOVED_MM = 5.0

_SETTLE_S = 0.1  # a millimetre of coasting in a probe puts the tag several out
_NOISE = Tolerance(4.0, 4.0)  # with what is left of the last move's coasting
_ONSET_MM, _ONSET_PICTURES, _GETS_GOING_S = 1.5, 3, 0.2
_LONGEST_STEP_S = 1.2  # a Root's; a robot that reports its end late has not moved for longer
_STALL_S = 0.15  # beyond the usual time between pictures; more than one dropped frame


@dataclass(frozen=True)
class Observed:
    """One move from rest to rest. Its poses are the body's, if the tag sits as `mount` says."""

    start: Pose
    end: Pose
    began_s: float
    sightings: list[Sighting]
    track_mm: float
    mount: Mount

    @property
    def poses(self) -> list[Pose]:
        return [self.start, *(seen.pose for seen in self.sightings), self.end]

    def under(self, mount: Mount) -> "Observed":
        def moved(pose: Pose) -> Pose:
            return mount.body(self.mount.tag(pose))

        sightings = [replace(seen, pose=moved(seen.pose)) for seen in self.sightings]
        return replace(
            self, start=moved(self.start), end=moved(self.end), sightings=sightings, mount=mount
        )

    def turns_deg(self) -> list[float]:
        """The turn so far at each sighting and then at the end, counting past half a circle."""
        return list(itertools.accumulate(a.turn_deg(b) for a, b in itertools.pairwise(self.poses)))

    @property
    def turn_deg(self) -> float:
        return self.turns_deg()[-1]

    @property
    def wheels_mm(self) -> Pair:
        return wheel_travel_mm(self.start, self.end, self.turn_deg, self.track_mm)

    @property
    def distance_mm(self) -> float:
        return sum(self.wheels_mm) / 2

    @property
    def moved(self) -> bool:
        """However the tag sits."""
        return shifted_mm(self.start, self.end, self.track_mm) > MOVED_MM

    @property
    def stall_s(self) -> float:
        """The longest that pictures were held up, if they were."""
        times_s = [self.began_s, *(it.time_s for it in self.sightings)]
        intervals_s = [b - a for a, b in itertools.pairwise(times_s)] or [0.0]
        held_s = max(intervals_s) - statistics.median(intervals_s)
        return held_s if held_s > _STALL_S else 0.0

    @property
    def onset_s(self) -> float | None:
        """How long after the command pictures began to show movement. One alone may be noise."""
        shifts_mm = [shifted_mm(self.start, it, self.track_mm) for it in self.poses[1:]]
        times_s = [it.time_s for it in self.sightings]
        for index, seen in enumerate(self.sightings):
            next_mm = shifts_mm[index : index + _ONSET_PICTURES]
            soon_mm = shifts_mm[index : bisect_left(times_s, seen.time_s + _GETS_GOING_S)]
            if min(next_mm) > _ONSET_MM and max([*next_mm, *soon_mm]) > OTHER_MOVED_MM:
                return seen.time_s - self.began_s
        return None


class SeenSpin(NamedTuple):
    """What a robot's first, small spin has shown."""

    answer_s: float
    effort: float | None
    """The least that it has not ruled out, if the robot takes efforts."""


def track_of(limiter: MotionLimiter) -> Track:
    assert limiter.track is not None
    return limiter.track


async def observe(
    limiter: MotionLimiter, start: Pose, began_s: float, *, is_probe: bool = False
) -> Observed:
    """Of a move that has just been made. A step or a probe is waited for, however late it shows."""
    track, track_mm = track_of(limiter), limiter.profile.track_mm
    clock = asyncio.get_running_loop().time
    lasted_s = clock() - began_s
    while (is_probe or limiter.is_step) and clock() < track.freshness.shows_by_s:
        poses = [it.pose for it in track.since(began_s)[-2:]] or [start]
        if not any(_NOISE.allows(it, start) for it in poses):
            track.distrust_for(min(lasted_s, _LONGEST_STEP_S))
            break
        await track.next(track.freshness.shows_by_s - clock())
    end = await track.at_rest()
    if is_probe and shifted_mm(start, end, track_mm) > MOVED_MM:
        track.distrust_for(_SETTLE_S)
        end = await track.at_rest()
    return Observed(start, end, began_s, track.since(began_s), track_mm, track.mount)


async def probe(limiter: MotionLimiter, move: Callable[[Pose], Awaitable[None]]) -> Observed:
    """Make a small move whose delay is not known yet, and make sure that our tag made it.

    If another tag moves instead, the move is made again: the first time may have been a hand.
    Until one has shown, make them inside `limiter.alone_if_unknown`.
    """
    track = track_of(limiter)
    standing = [it.track for it in limiter.others if it.track and not track.obeys]
    for _ in range(2):
        before = {it: await it.at_rest() for it in standing if not it.is_under_way}
        observed = await _probe_once(limiter, move)
        if observed.moved and track.freshness.answer_is_ambiguous:
            observed = await _probe_once(limiter, move)
        if observed.moved:
            track.obeys = True
            return observed
        standing = [
            it
            for it, was in before.items()
            if it.told_s < observed.began_s
            and shifted_mm(was, await it.at_rest(), observed.track_mm) > OTHER_MOVED_MM
        ]
        if not standing:
            return observed
    raise WrongTag(limiter.name, standing[0].name)


async def _probe_once(limiter: MotionLimiter, move: Callable[[Pose], Awaitable[None]]) -> Observed:
    track = track_of(limiter)
    start, began_s = await track.at_rest(), asyncio.get_running_loop().time()
    await move(start)
    observed = await observe(limiter, start, began_s, is_probe=True)
    if was_handled(limiter, observed):
        raise Handled(limiter.name)
    if track.freshness.is_late and (late := track.camera_trouble()):
        raise late  # or it would learn that delay
    return observed


def was_handled(limiter: MotionLimiter, observed: Observed, *, on_the_spot: bool = True) -> bool:
    """No spin or probe takes a robot out of its own circle, however its tag sits."""
    left_its_circle = (
        observed.start.distance_mm(observed.end) > limiter.profile.turning_circle_mm / 2
    )
    return bool(limiter.pick_up and limiter.pick_up.is_held) or (on_the_spot and left_its_circle)


def shifted_mm(before: Pose, after: Pose, track_mm: float) -> float:
    wheels_mm = wheel_travel_mm(before, after, before.turn_deg(after), track_mm)
    return max(before.distance_mm(after), *map(abs, wheels_mm))


def does_not_move(robot: str) -> NeedsPerson:
    return NeedsPerson(
        Phrase(
            "{robot} does not move. Let go of it and clear its way. Check its power switch, "
            "batteries and motor plugs, that the table file gives the port or address of the "
            "robot with this tag, and that the camera's picture is not frozen.",
            robot=robot,
        ),
        robot,
    )
