"""The practice room for tests: its camera on a tracker, its person, and the table saved from it."""

import asyncio
from contextlib import asynccontextmanager

from calibration.tags import FlatTag
from controller.storage.table_file import read_table
from controller.table.discovery.lamp_watch import LampWatch
from controller.table.practice_room import PracticeRoom
from drivers.registry import MODELS
from tests.support.tables import document
from vision.tracker import Tracker

TAGS = {str(tag): FlatTag(tag, 80.0, 60.0) for tag in (1, 2, 3, 4)}


@asynccontextmanager
async def watching(room, lag_s=0.0):
    watch = LampWatch(TAGS)
    camera = room.camera(room.mat_camera, Tracker(room.world.mat, TAGS))
    camera.lag_s = lag_s
    await camera.start(watch.see)
    try:
        yield watch
    finally:
        await camera.close()


class Person:
    """Looks at the mat for a second and a half before answering."""

    def __init__(self, room):
        self.questions = 0
        self._room = room

    async def which(self, tags, robot=None):
        self.questions += 1
        if robot and not MODELS[robot.model].lamp:
            return next((it for it in tags if self._room.ours[it].found.name == robot.name), None)
        await asyncio.sleep(0.5)
        lights = {tag: set() for tag in tags}
        for _ in range(10):
            await asyncio.sleep(0.1)
            for tag in tags:
                lights[tag].add(self._room.ours[tag].emulator.light)
        return next((tag for tag in tags if len(lights[tag]) > 1), None)

    async def yes_or_no(self, question):
        tag = question.values["tag"]
        if "name" in question.values:
            return self._room.ours[tag].found.name == question.values["name"]
        return await self.which([tag]) is not None


def assert_untouched(residents):
    for it in residents:
        assert not it.motor_commands, it.found
        assert not it.connected, it.found
        if lamp := MODELS[it.found.model].lamp:
            assert it.emulator.light == lamp.resting, it.found


def table_keys(seed, makes=("root", "mbot"), **more):
    """As saved last week. Robot "r3" wears tag 3. Call it on an event loop."""
    room = PracticeRoom(seed, makes=makes)
    robots = {}
    for tag, it in room.ours.items():
        keys = {key: getattr(it.found, key) for key in ("model", "port", "usb", "unit", "address")}
        keys |= {"tag": tag, "tag_height_mm": room.world.robots[str(tag)].tag.height_mm}
        keys |= {key: str(value) for key, value in it.emulator.settings.items()}
        robots[f"r{tag}"] = {key: value for key, value in keys.items() if value}
    return {
        "practice_room": seed,
        "cameras": [{"source": str(room.mat_camera)}],
        "robots": robots,
        **more,
    }


def saved_table(seed, **more):
    return read_table(document(**table_keys(seed, **more)))
