"""`floorbots run --table`."""

import asyncio
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from controller.cli.exits import BAD_INPUT, NEEDS_PERSON, Failure, interruptible
from controller.cli.output import say, tell
from controller.cli.recorder import Recorder
from controller.cli.run import print_result, watching
from controller.files.calibration import CalibrationStore
from controller.files.game_file import GameFile, load_game
from controller.files.home import home
from controller.files.table_file import load_table
from controller.games.engine import Game
from controller.games.events import Event
from controller.match import simulation
from controller.match.cast import built_in_table, cast_robots
from controller.match.journal import Journal
from controller.match.match import Match
from controller.match.rig import Rig
from controller.motion.faults import NeedsPerson
from controller.motion.stage import Pace, put_request
from vision.sightings import CameraError


def run_on_table(
    path: Path, table_name: str, pace: str, realtime: bool, record: Path | None, as_json: bool
) -> None:
    game_file = load_game(path)
    table = built_in_table(game_file) if table_name == "sim" else load_table(table_name)
    cast = cast_robots(game_file, table)
    all_simulated = all(table.robots[name].simulated for name in cast.values())
    if record and not (table.simulated_camera or (table.cameras and not all_simulated)):
        raise Failure(BAD_INPUT, "--record needs a camera, and this table has none to record.")
    virtual_time = all_simulated and not realtime

    async def play() -> Match:
        store = None if table.simulated else CalibrationStore(home() / "calibration")
        ask = _nobody_can_help if all_simulated else _ask
        rig = Rig(table, cast, game_file.game, ask, store)
        with ExitStack() as stack:
            recorder = (
                stack.enter_context(Recorder(record, rig, not virtual_time)) if record else None
            )
            return await _play(game_file, rig, Pace(pace), recorder, as_json)

    print_result(simulation.run(interruptible(play()), virtual_time=virtual_time), as_json)


async def _play(
    game_file: GameFile, rig: Rig, pace: Pace, recorder: Recorder | None, as_json: bool
) -> Match:
    game = game_file.game
    styles = {
        player: "rgb({},{},{})".format(*rig.colours[name]) for player, name in rig.cast.items()
    }
    with Journal.create(home() / "games", game_file.setup) as journal:
        try:
            async with rig.running():
                if rig.unseen:
                    places = {rig.cast[player]: game.places[player] for player in rig.unseen}
                    await _confirm(put_request(places))
                with watching(game, as_json, styles) as show:

                    def watch(game: Game, events: Sequence[Event]) -> None:
                        show(game, events)
                        if recorder:
                            recorder.show(game, events)

                    if recorder:
                        recorder.show(game, ())
                    if not as_json:
                        robots = ", ".join(f"{p} has {name}" for p, name in rig.cast.items())
                        say(f"{robots}. The robots try their wheels, then go to their start cells.")
                    match = Match(game, game_file.next_input, watch)
                    await match.play_on(rig.stage, journal, pace)
        except (NeedsPerson, CameraError) as fault:
            saved = f"The game so far is saved in {journal.path}."
            raise Failure(NEEDS_PERSON, f"{fault}\n{saved}") from fault
    return match


async def _nobody_can_help(request: str) -> None:
    raise NeedsPerson(request)


async def _ask(request: str) -> None:
    if not _at_keyboard():
        raise NeedsPerson(request)
    await _confirm(request)


async def _confirm(request: str) -> None:
    """Wait for Enter if anyone can press it."""
    if not _at_keyboard():
        tell(request)
        return
    tell(f"{request}\nPress Enter to go on, or Ctrl-C to stop.")
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        # Unbuffered: a daemon thread that holds stdin's lock would crash Python's exit.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
            line = keyboard.readline()
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(lines.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    if not await lines.get():
        raise NeedsPerson(request)


def _at_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
