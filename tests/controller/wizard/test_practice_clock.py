"""The practice room, as the console runs it."""

import asyncio

import pytest

from controller.storage.room_choice import RoomChoice
from controller.web.kept_table import KeptTable
from controller.web.picture import wizard_picture_json
from controller.web.setting_up import SettingUp
from tests.support.console import PATIENCE_S
from tests.support.console_tables import until


@pytest.mark.long
def test_the_practice_room_shows_what_each_step_needs_and_then_waits_for_a_slow_person():
    wizard = SettingUp(lambda: None, lambda: True)

    async def watch_until(test):
        while not test(wizard.view):
            await wizard_picture_json(wizard.flow.draft, 1, small=True)
            await asyncio.sleep(0.1)

    async def set_up():
        async with asyncio.timeout(PATIENCE_S):
            await wizard.begin("practice")
            await watch_until(lambda view: view["ready"] and not (view["busy"] or view["advice"]))
            await wizard.ask(lambda flow: flow.next("camera"))
            await watch_until(lambda view: view["ready"])
            left_s = await wizard.ask(lambda flow: asyncio.get_running_loop().time())
            await wizard.ask(lambda flow: flow.next("mat"))
            await wizard.ask(lambda flow: flow.next("microbits"))
            await watch_until(lambda view: len(view["robots"]) == 4)
            clock = asyncio.get_running_loop().time
            thought_s = clock() + 3
            await watch_until(lambda view: clock() > thought_s)
            ended_s = await wizard.ask(lambda flow: asyncio.get_running_loop().time())
            await wizard.close(KeptTable())
            return ended_s - left_s

    assert asyncio.run(set_up()) < 1.5


@pytest.mark.long
@pytest.mark.parametrize("robots", ["cutebot cutebot mbot", "dash spike", "toio toio", "root"])
def test_the_room_does_not_rest_before_the_corner_sheets_are_measured(robots):
    wizard = SettingUp(lambda: None, lambda: True)

    async def set_up():
        async with asyncio.timeout(PATIENCE_S):
            await wizard.begin("practice", RoomChoice(tuple(robots.split())))
            for step in "camera", "mat":
                await until(lambda: wizard.view["ready"] and wizard.view["cameras"] == [1])
                await wizard.ask(lambda flow, step=step: flow.next(step))
            reached = wizard.view["step"]
            await wizard.close(KeptTable())
            return reached

    assert asyncio.run(set_up()) == "microbits"
