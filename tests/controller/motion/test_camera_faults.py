"""Each of the cameras' faults strikes in mid-move. Only those that last may bother a person."""

import asyncio
from itertools import pairwise
from random import Random

import pytest

from calibration.pose import Pose
from controller.core.tasks import cancel_all
from controller.motion.choreography import Action
from controller.motion.faults import NeedsPerson
from controller.motion.freshness import Freshness
from tests.support.faults import cameras
from tests.support.faults.base import Request, Scene
from tests.support.faults.hand import Hand
from tests.support.tables import (
    Room,
    harsh_table,
    is_on,
    open_game,
    perform,
    place,
    ready_table,
    simulated_table,
    truth,
    until,
)
from tests.support.virtual import virtual
from vision.sightings import Sighting

WAY = [place(f"B{row} north") for row in (1, 2, 3)]
STEPS = [Action("red", a.cell, b.cell, b.facing) for a, b in pairwise(WAY)]
IN_THE_PIXELS = (
    cameras.HeadsOverAnchors, cameras.SpareAnchor, cameras.SpareTagUnderHand, cameras.Frozen,
    cameras.LightsFlicker, cameras.Resized,
)  # fmt: skip
SIZE = "3x3"
UNSEEN_MM = 150  # as far as a robot gets before a picture that has stopped changing gives it away


async def suffer(kind, model, seed, rendered=False):
    """What the room was asked, and how far the robot got before that."""
    asked = []

    async def helper(words):
        asked.append((words, robot.pose.distance_mm(struck_at)))
        assert fault.is_cured_by(Request(words)), words
        await asyncio.sleep(3)
        assert not robot.emulator.body.powered
        fault.mend()
        await asyncio.sleep(2)

    options = {"size": SIZE, "room": Room(helper), "rendered": rendered}
    async with ready_table([model], [str(WAY[0])], seed, **options) as table:
        robot = truth(table, "red")
        walking = asyncio.ensure_future(perform(table, STEPS))
        await until(lambda: robot.pose.y_mm > 170)
        fault = kind(Scene(table.backend.simulation.world, table.localizer.cameras), Random(seed))
        struck_at = robot.pose
        await asyncio.gather(fault.strike(), asyncio.wait_for(walking, 120))
        assert is_on(table, "red", WAY[-1])
        assert not table.backend.simulation.referee.fouls
    assert len(asked) == kind.needs_hands, asked
    assert all(moved_mm < UNSEEN_MM for _, moved_mm in asked)


def by_name(kind):
    return kind.name


@pytest.mark.parametrize("model", ["mbot", "root"])
@pytest.mark.parametrize("kind", cameras.FAULTS, ids=by_name)
@virtual
async def test_a_fault_is_mended_or_its_cure_is_asked_for(kind, model):
    await suffer(kind, model, seed=1)


@pytest.mark.long
@pytest.mark.parametrize("kind", IN_THE_PIXELS, ids=by_name)
@virtual
async def test_so_it_is_with_the_real_tracker_on_pixels(kind):
    await suffer(kind, "root", seed=2, rendered=True)


@pytest.mark.parametrize("model", ["mbot", "maqueen", "dash", "toio"])
@virtual
async def test_a_spare_tag_makes_no_wheel_turn_in_the_hand_that_hides_the_real_one(model):
    asked = []

    async def helper(words):
        asked.append(words)
        await hand.put_down()
        await asyncio.sleep(2)

    async with ready_table([model], [str(WAY[0])], 1, size="4x4", room=Room(helper)) as table:
        robot, simulation = truth(table, "red"), table.backend.simulation
        walking, hand = asyncio.ensure_future(perform(table, STEPS)), Hand(robot, Random(1))
        await until(lambda: robot.pose.y_mm > 170)
        await cameras.SpareTag(Scene(simulation.world, table.localizer.cameras), Random(1)).strike()
        await hand.lift()
        robot.covered = True
        await asyncio.wait_for(walking, 120)
        assert is_on(table, "red", WAY[-1])
        assert not simulation.referee.fouls
    assert asked == ["The camera cannot see red. Put it on the mat and uncover its tag."]


