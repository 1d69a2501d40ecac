"""Keeping every robot that moves in view of a camera, when a taller one could hide it.

No robot drives unseen. So a move waits while another that could hide it is under way, and a robot
that stands in front of it steps aside. That one comes back before anybody else moves.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Set
from contextlib import asynccontextmanager

from calibration.pose import Pose
from controller.core.grid import Cell
from controller.motion.choreography import Action
from controller.motion.faults import Strayed
from controller.motion.hiding import Shadows, Way
from controller.motion.mover import Mover
from controller.motion.safety import SafetyMonitor
from controller.motion.space import cell_under


class ClearView:
    def __init__(
        self,
        robots: Mapping[str, Mover],
        monitor: SafetyMonitor,
        free_cells: Callable[[int], Set[Cell]],
    ) -> None:
        self._robots = robots
        self._monitor = monitor
        self._free_cells = free_cells
        self._under_way: dict[str, Way] = {}
        self._changed = asyncio.Event()
        self._is_alone = False
        """Whether the move that is under way has the mat to itself."""
        self._way_back: list[tuple[Action, Pose, bool]] = []
        """Each step aside, the pose that undoes it, and whether any heading will do there."""
        self._aside_for: str | None = None
        self._borrowed: set[Cell] = set()

    @property
    def aside(self) -> set[str]:
        """The robots that have left their places."""
        return {step.mover for step, _, _ in self._way_back}

    def forget(self) -> None:
        """Every robot is about to be driven to its place anyway."""
        self._way_back, self._borrowed = [], set()

    def is_hidden(self, name: str, to: Cell) -> bool:
        """Whether a taller robot would hide this one on its way there."""
        shadows = self._shadows(name)
        return bool(shadows and shadows.screens(name, self._way(shadows, name, to)))

    @asynccontextmanager
    async def of(self, name: str, to: Cell | None) -> AsyncIterator[None]:
        """While this mover goes to a cell, or turns on it. With None it stays in its place."""
        while self._must_wait(name, to):
            self._changed.clear()
            await self._changed.wait()
        is_hidden = to is not None and self.is_hidden(name, to)
        shadows, nowhere = self._shadows(name), Pose(0.0, 0.0, 0.0)
        self._is_alone = is_hidden or bool(self._way_back)
        self._under_way[name] = self._way(shadows, name, to) if shadows else (nowhere, nowhere)
        try:
            if is_hidden or name != self._aside_for or to in self._borrowed:
                await self.come_back()
            if to is not None and self.is_hidden(name, to):
                await self._step_aside(name, to)
            yield
        finally:
            del self._under_way[name]
            self._is_alone = False
            self._changed.set()

    async def come_back(self) -> None:
        """Undo the steps aside. No other robot may be moving."""
        while self._way_back:
            await self._drive(*self._way_back[-1])
            self._way_back.pop()
        self._borrowed = set()

    async def _step_aside(self, name: str, to: Cell) -> None:
        shadows, mat = self._shadows(name), self._monitor.mat
        assert shadows is not None
        self._aside_for, free = name, self._free_cells(self._robots[name].floor)
        for step in shadows.steps_aside(name, self._way(shadows, name, to), free):
            heading_deg = 90 * round(shadows.robots[step.mover].pose.heading_deg / 90)
            back = mat.centre(*step.origin, heading_deg % 360)
            self._way_back.append((step, back, step.mover in self.aside))
            self._borrowed |= {step.origin, step.to}
            await self._drive(step, mat.centre(*step.to), True)

    async def _drive(self, step: Action, target: Pose, any_heading: bool) -> None:
        """From any cell but the step's own two, the straight way might cross an obstacle."""
        robot = self._robots[step.mover]
        pose = await robot.where()
        if pose is None or cell_under(self._monitor.mat, pose) not in (step.origin, step.to):
            raise Strayed(step.mover)
        await robot.go_to(target, any_heading=any_heading)

    def _must_wait(self, name: str, to: Cell | None) -> bool:
        if not self._under_way:
            return False
        if self._is_alone or self._way_back:
            return True
        if to is None or (shadows := self._shadows(name)) is None:
            return False
        way = self._way(shadows, name, to)
        return bool(shadows.screens(name, way)) or any(
            shadows.crosses(name, way, other, its_way) or shadows.crosses(other, its_way, name, way)
            for other, its_way in self._under_way.items()
            if other in shadows.robots
        )

    def _shadows(self, name: str) -> Shadows | None:
        """None for a mover that is no robot, or that no camera has seen."""
        if name not in self._robots:
            return None
        shadows = self._monitor.occupancy.shadows(self._robots[name].floor)
        return shadows if name in shadows.robots else None

    def _way(self, shadows: Shadows, name: str, to: Cell | None) -> Way:
        pose = shadows.robots[name].pose
        return pose, pose if to is None else self._monitor.mat.centre(*to)
