import asyncio
import math
from contextlib import suppress
from random import Random

import pytest

from drivers.errors import LinkLost, LinkUnavailable
from drivers.mbot import codec
from simulators.emulators.mbot import MBotTraits
from tests.drivers.bench import bench, eventually, perfect_robot
from tests.drivers.golden import TO_MBOT
from tests.rigs.virtual import now_s, virtual

STOP = TO_MBOT["stop"]
RESYNC = bytes(52) + STOP
FULL = codec.wheels(255, 255)


def mbot(connect=True, **traits):
    return bench("mbot", robot=perfect_robot("mbot", MBotTraits(**traits)), connect=connect)


def tap(b):
    """A function giving what was written from now on, as (milliseconds, bytes)."""
    b.link.writes.clear()
    start_s = now_s()
    return lambda: [(round(1000 * (at_s - start_s)), data) for at_s, data in b.link.writes]


@pytest.mark.parametrize(("for_s", "stop_ms"), [(0.02, 20), (0.3, 300), (math.inf, 300)])
@virtual
async def test_a_pulse_starts_at_once_and_its_stop_waits_for_nothing(for_s, stop_ms):
    async with mbot() as b:
        written = tap(b)
        b.driver.set_wheels(1, 7, for_s)
        await asyncio.sleep(5)
        assert written() == [(0, FULL), (stop_ms, STOP)]


@virtual
async def test_stopping_a_standing_robot_does_not_shorten_its_next_pulse():
    async with mbot() as b:
        written = tap(b)
        await b.driver.stop()
        b.driver.set_wheels(1, 1, 0.02)
        await asyncio.sleep(1)
        assert written() == [(0, STOP), (0, FULL), (20, STOP)]


@virtual
async def test_only_the_newest_waiting_command_is_kept():
    async with mbot() as b:
        written = tap(b)
        for effort in (0.4, 0.6, 0.8, 1.0):
            b.driver.set_wheels(effort, effort, 0.3)
            await asyncio.sleep(0.005)
        await asyncio.sleep(1)
        assert [data for _, data in written()] == [codec.wheels(102, 102), FULL, STOP]
        assert written()[1][0] >= 2000 * b.link.delay_s


@pytest.mark.parametrize("by_zero_speeds", [False, True])
@virtual
async def test_a_stop_overtakes_and_discards_a_waiting_command(by_zero_speeds):
    async with mbot() as b:
        written = tap(b)
        b.driver.set_wheels(1, 1, 0.3)
        b.driver.set_wheels(-1, -1, 0.3)
        if by_zero_speeds:
            b.driver.set_wheels(0, 0, 0.3)
        else:
            await b.driver.stop()
        await asyncio.sleep(2)
        assert written() == [(0, FULL), (0, STOP)]


@virtual
async def test_unchanged_speeds_are_repeated_rarely():
    async with mbot() as b:
        written = tap(b)
        for _ in range(90):
            b.driver.set_wheels(1, 1, 0.3)
            await asyncio.sleep(1 / 30)
        assert [data for _, data in written()] == 6 * [FULL]


@virtual
async def test_a_light_neither_delays_the_wheels_nor_starves_behind_them():
    async with mbot() as b:
        written = tap(b)
        first = asyncio.create_task(b.driver.light((1, 1, 1)))
        await asyncio.sleep(0.001)
        second = asyncio.create_task(b.driver.light((2, 2, 2)))
        for frame in range(30):
            b.driver.set_wheels(1, 1 - frame / 100, 0.3)
            await asyncio.sleep(1 / 30)
        assert written()[1] == (1, FULL)
        assert first.done() and second.done() and b.robot.light == (2, 2, 2)


@virtual
async def test_a_lost_stop_is_repeated_until_acknowledged():
    async with mbot() as b:
        b.driver.set_wheels(1, 1, 0.3)
        await asyncio.sleep(0.29)
        written = tap(b)
        b.link.lose_commands(3)
        await asyncio.sleep(5)
        assert [data[: len(RESYNC)] for _, data in written()] == [STOP, RESYNC, RESYNC, RESYNC]
        assert b.robot.outputs == (0, 0) and b.driver.connected


@virtual
async def test_a_robot_that_hears_but_does_not_answer_is_stopped_and_lost():
    async with mbot() as b:
        b.link.lose_replies(1000)
        with pytest.raises(LinkLost):
            for _ in range(90):
                b.driver.set_wheels(1, 1, 0.3)
                await asyncio.sleep(1 / 30)
        assert b.robot.outputs == (0, 0)


