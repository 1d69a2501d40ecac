"""A table at rest looks at few pictures, and is no less careful when its robots next move."""

import asyncio
import math
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from calibration.pose import Pose
from controller.motion.batch import MoveBatch
from controller.storage.table_file import read_table
from controller.table.attention import Attention
from controller.table.real_devices import RealDevices
from controller.table.table import Table
from simulators.clock import run_in_virtual_time
from simulators.optics import PoseCamera, Viewpoint
from simulators.world import World
from tests.support.console_tables import one_round, polygon
from tests.support.tables import document

GAME = polygon("A1 north").game
FRAME_S = 1 / 30
FIT = object()


class ThriftyCamera(PoseCamera):
    """It drops pictures as a live camera does, but in virtual time."""

    looked_at = 0
    _offered_s, _skipped_s = -math.inf, 0.0

    async def start(self, deliver):
        def offer(snapshot):
            if (since_s := snapshot.time_s - self._offered_s) < self.settings.rest_s:
                self._skipped_s = since_s
                return
            deliver(replace(snapshot, model=FIT, skipped_s=self._skipped_s))
            self._offered_s, self._skipped_s = snapshot.time_s, 0.0
            self.looked_at += 1

        await super().start(offer)

    async def rate(self):
        before = self.looked_at
        await asyncio.sleep(1)
        return self.looked_at - before

    async def next_look(self):
        before = self.looked_at
        while self.looked_at == before:  # noqa: ASYNC110
            await asyncio.sleep(0.002)


@asynccontextmanager
async def resting(monkeypatch, frame_s=FRAME_S):
    """One robot, which has taken its place and is waiting for a programme."""
    robots = {"red": {"model": "mbot", "port": "red"}}
    keys = {"mat": {"size": "4x4", "cell_mm": 250}, "cameras": [{"source": "http://phone/"}]}
    config = read_table(document(**keys, robots=robots))
    world = World(config.mat, seed=3)
    robot = world.add("red", "mbot", config.robots["red"].tag, (0, 0, 0), Pose(125, 125, 90))
    view = replace(Viewpoint.tidy(config.mat), frames_per_s=1 / frame_s, delay_s=0.0)
    camera = ThriftyCamera(config.mat, view, world.figures, Random(1))
    monkeypatch.setattr("simulators.optics.pose_camera._MISS_RATE", 0)

    def open_camera(_, source, eyes, settings):
        camera.settings = settings
        return camera

    monkeypatch.setattr(RealDevices, "camera", open_camera)
    monkeypatch.setattr(RealDevices, "link", lambda *_: robot.link)
    async with Table(config).open() as table:
        table.set_game(GAME, {"Ada": "red"})
        await table.perform(MoveBatch(GAME.places, (), GAME))
        await asyncio.sleep(10)
        track = table.localizer.tracks["red"]
        yield SimpleNamespace(table=table, world=world, robot=robot, camera=camera, track=track)


async def first_wheel_after_s(it, patience_s=3.0):
    clock = asyncio.get_running_loop().time
    began_s, move = clock(), asyncio.ensure_future(it.table.perform(one_round(GAME, Ada="forward")))
    while clock() < began_s + patience_s and not it.robot.emulator.body.powered:  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    move.cancel()
    return clock() - began_s if it.robot.emulator.body.powered else math.inf


def test_a_rest_is_neither_a_gap_nor_a_slow_camera_and_ends_at_once(monkeypatch):
    async def main():
        async with resting(monkeypatch) as it:
            assert await it.camera.rate() <= 5
            assert it.track.interval_s == pytest.approx(FRAME_S, abs=0.01)
            assert it.track.freshness.is_proven
            assert await first_wheel_after_s(it) < 0.3  # with the link's delay
            assert await it.camera.rate() >= 29

    run_in_virtual_time(main())


def test_a_real_gap_during_a_rest_is_still_noticed(monkeypatch):
    async def main():
        async with resting(monkeypatch) as it:
            await it.camera.next_look()
            it.camera.blind = True
            await asyncio.sleep(0.6)
            it.camera.blind = False
            await it.camera.next_look()
            assert not it.track.freshness.is_proven

    run_in_virtual_time(main())


