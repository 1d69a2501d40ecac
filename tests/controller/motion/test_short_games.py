"""The bench's 14 blocks: with remembered robots, under a late picture, and on MuJoCo's bodies."""

import asyncio
import importlib.util
from random import Random

import pytest

from calibration.pose import Pose
from controller.bench import starts
from controller.bench.short_game import Conditions, weeks
from simulators.motors import MotorTraits
from tests.support.programs import do_without
from tests.support.virtual import virtual


@pytest.fixture
def rigid_body():
    if importlib.util.find_spec("mujoco") is None:
        do_without("MuJoCo")
    return importlib.import_module("tests.support.rigid_body")


def assert_played(games):
    for game in games:
        assert (game.trouble, len(game.misses)) == (None, 14)
        assert all(it.right_cell and it.mm < 17.5 for it in game.misses)
        assert game.least_gap_mm > 0


@pytest.mark.parametrize("model", ["mbot", "root"])
def test_remembered_robots_drive_their_first_cell_at_once(model):
    new, by_eye, exact = weeks(Conditions(model), [1, 2], 3)
    assert_played(new + by_eye + exact)
    assert max(it.first_cell_s for it in exact) < 5 < min(it.first_cell_s for it in new)
    assert max(it.next_game_s for it in by_eye + exact) < 3


@pytest.mark.parametrize("lag_s", [0.4, 1.2, 2.0])
@pytest.mark.parametrize("model", ["mbot", "root"])
def test_a_picture_that_is_late_and_stalls_still_plays(model, lag_s):
    new, remembered = weeks(Conditions(model, lag_s=lag_s), [3], 2)
    assert_played(new + remembered)


@pytest.mark.parametrize("speed", [1, 2])
@pytest.mark.parametrize(
    ("model", "floor"), [("mbot", "paper"), ("mbot", "carpet"), ("finch", "paper")]
)
def test_rigid_bodies_play_too(rigid_body, model, floor, speed):
    conditions = Conditions(model, speed, prepare=rigid_body.on_floor(floor))
    new, remembered = weeks(conditions, [4], 2)
    assert_played(new + remembered)


@pytest.mark.long
@pytest.mark.parametrize("floor", ["paper", "carpet"])
def test_on_rigid_bodies_no_robot_touches_or_is_learned_afresh(rigid_body, floor):
    figures = list(starts.games(range(900, 910), rigid_body.on_floor(floor)))
    assert all(it.is_met for it in figures if "gap" in it.name or "Resting" in it.name)
    assert all(it.ratio < 0.25 for it in figures if "a cell is driven" in it.name)


@virtual
async def test_a_rigid_body_sticks_at_rest_coasts_and_turns_less_on_carpet(rigid_body):
    async def after(floor, *duties):
        body = rigid_body.RigidBody(
            Pose(0, 0, 0), 115, MotorTraits(), rigid_body.FLOORS[floor], Random(1)
        )
        for duty in duties:
            body.set_duty(*duty)
            await asyncio.sleep(0.4)
        return body.pose

    assert (await after("paper", (66, 66), (66, 66))).x_mm < 1
    rolling = await after("paper", (150, 150), (66, 66))
    stopping = await after("paper", (150, 150), (0, 0))
    assert rolling.x_mm - 5 > stopping.x_mm > (await after("paper", (150, 150))).x_mm + 5
    on_paper, on_carpet = [await after(it, (-150, 150)) for it in ("paper", "carpet")]
    assert on_paper.heading_deg > 1.2 * on_carpet.heading_deg > 0