@virtual
async def test_losses_that_were_each_made_good_do_not_add_up():
    async with mbot() as b:
        for _ in range(10):
            b.link.lose_replies()
            await b.driver.stop()
            await asyncio.sleep(2)
        assert b.driver.connected


@virtual
async def test_a_lost_light_is_sent_again():
    async with mbot() as b:
        b.link.lose_commands()
        await b.driver.light((9, 8, 7))
        assert b.robot.light == (9, 8, 7)


@virtual
async def test_no_tone_while_moving():
    async with mbot() as b:
        b.driver.set_wheels(1, 1, 0.3)
        await b.driver.beep(440, 0.5)
        await asyncio.sleep(1)
        assert b.robot.tones == []


@virtual
async def test_a_tone_waits_until_a_lost_stop_has_been_made_good():
    async with mbot() as b:
        b.driver.set_wheels(1, 1, 0.3)
        await asyncio.sleep(0.29)
        b.link.lose_commands()
        await b.driver.stop()
        beep = asyncio.create_task(b.driver.beep(440, 0.5))
        await eventually(lambda: b.robot.tones)
        assert b.robot.outputs == (0, 0)
        await beep


@virtual
async def test_nothing_piles_up_behind_a_tone():
    async with mbot() as b:
        written = tap(b)
        beep = asyncio.create_task(b.driver.beep(440, 2.0))
        for _ in range(20):
            await asyncio.sleep(0.05)
            b.driver.set_wheels(1, 1, 0.02)
            await b.driver.stop()
        await beep
        await asyncio.sleep(2)
        assert written() == [(0, codec.tone(440, 2.0)), (50, STOP)]


@pytest.mark.parametrize("cut", range(1, 10))
@virtual
async def test_connecting_stops_a_runaway_whose_parser_is_in_a_cut_frame(cut):
    async with mbot(connect=False) as b:
        b.robot.receive(FULL + FULL[:cut])
        await b.driver.connect()
        assert b.link.writes[0][1].startswith(RESYNC)
        assert b.robot.outputs == (0, 0)


@pytest.mark.parametrize("firmware", ["06.01.007", "06.01.009", "06.01.106"])
@virtual
async def test_connecting_outwaits_a_restart(firmware):
    async with mbot(firmware=firmware, restarts_on_open=True, bootloader_s=1.9) as b:
        assert now_s() > 3.6
        assert b.driver.connected


@virtual
async def test_a_drop_while_connecting_is_explained():
    async with mbot(connect=False, restarts_on_open=True) as b:
        asyncio.get_running_loop().call_later(1, b.link.drop)
        with pytest.raises(LinkUnavailable, match="dropped while connecting"):
            await b.driver.connect()


@virtual
async def test_closing_repeats_a_lost_stop():
    async with mbot() as b:
        b.driver.set_wheels(1, 1, 0.3)
        await asyncio.sleep(0.29)
        b.link.lose_commands()
        await b.driver.close()
        assert b.robot.outputs == (0, 0)


@virtual
async def test_an_effort_that_is_no_number_stops_the_wheels():
    async with mbot() as b:
        written = tap(b)
        b.driver.set_wheels(1, 1, 0.3)
        with pytest.raises(ValueError, match="must be numbers"):
            b.driver.set_wheels(math.nan, 1, 0.3)
        await asyncio.sleep(1)
        assert written() == [(0, FULL), (0, STOP)]


@pytest.mark.parametrize("seed", range(30))
@virtual
async def test_the_wheels_end_stopped_whatever_is_lost(seed):
    rng = Random(seed)
    async with bench("mbot", seed=seed) as b, asyncio.TaskGroup() as errands:

        async def unless_lost(command):
            with suppress(LinkLost):
                await command

        actions = [
            *5 * [lambda: b.driver.set_wheels(rng.uniform(-1, 1), 1, rng.uniform(0.02, 0.4))],
            lambda: errands.create_task(b.driver.stop()),
            lambda: errands.create_task(unless_lost(b.driver.light((1, 2, 3)))),
            lambda: errands.create_task(unless_lost(b.driver.beep(440, 0.1))),
            lambda: b.link.inject_noise(rng.randbytes(5)),
        ]
        for _ in range(8):
            await b.driver.connect()
            rng.choice((b.link.lose_commands, b.link.lose_replies))()
            for _ in range(rng.randint(1, 20)):
                rng.choice(actions)()
                await asyncio.sleep(rng.uniform(0, 0.1))
            await asyncio.sleep(2)
            assert b.robot.outputs == (0, 0)
