"""A tall robot hides a low one from a camera on a desk. No robot may drive unseen for that."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from calibration.mat import Mat
from calibration.parallax import Parallax
from calibration.pose import Pose
from calibration.shadows import Solid
from controller.core.grid import Cell
from controller.motion.choreography import Action
from controller.motion.faults import InTheWay, NeedsPerson
from controller.motion.freshness import Freshness
from controller.motion.hiding import Shadows
from controller.table.simulation import Simulation
from tests.support.desks import desk_table
from tests.support.tables import is_on, open_game, open_table, perform, place, truth, until
from tests.support.virtual import virtual
from vision.sightings import Sighting

MAT, EYE = Mat.cornered(6, 6, 250), (625.0, -1200.0, 850.0)
ALL_CELLS = {Cell(column, row) for column in range(6) for row in range(6)}
TALL, LOW = Solid(MAT.centre(2, 4, 90), 105, 165), Solid(MAT.centre(2, 5), 78, 45)
TURN = LOW.pose, LOW.pose


def test_only_a_taller_robot_on_the_cameras_side_hides_another():
    assert TALL.hides(LOW, EYE)
    assert not TALL._replace(height_mm=45).hides(LOW, EYE)
    assert not TALL.at(MAT.centre(3, 5)).hides(LOW, EYE)
    assert not TALL.at(LOW.pose).hides(LOW.at(TALL.pose), EYE)
    assert not TALL.hides(LOW, (625.0, 750.0, 2100.0))


def test_tags_that_stick_out_hide_and_are_hidden_from_higher_up():
    eye = (625.0, -500.0, 2600.0)
    assert not TALL.hides(LOW, eye)
    assert TALL._replace(off_centre_mm=25).hides(LOW, eye)
    assert TALL.hides(LOW._replace(off_centre_mm=25), eye)


def test_a_second_camera_that_sees_it_is_enough():
    robots = {"tall": TALL, "low": LOW}
    assert Shadows(MAT, [EYE], robots).screens("low", TURN) == ["tall"]
    assert Shadows(MAT, [EYE, (625.0, 2700.0, 850.0)], robots).screens("low", TURN) == []


def test_steps_aside_use_only_free_cells():
    shadows = Shadows(MAT, [EYE], {"tall": TALL, "low": LOW})
    assert [it.to for it in shadows.steps_aside("low", TURN, {Cell(1, 4)})] == [Cell(1, 4)]
    assert shadows.steps_aside("low", TURN, {Cell(2, 5)}) == []
    assert Cell(2, 5) not in [it.to for it in shadows.steps_aside("low", TURN, ALL_CELLS)]


@pytest.mark.parametrize(("eye_mm", "answered"), [(EYE, False), ((625.0, 750.0, 2100.0), True)])
def test_a_far_tags_noise_is_no_answer_to_a_command(eye_mm, answered):
    seen = Sighting(LOW.pose, 0.0, 0, 4.0, parallax=Parallax(eye_mm, 45, 45, 3))
    freshness = Freshness()
    freshness.see(seen)
    freshness.started(0.0)
    freshness.see(replace(seen, pose=LOW.pose.advanced(4), time_s=0.3))
    assert freshness.is_proven is answered


def step(name, origin, to):
    return Action(name, place(origin).cell, place(to).cell, place(to).facing)


@asynccontextmanager
async def hidden_blue(obstacles=()):
    """Red, a Dash, has driven to C5, where it hides blue, a Root, on C6."""
    config, view = desk_table(["dash", "root"], 2, height_mm=850)
    game = open_game(["B5 east", "C6 east"], obstacles=obstacles)
    simulation = Simulation(config.mat, 2, [view])
    names = {it: it for it in config.robots}
    async with open_table(config, game, names, simulation=simulation) as table:
        await table.connect()
        await table.coordinator.warm_up()
        await perform(table, [], places=game.places)
        await perform(table, [step("red", "B5 east", "C5 east")])
        await asyncio.sleep(3)
        assert unseen_s(table) > 3
        yield table
        assert not simulation.referee.fouls


def unseen_s(table):
    return asyncio.get_running_loop().time() - table.localizer.tracks["blue"].latest.time_s


def limiter(table, name):
    return next(it for it in table.monitor.limiters if it.name == name)


def body(table, name):
    return truth(table, name).emulator.body


@virtual
async def test_the_tall_one_steps_aside_and_comes_back_and_the_low_one_never_drives_unseen():
    async with hidden_blue() as table:
        move, blind_s = (
            asyncio.ensure_future(perform(table, [step("blue", "C6 east", "D6 east")])),
            [],
        )
        while not move.done():
            await asyncio.sleep(0.01)
            blind_s += [unseen_s(table)] * body(table, "blue").powered
        await move
        assert 0 < max(blind_s) < 0.5
        assert is_on(table, "blue", place("D6 east")) and is_on(table, "red", place("C5 east"))


@virtual
async def test_a_hidden_robot_gets_no_power_even_if_it_is_told_to_go():
    async with hidden_blue() as table:
        pilot, was = table.fleet.robots["blue"], truth(table, "blue").pose
        with pytest.raises(NeedsPerson, match="cannot see blue"):
            await pilot.go_to(table.coordinator.pose_of(place("D6 east")))
        assert truth(table, "blue").pose == was


@virtual
async def test_nobody_drives_into_a_hidden_robot():
    async with hidden_blue() as table:
        start, end = (table.coordinator.pose_of(place(it)) for it in ("C5 north", "C6 north"))
        with pytest.raises(InTheWay):
            limiter(table, "red").begin(start, 0.2, end)


@virtual
async def test_a_hidden_robot_that_was_taken_away_is_missed_once_its_place_shows():
    async with hidden_blue() as table:
        truth(table, "blue").covered = True
        with pytest.raises(NeedsPerson, match="cannot see blue"):
            await perform(table, [step("red", "C5 east", "D5 east")])


@pytest.mark.parametrize("doubt", ["put by hand", "no picture"])
@virtual
async def test_a_hidden_pose_is_not_believed_when_there_is_reason_to_doubt_it(doubt):
    async with hidden_blue() as table:
        track = table.localizer.tracks["blue"]
        assert table.config.mat.cell_under(track.hidden_pose) == (2, 5)
        if doubt == "put by hand":
            table.fleet.robots["blue"].was_put(Pose(0, 0, 0))
        else:
            table.localizer.cameras[0].blind = True
        await asyncio.sleep(3)
        assert track.hidden_pose is None


@virtual
async def test_a_robot_that_is_moved_while_it_stands_aside_does_not_drive_back_over_obstacles():
    obstacles = ["B3", "C3", "D3"]
    async with hidden_blue(obstacles) as table:
        move = asyncio.ensure_future(perform(table, [step("blue", "C6 east", "D6 east")]))
        await until(lambda: body(table, "blue").powered)
        body(table, "red").place(table.coordinator.pose_of(place("C1 north")))
        visited = set()
        while not move.done():
            await asyncio.sleep(0.02)
            visited.add(str(Cell(*table.config.mat.cell_under(truth(table, "red").pose))))
        await move
        assert not visited & set(obstacles)
        assert is_on(table, "red", place("C5 east"))


@virtual
async def test_a_spare_robot_counts_while_it_is_hidden_but_does_not_come_back_as_a_ghost():
    async with hidden_blue() as table:
        monitor, red = table.monitor, table.fleet.robots["red"]
        monitor.dismiss("blue")
        limiter(table, "red").floor = 0  # the real one, where spares stand
        assert [it.name for it in monitor.occupancy.bystanders(0)] == ["blue"]
        truth(table, "blue").covered = True
        for cell in ("B5 east", "C5 east"):
            await red.go_to(table.coordinator.pose_of(place(cell)))
            assert monitor.occupancy.bystanders(0) == []
