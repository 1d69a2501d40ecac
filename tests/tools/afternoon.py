"""Games in one console until its tables' clocks have run for three hours, with what it uses.

`python -m tests.tools.afternoon [HOURS [ROUNDS]]`. A simulated table's clock stands still while
children think, so this is that long of driving, and many times an afternoon's work.
"""

import asyncio
import os
import sys
from tempfile import TemporaryDirectory

from controller.bench.client import ConsoleProcess
from controller.bench.session import Players
from controller.web.server import serving


async def table_clock_s():
    return asyncio.get_running_loop().time()


async def afternoon(hours=3.0, rounds=100):
    async with serving(None, 0, lan=False) as console:
        process, driven_s, games = ConsoleProcess(console.listener.url, os.getpid()), 0.0, 0
        print("game  hours  CPU s     MB  threads  files")
        async with Players.at(process.url) as classroom:
            while driven_s < 3600 * hours:
                before = process.usage()
                async with classroom.game(int(rounds)):
                    await classroom.play(int(rounds))
                    driven_s += await console.session.table.call(table_clock_s)
                it, games = process.usage(), games + 1
                print(
                    f"{games:4} {driven_s / 3600:6.2f} {it.cpu_s - before.cpu_s:6.1f} "
                    f"{it.memory_mb:6.0f} {it.threads:8} {it.files:6}",
                    flush=True,
                )


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["FLOORBOTS_HOME"]:
        asyncio.run(afternoon(*map(float, sys.argv[1:])))
