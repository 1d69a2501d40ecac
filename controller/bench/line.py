"""A connection to a console."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from websockets.asyncio.client import ClientConnection, connect


class Line:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.state: dict[str, Any] = {}

    @classmethod
    @asynccontextmanager
    async def to(cls, url: str, **hello: object) -> AsyncIterator["Line"]:
        address = f"{url.replace('http', 'ws', 1)}api/v1/socket"
        async with connect(address, proxy=None, max_queue=None) as socket:
            line = cls(socket)
            await line.send("hello", **hello)
            yield line

    async def send(self, command: str, **arguments: object) -> None:
        await self.socket.send(json.dumps({"do": command, **arguments}))
        while (message := json.loads(await self.socket.recv()))["type"] == "state":
            self.state |= message
        if "error" in message:
            raise RuntimeError(message["error"]["say"]["text"])
