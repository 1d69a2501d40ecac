"""`floorbots play` in a process of its own, what that process uses, and a client of its API."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from controller.bench.figure import Unmeasurable
from controller.storage.home import home


@dataclass(frozen=True)
class Usage:
    cpu_s: float
    """Of all threads, since the process began."""
    memory_mb: float
    """Resident."""
    threads: int
    files: int
    """Descriptors, or on Windows handles."""


@dataclass(frozen=True)
class ConsoleProcess:
    url: str
    pid: int
    data_folder: Path = field(default_factory=home)

    def usage(self) -> Usage:
        """With its children: on Windows a virtual environment's Python only starts the real one."""
        parent = psutil.Process(self.pid)
        family = [parent, *parent.children(recursive=True)]
        return Usage(
            sum(sum(it.cpu_times()[:2]) for it in family),
            sum(it.memory_info().rss for it in family) / 1e6,
            sum(it.num_threads() for it in family),
            sum(map(_files, family)),
        )


def _files(process: psutil.Process) -> int:
    if sys.platform == "win32":
        return process.num_handles()
    return process.num_fds()


@asynccontextmanager
async def floorbots_play(*options: str) -> AsyncIterator[ConsoleProcess]:
    """In a folder of its own, so that no saved game is left behind."""
    with TemporaryDirectory() as folder:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "floorbots", "play", "--no-browser", "--port", "0", *options),
            env={**os.environ, "FLOORBOTS_HOME": folder},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            assert process.stdout
            if not (greeting := await process.stdout.readline()):
                raise Unmeasurable("The console did not start. Run 'floorbots play' to see why.")
            yield ConsoleProcess(greeting.split()[-1].decode(), process.pid, Path(folder))
        finally:
            if process.returncode is None:
                process.terminate()
            await process.wait()


_PATIENCE_S = 300  # a slow computer needs minutes to warm four robots up


class ApiClient:
    """For one task at a time."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.state: dict[str, Any] = {}
        self._ids = count()

    @classmethod
    @asynccontextmanager
    async def to(cls, url: str, **hello: object) -> AsyncIterator["ApiClient"]:
        address = f"{url.replace('http', 'ws', 1)}api/v1/socket"
        async with connect(address, proxy=None, max_queue=None) as socket:
            line = cls(socket)
            await line.send("hello", **hello)
            yield line

    async def send(self, command: str, **arguments: object) -> Any:
        id = next(self._ids)
        await self.socket.send(json.dumps({"id": id, "do": command, **arguments}))
        while (message := await self._hear()).get("id") != id:
            pass
        if "error" in message:
            raise RuntimeError(message["error"]["say"]["text"])
        return message["result"]

    async def until(self, holds: Callable[[dict[str, Any]], object]) -> None:
        """A table in trouble is told to try again, as its facilitator would."""
        try:
            async with asyncio.timeout(_PATIENCE_S):
                while not holds(self.state):
                    if ((await self._hear()).get("table") or {}).get("trouble"):
                        await self.socket.send(json.dumps({"do": "remedy", "choice": "retry"}))
        except TimeoutError:
            raise Unmeasurable("The game did not go on. Close other programs.") from None

    async def _hear(self) -> dict[str, Any]:
        message: dict[str, Any] = json.loads(await self.socket.recv())
        if message["type"] == "state":
            self.state |= message
        return message
