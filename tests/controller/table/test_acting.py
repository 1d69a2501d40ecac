"""Games acted on a simulated table that has its own thread, and stopping it."""

import asyncio
import itertools
import threading
from dataclasses import asdict

import pytest

from controller.engine.events import Moved
from controller.motion.batch import MoveBatch, MoveStarted
from controller.motion.schedule import Pace
from controller.storage.game_file import load_game
from tests.support import tables
from tests.support.command import EXAMPLES
from tests.support.console_tables import (
    act,
    assert_in_places,
    bodies,
    console_table,
    on_a_console,
    on_its_loop,
    one_round,
    polygon,
    poses,
    running,
    take_places,
    until,
)


@pytest.mark.parametrize(
    "example", ["polygon-1", "easy-coding-basic", "program-people-mat", "program-people"]
)
@on_a_console
async def test_a_game_ends_where_the_rules_say(example):
    file = load_game(EXAMPLES / f"{example}.yaml")
    game = file.game
    async with running("simulated", file) as table:
        while not game.finished and (input := file.next_input(game)):
            after, events = game.step(input)
            await act(table, MoveBatch(game.places, events, after))
            game = after
            if table.fleet.robots:
                await assert_in_places(table, game)
        for player, place in game.places.items():
            if child := table.backend.simulation.world.walkers.get(table.assignment[player]):
                assert child.tile_pose.distance_mm(table.coordinator.pose_of(place)) < 1
        assert table.backend.simulation.referee.least_gap_mm > 0
    assert game.round > 1 or game.finished
    assert not any(status.trouble for status in table.statuses)
    assert all(one != other for one, other in itertools.pairwise(table.statuses))


@on_a_console
async def test_a_whole_round_together_tells_each_move_on_the_consoles_thread():
    file, heard = polygon("A1 north", "C1 north"), {}
    batch = one_round(file.game, Pace.TOGETHER, Ada="forward forward", Ben="forward right")

    def hear(event):
        if isinstance(event, MoveStarted):
            heard[event.action.event] = threading.current_thread()

    async with running("simulated", file) as table:
        assert not table.status.ready
        with table.events.listening(hear):
            await act(table, batch)
        await assert_in_places(table, batch.after)
        status = table.status
    assert heard.keys() >= {i for i, it in enumerate(batch.events) if isinstance(it, Moved)}
    assert set(heard.values()) == {threading.current_thread()}
    assert status.ready and status.has_camera
    red, blue = status.robots
    assert asdict(red) == {
        "name": "red",
        "players": ("Ada",),
        "model": "mbot",
        "simulated": True,
        "link": "up",
        "battery_percent": None,
        "tracking": "seen",
        "drives_on": False,
        "drifts": False,
        "seen_late": False,
    }
    assert 0 < blue.battery_percent <= 100


async def when(table, condition, order):
    """Give the order with the table's clock standing at the moment that the condition holds."""
    front, given = asyncio.get_running_loop(), threading.Event()

    def give():
        order()
        front.call_soon(given.set)  # after a cancellation has been passed on

    async def lie_in_wait(table):
        await tables.until(lambda: condition(table), within_s=None)
        front.call_soon_threadsafe(give)
        given.wait()

    await on_its_loop(table, lie_in_wait)


def halfway(name):
    return lambda table: 230 < bodies(table)[name].pose.y_mm < 270


async def assert_still(table):
    async def powered_later(table):
        await asyncio.sleep(0.13)  # the slowest link's delay
        emulators = [it.emulator for it in table.backend.simulation.world.robots.values()]
        late = [it for it in emulators if it.body.powered and it.model != "mbot"]
        await asyncio.sleep(0.3 - 0.13)  # a stock mBot first ends the pulses that it was sent
        return late or any(it.body.powered for it in emulators)

    assert not await on_its_loop(table, powered_later)
    await until(lambda: table.clock.rate(table._thread._loop.result().time()) == 0)
    assert not await on_its_loop(
        table, lambda table: any(it.moving for it in bodies(table).values())
    )


