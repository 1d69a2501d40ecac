"""In a room full of identical robots, finding the one that wears each tag, by making lamps blink.

Nothing here can reach a wheel. A person is asked only about what the camera could not tell.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import Random

from controller.core.errors import quoted
from controller.core.phrase import Phrase
from controller.core.tasks import cancel_all, first_of, run_all
from controller.table.devices import Devices, Found
from controller.table.discovery.blinking import blink_steadily, draw_code, send_code
from controller.table.discovery.candidates import Candidate, Sign, candidates, is_it
from controller.table.discovery.lamp_watch import LATE_DELAY_S, USUAL_DELAY_S, LampWatch
from drivers.errors import LinkUnavailable, Reason, RobotError
from drivers.lamp import Lamp
from drivers.registry import MODELS

log = logging.getLogger(__name__)

Confirm = Callable[[Phrase], Awaitable[bool]]
"""Put a yes-or-no question to a person."""
Ask = Callable[[Sequence[int], Found], Awaitable[int | None]]
"""Which of these tags is on a robot that shows this one's `Sign` now? None if none is."""
OnSeen = Callable[[int], Awaitable[None]]
"""The camera has matched this tag, and its robot has been released."""

# A code's first beats dismiss a stranger, and all of them prove a match. A lamp that blinks at
# random passes less than once in a million tries.
_GLANCE_BEATS, _CODE_BEATS = 10, 28
_CODES = 2  # a hand may spoil one
_AT_ONCE, _AT_ONCE_AGAIN = 4, 2  # some adapters hold only three
_HASTY_S, _PATIENT_S = 4.0, 20.0  # for a connection; a slow one keeps all others waiting
_NEAR_PER_TAG = 2  # a guess: ours are among the strongest signals, mixed with the next table's


def asking_about_each_tag(confirm: Confirm | None, names: Mapping[int, str]) -> Ask | None:
    """For a person who can only be asked yes or no. `names` are by tag."""

    async def ask(tags: Sequence[int], robot: Found) -> int | None:
        for tag in tags:
            if confirm and await confirm(is_it(robot, names[tag], tag)):
                return tag
        return None

    return ask if confirm else None


