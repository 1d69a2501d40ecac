"""The moves from which a robot learns to drive, and the room that they need."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from calibration.pose import Pose, wrap_deg
from controller.core.phrase import Phrase
from controller.motion.course import Drive, Turn
from controller.motion.drive_controller import DriveController
from controller.motion.faults import NeedsPerson
from controller.motion.observing import track_of
from controller.motion.safety import MotionLimiter
from controller.motion.space import EDGE, off_centre_mm

ROAM_MM = 150.0
"""A calibrating robot's turning point stays this near to where it began."""
PROBE_ROAM_MM, WARM_UP_ROAM_MM = 30.0, 80.0
"""And this near while it only probes and turns, or warms up for a game."""

# Guesses that hold over the simulator's range of robots, unless a line gives another origin.
_TOUCHING = 0.2  # overlap of turning circles at which two mBots stand nose to tail
_PROBE_MM = 15.0
_WARM_UP_TURNS_DEG = (25.0, -70.0, 45.0)
_WARM_UP_MM = 50.0
_LEAST_DRIVE_MM = 12.0
_REACH_MM = 100.0  # the rest of ROAM_MM is for overshoot and veer
_LEAST_REACH_MM = 35.0
_BESIDE_LINE_MM = 25.0
_HEADING_STEP_DEG = 15
# As shares of the reach, along one line. The first is short, since the gain is still a guess.
_STOPS = (0.5, -1.0, 1.0, 0.0)
_TURNS_DEG = (90.0, -90.0, -12.0)


class SafeAreas:
    """Robots whose areas overlap take turns."""

    def __init__(self) -> None:
        self._in_use: list[tuple[list[Pose], float]] = []
        self._changed = asyncio.Event()

    @asynccontextmanager
    async def around(
        self, limiter: MotionLimiter, roam_mm: float, along_mm: float = 0.0
    ) -> AsyncIterator[None]:
        """It stays so near to where it stands, or to a line that runs `along_mm` each way."""
        centre = await track_of(limiter).at_rest()
        line = [centre.advanced(share * along_mm) for share in (-1, -0.5, 0, 0.5, 1)]
        radius_mm = roam_mm + limiter.profile.turning_circle_mm / 2
        while any(
            a.distance_mm(b) < radius_mm + mm for its, mm in self._in_use for a in line for b in its
        ):
            self._changed.clear()
            await self._changed.wait()
        self._in_use.append((line, radius_mm))
        try:
            yield
        finally:
            self._in_use.remove((line, radius_mm))
            self._changed.set()


def check_room_to_probe(limiter: MotionLimiter, pose: Pose) -> None:
    """Stricter than a game, which must begin from wherever robots stand."""
    check_room_to_turn(limiter, pose)
    edge_mm = _PROBE_MM + off_centre_mm(limiter.profile.turning_circle_mm / 2)
    for what, gap_mm in limiter.surroundings.gaps_mm(pose):
        if gap_mm < (edge_mm if what == EDGE else _PROBE_MM):
            raise _needs_room(limiter.name) if what == EDGE else too_close(limiter.name, what)


def check_room_to_turn(limiter: MotionLimiter, pose: Pose) -> None:
    around = limiter.surroundings
    if around.mat.inside_mm(pose) < 0:
        raise NeedsPerson(
            Phrase("{robot} is not on the mat. Put it on any free cell.", robot=limiter.name),
            limiter.name,
        )
    for other in around.neighbours:
        reach_mm = limiter.profile.turning_circle_mm / 2 + other.radius_mm
        if pose.distance_mm(other.pose) < (1 - _TOUCHING) * reach_mm:
            raise too_close(limiter.name, other.name)


def too_close(robot: str, other: str) -> NeedsPerson:
    words = Phrase(
        "{robot} and {other} are too close to turn. Move them apart.", robot=robot, other=other
    )
    return NeedsPerson(words, robot)


def _needs_room(robot: str) -> NeedsPerson:
    words = Phrase(
        "{robot} needs more room. Put it nearer the middle of the mat, away from the others.",
        robot=robot,
    )
    return NeedsPerson(words, robot)