@pytest.mark.parametrize("pace", Pace)
@on_a_console
async def test_stop_in_mid_move_holds_until_go_on_and_nobody_drives_back(pace):
    file = polygon("A1 north", "C1 north")
    batch = one_round(file.game, pace, Ada="forward", Ben="forward")
    async with running("simulated", file) as table:
        await take_places(table, file.game)
        acting = act(table, batch)

        def dither():
            for order in table.stop, table.resume, table.stop:
                order()

        await when(table, halfway("red"), dither)
        await on_its_loop(table, lambda table: table.monitor.clear_trouble())
        await assert_still(table)
        stopped_at = (await poses(table))["red"]
        assert stopped_at.y_mm < 340 and not acting.done()

        targets = []
        await on_its_loop(table, lambda table: spy_on_targets(table.fleet.robots["red"], targets))
        table.resume()
        await acting
        await assert_in_places(table, batch.after)
    assert all(target.y_mm > stopped_at.y_mm for target in targets) and targets
    assert not any(status.trouble for status in table.statuses)


def spy_on_targets(robot, targets):
    go_to = robot.go_to
    robot.go_to = lambda target, **options: (targets.append(target), go_to(target, **options))[1]


@pytest.mark.parametrize("name", ["red", "blue"])
@on_a_console
async def test_stop_in_warm_up(name):
    file = polygon("A1 north", "C1 north")
    table = console_table("simulated", file, None)
    table.set_speed(50)
    table.stop()
    async with table.open():
        placing = take_places(table, file.game)
        stopping = asyncio.ensure_future(
            when(table, lambda table: bodies(table)[name].powered, table.stop)
        )
        await asyncio.sleep(0.05)
        assert not stopping.done()
        table.resume()
        await stopping
        await assert_still(table)
        assert not table.status.ready and not table.status.trouble
        table.resume()
        await placing
        await assert_in_places(table, file.game)


@on_a_console
async def test_after_a_cancelled_act_the_robots_drive_back():
    file = polygon("A1 north", "C1 north")
    async with running("simulated", file) as table:
        await take_places(table, file.game)
        acting = act(table, one_round(file.game, Pace.TOGETHER, Ada="forward", Ben="forward"))
        await when(table, halfway("red"), acting.cancel)
        await assert_still(table)
        await take_places(table, file.game)
        await assert_in_places(table, file.game)
    assert not any(status.trouble for status in table.statuses)


@on_a_console
async def test_leaving_in_mid_move_stops_the_wheels_and_ends_the_thread():
    file = polygon("A1 north")
    async with running("simulated", file) as table:
        await take_places(table, file.game)
        table.set_speed(1)
        acting = act(table, one_round(file.game, Ada="forward forward"))
        await until(lambda: bodies(table)["red"].powered)
    assert not bodies(table)["red"].powered
    assert not table.fleet.drivers["red"].connected
    assert "table" not in [thread.name for thread in threading.enumerate()]
    await asyncio.wait([acting])
    assert acting.cancelled()


@on_a_console
async def test_an_error_of_ours_stops_the_wheels_and_is_raised_from_act():
    file = polygon("A1 north")
    batch = one_round(file.game, Ada="forward forward")

    async def go_wrong(table):
        await tables.until(lambda: halfway("red")(table), within_s=None)
        asyncio.get_running_loop().call_soon(lambda: 1 / 0)

    async with running("simulated", file) as table:
        await take_places(table, file.game)
        going_wrong = asyncio.ensure_future(on_its_loop(table, go_wrong))
        await asyncio.sleep(0)
        with pytest.raises(ZeroDivisionError):
            await act(table, batch)
        await going_wrong
        await assert_still(table)
        await act(table, batch)
        await assert_in_places(table, batch.after)


@on_a_console
async def test_an_error_in_warm_up_closes_the_table_and_is_raised_from_every_act(monkeypatch):
    monkeypatch.setattr("controller.motion.practice.first_turns", lambda *_: 1 / 0)
    file = polygon("A1 north")
    async with running("simulated", file) as table:
        for _ in range(2):
            with pytest.raises(ZeroDivisionError):
                await take_places(table, file.game)
        assert not table.fleet.drivers["red"].connected
