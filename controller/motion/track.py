"""Where the camera has seen one robot."""

import asyncio
import itertools
import math
import statistics
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from calibration.motion import Mount
from calibration.pose import Pose, mean_pose
from calibration.shadows import Eye
from controller.core.phrase import Phrase
from controller.motion.causes import unseen_words
from controller.motion.faults import CameraTrouble, NeedsPerson
from controller.motion.freshness import Freshness
from controller.motion.space import Tolerance
from vision.sightings import Sighting, Snapshot

PATIENCE_S = 10.0
"""How long a hidden or restless robot is waited for: enough for a child to lean over the mat."""

_KEPT_SIGHTINGS = 600  # the longest leg, at 60 frames a second
_SWITCH_CAMERA_S = 0.12
_RECENT_S = 1.0
# A robot coasting at under 10 mm/s has about a millimetre left to go. A noisy camera never shows
# that, so the limits widen to three times these while we wait.
_STILL_FOR_S = 0.09
_STILL_MM = 1.0
_STILL_DEG = 0.8
_NOISE_SIGMAS = 0.65  # between two pictures of a standing robot, at most, in simulation
_WIDEN_PER_S = 3.0
_WIDEST = 3.0
_COASTS_FOR_S = 0.6  # once pictures show the stop; four times the simulator's longest time constant
# Tuned on simulated robots, whose time constants are 30-150 ms: with 1 mm and 0.8 degrees and
# no estimate, a move took 90 ms longer and ended no better.
_OVER_S = 0.09
_SLOW_MM, _SLOW_DEG = 2.5, 2.0
_NOISE_MM, _NOISE_DEG = 1.0, 0.6
_TIME_CONSTANT_S = 0.08
_AS_STATED = Mount()
_HIDDEN_AFTER_S = 0.35  # longer than a few missed pictures

UNTOUCHED = Tolerance(8.0, 4.0)
"""A standing robot's sightings stay within this, over the simulator's range of cameras."""


def body_pose(seen: Sighting, mount: Mount) -> Pose:
    """The turning point and true front of the robot whose tag was seen."""
    if seen.parallax and mount.height_mm is not None:
        return mount.body(seen.parallax.at_height(seen.pose, mount.height_mm))
    return mount.body(seen.pose)


def resting_pose(sightings: Sequence[Sighting]) -> Pose | None:
    """Where a braked robot will end. None until pictures show that it has all but stopped.

    Its last degree of coasting takes as long as the first eight, and is over by the time that a
    picture of its beginning arrives. So this estimates that part instead of waiting for it.
    """
    poses = []
    for seen in reversed(sightings):
        poses.append(seen.pose)
        was, now, span_s = seen.pose, poses[0], sightings[-1].time_s - seen.time_s
        if was.distance_mm(now) > _SLOW_MM or abs(was.turn_deg(now)) > _SLOW_DEG:
            break
        if span_s >= _OVER_S:
            to_come = 1 / math.expm1(span_s / _TIME_CONSTANT_S)
            rest = mean_pose(poses)
            if abs(rolled_mm := was.offset_mm(now)[0]) > _NOISE_MM:
                rest = rest.advanced(rest.offset_mm(now)[0] + to_come * rolled_mm)
            if abs(turned_deg := was.turn_deg(now)) > _NOISE_DEG:
                rest = rest.advanced(0, rest.turn_deg(now) + to_come * turned_deg)
            return rest
    return None


