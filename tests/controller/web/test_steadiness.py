import asyncio
import gc
import os
import weakref

from controller.bench.client import ConsoleProcess
from controller.bench.session import Players
from controller.web.server import serving
from tests.support.tables import until


def test_a_closed_game_leaves_nothing_behind():
    """No collection comes by chance here, so the console must see to it."""

    async def main():
        async with serving(None, 0, lan=False) as console:
            process = ConsoleProcess(console.listener.url, os.getpid())
            async with Players.at(process.url) as classroom:
                files = process.usage().files
                async with classroom.game(rounds=1):
                    session = weakref.ref(console.session)
                    table = weakref.ref(console.session.table)
                assert (session(), table()) == (None, None)
                assert len(console.clients) == 1
                if os.name != "nt":  # its handles count threads too
                    await until(lambda: process.usage().files <= files, within_s=10)

    gc.disable()
    try:
        asyncio.run(main())
    finally:
        gc.enable()
