"""The lesson's clock, the programming timer, and the pace of calls to children on a floor."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Collection, Set
from dataclasses import dataclass

from controller.engine.game import Game, TimeUp
from controller.table.events import ShownPrompt, TableStatus

_TICK_S = 0.25
_WALK_CALLS = 1.5  # a guess
_NOTED_EVERY_S = 5  # the most that a crash gives back; each note is a line in the journal


@dataclass
class Countdown:
    minutes: float | None
    """None never runs out."""
    used_s: float = 0.0
    """Less any time that was added, so it may be below zero."""

    @property
    def left_s(self) -> int | None:
        return None if self.minutes is None else max(0, math.ceil(60 * self.minutes - self.used_s))

    @property
    def is_up(self) -> bool:
        return self.left_s == 0

    @property
    def noted_s(self) -> int | None:
        """The time used, as the journal keeps it."""
        if self.minutes is None:
            return None
        if self.is_up:
            return math.ceil(60 * self.minutes)
        return int(self.used_s // _NOTED_EVERY_S) * _NOTED_EVERY_S

    async def run(self) -> None:
        """Count every second, until it is cancelled."""
        async for passed_s in ticks():
            self.used_s += passed_s

    def add(self, minutes: float) -> None:
        """Add to the time that is left, however long ago it ran out."""
        if self.minutes is not None:
            self.used_s = min(self.used_s, 60 * self.minutes) - 60 * minutes


class Clocks:
    """The game's clock never cuts a round short. Once it has run out, no new round opens."""

    def __init__(self, game: Game) -> None:
        self.game = Countdown(game.minutes)
        self.programming = Countdown(game.programming_minutes)
        self.open_round = game.round
        """The latest round that the players have been asked to programme."""
        self.by_wall_clock = False
        """Whether the game must finish at a time of day, so that its clock stops for nothing."""
        self.call_s = 0.0
        """What a child whom no camera watches gets for each step. With 0 there is no limit."""
        self._call: ShownPrompt | None = None
        self._call_used_s = 0.0
        self._seats_online: Callable[[], Set[str]] | None = None
        self._joining = False

    @property
    def left_s(self) -> tuple[int | None, int | None]:
        return self.game.left_s, self.programming.left_s

    @property
    def round_must_begin(self) -> bool:
        """The timer begins a round only with tablets. Otherwise an adult may still be typing."""
        return self._seats_online is not None and self.programming.is_up

    def ends(self, game: Game) -> bool:
        """Whether the time ran out before this game's round could open."""
        is_late = self.game.is_up and game.round > self.open_round and not game.finished
        return is_late and game.step(TimeUp())[0].finished

    def use_tablets(self, seats_online: Callable[[], Set[str]] | None) -> None:
        """None for any other way of entry. Tablets get time to join, and then to programme."""
        if seats_online and not self._seats_online:
            self._joining = True
            if self.programming.is_up:
                self.programming.used_s = 0.0
        self._seats_online = seats_online

    def restart_programming(self) -> None:
        self.programming.used_s, self._joining = 0.0, False

    @property
    def call_is_over(self) -> bool:
        if self._call is None or not self.call_s:
            return False
        prompt = self._call.prompt
        is_a_walk = prompt.steps is None  # to a far tile or a platform, which takes longer
        return self._call_used_s >= self.call_s * (_WALK_CALLS if is_a_walk else 1)

    def count(
        self, passed_s: float, unready: Collection[str], table: TableStatus, *, held: bool
    ) -> None:
        """Only time in which the class could play is counted, unless it is `by_wall_clock`."""
        call = table.awaited_prompt
        if call and (call.prompt.is_toy or call.prompt.has_crown):
            call = None
        self._call_used_s = self._call_used_s + passed_s if call == self._call else 0.0
        self._call = None if held else call
        taking_places = unready and table.awaited_prompt
        is_waiting = held or table.trouble or not table.ready or taking_places
        if self.by_wall_clock or not is_waiting:
            self.game.used_s += passed_s
        if is_waiting:
            return
        if self._seats_online is None or self._seats_online() >= set(unready):
            self._joining = False
        if unready and not self._joining:
            self.programming.used_s += passed_s


async def ticks() -> AsyncIterator[float]:
    """The seconds since the last tick. Time in which the laptop slept is not counted."""
    clock = asyncio.get_running_loop().time
    while True:
        before_s = clock()
        await asyncio.sleep(_TICK_S)
        yield min(clock() - before_s, 4 * _TICK_S)
