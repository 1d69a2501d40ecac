"""How soon a real `floorbots play` sends its stops, while four robots drive and one link hangs."""

import asyncio
import json
import os
import signal
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.exceptions import ConnectionClosed

from controller.bench import lesson
from controller.bench.client import ApiClient, ConsoleProcess, floorbots_play
from controller.bench.figure import Figure, Unmeasurable, at_most
from controller.bench.loopback import (
    TimedRobot,
    last_stop_after_s,
    last_wheel_after_s,
    timed_robots,
)
from controller.core.tasks import first_of

_MOST_MS = 100
_MOST_AT_THE_WHEELS_MS = 300
_GLANCE_S = 0.02
_PATIENCE_S = 120.0


class TimedLesson:
    def __init__(self, teacher: ApiClient, robots: Sequence[TimedRobot]) -> None:
        self.teacher = teacher
        self.robots = robots
        self.slowest_wheels_ms = 0.0
        """Of every stop so far, until the last wheel was no longer driven."""

    async def time_stops_ms(self, cause: Callable[[], Awaitable[object]]) -> float:
        """Until the last robot has been sent one. The first one's link hangs meanwhile."""
        try:
            await self.get_going()
        except TimeoutError:
            raise Unmeasurable("The robots did not get going. Close other programs.") from None
        self.robots[0].link.silent = True
        began_s = time.perf_counter()
        await cause()
        took_s = await last_stop_after_s(self.robots, began_s)
        wheels_ms = 1000 * await last_wheel_after_s(self.robots, began_s)
        self.slowest_wheels_ms = max(self.slowest_wheels_ms, wheels_ms)
        self.robots[0].link.silent = False
        return 1000 * took_s

    async def ping_ms(self) -> float:
        began_s = time.perf_counter()
        await self.teacher.send("ping")
        return 1000 * (time.perf_counter() - began_s)

    async def get_going(self) -> None:
        """With no camera, every stop makes the console ask for the robots to be put back."""
        teacher = self.teacher
        async with asyncio.timeout(_PATIENCE_S):
            while any(it.emulator.body.powered for it in self.robots):
                await teacher.send("stop")
                await asyncio.sleep(_GLANCE_S)
            await teacher.send("release")
            while not all(it.emulator.body.powered for it in self.robots):
                await asyncio.sleep(_GLANCE_S)
                await teacher.send("ping")  # brings the state up to date
                with suppress(RuntimeError):  # it has moved on since
                    await self._do_what_is_asked()

    async def _do_what_is_asked(self) -> None:
        teacher, state = self.teacher, self.teacher.state
        if trouble := (state["table"] or {}).get("trouble"):
            await teacher.send("remedy", choice=trouble["choices"][0])
        elif state["match"] and state["match"]["phase"] == "programming":
            await lesson.enter_programmes(teacher)


@asynccontextmanager
async def in_a_lesson(kind: type[TimedRobot]) -> AsyncIterator[tuple[ConsoleProcess, TimedLesson]]:
    async with timed_robots(lesson.STARTS, kind) as robots:
        with TemporaryDirectory() as folder:
            path = Path(folder, "table.yaml")
            mat = {"size": f"{lesson.SIDE}x{lesson.SIDE}", "cell_mm": 250}
            entries = {name: it.entry for name, it in robots.items()}
            table = json.dumps({"mat": mat, "robots": entries})
            await asyncio.to_thread(path.write_text, table, "utf-8")
            async with (
                floorbots_play("--table", str(path)) as console,
                ApiClient.to(console.url, facilitator=True) as teacher,
            ):
                await lesson.begin(teacher)
                yield console, TimedLesson(teacher, list(robots.values()))


async def measure(*, quick: bool) -> list[Figure]:
    async with in_a_lesson(TimedRobot) as (console, it):
        presses = 2 if quick else 15
        figures = [await pressing_stop(it, presses, "")]

        async def again() -> None:
            figures.append(await pressing_stop(it, presses, ", while it makes a PDF"))
            if sys.platform != "win32":  # where no process can send another a Ctrl-C
                figures.append(await _signalling(it, console.pid))

        await first_of([again(), _keep_printing(console)])
        return [*figures, _at_the_wheels(it)]


def _at_the_wheels(it: TimedLesson) -> Figure:
    name = "Any of those stops to a stock mBot's wheels, slowest"
    link_ms = 1000 * max(robot.link.delay_s for robot in it.robots)
    target = at_most(_MOST_AT_THE_WHEELS_MS)
    return Figure(name, "ms", it.slowest_wheels_ms, target, "the slowest link", link_ms)


async def pressing_stop(it: TimedLesson, presses: int, meanwhile: str) -> Figure:
    times_ms, pings_ms = [], []
    for _ in range(presses):
        times_ms.append(await it.time_stops_ms(lambda: it.teacher.send("stop")))
        pings_ms.append(await it.ping_ms())
    name = f"STOP to the last robot's port, slowest of {presses}{meanwhile}"
    return Figure(name, "ms", max(times_ms), at_most(_MOST_MS), "the slowest ping", max(pings_ms))


async def _signalling(it: TimedLesson, pid: int) -> Figure:
    async def terminate() -> None:
        os.kill(pid, signal.SIGTERM)

    ping_ms = await it.ping_ms()
    name = "SIGTERM to the last robot's port, while it makes a PDF"
    return Figure(
        name, "ms", await it.time_stops_ms(terminate), at_most(_MOST_MS), "a ping", ping_ms
    )


async def _keep_printing(console: ConsoleProcess) -> None:
    """The most work that a page can give the console."""
    with suppress(ConnectionClosed):
        async with ApiClient.to(console.url, facilitator=True) as page:
            game = lesson.game(rounds=1)
            while True:
                await page.send("print-file", game=game, file="mat.pdf")
    await asyncio.Event().wait()  # it has been terminated, and that is being timed
