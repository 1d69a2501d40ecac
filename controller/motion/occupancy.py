"""Which robots stand where on the mat, and which hide each other from the cameras."""

import asyncio
from collections.abc import Sequence, Set
from dataclasses import replace
from typing import Protocol

from calibration.mat import Mat
from calibration.pose import Pose
from calibration.shadows import Solid
from controller.core.grid import Cell
from controller.motion.hiding import Shadows
from controller.motion.space import Neighbour, Surroundings
from controller.motion.track import Track
from drivers.base import Profile
from vision.sightings import Sighting

BYSTANDER_GONE_S = 2.0
_SCREENS_WITHIN_S = 0.5  # a neighbour's last few millimetres do not count as a move
_MUG_MM = (45.0, 120.0)  # the radius and height of an obstacle; a guess, since nobody tells us


class PlayingRobot(Protocol):
    name: str
    floor: int
    profile: Profile
    track: Track | None


class Occupancy:
    def __init__(self, mat: Mat, obstacles: Set[Cell], robots: Sequence[PlayingRobot]) -> None:
        """The caller keeps `robots` up to date."""
        self._mat = mat
        self._obstacles = obstacles
        self._robots = robots
        self._bystanders: dict[str, tuple[Track, Profile]] = {}
        self._gone: dict[str, Sighting] = {}
        """The last sighting of each bystander that has been taken away."""

    def add_bystander(self, track: Track, profile: Profile) -> None:
        """A real robot that is not playing, but may have been left on the mat."""
        self._bystanders[track.name] = track, profile

    def drop_bystander(self, name: str) -> None:
        self._bystanders.pop(name, None)

    def bystanders(self, floor: int) -> list[Neighbour]:
        """They all stand on floor 0, where the table's own cameras are."""
        return [
            _neighbour(track, seen.pose, profile)
            for track, profile in self._bystanders.values()
            if floor == 0 and (seen := track.latest) and self._stands_by(track, profile, seen)
        ]

    def around(self, robot: PlayingRobot) -> Surroundings:
        others = (it for it in self._robots if it is not robot and it.floor == robot.floor)
        neighbours = [
            _neighbour(it.track, seen.pose, it.profile)
            for it in others
            if it.track and (seen := it.track.latest)
        ]
        neighbours += self.bystanders(robot.floor)
        return Surroundings(self._mat, self._obstacles, robot.profile, tuple(neighbours))

    def shadows(self, floor: int) -> Shadows:
        robots = [it for it in self._robots if it.floor == floor]
        eyes = {n: eye for it in robots if it.track for n, eye in it.track.eyes.items()}
        solids = {it.name: solid for it in robots if (solid := _solid(it.track, it.profile))}
        return Shadows(self._mat, list(eyes.values()), solids)

    def is_screened(self, track: Track, profile: Profile, floor: int) -> bool:
        """A neighbour that stood just there while the robot was still seen explains nothing."""
        if not (track.latest and (own := _solid(track, profile))):
            return False
        shadows = self.shadows(floor)
        shadows = replace(shadows, robots={**shadows.robots, track.name: own})
        screens = shadows.screens(track.name, (own.pose, own.pose))
        since_s = track.latest.time_s - _SCREENS_WITHIN_S
        return any(
            it.track and it.track.moved_s > since_s for it in self._robots if it.name in screens
        )

    def is_behind_obstacle(self, track: Track, profile: Profile) -> bool:
        if not (own := _solid(track, profile)):
            return False
        mugs = (Solid(self._mat.centre(*it), *_MUG_MM) for it in self._obstacles)
        eyes = track.eyes.values()
        return any(all(mug.hides(own, eye, own.radius_mm) for eye in eyes) for mug in mugs)

    def _stands_by(self, track: Track, profile: Profile, seen: Sighting) -> bool:
        """One that goes unseen has been taken away, unless a robot has hidden it ever since."""
        if seen.time_s > asyncio.get_running_loop().time() - BYSTANDER_GONE_S:
            return True
        if self._gone.get(track.name) is not seen and self.is_screened(track, profile, 0):
            return True
        self._gone[track.name] = seen
        return False


def _solid(track: Track | None, profile: Profile) -> Solid | None:
    """Where a camera last saw it."""
    if not (track and (seen := track.latest) and seen.parallax):
        return None
    height_mm = track.mount.height_mm or seen.parallax.stated_height_mm
    return Solid(seen.pose, profile.turning_circle_mm / 2, height_mm, track.mount.off_centre_mm)


def _neighbour(track: Track, pose: Pose, profile: Profile) -> Neighbour:
    return Neighbour(track.name, pose, profile.turning_circle_mm / 2, track.mount_is_checked)
