"""The commands and their flags. Each imports its work when called, so the light ones start fast."""

import atexit
import gc
import math
import os
import sys
from pathlib import Path
from typing import Any

import click

from controller.bench import PARTS
from controller.cli.exits import reporting_errors
from controller.cli.output import prepare_output
from controller.storage.installation import starter

_FILE = click.Path(path_type=Path, readable=False)  # our own messages say what is wrong with it
_JSON = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
_TABLE = click.option(
    "--table", type=_FILE, required=True, metavar="TABLE", help="A saved table or a table file."
)
_ANY_TABLE = click.option(
    "--table", metavar="TABLE", help="A saved table, a table file, or 'sim' to simulate."
)
_PACE = click.option(
    "--pace",
    type=click.Choice(["turns", "together"], case_sensitive=False),
    default="turns",
    help="One move at a time (the default), or independent moves at once.",
)
_REALTIME = click.option(
    "--realtime", is_flag=True, help="Let simulated robots take as long as real ones."
)
_RECORD = click.option("--record", type=_FILE, help="Save the camera's view as .mp4, .avi or .gif.")
_PORT = click.option("--port", type=click.IntRange(0, 65535), help="0 picks any free one.")
_NO_BROWSER = click.option("--no-browser", is_flag=True, help="Only print the console's address.")
_SAVED = click.argument("saved", type=_FILE, required=False)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="floorbots", prog_name="floorbots")
def cli() -> None:
    """Unplugged coding games, played by classroom robots under a camera."""


@cli.command()
@click.option("--table", metavar="TABLE", help="A saved table or a table file; else the last one.")
@_PORT
@_NO_BROWSER
@click.option("--lan", is_flag=True, help="Let tablets and phones on this network join.")
@click.option(
    "--cards-camera",
    metavar="SOURCE",
    help="The camera that cards are held up to: a webcam's number or a stream's address.",
)
def play(
    table: str | None, port: int | None, no_browser: bool, lan: bool, cards_camera: str | None
) -> None:
    """Open the console, and play."""
    from controller.cli.play import open_console

    open_console(table, port, browser=not no_browser, lan=lan, cards_camera=cards_camera)


@cli.command()
@click.argument("game", type=_FILE)
@_ANY_TABLE
@_PACE
@click.option(
    "--speed",
    type=click.FloatRange(0.5, 2),
    default=1.0,
    help="From 0.5 to 2. Each robot goes no faster than it can still stop in time.",
)
@_REALTIME
@_RECORD
@click.option("--autoplay", is_flag=True, help="When the rounds run out, computers play on.")
@_JSON
def run(
    game: Path,
    table: str | None,
    pace: str,
    speed: float,
    realtime: bool,
    record: Path | None,
    autoplay: bool,
    as_json: bool,
) -> None:
    """Play a game file's rounds, by the rules alone or on a table."""
    from controller.cli.run import run_by_the_rules

    _check_record(record, table)
    if math.isnan(speed):
        raise click.BadParameter("Give a number from 0.5 to 2.", param_hint="--speed")
    if table is None:
        run_by_the_rules(game, autoplay=autoplay, as_json=as_json)
    else:
        from controller.cli.run_table import run_on_table

        run_on_table(
            game, table, pace, speed, record, realtime=realtime, autoplay=autoplay, as_json=as_json
        )


@cli.command()
@_SAVED
@click.option("--table", metavar="TABLE", help="Go on with this table, in place of the game's own.")
@_PORT
@_NO_BROWSER
@_JSON
def resume(saved: Path | None, **options: Any) -> None:
    """Go on with the last game that was interrupted, or with SAVED.

    An interrupted run is finished here. Any other game opens in the console.
    """
    from controller.cli.resume import resume_game

    resume_game(saved, **options)


@cli.command()
@_SAVED
@click.option("--export", type=_FILE, metavar="FILE", help="Instead, write it as a game file.")
@_ANY_TABLE
@_PACE
@_REALTIME
@_RECORD
@_JSON
def replay(saved: Path | None, export: Path | None, **options: Any) -> None:
    """Show the last game again, or SAVED: here, or on a table."""
    from controller.cli.replay import export_game, replay_game

    _check_record(options["record"], options["table"])
    if export is None:
        replay_game(saved, **options)
    elif options["table"] is None:
        export_game(saved, export, as_json=options["as_json"])
    else:
        raise click.UsageError("Give --export or --table, not both.")


def _check_record(record: Path | None, table: str | None) -> None:
    if record and table is None:
        raise click.UsageError("--record needs a camera. Add --table sim, or your table file.")


