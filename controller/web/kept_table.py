"""Keeping robots connected from the wizard or one game to the next game."""

import asyncio
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING

from controller.session.screen import AnyTable, Screen

if TYPE_CHECKING:
    from controller.table.table import Table

KEPT_S = 180.0
"""A guess at how long a teacher takes over the next game's form."""


class KeptTable:
    """The table is stopped for as long as it is kept."""

    def __init__(self) -> None:
        self._table: Table | None = None
        self._opened = AsyncExitStack()
        self._expiry: asyncio.Task[None] | None = None
        self._releasing = asyncio.Lock()

    async def keep(self, table: AnyTable) -> None:
        """Call it before its user closes it. Simulated robots are quicker to make anew."""
        await self.release()
        if isinstance(table, Screen) or not table.is_working:
            return
        if table.config.linked_robots or table.config.has_real_cameras:
            self._table = await self._opened.enter_async_context(table.open())
            self._expiry = asyncio.create_task(self._expire())

    async def instead_of(self, new: AnyTable) -> AnyTable:
        """The kept table, set up like this one that is not yet open, or else that one itself.

        Call `release` once the next user has opened it.
        """
        kept = self._table
        if kept and not isinstance(new, Screen) and kept.go_on_as(new):
            return kept
        await self.release()
        return new

    async def release(self) -> None:
        expiry, self._expiry, self._table = self._expiry, None, None
        if expiry and expiry is not asyncio.current_task():
            expiry.cancel()
        async with self._releasing:  # whoever needs the devices waits until they are free
            await self._opened.aclose()

    async def _expire(self) -> None:
        await asyncio.sleep(KEPT_S)
        await self.release()