@pytest.mark.parametrize("lag_s", [3.5, 4.0, 4.5])
@pytest.mark.parametrize("model", ["mbot", "root", "toio"])
@virtual
async def test_a_picture_that_is_seconds_late_from_the_start_is_named(model, lag_s):
    """Each probe's answer then shows just after a later probe, as if in time."""
    async with harsh_table(simulated_table([model]), open_game(["C3 north"]), 3) as table:
        table.localizer.cameras[0].lag_s = lag_s
        await table.connect()
        start = truth(table, "red").pose
        with pytest.raises(NeedsPerson, match="picture comes too late"):
            await table.coordinator.warm_up()
        assert truth(table, "red").pose.distance_mm(start) < 30


@pytest.mark.parametrize("lag_s", [3.3, 4.4])
@pytest.mark.parametrize("model", ["mbot", "root"])
@virtual
async def test_so_is_one_that_falls_seconds_behind_in_a_move(model, lag_s, monkeypatch):
    monkeypatch.setattr(cameras.Late, "lag_s", lag_s)
    await suffer(cameras.Late, model, seed=1)


@pytest.mark.parametrize("after_s", [0.0, 0.6])
@pytest.mark.parametrize("model", ["mbot", "cutebot", "finch", "dash", "spike"])
@virtual
async def test_a_drive_on_a_picture_that_has_stuck_ends_soon(model, after_s):
    """This seed's camera is 180 ms late, and its buggies will not start below 250 mm/s."""
    async with ready_table([model], ["B1 north"], seed=3, size="3x4") as table:
        robot, goal = truth(table, "red"), table.coordinator.pose_of(place("B3 north"))
        driving = asyncio.ensure_future(table.fleet.robots["red"].go_to(goal))
        await asyncio.sleep(after_s)
        table.localizer.cameras[0].stuck, stuck_at = True, robot.pose
        await asyncio.sleep(2)
        await cancel_all([driving])
        assert 20 < robot.pose.distance_mm(stuck_at) < (140 if robot.emulator.body.motors else 100)


@pytest.mark.parametrize("model", ["mbot", "root", "toio"])
@virtual
async def test_no_robot_drives_under_a_camera_that_is_too_late_from_the_start(model):
    async with harsh_table(
        simulated_table([model], size=SIZE), open_game([str(WAY[0])], size=SIZE), 1
    ) as table:
        (camera,), robot = table.localizer.cameras, truth(table, "red")
        camera.lag_s, start = 3.5, robot.pose
        await table.connect()
        with pytest.raises(NeedsPerson, match="picture comes too late"):
            await table.coordinator.warm_up()
        assert robot.pose.distance_mm(start) < 40
        camera.lag_s = 0.0
        table.monitor.clear_trouble()
        await table.coordinator.warm_up()
        assert table.fleet.robots["red"].learned.delay_s < 0.6


@virtual
async def test_a_covered_tag_is_not_blamed_on_a_picture_that_was_late_earlier():
    async with ready_table(["root"], [str(WAY[0])], size=SIZE) as table:
        table.fleet.tracks["red"].freshness.is_late = truth(table, "red").covered = True
        await asyncio.sleep(2)
        with pytest.raises(NeedsPerson, match="cannot see red"):
            await table.fleet.robots["red"].where()


@pytest.mark.parametrize(("turn_deg", "is_late"), [(2.2, False), (8.0, True)])
def test_noise_on_a_robot_that_has_barely_crept_is_no_late_answer(turn_deg, is_late):
    freshness = Freshness()
    freshness.see(Sighting(Pose(0, 0, 0), 0.0, 0, 1.0))
    freshness.started(0.0)
    freshness.see(Sighting(Pose(0, 0, 1.8), 0.4, 0, 1.0))
    freshness.see(Sighting(Pose(0, 0, turn_deg), 3.4, 0, 1.0))
    assert freshness.is_late is is_late
