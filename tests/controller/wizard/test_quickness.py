"""The wizard under a camera, in virtual time."""

import pytest

from controller.bench import starts
from controller.table.practice_room import PracticeRoom
from tests.support.practice import assert_untouched
from tests.support.virtual import virtual
from tests.support.wizard import teaching

pytestmark = pytest.mark.long


def test_the_first_game_sets_off_at_once():
    wizard, first_game = starts.wizards(range(1, 4))
    assert wizard.measured < 60
    assert first_game.measured < 3 < first_game.baseline


@virtual
async def test_a_cabled_robot_spins_during_the_search_which_may_be_ended_meanwhile():
    async with teaching(room := PracticeRoom(1)) as teacher:
        await teacher.until(lambda view: view["cameras"] == [room.mat_camera])
        await teacher.next()
        await teacher.next()
        await teacher.until(lambda view: len(view["robots"]) == 4)
        await teacher.search()
        step = teacher.flow.robots
        await teacher.until(lambda view: step.spinning)
        spinning = step.spinning
        assert step.search.wanted
        assert room.ours[spinning].found.port
        step.enough.set()
        await teacher.until(lambda view: not view["busy"])
        assert spinning in step.ours
        assert {tag for tag, it in room.ours.items() if it.connected} == step.ours
    assert_untouched(room.decoys)
