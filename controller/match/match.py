"""Playing a game: the rules decide, the journal remembers, and only then do robots move."""

import asyncio
from collections.abc import Callable, Iterator, Sequence

from controller.games.engine import AwaitingTurn, Game, Input, TimeUp
from controller.games.events import Event, Placed
from controller.match.journal import Journal
from controller.motion.choreography import Action, choreograph
from controller.motion.stage import Pace, Stage

Script = Callable[[Game], Input | None]
"""Gives the input that a state awaits, or None to stop."""

Watcher = Callable[[Game, Sequence[Event]], None]


class Match:
    def __init__(self, game: Game, script: Script, watch: Watcher) -> None:
        self.game = game
        self.events: list[Event] = []
        self._script = script
        self._watch = watch

    def play_by_the_rules(self) -> None:
        for _ in self._steps(self._script):
            pass

    async def play_on(self, stage: Stage, journal: Journal, pace: Pace) -> None:
        await stage.warm_up()
        await stage.arrange(self.game.places)
        actions: list[Action] = []
        for before, events in self._steps(self._against_the_clock(), journal):
            actions += choreograph(events, before.places)
            corrected = any(isinstance(event, Placed) for event in events)
            # At pace `together` a whole round is decided first, so that its moves can overlap.
            gathering = pace is Pace.TOGETHER and isinstance(self.game.awaiting, AwaitingTurn)
            if actions and (corrected or not gathering):
                await stage.perform(actions, pace)
                actions.clear()
            if corrected:
                await stage.arrange(self.game.places)

    def _steps(
        self, script: Script, journal: Journal | None = None
    ) -> Iterator[tuple[Game, Sequence[Event]]]:
        while not self.game.finished and (input := script(self.game)):
            before = self.game
            after, events = before.step(input)
            if journal:
                journal.append(input, events)
            self.game = after
            self.events += events
            self._watch(after, events)
            yield before, events

    def _against_the_clock(self) -> Script:
        clock, minutes = asyncio.get_running_loop().time, self.game.minutes
        ends_s = None if minutes is None else clock() + 60 * minutes

        def script(game: Game) -> Input | None:
            nonlocal ends_s
            if ends_s is not None and clock() >= ends_s:
                ends_s = None
                return TimeUp()
            return self._script(game)

        return script
