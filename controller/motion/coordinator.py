"""Turning a game's events into moves, and keeping every mover where the rules have put it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence, Set
from contextlib import asynccontextmanager

from calibration.pose import Pose
from controller.core.grid import Cell, Facing, Place, Size
from controller.core.phrase import Phrase
from controller.core.seat_colours import SEAT_COLOURS
from controller.core.tasks import run_all
from controller.motion import rearrange
from controller.motion.batch import MoveBatch, MoveDone, MoveStarted
from controller.motion.choreography import Action, Scene, choreograph
from controller.motion.clear_view import ClearView
from controller.motion.faults import MayPass, NeedsPerson, PleasePut, Strayed, Unfit, WrongWay
from controller.motion.mover import Mover
from controller.motion.safety import SafetyMonitor
from controller.motion.schedule import Pace, run_actions
from controller.motion.space import Tolerance, cell_under, path, pose_of
from controller.motion.walker import Walker

_SELF_HELP_TRIES = 3
_ASTRAY_SHARE = 0.9  # of the tolerance; above where pilots stop, or they would never be done
_CENTRE_WITHIN_CELLS = 1.6


class Coordinator:
    """Movers go by their names in the table file. While it waits for `ask` to see to some trouble,
    one of the `robots` may be replaced."""

    def __init__(
        self,
        robots: Mapping[str, Mover],
        walkers: Mapping[str, Walker],
        assignment: Mapping[str, str],
        board: Size,
        monitor: SafetyMonitor,
        tolerance: Tolerance,
        ask: Callable[[NeedsPerson], Awaitable[None]],
        emit: Callable[[MoveStarted | MoveDone], None],
    ) -> None:
        self.assignment = assignment
        self.board = board
        self.places: dict[str, Place] = {}
        """Where each mover that is in play should be, after the actions done so far."""
        self.parked: dict[str, Cell] = {}
        """Where the other robots wait."""
        self.targets: dict[str, Pose] = {}
        """Where each was last sent."""
        self.performing = asyncio.Lock()
        """A batch that was cancelled holds it until it has stopped."""
        self.arranging = False
        """Whether movers are taking their places, rather than acting the game."""
        self._in_play = board
        """The part of it that robots had better not park on. A mission has only a corner."""
        self._robots = robots
        self._walkers = walkers
        self._monitor = monitor
        self._mat = monitor.mat
        self._tolerance = tolerance.times(_ASTRAY_SHARE)
        self._ask = ask
        self._emit = emit
        self._astray = False
        self._tries = 0
        """At mending trouble unaided, since anything was last achieved."""
        self._under_way: dict[str, Action] = {}
        self._view = ClearView(robots, monitor, self._free_cells)

    def pose_of(self, place: Place) -> Pose:
        return pose_of(self._mat, place)

    async def warm_up(self) -> None:
        await self._with_help(lambda: self._warm_up(self._robots.values()))

    async def _warm_up(self, robots: Iterable[Mover]) -> None:
        """Nobody moves until all have been seen at rest, and let go of."""
        await run_all(robot.where() for robot in self._robots.values())
        for robot in robots:
            await robot.warm_up()

    async def perform(self, batch: MoveBatch) -> None:
        toys = {name for name, it in self._walkers.items() if it.role.is_toy}
        *scenes, last = choreograph(
            batch.events,
            batch.places,
            self.assignment,
            self._walkers.keys(),
            toys if batch.after.presses_buttons else frozenset(),
        )
        if batch.after.finished:  # nobody need take over a crown now
            last.handed_over.clear()
        async with self._in_charge():
            self._in_play = batch.after.size
            for scene in scenes:
                await self.perform_scene(scene, batch)
            await self.perform_scene(last, batch, batch.cells_ahead())

    async def perform_actions(self, places: Mapping[str, Place], actions: Sequence[Action]) -> None:
        """With no game: take these places, and then act, all at once wherever that is safe."""
        async with self._in_charge():
            await self.perform_scene(Scene(dict(places), actions=list(actions)), None)

    async def with_robots(self, job: Callable[[Mapping[str, Mover]], Awaitable[None]]) -> None:
        """For a job that moves none of them, and is safe to repeat."""
        async with self._in_charge():
            await self._with_help(lambda: job(self._robots))

    @asynccontextmanager
    async def _in_charge(self) -> AsyncIterator[None]:
        async with self.performing:
            try:
                yield
            except BaseException:
                self._monitor.brake()
                self._monitor.clear_trouble()  # the next batch finds out afresh what is wrong
                raise

    async def perform_scene(
        self, scene: Scene, batch: MoveBatch | None, later: Set[Cell] = frozenset()
    ) -> None:
        """After each action everyone who is standing is checked, and put back if astray.

        `later` are cells that will be needed after this scene, and so are bad for parking.
        """
        wanted = batch.pace if batch else Pace.TOGETHER
        pace = Pace.TURNS if self._walkers else wanted  # children hear one prompt at a time
        self.places = dict(scene.places)
        self._under_way.clear()
        waiting = list(scene.actions)
        acted: set[int] = set()  # by identity: a scene may hold equal actions
        for name, walker in self._walkers.items():
            if name in scene.handed_over and name in self.places:
                walker.hand_over(self.places[name])
            else:
                walker.cancel_hand_over()

        async def act(action: Action) -> None:
            async with self._view.of(action.mover, None if action.cue else action.to):
                self._under_way[action.mover] = action
                await self._act(action, batch)
                acted.add(id(action))
                due = {it.mover for it in waiting if it is not action and pace is Pace.TOGETHER}
                self._astray |= await self._any_astray(self.places.keys() - due - self._view.aside)
                del self._under_way[action.mover]

        def may_start(action: Action) -> bool:
            return not self._astray and action.to not in self.parked.values()

        async def job() -> None:
            waiting[:] = [it for it in waiting if id(it) not in acted]
            doubted = [it for it in self._robots.values() if it.in_doubt]
            for robot in doubted:
                robot.doubt()
            await self._warm_up(doubted)
            if batch and batch.colours:
                await self._shine(batch.colours)
            if doubted or not await self._may_carry_on():
                await self._take_places(waiting, later)
            while waiting:
                await run_actions(waiting, pace, act, may_start)
                if self._astray or waiting:
                    await self._take_places(waiting, later)
            await self._view.come_back()

        await self._with_help(job)

    async def _shine(self, colours: Mapping[str, str]) -> None:
        lamps = {self.assignment[player]: SEAT_COLOURS[it].lamp for player, it in colours.items()}
        await run_all(robot.shine(lamps.get(name)) for name, robot in self._robots.items())

    async def _with_help(self, job: Callable[[], Awaitable[None]]) -> None:
        """Repeat a job until it is done. Any trouble stops every robot before anything else."""
        self._tries = 0
        while True:
            try:
                return await self._monitor.run_through_stops(job)
            except NeedsPerson as trouble:
                self._monitor.report_trouble(trouble)
                self._under_way.clear()
                self._tries += 1
                strays_again = isinstance(trouble, Strayed) and self._tries > 1
                if not isinstance(trouble, MayPass) or self._tries > _SELF_HELP_TRIES:
                    await self._ask(trouble)
                    self._tries = 0
                if isinstance(trouble, PleasePut):
                    for name, place in trouble.places.items():
                        self._robots[name].was_put(self.pose_of(place))
                robot = self._robots.get(trouble.robot or "")
                if robot and (strays_again or isinstance(trouble, Unfit | WrongWay)):
                    robot.doubt()
                self._monitor.clear_trouble()

    async def _may_carry_on(self) -> bool:
        """Whether a STOP cut moves short that can be finished, without going back first."""
        for name, action in self._under_way.items():
            if name in self._robots and not await self._can_do(action):
                return False
        return bool(self._under_way) and not self._view.aside

    async def _act(self, action: Action, batch: MoveBatch | None) -> None:
        assert action.facing is not None
        place = Place(action.to, action.facing)
        if batch:
            self._emit(MoveStarted(batch, action))
        if walker := self._walkers.get(action.mover):
            self.targets[action.mover] = self.pose_of(place)
            if action.buttons:
                await walker.run_programme(action.buttons, place)
            else:
                await (walker.put_token(place) if action.cue else walker.go_to(place))
        else:
            await self._move_robot(action)
        self.places[action.mover] = place
        self._tries = 0
        if batch:
            self._emit(MoveDone(batch, action))

    async def _move_robot(self, action: Action) -> None:
        if not await self._can_do(action):
            raise Strayed(action.mover)
        if action.cue:
            await self._robots[action.mover].show(action.cue)
        else:
            await self._drive(action.mover, action.to, action.facing)

    async def _can_do(self, action: Action) -> bool:
        """From any other cell, the straight way might cross an obstacle."""
        pose = await self._robots[action.mover].where()
        return pose is not None and cell_under(self._mat, pose) in (action.origin, action.to)

    async def _drive(self, name: str, cell: Cell, facing: Facing | None) -> None:
        target = self.targets[name] = self._mat.centre(*cell, facing.heading_deg if facing else 0)
        await self._robots[name].go_to(target, any_heading=facing is None)

    async def _any_astray(self, names: Iterable[str]) -> bool:
        for name in sorted(names):
            if name in self._walkers:
                there = not self._walkers[name].is_astray(self.places[name])
            elif name in self.places:
                there = await self._is_on(name, *self.places[name])
            else:
                there = await self._is_on(name, self.parked[name], None)
            if not there:
                return True
        return False

    async def _is_on(self, name: str, cell: Cell, facing: Facing | None) -> bool:
        if (pose := await self._robots[name].where()) is None:
            return False
        heading_deg = facing.heading_deg if facing else pose.heading_deg
        return self._tolerance.allows(pose, self._mat.centre(*cell, heading_deg))

    # Taking places

    async def _take_places(self, waiting: Sequence[Action], later: Set[Cell]) -> None:
        """Walkers leave before robots move and come on after, so that they never want one cell."""
        self._under_way.clear()
        self._view.forget()
        self.arranging = True
        for name in self._walkers.keys() - self.places.keys():
            self._walkers[name].leave()
            self.targets.pop(name, None)
        for floor in sorted({it.floor for it in self._robots.values()}):
            await self._place_robots(floor, waiting, later)
        # Twice, since the later children's crowns may show that an earlier child is a tile off.
        for name, walker in [*self._walkers.items()] * 2:
            if name in self.places:
                self.targets[name] = self.pose_of(self.places[name])
                await walker.come_on(self.places[name])
        self._astray = self.arranging = False

    async def _place_robots(self, floor: int, waiting: Sequence[Action], later: Set[Cell]) -> None:
        """Those of one floor. The ones that have no place park where they are least in the way."""
        names = [name for name, it in self._robots.items() if it.floor == floor]
        now = {action.to for action in waiting}
        needed, idle = now | later, [name for name in names if name not in self.places]
        in_the_way = any(name not in self.parked or self.parked[name] in needed for name in idle)
        if in_the_way or await self._any_astray(names):
            avoid = [set(self._in_play.cells()), needed, now, {action.to for action in waiting[:1]}]
            cells = await self._rearrange(names, self._free_cells(floor), avoid)
            self.parked |= {name: cells[name] for name in idle}
        for name in names:
            if name in self.places:
                self.parked.pop(name, None)
                self.targets[name] = self.pose_of(self.places[name])
            else:
                self.targets.pop(name, None)

    def _free_cells(self, floor: int) -> set[Cell]:
        """Those with no obstacle, toy, child or robot that is not playing."""
        walkers = [name for name, it in self._walkers.items() if it.floor == floor]
        taken = {self.places[name].cell for name in walkers if name in self.places}
        taken |= {cell_under(self._mat, it.pose) for it in self._monitor.bystanders(floor)}
        return rearrange.drivable_cells(self._mat, self._monitor.obstacles | taken)

    async def _rearrange(
        self, names: Sequence[str], free: Set[Cell], avoid: Sequence[Set[Cell]]
    ) -> dict[str, Cell]:
        """Drive these robots from wherever they stand, and say on which cell each has ended."""
        places = {name: self.places[name] for name in names if name in self.places}
        if not (choices := rearrange.goals_for(names, places, free, avoid)):
            raise NeedsPerson(
                Phrase("There is no free cell for a waiting robot. Use an apron, or fewer robots."),
                next((name for name in names if name not in places), None),
            )

        def by_hand(cells: Mapping[str, Cell]) -> dict[str, Place]:
            return {name: places.get(name, Place(it, Facing.NORTH)) for name, it in cells.items()}

        cells = await self._centre(names, free, by_hand(rearrange.share_out(choices[0])) | places)
        plan = rearrange.plan(cells, choices, free)
        if plan.lifts:
            raise PleasePut(by_hand(plan.lifts))
        turns = [Action(name, cell, cell, facing) for name, (cell, facing) in places.items()]
        await run_actions([*plan.steps, *turns], Pace.TOGETHER, self._move_in_view)
        await self._view.come_back()
        return cells | {step.mover: step.to for step in plan.steps}

    async def _move_in_view(self, action: Action) -> None:
        """A robot that is there already need not be uncovered."""
        name, cell = action.mover, action.to
        if self._view.is_hidden(name, cell) and await self._is_on(name, cell, action.facing):
            return
        async with self._view.of(name, cell):
            await self._move_robot(action)

    async def _centre(
        self, names: Sequence[str], free: Set[Cell], by_hand: Mapping[str, Place]
    ) -> dict[str, Cell]:
        """Drive each robot to the middle of a cell of its own: the shortest clear way first."""
        cells: dict[str, Cell] = {}
        while adrift := [name for name in names if name not in cells]:
            poses = {name: await self._robots[name].where() for name in adrift}
            ways = sorted(
                (distance_mm, name, cell, pose)
                for name, pose in poses.items()
                for cell in free - set(cells.values())
                if pose
                and self._mat.inside_mm(pose) > 0
                and (distance_mm := pose.distance_mm(self._mat.centre(*cell)))
                < _CENTRE_WITHIN_CELLS * self._mat.cell_mm
            )
            ways.sort(key=lambda way: self._view.is_hidden(way[1], cell_under(self._mat, way[3])))
            way = next((way for way in ways if self._is_clear(*way[1:])), None)
            if way is None:
                wanted = {by_hand[name].cell for name in adrift}
                in_the_way = [name for name, cell in cells.items() if cell in wanted]
                raise PleasePut({name: by_hand[name] for name in adrift + in_the_way})
            distance_mm, name, cell, _ = way
            cells[name] = cell
            if distance_mm > self._tolerance.mm:
                async with self._view.of(name, cell):
                    await self._drive(name, cell, None)
                await self._view.come_back()
        return {name: cells[name] for name in names}

    def _is_clear(self, name: str, cell: Cell, pose: Pose) -> bool:
        centre, obstacles = self._mat.centre(*cell), self._monitor.obstacles
        crossed = {cell_under(self._mat, point) for point in path(pose, centre)}
        crossed.discard(cell_under(self._mat, pose))
        return crossed.isdisjoint(obstacles) and self._robots[name].can_reach(pose, centre)
