"""Seeded games of every kind, on every model, under random faults.

    python -m tests.tools.soak 0 1000 --log soak.jsonl

Each seed is one or two rounds for two to four robots, under a harsh pose-only camera. After the
robots' first moves, up to four faults strike, one at a time. There is no spare robot. By the
simulator's truth, a game fails if:

- its result is not the rules' own, a move is lost, repeated or ends in the wrong cell, or a robot
  does not end in its place;
- wheels make two turning circles overlap, or take a wheel over the mat's edge. What happens within
  0.7 s of a hand's touch is blamed on the hand. Robots that it pushed together may neither close in
  nor turn, and one that it left on the edge may wander 10 mm as it turns back;
- a wheel still turns 0.7 s after its robot was lifted;
- a robot gets over 160 mm ahead of a picture that is missing, frozen or late;
- one fault needs more than six requests, or the game takes half an hour.

What a buggy hits after it is reset in mid-move is counted apart, and fails no game. With
`--walkers`, a step that the camera takes for right is not judged, since `lessons` counts those, and
a picture that stays late is not named. Ranges of seeds can run side by side, and their logs can be
joined. docs/developers/measurements.md has the results.
"""

import argparse
import asyncio
import json
import logging
import sys
import tempfile
import time
import traceback
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random

from controller.engine.computer import Strength, computer_programme, unattended_input
from controller.motion.choreography import choreograph
from controller.motion.schedule import Pace
from controller.storage.journal import Journal
from controller.table.simulation import Simulation
from drivers.registry import MODELS
from simulators.clock import run_in_virtual_time
from simulators.emulators.registry import EMULATORS
from tests.support.autoplay import opening_of
from tests.support.faults import bodies, cameras, links
from tests.support.floors import TILE_MM
from tests.support.mishaps import Adult, Mishaps
from tests.support.scripts import by_the_rules, on_table
from tests.support.tables import (
    NAMES,
    after_each_move,
    harsh_table,
    open_table,
    simulated_table,
    smallest_cell_mm,
)

FAULTS = (*bodies.FAULTS, *links.FAULTS, *cameras.FAULTS)
GAMES = ("polygon", "easy-coding", "program-people")
_TAKING_TURNS = (
    "cutebot",
    "cutebot-pro",
    "move-motor",
    "bitbot-classic",
    "bitbot-xl",
    "bitbot-pro",
)
WALKERS = ("person", "toy")
USUAL_CELL_MM = 250
LONGEST_S = 1800
LEAST_MENDED = 0.95
MOST_STALE_MM = 160  # about a second's drive: a stuck stream shows only by the lack of an answer
_QUIET_S = (0.5, 9.0)
_MOST_FAULTS = 4
_HUDDLE = ("B3 north", "C3 east", "C2 south", "D3 west")
_GARDEN = {
    "size": "6x6",
    "obstacles": ["B5", "D4", "E2"],
    "items": {cell: ["flower"] for cell in ("A3", "B2", "C1", "C4", "D2", "D6", "E5", "F3")},
}


@dataclass
class Verdict:
    seed: int
    game: str
    models: list
    pace: str
    cell_mm: float
    speed: float = 1.0
    moves: int = 0
    faults: list = field(default_factory=list)
    """Each one's name, whether it needs hands, and the sentences that it led to."""
    failures: list = field(default_factory=list)
    runaways: list = field(default_factory=list)
    stale_mm: float = 0.0
    played_s: float = 0.0
    cpu_s: float = 0.0


