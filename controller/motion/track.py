"""Where the camera has seen one robot."""

import asyncio
import itertools
import math
import statistics
from collections import deque
from dataclasses import replace

from calibration.pose import Pose, mean_pose
from controller.games.phrase import Phrase
from controller.motion.faults import CameraTrouble, NeedsPerson
from vision.sightings import Sighting, Snapshot

PATIENCE_S = 10.0
"""How long a hidden or restless robot is waited for: enough for a child to lean over the mat."""

_KEPT_SIGHTINGS = 600  # the longest leg, at 60 frames a second
_SWITCH_CAMERA_S = 0.12
# A robot coasting at under 10 mm/s has about a millimetre left to go. A noisy camera never shows
# that, so the limits widen to three times these while we wait.
_STILL_FOR_S = 0.09
_STILL_MM = 1.0
_STILL_DEG = 0.8
_WIDEN_PER_S = 3.0
_WIDEST = 3.0


class Track:
    def __init__(self, name: str) -> None:
        self.name = name
        self.offset_mm = (0.0, 0.0)
        """Where the tag sits, ahead and left of the point whose poses we keep."""
        self._loop = asyncio.get_running_loop()
        self._sightings: deque[Sighting] = deque(maxlen=_KEPT_SIGHTINGS)
        self._waiters: list[asyncio.Future[bool]] = []
        self._picture: Snapshot | None = None
        self._unsettled_until_s = -math.inf

    def see(self, snapshot: Snapshot) -> None:
        self._picture = snapshot
        sighting, last = snapshot.sightings.get(self.name), self.latest
        if sighting is None:
            return
        # Two cameras differ in delay and bias, so stay with one while it sees the robot.
        other_camera = last is not None and sighting.camera != last.camera
        if last and other_camera and sighting.time_s - last.time_s < _SWITCH_CAMERA_S:
            return
        self._sightings.append(_shifted(sighting, -self.offset_mm[0], -self.offset_mm[1]))
        for waiter in self._waiters:
            _resolve(waiter, True)

    def allow_for(self, offset_mm: tuple[float, float], pose: Pose) -> Pose:
        """Take the tag to sit elsewhere, in past sightings too, and correct `pose` to match."""
        ahead_mm, left_mm = (old - new for old, new in zip(self.offset_mm, offset_mm, strict=True))
        if math.hypot(ahead_mm, left_mm) < _STILL_MM:
            return pose
        self.offset_mm = offset_mm
        shifted = [_shifted(sighting, ahead_mm, left_mm) for sighting in self._sightings]
        self._sightings = deque(shifted, maxlen=_KEPT_SIGHTINGS)
        return pose.shifted(ahead_mm, left_mm)

    @property
    def latest(self) -> Sighting | None:
        return self._sightings[-1] if self._sightings else None

    @property
    def interval_s(self) -> float:
        """The usual time between two sightings."""
        times = [s.time_s for s in itertools.islice(reversed(self._sightings), 12)]
        return statistics.median([a - b for a, b in itertools.pairwise(times)] or [0.0])

    def since(self, time_s: float) -> list[Sighting]:
        recent = itertools.takewhile(lambda s: s.time_s >= time_s, reversed(self._sightings))
        return list(recent)[::-1]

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

    def unsettle(self, for_s: float) -> None:
        """Pictures that arrive in the next `for_s` may have been taken before the robot stopped."""
        self._unsettled_until_s = max(self._unsettled_until_s, self._loop.time() + for_s)

    async def at_rest(self) -> Pose:
        """Wait until fresh pictures show the robot still, and say where.

        The last few pictures count, so a robot that has been standing costs no wait.
        """
        began_s = self._loop.time()
        after_s = max(self._unsettled_until_s, began_s - _STILL_FOR_S - 3 * self.interval_s)
        give_up_s = max(began_s, after_s) + PATIENCE_S
        while True:
            waited_s = max(0.0, self._loop.time() - max(began_s, after_s + _STILL_FOR_S))
            if pose := self._still_pose(after_s, min(_WIDEST, 1 + _WIDEN_PER_S * waited_s)):
                return pose
            if self._loop.time() >= give_up_s:
                raise self._why_not_at_rest()
            await self.next(give_up_s - self._loop.time())

    def _still_pose(self, after_s: float, widened: float) -> Pose | None:
        poses = []
        for sighting in reversed(self._sightings):
            if sighting.time_s < after_s:
                break
            newest = self._sightings[-1]
            if (
                newest.pose.distance_mm(sighting.pose) > _STILL_MM * widened
                or abs(newest.pose.turn_deg(sighting.pose)) > _STILL_DEG * widened
            ):
                break
            poses.append(sighting.pose)
            if newest.time_s - sighting.time_s >= _STILL_FOR_S:
                return mean_pose(poses)
        return None

    def _why_not_at_rest(self) -> NeedsPerson:
        name, recently_s = self.name, self._loop.time() - 1.0
        if self._picture is None or self._picture.time_s < recently_s:
            return CameraTrouble(
                Phrase("The camera has stopped sending pictures. Check its cable or its Wi-Fi.")
            )
        if self._picture.problem:
            return CameraTrouble.of(self._picture.problem)
        if len(self.since(recently_s)) < 2:
            words = Phrase(
                "The camera cannot see {robot}. Put it on the mat and uncover its tag.", robot=name
            )
        else:
            words = Phrase(
                "{robot} keeps moving. Let go of it, or switch it off and on again.", robot=name
            )
        return NeedsPerson(words, name)


def _shifted(sighting: Sighting, ahead_mm: float, left_mm: float) -> Sighting:
    if not (ahead_mm or left_mm):
        return sighting
    return replace(sighting, pose=sighting.pose.shifted(ahead_mm, left_mm))


def _resolve(waiter: asyncio.Future[bool], seen: bool) -> None:
    if not waiter.done():
        waiter.set_result(seen)
