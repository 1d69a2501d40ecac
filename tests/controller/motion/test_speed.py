"""Robots take the speed that they are given, as far as they can still stop in time."""

import asyncio

import pytest

from controller.core.grid import Facing
from controller.core.tasks import cancel_all
from controller.motion.choreography import Action
from simulators.optics import Viewpoint
from tests.support.tables import is_on, perform, place, ready_table, truth, until
from tests.support.virtual import now_s, virtual
from tests.tools.soak import MOST_STALE_MM

START, GOAL = place("B1 north"), place("B5 north")


def drive(table):
    return perform(table, [Action("red", START.cell, *GOAL)])


async def top_mm_s(model, speed, lag_s=0.0):
    def prepare(simulation):
        simulation.viewpoints = [Viewpoint.tidy(simulation.mat)]

    async with ready_table([model], [str(START)], prepare=prepare) as table:
        table.localizer.cameras[0].lag_s = lag_s
        await perform(table, [Action("red", START.cell, START.cell, it) for it in Facing])
        for there in (GOAL, START) * 2:  # it works up to its top speed
            await perform(table, [], places={"red": there})
        table.set_speed(speed)
        driving, ys_mm = asyncio.ensure_future(drive(table)), []
        while not driving.done():
            ys_mm.append(truth(table, "red").pose.y_mm)
            await asyncio.sleep(0.1)
        await driving
        assert is_on(table, "red", GOAL)
        return max(b - a for a, b in zip(ys_mm, ys_mm[5:], strict=False)) / 0.5


@pytest.mark.parametrize("model", ["mbot", "thymio", "finch", "dash", "spike"])
@virtual
async def test_speed_2_is_quicker(model):
    assert await top_mm_s(model, 2) > 1.1 * await top_mm_s(model, 1)


@pytest.mark.parametrize("model", ["thymio", "finch", "dash", "spike"])
@virtual
async def test_half_speed_is_slower(model):
    assert await top_mm_s(model, 0.5) < 0.65 * await top_mm_s(model, 1)


@pytest.mark.parametrize(("model", "lag_s"), [("root", 0), ("toio", 0), ("mbot", 0.5)])
@virtual
async def test_a_robot_at_its_limit_goes_no_faster(model, lag_s):
    assert await top_mm_s(model, 2, lag_s) == pytest.approx(
        await top_mm_s(model, 1, lag_s), rel=0.15
    )


@virtual
async def test_a_robot_that_has_never_driven_fast_does_not_begin_at_speed_2():
    async with ready_table(["mbot"], [str(START)]) as table:
        table.set_speed(2)
        began_s = now_s()
        await drive(table)
        assert now_s() - began_s > 1000 / 220


@virtual
async def test_the_consoles_highest_speeds_count_as_2():
    assert await top_mm_s("mbot", 50) == pytest.approx(await top_mm_s("mbot", 2), rel=0.06)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("switch", ["stuck", "blind"])
@pytest.mark.parametrize("model", ["mbot", "dash"])
@virtual
async def test_at_speed_2_a_robot_still_stops_soon_after_its_picture_fails(model, switch, seed):
    async with ready_table([model], [str(START)], seed) as table:
        for there in (GOAL, START) * 2:
            await perform(table, [], places={"red": there})
        table.set_speed(2)
        robot, driving = truth(table, "red"), asyncio.ensure_future(drive(table))
        await until(lambda: robot.pose.y_mm > 430)
        setattr(table.localizer.cameras[0], switch, True)
        failed_at = robot.pose
        await asyncio.sleep(0.5)
        assert switch == "stuck" or not robot.emulator.body.powered
        await asyncio.sleep(2)
        await cancel_all([driving])
        assert 20 < robot.pose.distance_mm(failed_at) < MOST_STALE_MM
