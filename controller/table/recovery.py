"""Trouble on a table whose facilitator is at the console: the choices, and what each one does."""

import asyncio
import itertools
import logging
from collections.abc import Callable

from controller.core.grid import Facing, Place
from controller.core.tasks import run_all
from controller.motion.coordinator import Coordinator
from controller.motion.faults import CameraTrouble, Disconnected, NeedsPerson, PleasePut, Spare
from controller.table.assignment import sole_player
from controller.table.events import Remedy, Trouble
from controller.table.fleet import Fleet
from controller.table.links import connect
from controller.table.localizer import Localizer

log = logging.getLogger(__name__)

_seqs = itertools.count(1)


class Recovery:
    def __init__(
        self,
        fleet: Fleet,
        localizer: Localizer,
        coordinator: Coordinator,
        on_change: Callable[[], None],
    ) -> None:
        self.trouble: Trouble | None = None
        self.tried: set[str] = set()
        """The robots that have connected, or have failed to."""
        self._fleet = fleet
        self._localizer = localizer
        self._coordinator = coordinator
        self._on_change = on_change
        self._answers: asyncio.Queue[Remedy] = asyncio.Queue()
        self._one_at_a_time = asyncio.Lock()

    def answer(self, trouble: Trouble, remedy: Remedy) -> None:
        """An answer that comes late, or twice, must not be taken for the next trouble's."""
        if trouble is self.trouble and self._answers.empty():
            self._answers.put_nowait(remedy)

    async def connect(self) -> None:
        """Start the cameras and connect the robots, however much help that takes."""
        failures: list[NeedsPerson] = []

        async def connect_robots() -> None:
            failures[:] = await self._try_every_robot()

        while True:
            try:
                await self._fleet.start_cameras_and(connect_robots)
            except NeedsPerson as trouble:
                await self.ask(trouble)
                continue
            if not failures:
                return
            for failure in failures:
                if await self.ask(failure) is Remedy.RETRY:
                    break

    async def ask(self, trouble: NeedsPerson) -> Remedy:
        """Wait for a remedy, and apply it."""
        log.info("%s", trouble)
        fleet, robot = self._fleet, trouble.robot
        if isinstance(trouble, PleasePut):
            for name, place in trouble.places.items():
                await self._have_put(name, place)
            return Remedy.PUT_BACK
        choices = [Remedy.RETRY]
        if robot is None:
            if isinstance(trouble, CameraTrouble) and self._localizer.has_real_camera:
                choices.append(Remedy.SIMULATE)
            if (remedy := await self._choose(trouble.words, choices)) is Remedy.SIMULATE:
                await self._do_without_camera()
            return remedy
        place = self._expected(robot)
        if not isinstance(trouble, Disconnected) and self._coordinator.board.holds(place.cell):
            choices.append(Remedy.PUT_BACK)
        if spare := fleet.spare_for(robot):
            choices.append(Remedy.SPARE)
        if fleet.needs_person(robot):
            choices.append(Remedy.SIMULATE)
        remedy = await self._choose(trouble.words, choices, robot, place, spare)
        if spare and remedy is Remedy.SPARE:
            await spare.take_over()
        await self._apply(remedy, robot, place)
        return remedy

    async def yes_or_no(self, question: str) -> bool:
        return await self._choose(question, [Remedy.YES, Remedy.NO]) is Remedy.YES

    async def _try_every_robot(self) -> list[NeedsPerson]:
        """Each is tried to the end, so that no dead one is searched for twice."""
        drivers, failures = self._fleet.drivers, dict[str, NeedsPerson]()

        async def attempt(name: str) -> None:
            try:
                await connect(name, drivers[name])
            except NeedsPerson as failure:
                failures[name] = failure
            self.tried.add(name)

        await self._fleet.find(self.yes_or_no)
        await run_all(map(attempt, drivers))
        return [failures[name] for name in drivers if name in failures]

    async def _do_without_camera(self) -> None:
        """Once no real one is left, its robots are simulated and its children are vouched for."""
        fleet = self._fleet
        await self._localizer.give_up()
        if self._localizer.has_real_camera:
            return
        for name, walker in fleet.walkers.items():
            if walker.role.needs_person:
                walker.do_without_camera()
                fleet.tracks.pop(name, None)
        blind = list(filter(fleet.needs_person, fleet.robots))
        await run_all(fleet.simulate(name, self._expected(name)) for name in blind)

    async def _have_put(self, robot: str, place: Place) -> None:
        if self._fleet.needs_person(robot):
            words, choices = PleasePut({robot: place}).words, [Remedy.PUT_BACK, Remedy.SIMULATE]
            await self._apply(await self._choose(words, choices, robot, place), robot, place)
        else:
            self._fleet.put(robot, place)

    async def _apply(self, remedy: Remedy, robot: str, place: Place) -> None:
        fleet = self._fleet
        if remedy is Remedy.SIMULATE:
            await fleet.simulate(robot, place)
        elif remedy is Remedy.PUT_BACK:
            if not fleet.needs_person(robot):  # nobody has moved another out of its way
                for name, own_place in self._coordinator.places.items():
                    if name in fleet.robots and not fleet.needs_person(name):
                        fleet.put(name, own_place)
            fleet.put(robot, place)

    async def _choose(
        self,
        words: str,
        choices: list[Remedy],
        robot: str | None = None,
        place: Place | None = None,
        spare: Spare | None = None,
    ) -> Remedy:
        player = robot and sole_player(self._coordinator.assignment, robot)
        expected = place if place and self._coordinator.board.holds(place.cell) else None
        seen = self._last_seen(robot) if robot else None
        trouble = Trouble(next(_seqs), words, tuple(choices), robot, player, expected, seen, spare)
        async with self._one_at_a_time:  # a cable that comes back may raise a question meanwhile
            self._answers, self.trouble = asyncio.Queue(), trouble
            self._on_change()
            try:
                return await self._answers.get()
            finally:
                self.trouble = None
                self._on_change()

    def _expected(self, robot: str) -> Place:
        """Where it should stand now."""
        if robot in self._coordinator.places:
            return self._coordinator.places[robot]
        if robot in self._coordinator.parked:
            return Place(self._coordinator.parked[robot], Facing.NORTH)
        return self._fleet.homes[robot]

    def _last_seen(self, robot: str) -> tuple[float, float, float] | None:
        track = self._fleet.tracks.get(robot)
        if track is None or track.latest is None:
            return None
        (x_mm, y_mm, heading_deg), cell_mm = track.latest.pose, self._fleet.config.mat.cell_mm
        return x_mm / cell_mm, y_mm / cell_mm, heading_deg