async def first_turns(limiter: MotionLimiter, controller: DriveController) -> Pose:
    pose = await controller.find_middle(await track_of(limiter).at_rest())
    for angle_deg in _WARM_UP_TURNS_DEG:
        pose = await controller.run(Turn(angle_deg), pose)
    return pose


async def first_drives(limiter: MotionLimiter, controller: DriveController) -> None:
    """In whatever room there is. They show how crooked the tag is, to about a degree."""
    pose, mat = await track_of(limiter).at_rest(), limiter.surroundings.mat
    home = mat.centre(*mat.cell_under(pose))
    for _ in range(2):  # as a rule, out and back
        rooms_mm = (limiter.surroundings.room_mm(pose, way * _WARM_UP_MM) for way in (1, -1))
        drives = [Drive.straight(pose, mm) for mm in rooms_mm if abs(mm) >= _LEAST_DRIVE_MM]
        if drives:
            pose = await controller.run(min(drives, key=lambda it: it.end.distance_mm(home)), pose)


async def exercise(
    limiter: MotionLimiter,
    controller: DriveController,
    areas: SafeAreas,
    on_share: Callable[[float], None],
) -> None:
    """Turn, drive to and fro along the roomiest line, and turn again."""
    steps = 2 + len(_STOPS) + len(_TURNS_DEG)
    home = await track_of(limiter).at_rest()
    async with areas.around(limiter, PROBE_ROAM_MM):
        pose = await first_turns(limiter, controller)
        on_share(1 / steps)
        pose = await controller.run(Turn(_roomiest_turn_deg(limiter, pose)), pose)
    async with areas.around(limiter, _BESIDE_LINE_MM, along_mm=ROAM_MM):
        pose = await _to_and_fro(limiter, controller, home, lambda n: on_share((2 + n) / steps))
    async with areas.around(limiter, _BESIDE_LINE_MM):
        for step, angle_deg in enumerate(_TURNS_DEG, start=2 + len(_STOPS)):
            on_share(step / steps)
            pose = await controller.run(Turn(angle_deg), pose)


async def _to_and_fro(
    limiter: MotionLimiter, controller: DriveController, home: Pose, on_stop: Callable[[int], None]
) -> Pose:
    pose, driven_mm = await track_of(limiter).at_rest(), 0.0
    for index, stop in enumerate(_STOPS):
        on_stop(index)
        wanted_mm = pose.offset_mm(home)[0] + stop * _REACH_MM
        if abs(distance_mm := limiter.surroundings.room_mm(pose, wanted_mm)) >= _LEAST_DRIVE_MM:
            pose = await controller.run(Drive.straight(pose, distance_mm), pose)
            driven_mm = max(driven_mm, abs(distance_mm))
    if driven_mm < _LEAST_REACH_MM:
        raise _needs_room(limiter.name)
    return pose


def _roomiest_turn_deg(limiter: MotionLimiter, pose: Pose) -> float:
    around = limiter.surroundings

    def room_mm(turn_deg: float) -> int:
        turned = pose.advanced(0, turn_deg)
        return round(around.room_mm(turned, _REACH_MM) - around.room_mm(turned, -_REACH_MM))

    def apart_mm(turn_deg: float) -> float:
        """Side by side, neighbours need not wait for each other."""
        ends = [pose.advanced(0, turn_deg).advanced(way * ROAM_MM) for way in (1, -1)]
        gaps_mm = [
            end.distance_mm(it.pose) - it.radius_mm for end in ends for it in around.neighbours
        ]
        return min(
            [*gaps_mm, ROAM_MM + 2 * _BESIDE_LINE_MM + limiter.profile.turning_circle_mm / 2]
        )

    turns_deg = (wrap_deg(2 * it) / 2 for it in range(1, 180, _HEADING_STEP_DEG))
    return max(turns_deg, key=lambda it: (room_mm(it), apart_mm(it), abs(it)))
