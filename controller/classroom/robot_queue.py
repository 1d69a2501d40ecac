"""Children's programmes, waiting their turn on the robots of one table.

The robots take turns too. For each run one of them drives to the mission's start in the child's
colour, and the next one takes its place meanwhile, as far as that is out of the way. A mission's
bushes and trees are only drawn, so on its way a robot drives straight over them.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count

from controller.classroom.ladder import Rung, ladder
from controller.classroom.lesson import Lesson
from controller.classroom.mission import ROBO, Answer, Attempt
from controller.core.errors import not_awaited
from controller.core.grid import Size
from controller.core.tasks import first_of, run_all
from controller.motion.batch import MoveBatch, MoveDone, MoveStarted
from controller.motion.schedule import Pace
from controller.session.controls import Controls
from controller.session.screen import AnyTable, Screen
from controller.storage.fault_report import save_fault_report
from controller.table.events import TableEvent, TableStatus

# Guesses at how long a class needs to see whose run it is, and how it ended.
_INTRODUCTION_S = 1.5
_RESULT_S = 3.0


@dataclass(frozen=True, eq=False)
class QueuedRun:
    children: tuple[int, ...]
    rung: Rung
    answer: Answer
    id: int = field(default_factory=count(1).__next__)


@dataclass
class RunInProgress:
    queued: QueuedRun
    attempt: Attempt
    robot: str | None
    """None if the screen runs it: there are no robots, or the mat is too small for the mission."""
    shown: int = 0
    """How many of the attempt's happenings have begun."""
    is_over: bool = False


