"""Turning a game's events into moves, and keeping every mover where the rules have put it."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence, Set
from contextlib import asynccontextmanager

from calibration.pose import Pose
from controller.core.grid import Cell, Place, Size
from controller.core.seat_colours import SEAT_COLOURS
from controller.core.tasks import first_of, run_all
from controller.motion import lines, rearrange
from controller.motion.arranger import Arranger
from controller.motion.batch import MoveBatch, MoveDone, MoveStarted
from controller.motion.choreography import Action, Scene, choreograph
from controller.motion.clear_view import ClearView
from controller.motion.faults import (
    MayPass,
    NeedsPerson,
    NotAsRemembered,
    PleasePut,
    Strayed,
    Unfit,
    WrongWay,
)
from controller.motion.mover import Mover
from controller.motion.pilot import Pilot
from controller.motion.practice import SafeAreas
from controller.motion.safety import SafetyMonitor
from controller.motion.schedule import Pace, run_actions
from controller.motion.space import Tolerance, cell_under, pose_of
from controller.motion.walker import Walker

_SELF_HELP_TRIES = 3
_ASTRAY_SHARE = 0.9  # of the tolerance; above where pilots stop, or they would never be done
_PASSING_CELLS = 0.3  # a robot that is seen so near a cell's middle is about there by now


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
        speed: Callable[[], float],
    ) -> None:
        self.assignment = assignment
        self.board = board
        self.places: dict[str, Place] = {}
        """Where each mover that is in play should be, after the actions done so far."""
        self.parked: dict[str, Cell] = {}
        """Where the other robots wait."""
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
        self._ask = ask
        self._emit = emit
        self._astray = False
        self._tries = 0
        """At mending trouble unaided, since anything was last achieved."""
        self._under_way: dict[str, Action] = {}
        self._view = ClearView(robots, monitor, self._free_cells)
        self._arranger = Arranger(
            robots, monitor, self._view, tolerance.times(_ASTRAY_SHARE), speed
        )
        self.targets = self._arranger.targets

    def pose_of(self, place: Place) -> Pose:
        return pose_of(self._mat, place)

    async def warm_up(self) -> None:
        await self._with_help(lambda: self._warm_up(self._robots.values()))

    async def _warm_up(self, robots: Iterable[Mover]) -> None:
        """Nobody moves until all have been seen at rest, and let go of."""
        await run_all(robot.where() for robot in self._robots.values())
        areas = SafeAreas()
        await run_all(robot.warm_up(areas) for robot in robots)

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
        waiting, following = list(scene.actions), batch.following if batch else None
        for name, walker in self._walkers.items():
            if name in scene.handed_over and name in self.places:
                walker.hand_over(self.places[name])
            else:
                walker.cancel_hand_over()

        async def act(line: Action) -> None:
            if following and line.event is None:
                await self._get_ready(line)
                return
            await self._act(line, waiting, batch)
            due = {it.mover for it in waiting if pace is Pace.TOGETHER}
            self._astray |= await self._any_astray(self.places.keys() - due - self._view.aside)
            self._under_way.pop(line.mover, None)

        def may_start(action: Action) -> bool:
            return not self._astray and action.to not in self.parked.values()

        async def job() -> None:
            doubted = [it for it in self._robots.values() if it.in_doubt]
            for robot in doubted:
                robot.doubt()
            await self._warm_up(doubted)
            if batch and batch.colours:
                await self._shine(batch.colours)
            if doubted or following or not await self._may_carry_on():
                await self._take_places(waiting, later)
            while waiting:
                watched = {name for name, it in self._robots.items() if isinstance(it, Pilot)}
                actions = lines.joined(waiting, pace, watched, set(self.parked.values()))
                actions += self._steps_ahead(waiting, following) if following else []
                await run_actions(actions, pace, act, may_start)
                if self._astray or waiting:
                    await self._take_places(waiting, later)
            await self._view.come_back()

        await self._with_help(job)
        if following:  # they may stay where they are, unless that is needed
            self.parked |= {name: place.cell for name, place in self.places.items()}

    def _steps_ahead(self, waiting: Sequence[Action], following: MoveBatch) -> list[Action]:
        scene, *_ = choreograph(following.events, following.places, self.assignment)
        floors = {self._robots[name].floor for name in scene.places}
        cells = self.parked | {name: place.cell for name, place in self.places.items()}
        cells |= {it.mover: it.to for it in waiting}
        cells = {name: it for name, it in cells.items() if self._robots[name].floor in floors}
        free, needed = self._free_cells(floors.pop()), {it.to for it in scene.actions}
        return self._arranger.steps_ahead(cells, scene.places, free, needed, waiting)

    async def _get_ready(self, step: Action) -> None:
        self.places.pop(step.mover, None)
        self.parked[step.mover] = step.origin
        await self._arranger.take_step(step)
        self.parked[step.mover] = step.to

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
                self._tries += not isinstance(trouble, NotAsRemembered)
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
            if name in self._robots and not await self._arranger.can_do(action):
                return False
        return bool(self._under_way) and not self._view.aside

    async def _act(self, line: Action, waiting: list[Action], batch: MoveBatch | None) -> None:
        """Each of its steps is taken off `waiting` as it is done."""
        name, steps = line.mover, deque(line.parts or [line])
        if line.parts and self._view.is_hidden(name, line.to):
            for step in steps:
                await self._act(step, waiting, batch)
            return

        def start_step() -> None:
            self._under_way[name] = steps[0]
            if batch:
                self._emit(MoveStarted(batch, steps[0]))

        def finish_step() -> None:
            step = steps.popleft()
            assert step.facing is not None
            self.places[name], self._tries = Place(step.to, step.facing), 0
            waiting[:] = [it for it in waiting if it is not step]  # a scene may hold equal actions
            if batch:
                self._emit(MoveDone(batch, step, bool(steps), all(it.cue for it in waiting)))
            if steps:
                start_step()

        async def note_passing() -> None:
            robot, within_mm = self._robots[name], _PASSING_CELLS * self._mat.cell_mm
            assert isinstance(robot, Pilot)
            while True:
                pose, step = await robot.next_seen(), steps[0]
                if cell_under(self._mat, pose) not in (step.origin, step.to):
                    raise Strayed(name)  # the straight way from there would leave out cells
                if len(steps) > 1 and pose.distance_mm(self._mat.centre(*step.to)) < within_mm:
                    finish_step()

        async with self._view.of(name, None if line.cue else line.to):
            start_step()
            move = self._move_walker(line) if name in self._walkers else self._move_robot(line)
            await (first_of([move, note_passing()]) if line.parts else move)
            while steps:
                finish_step()

    async def _move_walker(self, action: Action) -> None:
        assert action.facing is not None
        walker, place = self._walkers[action.mover], Place(action.to, action.facing)
        self.targets[action.mover] = self.pose_of(place)
        if action.buttons:
            await walker.run_programme(action.buttons, place)
        else:
            await (walker.put_token(place) if action.cue else walker.go_to(place))

    async def _move_robot(self, action: Action) -> None:
        if not await self._arranger.can_do(action):
            raise Strayed(action.mover)
        if action.cue:
            await self._robots[action.mover].show(action.cue)
        else:
            await self._arranger.drive(action.mover, action.to, action.facing)

    async def _any_astray(self, names: Iterable[str]) -> bool:
        for name in sorted(names):
            if name in self._walkers:
                there = not self._walkers[name].is_astray(self.places[name])
            elif name in self.places:
                there = await self._arranger.is_on(name, *self.places[name])
            else:
                there = await self._arranger.is_on(name, self.parked[name], None)
            if not there:
                return True
        return False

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
            places = {name: self.places[name] for name in names if name in self.places}
            cells = await self._arranger.arrange(names, places, self._free_cells(floor), avoid)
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
        bystanders = self._monitor.occupancy.bystanders(floor)
        taken |= {cell_under(self._mat, it.pose) for it in bystanders}
        return rearrange.drivable_cells(self._mat, self._monitor.obstacles | taken)