@pytest.mark.parametrize("frame_s", [FRAME_S, 0.09])
@pytest.mark.parametrize("mishap", ["covered", "lifted", "frozen", "knocked", "unplugged"])
def test_no_wheel_turns_after_a_mishap_that_no_picture_has_shown_yet(monkeypatch, mishap, frame_s):
    async def main():
        async with resting(monkeypatch, frame_s) as it:
            await it.camera.next_look()
            {
                "covered": lambda: setattr(it.robot, "covered", True),
                "lifted": lambda: it.robot.raise_tag(150),
                "frozen": lambda: setattr(it.camera, "frozen", True),
                "knocked": lambda: it.camera.bump(5),
                "unplugged": lambda: setattr(it.camera, "blind", True),
            }[mishap]()
            assert await first_wheel_after_s(it, patience_s=0.4) == math.inf

    run_in_virtual_time(main())


async def set_off(it, block="forward"):
    move = asyncio.ensure_future(it.table.perform(one_round(GAME, Ada=block)))
    while not it.robot.emulator.body.powered:  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    return move


@pytest.mark.parametrize(("speed", "rate"), [(1, 15), (2, 30)])
def test_half_the_pictures_do_for_the_usual_speed_but_all_confirm_the_end(monkeypatch, speed, rate):
    async def main():
        async with resting(monkeypatch) as it:
            await it.table.perform(one_round(GAME, Ada="forward backward"))  # it learns to drive
            it.table.set_speed(speed)
            move = await set_off(it)
            assert await it.camera.rate() == pytest.approx(rate, abs=1)
            await move
            assert [seen.skipped_s for seen in it.track.since(0)[-3:]] == [0, 0, 0]

    run_in_virtual_time(main())


def test_a_turn_is_steered_by_every_picture(monkeypatch):
    async def main():
        async with resting(monkeypatch) as it:
            await (await set_off(it, "right"))
            turning = [s for s in it.track.since(it.track.told_s) if 45 < s.pose.heading_deg < 75]
            assert {seen.skipped_s for seen in turning} == {0}

    run_in_virtual_time(main())


@pytest.mark.parametrize("mishap", ["covered", "lifted", "stuck"])
def test_a_mishap_in_mid_move_brings_every_picture_from_the_first_that_shows_it(
    monkeypatch, mishap
):
    async def main():
        async with resting(monkeypatch) as it:
            move = await set_off(it)
            await asyncio.sleep(0.6)
            await it.camera.next_look()
            assert it.camera.settings.rest_s
            {
                "covered": lambda: setattr(it.robot, "covered", True),
                "lifted": lambda: it.robot.raise_tag(150),
                "stuck": lambda: setattr(it.camera, "stuck", True),
            }[mishap]()
            await it.camera.next_look()
            for _ in range(3):
                await it.camera.next_look()
                assert not it.camera.settings.rest_s
            move.cancel()

    run_in_virtual_time(main())


def test_one_picture_of_a_lifted_robot_is_enough_to_end_its_move(monkeypatch):
    async def main():
        async with resting(monkeypatch) as it:
            move, (limiter,) = await set_off(it), it.table.monitor.limiters
            await asyncio.sleep(0.6)
            it.robot.raise_tag(150)
            while not limiter.pick_up.looks_high:
                assert limiter.set_wheels((0.5, 0.5), 0.01, it.track.latest.pose) > 0
                await it.camera.next_look()
            assert not limiter.pick_up.is_held
            assert limiter.set_wheels((0.5, 0.5), 0.01, it.track.latest.pose) == 0
            move.cancel()

    run_in_virtual_time(main())


def test_a_nudge_or_a_page_that_shows_the_picture_brings_more_pictures(monkeypatch):
    async def main():
        async with resting(monkeypatch) as it:
            it.world.put("red", it.robot.pose.advanced(20))
            assert await it.camera.rate() > 20
            await asyncio.sleep(2)
            assert await it.camera.rate() <= 5
            it.table.picture()
            assert await it.camera.rate() >= 12

    run_in_virtual_time(main())


@pytest.mark.parametrize(
    ("has_walkers", "has_worked", "rests"),
    [(False, True, True), (True, True, False), (False, False, False)],
)
def test_walkers_and_a_table_with_no_game_are_always_watched(has_walkers, has_worked, rests):
    attention = Attention(lambda: None)
    attention.begin(has_walkers=has_walkers)
    if has_worked:
        with attention.while_driving():
            pass
    for time_s in range(10):
        attention.see(time_s, [], is_alike=True)
    assert bool(attention.capture_settings.rest_s) == rests
