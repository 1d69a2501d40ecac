"""Coming in, taking a seat, and writing a programme."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import cache, partial
from typing import Annotated, Any

from pydantic import Field

from controller.coding import sandbox
from controller.coding.complaints import Complaint
from controller.coding.seat import seat_answer
from controller.coding.source import MOST_LINES, tidied
from controller.core.errors import RuleError, not_awaited, not_offered
from controller.core.notation import as_json
from controller.core.phrase import Phrase, phrase_json
from controller.engine.game import Advice, AwaitingOutcome, Input
from controller.engine.registry import GAMES
from controller.engine.setup import check_known
from controller.session import hints
from controller.web.client import Client, Role
from controller.web.console import Console
from controller.web.dispatch import SEATS, Command, arguments_of, for_facilitator, open_to
from controller.web.game_json import event_json
from controller.web.questions import command_name
from controller.web.refusals import Code, Refusal
from controller.web.seating import digest_of

# One thread, because each busy thread makes a STOP wait longer for the interpreter.
SLOW_THINKING = ThreadPoolExecutor(1, "hints")

Lines = Annotated[list[str], Field(max_length=MOST_LINES)]
"""Of a pupil's Python. A device may send no text that is longer than a line."""


@open_to(set(Role))
def ping(
    console: Console, client: Client, again_s: Annotated[float, Field(gt=0)] = math.inf
) -> None:
    was_silent, client.ping_due_s = client.is_silent, time.monotonic() + again_s
    if was_silent:
        console.changed()
    console.seating.confirm(client.token)


@open_to({Role.STRANGER})
def hello(
    console: Console,
    client: Client,
    facilitator: bool = False,
    code: str | None = None,
    token: str | None = None,
) -> None:
    if facilitator:
        if not client.local:
            raise Refusal(Code.FORBIDDEN, Phrase("This device may not do that."))
        client.admit(Role.FACILITATOR)
    else:
        if token is None or not console.knows(token):
            if token is not None and code is None:
                raise Refusal(Code.FORBIDDEN, Phrase("That was another game. Scan the code again."))
            console.seating.check_code(code or "", client.address)
        client.admit(Role.WATCHER, token)
    console.changed()


@open_to({Role.WATCHER})
def join(console: Console, client: Client, player: str) -> dict[str, str]:
    _check_person(console, player)
    client.token = console.seating.claim(player, client.token)
    console.classroom.lesson.workplaces.pop(digest_of(client.token), None)
    console.changed()
    return {"token": client.token}


@open_to({Role.PLAYER})
def leave(console: Console, client: Client) -> None:
    console.seating.free(_seat(client))
    console.changed()


@for_facilitator
def sit(console: Console, client: Client, player: str | None = None) -> None:
    if player is not None:
        _check_person(console, player)
    client.sitting_for = player


@for_facilitator
def unseal(console: Console, player: str) -> None:
    _check_person(console, player)
    console.secrecy.unseal(player)
    console.changed()


@open_to(SEATS)
def draft(console: Console, client: Client, blocks: list[str]) -> None:
    with _by_hand(console, client) as seat:
        console.session.write(seat, blocks)
    _note_replaced(console, client)


@open_to(SEATS)
def ready(console: Console, client: Client, blocks: list[str] | None = None) -> None:
    with _by_hand(console, client) as seat:
        if blocks is not None:
            console.session.write(seat, blocks)
        console.session.hand_in(seat)
    if blocks is not None:
        _note_replaced(console, client)


@open_to(SEATS)
def preview(console: Console, client: Client) -> dict[str, Any]:
    if not console.settings.preview:
        raise RuleError(Phrase("Practice is switched off in this game."))
    start, run = hints.practice_run(console.session.game, _seat(client), _draft_of(console, client))
    steps = [event_json(event) | {"place": as_json(place)} for event, place in run]
    return {"start": as_json(start), "steps": steps}


@open_to(SEATS)
async def hint(console: Console, client: Client) -> dict[str, Any]:
    check_hints_are_on(console)
    session, seat = console.session, _seat(client)
    blocks = _draft_of(console, client)
    find = partial(hints.hint, session.plan, session.game, seat, blocks)
    return advice_json(await asyncio.get_running_loop().run_in_executor(SLOW_THINKING, find))


@open_to(SEATS)
async def play_code(console: Console, client: Client, lines: Lines) -> dict[str, Any]:
    session, seat = console.session, _seat(client)
    _draft_of(console, client)
    game = session.game
    if not game.senses(seat):
        raise not_offered()
    answer = await asyncio.get_running_loop().run_in_executor(
        sandbox.THREADS, seat_answer, game, seat, tidied("\n".join(lines))
    )
    if (console.session, session.game.round, client.seat) != (session, game.round, seat):
        raise not_awaited()
    if not answer.complaint:
        ready(console, client, list(answer.blocks))
    error = answer.complaint and complaint_json(answer.complaint)
    return {"blocks": answer.blocks, "printed": answer.printed, "error": error}


def complaint_json(complaint: Complaint) -> dict[str, Any]:
    return {"line": complaint.line, "say": phrase_json(complaint.say)}


def check_hints_are_on(console: Console) -> None:
    if not console.settings.hints:
        raise RuleError(Phrase("Hints are switched off in this game."))


def advice_json(advice: Advice) -> dict[str, Any]:
    return {"say": phrase_json(advice.say), "slot": advice.slot, "block": advice.block}


@cache
def own_commands(game: str) -> dict[str, Command]:
    """Those that only this game has."""
    return {
        command_name(it.make): Command(
            SEATS if it.for_players else {Role.FACILITATOR},
            partial(_give_outcome if it.is_outcome else _prepare, it.make),
            ["console", "client"],
            arguments_of(it.make, after=1),
        )
        for it in GAMES[game].commands
    }


def _prepare(make: Callable[..., Input], console: Console, client: Client, /, **given: Any) -> None:
    input = make(_seat(client), **given)
    with _by_hand(console, client):
        console.session.prepare(input)


def _give_outcome(
    make: Callable[..., Input], console: Console, client: Client, /, **given: Any
) -> None:
    awaiting = console.session.game.awaiting
    player = awaiting.player if isinstance(awaiting, AwaitingOutcome) else ""
    if client.role is Role.PLAYER and player != client.seat:
        raise Refusal(Code.FORBIDDEN, Phrase("This device may not do that."))
    console.session.give_outcome(make(player, **given))


def _seat(client: Client) -> str:
    if client.seat is None:
        raise RuleError(Phrase("Choose a player first."))
    return client.seat


def _by_hand(console: Console, client: Client) -> AbstractContextManager[str]:
    seat, cards = _seat(client), console.cards.round
    if client.role is Role.PLAYER and not console.is_sealed_for(client):
        console.secrecy.unseal(seat)  # so that it may read what it is about to write
    return cards.by_hand(seat) if cards else nullcontext(seat)


def _note_replaced(console: Console, client: Client) -> None:
    if console.is_sealed_for(client):
        console.secrecy.blocks_replaced(_seat(client))
        console.changed()


def _draft_of(console: Console, client: Client) -> Sequence[str]:
    console.session.check_writing()
    if console.is_sealed_for(client):
        raise RuleError(Phrase("This robot already has a secret programme."))
    return console.session.drafts.blocks(console.session.game, _seat(client))


def _check_person(console: Console, player: str) -> None:
    game = console.session.game
    check_known(player, game.players, game.seat_noun)
    if player not in console.session.people:
        raise RuleError(Phrase("The computer plays {player}. Choose another.", player=player))
