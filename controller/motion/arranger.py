"""Driving robots from wherever they stand to the cells where they are wanted."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from calibration.pose import Pose
from controller.core.grid import Cell, Facing, Place
from controller.core.phrase import Phrase
from controller.core.tasks import run_all
from controller.motion import lines, rearrange
from controller.motion.choreography import Action
from controller.motion.clear_view import ClearView
from controller.motion.efforts import FASTEST
from controller.motion.faults import NeedsPerson, PleasePut, Strayed
from controller.motion.mover import Mover
from controller.motion.safety import SafetyMonitor
from controller.motion.schedule import Pace, run_actions
from controller.motion.space import Tolerance, cell_under, path

_CENTRE_WITHIN_CELLS = 1.6
_TIDYING_CELLS = 0.25  # neighbours that are only so far out can come in at the same time
_HURRY = 2.0  # nobody has to follow a robot that is taking its place


class _Way(NamedTuple):
    distance_mm: float
    name: str
    cell: Cell
    pose: Pose


class Arranger:
    def __init__(
        self,
        robots: Mapping[str, Mover],
        monitor: SafetyMonitor,
        view: ClearView,
        tolerance: Tolerance,
        speed: Callable[[], float],
    ) -> None:
        self.targets: dict[str, Pose] = {}
        """Where each was last sent."""
        self._robots = robots
        self._monitor = monitor
        self._mat = monitor.mat
        self._view = view
        self._tolerance = tolerance
        self._speed = speed

    async def is_on(self, name: str, cell: Cell, facing: Facing | None) -> bool:
        if (pose := await self._robots[name].where()) is None:
            return False
        heading_deg = facing.heading_deg if facing else pose.heading_deg
        return self._tolerance.allows(pose, self._mat.centre(*cell, heading_deg))

    async def can_do(self, action: Action) -> bool:
        """From any other cell, the straight way might cross an obstacle."""
        pose = await self._robots[action.mover].where()
        return pose is not None and cell_under(self._mat, pose) in (action.origin, action.to)

    async def drive(self, name: str, cell: Cell, facing: Facing | None, hurry: float = 1.0) -> None:
        target = self.targets[name] = self._mat.centre(*cell, facing.heading_deg if facing else 0)
        speed = min(FASTEST, hurry * self._speed())
        await self._robots[name].go_to(target, any_heading=facing is None, speed=speed)

    async def take_step(self, step: Action) -> None:
        """A robot that is there already need not be uncovered."""
        name, cell = step.mover, step.to
        if self._view.is_hidden(name, cell) and await self.is_on(name, cell, step.facing):
            return
        async with self._view.of(name, cell):
            if not await self.can_do(step):
                raise Strayed(name)
            await self.drive(name, cell, step.facing, _HURRY)

    async def arrange(
        self,
        names: Sequence[str],
        places: Mapping[str, Place],
        free: Set[Cell],
        avoid: Sequence[Set[Cell]],
    ) -> dict[str, Cell]:
        """Those with no place park where they are least in the way. Says where each has ended."""
        if not (choices := rearrange.goals_for(names, places, free, avoid)):
            raise NeedsPerson(
                Phrase("There is no free cell for a waiting robot. Use an apron, or fewer robots."),
                next((name for name in names if name not in places), None),
            )

        def by_hand(cells: Mapping[str, Cell]) -> dict[str, Place]:
            return {name: places.get(name, Place(it, Facing.NORTH)) for name, it in cells.items()}

        cells = await self._centre(
            names, free, by_hand(rearrange.share_out(choices[0])) | dict(places)
        )
        plan = rearrange.plan(cells, choices, free)
        if plan.lifts:
            raise PleasePut(by_hand(plan.lifts))
        await run_actions(
            self._route(plan.steps, cells, places, free), Pace.TOGETHER, self.take_step
        )
        await self._view.come_back()
        return cells | {step.mover: step.to for step in plan.steps}

    def steps_ahead(
        self,
        cells: Mapping[str, Cell],
        places: Mapping[str, Place],
        free: Set[Cell],
        needed_next: Set[Cell],
        busy: Sequence[Action],
    ) -> list[Action]:
        """To the places of the next scene, from the `cells` on which this one will end.

        They keep clear of as many of its `busy` actions as they can, so as to be made meanwhile.
        """
        choices = rearrange.goals_for(cells, places, free, [needed_next])
        for done in range(len(busy) + 1) if choices else ():
            crossed = {cell for it in busy[done:] for cell in (it.origin, it.to)}
            room = (free - crossed) | set(cells.values())
            if (steps := rearrange.search(cells, choices[0], room)) is not None:
                return self._route(steps, cells, places, room)
        return []

    def _route(
        self,
        steps: Sequence[Action],
        cells: Mapping[str, Cell],
        places: Mapping[str, Place],
        free: Set[Cell],
    ) -> list[Action]:
        """Under a low camera a robot goes cell by cell, since others may have to step aside."""
        route = lines.direct(steps, cells, rearrange.drivable_cells(self._mat, set()) - free)
        if any(self._view.is_hidden(it.mover, it.to) for it in route):
            route = list(steps)
        last = {it.mover: index for index, it in enumerate(route)}
        for name, (cell, facing) in places.items():
            if name in last:
                route[last[name]] = replace(route[last[name]], facing=facing)
            else:
                route.append(Action(name, cell, cell, facing))
        return route

    async def _centre(
        self, names: Sequence[str], free: Set[Cell], by_hand: Mapping[str, Place]
    ) -> dict[str, Cell]:
        """Drive each robot to the middle of a cell of its own: the shortest clear ways first."""
        cells: dict[str, Cell] = {}
        while adrift := [name for name in names if name not in cells]:
            chosen: list[_Way] = []
            for way in await self._ways(adrift, free - set(cells.values())):
                if all(self._go_together(way, it) for it in chosen) and self._is_clear(way):
                    chosen.append(way)
            if not chosen:
                wanted = {by_hand[name].cell for name in adrift}
                in_the_way = [name for name, cell in cells.items() if cell in wanted]
                raise PleasePut({name: by_hand[name] for name in adrift + in_the_way})
            cells |= {way.name: way.cell for way in chosen}
            await run_all(self._come_in(it) for it in chosen if it.distance_mm > self._tolerance.mm)
            await self._view.come_back()
        return {name: cells[name] for name in names}

    async def _ways(self, names: Sequence[str], free: Set[Cell]) -> list[_Way]:
        poses = {name: await self._robots[name].where() for name in names}
        ways = sorted(
            _Way(distance_mm, name, cell, pose)
            for name, pose in poses.items()
            for cell in free
            if pose
            and self._mat.inside_mm(pose) > 0
            and (distance_mm := pose.distance_mm(self._mat.centre(*cell)))
            < _CENTRE_WITHIN_CELLS * self._mat.cell_mm
        )
        return sorted(
            ways, key=lambda it: self._view.is_hidden(it.name, cell_under(self._mat, it.pose))
        )

    def _go_together(self, way: _Way, other: _Way) -> bool:
        """A way to another cell waits, since a shorter one may be about to become clear."""
        cell_mm = self._mat.cell_mm
        if way.name == other.name or way.cell == other.cell:
            return False
        is_tidying = max(way.distance_mm, other.distance_mm) < _TIDYING_CELLS * cell_mm
        is_far = way.pose.distance_mm(other.pose) > way.distance_mm + other.distance_mm + cell_mm
        return way.cell == cell_under(self._mat, way.pose) and (is_tidying or is_far)

    async def _come_in(self, way: _Way) -> None:
        async with self._view.of(way.name, way.cell):
            await self.drive(way.name, way.cell, None)

    def _is_clear(self, way: _Way) -> bool:
        centre = self._mat.centre(*way.cell)
        crossed = {cell_under(self._mat, point) for point in path(way.pose, centre)}
        crossed.discard(cell_under(self._mat, way.pose))
        robot = self._robots[way.name]
        return crossed.isdisjoint(self._monitor.obstacles) and robot.can_reach(way.pose, centre)
