"""The teacher's commands for classes, missions and the robots' queue."""

import asyncio
import base64
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from controller.classroom import class_list
from controller.classroom.ladder import rungs_of
from controller.classroom.report import report, week_of
from controller.classroom.school_class import SchoolClass
from controller.core.errors import RuleError, not_awaited, within
from controller.core.phrase import Phrase
from controller.storage.archive import journals_of_class
from controller.storage.class_file import class_names, delete_class, find_class, new_class_path
from controller.web import past_games, switching
from controller.web.classroom import Spotlight
from controller.web.classroom_json import report_row_json, worksheet_json
from controller.web.console import Console
from controller.web.dispatch import for_facilitator
from controller.web.planning import check_name


@for_facilitator
def class_read(text: str) -> list[list[str]]:
    return class_list.readings(text)


@for_facilitator
def class_new(console: Console, name: str, children: list[str]) -> None:
    check_name(name := name.strip(), "name")
    if find_class(name):
        reason = Phrase("There is already a class called {name}. Choose another name.", name=name)
        raise RuleError(reason, "name")
    school_class = SchoolClass(new_class_path(name))
    school_class.add(_checked(children))
    console.open_class(school_class)


@for_facilitator
async def class_open(console: Console, name: str | None) -> None:
    if name is None or name != console.classroom.lesson.school_class.name:
        console.open_class(SchoolClass() if name is None else await _read(console, name))


@for_facilitator
def class_add(console: Console, children: list[str]) -> None:
    _open_class(console)
    console.classroom.lesson.add(_checked(children))
    console.classroom.changed()


@for_facilitator
def class_rename(console: Console, child: int, name: str) -> None:
    _open_class(console)
    console.classroom.lesson.rename(child, *_checked([name]))
    console.classroom.changed()


@for_facilitator
def class_absent(console: Console, child: int, absent: bool) -> None:
    classroom = console.classroom
    _open_class(console).pupil(child)
    if absent:
        classroom.lesson.absent.add(child)
        classroom.send_away(child)
    else:
        classroom.lesson.absent.discard(child)
    classroom.changed()


@for_facilitator
def class_free(console: Console, child: int) -> None:
    console.classroom.lesson.send_away(child)
    console.classroom.changed()


@for_facilitator
async def class_delete_child(console: Console, child: int) -> None:
    school_class = _open_class(console)
    school_class.pupil(child)
    await _delete_games(console, str(school_class.name))
    if school_class is console.classroom.lesson.school_class:
        console.classroom.send_away(child)
        console.classroom.lesson.remove(child)
        console.classroom.changed()
    else:  # another class was opened meanwhile
        school_class.remove(child)


@for_facilitator
async def class_delete(console: Console, name: str) -> None:
    await _delete_games(console, name)
    if path := find_class(name):
        delete_class(path)
        if path == console.classroom.lesson.school_class.path:
            console.open_class(SchoolClass())
    console.classroom.classes = class_names()
    console.classroom.changed()


@for_facilitator
def class_stage(console: Console, stage: str | None, children: list[int] | None = None) -> None:
    console.classroom.lesson.assign(stage, children)
    console.classroom.changed()


@for_facilitator
def class_freeze(console: Console, frozen: bool) -> None:
    console.classroom.lesson.frozen = frozen
    console.classroom.changed()


@for_facilitator
async def class_show(console: Console, child: int | None) -> None:
    shown = None
    if child is not None:
        if (workplace := console.classroom.lesson.workplace_of(child)) is None:
            raise RuleError(Phrase("This child is not at a tablet."))
        rung, answer = workplace.rung, await console.classroom.answer_at(workplace)
        shown = Spotlight(workplace.children, rung, answer)
    console.classroom.spotlight = shown
    console.classroom.changed()


@for_facilitator
def class_run_shown(console: Console) -> None:
    if (shown := console.classroom.spotlight) is None:
        raise not_awaited()
    console.classroom.spotlight = Spotlight(shown.children, shown.rung, shown.answer, runs=True)
    console.classroom.changed()


@for_facilitator
def class_report(console: Console, week: date | None = None) -> dict[str, Any]:
    school_class = _open_class(console)
    weeks = sorted(set(map(week_of, school_class.deeds)))
    rows = list(map(report_row_json, report(school_class, week)))
    return {"weeks": list(map(str, weeks)), "rows": rows}


@for_facilitator
async def class_csv(
    console: Console,
    week: date | None = None,
    language: Literal["en", "de", "fr", "it", "es"] = "en",
) -> dict[str, str]:
    rows = report(_open_class(console), week)

    def written() -> bytes:
        from controller.printing.report_csv import report_csv

        return report_csv(rows, language)

    content = await asyncio.to_thread(written)
    return {"type": "text/csv", "base64": base64.b64encode(content).decode("ascii")}


@for_facilitator
def worksheets(stage: str) -> list[dict[str, Any]]:
    return list(map(worksheet_json, rungs_of(stage)))


@for_facilitator
async def queue_open(console: Console, table: str | None = None) -> None:
    await switching.open_queue(console, table)


@for_facilitator
async def queue_close(console: Console) -> None:
    await switching.close_queue(console)


@for_facilitator
def queue_skip(console: Console, run: int) -> None:
    console.classroom.open_queue.skip(run)


@for_facilitator
def queue_move(console: Console, run: int, to: Annotated[int, Field(ge=0)]) -> None:
    console.classroom.open_queue.move(run, to)


@for_facilitator
async def lesson_continue(console: Console) -> None:
    await switching.continue_lesson(console)


def _checked(names: list[str]) -> list[str]:
    names = [it.strip() for it in names]
    for index, name in enumerate(names):
        with within("children"):
            check_name(name, index)
    return names


def _open_class(console: Console) -> SchoolClass:
    if (school_class := console.classroom.lesson.school_class).name is None:
        raise RuleError(Phrase("Choose a class first."))
    return school_class


async def _read(console: Console, name: str) -> SchoolClass:
    if (school_class := await asyncio.to_thread(SchoolClass.named, name)) is None:
        console.classroom.classes = class_names()
        console.classroom.changed()
        raise RuleError(Phrase("This class is no longer saved here."), "name")
    return school_class


async def _delete_games(console: Console, name: str) -> None:
    """A class's saved games name its children."""
    if console.playing and console.playing.school_class == name:
        raise RuleError(Phrase("A game is being played. Leave it first."))
    for path in await asyncio.to_thread(journals_of_class, name):
        await past_games.delete_game(console, path.name)
