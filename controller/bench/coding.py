"""How soon pupils' Python is answered, when it is good and when it runs away."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from itertools import cycle

from controller.bench.client import ApiClient, floorbots_play
from controller.bench.figure import Figure, at_most
from controller.bench.loopback import TimedRobot
from controller.bench.missions import p95, pupils, work
from controller.bench.stopping import in_a_lesson, pressing_stop
from controller.bench.viewer import best_viewer
from controller.classroom.ladder import ladder
from controller.core.tasks import first_of, run_all

RUNAWAYS = {
    "an endless loop": "x = 0\nwhile True:\n    x += 1",
    "endless steps": "while True:\n    left()",
    "runaway memory": "x = [1]\nwhile True:\n    x = x + x",
    "deep recursion": "def f():\n    f()\nf()",
    "a file": "x = 1\nopen('secret.txt').read()",
    "an import": "x = 1\nimport os",
    "huge output": "x = 'a' * 1000\nwhile True:\n    print(x)",
    "a syntax error": "x = 1\nfor i in range(3)\n    left()",
}
"""Each is at fault in its second line, or its third if that is inside the loop."""

_CODERS, _RUNNING_AWAY, _PLAYING_ON = 25, 5, 30
_BETWEEN_RUNS_S = 3.0  # on average, which is quicker than any child watches a run


async def measure(*, quick: bool) -> list[Figure]:
    return [await _first_step(3 if quick else 40), *await _running_away(2 if quick else 15)]


async def _first_step(runs: int) -> Figure:
    """The screen has the mission that is the most work, and the other devices have any."""
    in_code = {id: it.mission.best_code for id, it in ladder().items() if it.mission.best_code}
    hardest = list(in_code.items())[-1]
    async with (
        best_viewer() as viewer,
        floorbots_play() as console,
        ApiClient.to(console.url, facilitator=True) as teacher,
        AsyncExitStack() as stack,
    ):
        *lines, on_screen = await pupils(stack, console.url, teacher, _CODERS)
        await on_screen.send("missions-leave")
        await viewer.open_code(console.url, teacher.state["console"]["join"]["code"], *hardest)
        alone_ms, crowd_ms = [await viewer.run_code_ms() for _ in range(runs)], list[float]()

        async def press() -> None:
            for _ in range(runs):
                await asyncio.sleep(random.uniform(0.2, 0.6))
                crowd_ms.append(await viewer.run_code_ms())

        others = zip(lines, cycle(in_code.items()))
        coders = (_keep_running(it, id, [code], [], n) for n, (it, (id, code)) in enumerate(others))
        await first_of([press(), *coders])
    name = f"From Run to the first step, {_CODERS} devices, 95th percentile, in {viewer.name}"
    return Figure(name, "ms", p95(crowd_ms), at_most(300), "one device", p95(alone_ms))


async def _running_away(presses: int) -> list[Figure]:
    answers_ms, taps_ms, stops = list[float](), list[float](), list[Figure]()
    meanwhile = f", while {_RUNNING_AWAY} devices keep running bad Python"
    async with in_a_lesson(TimedRobot) as (console, playing), AsyncExitStack() as stack:
        lines = await pupils(stack, console.url, playing.teacher, _RUNNING_AWAY + _PLAYING_ON)

        async def press() -> None:
            stops.append(await pressing_stop(playing, presses, meanwhile))

        codes = list(RUNAWAYS.values())
        bad = (
            _keep_running(it, "loops-1", codes, answers_ms, n, between_s=0.2)
            for n, it in enumerate(lines[:_RUNNING_AWAY])
        )
        good = (work(it, n, taps_ms) for n, it in enumerate(lines[_RUNNING_AWAY:]))
        await first_of([run_all([press(), asyncio.sleep(2 * presses)]), *bad, *good])
    answer = f"Until bad Python is answered, slowest of {len(answers_ms)}"
    tap = f"A tap on {_PLAYING_ON} other devices, 95th percentile{meanwhile}"
    return [
        Figure(answer, "ms", max(answers_ms), at_most(2000), "the quickest", min(answers_ms)),
        Figure(tap, "ms", p95(taps_ms), at_most(100), "the quickest", min(taps_ms)),
        *stops,
    ]


async def _keep_running(
    line: ApiClient,
    mission: str,
    codes: list[str],
    times_ms: list[float],
    seed: int,
    between_s: float = _BETWEEN_RUNS_S,
) -> None:
    rng = random.Random(seed)
    await line.send("mission-open", mission=mission)
    while True:
        await asyncio.sleep(rng.uniform(between_s / 2, 1.5 * between_s))
        await line.send("mission-code", mission=mission, lines=rng.choice(codes).split("\n"))
        began_s = time.perf_counter()
        await line.send("mission-try")
        times_ms.append(1000 * (time.perf_counter() - began_s))
