"""How a pilot's legs become commands, for either kind of robot, and what each leg teaches."""

import asyncio
import itertools
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from calibration.motion import Calibration
from calibration.pose import Pose
from calibration.wheels import Pair, wheel_travel_mm
from controller.games.phrase import Phrase
from controller.motion.course import Handling, Leg, Turn
from controller.motion.faults import NeedsPerson, WrongTag
from controller.motion.mount import Mount
from controller.motion.safety import Leash
from controller.motion.track import Track
from vision.sightings import Sighting

MOVED_MM = 2.5
"""Wheel travel that camera noise does not explain."""

# Guesses that hold over the simulator's range of robots, unless a line gives another origin.
_LONGEST_DELAY_S = 0.9  # a phone's stream over school Wi-Fi, and a slow link; a guess
OTHER_MOVED_MM = 5.0
_DELAY_TRUST = 0.3
_DELAY_JITTER_S = 0.1


@dataclass(frozen=True)
class Observed:
    """One move as the camera saw it, from rest to rest."""

    start: Pose
    end: Pose
    began_s: float
    sightings: list[Sighting]
    track_mm: float

    def turns_deg(self) -> list[float]:
        """The turn so far at each sighting and then at the end, counting past half a circle."""
        poses = [self.start, *(seen.pose for seen in self.sightings), self.end]
        return list(itertools.accumulate(a.turn_deg(b) for a, b in itertools.pairwise(poses)))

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
    def onset_s(self) -> float | None:
        """How long after the command a picture first showed movement."""
        moved = (s for s in self.sightings if shifted_mm(self.start, s.pose, self.track_mm) > 1.5)
        return next((seen.time_s - self.began_s for seen in moved), None)


class Gait(ABC):
    def __init__(self, leash: Leash, mount: Mount) -> None:
        self._leash = leash
        self._mount = mount
        self._clock = asyncio.get_running_loop().time

    @property
    @abstractmethod
    def handling(self) -> Handling: ...

    @property
    @abstractmethod
    def calibration(self) -> Calibration: ...

    @abstractmethod
    async def move(self, leg: Leg, start: Pose) -> None:
        """Drive one leg, with the camera's help if there is one, and stop."""

    @abstractmethod
    async def twitch(self) -> bool:
        """Make the smallest spin that the camera can see. False if our tag never moved."""

    @abstractmethod
    async def introduce(self) -> bool:
        """Find wiring and dead band by small probes. True if the robot is as we remembered it."""

    @abstractmethod
    def _learn(self, leg: Leg, observed: Observed) -> None: ...

    async def run(self, leg: Leg, start: Pose) -> Pose:
        """Drive one leg under the camera, learn from it, and say where the robot came to rest."""
        began_s = self._clock()
        await self.move(leg, start)
        observed = await self._observe(start, began_s)
        self._learn(leg, observed)
        return self._learn_mount(observed) if isinstance(leg, Turn) else observed.end

    def _learn_mount(self, spin: Observed) -> Pose:
        self._mount.learn(spin.start, spin.end, spin.turn_deg, self._track.offset_mm)
        return self._track.allow_for(self._mount.offset_mm, spin.end)

    @property
    def _track(self) -> Track:
        assert self._leash.track is not None
        return self._leash.track

    async def _observe(self, start: Pose, began_s: float) -> Observed:
        end = await self._track.at_rest()
        sightings = self._track.since(began_s)
        return Observed(start, end, began_s, sightings, self._leash.profile.track_mm)

    async def _probe(self, move: Callable[[Pose], Awaitable[None]]) -> Observed:
        """Make a small move whose delay is not known yet, and make sure that our tag made it."""
        name, track, track_mm = self._leash.name, self._track, self._leash.profile.track_mm
        start = await track.at_rest()
        others = [(it, await it.track.at_rest()) for it in self._leash.others if it.track]
        began_s = self._clock()
        await move(start)
        lasted_s, give_up_s = self._clock() - began_s, self._clock() + _LONGEST_DELAY_S
        while self._clock() < give_up_s:
            if track.latest and shifted_mm(start, track.latest.pose, track_mm) > MOVED_MM:
                track.unsettle(min(lasted_s, _LONGEST_DELAY_S))
                break
            await track.next(give_up_s - self._clock())
        observed = await self._observe(start, began_s)
        if shifted_mm(start, observed.end, track_mm) < MOVED_MM:
            for other, was in others:
                assert other.track is not None
                if shifted_mm(was, await other.track.at_rest(), track_mm) > OTHER_MOVED_MM:
                    raise WrongTag(name, other.name)
        return observed

    def _does_not_move(self) -> NeedsPerson:
        return NeedsPerson(
            Phrase(
                "{robot} does not move. Check its power switch, batteries and motor "
                "plugs, that the table file gives the port or address of the robot with this tag, "
                "and that the camera's picture is not frozen.",
                robot=self._leash.name,
            ),
            self._leash.name,
        )

    def _check_tag_faces_front(self, step: Observed) -> None:
        ahead_mm, left_mm = step.start.offset_mm(step.end)
        if abs(left_mm) > max(2 * MOVED_MM, abs(ahead_mm)):
            raise NeedsPerson(
                Phrase(
                    "{robot}'s tag is on sideways. Turn its top edge to the robot's front.",
                    robot=self._leash.name,
                ),
                self._leash.name,
            )


def nudged_delay_s(delay_s: float, measured_s: float) -> float:
    """One hiccup of the camera must not pass for its usual delay."""
    return delay_s + _DELAY_TRUST * max(
        -_DELAY_JITTER_S, min(_DELAY_JITTER_S, measured_s - delay_s)
    )


def shifted_mm(before: Pose, after: Pose, track_mm: float) -> float:
    wheels_mm = wheel_travel_mm(before, after, before.turn_deg(after), track_mm)
    return max(before.distance_mm(after), *map(abs, wheels_mm))
