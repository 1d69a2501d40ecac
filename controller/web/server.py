"""The console's routes, and its life from opening to closing."""

import asyncio
import gc
import importlib
import mimetypes
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from controller.core.tasks import cancel_all
from controller.web import switching
from controller.web.connection import Connection
from controller.web.console import Console
from controller.web.game_files import game_routes
from controller.web.gate import Gate, is_from_this_computer
from controller.web.interrupted import Interrupted, last_interrupted
from controller.web.state import States

if TYPE_CHECKING:
    from controller.storage.table_file import TableConfig

STATIC = Path(__file__).with_name("static")
# Windows takes these from its registry, where other programs get them wrong.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_NETWORK_CHECK_S = 5.0
_FIRST_PAGE_S = 1.5  # for the first page to load, before OpenCV's import takes the CPU
# How long a busy thread may keep the interpreter from another. A STOP has to ask for it dozens of
# times on its way to the wheels, so Python's own 5 ms is too long.
_SWITCH_INTERVAL_S = 0.0002
# New objects between two collections of garbage, which hold up every thread. This is Python 3.13's
# number. With the 700 of older versions, each large message from a seat would set one off.
_COLLECT_AFTER = 2000


def application(console: Console) -> ASGIApp:
    """Call it on the console's loop. Its routes run on the network thread."""
    states, loop = States(console), asyncio.get_running_loop()
    product = {"product": "floorbots", "api": 1, "version": version("floorbots")}
    for suffix, kind in _MEDIA_TYPES.items():
        mimetypes.add_type(kind, suffix)

    async def front_page(request: Request) -> Response:
        if is_from_this_computer(request):
            return FileResponse(STATIC / "index.html", media_type="text/html")
        return RedirectResponse("/join")

    async def other_page(request: Request) -> Response:
        return FileResponse(STATIC / f"{request.url.path.strip('/')}.html", media_type="text/html")

    async def connect(socket: WebSocket) -> None:
        await Connection(console, states, loop, socket).run()

    routes = [
        Route("/", front_page),
        Route("/board", other_page),
        Route("/join", other_page),
        Route("/api/v1", JSONResponse(product), methods=["GET"]),
        WebSocketRoute("/api/v1/socket", connect),
        Mount("/static", StaticFiles(directory=STATIC)),
        *game_routes(),
    ]
    return Gate(Starlette(routes=routes), lambda: console.listener.lan)


@asynccontextmanager
async def serving(
    table: "TableConfig | None",
    port: int | None,
    *,
    lan: bool,
    cards_camera: str | None = None,
    resuming: Interrupted | None = None,
) -> AsyncIterator[Console]:
    """Leaving stops the robots before anything else."""
    console = Console(table, cards_camera)
    console.interrupted = resuming or last_interrupted()
    note = console.interrupted and console.interrupted.console
    if note:  # before any tablet can be told that its token is of another game
        console.seating.expect(note.code, note.seats)
    console.classroom.read_back()
    if lesson := console.classroom.interrupted:
        console.seating.code = lesson.code
    former_port = note.port if note and resuming else None
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    gc.set_threshold(_COLLECT_AFTER)
    app = application(console)
    async with console.listener.serving(app, port, lan=lan, former_port=former_port):
        console.look_for_network()
        background = asyncio.create_task(_work_in_background(console))
        saving = asyncio.create_task(console.classroom.keep_saving(console.way_in))
        try:
            yield console
        finally:
            await switching.close_wizard(console)
            await switching.close_for_now(console)
            await cancel_all([background, saving])


async def _work_in_background(console: Console) -> None:
    await console.read_tables()
    await asyncio.sleep(_FIRST_PAGE_S)
    await asyncio.to_thread(importlib.import_module, "controller.web.picture")
    while True:
        await asyncio.sleep(_NETWORK_CHECK_S)
        console.look_for_network()