@cli.command()
@click.argument("game", type=_FILE)
@_JSON
def solve(game: Path, as_json: bool) -> None:
    """Solve Easy Coding missions, and give hints."""
    from controller.cli.solve import solve_missions

    solve_missions(game, as_json)


@cli.command()
@click.argument("id", required=False)
@click.option("--code", type=_FILE, metavar="FILE", help="A pupil's Python, to run on mission ID.")
@click.option("--table", metavar="TABLE", help="A robot of this table then drives it.")
@_JSON
def missions(id: str | None, code: Path | None, table: str | None, as_json: bool) -> None:
    """List the ladder of missions, or run Python on one."""
    if id is not None and code is not None:
        from controller.cli.mission_code import run_code

        run_code(id, code, table, as_json)
    elif (id, code, table) == (None, None, None):
        from controller.cli.missions import list_missions

        list_missions(as_json)
    else:
        raise click.UsageError("Name a mission and a file, as in: missions turns-3 --code robo.py")


def _one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


@cli.command()
@click.argument("name", metavar="CLASS")
@click.option("--out", type=_FILE, required=True, metavar="FILE.csv", help="The file to write.")
@click.option(
    "--language", type=_one_of("en", "de", "fr", "it", "es"), default="en", help="Of its headings."
)
def report(name: str, out: Path, language: str) -> None:
    """Write a saved class's progress, for a spreadsheet."""
    from controller.cli.missions import write_report

    write_report(name, out, language)


@cli.command("print")
@click.argument("game", type=_FILE)
@click.option("--out", type=_FILE, metavar="DIR", help="The folder for the PDFs and table.yaml.")
@click.option("--robots", metavar="MODELS", help="Such as mbot,root; also person or toy.")
@click.option("--paper", type=_one_of("a4", "letter"), help="Else that of your country.")
@click.option(
    "--layout",
    type=_one_of("light", "tiles", "sheet", "plain", "anchors"),
    default="light",
    help="One PDF for this lesson (the default), or a whole mat: pages to tape, one large sheet, "
    "a grid for all games, or tags for a grid of your own.",
)
@click.option(
    "--floor",
    type=_one_of("bare", "tiles", "mat", "print"),
    help="A floor to tape, floor tiles, a grid mat that you own, or a mat to print.",
)
@click.option(
    "--entry",
    type=_one_of("paper", "camera", "pass", "devices"),
    help="Cards that you tap in, cards that the camera reads, one screen, or tablets.",
)
@click.option("--children", type=int, metavar="N", help="How many need a headband.")
@click.option("--extras", metavar="LIST", help="Of examples,screens,cubes,crowns,headbands.")
@click.option(
    "--printed-before",
    metavar="LEVEL",
    help="Only what that level's kit lacks. Or 'same' or 'other' for this or another game.",
)
@click.option("--low-ink", is_flag=True, help="Outlines on white.")
@click.option("--cell-mm", metavar="MM", help="Or as 12in. Else what suits the robots.")
@click.option("--apron", type=float, metavar="CELLS", help="Room to park all round: 0, 0.5 or 1.")
@click.option("--language", type=_one_of("en", "de", "fr", "it", "es"), help="Of the pages.")
@click.option(
    "--camera",
    type=_one_of("1080p", "720p", "none"),
    default="1080p",
    help="To size tags for. With none, all that only a camera needs is left out.",
)
@click.option("--table", metavar="TABLE", help="Match this table's mat, robots and tags.")
@click.option("--dry-run", is_flag=True, help="Only say what it would take.")
@_JSON
def print_(game: Path, out: Path | None, **options: Any) -> None:
    """Make the mat, tags and cards of a game as PDFs."""
    from controller.cli.print_kit import print_kit

    print_kit(game, out, **options)


@cli.command()
@click.argument("image", type=_FILE)
@_JSON
def detect(image: Path, as_json: bool) -> None:
    """List the tags in a picture."""
    from controller.cli.look import detect_tags

    detect_tags(image, as_json)


@cli.command()
@click.argument("image", type=_FILE)
@click.option("--game", type=_FILE, required=True, metavar="GAME", help="The game's file.")
@_JSON
def read(image: Path, game: Path, as_json: bool) -> None:
    """Read the programmes laid with paper cards in a picture."""
    from controller.cli.read import read_picture

    read_picture(image, game, as_json)


@cli.command()
@click.argument("image_or_video", type=_FILE)
@_TABLE
@_JSON
def locate(image_or_video: Path, table: Path, as_json: bool) -> None:
    """Say where the robots are in a picture or a video."""
    from controller.cli.locate import locate_robots

    locate_robots(image_or_video, table, as_json)


