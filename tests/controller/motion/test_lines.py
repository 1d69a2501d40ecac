"""Several cells in a line are one motion, and the way to a start cuts its corners."""

import asyncio
from itertools import pairwise
from random import Random

import pytest

from controller.bench.journeys import _line_and_start_s
from controller.motion.batch import MoveDone, MoveStarted
from controller.motion.choreography import Action
from controller.motion.lines import direct, joined
from controller.motion.schedule import Pace
from tests.support.faults.hand import Hand
from tests.support.tables import is_on, perform, place, ready_table, truth, until
from tests.support.virtual import now_s, virtual


def cell(name):
    return place(f"{name} north").cell


def steps(mover, cells, facing="north"):
    places = [place(f"{it} {facing}") for it in cells.split()]
    return [Action(mover, a.cell, *b) for a, b in pairwise(places)]


async def practise(table, there):
    """A new robot works up to its speed."""
    for where in [place(there), table.coordinator.places["red"]] * 2:
        await perform(table, [], places=table.coordinator.places | {"red": where})


def ways(actions):
    return [f"{it.mover} {it.origin} {it.to}" for it in actions]


def test_only_steps_that_go_on_the_same_way_are_joined():
    actions = steps("red", "A1 A2 A3 A4 A3 A2") + steps("blue", "C1 C2 C3")
    lines = joined(actions, Pace.TURNS, {"red"})
    assert ways(lines) == ["red A1 A4", "red A4 A2", "blue C1 C2", "blue C2 C3"]
    assert lines[0].parts == tuple(actions[:3])


def test_a_line_ends_before_a_cell_where_a_robot_is_parked():
    lines = joined(steps("red", "A1 A2 A3 A4 A5"), Pace.TURNS, {"red"}, {cell("A4")})
    assert ways(lines) == ["red A1 A3", "red A3 A4", "red A4 A5"]


@pytest.mark.parametrize(
    ("pace", "between", "count"),
    [(Pace.TURNS, "C1 C2", 3), (Pace.TOGETHER, "C1 C2", 2), (Pace.TOGETHER, "A3 B3", 3)],
)
def test_a_line_never_overtakes_a_move_that_it_must_wait_for(pace, between, count):
    first, second = steps("red", "A1 A2 A3")
    assert len(joined([first, *steps("blue", between), second], pace, {"red", "blue"})) == count


@pytest.mark.parametrize(
    ("one", "other", "waits"),
    [
        ("A1 A5", "A3 B3", True),
        ("A1 A5", "B1 B5", False),
        ("A3 E3", "C1 C5", True),
        ("A1 D4", "D1 A4", True),
        ("A1 D4", "C2 C2", True),
        ("A1 D4", "D2 E2", False),
    ],
)
def test_lines_wait_for_whatever_they_would_pass_too_near(one, other, waits):
    (red,), (blue,) = steps("red", one), steps("blue", other)
    assert red.waits_for(blue) is blue.waits_for(red) is waits


@pytest.mark.parametrize(
    ("blue", "barred", "expected"),
    [
        ("F1", [], ["red A1 D4"]),
        ("C2", [], ["red A1 B4", "red B4 D4"]),
        ("F1", ["B2", "B3", "C3"], ["red A1 A4", "red A4 D4"]),
    ],
)
def test_corners_are_cut_only_well_clear_of_robots_and_obstacles(blue, barred, expected):
    journey = steps("red", "A1 A2 A3 A4 B4 C4 D4")
    cells = {"red": cell("A1"), "blue": cell(blue)}
    assert ways(direct(journey, cells, set(map(cell, barred)))) == expected


@pytest.mark.parametrize("model", ["mbot", "maqueen", "thymio"])
@virtual
async def test_the_robot_never_rests_and_each_cell_is_told_as_it_passes(model):
    line, heard = steps("red", "B1 B2 B3 B4 B5"), []
    async with ready_table([model, "mbot"], ["B1 north", "C3 north"]) as table:
        robot, mat = truth(table, "red"), table.config.mat
        await practise(table, "B3 north")

        def hear(event):
            if isinstance(event, MoveStarted | MoveDone):
                heard.append((type(event), event.action))
            if isinstance(event, MoveDone):
                assert mat.cell_under(robot.pose) == event.action.to
                assert event.drives_on is (event.action is not line[-1])

        began_s = now_s()
        with table.events.listening(hear):
            await perform(table, line)
        assert now_s() - began_s < 1.15 * 4 * 250 / 150
        assert heard == [(kind, it) for it in line for kind in (MoveStarted, MoveDone)]
        assert is_on(table, "red", place("B5 north"))
        assert not table.backend.simulation.referee.fouls


@pytest.mark.parametrize("stop_at_mm", [300, 480, 700])
@pytest.mark.parametrize("model", ["mbot", "root"])
@virtual
async def test_after_a_stop_in_mid_line_no_step_is_lost_or_repeated(model, stop_at_mm):
    line, done = steps("red", "B1 B2 B3 B4"), []
    async with ready_table([model], ["B1 north"]) as table:
        with table.events.listening(lambda it: isinstance(it, MoveDone) and done.append(it.action)):
            driving = asyncio.ensure_future(perform(table, line))
            await until(lambda: truth(table, "red").pose.y_mm > stop_at_mm)
            table.stop()
            await asyncio.sleep(3)
            assert truth(table, "red").pose.y_mm < stop_at_mm + 80
            table.resume()
            await driving
        assert done == line
        assert is_on(table, "red", place("B4 north"))


@pytest.mark.parametrize("put_on", ["C3 north", "B4 north"])
@pytest.mark.parametrize("model", ["mbot", "root"])
@virtual
async def test_a_robot_that_is_put_elsewhere_in_mid_line_leaves_out_no_cell(model, put_on):
    line, done = steps("red", "B1 B2 B3 B4 B5"), []
    async with ready_table([model], ["B1 north"]) as table:
        robot, mat = truth(table, "red"), table.config.mat

        def hear(event):
            if isinstance(event, MoveDone):
                done.append(mat.cell_under(robot.pose))

        with table.events.listening(hear):
            driving, hand = asyncio.ensure_future(perform(table, line)), Hand(robot, Random(0))
            await until(lambda: robot.pose.y_mm > 200)
            await hand.lift()
            await hand.carry_to(table.coordinator.pose_of(place(put_on)))
            await hand.put_down()
            await driving
        assert done == [it.to for it in line]


@virtual
async def test_a_toio_that_had_little_room_to_learn_steers_out_its_veer():
    line_s, _ = await _line_and_start_s("toio", 903)
    assert line_s < 1.5 * 3 * 250 / 150


@virtual
async def test_a_far_start_is_reached_sooner_than_its_cells_could_be_driven():
    async with ready_table(["mbot"], ["A1 north"]) as table:
        await practise(table, "A3 north")
        began_s = now_s()
        await perform(table, [], places={"red": place("F6 east")})
        assert now_s() - began_s < 0.65 * 10 * 250 / 150
        assert is_on(table, "red", place("F6 east"))
