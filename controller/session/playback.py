"""Showing what the rules have decided, on the screen and on the table, in step with each other."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import dropwhile

from controller.core.tasks import run_all
from controller.engine.events import Event, TurnBegan
from controller.engine.game import Game, NextTurn
from controller.engine.shown_board import ShownBoard
from controller.motion.batch import MoveBatch, MoveStarted
from controller.motion.schedule import Pace
from controller.session import story, undo
from controller.session.controls import Controls
from controller.session.history import History
from controller.session.screen import AnyTable
from controller.session.story import RunningTogether, StoryEntry
from controller.storage.saved_game import Step
from controller.table.events import TableEvent


class Playback:
    def __init__(
        self, history: History, table: AnyTable, controls: Controls, on_change: Callable[[], None]
    ) -> None:
        self.shown = 0
        """How many of the history's steps are over."""
        self.begun = 0
        """How many have been told, at least in part."""
        self.shown_board = ShownBoard(history.first)
        self.story: deque[StoryEntry] = deque(maxlen=story.STORY_LENGTH)
        self.to_mend: list[str] = []
        """The people who may mend their programmes before the round is over."""
        self._withheld: list[Event] = []
        self._history = history
        self._table = table
        self._controls = controls
        self._on_change = on_change

    @property
    def is_behind(self) -> bool:
        return self.shown < len(self._history.steps)

    @property
    def told(self) -> Sequence[Step]:
        """The steps that an undo can reach."""
        return self._history.steps[: self.begun]

    @property
    def last_turn(self) -> int | None:
        """The index of the step that undoing a turn would take back."""
        return undo.last_turn(self._history, min(self.begun, len(self._history.steps)))

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo(self.begun)

    async def take_places(self) -> None:
        game = self._history.game_after(self.shown)
        await self._table.perform(MoveBatch(game.places, (), game))

    async def catch_up(self, pace: Pace) -> None:
        """Have the table perform all the steps that wait, with no story and no time to read."""
        history = self._history
        waiting = range(self.shown, len(history.steps))
        acted = [n for n in waiting if not history.is_a_repeat(n)]
        if acted or not waiting:
            events = [event for n in acted for event in history.steps[n].events]
            places = history.game_after(self.shown).places
            await self._table.perform(MoveBatch(places, events, history.game, pace))
        self.show_up_to(len(history.steps))

    async def play_next(self, people: Collection[str]) -> None:
        """Show the next step, or all the turns that wait.

        If any of these people may then mend a programme, the step is not over, and the round's
        result is not told, until `show_up_to`.
        """
        steps, first = self._history.steps, self.shown
        end = first + 1
        while end < len(steps) and steps[first].input == steps[end].input == NextTurn():
            end += 1
        told = [(n + 1, it) for n in range(first, end) for it in self._to_tell(n)]
        to_mend = story.who_may_mend(steps[:end], people)
        withheld = [it for _, it in told if to_mend and it.is_result]
        told = [(number, it) for number, it in told if it not in withheld]
        events, after = [event for _, event in told], steps[end - 1].after
        is_one_turn = end == first + 1 or self._history.is_a_repeat(first)
        pace, done = Pace.TURNS if is_one_turn else Pace.TOGETHER, 0
        grouped = story.groups_moving_together if pace is Pace.TOGETHER else story.groups
        self.tell([it for n in range(first, end) for it in self._repeated_outcomes(n)])
        for group in grouped(events):
            await self._play(told[done : done + len(group)], after, pace)
            done += len(group)
        self.begun, self.to_mend, self._withheld = end, to_mend, withheld
        if to_mend:
            self.shown_board.running = None
            self._on_change()
        else:
            self.show_up_to(end)

    def show_up_to(self, steps: int) -> None:
        """Show the state after so many steps at once, and tell whatever was withheld."""
        self.tell(self._withheld)
        self.to_mend, self._withheld = [], []
        self.shown = self.begun = steps
        game, running = self._history.game_after(steps), self.shown_board.running
        self.shown_board = ShownBoard(game)
        self.shown_board.merge_runs(game)
        self.shown_board.running = None if game.finished else running
        self._on_change()

    def skip_to_end(self, events: Sequence[Event] = ()) -> None:
        """Show the history's newest state at once, and tell these events of how it came about."""
        self._withheld += events
        self.show_up_to(len(self._history.steps))

    def tell(self, events: Sequence[Event]) -> None:
        """Add to the story what no robot acts."""
        self.story.extend(StoryEntry(it) for it in events if it.is_told)

    def take_back(self, event: Event) -> None:
        """Remove an event from the story, because it is no longer true."""
        for entry in [it for it in self.story if it.event == event]:
            self.story.remove(entry)

    def forget(self) -> None:
        """Clear the story after an undo."""
        self.story.clear()
        self.shown_board.running = None
        self._withheld = []

    def _to_tell(self, step: int) -> list[Event]:
        """Of a repeat, only what follows the turn. A run for several says so as it begins."""
        events = [it for it in self._history.steps[step].events if it.is_told]
        if self._history.is_a_repeat(step):
            return list(dropwhile(lambda it: not it.is_result, events))
        if events and isinstance(began := events[0], TurnBegan) and began.slot == 1:
            players = self._history.game_after(step).same_run(began.player)
            return [*([RunningTogether(players)] if len(players) > 1 else []), *events]
        return events

    def _repeated_outcomes(self, step: int) -> list[Event]:
        """How a repeated run ended, which its player's own device needs to hear."""
        if not self._history.is_a_repeat(step):
            return []
        return list(filter(story.is_an_outcome, self._history.steps[step].events))

    async def _play(self, group: Sequence[tuple[int, Event]], after: Game, pace: Pace) -> None:
        events, untold = [event for _, event in group], set(range(len(group)))
        shown_board = self.shown_board
        batch = MoveBatch(dict(shown_board.places), events, after, pace)

        def tell(indexes: Iterable[int]) -> None:
            if self.shown_board is not shown_board:  # it was undone before the table's event came
                return
            for index in sorted(untold.intersection(indexes)):
                untold.remove(index)
                number = group[index][0]
                self.begun = max(self.begun, number)
                shown_board.show(events[index], self._history.steps[number - 1].events)
                self.story.append(StoryEntry(events[index]))
            self._on_change()

        def hear(event: TableEvent) -> None:
            if isinstance(event, MoveStarted) and event.batch is batch:
                assert event.action.event is not None
                tell(story.leading_to(events, event.action.event))

        await self._controls.not_held.wait()
        if pace is Pace.TURNS:
            tell([0] if story.is_acted(events[0]) else range(len(events)))
        jobs = [asyncio.sleep(story.reading_s(events[-1]) / self._controls.speed)]
        if any(map(story.needs_robots, events)):
            jobs.append(self._table.perform(batch))
        with self._table.events.listening(hear):
            await run_all(jobs)
        tell(range(len(events)))
