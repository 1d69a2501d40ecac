"""One game being played. The rules decide, the journal remembers, and only then do robots move.

In the console people fill the seats: their commands change the game at once, and `run` plays it on
in between. In the terminal a `Script` fills them. `_play` is the game loop for both.
"""

import asyncio
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Literal

from controller.core.errors import RuleError, not_awaited
from controller.core.phrase import Phrase
from controller.core.tasks import cancel_all, first_of, run_all
from controller.engine.computer import unattended_input
from controller.engine.events import LastRound, RoundBegan
from controller.engine.game import (
    AwaitingOutcome,
    AwaitingProgrammes,
    AwaitingTurn,
    Game,
    Input,
    NextTurn,
    Programme,
    TimeUp,
    Withdraw,
)
from controller.motion.schedule import Pace
from controller.session.clock import Clocks, ticks
from controller.session.controls import Controls
from controller.session.drafts import Drafts
from controller.session.history import History
from controller.session.playback import Playback
from controller.session.screen import AnyTable, Screen
from controller.session.script import Script
from controller.session.undo import last_round, reopen_round, required
from controller.storage.fault_report import save_fault_report
from controller.storage.game_file import GameFile
from controller.storage.journal import Journal
from controller.storage.saved_game import Step
from controller.table.events import TableEvent, TableStatus


class Phase(StrEnum):
    PROGRAMMING = "programming"
    RUNNING = "running"
    OUTCOME = "outcome"
    REVIEW = "review"
    FINISHED = "finished"


