"""One WebSocket: commands in, and state and replies out."""

import asyncio
import inspect
import json
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from controller.files.fault_report import save_fault_report
from controller.games.phrase import Phrase
from controller.motion.tasks import first_of
from controller.web import (
    card_commands,
    facilitator_commands,
    player_commands,
    print_commands,
    resume_commands,
    wizard_commands,
)
from controller.web.client import Client, Role
from controller.web.console import Console
from controller.web.dispatch import carry_out
from controller.web.gate import is_from_this_computer
from controller.web.refusals import Code, Refusal, error_json
from controller.web.state import States

COMMANDS = (
    player_commands.COMMANDS
    | facilitator_commands.COMMANDS
    | card_commands.COMMANDS
    | print_commands.COMMANDS
    | resume_commands.COMMANDS
    | wizard_commands.COMMANDS
)

MOST_CLIENTS = 100
MOST_FROM_ONE_DEVICE = 8
_MOST_UNREAD_REPLIES = 1000
_MOST_SLOW_COMMANDS = {Role.FACILITATOR: 50}
_HELLO_WITHIN_S = 600  # time for a child to find and type the code


class Conversation:
    """A device that reads slowly misses states in between, and holds up nobody else."""

    def __init__(self, console: Console, states: States, socket: WebSocket) -> None:
        self._console = console
        self._states = states
        self._socket = socket
        address, local = socket.client.host if socket.client else "", is_from_this_computer(socket)
        self._client = Client(address, console.seating, local=local)
        self._slow_commands: set[asyncio.Future[Any]] = set()

    async def hold(self) -> None:
        if not self._has_room():
            await self._socket.close(1013)
            return
        self._console.clients.add(self._client)
        try:
            with suppress(WebSocketDisconnect):
                await self._socket.accept()
                await first_of([self._listen(), self._talk(), self._until_dismissed()])
        finally:
            self._console.clients.remove(self._client)
            if self._client.role is not Role.STRANGER:
                self._console.changed()

    def _has_room(self) -> bool:
        """The laptop itself always gets in, since it has the STOP button."""
        others = [it.address for it in self._console.clients if not it.local]
        crowded = others.count(self._client.address) >= MOST_FROM_ONE_DEVICE
        return self._client.local or not (crowded or len(others) >= MOST_CLIENTS)

    async def _until_dismissed(self) -> None:
        dismissed = self._client.is_dismissed
        with suppress(TimeoutError):
            await asyncio.wait_for(dismissed.wait(), _HELLO_WITHIN_S)
        if self._client.role is not Role.STRANGER:
            await dismissed.wait()

    async def _listen(self) -> None:
        while len(self._client.replies) < _MOST_UNREAD_REPLIES:
            received = await self._socket.receive()
            if received["type"] == "websocket.disconnect":
                return
            if not self._take(received.get("text") or ""):
                await asyncio.sleep(0.01)  # so that a flood leaves time for everybody else

    def _take(self, text: str) -> bool:
        """Whether it was within the limits."""
        client, message = self._client, _parsed(text)
        id = message.get("id") if isinstance(message.get("id"), int | str) else None
        is_stop = message.get("do") == "stop" and client.role is Role.FACILITATOR
        busy = len(self._slow_commands) >= _MOST_SLOW_COMMANDS.get(client.role, 2)
        if not is_stop and (busy or not client.allowance.spend()):
            too_fast = Refusal(Code.TOO_FAST, Phrase("That was too fast. Try again."))
            self._refuse(id, too_fast)
            return False
        try:
            if not message:
                raise Refusal(Code.MALFORMED, 'Send a JSON object, such as {"do": "ping"}.')
            result = carry_out(COMMANDS, self._console, client, message)
        except Exception as error:
            self._refuse(id, error)
        else:
            if inspect.isawaitable(result):  # STOP must not queue behind it
                task = asyncio.ensure_future(self._finish(id, result))
                self._slow_commands.add(task)
                task.add_done_callback(self._slow_commands.discard)
            else:
                self._reply(id, result=result)
        return True

    async def _finish(self, id: object, result: Awaitable[Any]) -> None:
        try:
            self._reply(id, result=await result)
        except Exception as error:
            self._refuse(id, error)

    def _refuse(self, id: object, error: Exception) -> None:
        refusal = error_json(error)
        if refusal["code"] is Code.FAULT:
            self._own_up(error)
        self._reply(id, error=refusal)

    def _own_up(self, fault: Exception) -> None:
        self._console.stop()
        save_fault_report(fault)

    def _reply(self, id: object, **outcome: object) -> None:
        self._client.replies.append(json.dumps({"type": "reply", "id": id, **outcome}))
        self._client.has_news.set()

    async def _talk(self) -> None:
        client, sent = self._client, dict[str, str]()
        while True:
            await client.has_news.wait()
            client.has_news.clear()
            try:
                replies, state = len(client.replies), self._states.of(client)
            except Exception as fault:  # this line closes, and may be the one with the STOP button
                self._own_up(fault)
                raise
            if news := [f'"{key}":{it}' for key, it in state.items() if sent.get(key) != it]:
                sent.update(state)
                await self._socket.send_text(f'{{"type":"state",{",".join(news)}}}')
            for _ in range(replies):
                await self._socket.send_text(client.replies.popleft())


def _parsed(text: str) -> dict[str, Any]:
    try:
        message = json.loads(text)
        json.dumps(message, ensure_ascii=False).encode()  # half a character could not be saved
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}
