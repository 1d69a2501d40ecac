"""Robots that no camera watches."""

import asyncio
from collections.abc import Callable

from calibration.pose import Pose, wrap_deg
from controller.motion.course import Drive, Leg, Turn, travel_heading_deg
from controller.motion.faults import as_robot
from controller.motion.mover import Mover
from controller.motion.safety import MotionLimiter
from drivers.base import Colour, Driver

COAST_S = 0.3
"""Unseen, a robot is given this long to come to rest. A guess."""


class BlindPilot(Mover):
    """Without a camera the robot is taken to have arrived, and its errors do add up."""

    _pose: Pose | None = None

    async def where(self) -> Pose | None:
        return self._pose

    def was_put(self, pose: Pose) -> None:
        self._pose = pose

    async def go_to(self, target: Pose, *, any_heading: bool = False, speed: float = 1.0) -> None:
        await self._light_up()  # mends the link now, since half a move cannot be repeated
        pose, self._pose = self._pose, None
        assert pose is not None
        if pose.distance_mm(target) > 1:
            heading_deg = travel_heading_deg(pose, target)
            await self._turn(pose, heading_deg)
            pose = pose._replace(heading_deg=heading_deg)
            await self._run(Drive.straight(pose, pose.offset_mm(target)[0]), pose)
        if any_heading:
            target = target._replace(heading_deg=pose.heading_deg)
        await self._turn(pose, target.heading_deg)
        self._pose = target

    async def _run(self, leg: Leg, start: Pose) -> None:
        """Drive one leg, and wait for the robot to come to rest."""
        await as_robot(self.name, self._controller.move(leg, start))
        await asyncio.sleep(COAST_S)

    async def _turn(self, pose: Pose, heading_deg: float) -> None:
        if abs(angle_deg := wrap_deg(heading_deg - pose.heading_deg)) > 1:
            await self._run(Turn(angle_deg), pose)


class StandIn(BlindPilot):
    """An emulator that nobody sees. A simulated `hand` puts it right after every move."""

    def __init__(
        self, limiter: MotionLimiter, driver: Driver, colour: Colour, hand: Callable[[Pose], None]
    ) -> None:
        super().__init__(limiter, driver, None, colour)
        self._hand = hand

    def was_put(self, pose: Pose) -> None:
        super().was_put(pose)
        self._hand(pose)

    async def go_to(self, target: Pose, *, any_heading: bool = False, speed: float = 1.0) -> None:
        start = self._pose
        assert start is not None
        try:
            await super().go_to(target, any_heading=any_heading)
        finally:
            self.was_put(self._pose or start)