class Session:
    """A command that is refused raises RuleError, or FileError if it cannot be saved."""

    def __init__(
        self,
        plan: GameFile,
        table: AnyTable,
        journal: Journal | None = None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self.plan = plan
        self.people = [seat for seat in plan.game.players if seat not in plan.computers]
        self.table = table
        self.history = History(plan.game, journal=journal)
        self.drafts = Drafts()
        self.controls = Controls(table)
        self.playback = Playback(self.history, table, self.controls, on_change)
        self.clocks = Clocks(plan.game)
        self.fault: Exception | None = None
        """Why the game cannot go on until `release`."""
        self.is_laying_out = False
        """Whether people are laying the board. No robot is even connected until they are done."""
        self._is_taking_places = True
        self._on_change = on_change
        self._script: Script | None = None
        self._news = asyncio.Event()
        self._game_loop: asyncio.Task[None] | None = None

    @property
    def game(self) -> Game:
        """The state that the rules have reached, which may be ahead of what is shown."""
        return self.history.game

    @property
    def phase(self) -> Phase:
        if self.playback.to_mend:
            return Phase.REVIEW
        if self.playback.is_behind or self._goes_on_by_itself(self.game):
            return Phase.RUNNING
        if self.game.finished:
            return Phase.FINISHED
        writing = isinstance(self.game.awaiting, AwaitingProgrammes)
        return Phase.PROGRAMMING if writing else Phase.OUTCOME

    @property
    def unready(self) -> tuple[str, ...]:
        awaiting = self.game.awaiting
        if self.phase is Phase.PROGRAMMING and isinstance(awaiting, AwaitingProgrammes):
            return awaiting.players
        return ()

    @property
    def robots_stand(self) -> bool:
        """Whether they have nothing left to do, so that people may reach between them."""
        if self.is_laying_out:
            return True
        is_paused = self.controls.paused and not self.controls.turn_granted
        between_turns = is_paused and not self.playback.is_behind
        return not self._is_taking_places and (self.phase is not Phase.RUNNING or between_turns)

    def is_ready(self, seat: str) -> bool:
        if self.phase is Phase.PROGRAMMING:
            return seat not in self.unready
        return self.playback.is_behind or self.playback.shown_board.programmes[seat] is not None

    # The game loop

    async def run(self) -> None:
        """Play with people until cancelled. A broken table is reopened at `release`."""
        while True:
            try:
                with self.table.events.listening(self._hear):
                    async with self.table.open():
                        await run_all([self._keep_time(), self._keep_playing()])
            except Exception as fault:
                if (task := asyncio.current_task()) and task.cancelling():
                    raise  # it broke down while closing, and nobody will say go on
                await self._report_error(fault)

    async def run_script(self, script: Script, pace: Pace) -> None:
        """Play on an open table until the game or the script ends. Any error is raised."""
        self._script, clock = script, self.clocks.game
        has_walkers = not isinstance(self.table, Screen) and self.table.fleet.walkers
        self.controls.pace = Pace.TURNS if has_walkers else pace  # they hear one prompt at a time
        await self.playback.catch_up(self.controls.pace)
        await (first_of([self._play(), clock.run()]) if clock.minutes else self._play())

    def run_by_the_rules(self, script: Script) -> None:
        """Play with no robots, no clock and no waiting."""
        self._script = script
        while not self.game.finished and (input := script.next_input(self.game)):
            self._add(input)

    async def _play(self) -> None:
        """Show what has been decided, then decide what comes next, or wait for somebody to."""
        while True:
            if self.playback.to_mend:
                await self._next_news()
            elif self.playback.is_behind and self._script:
                await self.playback.catch_up(self.controls.pace)
            elif self.playback.is_behind:
                await self.playback.play_next(self.people)
            elif input := await self._next_input():
                self._add(input)
                while self._decides_ahead(input) and (input := await self._next_input()):
                    self._add(input)
            elif self._script:
                return
            else:
                await self._next_news()

    async def _next_input(self) -> Input | None:
        """The next input that no person has to give, if there is one."""
        if self._script:
            return await self._script.next_on_table(self.history, self.clocks.game)
        game = self.game
        if self.clocks.ends(game):
            return TimeUp()
        self.clocks.open_round = game.round
        if seat := next((it for it in self.unready if it in self.plan.computers), None):
            programme = await asyncio.to_thread(self.plan.computer_programme, game, seat)
            return programme if seat in self.unready else None
        if self.unready and self.clocks.round_must_begin:
            return self._late_input()
        if game.next_turn_is_a_repeat or self._continues_a_toys_run:
            return NextTurn()
        if isinstance(game.awaiting, AwaitingTurn) and not self.controls.take_turn():
            return None
        return unattended_input(game) if self._goes_on_by_itself(game) else None

    def _add(self, input: Input) -> None:
        was_behind = self.playback.is_behind
        step = self.history.add(input)
        if self._script:
            self._script.watch(step.after, step.events)
        elif step.has(RoundBegan):
            self.clocks.restart_programming()
        elif not was_behind and not input.is_a_turn:
            self.playback.skip_to_end(step.events)  # robots have nothing to do for it
        self.wake()

    def _decides_ahead(self, last: Input) -> bool:
        """Robots can move together only if the round's turns are decided before any is shown."""
        if last == NextTurn() and self.history.is_a_repeat(len(self.history.steps) - 1):
            return self.game.next_turn_is_a_repeat
        if self._continues_a_toys_run:
            return True
        together = self.controls.pace is Pace.TOGETHER and not self.controls.paused
        one_by_one = last != NextTurn() or self.table.on_foot or self.game.one_at_a_time
        has_turns = isinstance(self.game.awaiting, AwaitingTurn)
        return together and has_turns and (self._script is not None or not one_by_one)

    @property
    def _continues_a_toys_run(self) -> bool:
        """A toy that is programmed with its own buttons runs all of its turns in one go."""
        turn = self.game.awaiting
        is_mid_run = isinstance(turn, AwaitingTurn) and turn.slot > 1
        return is_mid_run and self.game.presses_buttons and self.table.has_toys

    def _goes_on_by_itself(self, game: Game) -> bool:
        match game.awaiting:
            case AwaitingOutcome(player, expected) if expected.is_a_turn:
                return player not in self.table.on_foot
            case AwaitingOutcome(player):
                return player in self.plan.computers
        return isinstance(game.awaiting, AwaitingTurn)

    def wake(self) -> None:
        """Call it after changing the controls."""
        self._news.set()
        self._on_change()

    async def _next_news(self) -> None:
        await self._news.wait()
        self._news.clear()

    # Writing programmes

    def write(self, seat: str, words: Sequence[str]) -> None:
        self.check_writing()
        if seat not in self.unready:
            self.game.draft(seat, words)  # a refusal leaves the programme handed in
            self._add(Withdraw(seat))
        self.drafts.write(self.game, seat, words)
        self._on_change()

    def hand_in(self, seat: str) -> None:
        self.check_writing()
        draft = self.drafts.draft(self.game, seat)
        if draft.problem:
            raise RuleError(draft.problem)
        self._add(Programme(seat, draft.blocks))

    def prepare(self, input: Input) -> None:
        """Take something that comes before a programme, such as a player's functions."""
        self.check_writing()
        self._add(input)

    def begin(self) -> None:
        """Hand in every complete draft. The other seats sit the round out."""
        self.check_writing()
        while self.unready:
            self._add(self._late_input())

    def _late_input(self) -> Input:
        for seat in self.unready:
            if seat in self.plan.computers:
                return self.plan.computer_programme(self.game, seat)
            if (draft := self.drafts.draft(self.game, seat)).blocks and not draft.problem:
                return Programme(seat, draft.blocks)
        return self.game.sit_out(self.unready[0])

    def check_writing(self) -> None:
        if self.phase is not Phase.PROGRAMMING:
            raise RuleError(Phrase("Programmes cannot change just now. Wait for the next round."))

    # The facilitator's part

    def give_outcome(self, outcome: Input) -> None:
        if self.phase is not Phase.OUTCOME:
            raise not_awaited()
        self._add(outcome)

    def pause(self) -> None:
        rest_is_decided = len(self.history.steps) > self.playback.shown + 1
        self.controls.pause(at_once=rest_is_decided and not self.playback.to_mend)
        self.wake()

    def overrule(self, input: Input) -> None:
        """Correct or end the game, straight after the turn that is being shown."""
        begun = self.playback.begun
        self.history.game_after(begun).step(input)
        self.history.rewind(begun)
        self._skip_to_end(self.history.add(input))

    def add_time(self, minutes: float) -> None:
        """Add to the game's clock. A game that the clock has ended goes on with its next round."""
        if self.history.ended_by_clock:
            self.history.rewind(len(self.history.steps) - 1)
            self._skip_to_end()
        elif self.game.finished:
            raise RuleError(Phrase("The game is over. Start a new one."))
        self.clocks.game.add(minutes)
        self.playback.take_back(LastRound())
        self.wake()

    def undo(self, what: Literal["turn", "round"]) -> None:
        if what == "round":
            self._reopen(self.people)
            if not self.people:
                self.controls.pause()
        else:
            self.history.rewind(required(self.playback.last_turn))
            while self._continues_a_toys_run:
                self.history.rewind(len(self.history.steps) - 1)
            if isinstance(self.game.awaiting, AwaitingTurn):
                self.controls.pause()
            self._skip_to_end()

    def mend(self) -> None:
        if self.phase is not Phase.REVIEW:
            raise not_awaited()
        self._reopen(self.playback.to_mend)

    def end_review(self) -> None:
        if self.phase is not Phase.REVIEW:
            raise not_awaited()
        self.playback.show_up_to(self.playback.begun)
        self.wake()

    def halt(self, fault: Exception) -> None:
        """Everything waits until `release`."""
        self.controls.stop()
        self.fault = fault
        self._on_change()

    def play(self) -> None:
        self.controls.paused = False
        self.release()

    def step(self) -> None:
        self.controls.paused = self.controls.turn_granted = True
        self.release()

    def release(self) -> None:
        """End a STOP. After a fault, the game goes on from the last step that was saved."""
        self.controls.stopped = False
        self.controls.end_pause()
        if self.fault:
            self.fault = None
            self._skip_to_end()
        self.wake()

    def _reopen(self, seats: Sequence[str]) -> None:
        """Go back to the last round's programming, with these seats' programmes as drafts."""
        began = required(last_round(self.playback.told))
        try:
            reopen_round(self.history, began, seats)
        finally:
            self.clocks.restart_programming()
            self._skip_to_end()

    def _skip_to_end(self, step: Step | None = None) -> None:
        """Break off what is being acted. The robots then drive to where the game now has them."""
        if self._game_loop:
            self._game_loop.cancel()
        self._is_taking_places = True
        if step is None:
            self.playback.forget()
        self.playback.skip_to_end(step.events if step else ())
        self.controls.end_pause()
        self.wake()

    # Around the loop: faults and clocks

    def _hear(self, event: TableEvent) -> None:
        if isinstance(event, TableStatus):
            self._on_change()

    async def _keep_playing(self) -> None:
        """An undo or a correction cancels the loop, which then starts again."""

        async def play() -> None:
            await self.playback.take_places()
            self._is_taking_places = False
            self._on_change()
            await self._play()

        if self.is_laying_out:
            await self.table.start_cameras()
        while self.is_laying_out:
            await self._next_news()
        while True:
            await self._until_fault_is_cleared()
            self._is_taking_places = True
            self._game_loop = asyncio.create_task(play())
            try:
                await asyncio.wait([self._game_loop])
            finally:
                await cancel_all([self._game_loop])
            if not self._game_loop.cancelled():
                fault = self._game_loop.exception()
                assert isinstance(fault, Exception)
                await self._report_error(fault)

    async def _report_error(self, fault: Exception) -> None:
        self.halt(fault)
        save_fault_report(fault)
        await self._until_fault_is_cleared()

    async def _until_fault_is_cleared(self) -> None:
        while self.fault:
            await self._next_news()

    async def _keep_time(self) -> None:
        async for passed_s in ticks():
            shown, was_up = self.clocks.left_s, self.clocks.game.is_up
            if self.phase is not Phase.FINISHED:
                held = self.controls.paused or self.controls.stopped
                self.clocks.count(passed_s, self.unready, self.table.status, held=held)
                if self.clocks.call_is_over:
                    self.table.vouch()
            if self.clocks.game.is_up and not was_up:
                self.playback.tell([LastRound()])
            if shown != self.clocks.left_s:
                self.wake()
