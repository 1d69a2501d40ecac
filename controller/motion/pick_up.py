"""Whether somebody has hold of a robot.

A lifted tag looks larger, some robots feel being tipped, and no hand keeps still for long. If the
hand covers the tag, a spare copy on the mat may pass for it, but that looks smaller.
"""

import asyncio
import itertools
import math
import statistics

from calibration.pose import Pose
from controller.motion.causes import alarm_words, unseen_words
from controller.motion.faults import NeedsPerson, PickedUp
from controller.motion.space import Tolerance
from controller.motion.track import PATIENCE_S, UNTOUCHED, Track
from drivers.base import Alarm
from vision.sightings import Sighting

# Guesses that hold over the simulator's range of cameras and hands.
_LIFTED_MM, _LIFTED_SIGMAS = 45.0, 7.0
_MAYBE_SIGMAS = 3.0  # for the median of several pictures; a false alarm costs only a short wait
_FLAT_SHARE = 0.5  # of the way from the robot's back down to the mat
_FLOOR_TRUST = 0.3
_CALM = Tolerance(3.0, 1.5)
_CALM_S = 0.7
_PERCHED_S = 3.0
_MOMENT_S = 0.5


class PickUpDetector:
    def __init__(self, track: Track) -> None:
        self.let_go_s = -math.inf
        """Pictures from before this may show it in the air."""
        self._track = track
        self._clock = asyncio.get_running_loop().time
        self._floor_mm: dict[int, float] = {}
        """How high the tag seems to each camera when the robot stands."""
        self._rest: Pose | None = None
        self._driven_s = -math.inf
        self._tipped = self._asked = False
        self._edge_s: float | None = None

    @property
    def is_held(self) -> bool:
        """As far as is known this instant. One picture alone may be blurred."""
        seen = self._track.latest
        if self._tipped or seen is None or not self._is_high(seen):
            return self._tipped
        recent = self._track.since(seen.time_s - 1.5 * self._track.interval_s)
        return len(recent) > 1 and all(map(self._is_high, recent))

    @property
    def looks_high(self) -> bool:
        """In its newest picture."""
        return bool(self._track.latest and self._is_high(self._track.latest))

    @property
    def may_be_held(self) -> bool:
        """A small tag may not show a lift for sure. Waiting for calm then tells for sure."""
        return self._clear_rise_mm() > _LIFTED_MM or self._lies_flat

    @property
    def was_moved(self) -> bool:
        """Since it was last seen at rest."""
        seen = self._track.latest
        return bool(seen and self._rest and not UNTOUCHED.allows(seen.pose, self._rest))

    def note_driving(self) -> None:
        self._driven_s, self._rest = self._clock(), None

    def note_cliff(self) -> None:
        """Its sensor cannot tell a hand from the edge of a table. Only a drive can find an edge."""
        self._tipped = True
        if self._clock() - self._driven_s < _MOMENT_S:
            self._edge_s = self._clock()

    async def until_released(self) -> Pose:
        """Wait until it has been let go of, and say where it stands."""
        disturbed = self._asked or self.is_held or self.was_moved
        pose = await self._track.at_rest()
        if disturbed or self.is_held or self.may_be_held or self.was_moved:
            pose = await self._calm(pose)
            self.let_go_s = self._clock() - _CALM_S
        self._rest, self._tipped, self._asked = pose, False, False
        self._learn_floor()
        edge_s, self._edge_s = self._edge_s, None
        if edge_s is not None and not self._was_taken_since(edge_s):
            raise NeedsPerson(alarm_words(self._track.name, Alarm.CLIFF), self._track.name)
        return pose

    async def _calm(self, pose: Pose) -> Pose:
        give_up_s, calm_since_s = self._clock() + PATIENCE_S, self._clock()
        while self._clock() < give_up_s:
            await asyncio.sleep(_CALM_S / 3)
            now = await self._track.at_rest()
            if not _CALM.allows(now, pose):
                pose, calm_since_s = now, self._clock()
            calm_s = self._clock() - calm_since_s
            if self._asked and calm_s >= _PERCHED_S:  # its tag has been stuck on anew
                self._floor_mm.clear()
            is_off_height = self._lies_flat or any(map(self._is_high, self._just_seen()))
            if calm_s >= _CALM_S and not is_off_height:
                return now
        self._asked, name = True, self._track.name
        raise NeedsPerson(unseen_words(name) if self._lies_flat else PickedUp(name).words, name)

    @property
    def _lies_flat(self) -> bool:
        """A tag's size errs with its place, so only one that may have leapt there is judged."""
        seen = self._track.latest
        if not (seen and self._track.freshness.is_suspect):
            return False
        return self._clear_rise_mm() < -_FLAT_SHARE * abs(self._floor_mm.get(seen.camera, 0.0))

    def _clear_rise_mm(self) -> float:
        """How much higher than usual the tag has just seemed, or 0 if noise explains that."""
        seen = self._track.latest
        if not (seen and seen.parallax and seen.camera in self._floor_mm):
            return 0.0
        usual_mm = self._floor_mm[seen.camera]
        rise_mm = statistics.median(self._recent_heights_mm(seen) or [usual_mm]) - usual_mm
        return rise_mm if abs(rise_mm) > _MAYBE_SIGMAS * seen.parallax.sigma_mm else 0.0

    def _just_seen(self) -> list[Sighting]:
        return self._track.since(self._clock() - _MOMENT_S / 2)

    def _recent_heights_mm(self, seen: Sighting) -> list[float]:
        """As the camera of that sighting has them."""
        sights = [it.parallax for it in self._just_seen() if it.camera == seen.camera]
        return [it.seeming_height_mm for it in sights if it]

    def _is_high(self, seen: Sighting) -> bool:
        if seen.parallax is None or seen.camera not in self._floor_mm:
            return False
        above_mm = seen.parallax.seeming_height_mm - self._floor_mm[seen.camera]
        return above_mm > max(_LIFTED_MM, _LIFTED_SIGMAS * seen.parallax.sigma_mm)

    def _learn_floor(self) -> None:
        """Not from what may be a spare tag, lying flat."""
        seen = self._track.latest
        if seen is None or (seen.camera in self._floor_mm and not self._track.freshness.is_proven):
            return
        if heights_mm := self._recent_heights_mm(seen):
            height_mm = statistics.median(heights_mm)
            was_mm = self._floor_mm.get(seen.camera, height_mm)
            self._floor_mm[seen.camera] = was_mm + _FLOOR_TRUST * (height_mm - was_mm)

    def _was_taken_since(self, time_s: float) -> bool:
        """Whether the camera saw it high, or lost it as under a hand."""
        sightings = self._track.since(time_s)
        times_s = itertools.pairwise([time_s, *(it.time_s for it in sightings)])
        return any(map(self._is_high, sightings)) or any(b - a > _MOMENT_S for a, b in times_s)
