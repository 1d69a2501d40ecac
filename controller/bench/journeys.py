"""Longer ways: several cells in a line, the way to a start, the queue, and a late picture."""

import asyncio
import statistics
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random

from calibration.wheels import DRIVE_MM_S
from controller.bench.figure import Figure, Unmeasurable, at_most, at_most_times
from controller.bench.harsh import CELL_MM, harsh_table, run_quietly
from controller.bench.short_game import Conditions, weeks
from controller.classroom.ladder import ladder
from controller.classroom.lesson import Lesson
from controller.classroom.robot_queue import QueuedRun, RobotQueue
from controller.classroom.school_class import SchoolClass
from controller.core.errors import RuleError
from controller.core.grid import Cell, Facing, Place, Size
from controller.core.tasks import first_of
from controller.engine.events import Moved, Turned
from controller.motion.choreography import Action
from controller.table.assignment import EmptyMat, every_robot
from controller.table.table import Table
from drivers.base import WheelDriver
from drivers.registry import MODELS

_SEEDS = range(900, 910)  # nothing is tuned to them, but some led to the mending of a fault
_MAT = Size(6, 6)
_LINE = [Cell(1, row) for row in range(1, 5)]
_FAR_START = Place(Cell(5, 0), Facing.WEST)
_RUNS, _CARDS = 25, 6
_GLANCE_S = 0.1


def measure(*, quick: bool) -> Iterator[Figure]:
    seeds = _SEEDS[: 1 if quick else None]
    yield from _lines(("mbot", "root") if quick else MODELS, seeds)
    for robots in 2, 4:
        runs = 3 if quick else _RUNS
        fast_s, usual_s = (
            statistics.median(
                run_quietly(_queue_s(robots, seed, speed, runs)) for seed in seeds[:3]
            )
            for speed in (2, 1)
        )
        name = f"{runs} programmes of six cards through the queue, {robots} mBots, speed 2"
        yield Figure(name, "s", fast_s, at_most(300 * runs / _RUNS), "speed 1", usual_s)
    for lag_s in (0.4, 1.2, 2.0)[-1 if quick else 0 :]:
        games = [
            game
            for model in ("mbot", "root")
            for week in weeks(Conditions(model, lag_s=lag_s), seeds, 2)
            for game in week
        ]
        failed = sum(bool(it.trouble) or it.least_gap_mm < 0 for it in games)
        name = f"Games refused, or with contact, when the picture is {lag_s:g} s late and stalls"
        yield Figure(name, "games", failed, at_most(0), "played", len(games))


def _lines(models: Iterable[str], seeds: range) -> Iterator[Figure]:
    for model in models:
        times_s = [run_quietly(_line_and_start_s(model, seed)) for seed in seeds]
        line_s, start_s = (statistics.median(it) for it in zip(*times_s, strict=True))
        driver = MODELS[model]
        usual_mm_s = (
            DRIVE_MM_S if issubclass(driver, WheelDriver) else driver.profile.top_speed_mm_s
        )
        cell_s = CELL_MM / min(DRIVE_MM_S, usual_mm_s)
        name = f"{model}: three cells in a line, median, less the camera's delay"
        yield Figure(name, "s", line_s, at_most_times(1.15), "the bare motion", 3 * cell_s)
        name = f"{model}: to a start four columns and four rows away, median"
        yield Figure(name, "s", start_s, at_most_times(1.15), "the bare eight cells", 8 * cell_s)


async def _line_and_start_s(model: str, seed: int) -> tuple[float, float]:
    table, simulation = harsh_table([model], _MAT, seed)
    clock, (view,) = asyncio.get_running_loop().time, simulation.viewpoints
    steps = [Action("red", origin, to, Facing.NORTH) for origin, to in pairwise(_LINE)]

    async def took_s(place: Place, actions: Sequence[Action] = ()) -> float:
        began_s = clock()
        await table.direct(lambda it: it.perform_actions({"red": place}, actions))
        return clock() - began_s

    async with _with_no_game(table).open():
        start = Place(_LINE[0], Facing.NORTH)
        for place in _FAR_START, start:
            await took_s(place)
        return await took_s(start, steps) - view.delay_s - view.jitter_s, await took_s(_FAR_START)


async def _queue_s(robots: int, seed: int, speed: float, runs: int) -> float:
    """From when the robots have learned to drive."""
    table, _ = harsh_table(["mbot"] * robots, _MAT, seed)
    clock, rng = asyncio.get_running_loop().time, Random(seed)
    school_class = SchoolClass()
    school_class.add([f"Child {number}" for number in range(runs)])
    queue = RobotQueue(_with_no_game(table), _MAT, Lesson(school_class), lambda: None)
    queue.controls.set_speed(speed)

    async def until_empty() -> None:
        while queue.waiting or queue.running:
            if queue.fault:
                raise Unmeasurable(f"The queue asked for help: {queue.fault}")
            await asyncio.sleep(_GLANCE_S)

    async with table.open():
        await table.direct(lambda it: it.perform_actions({}, []))
        began_s = clock()
        for child in school_class.pupils:
            queue.add(_random_run(rng, child))
        await first_of([queue.run(), until_empty()])
        return clock() - began_s


def _random_run(rng: Random, child: int) -> QueuedRun:
    """On any mission. No mishap cuts it short before the robot has made six moves."""
    rungs = [
        it for it in ladder().values() if not (it.mission.best_code or it.mission.asks_for_cell)
    ]
    while True:
        mission = (rung := rng.choice(rungs)).mission
        cards = [
            it
            for it in mission.draft(replace(mission.best, cards=())).palette
            if not it.isdecimal()
        ]
        answer = replace(mission.best, cards=tuple(rng.choices(cards, k=_CARDS)))
        with suppress(RuleError):
            mission.draft(answer)
            events = (it.event for it in mission.attempt(answer).happenings)
            if sum(isinstance(it, Moved | Turned) for it in events) >= _CARDS:
                return QueuedRun((child,), rung, answer)


def _with_no_game(table: Table) -> Table:
    table.set_game(EmptyMat(_MAT), every_robot(table.config))
    return table
