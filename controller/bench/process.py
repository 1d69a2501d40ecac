"""What the whole console costs while it watches a live camera and drives four robots."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import Any

import psutil

from calibration.mat import Mat
from controller.bench import lesson
from controller.bench.cards import PanelCamera
from controller.bench.client import ApiClient, ConsoleProcess, floorbots_play
from controller.bench.figure import Figure, at_most, at_most_times
from controller.bench.loopback import FRAMES_PER_S, FilmedTable, filmed_table
from controller.core.notation import parse_place
from controller.core.tasks import first_of
from controller.motion.space import pose_of
from vision.freeze import decoded

_MAT = Mat.printed(lesson.SIDE, lesson.SIDE, 250)
_DRIVING_CORES, _THINKING_CORES, _MOST_CORES, _MOST_MB = 0.15, 0.05, 0.5, 400
_SETTLING_S = 3.0  # until the table has found that nothing moves
_HELD_PERIOD_S = 0.1  # as in a container's quota
_PICTURES_PER_S, _AIMING_PICTURES_PER_S = 12, 5  # as the pages ask for them
_CARDS, _CARD_EVERY_S = 8, 1.0
_SAMPLE_EVERY_S = 0.25
_DECODINGS = 30

Activity = Callable[[], Coroutine[Any, Any, None]]


async def measure(*, quick: bool) -> list[Figure]:
    places = {name: pose_of(_MAT, parse_place(it)) for name, it in lesson.STARTS.items()}
    cards, under_way = PanelCamera(_CARDS), _is_warming_up if quick else _is_ready
    async with (
        filmed_table(_MAT, places) as table,
        cards.filming(),
        floorbots_play("--table", str(table.table), "--cards-camera", cards.url) as console,
        ApiClient.to(console.url, facilitator=True) as teacher,
    ):
        meter = _Meter(console, table, seconds=2 if quick else 20)
        await lesson.begin(teacher)
        await teacher.until(under_way)
        play = partial(_play, teacher)
        watch = partial(_keep_asking, console, "picture", _PICTURES_PER_S)
        figures = [await meter.cores("robots driving", _DRIVING_CORES, play)]
        figures += [await meter.cores("and the camera's picture shown", _MOST_CORES, play, watch)]
        if not quick:  # which does not wait for the robots to get ready
            await _play_round(teacher)
            await asyncio.sleep(_SETTLING_S)
            figures.append(await meter.cores("children thinking", _THINKING_CORES))
            figures.append(await _held_round(console, teacher))

        game = lesson.arrows_game("Ada") | {"board": {"size": "6x6"}}
        await teacher.send("new", game=game, table="file", entry="camera")
        await teacher.until(lambda state: under_way(state) and not state["cards"]["problem"])
        aim = partial(_keep_asking, console, "cards-picture", _AIMING_PICTURES_PER_S)
        figures.append(
            await meter.cores("cards being read", _MOST_CORES, partial(_lay, cards), aim)
        )
        return [*figures, meter.memory()]


class _Meter:
    def __init__(self, console: ConsoleProcess, table: FilmedTable, seconds: float) -> None:
        self._console = console
        self._table = table
        self._seconds = seconds
        self._first_mb = self._most_mb = console.usage().memory_mb

    async def cores(self, name: str, most: float, *activities: Activity) -> Figure:
        """The name gives the true frame rate, since a slow computer cannot film fast enough."""
        began_s, before, frames = time.monotonic(), self._console.usage(), self._table.frames
        await first_of([self._sample_memory(), *(it() for it in activities)])
        took_s = time.monotonic() - began_s
        frames_per_s = (self._table.frames - frames) / took_s
        return Figure(
            f"The whole process, live 1080p at {frames_per_s:.0f} frames a second, {name}",
            "cores",
            (self._console.usage().cpu_s - before.cpu_s) / took_s,
            at_most(most * min(1, round(frames_per_s) / FRAMES_PER_S)),
            "decoding those frames in colour",
            frames_per_s * _decoding_s(self._table.jpeg),
        )

    def memory(self) -> Figure:
        name, baseline = "The whole process, most memory", "before the first game"
        return Figure(name, "MB", self._most_mb, at_most(_MOST_MB), baseline, self._first_mb)

    async def _sample_memory(self) -> None:
        for _ in range(round(self._seconds / _SAMPLE_EVERY_S)):
            await asyncio.sleep(_SAMPLE_EVERY_S)
            self._most_mb = max(self._most_mb, self._console.usage().memory_mb)


def _is_warming_up(state: Mapping[str, Any]) -> bool:
    """The robots' first drives take most of a minute, and cost about as much as a round."""
    return all(it["link"] == "up" and it["tracking"] == "seen" for it in state["table"]["robots"])


def _is_ready(state: Mapping[str, Any]) -> bool:
    return bool(state["table"]["ready"])


async def _play(teacher: ApiClient) -> None:
    while True:
        await _play_round(teacher)


async def _play_round(teacher: ApiClient) -> None:
    def awaits_programmes(state: Mapping[str, Any]) -> bool:
        return bool(state["match"]["phase"] == "programming")

    await teacher.until(awaits_programmes)
    await lesson.enter_programmes(teacher)
    await teacher.until(awaits_programmes)


async def _held_round(console: ConsoleProcess, teacher: ApiClient) -> Figure:
    began_s = time.monotonic()
    await _play_round(teacher)
    free_s = time.monotonic() - began_s
    await first_of([_play_round(teacher), _hold_to_a_third(console)])
    held_s = time.monotonic() - began_s - free_s
    name = "A round, with the process suspended for two thirds of the time"
    return Figure(name, "s", held_s, at_most_times(2), "running freely", free_s)


async def _hold_to_a_third(console: ConsoleProcess) -> None:
    """Harsher than a quota, which would not stop a process that needs less."""
    parent = psutil.Process(console.pid)
    family = [parent, *parent.children(recursive=True)]
    while True:
        await asyncio.sleep(_HELD_PERIOD_S / 3)
        try:
            for process in family:
                process.suspend()
            await asyncio.sleep(2 * _HELD_PERIOD_S / 3)
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.resume()


async def _keep_asking(console: ConsoleProcess, command: str, times_per_s: float) -> None:
    async with ApiClient.to(console.url, facilitator=True) as page:
        while True:
            await asyncio.gather(page.send(command), asyncio.sleep(1 / times_per_s))


async def _lay(cards: PanelCamera) -> None:
    for cards.arrows in cycle(range(_CARDS + 1)):
        await asyncio.sleep(_CARD_EVERY_S)


def _decoding_s(jpeg: bytes) -> float:
    began_s = time.thread_time()
    for _ in range(_DECODINGS):
        decoded(jpeg)
    return (time.thread_time() - began_s) / _DECODINGS
