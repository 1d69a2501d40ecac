"""How soon STOP reaches the wheels while 45 connections send the worst commands that they can."""

import asyncio
import json
import random
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from typing import Any

from websockets.exceptions import ConnectionClosed

from controller.bench import lesson
from controller.bench.client import ApiClient
from controller.bench.figure import Figure, Unmeasurable
from controller.bench.loopback import WatchdogRobot
from controller.bench.stopping import in_a_lesson, pressing_stop
from controller.core.tasks import first_of

_SEATED, _ON_MISSIONS = 30, 15
_COMMANDS_PER_S = 20  # of each: all that the console takes
_MOST_BYTES = 64_000
_TEXTS = (
    "1" + "." * 63_000 + "1a1",
    "a" + "\u0301" * 15_500 + "\u0316" * 15_500,
    "a" + "\u0301" * 99 + "\u0316" * 99,  # these two are within the limits, and so are parsed
    "\ufdfa" * 200,
    "forward",
)


def seat_commands() -> Iterator[dict[str, Any]]:
    """Every command that a device may send, each with every kind of extreme argument."""
    for text in _TEXTS:
        lists: list[object] = [[text], [text] * 480, [1e308], [[]] * 490, [[]] * 20_000]
        for words in lists:
            yield {"do": "draft", "blocks": words}
            yield {"do": "ready", "blocks": words}
            yield {"do": "play-code", "lines": words}
            yield {"do": "mission-code", "mission": "arrows-1", "lines": words}
            yield {"do": "equip", "alpha": words}
            yield {"do": "mission", "start": "A1", "goal": "B2", "via": words}
        yield {"do": "hello", "code": text}
        yield {"do": "join", "player": text}
        yield {"do": "leave", text: None}
        yield from ({"do": name} for name in ("ping", "preview", "hint"))
        yield from ({"do": "mission-open", "mission": it} for it in (text, "collect-6"))
        yield from ({"do": "mission-try", "cell": it} for it in (text, None))
        yield {"do": "draft", "blocks": ["left"] * 28}  # the longest that a mission can run
        yield {"do": "missions-join", "children": [0] * 490}
        yield {"do": "missions-leave", text: None}
        yield {"do": "mission-queue"}
        yield from ({"do": "mission-python", "on": it} for it in (True, False))
        yield {"do": "play-code", "lines": ["def play(view):", "    while True: pass"]}


async def measure(*, quick: bool) -> list[Figure]:
    figures = list[Figure]()
    texts = (json.dumps(it, ensure_ascii=False, separators=(",", ":")) for it in seat_commands())
    messages = [data for text in texts if len(data := text.encode()) <= _MOST_BYTES]
    async with in_a_lesson(WatchdogRobot) as (console, playing), AsyncExitStack() as stack:
        code, tokens = playing.teacher.state["console"]["join"]["code"], []
        for name in lesson.STARTS:
            async with ApiClient.to(console.url, code=code) as line:
                tokens.append((await line.send("join", player=name))["token"])
        lines = [
            await stack.enter_async_context(
                ApiClient.to(console.url, token=tokens[it % len(tokens)])
            )
            for it in range(_SEATED)
        ]
        for _ in range(_ON_MISSIONS):
            lines.append(await stack.enter_async_context(ApiClient.to(console.url, code=code)))
            await lines[-1].send("missions-join")

        async def press() -> None:
            meanwhile = f", while {len(lines)} devices send extreme commands"
            figures.append(await pressing_stop(playing, 2 if quick else 15, meanwhile))

        floods = (_flood(line, messages, random.Random(seed)) for seed, line in enumerate(lines))
        try:
            await first_of([press(), *floods])
        except ConnectionClosed as error:
            raise Unmeasurable(f"A connection closed ({error}). Close other programs.") from None
    return figures


async def _flood(line: ApiClient, messages: list[bytes], rng: random.Random) -> None:
    """Each waits for its reply, so that no backlog builds up in the system's buffers."""
    while True:
        due_s = time.monotonic() + 1 / _COMMANDS_PER_S
        await line.socket.send(rng.choice(messages), text=True)
        while json.loads(await line.socket.recv())["type"] != "reply":
            pass
        await asyncio.sleep(due_s - time.monotonic())
