"""Reaching the robots of a table, and letting them go."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager

from controller.files.table_file import Table
from controller.files.table_robots import RobotEntry
from controller.games.errors import listed
from controller.games.phrase import Phrase
from controller.motion.faults import Disconnected
from controller.motion.tasks import run_all
from drivers.base import Driver
from drivers.errors import RobotError
from drivers.links.base import Link
from drivers.registry import MODELS, link_for


def check_link(table: Table, name: str, entry: RobotEntry) -> None:
    if entry.port is None and entry.address is None:
        wanted = listed(sorted(MODELS[entry.model].links), "or")
        cause = Phrase("Add {robot}'s {keys}, or 'simulated: true'.", robot=name, keys=wanted)
        table.fail("robots", name, cause=cause)


def real_link(table: Table, name: str, entry: RobotEntry) -> Link:
    check_link(table, name, entry)
    return link_for(entry.model, port=entry.port, address=entry.address)


async def connect(name: str, driver: Driver) -> None:
    try:
        await driver.connect()
    except RobotError as error:
        raise Disconnected(name, error, at_first=True) from error


async def free(drivers: Iterable[Driver]) -> None:
    """Stop every robot at once and then free it, even if the caller is cancelled."""
    await asyncio.shield(asyncio.gather(*(it.close() for it in drivers), return_exceptions=True))


@asynccontextmanager
async def connected(drivers: Mapping[str, Driver]) -> AsyncIterator[None]:
    """Leaving, for whatever reason, stops every robot and frees it."""
    try:
        await run_all(connect(name, driver) for name, driver in drivers.items())
        yield
    finally:
        await free(drivers.values())
