"""Playing a game: the rules decide, the journal remembers, and only then do robots move."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence

from controller.games.computer import unattended_input
from controller.games.engine import AwaitingOutcome, AwaitingTurn, Game, Input, TimeUp
from controller.games.events import Entered, Event, Moved
from controller.games.grid import Cell
from controller.match.journal import Journal
from controller.match.venue import Passage
from controller.motion.choreography import choreograph
from controller.motion.schedule import Pace
from controller.motion.stage import Stage

Script = Callable[[Game], Input | None]
"""Gives the input that a state awaits, or None to stop."""

Consult = Callable[[Game], Awaitable[Input | None]]
"""Asks the room how something really turned out. None leaves it to the script."""

Watcher = Callable[[Game, Sequence[Event]], None]


class Match:
    def __init__(self, game: Game, script: Script, watch: Watcher) -> None:
        self.game = game
        self.events: list[Event] = []
        self._script = script
        self._watch = watch

    def play_by_the_rules(self) -> None:
        while not self.game.finished and (input := self._script(self.game)):
            self._step(input)

    async def play_on(
        self,
        stage: Stage,
        cast: Mapping[str, str],
        journal: Journal,
        pace: Pace,
        consult: Consult | None = None,
    ) -> None:
        pace = _possible(pace, stage)
        shown, acted = self.game, len(self.events)

        async def catch_up() -> None:
            nonlocal shown, acted
            places, events = shown.places, self.events[acted:]
            shown, acted = self.game, len(self.events)
            await act_out(stage, cast, Passage(places, events, self.game, pace))

        await stage.warm_up()
        await catch_up()
        clock, minutes = asyncio.get_running_loop().time, self.game.minutes
        ends_s = None if minutes is None else clock() + 60 * minutes
        while not self.game.finished:
            input: Input | None = None
            if ends_s is not None and clock() >= ends_s:
                input, ends_s = TimeUp(), None
            elif consult and isinstance(self.game.awaiting, AwaitingOutcome):
                input = await consult(self.game)
            if not (input := input or self._script(self.game)):
                break
            self._step(input, journal)
            # At pace `together` a whole round is decided first, so that its moves can overlap.
            if not (pace is Pace.TOGETHER and isinstance(self.game.awaiting, AwaitingTurn)):
                await catch_up()

    def _step(self, input: Input, journal: Journal | None = None) -> None:
        game, events = self.game.step(input)
        if journal:
            journal.append(input, events)
        self.game = game
        self.events += events
        self._watch(game, events)


async def act_out(stage: Stage, cast: Mapping[str, str], passage: Passage) -> None:
    *scenes, last = choreograph(passage.events, passage.places, cast, stage.walkers.keys())
    pace = _possible(passage.pace, stage)
    if passage.after.finished:  # nobody need take over a crown now
        last.handed_over.clear()
    for scene in scenes:
        await stage.perform(scene, pace)
    await stage.perform(last, pace, _cells_ahead(passage.after))


def _possible(pace: Pace, stage: Stage) -> Pace:
    """Children listen to one command at a time."""
    return Pace.TURNS if stage.walkers else pace


def _cells_ahead(game: Game) -> set[Cell]:
    """Where robots will go before anyone else comes on, or new programmes are needed."""
    cells: set[Cell] = set()
    while input := unattended_input(game):
        game, events = game.step(input)
        for event in events:
            if isinstance(event, Entered):
                return cells
            if isinstance(event, Moved):
                cells.add(event.to)
    return cells
