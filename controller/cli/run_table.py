"""`floorbots run --table`."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from controller.cli.exits import BAD_INPUT, NEEDS_PERSON, Failure, interruptible
from controller.cli.keyboard import Keyboard
from controller.cli.output import say, tell
from controller.cli.recorder import Recorder
from controller.cli.run import print_result, start_match, watching
from controller.files.game_file import GameFile, load_game
from controller.files.home import home
from controller.files.table_file import load_table
from controller.files.table_robots import PERSON
from controller.files.table_store import find_table
from controller.games.engine import AwaitingOutcome, Game, Input
from controller.games.events import Event
from controller.match import simulation
from controller.match.cast import built_in_table, cast_robots
from controller.match.journal import Journal
from controller.match.links import calibrations
from controller.match.match import Consult, Match
from controller.match.rig import Rig
from controller.motion.faults import NeedsPerson, put_request
from controller.motion.schedule import Pace


def run_on_table(
    path: Path,
    table_name: str,
    pace: str,
    record: Path | None,
    *,
    realtime: bool,
    autoplay: bool,
    as_json: bool,
) -> None:
    game_file = load_game(path)
    game = game_file.game
    table = built_in_table(game_file) if table_name == "sim" else load_table(find_table(table_name))
    cast = cast_robots(game_file, table)
    all_simulated = all(table.robots[name].simulated for name in cast.values())
    pretend = all_simulated or table.practice_room is not None
    virtual_time = pretend and not realtime

    async def play() -> Match:
        store = None if table.simulated else calibrations(table.practice_room)
        keyboard = Keyboard(listening=not pretend, as_json=as_json)
        rig = Rig(table, cast, game, keyboard, store)
        if record and not (rig.lookout.cameras and (table.simulated or not all_simulated)):
            raise Failure(BAD_INPUT, "--record needs a camera, and this table has none to record.")
        with ExitStack() as stack:
            recorder = (
                stack.enter_context(Recorder(record, rig, not virtual_time)) if record else None
            )
            journal = stack.enter_context(Journal.create(home() / "games", game_file.setup))
            try:
                async with rig.running(keyboard.yes_or_no if keyboard.present else None):
                    await _brief_the_room(rig, keyboard, as_json)
                    styles = {p: "rgb({},{},{})".format(*rig.colours[n]) for p, n in cast.items()}
                    typing = keyboard.present and bool(rig.stage.walkers)
                    show = stack.enter_context(watching(game, as_json, styles, typing=typing))

                    def watch(game: Game, events: Sequence[Event]) -> None:
                        show(game, events)
                        if recorder:
                            recorder.show(game, events)

                    watch(game, ())
                    match = start_match(game_file, autoplay, watch)
                    consult = _real_throws(game_file, rig, keyboard)
                    await match.play_on(rig.stage, cast, journal, Pace(pace), consult)
            except NeedsPerson as fault:
                saved = f"The game so far is saved in {journal.path}."
                raise Failure(NEEDS_PERSON, f"{fault}\n{saved}") from fault
        return match

    print_result(simulation.run(interruptible(play()), virtual_time=virtual_time), as_json)


async def _brief_the_room(rig: Rig, keyboard: Keyboard, as_json: bool) -> None:
    if not as_json:
        say(", ".join(f"{player} has {name}" for player, name in rig.cast.items()) + ".")
    if rig.unseen:
        await keyboard.confirm(put_request(rig.unseen))
    if not as_json and rig.robots.keys() & rig.lookout.tracks:
        say("The robots try their wheels, then go to their places.")
    walkers = {name for name, walker in rig.stage.walkers.items() if not walker.simulated}
    if walkers and keyboard.present:
        tell("Press Enter to confirm a command that has been carried out.")
    elif walkers - rig.lookout.tracks.keys():
        tell("With no camera and no terminal to confirm them, commands are only listed.")


def _real_throws(game_file: GameFile, rig: Rig, keyboard: Keyboard) -> Consult:
    async def consult(game: Game) -> Input | None:
        assert isinstance(game.awaiting, AwaitingOutcome)
        thrower = rig.table.robots[rig.cast[game.awaiting.player]]
        if thrower.model != PERSON or thrower.simulated or game_file.written_outcome(game):
            return None
        return await keyboard.throw(game)

    return consult
