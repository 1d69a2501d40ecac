"""Two robots play 14 blocks, 8 cells and 6 quarter turns, from being connected to the last move."""

import asyncio
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from calibration.mat import Mat
from controller.bench import lesson
from controller.bench.harsh import CELL_MM, NAMES, Prepare, harsh_table, run_quietly
from controller.core.tasks import first_of
from controller.motion.batch import MoveDone, MoveStarted
from controller.motion.faults import NeedsPerson
from controller.motion.schedule import Pace
from controller.motion.space import pose_of
from controller.session.script import Script
from controller.session.session import Session
from controller.storage.calibration import CalibrationStore
from controller.table.events import TableEvent
from simulators.optics.shutter import SimulatedCamera
from simulators.referee import Miss
from simulators.stalls import stall_now_and_then

_PUT_DOWN_MM, _PUT_DOWN_DEG = 5.0, 3.0  # standard deviations of a hand; guesses


@dataclass(frozen=True)
class Conditions:
    model: str = "mbot"
    speed: float = 1.0
    lag_s: float = 0.0
    """On top of the camera's own delay. A late picture also stalls."""
    prepare: Prepare | None = None


@dataclass
class ShortGame:
    first_cell_s: float = 0.0
    """Until it had been driven."""
    took_s: float = 0.0
    next_game_s: float = 0.0
    """From then until the first move of another game on the same table, but for taking places."""
    misses: list[Miss] = field(default_factory=list)
    least_gap_mm: float = 0.0
    trouble: str | None = None


def weeks(conditions: Conditions, seeds: Sequence[int], count: int) -> list[list[ShortGame]]:
    """For each week, each seed's game. The robots are new in the first, and then remembered.

    A hand puts them down by eye, but in the third week they stand exactly on their cells.
    """
    games: list[list[ShortGame]] = [[] for _ in range(count)]
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            for week, played in enumerate(games):
                rng, store = Random(f"week {week} {seed}"), CalibrationStore(Path(folder))
                played.append(run_quietly(_play(conditions, seed, rng, store, exactly=week == 2)))
    return games


async def _play(
    conditions: Conditions, seed: int, rng: Random, store: CalibrationStore, *, exactly: bool
) -> ShortGame:
    plan, result = lesson.plan_of(lesson.SHORT_GAME), ShortGame()
    clock = asyncio.get_running_loop().time
    mat, assignment = Mat.printed(*plan.game.size, CELL_MM), {it: it for it in NAMES[:2]}
    off_mm, off_deg = (0.0, 0.0) if exactly else (_PUT_DOWN_MM, _PUT_DOWN_DEG)
    poses = {
        name: pose_of(mat, place)
        .shifted(rng.gauss(0, off_mm), rng.gauss(0, off_mm))
        .advanced(0, rng.gauss(0, off_deg))
        for name, place in plan.game.places.items()
    }
    table, simulation = harsh_table(
        [conditions.model] * 2,
        plan.game.size,
        seed,
        store=store,
        poses=poses,
        prepare=conditions.prepare,
    )
    referee, set_off = simulation.referee, asyncio.Event()

    def hear(event: TableEvent) -> None:
        if isinstance(event, MoveStarted):
            set_off.set()
        elif isinstance(event, MoveDone):
            name, result.first_cell_s = event.action.mover, result.first_cell_s or clock()
            referee.judge(name, table.coordinator.targets[name])

    async def play() -> None:
        session = Session(plan, table)
        session.controls.set_speed(conditions.speed)
        await session.run_script(Script(plan.next_input), Pace.TURNS)

    async with table.open():
        table.set_game(plan.game, assignment)
        (camera,) = table.localizer.cameras
        assert isinstance(camera, SimulatedCamera)
        camera.lag_s = conditions.lag_s
        stalls = [stall_now_and_then(camera, rng)] if conditions.lag_s else []
        with table.events.listening(hear):
            try:
                await first_of([play(), *stalls])
            except NeedsPerson as trouble:
                result.trouble = trouble.words
            result.took_s, result.misses = clock(), list(referee.misses)
            result.least_gap_mm = referee.least_gap_mm
            if not (result.trouble or stalls):
                set_off.clear()
                table.set_game(plan.game, assignment)  # a hand puts the robots on their starts
                await first_of([play(), set_off.wait()])
                result.next_game_s = clock() - result.took_s
    return result
