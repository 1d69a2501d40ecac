"""The running robots and cameras of one table file.

    table = Table(config)
    async with table.open():
        table.set_game(game, assignment)
        await table.perform(MoveBatch(game.places, events, after))
        table.set_game(next_game, assignment)  # the robots stay connected

The console gives the table a thread of its own, so that STOP waits for no other work. Every public
method is then called on the console's loop, and every event is heard there. The table's parts
(`backend`, `localizer`, `fleet`, `coordinator`) belong to the table's loop, which `call` reaches.
"""

import asyncio
from asyncio import new_event_loop
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from controller.core.errors import not_offered
from controller.core.loop_thread import LoopThread
from controller.core.tasks import cancel_all, first_of, run_all, to_the_end
from controller.engine.game import Playfield
from controller.motion import emergency
from controller.motion.batch import MoveBatch
from controller.motion.coordinator import Coordinator
from controller.motion.efforts import FASTEST, SLOWEST
from controller.motion.facilitator import Facilitator, Prompt
from controller.motion.faults import CameraTrouble, NeedsPerson, PleasePut
from controller.motion.safety import RunState, SafetyMonitor
from controller.storage.table_file import TableConfig
from controller.storage.table_robots import PERSON, TOY
from controller.table.assignment import Assignment, colour_names
from controller.table.backend import Backend
from controller.table.devices import Source
from controller.table.discovery.link_resolver import MovableLink
from controller.table.events import EventStream, Remedy, TableEvent, TableStatus
from controller.table.fleet import Fleet
from controller.table.links import connect
from controller.table.localizer import Localizer
from controller.table.prompter import Prompter
from controller.table.recovery import Recovery
from controller.table.robot_status import StatusReader, first_statuses
from controller.table.simulation import paced_loop
from controller.table.simulation_clock import Activity, SimulationClock
from drivers.linked import LinkedDriver
from vision.sightings import Snapshot

T = TypeVar("T")

Connected = Mapping[str, tuple[LinkedDriver, MovableLink]]
"""By name in the table file."""

_STATUS_EVERY_S = 0.25
_BATTERY_EVERY_S = 60.0


