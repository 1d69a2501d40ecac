"""How soon a tap is answered while a class is on missions, and robots play a game beside it."""

import asyncio
import math
import random
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from typing import Any

from controller.bench.client import ApiClient
from controller.bench.figure import Figure, at_most
from controller.bench.lesson import command_for
from controller.bench.loopback import TimedRobot
from controller.bench.stopping import in_a_lesson, pressing_stop
from controller.classroom.ladder import ladder
from controller.core.tasks import first_of, run_all

_DEVICES = 35
_TAPS_PER_S = 1.0  # for each device, at random moments: a class at its busiest


async def measure(*, quick: bool) -> list[Figure]:
    crowd_ms, alone_ms, stops = list[float](), list[float](), list[Figure]()
    async with in_a_lesson(TimedRobot) as (console, playing), AsyncExitStack() as stack:
        lines = await pupils(stack, console.url, playing.teacher, _DEVICES)

        async def press() -> None:
            meanwhile = f", while {_DEVICES} devices are on missions"
            stops.append(await pressing_stop(playing, 2 if quick else 15, meanwhile))

        await first_of([asyncio.sleep(3 if quick else 20), work(lines[0], -1, alone_ms)])
        workers = (work(line, seed, crowd_ms) for seed, line in enumerate(lines))
        await first_of([run_all([press(), asyncio.sleep(3 if quick else 40)]), *workers])
    tap = f"From a tap on a mission to its answer, {_DEVICES} devices, 95th percentile"
    return [Figure(tap, "ms", p95(crowd_ms), at_most(100), "one device", p95(alone_ms)), *stops]


async def pupils(
    stack: AsyncExitStack, url: str, teacher: ApiClient, count: int
) -> list[ApiClient]:
    """A new class, with a device for each child."""
    names = [f"Child {number}" for number in range(1, count + 1)]
    await teacher.send("class-new", name="Bench", children=names)
    code, lines = teacher.state["console"]["join"]["code"], []
    for child in range(count):
        lines.append(await stack.enter_async_context(ApiClient.to(url, code=code)))
        await lines[-1].send("missions-join", children=[child])
    return lines


def p95(times_ms: list[float]) -> float:
    return sorted(times_ms)[math.ceil(0.95 * len(times_ms)) - 1]


async def work(line: ApiClient, seed: int, times_ms: list[float]) -> None:
    rng = random.Random(seed)
    for command, arguments in _taps(rng):
        await asyncio.sleep(rng.uniform(0, 2 / _TAPS_PER_S))
        began_s = time.perf_counter()
        await line.send(command, **arguments)
        times_ms.append(1000 * (time.perf_counter() - began_s))


def _taps(rng: random.Random) -> Iterator[tuple[str, dict[str, Any]]]:
    """Of a child who lays the best answer, but runs it too early and asks for a hint on the way."""
    rungs = [
        it for it in ladder().values() if not (it.mission.asks_for_cell or it.mission.best_code)
    ]
    while True:
        rung = rng.choice(rungs)
        cards, preparation = rung.mission.best.cards, rung.mission.best.preparation
        yield "mission-open", {"mission": rung.id}
        if preparation:
            yield command_for(preparation)
        too_early = rng.randrange(len(cards))
        for laid in range(1, len(cards) + 1):
            yield "draft", {"blocks": cards[:laid]}
            if laid == too_early:
                yield from (("mission-try", {}), ("hint", {}))
        yield "mission-try", {}
