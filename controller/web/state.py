"""The state of docs/reference/api.md. Nothing secret may be in any key but `you`."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from controller.classroom.lesson import Workplace
from controller.classroom.robot_queue import RobotQueue
from controller.core.seat_colours import seat_colours
from controller.engine.game import AwaitingOutcome, Game
from controller.session.screen import AnyTable
from controller.session.session import Phase, Session
from controller.storage.game_file import GameFile
from controller.table.events import Remedy, TableStatus, Trouble
from controller.web.cards_json import cards_json, panel_json
from controller.web.classroom_json import (
    classroom_json,
    ladder_json,
    queue_json,
    spotlight_json,
    workplace_state,
    you_json,
)
from controller.web.client import Client, Role
from controller.web.console import Console, Playing
from controller.web.game_json import (
    board_json,
    draft_json,
    entry_json,
    pieces_json,
    prompt_json,
    running_json,
    trouble_json,
)
from controller.web.interrupted import Interrupted
from controller.web.questions import open_questions
from controller.web.refusals import explained

_GAME_KEYS = ("match", "game", "seats", "story", "clock", "table", "cards")


class States:
    """Each key as JSON. What many connections share is made once for each change."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._edition = -1
        self._public: dict[str, str] = {}
        self._facilitators: dict[str, str] = {}
        self._for_pupils: dict[str, str] = {}
        self._workplaces: WeakKeyDictionary[Workplace, tuple[int, dict[str, str]]]
        self._workplaces = WeakKeyDictionary()
        self._yours: dict[str, tuple[Game, tuple[object, ...], str]] = {}

    def of(self, client: Client) -> Mapping[str, str]:
        if client.role is Role.STRANGER:
            return {}
        if self._edition != self._console.edition:
            self._renew()
        own = {
            "me": json.dumps({"role": client.role, "seat": client.seat}),
            "questions": json.dumps(open_questions(self._console, client)),
        }
        if workplace := self._console.classroom.workplace_of(client):
            return {**self._for_pupils, **self._at(workplace), **own}
        more = self._facilitators if client.role is Role.FACILITATOR else {}
        return {**self._public, **more, "you": self._you(client), **own}

    def _renew(self) -> None:
        console, classroom = self._console, self._console.classroom
        of_class, for_teacher = classroom_json(classroom, console.devices_online())
        shown, queue = classroom.spotlight, classroom.queue
        public = _public(console) | {
            "classroom": of_class,
            "spotlight": shown and spotlight_json(classroom.lesson, shown),
            "queue": queue and queue_json(classroom, queue),
            "mission": None,
        }
        self._public = _encoded(public) | {"ladder": _ladder()}
        self._facilitators = _encoded(
            _for_facilitators(console, public) | {"classroom": for_teacher}
        )
        theirs = {key: self._public[key] for key in ("console", "ladder")}
        theirs["classroom"] = json.dumps(of_class | {"children": []})
        self._for_pupils = dict.fromkeys(self._public, "null") | theirs
        self._edition = console.edition

    def _at(self, workplace: Workplace) -> Mapping[str, str]:
        """A device that is on a mission has that in place of the game on the table."""
        classroom, known = self._console.classroom, self._workplaces.get(workplace)
        if known is None or known[0] != classroom.edition:
            known = classroom.edition, _encoded(workplace_state(classroom, workplace))
            self._workplaces[workplace] = known
        you = you_json(workplace.rung, workplace.answer) | {"code": workplace.code}
        return {**known[1], "you": json.dumps(you)}

    def _you(self, client: Client) -> str:
        seat = client.seat
        if seat is None or self._console.playing is None:
            return "null"
        session = self._console.session
        game = session.history.game_after(session.playback.shown)
        if self._console.is_sealed_for(client):
            unequipped = session.history.opening_of(game.round)
            blank = draft_json(seat, unequipped.draft(seat, ()))
            return json.dumps(blank | {"ready": session.is_ready(seat), "sealed": True})
        blocks, ready = session.drafts.blocks(game, seat), session.is_ready(seat)
        cards = self._console.cards.round
        panel = cards and cards.panel(seat)
        known = self._yours.get(seat)
        if not known or known[0] is not game or known[1] != (blocks, ready, panel):
            you = draft_json(seat, session.drafts.draft(game, seat))
            you |= {"ready": ready, "sealed": False}
            if panel:
                you["panel"] = panel_json(panel, secret=False)
            known = self._yours[seat] = game, (blocks, ready, panel), json.dumps(you)
        return known[2]


def seat_looks(plan: GameFile, table: AnyTable) -> Iterator[dict[str, Any]]:
    colours = seat_colours(plan.game.players, table.assignment, table.colours)
    for index, player in enumerate(plan.game.players):
        yield {
            "player": player,
            "colour": colours[player],
            "emblem": index,
            "robot": table.assignment.get(player),
            "computer": plan.computers.get(player),
            "members": plan.members[player],
        }