class Track:
    def __init__(self, name: str) -> None:
        self.name = name
        self.mount_is_checked = False
        """Whether moves have shown, today, how the tag sits."""
        self.obeys = False
        """Whether its own driver has been seen to move it, today."""
        self.told_s = -math.inf
        """When it was last told to move."""
        self.is_under_way = False
        """From then until it is seen at rest."""
        self.freshness = Freshness()
        self.latest: Sighting | None = None
        self.eyes: dict[int, Eye] = {}
        """Where each camera was when it last saw this robot."""
        self.moved_s = -math.inf
        """When a picture last showed it in a new place, or facing a new way."""
        self.is_screened: Callable[[], bool] = lambda: False
        """Whether a neighbour has come to stand between it and the camera."""
        self.is_behind_obstacle: Callable[[], bool] = lambda: False
        self.needs_every_picture: Callable[[], bool] = lambda: False
        """Ask it after each picture. If not, the camera may drop the next."""
        self._stood: Pose | None = None
        """Where it was at `moved_s`."""
        self._rested: Pose | None = None
        """Where it was last seen at rest, unless it has been told to move since."""
        self._mount = Mount()
        self._loop = asyncio.get_running_loop()
        self._sightings: deque[Sighting] = deque(maxlen=_KEPT_SIGHTINGS)
        self._waiters: list[asyncio.Future[bool]] = []
        self._picture: Snapshot | None = None
        self._distrusted_until_s = self._coasts_until_s = -math.inf

    def see(self, snapshot: Snapshot) -> None:
        self._picture = snapshot
        sighting, last = snapshot.sightings.get(self.name), self.latest
        if sighting is None:
            return
        # Two cameras differ in delay and bias, so stay with one while it sees the robot.
        other_camera = last is not None and sighting.camera != last.camera
        if last and other_camera and sighting.time_s - last.time_s < _SWITCH_CAMERA_S:
            return
        self._sightings.append(sighting)
        self.freshness.see(sighting)
        self.latest = self._of_body(sighting)
        if sighting.parallax:
            self.eyes[sighting.camera] = sighting.parallax.eye_mm
        if self._stood is None or not UNTOUCHED.allows(sighting.pose, self._stood):
            self._stood, self.moved_s = sighting.pose, sighting.time_s
        for waiter in self._waiters:
            _resolve(waiter, True)

    @property
    def mount(self) -> Mount:
        """Poses are given for the body that wears the tag so, those of past sightings too."""
        return self._mount

    @mount.setter
    def mount(self, mount: Mount) -> None:
        self._mount = mount
        self.latest = self._of_body(self._sightings[-1]) if self._sightings else None

    @property
    def interval_s(self) -> float:
        """The usual time between two sightings, when no picture is skipped."""
        pairs = itertools.pairwise(itertools.islice(reversed(self._sightings), 12))
        return statistics.median([a.time_s - a.skipped_s - b.time_s for a, b in pairs] or [0.0])

    def since(self, time_s: float) -> list[Sighting]:
        recent = itertools.takewhile(lambda s: s.time_s >= time_s, reversed(self._sightings))
        return [self._of_body(seen) for seen in recent][::-1]

    async def next(self, timeout_s: float) -> bool:
        """Wait for another sighting; False if none came in time."""
        waiter: asyncio.Future[bool] = self._loop.create_future()
        timer = self._loop.call_later(timeout_s, _resolve, waiter, False)
        self._waiters.append(waiter)
        try:
            return await waiter
        finally:
            timer.cancel()
            self._waiters.remove(waiter)

    async def wait_for_answer(self) -> None:
        """If the last command was to prove the picture fresh, wait for as long as it may show."""
        while self._loop.time() < self.freshness.awaited_until_s and not self.camera_trouble():
            await self.next(_RECENT_S)

    @property
    def hidden_pose(self) -> Pose | None:
        """Where it still stands, if it was at rest when a neighbour came to hide it."""
        seen, rested = self.latest, self._rested
        if seen is None or rested is None or self._loop.time() < seen.time_s + _HIDDEN_AFTER_S:
            return None
        is_explained = UNTOUCHED.allows(seen.pose, rested) and self.is_screened()
        return rested if is_explained and not self.camera_trouble() else None

    def wheels_started(self) -> None:
        self._rested, self.told_s, self.is_under_way = None, self._loop.time(), True
        self.freshness.started(self.told_s)

    def was_put(self, shows_in_s: float) -> None:
        """By hand, so it must be seen again, even if it is hidden."""
        self._rested = None
        self.distrust_for(shows_in_s)

    def distrust_for(self, for_s: float) -> None:
        """Pictures that arrive in the next `for_s` may have been taken before the robot stopped."""
        self._distrusted_until_s = max(self._distrusted_until_s, self._loop.time() + for_s)

    def wheels_stopped(self, shows_in_s: float) -> None:
        """Pictures tell where it ends from `shows_in_s` on, which may be in the past."""
        self.distrust_for(shows_in_s)
        self._coasts_until_s = self._loop.time() + max(0.0, shows_in_s) + _COASTS_FOR_S

    async def at_rest(self) -> Pose:
        """Wait until fresh pictures show the robot still, and say where.

        The last few pictures count, so a robot that has been standing costs no wait. Nor does one
        that has a `hidden_pose`.
        """
        began_s = self._loop.time()
        earliest_s = max(self._distrusted_until_s, began_s - _STILL_FOR_S - 3 * self.interval_s)
        give_up_s = max(began_s, earliest_s) + PATIENCE_S
        while True:
            after_s = max(earliest_s, self.freshness.trusted_from_s)
            waited_s = max(0.0, self._loop.time() - max(began_s, after_s + _STILL_FOR_S))
            widened = min(_WIDEST, 1 + _WIDEN_PER_S * waited_s)
            if pose := self._coasting_pose(after_s) or self._still_pose(after_s, widened):
                self._rested, self.is_under_way = pose, False
                return pose
            if pose := self.hidden_pose:
                return pose
            if self._loop.time() >= give_up_s:
                raise self._why_not_at_rest()
            await self.next(min(_HIDDEN_AFTER_S, give_up_s - self._loop.time()))

    def camera_trouble(self) -> NeedsPerson | None:
        """What is known to be wrong with the pictures, if anything."""
        if self._picture is None or self._picture.time_s < self._loop.time() - _RECENT_S:
            return CameraTrouble(
                Phrase("The camera has stopped sending pictures. Check its cable or its Wi-Fi.")
            )
        if self._picture.problem:
            return CameraTrouble.of(self._picture.problem)
        if self.freshness.is_late and not self._is_unseen:  # lateness hides no tag
            return CameraTrouble(
                Phrase(
                    "The camera's picture comes too late. Bring the camera nearer to the Wi-Fi, "
                    "or use a cable, and close other apps."
                )
            )
        if self.name in self._picture.doubled:
            words = Phrase(
                "The camera sees a second tag like {robot}'s. Take the spare away, and uncover "
                "its tag.",
                robot=self.name,
            )
            return NeedsPerson(words, self.name)
        return None

    @property
    def _is_unseen(self) -> bool:
        return len(self.since(self._loop.time() - _RECENT_S)) < 2

    def _still_pose(self, after_s: float, widened: float) -> Pose | None:
        poses = []
        for sighting in reversed(self._sightings):
            if sighting.time_s < after_s:
                break
            newest = self._sightings[-1]
            noise_mm = min(2 * _STILL_MM, _NOISE_SIGMAS * newest.sigma_mm)
            if (
                newest.pose.distance_mm(sighting.pose) > max(noise_mm, _STILL_MM * widened)
                or abs(newest.pose.turn_deg(sighting.pose)) > _STILL_DEG * widened
            ):
                break
            poses.append(sighting.pose)
            if newest.time_s - sighting.time_s >= _STILL_FOR_S:
                return self._of_body(replace(newest, pose=mean_pose(poses))).pose
        return None

    def _coasting_pose(self, after_s: float) -> Pose | None:
        if self._loop.time() > self._coasts_until_s:
            return None
        return resting_pose(self.since(after_s))

    def _of_body(self, seen: Sighting) -> Sighting:
        if self._mount == _AS_STATED:
            return seen
        return replace(seen, pose=body_pose(seen, self._mount))

    def _why_not_at_rest(self) -> NeedsPerson:
        if trouble := self.camera_trouble():
            return trouble
        name, is_unseen = self.name, self._is_unseen
        if is_unseen and self.is_behind_obstacle():
            words = Phrase(
                "The camera cannot see {robot}. Put it on the mat and uncover its tag. If an "
                "obstacle hides it, use a lower one.",
                robot=name,
            )
        elif is_unseen:
            words = unseen_words(name)
        else:
            words = Phrase(
                "{robot} keeps moving. Let go of it, or switch it off and on again.", robot=name
            )
        return NeedsPerson(words, name)


def _resolve(waiter: asyncio.Future[bool], seen: bool) -> None:
    if not waiter.done():
        waiter.set_result(seen)
