"""Emulated robots and rendered cameras on sockets, which another process takes for real ones."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2

from calibration.mat import Mat
from calibration.pose import Pose
from calibration.tags import FlatTag
from drivers.errors import LinkLost, LinkUnavailable
from drivers.line import codec as line_codec
from drivers.mbot import codec
from drivers.registry import MODELS
from simulators.emulators.registry import build_robot
from simulators.link import SimulatedLink
from simulators.optics import Renderer, Viewpoint
from simulators.world import World

_GREETING = b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n"
_PART = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"

Handler = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]


@asynccontextmanager
async def _on_loopback(handle: Handler) -> AsyncIterator[str]:
    """Gives the host and port at which each caller is handled, until it hangs up."""

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:  # Python 3.11 prints a traceback for a handler that ends cancelled
            with suppress(ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
                await handle(reader, writer)
        finally:
            writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


@asynccontextmanager
async def relaying(
    link: SimulatedLink, overhear: Callable[[bytes], None] = lambda data: None
) -> AsyncIterator[str]:
    """Gives a port for pyserial. `overhear` gets what is sent to it, before the link's delay."""

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(LinkUnavailable):
            await link.open(writer.write, writer.close)
            while data := await reader.read(4096):
                overhear(data)
                with suppress(LinkLost):
                    await link.write(data)

    async with _on_loopback(relay) as address:
        yield f"socket://{address}"


@asynccontextmanager
async def streaming(
    next_jpeg: Callable[[], Awaitable[bytes]], frames_per_s: float
) -> AsyncIterator[str]:
    """Gives its address."""

    async def film(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await reader.readuntil(b"\r\n\r\n")
        writer.write(_GREETING)
        clock = asyncio.get_running_loop().time
        due_s = clock()
        while True:
            jpeg = await next_jpeg()
            writer.write(_PART % (len(jpeg), jpeg))
            await writer.drain()
            due_s = max(due_s + 1 / frames_per_s, clock())
            await asyncio.sleep(due_s - clock())

    async with _on_loopback(film) as address:
        yield f"http://{address}/"


_END_OF_A_PULSE = codec.EMPTY_INFRARED_MESSAGE + codec.STOP
_PATIENCE_S = 5.0
_GLANCE_S = 0.002
_STANDS_S = 0.3  # longer than any pause between two pulses


class TimedRobot:
    """It notes when it is told to stop."""

    model = "mbot"  # the slowest to stop, since it first ends the pulses that it was sent

    def __init__(self, rng: Random) -> None:
        self.emulator = build_robot(self.model, Pose(0.0, 0.0, 0.0), rng)
        self.link = SimulatedLink(self.emulator, rng, wired=False)
        self.entry = {"model": self.model}
        """For a table file."""
        self._stops_s: list[float] = []
        self._stopped = asyncio.Event()

    def overhear(self, data: bytes) -> None:
        if self._holds_stop(data):
            self._stops_s.append(time.perf_counter())
            self._stopped.set()

    async def stop_after_s(self, since_s: float) -> float:
        """From then, by `time.perf_counter`, until a stop reached this end of the link."""
        while not (later := [it for it in self._stops_s if it > since_s]):
            self._stopped.clear()
            await asyncio.wait_for(self._stopped.wait(), _PATIENCE_S)
        return later[0] - since_s

    def _holds_stop(self, data: bytes) -> bool:
        """A pulse holds a stop too, which is not the one that is being timed."""
        return codec.STOP in data.replace(_END_OF_A_PULSE, b"")


class WatchdogRobot(TimedRobot):
    """It runs our own program, and obeys a stop as soon as it has it."""

    model = "mbot-watchdog"

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._splitter = line_codec.Splitter()

    def _holds_stop(self, data: bytes) -> bool:
        return any(it.verb == line_codec.STOP for it in self._splitter.feed(data))


@asynccontextmanager
async def timed_robots(
    names: Iterable[str], kind: type[TimedRobot] = TimedRobot
) -> AsyncIterator[dict[str, TimedRobot]]:
    robots = {name: kind(Random(name)) for name in names}
    async with AsyncExitStack() as stack:
        for robot in robots.values():
            robot.entry["port"] = await stack.enter_async_context(
                relaying(robot.link, robot.overhear)
            )
        yield robots


async def last_stop_after_s(robots: Iterable[TimedRobot], since_s: float) -> float:
    return max([await it.stop_after_s(since_s) for it in robots])


async def last_wheel_after_s(robots: Sequence[TimedRobot], since_s: float) -> float:
    """From then until no wheel is driven any more. It includes the simulated link's delay."""
    driven_s = time.perf_counter()
    while (now_s := time.perf_counter()) < min(driven_s + _STANDS_S, since_s + _PATIENCE_S):
        if any(it.emulator.body.powered for it in robots):
            driven_s = now_s
        await asyncio.sleep(_GLANCE_S)
    return driven_s - since_s


FRAMES_PER_S = 30
_MODEL = "mbot"  # we steer it ourselves, which takes the most work
_BODY_BGR = (200, 120, 40)
_NOISE, _JPEG_QUALITY = 3.0, 80  # a webcam indoors, whose frames have about 180 kB


@dataclass
class FilmedTable:
    table: Path
    world: World
    frames: int = 0
    """How many have been filmed."""
    jpeg: bytes = b""
    """The newest."""


@asynccontextmanager
async def filmed_table(mat: Mat, standing: Mapping[str, Pose]) -> AsyncIterator[FilmedTable]:
    world, profile = World(mat, seed=1), MODELS[_MODEL].profile
    view = replace(Viewpoint.tidy(mat), size_px=(1920, 1080), noise=_NOISE).framing(mat, 0.95)
    renderer = Renderer(mat, view, world.chance("camera"))

    async def film() -> bytes:
        picture, quality = (
            renderer.render(world.figures()),
            [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY],
        )
        _, jpeg = await asyncio.to_thread(cv2.imencode, ".jpg", picture, quality)
        it.frames, it.jpeg = it.frames + 1, jpeg.tobytes()
        return it.jpeg

    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        it, robots = FilmedTable(Path(folder, "table.yaml"), world), {}
        for tag, (name, pose) in enumerate(standing.items(), start=1):
            flat = FlatTag(tag, profile.tag_mm, profile.tag_height_mm)
            link = world.add(name, _MODEL, flat, _BODY_BGR, pose).link
            port = await stack.enter_async_context(relaying(link))
            robots[name] = {"model": _MODEL, "port": port, "tag": tag}
        table = {
            "mat": {"size": f"{mat.columns}x{mat.rows}", "cell_mm": mat.cell_mm},
            "cameras": [{"source": await stack.enter_async_context(streaming(film, FRAMES_PER_S))}],
            "robots": robots,
        }
        it.table.write_text(json.dumps(table), encoding="utf-8")
        yield it
