"""Crowded games on harsh simulated tables, judged against the simulator's truth."""

import asyncio
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from controller.engine.computer import Strength, computer_programme, unattended_input
from controller.engine.events import Moved
from controller.motion.schedule import Pace
from controller.session.history import History
from controller.storage.journal import Journal
from simulators.clock import run_in_virtual_time
from tests.support.autoplay import opening_of
from tests.support.scripts import by_the_rules, on_table
from tests.support.tables import (
    NAMES,
    after_each_move,
    harsh_table,
    open_game,
    random_script,
    scattered,
    simulated_table,
)

WITHIN_MM = 17.0  # half the gap between two mBots' turning circles on 250 mm cells
WITHIN_DEG = 5.0

# Robots start side by side and mostly drive, so that they push and turn next to each other.
_STARTS = ["B2 north", "B3 east", "C3 south", "C2 west"]
_OBSTACLES = ["E2", "B5", "E5", "D4"]
_FLOWERS = ["A1", "A4", "A6", "C1", "C4", "C6", "D2", "D3", "D5", "E1", "E3", "F2", "F4", "F6"]
_BLOCKS = ["forward"] * 4 + ["backward"] * 2 + ["left", "right"] * 2
FLEETS = [["mbot"] * 4, ["mbot", "root", "mbot", "root"], ["root", "mbot", "mbot", "mbot"]]


@dataclass
class Outcome:
    misses: list
    least_gap_mm: float
    least_margin_mm: float
    off_mat: bool
    pushes: int
    ready_s: float
    played_s: float
    history: History


def drill(seed, moves, *, rendered=False, camera=True, store=None, prepare=None):
    async def main():
        rng = Random(seed)
        game = open_game(_STARTS, obstacles=_OBSTACLES)
        config = simulated_table(FLEETS[seed % len(FLEETS)], camera=camera)
        poses = scattered(config.mat, set(game.size.cells()) - game.obstacles, rng)
        opening = harsh_table(
            config,
            game,
            seed,
            poses=poses if camera else None,
            store=store,
            rendered=rendered,
            prepare=prepare,
        )
        async with opening as table:
            misses = table.backend.simulation.referee.misses
            script = random_script(rng, _BLOCKS, lambda: len(misses) < moves)
            return await _play(table, game, script, seed)

    return run_in_virtual_time(main())


def whole_game(models, seed, cell_mm=250, *, target=3, rounds=12, **options):
    """Polygon for four, from a crowded start, until somebody has `target` flowers or `rounds` end.

    Gives the outcome, and the same game played by the rules alone.
    """
    opening = opening_of(
        game="polygon",
        level=1,
        seed=seed,
        board={
            "size": "6x6",
            "obstacles": _OBSTACLES,
            "items": {it: ["flower"] for it in _FLOWERS},
        },
        players=[{"name": name, "start": at} for name, at in zip(NAMES, _STARTS, strict=False)],
        rules={"target": target, "max_rounds": rounds},
    )

    def script(game):
        return unattended_input(game) or computer_programme(
            game, game.awaiting.players[0], Strength.WEAK, opening.strategy, seed
        )

    async def main():
        game, config = opening.game, simulated_table(models, cell_mm=cell_mm)
        free = set(game.size.cells()) - game.obstacles
        poses = scattered(config.mat, free, Random(seed), cell_mm)
        async with harsh_table(config, game, seed, poses=poses, **options) as table:
            return await _play(table, game, script, seed)

    on_paper = by_the_rules(opening.game, script)
    return run_in_virtual_time(main()), on_paper


async def _play(table, game, script, seed):
    referee, coordinator, clock = (
        table.backend.simulation.referee,
        table.coordinator,
        asyncio.get_running_loop().time,
    )
    began_s = []

    def judge(action):
        if action.cue is None:
            referee.judge(action.mover, coordinator.pose_of(coordinator.places[action.mover]))

    def watch(game, events):
        began_s.append(clock())

    pace = Pace.TOGETHER if seed % 2 else Pace.TURNS
    with (
        tempfile.TemporaryDirectory() as folder,
        Journal.create(Path(folder), {"game": "drill"}) as journal,
        after_each_move(table, judge, at_rest=True),
    ):
        history = await on_table(table, game, script, journal, pace, watch=watch)
    pushes = sum(isinstance(e, Moved) and e.pushed_by is not None for e in history.events)
    return Outcome(
        referee.misses,
        referee.least_gap_mm,
        referee.least_margin_mm,
        referee.off_mat,
        pushes,
        began_s[0],
        clock() - began_s[0],
        history,
    )


def summary(title, outcomes, within_mm=WITHIN_MM):
    misses = [miss for outcome in outcomes for miss in outcome.misses]
    mm, deg = np.array([miss[:2] for miss in misses]).T
    figures = {
        "moves": len(misses),
        "pushes": sum(outcome.pushes for outcome in outcomes),
        "right_cell": np.mean([miss.right_cell for miss in misses]),
        "within": np.mean((mm <= within_mm) & (deg <= WITHIN_DEG)),
        "median_mm": np.median(mm),
        "p99_mm": np.percentile(mm, 99),
        "worst_mm": mm.max(),
        "p99_deg": np.percentile(deg, 99),
        "least_gap_mm": min(outcome.least_gap_mm for outcome in outcomes),
        "least_margin_mm": min(outcome.least_margin_mm for outcome in outcomes),
        "off_mat": sum(outcome.off_mat for outcome in outcomes),
        "ready_s": np.median([outcome.ready_s for outcome in outcomes]),
    }
    print(f"\n{title}:", ", ".join(f"{name} {value:.5g}" for name, value in figures.items()))
    return figures


def check(figures, least_moves):
    assert figures["moves"] >= least_moves
    assert figures["right_cell"] == 1
    assert figures["within"] >= 0.99
    assert figures["least_gap_mm"] > 0
    assert figures["off_mat"] == 0
