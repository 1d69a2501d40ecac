"""`floorbots play`."""

import asyncio
import sys
import threading
import webbrowser

from controller.cli.exits import BAD_INPUT, Failure, interruptible
from controller.cli.output import say, tell
from controller.cli.shortcut import has_shortcut, keep_bundle_shortcut
from controller.core.errors import RuleError
from controller.doctor.running import announce, first_console, running_console
from controller.storage.saved_game import SavedGame
from controller.storage.table_store import find_table
from controller.web import switching
from controller.web.interrupted import Interrupted
from controller.web.listener import CannotListen, local_url
from controller.web.memory import share_one_heap
from controller.web.server import serving

_STARTING_S = 20.0  # the longest that a slow laptop is given to open the first console


def open_console(
    table_name: str | None,
    port: int | None,
    *,
    browser: bool,
    lan: bool = False,
    cards_camera: str | None = None,
    saved: SavedGame | None = None,
) -> None:
    """A second double-click opens the console that is running. Any option asks for a new one."""
    share_one_heap()
    resuming = Interrupted.read(saved) if saved else None
    if resuming and resuming.console:
        lan = resuming.console.lan
    is_plain = browser and (table_name, port, cards_camera, lan) == (None, None, None, False)
    with first_console() as first:
        if is_plain and not (first or saved) and (running := running_console(_STARTING_S)):
            say(f"The console is already running, at {local_url(running.port)}")
            _browse(local_url(running.port))
        else:
            _serve(table_name, port, cards_camera, resuming, browser=browser, lan=lan, first=first)


def _serve(
    table_name: str | None,
    port: int | None,
    cards_camera: str | None,
    resuming: Interrupted | None,
    *,
    browser: bool,
    lan: bool,
    first: bool,
) -> None:
    table = None
    if table_name not in (None, "sim"):
        from controller.storage.table_file import load_table  # slow, as it brings NumPy

        table = load_table(find_table(str(table_name)))

    async def serve() -> None:
        async with serving(
            table, port, lan=lan, cards_camera=cards_camera, resuming=resuming
        ) as console:
            if table_name == "sim":  # or a saved table's real robots would be the default
                console.tables.prefer("simulated")
            if resuming:
                given = None if table_name is None else console.tables.names[0]
                try:
                    await switching.resume(console, resuming.saved.path, given)
                except RuleError as refusal:
                    cure = "To name another table, add --table."
                    raise Failure(BAD_INPUT, f"{refusal} {cure}") from None
            if first:
                console.listener.on_change = announce
                announce(console.listener.port, console.listener.lan)
            say(f"The console is at {console.listener.url}")
            if lan and (invitation := console.invitation()):
                say(f"Tablets join at {invitation['url']}")
            say("Keep this window open. To stop the robots and close it: Quit, or Ctrl-C here.")
            if browser:
                await asyncio.to_thread(keep_bundle_shortcut)
            if browser and sys.stdout.isatty() and not has_shortcut():
                say("'floorbots shortcut' puts an icon on the desktop, for next time.")
            if browser:  # opening one can take seconds
                threading.Thread(target=_browse, args=[console.listener.url], daemon=True).start()
            await console.quitting.wait()
        say("floorbots is closed.")

    try:
        asyncio.run(interruptible(serve(), outlives_faults=True))
    except CannotListen as error:
        raise Failure(BAD_INPUT, str(error)) from None


def _browse(url: str) -> None:
    if not webbrowser.open(url):
        tell("No browser could be opened. Type that address into one.")