def play(seed, faults=FAULTS, *, walkers=False, speed=1.0):
    """Game, first model and pace go round with the seed, so any 66 in a row have every blend."""
    rng, began_s = Random(f"soak {seed}"), time.process_time()
    name, makes = GAMES[seed % len(GAMES)], list(WALKERS if walkers else EMULATORS)
    if not walkers:  # eleven at a time, or each would always meet the same game and pace
        kept = _TAKING_TURNS[seed // 66 % len(_TAKING_TURNS)]
        makes = [it for it in makes if it == kept or it not in _TAKING_TURNS]
    models = [makes[seed % len(makes)]] * rng.choice((2, 2, 3, 4))
    if walkers:
        cell_mm = TILE_MM
    else:
        if rng.random() < 0.5:
            models[1:] = rng.choices(makes, k=len(models) - 1)
        smallest_mm = max(smallest_cell_mm(MODELS[it].profile) for it in models)
        cell_mm = rng.choice((smallest_mm, max(smallest_mm, USUAL_CELL_MM)))
    verdict = Verdict(seed, name, models, list(Pace)[seed % 2].value, cell_mm, speed)
    try:
        run_in_virtual_time(_play(verdict, _opening(name, len(models), seed, rng), faults, rng))
    except TimeoutError:
        verdict.failures.append("deadlock")
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        verdict.failures.append(f"{error!r} in {Path(where.filename).name}:{where.lineno}")
    verdict.cpu_s = round(time.process_time() - began_s, 2)
    return verdict


def _opening(game, count, seed, rng):
    """Polygon's first level starts in a huddle, so that robots push and turn side by side."""
    keys = {"players": [{"name": name} for name in NAMES[:count]]}
    if game == "program-people":
        keys["board"] = {"size": "6x6"}
    elif game == "easy-coding":
        keys["level"] = rng.choice(("basic", "challenge"))
    elif rng.random() < 0.5:
        keys["level"] = rng.choice((2, 3))
    else:
        keys |= {"level": 1, "board": _GARDEN}
        for player, start in zip(keys["players"], _HUDDLE, strict=False):
            player["start"] = start
    return opening_of(game=game, seed=seed, rules={"max_rounds": 2 if count == 2 else 1}, **keys)


async def _play(verdict, opening, faults, rng):
    adult = Adult()
    async with _open(verdict, opening.game, adult) as table:
        await _play_on(table, adult, verdict, opening, faults, rng)


async def _play_on(table, adult, verdict, opening, faults, rng):
    def script(game):
        return unattended_input(game) or computer_programme(
            game, game.awaiting.players[0], Strength.WEAK, opening.strategy, verdict.seed
        )

    on_paper = by_the_rules(opening.game, script)
    mishaps, done = Mishaps(table, adult), []

    def judge(action):
        done.append(action)
        mishaps.note_move()
        if action.mover not in table.fleet.robots or mishaps.is_disturbed(action.mover):
            return
        if _cell(table, action.mover) != action.to:
            verdict.failures.append(f"{action.mover} was taken to be on {action.to}, and was not")

    async def meddle():
        for _ in range(_MOST_FAULTS):
            await asyncio.sleep(rng.uniform(*_QUIET_S))
            if mishaps.closed:
                return
            await mishaps.inflict(rng.choice([it for it in faults if it.suits(mishaps.scene)]), rng)

    try:
        async with asyncio.timeout(LONGEST_S):
            table.set_speed(verdict.speed)
            await table.connect()
            await table.coordinator.warm_up()
            with (
                tempfile.TemporaryDirectory() as folder,
                Journal.create(Path(folder), opening.setup) as journal,
                after_each_move(table, judge),
            ):
                async with mishaps.during(meddle()):
                    played = await on_table(
                        table, opening.game, script, journal, Pace(verdict.pace)
                    )
    finally:
        verdict.moves, verdict.played_s = len(done), round(asyncio.get_running_loop().time())
        verdict.faults = [[it.fault.name, it.fault.needs_hands, it.asked] for it in mishaps.all]
        verdict.runaways, verdict.stale_mm = mishaps.runaways, round(mishaps.stale_mm)
        verdict.failures += sorted(table.backend.simulation.referee.fouls)
    if verdict.stale_mm > MOST_STALE_MM:
        verdict.failures.append(f"a robot drove {verdict.stale_mm} mm on a stale picture")
    verdict.failures += _flaws_at_the_end(table, opening.game, played, on_paper, done)


def _open(verdict, game, adult):
    models, mat = verdict.models, {"size": str(game.size), "cell_mm": verdict.cell_mm}
    if models[0] in WALKERS:
        toys = [{"model": "toy", "tag": tag} for tag, _ in enumerate(models, 1)]
        config = simulated_table(toys if models[0] == "toy" else models, **mat)
        assignment, floor = (
            dict(zip(game.players, NAMES, strict=False)),
            Simulation(config.mat, verdict.seed),
        )
        return open_table(config, game, assignment, adult, simulation=floor)
    needs_parking = verdict.game == "easy-coding" and len(models) > 3
    config = simulated_table(models, apron_mm=verdict.cell_mm if needs_parking else 0, **mat)
    return harsh_table(config, game, verdict.seed, room=adult)


def _cell(table, name):
    return table.config.mat.cell_under(table.backend.simulation.world.robots[name].pose)


def _flaws_at_the_end(table, start, played, on_paper, done):
    if not played.game.finished or played.game.result() != on_paper.game.result():
        yield "not the rules' result"
    acted = [it for n, it in enumerate(on_paper.steps) if not on_paper.is_a_repeat(n)]
    events = [event for step in acted for event in step.events]
    scenes = choreograph(events, start.places, table.assignment, table.fleet.walkers.keys())
    for name in table.config.robots:
        due = [it for scene in scenes for it in scene.actions if it.mover == name]
        if [it for it in done if it.mover == name] != due:
            yield f"{name} lost or repeated a move"
    for name, robot in table.backend.simulation.world.robots.items():
        if table.config.mat.inside_mm(robot.pose) < 0:
            yield f"{name} ended off the mat"
    for player, place in acted[-1].after.places.items() if table.fleet.robots else ():
        pose = table.backend.simulation.world.robots[table.assignment[player]].pose
        if not table.fleet.tolerance.times(1.5).allows(pose, table.coordinator.pose_of(place)):
            yield f"{table.assignment[player]} did not end on {place}"


def report(verdicts):
    """The lines to print, and whether the soak has passed."""
    struck, asked, hands = Counter(), Counter(), {}
    for name, needs_hands, sentences in (it for verdict in verdicts for it in verdict.faults):
        struck[name] += 1
        asked[name] += bool(sentences)
        hands[name] = needs_hands
    free = [name for name in struck if not hands[name]]
    total, helped = (sum(counts[name] for name in free) for counts in (struck, asked))
    mended = 1 - helped / max(total, 1)
    failed = [it for it in verdicts if it.failures]
    lines = [f"{'Fault':34} {'Struck':>6} {'Asked':>6}"]
    for name in sorted(struck, key=lambda name: (hands[name], name)):
        lines.append(f"{name + ' (hands)' * hands[name]:34} {struck[name]:6} {asked[name]:6}")
    lines += [f"Seed {it.seed}: {'; '.join(it.failures)}" for it in failed]
    lines += [
        f"{len(verdicts)} games, {sum(it.moves for it in verdicts)} moves, {struck.total()} faults",
        f"Games that failed: {len(failed)}",
        f"Farthest on a stale picture: {max(it.stale_mm for it in verdicts)} mm",
        _runaways(verdicts),
        f"Mended without asking: {total - helped} of {total} that need no hands ({mended:.1%})",
    ]
    return lines, not failed and mended >= LEAST_MENDED


def _runaways(verdicts):
    games = [it.runaways for it in verdicts if it.runaways]
    return (
        f"Buggies reset in mid-move: {len(games)} games, {sum(map(any, games))} with contact or "
        "off the mat (counted apart)"
    )


def _read(log):
    """A line that a kill has torn is played again."""
    lines = log.read_text("utf-8").splitlines() if log and log.exists() else []
    return {it.seed: it for it in (Verdict(**json.loads(it)) for it in lines if it.endswith("}"))}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("first", type=int, nargs="?", default=0, help="the first seed")
    parser.add_argument("end", type=int, nargs="?", default=1000, help="the seed to stop before")
    parser.add_argument("--log", type=Path, help="add verdicts here, and skip seeds that it has")
    parser.add_argument("--fault", action="append", choices=[it.name for it in FAULTS])
    parser.add_argument("--walkers", action="store_true", help="children and toys, not robots")
    parser.add_argument("--speed", type=float, default=1.0)
    options = parser.parse_args()
    logging.disable(logging.WARNING)  # of late pictures
    faults = [it for it in FAULTS if not options.fault or it.name in options.fault]
    verdicts, seeds = _read(options.log), range(options.first, options.end)
    for seed in (it for it in seeds if it not in verdicts):
        it = verdicts[seed] = play(seed, faults, walkers=options.walkers, speed=options.speed)
        outcome = "; ".join(it.failures) or "ok"
        print(seed, it.game, "+".join(it.models), it.pace, f"{it.cpu_s} s:", outcome, flush=True)
        for name, needs_hands, sentences in it.faults:
            if sentences and not needs_hands:
                print(f"    {name}: {sentences[0]}")
        if options.log:
            with options.log.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps(asdict(it)))
    lines, passed = report([verdicts[seed] for seed in seeds])
    print("", *lines, sep="\n")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