class Table:
    """A `facilitator`, such as the person at a terminal, hears prompts and trouble directly.

    Without one they are part of `status`, and are answered with `vouch` and `answer`.
    """

    # Made anew each time that the table is opened.
    backend: Backend
    localizer: Localizer
    fleet: Fleet
    coordinator: Coordinator
    """Of the game that is set up."""

    def __init__(
        self,
        config: TableConfig,
        facilitator: Facilitator | None = None,
        *,
        own_thread: bool = False,
        backend: Callable[[TableConfig], Backend] = Backend,
    ) -> None:
        self.config = config
        self.assignment: Assignment = {}
        self.events = EventStream()
        self.status = TableStatus(ready=False)
        """The newest that was sent."""
        self.monitor = SafetyMonitor(config.mat)
        self.clock = SimulationClock(self._activity)
        """It paces a table that has its own thread and no real robot."""
        self.is_open = False
        self._facilitator = facilitator
        self._own_thread = own_thread
        self._users, self._opened = 0, AsyncExitStack()
        self._make_backend = backend
        self._thread: LoopThread | None = None
        self._is_paced = self._closing = False
        self._game: Playfield | None = None
        self._work: asyncio.Task[None] | None = None
        self._sent: TableStatus | None = None

    @asynccontextmanager
    async def open(self) -> AsyncIterator["Table"]:
        """Connects nothing yet. It stays open until the last of those who opened it leaves.

        Leaving, for whatever reason, stops and frees every robot, and closes the cameras. The table
        is then stopped, so that opening it again sets nothing off until `resume`.
        """
        if not self._users:
            self._opened = await self._open()
        self._users += 1
        try:
            yield self
        finally:
            self._users -= 1
            if not self._users:
                await self._opened.aclose()

    @property
    def is_working(self) -> bool:
        """Whether it is open, and no error has closed its devices."""
        return self._users > 0 and not self._closing

    def go_on_as(self, other: "Table") -> bool:
        """Take over that table's game and end any STOP, if it has the same robots and cameras."""
        if not (self.is_working and other._game and other.config == self.config):
            return False
        if self._is_paced != Backend.has_own_clock(self.config, other.assignment.values()):
            return False
        self.set_game(other._game, other.assignment)
        self.resume()
        return True

    async def become(self, config: TableConfig, robots: Connected) -> None:
        """The wizard's table goes on as the one that it saved. Its cameras are closed."""
        await self.call(partial(self._become, config, robots))

    def set_game(self, game: Playfield, assignment: Assignment) -> None:
        """Open or closed, but not while moves are being performed. Raises FileError."""
        if self._is_paced and not Backend.has_own_clock(self.config, assignment.values()):
            raise ValueError("This table runs in virtual time. Open it again for real robots.")
        self._game, self.assignment = game, assignment
        self.status = TableStatus(ready=False, robots=first_statuses(self.config, assignment))
        if self.is_open:
            self.tell(partial(self._set_game, game, assignment))

    async def start_cameras(self) -> None:
        """For their pictures alone. One that will not start is reported when robots need it."""
        await self.call(self._start_cameras)

    async def connect(self) -> None:
        """Start the cameras and connect the robots. The first `perform` does so if need be."""
        await self.call(self._connect)

    async def perform(self, batch: MoveBatch) -> None:
        """Returns when it is done, however much help that takes. Cancelling stops the wheels."""
        await self.direct(lambda coordinator: coordinator.perform(batch))

    async def direct(self, job: Callable[[Coordinator], Awaitable[object]]) -> None:
        """As `perform`, for moves that no game has asked for. The job runs on the table's loop."""
        await self.call(partial(self._direct, job))

    def stop(self) -> None:
        """Stop every robot now. `perform` waits until `resume`."""
        self.tell(self.monitor.stop)

    def resume(self) -> None:
        self.tell(partial(self._resume, self.monitor))

    def answer(self, remedy: Remedy) -> None:
        """Answer the status's trouble. Raises RuleError if that is not among its choices."""
        trouble = self.status.trouble
        if not (self.is_open and trouble and remedy in trouble.choices):
            raise not_offered()
        self.tell(partial(self._recovery.answer, trouble, remedy))

    def vouch(self) -> None:
        """The status's prompt has been carried out."""
        if self.is_open and (shown := self.status.awaited_prompt):
            self.tell(partial(self._prompter.answer, shown))

    def set_speed(self, speed: float) -> None:
        """1 is a pace that children can follow. Robots take as much of it as is safe."""
        self.clock.speed = speed

    @property
    def colours(self) -> dict[str, str]:
        """The name of the colour that each playing robot shines in."""
        colours = colour_names(self.config)
        return {name: colours[name] for name in self.assignment.values()}

    @property
    def on_foot(self) -> frozenset[str]:
        """The players whose robot is a real child, and whose throws are real."""
        entries = {player: self.config.robots[name] for player, name in self.assignment.items()}
        return frozenset(
            name for name, it in entries.items() if it.model == PERSON and Backend.needs_person(it)
        )

    @property
    def has_toys(self) -> bool:
        return any(self.config.robots[name].model == TOY for name in self.assignment.values())

    @property
    def has_loose_pieces(self) -> bool:
        return self.config.has_loose_pieces

    @property
    def camera_config(self) -> TableConfig | None:
        """Its config, if real cameras watch it."""
        return self.config if self.config.has_real_cameras else None

    def picture(self) -> Snapshot | None:
        """The first camera's newest, with only those who play. It never waits for the table's loop.

        A simulated camera draws pictures only while they are asked for, so the first ones are None.
        """
        if not (self.is_open and self.status.has_camera):
            return None
        snapshot = self.localizer.newest
        self.localizer.attention.show()
        self.tell(self.clock.watch)
        if snapshot is None or snapshot.image is None:
            self.tell(self.clock.wake)
            return None
        playing = {n: it for n, it in snapshot.sightings.items() if n in self.fleet.tracks}
        return replace(snapshot, sightings=playing)

    def views(self) -> Mapping[Source, Snapshot] | None:
        """The newest snapshot of each real camera that it holds. None while they start."""
        if not self.config.has_real_cameras:
            return {}
        return self.localizer.views() if self.is_open else None

    async def call(self, job: Callable[[], Awaitable[T]]) -> T:
        """Run a job on the table's loop. Cancelling the call cancels it there."""
        return await (self._thread.run(job) if self._thread else job())

    def tell(self, order: Callable[[], object]) -> None:
        """Have the table's loop carry out an order, after all earlier ones, and do not wait."""
        if self._thread:
            self._thread.tell(order)
        else:
            order()

    def to_caller(self, listener: Callable[[T], None]) -> Callable[[T], None]:
        """A callback for the table's loop, which `listener` hears on the loop that opened it."""
        return self._thread.to_front(listener) if self._thread else listener

    async def _open(self) -> AsyncExitStack:
        async with AsyncExitStack() as stack:
            if self._own_thread:
                names = self.assignment.values() if self._game else self.config.robots
                self._is_paced = Backend.has_own_clock(self.config, names)
                paced = partial(paced_loop, self.clock.rate)
                thread = LoopThread(paced if self._is_paced else new_event_loop)
                self._thread = await stack.enter_async_context(thread)
            stack.callback(self._mark_closed)
            await self.call(self._open_parts)
            if self._thread:
                self._thread.run(partial(self._close_parts_at_the_end, self.monitor))
            else:
                stack.push_async_callback(self._close_parts, self.monitor)
            self.is_open = True
            if self._game:
                self.set_game(self._game, self.assignment)
            return stack.pop_all()

    def _hear(self, event: TableEvent) -> None:
        if isinstance(event, TableStatus):
            if event == self.status:
                return
            self.status = event
        if self.is_open:
            self.events.emit(event)

    def _mark_closed(self) -> None:
        """Orders from now on are for the next opening, which gets a monitor of its own."""
        self.is_open, self._is_paced, self._thread = False, False, None
        self.monitor = SafetyMonitor(self.config.mat)
        self.monitor.stop()

    # On the table's loop

    async def _open_parts(self) -> None:
        self._closing, self._work = False, None
        self._make_parts(self._make_backend(self.config))
        self._emit = self.to_caller(self._hear)
        emergency.enlist(self.monitor)
        if self._thread:
            asyncio.get_running_loop().set_exception_handler(self.monitor.on_loop_error)

    def _make_parts(self, backend: Backend) -> None:
        self.backend = backend
        self.localizer = Localizer(backend.devices)
        self.fleet = Fleet(backend, self.localizer, self.monitor)
        if self._thread:
            backend.picture_wanted = self._picture_wanted

    async def _become(self, config: TableConfig, robots: Connected) -> None:
        await self.localizer.close()
        self.config, backend = config, self._make_backend(config)
        backend.devices = self.backend.devices
        self._make_parts(backend)
        for name, (driver, link) in robots.items():
            self.fleet.adopt(name, driver, link)

    async def _close_parts_at_the_end(self, monitor: SafetyMonitor) -> None:
        try:
            await asyncio.Event().wait()
        finally:
            await self._close_parts(monitor)

    async def _close_parts(self, monitor: SafetyMonitor) -> None:
        work = [self._work] if self._work else []
        await to_the_end(asyncio.gather(self._let_go(monitor), cancel_all(work)))

    async def _let_go(self, monitor: SafetyMonitor) -> None:
        if not self._closing:
            self._closing = True
            monitor.stop()
            try:
                await self.fleet.close()
            finally:
                await self.localizer.close()

    def _set_game(self, game: Playfield, assignment: Assignment) -> None:
        if self._work:
            self._work.cancel()
        self._work = self._sent = None
        self._is_connected, self._ready = False, asyncio.Event()
        fleet, self._prompter = self.fleet, Prompter(self._send_status)
        fleet.set_game(game, assignment, self._facilitator or self._prompter)
        fleet.on_swap = self._send_status
        self.coordinator = Coordinator(
            fleet.robots,
            fleet.walkers,
            assignment,
            game.size,
            self.monitor,
            fleet.tolerance,
            self._ask,
            self._emit,
            self._robots_speed,
        )
        self._recovery = Recovery(fleet, self.localizer, self.coordinator, self._send_status)
        self._status_reader = StatusReader(fleet, assignment)
        for walker in () if self._facilitator else fleet.walkers.values():
            walker.on_wait = self._show_prompt
        self._send_status()

    async def _direct(self, job: Callable[[Coordinator], Awaitable[object]]) -> None:
        async def when_ready() -> None:
            await self._ready.wait()
            with self.localizer.attention.while_driving():
                await job(self.coordinator)
            self.fleet.warn_if_seen_late()

        self._work = self._work or asyncio.ensure_future(self._get_ready_and_report(self.monitor))
        await first_of([self.monitor.until_fault(), asyncio.shield(self._work), when_ready()])

    async def _get_ready_and_report(self, monitor: SafetyMonitor) -> None:
        """It ends only with an error, which closes the devices and fails every `perform`."""
        polls = [] if self._facilitator else [self._poll_status(), self._poll_batteries()]
        try:
            await run_all([self._get_ready(), *polls, asyncio.Event().wait()])
        except Exception:
            await to_the_end(self._let_go(monitor))
            raise

    async def _get_ready(self) -> None:
        with self.localizer.attention.while_driving():
            if not self._is_connected:
                await self._connect()
            await self.coordinator.warm_up()
        self._ready.set()
        self._send_status()

    async def _start_cameras(self) -> None:
        self.clock.wake()
        with suppress(CameraTrouble):
            await self.localizer.start()

    async def _connect(self) -> None:
        """At a terminal the first failure ends the command. The console offers remedies."""
        fleet, person = self.fleet, self._facilitator
        if person:

            async def connect_robots() -> None:
                await fleet.find(person.yes_or_no if person.present else None)
                await run_all(connect(name, driver) for name, driver in fleet.drivers.items())

            await fleet.start_cameras_and(connect_robots)
            fleet.warn()
        else:
            await self._recovery.connect()
            fleet.warn()
            await self._status_reader.read_batteries()
            if fleet.unseen:
                await self._recovery.ask(PleasePut(fleet.unseen))
            self.monitor.clear_trouble()  # setting a robot down raises its alarm
        self._is_connected = True

    async def _ask(self, trouble: NeedsPerson) -> None:
        trouble.spare = self.fleet.spare_for(trouble.robot)
        await (self._facilitator or self._recovery).ask(trouble)

    async def _poll_status(self) -> None:
        while True:
            self._send_status()
            await asyncio.sleep(_STATUS_EVERY_S)

    async def _poll_batteries(self) -> None:
        while True:
            await asyncio.sleep(_BATTERY_EVERY_S)
            async with self.coordinator.performing:
                pass  # begin between two batches, but keep neither waiting
            await self._status_reader.read_batteries()

    def _send_status(self) -> None:
        status = TableStatus(
            ready=self._ready.is_set(),
            has_camera=self.localizer.has_real_camera
            or (self.backend.draws_pictures and bool(self.fleet.tracks)),
            robots=self._status_reader.statuses(self._recovery.tried),
            prompt=self._prompter.shown,
            trouble=self._recovery.trouble,
            swapped=self.fleet.swapped,
        )
        if status != self._sent:
            self._sent = status
            self._emit(status)

    def _show_prompt(self, prompt: Prompt | None) -> None:
        unreadably_fast = self._is_paced and self.clock.hurried
        is_shown = prompt and (prompt.needs_person or not unreadably_fast)
        self._prompter.show(prompt if is_shown else None)

    def _resume(self, monitor: SafetyMonitor) -> None:
        if not (self.is_open and self._closing):  # as after an error that closed the devices
            monitor.resume()

    def _robots_speed(self) -> float:
        """A paced table's clock runs faster instead, which has no limit."""
        return 1.0 if self._is_paced else max(SLOWEST, min(FASTEST, self.clock.speed))

    def _picture_wanted(self) -> bool:
        return self.clock.watched and self._ready.is_set() and not self._closing

    def _activity(self) -> Activity:
        if not self.is_open:
            return Activity.PREPARING
        if self._work is None or self._work.done():
            return Activity.NONE
        if self._closing:
            return Activity.PREPARING
        if self.monitor.state is RunState.STOPPED or (self._sent and self._sent.trouble):
            return Activity.NONE
        if not self._ready.is_set():
            return Activity.PREPARING
        if not self.coordinator.performing.locked():
            return Activity.NONE
        return Activity.ARRANGING if self.coordinator.arranging else Activity.ACTING