class Search:
    """However it ends, every robot has been released, with its lamp at rest."""

    def __init__(self, devices: Devices, robots: Sequence[Found], tags: Collection[int]) -> None:
        self.matched: dict[int, Found] = {}
        """By tag."""
        self.candidates = candidates(sorted(robots, key=_unlikelihood))
        self.tried: set[Candidate] = set()
        self._devices = devices
        self._tags = frozenset(tags)
        self._rng = Random()  # unseeded, or the next laptop's codes would be the same
        self._delay_s = LATE_DELAY_S
        """How long a blink may take to show, until one has been seen to show promptly."""
        self._failures: dict[Candidate, RobotError] = {}
        self._dismissed: set[Candidate] = set()
        self._asked: set[Candidate] = set()
        self._seen = asyncio.Queue[int | None]()
        """The tags that the camera has matched, and None once it has done."""
        self._complete = asyncio.Event()
        self._dialling = asyncio.Lock()
        self._lines: dict[object, asyncio.Lock] = defaultdict(asyncio.Lock)

    @property
    def wanted(self) -> list[int]:
        return sorted(self._tags - self.matched.keys())

    @property
    def failures(self) -> dict[Found, RobotError]:
        """Of those that could not be reached at the last try."""
        return {it.found: error for it, error in self._failures.items()}

    async def run(
        self, watch: LampWatch | None, ask: Ask | None, on_seen: OnSeen | None = None
    ) -> None:
        """Near robots that no camera could pick out are asked about first, to spare a wait.

        `on_seen` runs beside the search, for one tag at a time, and never while a person is asked.
        """
        if watch and ask:
            near = self.candidates[: _NEAR_PER_TAG * len(self._tags)]
            await self._by_asking(ask, [it for it in near if it.sign is not Sign.LAMP])
        if watch:
            await run_all([self._by_camera(watch), self._pass_on(on_seen)])
        if ask:
            self.tried = set(self._asked)
            await self._by_asking(ask, [it for it in self.candidates if it not in self._asked])

    async def _by_camera(self, watch: LampWatch) -> None:
        """Those that were slow, or blinked while a tag was hidden, get a second turn."""

        async def sweep(at_once: int, patience_s: float) -> None:
            places: dict[str | None, asyncio.Semaphore] = defaultdict(
                lambda: asyncio.Semaphore(at_once)
            )

            async def visit(candidate: Candidate) -> None:
                async with places[candidate.found.port]:  # a hub has its own, as Bluetooth has
                    await self._watch(candidate, watch, patience_s)

            lit = (it for it in self._unmatched() if it.sign is Sign.LAMP)
            await run_all(visit(it) for it in lit if it not in self._dismissed)

        for at_once, patience_s in (_AT_ONCE, _HASTY_S), (_AT_ONCE_AGAIN, _PATIENT_S):
            if self.wanted:
                await first_of([sweep(at_once, patience_s), self._complete.wait()])
        self._seen.put_nowait(None)

    async def _pass_on(self, on_seen: OnSeen | None) -> None:
        while on_seen and (tag := await self._seen.get()) is not None:
            await on_seen(tag)

    async def _by_asking(self, ask: Ask, about: Sequence[Candidate]) -> None:
        waiting = sorted(about, key=lambda it: (it in self._failures, it in self._dismissed))
        while self.wanted and (waiting := [it for it in waiting if it in self._unmatched()]):
            if waiting[0].words is None:
                await self._by_name(waiting.pop(0), ask)
                continue
            async with AsyncExitStack() as held:
                await self._question(await self._take_some(waiting, held), ask)

    async def _take_some(
        self, waiting: list[Candidate], held: AsyncExitStack
    ) -> dict[Candidate, Lamp]:
        """Those on the air blink together, so that one "no" dismisses several."""
        lamps: dict[Candidate, Lamp] = {}
        for candidate in [it for it in waiting if it.sign is waiting[0].sign]:
            if len(lamps) == _AT_ONCE - 1 or any(it.found.port for it in lamps):
                break
            if not self._lines[candidate.found.place].locked():
                waiting.remove(candidate)
                with suppress(RobotError):
                    lamps[candidate] = await held.enter_async_context(
                        self._lamp(candidate, _PATIENT_S)
                    )
                    self._asked.add(candidate)
        return lamps

    async def _by_name(self, candidate: Candidate, ask: Ask) -> None:
        """A name that two robots have could be a stranger's."""
        robot = candidate.found
        if len({it.found.place for it in self.candidates if it.found.name == robot.name}) > 1:
            cure = "Switch the others off, or rename this one in its maker's app."
            message = f"Several robots are called {quoted(robot.name)}. {cure}"
            self._failures[candidate] = LinkUnavailable(Reason.NAMESAKES, message)
        elif (tag := await ask(self.wanted, robot)) is not None and tag in self.wanted:
            self._match(tag, candidate)
        self._asked.add(candidate)
        self.tried.add(candidate)

    async def _watch(self, candidate: Candidate, watch: LampWatch, patience_s: float) -> None:
        with suppress(RobotError):
            async with self._lamp(candidate, patience_s) as lamp:
                for _ in range(_CODES):
                    if (tags := await self._show_code(candidate, lamp, watch)) is None:
                        return
                    if len(tags) == 1:  # between two robots that touch, a lamp could be either's
                        self._match(min(tags), candidate)
                        break
            if tags and len(tags) == 1:
                self._seen.put_nowait(min(tags))

    async def _show_code(
        self, candidate: Candidate, lamp: Lamp, watch: LampWatch
    ) -> frozenset[int] | None:
        """The wanted tags that showed all of it. None if it was broken off, as none began to."""
        profile, code = MODELS[candidate.found.model].profile, draw_code(_CODE_BEATS, self._rng)
        delay_s = self._delay_s
        async for blinks in send_code(lamp, code, watch.beat_s):
            shown = blinks.until(blinks.edges_s[-1] - delay_s)
            if 1 < len(shown.lit) <= _GLANCE_BEATS:
                glance = watch.read(shown, profile, delay_s)
                if glance.showing.isdisjoint(self.wanted):
                    if glance.watched.issuperset(self.wanted):
                        self._dismissed.add(candidate)
                        return None
                    if len(shown.lit) == _GLANCE_BEATS:
                        return None
        await asyncio.sleep(USUAL_DELAY_S)
        if tags := watch.read(blinks, profile).showing.intersection(self.wanted):
            self._delay_s = USUAL_DELAY_S
            return tags
        await asyncio.sleep(delay_s - USUAL_DELAY_S)
        return watch.read(blinks, profile, delay_s).showing.intersection(self.wanted)

    async def _question(self, lamps: Mapping[Candidate, Lamp], ask: Ask) -> None:
        """A tag is given only to a robot that was blinking alone."""
        if not (lamps and self.wanted):
            return
        blinkers = [asyncio.ensure_future(blink_steadily(lamp)) for lamp in lamps.values()]
        try:
            tag = await ask(self.wanted, next(iter(lamps)).found)
        finally:
            await cancel_all(blinkers)
        for candidate, lamp in lamps.items():
            assert candidate.words is not None
            with suppress(RobotError):
                await lamp.show(candidate.words.resting)
        if tag is None or tag not in self.wanted:
            return
        for candidate, lamp in lamps.items():
            if len(lamps) > 1:
                await self._question({candidate: lamp}, ask)
            elif blinkers[0].cancelled():  # or its link broke, and some other robot was meant
                self._match(tag, candidate)

    @asynccontextmanager
    async def _lamp(self, candidate: Candidate, patience_s: float) -> AsyncIterator[Lamp]:
        robot, words = candidate.found, candidate.words
        assert words is not None
        link = self._devices.link(robot)
        lamp = Lamp(link, words) if robot.port else Lamp(link, words, patience_s, self._dialling)
        try:
            async with self._lines[robot.place], lamp:
                self._failures.pop(candidate, None)
                yield lamp
        except RobotError as error:
            log.debug("%s: %s", robot.port or robot.address, error)
            self._failures[candidate] = error
            raise
        finally:
            self.tried.add(candidate)

    def _unmatched(self) -> list[Candidate]:
        taken = {it.place for it in self.matched.values()}
        return [it for it in self.candidates if it.found.place not in taken]

    def _match(self, tag: int, candidate: Candidate) -> None:
        self.matched[tag] = candidate.found
        if not self.wanted:
            self._complete.set()


def _unlikelihood(robot: Found) -> tuple[bool, int]:
    """Ours are on our cables, or else among the strongest signals."""
    return robot.port is None, -(robot.signal_dbm or 0)