@cli.command(context_settings={"ignore_unknown_options": True})  # so that "-90" gets our message
@click.argument("robot")
@click.argument("commands", nargs=-1, required=True, metavar="COMMAND...")
@_TABLE
def drive(robot: str, commands: tuple[str, ...], table: Path) -> None:
    """Move one robot, with no camera.

    A COMMAND is "forward 160" or "backward 160" in millimetres, "left 90" or "right 90" in
    degrees, or "stop".
    """
    from controller.cli.drive import drive_robot

    drive_robot(robot, commands, table)


@cli.command()
@click.argument("robots", nargs=-1, metavar="[ROBOT]...")
@_TABLE
@click.option("--flip", is_flag=True, help="Call a ROBOT's other end its front. Nothing moves.")
@_JSON
def calibrate(robots: tuple[str, ...], table: Path, flip: bool, as_json: bool) -> None:
    """Let robots learn to drive: under the camera, or measured by you."""
    from controller.cli.calibrate import calibrate_robots

    if flip and not robots:
        raise click.UsageError("Name the robot that --flip is for.")
    calibrate_robots(table, robots, flip=flip, as_json=as_json)


@cli.command()
@click.option("--blink", metavar="NAME", help="Blink the robot with this name, port or address.")
@click.option("--camera", metavar="SOURCE", help="List only those that it sees on the mat.")
@_JSON
def scan(blink: str | None, camera: str | None, as_json: bool) -> None:
    """List the robots in reach. None is told to move."""
    from controller.cli.scan import scan_room

    if blink is not None and camera is not None:
        raise click.UsageError("Give --blink or --camera, not both.")
    scan_room(blink, camera, as_json=as_json)


@cli.command()
@click.argument(
    "program",
    type=_one_of(
        *("bridge", "maqueen", "cutebot", "move-motor", "bitbot", "bitbot-classic"),
        *("mbot-watchdog", "homemade"),
    ),
    required=False,
    metavar="[PROGRAM]",
)
@click.option("--out", type=_FILE, metavar="DIR", help="Only save the files, to put on by hand.")
@click.option("--channel", type=click.IntRange(0, 83), help="Of the radio; the same for a set.")
@click.option("--yes", is_flag=True, help="Replace what is on the micro:bit without asking.")
def flash(program: str | None, out: Path | None, channel: int | None, yes: bool) -> None:
    """Put our programs on micro:bits, or save the Arduino sketch.

    With no PROGRAM it leads you through a whole set: four buggies need five micro:bits.

    A PROGRAM is bridge, maqueen, cutebot, move-motor, bitbot or bitbot-classic for one micro:bit,
    or mbot-watchdog or homemade for the sketch.
    """
    from controller.cli.flash import flash_boards

    flash_boards(program, out, channel, yes=yes)


@cli.command()
@click.option("--table", metavar="TABLE", help="Check this table's robots and cameras too.")
@click.option("--robot", metavar="NAME", help="Instead, try one robot and report on it. It moves.")
@_JSON
def doctor(table: str | None, robot: str | None, as_json: bool) -> None:
    """Check Bluetooth, cables, cameras and the network, and say how to mend them."""
    if robot is not None:
        from controller.cli.doctor_robot import check_robot

        check_robot(robot, table, as_json=as_json)
    else:
        from controller.cli.doctor import check_computer

        check_computer(table, as_json)


@cli.command()
@click.argument("folder", type=_FILE, required=False)
def shortcut(folder: Path | None) -> None:
    """Put floorbots on the desktop, or in FOLDER."""
    from controller.cli.shortcut import make_shortcut

    make_shortcut(folder)


@cli.command()
@click.option(
    "--only", "parts", multiple=True, type=_one_of(*PARTS), help="Only this part. May be repeated."
)
@click.option("--quick", is_flag=True, help="Few samples: only to see that it works.")
@_JSON
def bench(parts: tuple[str, ...], quick: bool, as_json: bool) -> None:
    """Measure floorbots' speed on this computer."""
    from controller.cli.bench import run_bench

    run_bench(parts, quick=quick, as_json=as_json)


def main() -> None:
    sys.coinit_flags = 0  # type: ignore[attr-defined]  # bleak needs Windows' COM multi-threaded
    # Read as numpy and OpenCV load. Their workers spin between our small jobs, and save nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    # Searching our modules for garbage, as they load and at the end, took 0.2 s of each command.
    gc.set_threshold(5000)
    atexit.register(gc.freeze)
    prepare_output()
    with reporting_errors():
        cli(prog_name=starter(), standalone_mode=False)
