"""CPU time of each feature that needs no robot or camera, on a usual input and a tenfold one.

    python -m tests.tools.feature_times [PART...]

The parts are `commands`, `class` and each game's name. Commands are timed with their start-up,
which Windows does not report. The console's times include its client's.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import chdir, contextmanager
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory

from controller.classroom.ladder import ladder
from controller.classroom.school_class import SchoolClass
from controller.core.grid import Size
from controller.engine.computer import Strength
from controller.session.history import History
from controller.storage.archive import games_folder
from controller.storage.class_file import Try, new_class_path
from controller.storage.game_file import load_game
from controller.storage.journal import Journal
from tests.support.console import running_console

GAMES = {"polygon": 1, "easy-coding": "challenge", "program-people": None}  # with their levels
PLAYERS = [{"name": it} for it in ("Ada", "Ben", "Cem", "Dia")]
ROUNDS, SAVED_GAMES, TRIES, CODE_LINES = 8, 10, 36_000, 10  # a lesson, a term, a year, an answer
SIDES = {1: 8, 10: 26}
LAYOUTS = ("light", "tiles", "sheet", "plain", "anchors")

times_s = defaultdict(list)


@contextmanager
def timed(name):
    before_s = time.process_time() + sum(os.times()[2:4])
    yield
    times_s[name].append(time.process_time() + sum(os.times()[2:4]) - before_s)


def command(line):
    with timed(line):
        words = [sys.executable, "-m", "floorbots", *line.split()]
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def ask(line, about, name, /, **arguments):
    with timed(f"console, {about}: {name}"):
        line.send(name, **arguments)


def write_game(name, times):
    """Its set-up, a file with written rounds, and a journal that ends before the last round."""
    rules = {"target": 999, "max_rounds": ROUNDS * times + 1, "minutes": "none"}
    side = min(SIDES[times], 15) if name == "program-people" else SIDES[times]
    board, players = {"size": f"{side}x{side}"}, PLAYERS
    if name == "polygon":
        cells = islice(Size(side, side).cells(), 2, None, 9)
        board["items"] = {str(it): ["flower"] * 5 for it in cells}
        players = [it | {"start": f"A{2 * n + 1} east"} for n, it in enumerate(PLAYERS)]
    game = {"game": name, "seed": 77, "rules": rules, "board": board, "players": players}
    game |= {"level": GAMES[name]} if GAMES[name] else {}
    Path(f"{name}.yaml").write_text(json.dumps(game))
    plan = load_game(f"{name}.yaml")
    if name == "program-people":  # whose strong teams would soon have no platform left
        plan = replace(plan, computers=dict.fromkeys(plan.game.players, Strength.RANDOM))
    with Journal.create(games_folder(), plan.setup) as journal:
        history = History(plan.game, journal=journal)
        while history.game.round <= ROUNDS * times:
            history.add(plan.autoplay_input(history.game))
    shutil.copy(journal.path, f"{name}.jsonl")
    return game, journal.path


def time_game(name, times):
    game, journal = write_game(name, times)
    command(f"run {name}.yaml --autoplay --json")
    command(f"replay {name}.jsonl --json")
    command(f"replay {name}.jsonl --export {name}-written.yaml")
    command(f"run {name}-written.yaml")
    if name == "easy-coding":
        command(f"solve {name}-written.yaml")
    with running_console() as console:
        teacher = console.teacher
        ask(teacher, name, "resume", table="screen")
        teacher.send("sit", player="Ada")
        ask(teacher, name, "draft", blocks=["left"])
        for it in "hint", "preview", "undo-preview", "replay", "summary":
            ask(teacher, name, it)
        ask(teacher, name, "undo", what="round")
        ask(teacher, name, "close")
        for number in range(SAVED_GAMES):
            shutil.copy(journal, journal.with_stem(f"{name}-{number}"))
        ask(teacher, name, "past-games")
        ask(teacher, name, "past-game", file=journal.name)  # which certificates are made from
        ask(teacher, name, "past-replay", file=journal.name, step=50)
        ask(teacher, name, "check", game=game)
        ask(teacher, name, "print-estimate", game=game)
        ask(teacher, name, "new", game=game, table="screen")
        teacher.send("close")


def time_class(times):
    school_class = SchoolClass(new_class_path("4b"))
    pupils = school_class.add(f"Child {it}" for it in range(30))
    work = islice(zip(cycle(pupils), cycle(ladder())), TRIES * times)
    school_class.note([Try(child=a.id, mission=b, cards=("up",) * 5, stars=1) for a, b in work])
    del school_class
    command("report 4b --out 4b.csv")
    with running_console() as console:
        teacher, tablet = console.teacher, console.line(code=console.code)
        ask(
            teacher, "class", "class-read", text="\n".join(f"Child, {it}" for it in ascii_uppercase)
        )
        ask(teacher, "class", "class-open", name="4b")
        ask(tablet, "class", "missions-join", children=[0])
        ask(tablet, "class", "draft", blocks=["up"])
        for it in "hint", "mission-try":
            ask(tablet, "class", it)
        ask(teacher, "class", "class-add", children=["Eli"])
        ask(teacher, "class", "class-rename", child=1, name="Fay")
        ask(teacher, "class", "class-delete-child", child=2)
        for it in "class-report", "class-csv":
            ask(teacher, "class", it)
        ask(teacher, "class", "class-new", name="4c", children=["Gus", "Hana"])


def time_commands(times):
    Path("code.py").write_text("for step in range(1):\n    up()\n" * (CODE_LINES * times // 3))
    game = {"game": "easy-coding", "players": PLAYERS}
    game["board"] = {"size": f"{SIDES[times]}x{SIDES[times]}"}
    Path("kit.yaml").write_text(json.dumps(game))
    for line in "--version", "missions", f"missions {next(iter(ladder()))} --code code.py":
        command(line)
    for layout in LAYOUTS:
        command(f"print kit.yaml --robots toio --layout {layout} --out {layout}")


if __name__ == "__main__":
    parts = {"commands": time_commands, "class": time_class}
    parts |= {it: partial(time_game, it) for it in GAMES}
    for part in sys.argv[1:] or parts:
        for times in SIDES:
            with TemporaryDirectory() as folder, chdir(folder):
                os.environ["FLOORBOTS_HOME"] = folder
                parts[part](times)
        for name, (usual_s, tenfold_s) in times_s.items():
            print(f"{usual_s:7.3f} s {tenfold_s:7.3f} s  {name}", flush=True)
        times_s.clear()
