"""In place of a table: robots exist on the screen alone. It has the same methods as a Table."""

import asyncio
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import TYPE_CHECKING, Never, TypeAlias

from controller.core.errors import RuleError
from controller.core.phrase import Phrase
from controller.motion.batch import MoveBatch, MoveStarted
from controller.motion.choreography import Action, choreograph
from controller.motion.schedule import run_actions
from controller.table.events import EventStream, Remedy, TableStatus

if TYPE_CHECKING:  # it brings OpenCV
    from controller.table.table import Table

_ACTION_S = 0.8  # a little longer than the board's animation of a move


class Screen:
    assignment: Mapping[str, str] = {}
    colours: Mapping[str, str] = {}
    on_foot: frozenset[str] = frozenset()
    camera_config = None
    has_loose_pieces = has_toys = False

    def __init__(self) -> None:
        self.events = EventStream()
        self.status = TableStatus()
        self._speed = 1.0
        self._running = asyncio.Event()
        self._running.set()

    def open(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def start_cameras(self) -> None:
        """It has none."""

    async def perform(self, batch: MoveBatch) -> None:
        started: set[int | None] = {None}

        async def act(action: Action) -> None:
            while not self._running.is_set():
                await self._running.wait()
            if action.event not in started:  # a sideways push is one slide here, with no turns
                started.add(action.event)
                self.events.emit(MoveStarted(batch, action))
                await asyncio.sleep(_ACTION_S / self._speed)

        assignment = {player: player for player in batch.after.players}
        for scene in choreograph(batch.events, batch.places, assignment):
            await run_actions(scene.actions, batch.pace, act)

    def stop(self) -> None:
        self._running.clear()

    def resume(self) -> None:
        self._running.set()

    def answer(self, remedy: Remedy) -> None:
        raise RuleError(Phrase("Nothing needs mending just now."))

    def vouch(self) -> None:
        """Nobody is prompted on the screen."""

    def set_speed(self, speed: float) -> None:
        self._speed = speed

    def views(self) -> Mapping[int | str, Never]:
        return {}


AnyTable: TypeAlias = "Table | Screen"
