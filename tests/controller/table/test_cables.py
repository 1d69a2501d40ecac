"""A cable that is pulled out in play, and comes back under another port name."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import replace
from random import Random

import pytest

from calibration.mat import Mat
from controller.motion.blind_pilot import BlindPilot
from controller.motion.faults import Disconnected
from controller.motion.safety import SafetyMonitor
from controller.storage.table_file import read_table
from controller.table.backend import Backend
from controller.table.devices import Found
from controller.table.practice_room import PracticeRoom
from controller.table.real_devices import RealDevices
from drivers.registry import MODELS
from drivers.scan import robots_on, usb_identity
from simulators.emulators.registry import build_robot
from tests.drivers.bench import START, device_of, eventually, in_real_time
from tests.drivers.test_scan import port
from tests.support.practice import Person, saved_table, watching
from tests.support.pty_robot import on_pty
from tests.support.tables import connected, document
from tests.support.virtual import virtual
from tests.support.wizard import Unwatched, teaching

RED = (255, 0, 0)
CABLED = [model for model, driver in MODELS.items() if driver.usb_ids]
MBOT_STOP = "motors 00000000"


def move_cable(room, tag, port):
    """Pull out the cable of that robot or its hub, and plug it into `port` if there is one."""
    resident = room.ours[tag]
    link = resident.peer.link
    room._plugged.pop(link, None)
    link.unplugged = port is None
    link.drop()
    if port:
        room._hubs.pop(port, None)
        plug = Found(resident.found.model, port, port, usb=resident.found.usb)
        room._plugged[link] = plug, resident.peer


async def mended(driver):
    limiter = SafetyMonitor(Mat.printed(6, 6, 250.0)).add("r1", driver)
    await BlindPilot(limiter, driver, None, RED).reconnecting(lambda: asyncio.sleep(0.5))


@asynccontextmanager
async def playing(model, *, camera=False, person=True):
    """Robot 1 plays. Robot 2 is a stranger, whose cable is out unless they share a hub."""
    table, room = saved_table(1, makes=[model]), PracticeRoom(1, makes=[model])
    async with watching(room) if camera else nullcontext() as watch:
        links = Backend(table, devices=room).link_resolver(lambda: nullcontext(watch))
        driver = table.robots["r1"].driver(links.link("r1"))
        if not MODELS[model].hub:
            for tag in 2, 3, 4:
                move_cable(room, tag, None)
        await links.resolve(Person(room).yes_or_no)
        await links.resolve(Person(room).yes_or_no if person else None)
        async with connected({"r1": driver}):
            yield room, driver


@pytest.mark.parametrize("model", CABLED)
@pytest.mark.parametrize("person", [True, False])
@virtual
async def test_it_is_found_under_each_new_name_and_under_an_old_one(model, person):
    async with playing(model, person=person) as (room, driver):
        robot, first = room.ours[1].emulator, room.ours[1].found.port
        for name in "COM12", "COM13", first:
            move_cable(room, 1, None)
            asyncio.get_running_loop().call_later(3, move_cable, room, 1, name)
            robot.light = (0, 0, 0)
            await mended(driver)
            assert driver.connected
            assert robot.light == robot.lit_as(RED)
        assert not any(it.motor_commands for it in (room.ours[2], *room.decoys))


@pytest.mark.parametrize("model", CABLED)
@virtual
async def test_a_cable_that_stays_out_is_asked_for(model):
    async with playing(model) as (room, driver):
        move_cable(room, 1, None)
        with pytest.raises(Disconnected) as trouble:
            await mended(driver)
        assert "Plug it in again" in trouble.value.words


@pytest.mark.parametrize(
    ("model", "camera", "name"),
    [
        ("mbot", False, "COM12"),
        ("homemade", False, "ours"),
        pytest.param("mbot", True, "ours", marks=pytest.mark.long),
    ],
)
@virtual
async def test_a_stranger_on_the_new_port_is_never_driven(model, camera, name):
    async with playing(model, camera=camera, person=not camera) as (room, driver):
        ours, stranger = room.ours[1], room.ours[2]
        move_cable(room, 1, None)
        name = ours.found.port if name == "ours" else name
        asyncio.get_running_loop().call_later(1, move_cable, room, 2, name)
        for _ in range(1 if camera else 2):
            with pytest.raises(Disconnected):
                await mended(driver)
        move_cable(room, 1, "COM13")
        await mended(driver)
        assert ours.emulator.light == RED
        assert not stranger.motor_commands
        assert not stranger.connected


@virtual
async def test_a_robot_that_the_wizard_hands_over_is_looked_for_like_any_other():
    async with teaching(room := Unwatched(makes=["mbot"])) as teacher:
        for tag in 2, 3, 4:
            move_cable(room, tag, None)
        await teacher.skip_cameras()
        await teacher.next()
        await teacher.say_who_blinks()
        await teacher.next()
        await teacher.next()
        await teacher.do(lambda flow: flow.saving.save("Room 4", False))
        await teacher.flow.draft.hand_over()
        fleet, ours, stranger = teacher.flow.draft.table.fleet, room.ours[1], room.ours[2]
        await fleet.find(Person(room).yes_or_no)
        move_cable(room, 1, None)
        for tag, name in (2, ours.found.port), (1, "COM13"):
            asyncio.get_running_loop().call_later(1, move_cable, room, tag, name)
        await mended(fleet.drivers["red"])
        assert ours.emulator.light == RED
        assert not stranger.motor_commands


@virtual
async def test_a_new_port_is_sent_a_stop_at_once_if_the_lost_robot_may_be_driving_on(monkeypatch):
    """A plugged-in model may have no watchdog. An mBot stands in for it."""
    profile = replace(MODELS["mbot"].profile, stops_without_link=False)
    monkeypatch.setattr(MODELS["mbot"], "profile", profile)
    async with playing("mbot") as (room, driver):
        move_cable(room, 1, None)
        asyncio.get_running_loop().call_later(1, move_cable, room, 2, "COM12")
        with pytest.raises(Disconnected):
            await mended(driver)
        assert set(room.ours[2].motor_commands) == {MBOT_STOP}


@pytest.mark.long
@pytest.mark.real_time
@in_real_time
async def test_through_pyserial():
    """All models at once. A pseudo-terminal has no USB ids, so each room lists its own."""

    async def replug(model):
        rng, ids = Random(1), MODELS[model].usb_ids[0]
        robot, room, listed = build_robot(model, START, rng), RealDevices(), []
        device = device_of(robot, rng)
        room.ports = lambda: asyncio.sleep(0, robots_on(listed))
        keys = {"model": model, "port": "COM3", "usb": usb_identity(*ids)}
        keys |= {"unit": robot.unit} if robot.hub else {}
        table = read_table(document(robots={"r1": keys}))
        driver = table.robots["r1"].driver(Backend(table, devices=room).link_resolver().link("r1"))
        async with AsyncExitStack() as stack:
            async with on_pty(device, rng) as before:
                listed.append(port(before.port, *ids))
                await stack.enter_async_context(connected({"r1": driver}))
                while not robot.body.powered:
                    driver.set_wheels(0.8, 0.8, 0.3)
                    await asyncio.sleep(0.05)
                listed.clear()
            await eventually(lambda: not driver.connected)
            mending = asyncio.ensure_future(mended(driver))
            await asyncio.sleep(1)
            async with on_pty(device, rng) as after:
                assert after.port != before.port
                listed.append(port(after.port, *ids))
                await mending
                assert robot.light == robot.lit_as(RED), model
                assert not robot.body.powered, model
                await stack.aclose()

    await asyncio.gather(*map(replug, CABLED))
