"""What a device sends while its children work through missions.

Such a device writes with a seat's own commands, so that it can use a seat's editor.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from controller.classroom.lesson import Workplace
from controller.classroom.mission import ROBO
from controller.classroom.mistakes import mistake_in
from controller.classroom.robot_queue import QueuedRun
from controller.core.errors import RuleError, not_awaited, not_offered
from controller.core.notation import parse_cell
from controller.core.phrase import Phrase, phrase_json
from controller.engine.game import Input
from controller.engine.registry import GAMES
from controller.web.classroom_json import scenes_json, verdict_json
from controller.web.client import Client, Role
from controller.web.console import Console
from controller.web.dispatch import Command, arguments_of, open_to
from controller.web.player_commands import SLOW_THINKING, Lines, advice_json, check_hints_are_on
from controller.web.questions import command_name
from controller.web.seating import digest_of, new_token

for_pupils = open_to({Role.WATCHER})


@for_pupils
def missions_join(
    console: Console, client: Client, children: tuple[int, ...] = ()
) -> dict[str, str]:
    token = client.token or new_token()
    console.classroom.lesson.sit_down(digest_of(token), children, console.devices_online())
    client.token = token
    console.classroom.changed()
    return {"token": token}


@for_pupils
def missions_leave(console: Console, client: Client) -> None:
    for child in _workplace(console, client).children:
        console.classroom.lesson.send_away(child)
    console.classroom.changed()


@for_pupils
def mission_open(console: Console, client: Client, mission: str) -> None:
    console.classroom.lesson.open(_workplace(console, client), mission)
    console.classroom.changed()


@for_pupils
def mission_python(console: Console, client: Client, on: bool) -> None:
    _workplace(console, client).in_python = on
    console.tell_device(client)


@for_pupils
def mission_code(console: Console, client: Client, mission: str, lines: Lines | None) -> None:
    text = None if lines is None else "\n".join(lines)
    console.classroom.lesson.write_code(_workplace(console, client), mission, text)
    console.tell_device(client)


@for_pupils
async def mission_try(
    console: Console, client: Client, cell: str | None = None, board: int = 0
) -> dict[str, Any]:
    lesson, workplace = console.classroom.lesson, _unfrozen_workplace(console, client)
    rung, mission = workplace.rung, workplace.rung.mission
    if mission.asks_for_cell == (cell is None):
        raise not_offered("cell")
    guess = None if cell is None else parse_cell(cell)
    _check_laid(workplace)
    answer = replace(await console.classroom.answer_at(workplace, board), cell=guess)
    attempt, mistake = mission.attempt(answer), None
    if attempt.miss or (mission.asks_for_cell and attempt.end != answer.cell):
        judge = partial(mistake_in, mission, answer, attempt)
        mistake = await asyncio.get_running_loop().run_in_executor(SLOW_THINKING, judge)
        if workplace not in console.classroom.lesson.workplaces.values():
            raise not_awaited()
    stars = lesson.note_try(workplace, rung, answer, mistake)
    console.classroom.changed()
    verdict = verdict_json(mission, answer, attempt) | {"stars": stars}
    scenes = list(scenes_json(mission, answer, attempt, revealed=stars > 0))
    if mission.asks_for_cell and not stars:  # each miss shows a card more, but never the last
        shown = min(workplace.misses, len(answer.cards) - 1)
        scenes = [it for it in scenes if it["slot"] <= shown]
        verdict["say"] = phrase_json(Phrase("Not there. This is how it begins. Tap another cell."))
    return {"scenes": scenes, "verdict": verdict}


@for_pupils
async def mission_queue(console: Console, client: Client, board: int = 0) -> None:
    workplace = _unfrozen_workplace(console, client)
    _check_laid(workplace)
    is_solved = console.classroom.lesson.stars(workplace.children, workplace.rung.id)
    if workplace.rung.mission.asks_for_cell and not is_solved:  # the run would give it away
        raise not_offered()
    rung, answer = workplace.rung, await console.classroom.answer_at(workplace, board)
    if answer.code and answer.code.complaint and not answer.cards:
        raise RuleError(answer.code.complaint.say)
    console.classroom.open_queue.add(QueuedRun(workplace.children, rung, answer))


@cache
def in_place_of_a_seats() -> dict[str, Command]:
    """The commands that mean something else from a device that is on a mission."""

    def command(handler: Callable[..., Any], arguments: Callable[..., Any], after: int) -> Command:
        context = ["console", "client"]
        return Command({Role.WATCHER}, handler, context, arguments_of(arguments, after))

    preparations = (it for game in GAMES.values() for it in game.commands if not it.is_outcome)
    return {
        "draft": command(_draft, _draft, after=2),
        "hint": command(_hint, _hint, after=2),
        **{
            command_name(it.make): command(partial(_prepare, it.make), it.make, after=1)
            for it in preparations
        },
    }


def _draft(console: Console, client: Client, blocks: list[str]) -> None:
    workplace = _workplace(console, client)
    console.classroom.lesson.write(workplace, replace(workplace.answer, cards=tuple(blocks)))
    console.tell_device(client)


def _prepare(make: Callable[..., Input], console: Console, client: Client, /, **given: Any) -> None:
    workplace = _workplace(console, client)
    console.classroom.lesson.prepare(workplace, make(ROBO, **given))
    console.tell_device(client)


def _hint(console: Console, client: Client) -> dict[str, Any]:
    check_hints_are_on(console)
    workplace = _unfrozen_workplace(console, client)
    if workplace.rung.mission.asks_for_cell:
        raise not_offered()
    mission, code = workplace.rung.mission, workplace.code
    advice = mission.advice(workplace.answer) if code is None else mission.code_advice(code)
    console.classroom.lesson.note_hint(workplace)
    return advice_json(advice)


def _workplace(console: Console, client: Client) -> Workplace:
    if (workplace := console.classroom.workplace_of(client)) is None:
        raise RuleError(Phrase("Choose your name first."))
    return workplace


def _unfrozen_workplace(console: Console, client: Client) -> Workplace:
    """A card that was laid just before a freeze is still taken, but nothing is run."""
    if console.classroom.lesson.frozen:
        raise RuleError(Phrase("Look at your teacher, please."))
    return _workplace(console, client)


def _check_laid(workplace: Workplace) -> None:
    if workplace.code is None and not workplace.answer.cards:
        raise RuleError(Phrase("Lay some cards first."))
    if workplace.code is not None and not workplace.code.strip():
        raise RuleError(Phrase("Write some code first."))