def _encoded(state: Mapping[str, Any]) -> dict[str, str]:
    return {key: json.dumps(value, separators=(",", ":")) for key, value in state.items()}


@cache
def _ladder() -> str:
    return json.dumps(ladder_json())


def _public(console: Console) -> dict[str, Any]:
    settings = console.settings
    common = {
        "console": {
            "entry": settings.entry,
            "preview": settings.preview,
            "hints": settings.hints,
            "pieces": settings.pieces,
            "call_s": settings.call_s,
        }
    }
    if console.playing is None:
        queue = console.classroom.queue
        return common | dict.fromkeys(_GAME_KEYS) | {"table": queue and _table(queue)}
    session = console.session
    timer_s = session.clocks.programming.left_s if session.phase is Phase.PROGRAMMING else None
    pieces = console.pieces and pieces_json(console.pieces, session)
    return common | {
        "match": _match(console.playing),
        "game": board_json(session.plan, session.playback.shown_board),
        "seats": _seats(console, session),
        "story": list(map(entry_json, session.playback.story)),
        "clock": {"game_s": session.clocks.game.left_s, "programming_s": timer_s},
        "table": _table(session) | {"pieces": pieces},
        "cards": (it := console.cards.scanner) and cards_json(it.entry, it.problem),
    }


def _table(user: Session | RobotQueue) -> dict[str, Any]:
    status = _status(user)
    prompt = status.prompt and prompt_json(status.prompt)
    waiting = bool(user.fault or status.trouble)
    return {"ready": status.ready, "waiting": waiting, "call": prompt, "pieces": None}


def _for_facilitators(console: Console, public: Mapping[str, Any]) -> dict[str, Any]:
    more: dict[str, Any] = {
        "console": public["console"]
        | {
            "lan": console.listener.lan,
            "tables": console.tables.choices(),
            "damaged_tables": console.tables.damaged,
            "devices": sum(it.role in (Role.PLAYER, Role.WATCHER) for it in console.clients),
            "join": console.invitation(),
            "interrupted": console.interrupted and _interrupted(console.interrupted),
        },
        "wizard": console.wizard.view,
    }
    if public["table"]:
        status, fault = _status(console.table_user), console.table_user.fault
        trouble = Trouble(None, explained(fault), (Remedy.RETRY,)) if fault else status.trouble
        more["table"] = public["table"] | {
            "has_camera": status.has_camera,
            "robots": [asdict(it) for it in status.robots],
            "trouble": trouble and trouble_json(trouble),
        }
    return more


def _interrupted(game: Interrupted) -> dict[str, Any]:
    return {
        "file": game.saved.path.name,
        "game": game.saved.plan.setup["game"],
        "players": game.saved.game.players,
        "round": game.checkpoint.game.round,
        "played": game.played.isoformat(timespec="seconds"),
    }


def _status(user: Session | RobotQueue) -> TableStatus:
    """Once the game is over, nobody is asked to take a place or to help a robot."""
    status, is_over = user.table.status, isinstance(user, Session) and user.phase is Phase.FINISHED
    return replace(status, prompt=None, trouble=None) if is_over else status


def _match(playing: Playing) -> dict[str, Any]:
    session, controls = playing.session, playing.session.controls
    return {
        "id": playing.id,
        "phase": session.phase,
        "table": playing.table_name,
        "paused": controls.paused,
        "stopped": controls.stopped,
        "speed": controls.speed,
        "pace": controls.pace,
        "can_undo": session.playback.can_undo,
        "ended_by_clock": session.history.ended_by_clock,
        "running": running_json(session.playback.shown_board.running),
        "outcome": _outcome(session.game) if session.phase is Phase.OUTCOME else None,
    }


def _outcome(game: Game) -> dict[str, Any]:
    assert isinstance(game.awaiting, AwaitingOutcome)
    return {"player": game.awaiting.player, **game.outcome_view()}


def _seats(console: Console, session: Session) -> list[dict[str, Any]]:
    seats, joined = list(seat_looks(session.plan, session.table)), console.seating.holders
    online = console.seats_online()
    writing, unready = session.phase is Phase.PROGRAMMING, session.unready
    for seat in seats:
        player = seat["player"]
        blocks = session.playback.shown_board.programmes.get(player)
        draft = session.drafts.blocks(session.game, player) if writing else ()
        if writing and session.game.face_up and player in unready:
            blocks = draft
        seat |= {
            "turn": console.classroom.lesson.whose_turn(
                seat["members"], session.playback.shown_board.view["round"]
            ),
            "joined": player in joined,
            "online": player in online,
            "sealed": player in joined and console.secrecy.is_sealed(player),
            "ready": session.is_ready(player),
            "laid": len(draft if blocks is None else blocks),
            "blocks": blocks,
        }
    return seats
