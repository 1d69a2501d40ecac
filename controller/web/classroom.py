"""The class as the console holds it: its lesson, the robots' queue, and the projector's part."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from controller.classroom.code_run import answer_from
from controller.classroom.ladder import Rung
from controller.classroom.lesson import Lesson, Workplace
from controller.classroom.mission import Answer
from controller.classroom.robot_queue import RobotQueue
from controller.classroom.school_class import SchoolClass
from controller.coding import sandbox
from controller.core.errors import RuleError, not_awaited
from controller.core.grid import Size
from controller.core.phrase import Phrase
from controller.core.tasks import cancel_all
from controller.session.screen import AnyTable
from controller.session.session import Phase, Session
from controller.storage.class_file import TurnTaken, class_names
from controller.storage.errors import FileError
from controller.storage.writing import discard, write_whole
from controller.web.client import Client, Role
from controller.web.lesson_note import LessonNote, last_lesson, lesson_path
from controller.web.seating import digest_of

log = logging.getLogger(__name__)

_NOTED_EVERY_S = 0.3  # the most of a half-laid answer that a crash takes back


@dataclass(frozen=True)
class Spotlight:
    """A child's answer, as it was when the teacher put it on the projector."""

    children: tuple[int, ...]
    rung: Rung
    answer: Answer
    runs: bool = False
    """It stands still at first, so that the class can say what it will do."""
    seq: int = field(default_factory=count(1).__next__)


class Classroom:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.lesson = Lesson(SchoolClass())
        self.classes = class_names()
        self.spotlight: Spotlight | None = None
        self.queue: RobotQueue | None = None
        self.queue_table = ""
        self.interrupted: LessonNote | None = None
        """Of a lesson that has been read back, until the teacher lets its tablets in again."""
        self.edition = 0
        """Rises with every change but that of a half-laid answer."""
        self.is_unsaved = asyncio.Event()
        self._on_change = on_change
        self._queue_task: asyncio.Task[None] | None = None
        self._saving = asyncio.Lock()
        self._saved: LessonNote | None = None
        self._turns_noted: tuple[str, int] | None = None

    def changed(self) -> None:
        self.edition += 1
        self._on_change()

    def workplace_of(self, client: Client) -> Workplace | None:
        if client.role is not Role.WATCHER or client.token is None:
            return None
        return self.lesson.workplaces.get(digest_of(client.token))

    async def answer_at(self, workplace: Workplace, board: int = 0) -> Answer:
        """Their cards, or those that their Python lays. Raises RuleError if they left meanwhile."""
        if workplace.code is None:
            return workplace.answer
        answer = await asyncio.get_running_loop().run_in_executor(
            sandbox.THREADS, answer_from, workplace.rung.mission, workplace.code, board
        )
        if workplace not in self.lesson.workplaces.values():
            raise not_awaited()
        return answer

    def open_class(self, school_class: SchoolClass) -> None:
        """Its devices ask anew who is at them. An open queue stays open, and is empty."""
        self.lesson, self.classes = Lesson(school_class), class_names()
        self.spotlight = self.interrupted = None
        if self.queue:
            self.queue.start_afresh(self.lesson)
        self.changed()

    async def reopen_class(self, name: str) -> None:
        """That of a game which is continued. The game can do without one that cannot be read."""
        if name != self.lesson.school_class.name:
            with suppress(FileError):
                if school_class := await asyncio.to_thread(SchoolClass.named, name):
                    self.open_class(school_class)

    def send_away(self, child: int) -> None:
        """From their device, the queue and the projector."""
        self.lesson.send_away(child)
        if self.queue:
            self.queue.drop(child)
        if self.spotlight and child in self.spotlight.children:
            self.spotlight = None

    def note_turns(self, game_id: str, session: Session) -> None:
        """Once a round runs, each team's member of that round has had a turn."""
        round, school_class = session.playback.shown_board.view["round"], self.lesson.school_class
        if session.phase is Phase.RUNNING and self._turns_noted != (game_id, round):
            self._turns_noted = game_id, round
            names = {self.lesson.whose_turn(it, round) for it in session.plan.members.values()}
            ids = [it.id for it in school_class.pupils.values() if it.name in names]
            with suppress(FileError):  # a full disk halts the game, which says why
                school_class.note([TurnTaken(child=it) for it in ids])

    # The queue

    @property
    def open_queue(self) -> RobotQueue:
        if self.queue is None:
            raise RuleError(Phrase("The robots are not taking programmes just now."))
        return self.queue

    def start_queue(self, table_name: str, table: AnyTable, mat: Size) -> RobotQueue:
        """It begins to run when the caller next waits."""
        self.queue = RobotQueue(table, mat, self.lesson, self.changed)
        self.queue_table, self._queue_task = table_name, asyncio.create_task(self.queue.run())
        return self.queue

    async def close_queue(self) -> None:
        """Its robots are stopped and freed."""
        if self.queue and self._queue_task:
            self.queue.controls.stop()
            await cancel_all([self._queue_task])
            self.queue = self._queue_task = None
            self.changed()

    # After a crash

    def read_back(self) -> None:
        if found := last_lesson():
            self.interrupted, self.lesson = found
            self._saved = self.interrupted.model_copy(deep=True)
        else:
            discard(lesson_path())

    async def keep_saving(self, way_in: Callable[[], tuple[str, bool]]) -> None:
        while True:
            await self.is_unsaved.wait()
            await self.save(*way_in())
            await asyncio.sleep(_NOTED_EVERY_S)

    def note(self, code: str, lan: bool) -> LessonNote | None:
        """`code` and `lan` are how tablets get in. A lesson with guests is not noted."""
        if self.lesson.school_class.name is None:
            return None
        note = LessonNote.of(self.lesson, self.queue, self.queue_table, code=code, lan=lan)
        if self.interrupted:  # a second crash must not lose what is still on offer
            note.lan, note.queue = self.interrupted.lan, self.interrupted.queue
        return note

    async def save(self, code: str, lan: bool) -> None:
        async with self._saving:
            self.is_unsaved.clear()
            if (note := self.note(code, lan)) != self._saved:
                await asyncio.to_thread(_write, note)
                self._saved = note


def _write(note: LessonNote | None) -> None:
    try:
        if note:
            write_whole(lesson_path(), note.model_dump_json())
        else:
            discard(lesson_path())
    except OSError as error:
        log.warning("The lesson cannot be noted (%s).", error.strerror or error)
