"""Those who work the table for the console. Everything here runs on the table's own loop."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from controller.files.table_file import Table
from controller.games.engine import Game
from controller.match.links import calibrations, connect
from controller.match.match import act_out
from controller.match.rig import Rig
from controller.match.simulation import Simulation
from controller.match.table_venue.caller import Caller
from controller.match.table_venue.helpdesk import Helpdesk
from controller.match.table_venue.roll import Roll
from controller.match.table_venue.tempo import Business, Tempo
from controller.match.venue import Passage, Remedy, Report
from controller.motion.choreography import Action
from controller.motion.facilitator import Call
from controller.motion.faults import NeedsPerson, PleasePut
from controller.motion.tasks import first_of, run_all
from vision.sightings import Snapshot

log = logging.getLogger(__name__)

_ROLL_EVERY_S = 0.25
_BATTERY_EVERY_S = 60.0


class Crew:
    """It is also the rig's Facilitator, and passes what it hears on to the console."""

    present = True

    def __init__(
        self,
        table: Table,
        cast: Mapping[str, str],
        game: Game,
        tempo: Tempo,
        on_report: Callable[[Report], None],
    ) -> None:
        self.snapshot: Snapshot | None = None
        """The first camera's newest. Any thread may read it."""
        self._loop = asyncio.get_running_loop()
        self._tempo = tempo
        self._on_report = on_report
        self._reported: Report | None = None
        self._ready = asyncio.Event()
        self._acting = asyncio.Lock()
        self._faulty = asyncio.Event()
        self._fault: BaseException | None = None
        self._closed = False

        if table.simulated:
            store, simulation = None, Simulation(table.mat, picture_wanted=self._picture_wanted)
        else:
            store, simulation = calibrations(table.practice_room), None
        self.rig = rig = Rig(table, cast, game, self, store, simulation, rendered=False)
        self.caller = Caller(self._report)
        self.helpdesk = Helpdesk(rig, game.size, self._report)
        self._roll = Roll(rig)
        rig.lookout.on_snapshot = self._see
        rig.spares.on_change = self._report
        for walker in rig.stage.walkers.values():
            walker.on_wait = partial(self._show, simulated=walker.simulated)
        tempo.business = self._business
        self._loop.set_exception_handler(self._callback_failed)

    async def work(self) -> None:
        """Until it is cancelled. After an error of ours the table is closed, and `act` says why."""
        try:
            async with self.rig.in_use():
                try:
                    await run_all(
                        [self._get_ready(), self._call_the_roll(), self._mind_batteries()]
                    )
                finally:
                    self._closed = True
                    self.rig.guard.hold()
        except Exception as error:
            self._fail(error)
            self._tempo.business = lambda: Business.NONE

    async def act(self, passage: Passage, on_start: Callable[[int], None]) -> None:
        await first_of([self._raise_fault(), self._act(passage, on_start)])

    def go_on(self) -> None:
        if not self._closed:
            self.rig.guard.let_go()

    def watch(self) -> None:
        self._tempo.watch()
        if self.snapshot and self.snapshot.image is None:
            self._tempo.run_on(self._loop.time())

    def announce(self, call: Call) -> None:
        """Calls that are waited for are shown when their turn comes. None waits for a leaver."""
        if call.place is None:
            walkers = self.rig.stage.walkers.values()
            simulated = next(it.simulated for it in walkers if it.who == call.who)
            self.caller.mention(call, simulated=simulated)

    async def vouch(self) -> None:
        await self.caller.vouched()

    async def ask(self, trouble: NeedsPerson) -> None:
        await self._see_to(trouble)

    async def _see_to(self, trouble: NeedsPerson) -> Remedy:
        log.info("%s", trouble)
        return await self.helpdesk.see_to(trouble)

    async def _act(self, passage: Passage, on_start: Callable[[int], None]) -> None:
        def started(action: Action) -> None:
            if action.event is not None:
                on_start(action.event)

        await self._ready.wait()
        async with self._acting:  # an act that was cancelled may still be stopping
            self.rig.stage.on_start = started
            try:
                await act_out(self.rig.stage, self.rig.cast, passage)
            except BaseException:
                self.rig.guard.stop_all()
                self.rig.guard.release()  # the next act finds out afresh what is wrong
                raise

    async def _get_ready(self) -> None:
        while True:
            try:
                await self.rig.lookout.start()
                break
            except NeedsPerson as trouble:
                await self._see_to(trouble)
        while failures := await self._connect():
            for failure in failures:
                if await self._see_to(failure) is Remedy.RETRY:
                    break
        self.rig.warn()
        await self._roll.read_batteries()
        if self.rig.unseen:
            await self._see_to(PleasePut(self.rig.unseen))
        self.rig.guard.release()  # setting a robot down raises its alarm
        await self.rig.stage.warm_up()
        self._ready.set()
        self._report()

    async def _connect(self) -> list[NeedsPerson]:
        """Each robot is tried to the end, so that no dead one is searched for twice."""
        failures: dict[str, NeedsPerson] = {}

        async def attempt(name: str) -> None:
            try:
                await connect(name, self.rig.drivers[name])
            except NeedsPerson as failure:
                failures[name] = failure
            self._roll.untried.discard(name)

        await self.rig.switchboard.settle(self.helpdesk.yes_or_no)
        await run_all(map(attempt, self.rig.drivers))
        return [failures[name] for name in self.rig.drivers if name in failures]

    async def _call_the_roll(self) -> None:
        while True:
            self._report()
            await asyncio.sleep(_ROLL_EVERY_S)

    async def _mind_batteries(self) -> None:
        while True:
            await asyncio.sleep(_BATTERY_EVERY_S)
            async with self._acting:
                pass  # begin between two acts, but keep neither waiting
            await self._roll.read_batteries()

    def _report(self) -> None:
        rig = self.rig
        report = Report(
            ready=self._ready.is_set(),
            has_camera=rig.lookout.has_real_camera or (rig.table.simulated and bool(rig.tracks)),
            robots=self._roll.robots(),
            call=self.caller.call,
            trouble=self.helpdesk.trouble,
            cast=rig.spares.cast,
        )
        if report != self._reported:
            self._reported = report
            self._on_report(report)

    def _show(self, call: Call | None, *, simulated: bool) -> None:
        unreadably_fast = self.rig.table.simulated and self._tempo.hurried
        self.caller.show(None if unreadably_fast else call, simulated=simulated)

    def _see(self, snapshot: Snapshot) -> None:
        playing = {name: it for name, it in snapshot.sightings.items() if name in self.rig.tracks}
        self.snapshot = replace(snapshot, sightings=playing)

    def _picture_wanted(self) -> bool:
        return self._tempo.watched and self._ready.is_set() and not self._closed

    def _business(self) -> Business:
        if self._closed:
            return Business.PREPARING
        if self.rig.guard.held or self.helpdesk.trouble:
            return Business.NONE
        if not self._ready.is_set():
            return Business.PREPARING
        if not self._acting.locked():
            return Business.NONE
        return Business.ARRANGING if self.rig.stage.arranging else Business.ACTING

    def _callback_failed(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if "handle" in context and "exception" in context:
            self._fail(context["exception"])
        else:
            loop.default_exception_handler(context)

    def _fail(self, error: BaseException) -> None:
        self.rig.guard.stop_all()
        if not self._faulty.is_set() or self._closed:
            self._fault = error
            self._faulty.set()

    async def _raise_fault(self) -> None:
        await self._faulty.wait()
        if not self._closed:  # the table may well work again
            self._faulty.clear()
        assert self._fault is not None
        raise self._fault
