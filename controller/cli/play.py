"""`floorbots play`."""

import asyncio
import threading
import webbrowser

from controller.cli.exits import BAD_INPUT, Failure, interruptible
from controller.cli.output import say, tell
from controller.files.table_store import find_table
from controller.web.listener import CannotListen
from controller.web.server import serving


def open_console(table_name: str | None, port: int | None, *, browser: bool, lan: bool) -> None:
    table = None
    if table_name not in (None, "sim"):
        from controller.files.table_file import load_table  # slow, as it brings OpenCV

        table = load_table(find_table(str(table_name)))

    async def serve() -> None:
        async with serving(table, port, lan=lan) as console:
            say(f"The console is at {console.listener.url}")
            if lan and (invitation := console.invitation()):
                say(f"Tablets join at {invitation['url']}")
            say("Keep this window open while you play. Ctrl-C stops the robots and closes it.")
            if browser:  # opening one can take seconds
                threading.Thread(target=_browse, args=[console.listener.url], daemon=True).start()
            await asyncio.Event().wait()

    try:
        asyncio.run(interruptible(serve()))
    except CannotListen as error:
        raise Failure(BAD_INPUT, str(error)) from None


def _browse(url: str) -> None:
    if not webbrowser.open(url):
        tell("No browser could be opened. Type that address into one.")
