"""Random crowded games on harsh simulated tables, judged against the simulator's truth."""

import asyncio
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

from controller.games.events import Moved
from controller.match.journal import Journal
from controller.match.match import Match
from controller.motion.schedule import Pace
from simulators.clock import run_in_virtual_time
from tests.rigs.tables import build_rig, open_game, random_script, scattered, simulated_table

# Robots start side by side and mostly drive, so that they push and turn next to each other.
_STARTS = ["B2 north", "B3 east", "C3 south", "C2 west"]
_OBSTACLES = ["E2", "B5", "E5", "D4"]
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


def drill(seed, moves, *, rendered=False, camera=True, store=None, prepare=None):
    return run_in_virtual_time(_drill(seed, moves, rendered, camera, store, prepare))


async def _drill(seed, moves, rendered, camera, store, prepare):
    rng, clock = Random(seed), asyncio.get_running_loop().time
    game = open_game(_STARTS, obstacles=_OBSTACLES)
    table = simulated_table(FLEETS[seed % len(FLEETS)], camera=camera)
    poses = scattered(table.mat, set(game.size.cells()) - game.obstacles, rng)
    rig = build_rig(
        table,
        game,
        seed,
        poses=poses if camera else None,
        store=store,
        rendered=rendered,
        prepare=prepare,
    )
    referee, began_s = rig.simulation.referee, []

    def judge(action):
        if action.cue is None:
            referee.judge(action.mover, rig.stage.pose_of(rig.stage.places[action.mover]))

    rig.stage.on_done = judge
    script = random_script(rng, _BLOCKS, lambda: len(referee.misses) < moves)
    match = Match(game, script, lambda game, events: began_s.append(clock()))
    with (
        tempfile.TemporaryDirectory() as folder,
        Journal.create(Path(folder), {"game": "drill"}) as journal,
    ):
        async with rig.running():
            await match.play_on(
                rig.stage, rig.cast, journal, Pace.TOGETHER if seed % 2 else Pace.TURNS
            )
    pushes = sum(isinstance(e, Moved) and e.pushed_by is not None for e in match.events)
    return Outcome(
        referee.misses,
        referee.least_gap_mm,
        referee.least_margin_mm,
        referee.off_mat,
        pushes,
        began_s[0],
        clock() - began_s[0],
    )
