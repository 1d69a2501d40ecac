"""Simulated tables for tests: a game, its robots and their truth, in a few lines."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

from calibration.pose import Pose
from controller.core.errors import RuleError
from controller.core.grid import Cell, Facing, Place
from controller.core.tasks import run_all
from controller.engine.game import AwaitingTurn, NextTurn, Programme
from controller.motion.batch import MoveBatch, MoveDone
from controller.motion.choreography import Scene
from controller.motion.schedule import Pace
from controller.storage.document import Document
from controller.storage.game_file import read_opening
from controller.storage.table_file import read_table
from controller.storage.table_robots import RobotEntry
from controller.table.assignment import printed_cell_mm, roomy_mm
from controller.table.backend import Backend
from controller.table.links import connect, free
from controller.table.simulation import Simulation
from controller.table.table import Table
from simulators.optics import Viewpoint

NAMES = ("red", "blue", "green", "gold", "purple")


def place(text):
    cell, facing = text.split()
    return Place(Cell(ord(cell[0]) - ord("A"), int(cell[1:]) - 1), Facing(facing))


def document(**content):
    return Document.of(content, Path("test.yaml"), line=1)


def open_game(starts, *, size="6x6", obstacles=(), level=1, **rules):
    """Polygon with a player named after each robot, and an item that nobody needs to fetch."""
    board = {
        "size": size,
        "obstacles": list(obstacles),
        "items": {starts[0].split()[0]: ["flower"]},
    }
    players = [{"name": name, "start": start} for name, start in zip(NAMES, starts, strict=False)]
    return read_opening(
        document(game="polygon", level=level, board=board, players=players, rules=rules)
    ).game


def smallest_cell_mm(profile):
    """For several robots of this model, as the print kit should choose it."""
    return printed_cell_mm(roomy_mm(profile.turning_circle_mm))


def simulated_table(models, *, size="6x6", cell_mm=250, apron_mm=0, camera=True):
    return read_table(
        document(
            simulated=True,
            mat={"size": size, "cell_mm": cell_mm, "apron_mm": apron_mm},
            robots={
                name: model if isinstance(model, dict) else {"model": model}
                for name, model in zip(NAMES, models, strict=False)
            },
            **({} if camera else {"cameras": []}),
        )
    )


class Room:
    """A facilitator who notes what is announced, and helps only if given a way to."""

    present = False

    def __init__(self, helper=None):
        self.calls = []
        self._helper = helper

    def announce(self, call):
        self.calls.append(call)

    async def ask(self, trouble):
        if self._helper is None:
            raise trouble
        await self._helper(str(trouble))


@asynccontextmanager
async def open_table(config, game, assignment, room=None, **backend):
    """On the caller's loop, with the game set up and nothing connected yet."""
    backend = partial(Backend, **{"rendered": False} | backend)
    async with Table(config, room or Room(), backend=backend).open() as table:
        table.set_game(game, assignment)
        yield table


def harsh_table(config, game, seed, *, poses=None, prepare=None, **options):
    """Under a harsh camera drawn from the seed. `prepare` may change the world first."""
    tags_mm = [it.tag.size_mm for it in config.robots.values() if isinstance(it, RobotEntry)]
    viewpoint = Viewpoint.draw(config.mat, Random(f"view {seed}"), min([80.0, *tags_mm]))
    simulation = Simulation(config.mat, seed, [viewpoint])
    for name, pose in (poses or {}).items():
        simulation.link(name, config.robots[name], (200, 200, 200), pose)
    if prepare:
        prepare(simulation)
    assignment = dict(zip(game.players, cycle(config.robots)))
    return open_table(config, game, assignment, simulation=simulation, **options)


@asynccontextmanager
async def ready_table(models, starts, seed=1, *, obstacles=(), size="6x6", apron_mm=0, **options):
    """Robots that have learned to drive and stand on their start cells."""
    game = open_game(starts, size=size, obstacles=obstacles)
    config = simulated_table(models, size=size, apron_mm=apron_mm)
    async with harsh_table(config, game, seed, **options) as table:
        await table.connect()
        await table.coordinator.warm_up()
        await perform(table, [], places=game.places)
        yield table


async def perform(table, actions, pace=Pace.TURNS, places=None, handed_over=()):
    """Actions that no game has asked for."""
    places = dict(table.coordinator.places if places is None else places)
    scene = Scene(places, set(handed_over), list(actions))
    await table.coordinator.perform_scene(scene, MoveBatch(places, (), None, pace))


def after_each_move(table, listener, at_rest=False):
    """Within this block, `listener` hears each action that is done, or each that ends `at_rest`."""

    def hear(event):
        if isinstance(event, MoveDone) and not (at_rest and event.drives_on):
            listener(event.action)

    return table.events.listening(hear)


def truth(table, name):
    return table.backend.simulation.world.robots[name]


def is_on(table, name, where):
    return table.fleet.tolerance.allows(truth(table, name).pose, table.coordinator.pose_of(where))


async def until(condition, within_s=60):
    async with asyncio.timeout(within_s):
        while not condition():  # noqa: ASYNC110 - the truth has no events, and time is virtual
            await asyncio.sleep(0.005)


def scattered(mat, cells, rng, room_mm=250):
    """Anywhere and facing any way, each in a circle of `room_mm` that is all on the mat."""
    while True:
        poses = [
            Pose(
                (cell.column + rng.uniform(0.1, 0.9)) * mat.cell_mm,
                (cell.row + rng.uniform(0.1, 0.9)) * mat.cell_mm,
                rng.uniform(0, 360),
            )
            for cell in rng.sample(sorted(cells), 4)
        ]
        apart = all(a.distance_mm(b) > room_mm for i, a in enumerate(poses) for b in poses[:i])
        if apart and all(mat.inside_mm(pose) > room_mm / 2 for pose in poses):
            return dict(zip(NAMES, poses, strict=False))


def random_script(rng, blocks, keep_going):
    """Random legal programmes for as long as `keep_going()` holds at the start of a round."""

    def script(game):
        if isinstance(game.awaiting, AwaitingTurn):
            return NextTurn()
        if not keep_going():
            return None
        while True:
            programme = Programme(game.awaiting.players[0], tuple(rng.choices(blocks, k=4)))
            try:
                game.step(programme)
            except RuleError:
                continue
            return programme

    return script


@asynccontextmanager
async def connected(drivers):
    """Leaving, for whatever reason, stops every robot and frees it."""
    try:
        await run_all(connect(name, driver) for name, driver in drivers.items())
        yield
    finally:
        await free(drivers.values())
