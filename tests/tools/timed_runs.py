"""`floorbots run` from outside, in real time: the bench's 14 blocks on two emulated mBots.

    python -m tests.tools.timed_runs 1 1 2 2

Each number is one run's speed. The robots are on sockets, under a 1080p MJPEG stream. They are new
in the first run, and are put back on their starts before each of the others.
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from pathlib import Path

from calibration.mat import Mat
from controller.bench.lesson import SHORT_GAME
from controller.bench.loopback import filmed_table
from controller.core.notation import parse_place
from controller.motion.space import pose_of

MAT = Mat.printed(6, 6, 250)
STARTS = {it["name"]: pose_of(MAT, parse_place(it["start"])) for it in SHORT_GAME["players"]}


async def run_each(game, speeds):
    async with filmed_table(MAT, STARTS) as table:
        for speed in speeds:
            for name, pose in STARTS.items():
                table.world.put(name, pose)
            await run(table, game, speed)


async def run(table, game, speed):
    began_s, first_s = time.monotonic(), None
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "floorbots", "run", game, "--table", table.table),
        *("--speed", speed, "--json"),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
        env=os.environ | {"FLOORBOTS_HOME": str(game.parent)},
    )
    while process.returncode is None:
        driven_mm = table.world.robots["red"].pose.distance_mm(STARTS["red"])
        if first_s is None and driven_mm > 0.95 * MAT.cell_mm:
            first_s = round(time.monotonic() - began_s, 1)
        await asyncio.sleep(0.05)
    took_s = time.monotonic() - began_s
    print(f"speed {speed}: first cell {first_s} s, exit {process.returncode} after {took_s:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        path = Path(home, "game.yaml")
        path.write_text(json.dumps(SHORT_GAME), "utf-8")
        asyncio.run(run_each(path, sys.argv[1:]))
