"""Five simulated children follow random commands, and get many wrong on purpose.

A wrong step counts as missed if the child is still wrong when their next command comes.
`pytest -m long -s -k wrong_steps` prints the figures.
"""

import asyncio
from collections import Counter
from random import Random

import pytest

from controller.files.game_file import read_opening
from controller.games.grid import Place
from controller.match.rig import Rig
from controller.match.simulation import Simulation
from controller.motion.choreography import Action
from controller.motion.facilitator import Occasion
from simulators.clock import run_in_virtual_time
from simulators.optics import Viewpoint
from tests.rigs.tables import NAMES, Room, document, perform, simulated_table

MISTAKE_RATE = 0.4
QUESTIONS = (Occasion.CORRECTION, Occasion.REMINDER)


class Observer(Room):
    """Notes with each call whether the child deserved it."""

    def __init__(self):
        super().__init__()
        self.rig = None

    def is_right(self, name, place):
        return self.rig.simulation.world.walkers[name].tile_pose == self.rig.stage.pose_of(place)

    def announce(self, call):
        self.calls.append((call, self.is_right(call.who, call.place)))


def random_command(rng, name, places, size):
    cell, facing = places[name]
    while True:
        if rng.random() < 0.4:
            return Action(
                name, cell, cell, rng.choice([facing.left, facing.right, facing.opposite])
            )
        way, tiles = rng.choice([(facing, 1), (facing, 1), (facing, 2), (facing.opposite, 1)])
        path = [cell]
        for _ in range(tiles):
            path.append(path[-1].towards(way))
        others = {place.cell for place in places.values()}
        if size.holds(path[-1]) and others.isdisjoint(path[1:]):
            return Action(name, cell, path[-1], facing)


async def lesson(seed, commands, rendered):
    rng, size = Random(seed), ("10x10", "12x12", "15x15")[seed % 3]
    players = [{"name": name} for name in NAMES]
    game = read_opening(document(game="program-people", board={"size": size}, players=players)).game
    table = simulated_table(["person"] * 5, size=size, cell_mm=305)
    simulation = Simulation(table.mat, seed, [Viewpoint.corner(table.mat, rng, seed % 4)])
    room, tally = Observer(), Counter()
    rig = room.rig = Rig(
        table, {it: it for it in NAMES}, game, room, None, simulation, rendered=rendered
    )
    cells = rng.sample(list(game.size.cells()), 5)
    starts = {
        name: Place(cell, game.places[name].facing) for name, cell in zip(NAMES, cells, strict=True)
    }
    async with rig.running():
        await perform(rig, [], places=starts)
        for turn in range(commands):
            name = NAMES[turn % 5]
            child, action = (
                simulation.world.walkers[name],
                random_command(rng, name, rig.stage.places, game.size),
            )
            if not room.is_right(name, rig.stage.places[name]):
                tally["missed"] += 1
                child.go_to(rig.stage.pose_of(rig.stage.places[name]))  # so that it counts once
                await asyncio.sleep(8)
            child.mistake_rate, mistakes = MISTAKE_RATE, child.mistakes
            room.calls.clear()
            await perform(rig, [action])
            tally["commands"] += 1
            tally["wrong"] += child.mistakes - mistakes
            for call, right in room.calls:
                if call.occasion in QUESTIONS:
                    tally["questioned" if right else "caught"] += 1
                    tally["caught late"] += call.who != name and not right
                tally["hidden"] += call.occasion is Occasion.UNSEEN
    return tally


@pytest.mark.parametrize(
    ("seeds", "commands", "rendered"),
    [
        (1, 15, False),
        pytest.param(2, 50, False, marks=pytest.mark.long),
        pytest.param(12, 50, True, marks=pytest.mark.long),
    ],
)
def test_wrong_steps_are_caught_and_right_ones_are_not_questioned(seeds, commands, rendered):
    tally = Counter()
    for seed in range(seeds):
        tally += run_in_virtual_time(lesson(seed, commands, rendered))
    print(f"\n{'rendered' if rendered else 'pose-only'}: {dict(tally)}")
    visible = tally["caught"] + tally["missed"]
    assert visible > 0.75 * tally["wrong"]
    assert tally["caught"] >= 0.99 * visible
    assert tally["questioned"] < 0.01 * tally["commands"]
