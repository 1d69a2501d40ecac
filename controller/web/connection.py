"""One WebSocket: commands in, and state and replies out.

The network thread reads it, and sends a STOP straight to the wheels. It passes every message to the
console's loop, in the order of arrival.
"""

import asyncio
import inspect
import json
from collections import ChainMap
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from controller.core.phrase import Phrase
from controller.core.tasks import first_of
from controller.engine.registry import GAMES
from controller.motion import emergency
from controller.storage.fault_report import save_fault_report
from controller.web import (  # noqa: F401 - importing them registers their commands
    card_commands,
    class_commands,
    facilitator_commands,
    mission_commands,
    past_games,
    player_commands,
    print_commands,
    wizard_commands,
)
from controller.web.client import Client, Role
from controller.web.console import Console
from controller.web.dispatch import COMMANDS, Command, carry_out
from controller.web.gate import is_from_this_computer
from controller.web.message import Message
from controller.web.refusals import Code, Refusal, error_json
from controller.web.state import States

MOST_WAITING = 500  # of one facilitator's commands, which the console has not yet begun
_MOST_UNREAD_REPLIES = 1000
_MOST_RUNNING_COMMANDS = {Role.FACILITATOR: 50}
_HELLO_WITHIN_S = 600  # time for a child to find and type the code
_TOO_FAST_S = 0.01  # before its next message is read, so that a flood leaves time for the others


def commands(playing: str | None = None) -> Mapping[str, Command]:
    """With every game's own. Where two games use one name, the game being played has it."""
    games = sorted(GAMES, key=lambda name: name != playing)
    return ChainMap(COMMANDS, *map(player_commands.own_commands, games))