class RobotQueue:
    """A command that is refused raises RuleError."""

    def __init__(
        self, table: AnyTable, mat: Size, lesson: Lesson, on_change: Callable[[], None]
    ) -> None:
        self.table = table
        self.controls = Controls(table)
        self.waiting: list[QueuedRun] = []
        self.running: RunInProgress | None = None
        self.fault: Exception | None = None
        """Why the queue cannot go on until `release`."""
        self._mat = mat
        self._lesson = lesson
        self._on_change = on_change
        self._robots = deque(table.assignment)
        """The first is the next to run."""
        self._news = asyncio.Event()
        self._skipped = asyncio.Event()

    @property
    def board(self) -> Size:
        """The part of the mat that is in use."""
        run = self.running
        return run.attempt.first.size if run and run.robot else self._mat

    def add(self, run: QueuedRun) -> None:
        """Behind all who have had no more runs. A child who waits already keeps their place."""
        own = [n for n, it in enumerate(self.waiting) if set(it.children) & set(run.children)]
        ahead = [n for n, it in enumerate(self.waiting) if self._had(it) <= self._had(run)]
        at = own[0] if own else max(ahead, default=-1) + 1
        self.waiting = [it for n, it in enumerate(self.waiting) if n not in own]
        self.waiting.insert(at, run)
        self.wake()

    def move(self, id: int, to: int) -> None:
        """`to` counts from 0."""
        run = self._waiting_as(id)
        self.waiting.remove(run)
        self.waiting.insert(to, run)
        self.wake()

    def skip(self, id: int) -> None:
        """Take it out of the queue, or break it off."""
        if self.running and self.running.queued.id == id:
            self._skipped.set()
        else:
            self.waiting.remove(self._waiting_as(id))
        self.wake()

    def drop(self, child: int) -> None:
        """Every run of theirs."""
        self.waiting = [it for it in self.waiting if child not in it.children]
        if self.running and child in self.running.queued.children:
            self.running = None
            self._skipped.set()
        self.wake()

    def start_afresh(self, lesson: Lesson) -> None:
        """For the next class."""
        self._lesson, self.waiting, self.running = lesson, [], None
        self._skipped.set()

    def pause(self) -> None:
        """The run that has begun is finished."""
        self.controls.pause()
        self.wake()

    def play(self) -> None:
        self.controls.paused = False
        self.release()

    def release(self) -> None:
        """End a STOP."""
        self.controls.stopped, self.fault = False, None
        self.controls.end_pause()
        self.wake()

    def wake(self) -> None:
        self._news.set()
        self._on_change()

    async def run(self) -> None:
        """Until it is cancelled. After a fault, `release` opens the table again."""
        while True:
            try:
                with self.table.events.listening(self._hear):
                    async with self.table.open():
                        await self._serve()
            except Exception as fault:
                if (task := asyncio.current_task()) and task.cancelling():
                    raise
                self.controls.stop()
                self.fault = fault
                save_fault_report(fault)
                self._on_change()
                await self._until(lambda: self.fault is None)

    async def _serve(self) -> None:
        first_game = next(iter(ladder().values())).mission.plan.game
        await self.table.perform(MoveBatch({}, (), first_game))  # robots connect and warm up
        while True:
            await self._until(
                lambda: self.waiting and not (self.controls.paused or self.controls.stopped)
            )
            queued = self.waiting.pop(0)
            mission = queued.rung.mission
            robot = self._robot_for(queued)
            if robot:
                self._robots.rotate(-1)
            self.running = run = RunInProgress(queued, mission.attempt(queued.answer), robot)
            runs = self._lesson.runs
            runs.update(queued.children)
            self._skipped.clear()
            self._on_change()
            colour = self._lesson.colour_of(queued.children)
            try:
                await first_of([self._perform(run, colour), self._skipped.wait()])
            finally:
                if not run.is_over:  # it does not count as their turn
                    runs.subtract(queued.children)
                    if not self._skipped.is_set():
                        self.waiting.insert(0, queued)
                self.running = None
                self._on_change()

    def _robot_for(self, queued: QueuedRun) -> str | None:
        board = queued.rung.mission.board_of(queued.answer).plan.game.size
        return self._robots[0] if self._robots and self._mat.holds(max(board.cells())) else None

    def _following(self, colour: str) -> MoveBatch | None:
        """The next run, if there is another robot to take its place meanwhile."""
        if not self.waiting or len(self._robots) < 2:
            return None
        queued = self.waiting[0]
        robot = self._robot_for(queued)
        return queued.rung.mission.attempt(queued.answer).batch(robot, colour) if robot else None

    async def _perform(self, run: RunInProgress, colour: str) -> None:
        batch, ended = run.attempt.batch(run.robot or ROBO, colour), asyncio.Event()
        if run.robot and (following := self._following(colour)):
            batch = replace(batch, pace=Pace.TOGETHER, following=following)
        table = self.table if run.robot or isinstance(self.table, Screen) else Screen()

        def hear(event: TableEvent) -> None:
            if isinstance(event, MoveStarted) and event.batch is batch:
                assert event.action.event is not None
                run.shown = max(run.shown, event.action.event + 1)
                self._on_change()
            elif isinstance(event, MoveDone) and event.batch is batch and event.ends_moves:
                ended.set()

        async def perform() -> None:
            await table.perform(batch)
            ended.set()

        async def show_result() -> None:
            await ended.wait()
            run.shown, run.is_over = len(batch.events), True
            self._on_change()
            await asyncio.sleep(_RESULT_S / self.controls.speed)

        if run.robot is None:
            await asyncio.sleep(_INTRODUCTION_S / self.controls.speed)
        with table.events.listening(hear):
            await run_all([perform(), show_result()])

    def _hear(self, event: TableEvent) -> None:
        if isinstance(event, TableStatus):
            self._on_change()

    async def _until(self, holds: Callable[[], object]) -> None:
        while not holds():
            await self._news.wait()
            self._news.clear()

    def _had(self, run: QueuedRun) -> int:
        return min(self._lesson.runs[it] for it in run.children)

    def _waiting_as(self, id: int) -> QueuedRun:
        if run := next((it for it in self.waiting if it.id == id), None):
            return run
        raise not_awaited()
