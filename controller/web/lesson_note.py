"""The lesson as the console notes it, to go on after a crash. It holds no child's name."""

import logging
import time
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from controller.classroom.ladder import ladder
from controller.classroom.lesson import Lesson, Workplace, stored_answer
from controller.classroom.mission import Answer, PupilCode
from controller.classroom.robot_queue import QueuedRun, RobotQueue
from controller.classroom.school_class import SchoolClass
from controller.storage.errors import FileError
from controller.storage.home import home
from controller.storage.limits import read_at_most

log = logging.getLogger(__name__)

_STALE_AFTER_S = 3 * 3600  # longer than a break, and shorter than a night
_MOST_BYTES = 5_000_000


class _Work(BaseModel):
    mission: str
    cards: tuple[str, ...]
    preparation: dict[str, Any] | None
    code: PupilCode | None = None

    @classmethod
    def of(cls, mission: str, answer: Answer) -> "_Work":
        preparation = answer.preparation.to_json() if answer.preparation else None
        return cls(mission=mission, cards=answer.cards, preparation=preparation, code=answer.code)

    def answer(self) -> Answer:
        """Raises KeyError or ValueError."""
        mission = ladder()[self.mission].mission
        return stored_answer(mission, self.cards, self.preparation, self.code)


class QueueNote(BaseModel):
    table: str
    paused: bool
    stopped: bool
    waiting: list[tuple[tuple[int, ...], _Work]]

    @classmethod
    def of(cls, queue: RobotQueue, table: str) -> "QueueNote":
        running = [queue.running.queued] if queue.running and not queue.running.is_over else []
        waiting = [(it.children, _Work.of(it.rung.id, it.answer)) for it in running + queue.waiting]
        controls = queue.controls
        return cls(table=table, paused=controls.paused, stopped=controls.stopped, waiting=waiting)

    def runs(self, lesson: Lesson) -> list[QueuedRun]:
        """Of the children who are still in the class. Raises KeyError or ValueError."""
        return [
            QueuedRun(children, ladder()[work.mission], work.answer())
            for children, work in self.waiting
            if children and set(children) <= lesson.school_class.pupils.keys()
        ]


class LessonNote(BaseModel):
    version: Literal[1] = 1
    school_class: str
    code: str
    lan: bool
    workplaces: dict[str, tuple[Annotated[tuple[int, ...], Field(min_length=1)], _Work, int]]
    """By the digest of each device's token: its children, their draft, and their misses."""
    python: dict[str, tuple[bool, dict[str, str]]] = {}
    """By the same digests: whether it is in Python, and what it has edited."""
    absent: set[int]
    assigned: dict[int, str]
    stage_for_all: str | None
    frozen: bool
    runs: dict[int, int]
    queue: QueueNote | None

    @classmethod
    def of(
        cls, lesson: Lesson, queue: RobotQueue | None, table: str, *, code: str, lan: bool
    ) -> "LessonNote":
        assert lesson.school_class.name is not None
        runs = lesson.runs.copy()
        if queue and queue.running and not queue.running.is_over:  # it will be run again
            runs.subtract(queue.running.queued.children)
        return cls(
            school_class=lesson.school_class.name,
            code=code,
            lan=lan,
            workplaces={
                device: (it.children, _Work.of(it.rung.id, it.answer), it.misses)
                for device, it in lesson.workplaces.items()
            },
            python={k: (it.in_python, it.edited_code) for k, it in lesson.workplaces.items()},
            absent=lesson.absent,
            assigned=lesson.assigned,
            stage_for_all=lesson.stage_for_all,
            frozen=lesson.frozen,
            runs=runs,
            queue=QueueNote.of(queue, table) if queue else None,
        )

    def lesson(self, school_class: SchoolClass) -> Lesson:
        """Raises KeyError or ValueError."""
        lesson = Lesson(school_class)
        for device, (children, work, misses) in self.workplaces.items():
            if set(children) <= school_class.pupils.keys():
                answers = {work.mission: work.answer()}
                rung = ladder()[work.mission]
                lesson.workplaces[device] = it = Workplace(children, rung, answers, misses)
                it.in_python, it.edited_code = self.python.get(device, (False, {}))
        lesson.absent, lesson.assigned, lesson.frozen = self.absent, self.assigned, self.frozen
        lesson.stage_for_all, lesson.runs = self.stage_for_all, Counter(self.runs)
        if self.queue:
            self.queue.runs(lesson)  # so that a damaged one is found now
        return lesson


def lesson_path() -> Path:
    return home() / "lesson.json"


def last_lesson() -> tuple[LessonNote, Lesson] | None:
    """Only if it was going on a short while ago. The children's progress does not depend on it."""
    path = lesson_path()
    try:
        if time.time() - path.stat().st_mtime > _STALE_AFTER_S:
            return None
        note = LessonNote.model_validate_json(read_at_most(path, _MOST_BYTES))
        school_class = SchoolClass.named(note.school_class)
        return (note, note.lesson(school_class)) if school_class else None
    except FileNotFoundError:
        return None
    except (OSError, FileError, LookupError, ValueError) as error:
        log.warning("The last lesson cannot be continued. %s", error)
        return None