class Connection:
    """A device that reads slowly misses states in between, and holds up nobody else."""

    def __init__(
        self,
        console: Console,
        states: States,
        console_loop: asyncio.AbstractEventLoop,
        socket: WebSocket,
    ) -> None:
        self._console = console
        self._states = states
        self._console_loop = console_loop
        self._network_loop = asyncio.get_running_loop()
        self._socket = socket
        self._peer = socket.client or ("", 0)
        self._client = Client(self._peer[0], console.seating, local=is_from_this_computer(socket))
        self._said_facilitator = False
        self._waiting: set[asyncio.Future[None]] = set()
        self._running: set[asyncio.Task[Any] | None] = set()

    # On the network thread

    async def run(self) -> None:
        connections = self._console.listener.connections
        if not connections.make_room_for(self._client):
            await self._socket.close(1013)
            return
        with connections.used_by(self._client, self._peer), suppress(WebSocketDisconnect):
            await self._socket.accept()
            await first_of([_run_on(self._console_loop, self._attend()), self._listen()])

    async def _listen(self) -> None:
        while (received := await self._socket.receive())["type"] != "websocket.disconnect":
            text = received.get("text") or ""
            if self._client.local and self._client.role in (Role.STRANGER, Role.FACILITATOR):
                await self._pass_on_without_waiting(text)
            else:
                await asyncio.shield(_run_on(self._console_loop, self._take(text)))

    async def _pass_on_without_waiting(self, text: str) -> None:
        """The next message may be STOP, even if the console has yet to hear the hello before it."""
        message = Message.read(text, Role.STRANGER)  # whose tight limits keep this quick
        if message.fields.get("do") == "hello" and message.fields.get("facilitator") is True:
            self._said_facilitator = True
        may_stop = self._said_facilitator or self._client.role is Role.FACILITATOR
        if may_stop and message.fields.get("do") == "stop":
            taken = self._stop(message)
        else:
            taken = _run_on(self._console_loop, self._take(text))
        self._waiting.add(taken)
        taken.add_done_callback(self._waiting.discard)
        if not may_stop:
            await asyncio.shield(taken)
        elif len(self._waiting) >= MOST_WAITING:
            self._stop(None)  # since a STOP would now go unread
            await asyncio.wait(self._waiting)

    def _stop(self, message: Message | None) -> asyncio.Future[None]:
        on_heard = emergency.stop_ahead_of_console()
        return _run_on(self._console_loop, self._take_stop(on_heard, message))

    async def _send(self, texts: list[str]) -> None:
        for text in texts:
            await self._socket.send_text(text)

    # On the console's loop

    async def _attend(self) -> None:
        """Until it is cancelled, or the connection is to be closed."""
        self._console.clients.add(self._client)
        try:
            await first_of([self._send_news(), self._until_dismissed()])
        finally:
            self._console.clients.remove(self._client)
            if self._client.role is not Role.STRANGER:
                self._console.changed()

    async def _take(self, text: str) -> None:
        async with self._in_turn():
            client, message = self._client, Message.read(text, self._client.role)
            busy = len(self._running) >= _MOST_RUNNING_COMMANDS.get(client.role, 2)
            if not busy and client.rate_limiter.spend():
                self._running.add(asyncio.create_task(self._carry_out(message)))
                return
        self._refuse(message.id, Refusal(Code.TOO_FAST, Phrase("That was too fast. Try again.")))
        await asyncio.sleep(_TOO_FAST_S)

    async def _take_stop(self, on_heard: Callable[[], None], message: Message | None) -> None:
        """The wheels have stopped already, and now the game does. A `message` is answered."""
        async with self._in_turn():
            try:
                self._console.stop()
            finally:
                on_heard()
            if message:
                self._reply(message.id, result=None)

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[None]:
        """Commands begin in the order of their arrival, or an older one could undo a STOP."""
        async with self._console.taking_command:
            yield
            await asyncio.sleep(0)  # for its task to begin; the next need not wait for its end

    async def _until_dismissed(self) -> None:
        dismissed = self._client.is_dismissed
        with suppress(TimeoutError):
            await asyncio.wait_for(dismissed.wait(), _HELLO_WITHIN_S)
        if self._client.role is not Role.STRANGER:
            await dismissed.wait()

    async def _carry_out(self, message: Message) -> None:
        console = self._console
        known = commands(console.session.plan.game_type.name if console.playing else None)
        if console.classroom.workplace_of(self._client):
            known = {**known, **mission_commands.in_place_of_a_seats()}
        try:
            result = carry_out(known, console, self._client, message)
            self._reply(message.id, result=await result if inspect.isawaitable(result) else result)
        except Exception as error:
            self._refuse(message.id, error)
        finally:  # at once: a callback would leave it counted when the next command comes
            self._running.discard(asyncio.current_task())

    def _refuse(self, id: object, error: Exception) -> None:
        refusal = error_json(error)
        if refusal["code"] is Code.FAULT:
            self._report_error(error)
        self._reply(id, error=refusal)

    def _report_error(self, fault: Exception) -> None:
        self._console.stop()
        save_fault_report(fault)

    def _reply(self, id: object, **outcome: object) -> None:
        self._client.replies.append(json.dumps({"type": "reply", "id": id, **outcome}))
        self._client.has_news.set()
        if len(self._client.replies) > _MOST_UNREAD_REPLIES:
            self._client.is_dismissed.set()

    async def _send_news(self) -> None:
        client, sent = self._client, dict[str, str]()
        while True:
            await client.has_news.wait()
            client.has_news.clear()
            try:
                state = self._states.of(client)
            except Exception as fault:  # this connection closes, and may have the STOP button
                self._report_error(fault)
                raise
            texts, client.replies = client.replies, []
            if news := [f'"{key}":{it}' for key, it in state.items() if sent.get(key) != it]:
                sent.update(state)
                texts.insert(0, f'{{"type":"state",{",".join(news)}}}')
            if texts:
                await _run_on(self._network_loop, self._send(texts))


def _run_on(
    loop: asyncio.AbstractEventLoop, job: Coroutine[Any, Any, None]
) -> asyncio.Future[None]:
    return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(job, loop))
