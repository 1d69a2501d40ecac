"""How soon robots are playing: in the wizard, in their first game, and in the weeks after."""

import asyncio
import statistics
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from controller.bench import lesson
from controller.bench.figure import Figure, Unmeasurable, at_least, at_most
from controller.bench.harsh import Prepare, run_quietly
from controller.bench.short_game import Conditions, ShortGame, weeks
from controller.core.grid import Size
from controller.core.tasks import first_of
from controller.motion.schedule import Pace
from controller.session.script import Script
from controller.session.session import Session
from controller.storage.calibration import CalibrationStore
from controller.storage.table_file import TableConfig, load_table
from controller.table.assignment import assign_robots, bare_floor
from controller.table.backend import Backend
from controller.table.practice_room import PracticeRoom
from controller.table.table import Table
from controller.wizard.draft import TableDraft, Use
from controller.wizard.flow import Flow
from controller.wizard.steps.save import text_of

_SEEDS = range(900, 920)  # nothing is tuned to them, but some led to the mending of a fault
_WIZARD_GIVES_UP_S = 200.0
_PYTHON_STARTS_S = 1.0  # which virtual time leaves out; `run` takes about this to reach its robots
_GLANCE_S = 0.05
_NEW = "with new robots"


def measure(*, quick: bool) -> Iterator[Figure]:
    yield from games(_SEEDS[: 2 if quick else None])
    yield from wizards(_SEEDS[: 1 if quick else None])


def wizards(seeds: range) -> Iterator[Figure]:
    times_s = [run_quietly(_wizard_s(seed)) for seed in seeds]
    whole_s, search_s, kept_s, afresh_s = np.median(times_s, axis=0).tolist()
    name = "The wizard, four robots among 30, median"
    yield Figure(name, "s", whole_s, at_most(55), "telling them from the others", search_s)
    name = "From the wizard until a robot sets off in the first game, median"
    yield Figure(name, "s", kept_s, at_most(3), "connecting afresh", afresh_s)


def games(seeds: range, prepare: Prepare | None = None, model: str = "mbot") -> Iterator[Figure]:
    for speed, most_s in (1.0, 30), (2.0, 21):
        new, by_eye, exact = weeks(Conditions(model, speed, prepare=prepare), seeds, 3)
        known = by_eye + exact
        if trouble := next(filter(None, (it.trouble for it in new + known)), None):
            raise Unmeasurable(f"A game asked for help: {trouble}")
        if speed == 1:
            new_s = _seconds(new, lambda game: game.first_cell_s, 95)
            for played, how in (exact, "on their cells"), (by_eye, "put down by eye"):
                first_s = _seconds(played, lambda game: game.first_cell_s, 95)
                name = f"From the command until a cell is driven, robots {how}, 19 starts of 20"
                yield Figure(name, "s", first_s, at_most(6), _NEW, new_s)
            next_s = statistics.median(it.next_game_s for it in known)
            yield Figure("To the next game's first move", "s", next_s, at_most(3), _NEW, new_s)
        yield from _accuracy(new + known, speed)
        took_s, new_s = (_seconds(it, lambda game: game.took_s, 50) for it in (known, new))
        name = f"A game of 14 blocks at speed {speed:g}, median"
        yield Figure(name, "s", took_s, at_most(most_s), _NEW, new_s)


def _accuracy(played: list[ShortGame], speed: float) -> Iterator[Figure]:
    errors = np.array([miss[:2] for game in played for miss in game.misses]).T
    for unit, most, values in ("mm", 12.5, errors[0]), ("degrees", 3.0, errors[1]):
        median, high = np.percentile(values, [50, 99]).tolist()
        name = f"Resting error in {unit} at speed {speed:g}, 99th percentile of {len(values)}"
        yield Figure(name, unit, high, at_most(most), "the median", median)
    gaps_mm = [it.least_gap_mm for it in played]
    name = f"Least gap between turning circles at speed {speed:g}"
    yield Figure(
        name, "mm", min(gaps_mm), at_least(0), "a game's usual", statistics.median(gaps_mm)
    )


def _seconds(played: list[ShortGame], time_s: Callable[[ShortGame], float], percent: int) -> float:
    return _PYTHON_STARTS_S + float(np.percentile([time_s(it) for it in played], percent))


async def _wizard_s(seed: int) -> tuple[float, float, float, float]:
    """For a teacher who needs no time to think.

    It gives the time until all are calibrated, and the search's part of it. Then the time until a
    game sets off: on the table that is handed over, and on one that is opened afresh.
    """
    clock, searched_s = asyncio.get_running_loop().time, 0.0

    async def press_next(flow: Flow) -> None:
        await _until(lambda: flow.step.ready(flow.busy))
        await flow.carry_out(lambda it: it.next(it.step.name))

    async def teach(flow: Flow) -> None:
        nonlocal searched_s
        await _until(lambda: any(it.look.mat for it in flow.draft.feeds))
        while flow.step.name != "robots":
            await press_next(flow)
        await _until(lambda: flow.robots.tags)
        began_s = clock()
        await flow.carry_out(Flow.again)
        await _until(lambda: flow.robots.search and flow.robots.doing != "blinking")
        searched_s = clock() - began_s
        await press_next(flow)
        await _until(lambda: not flow.busy)
        if flow.trouble or len(flow.calibrating.results) < 4:
            raise Unmeasurable(f"The wizard did not calibrate every robot. {flow.trouble or ''}")

    with tempfile.TemporaryDirectory() as folder:
        backend = partial(Backend, devices=PracticeRoom(seed), store=CalibrationStore(Path(folder)))
        async with Table(bare_floor(Size(1, 1)), backend=backend).open() as table:
            flow = Flow(draft := TableDraft(table, Use.ROBOTS), lambda flow: None)
            await first_of([flow.work(), teach(flow)])
            whole_s, draft.saved = clock(), _saved(draft, Path(folder, "table.yaml"))
            await draft.hand_over()
            kept_s = await _set_off_s(table) - whole_s
            began_s = clock()
        async with Table(draft.saved, backend=backend).open() as table:
            return whole_s, searched_s, kept_s, await _set_off_s(table) - began_s


def _saved(draft: TableDraft, path: Path) -> TableConfig:
    """Not among the teacher's own tables."""
    path.write_text(text_of(draft), encoding="utf-8")
    return load_table(path)


async def _set_off_s(table: Table) -> float:
    """When a robot is first told to move, be it only to its start."""
    plan = lesson.plan_of(lesson.SHORT_GAME)
    table.set_game(plan.game, assign_robots(plan, table.config))
    game = Session(plan, table).run_script(Script(plan.next_input), Pace.TURNS)
    await first_of([game, _until(lambda: any(it.told_s > 0 for it in table.fleet.tracks.values()))])
    return asyncio.get_running_loop().time()


async def _until(holds: Callable[[], object]) -> None:
    while not holds():
        if asyncio.get_running_loop().time() > _WIZARD_GIVES_UP_S:
            raise Unmeasurable("The wizard did not finish. Please report this.")
        await asyncio.sleep(_GLANCE_S)
