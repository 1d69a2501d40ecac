import asyncio
import errno
import os
import sys
import threading
from random import Random

import pytest
from serial import SerialException

from drivers.errors import LinkLost, LinkUnavailable
from drivers.links.serial_port import explain
from drivers.registry import link_for
from simulators.emulators.mbot import MBotTraits
from tests.drivers.bench import bench, eventually, in_real_time, perfect_robot
from tests.drivers.golden import TO_MBOT
from tests.support.pty_robot import on_pty


def tidy_mbot():
    return perfect_robot("mbot", MBotTraits())


async def opened(port):
    link = link_for("mbot", port=port)
    await link.open(lambda data: None, lambda: None)
    return link


@pytest.mark.parametrize(
    ("model", "where"),
    [("root", {"port": "COM3"}), ("mbot", {}), ("mbot", {"port": "COM3", "address": "A"})],
)
def test_a_robot_needs_one_link_that_its_model_has(model, where):
    with pytest.raises(ValueError, match="needs one address"):
        link_for(model, **where)


@in_real_time
async def test_a_missing_port(tmp_path):
    with pytest.raises(LinkUnavailable, match=r"plugged in at .*ttyUSB9\. Plug in the robot"):
        await opened(str(tmp_path / "ttyUSB9"))


@in_real_time
async def test_things_that_are_no_port(tmp_path):
    (tmp_path / "notes").touch()
    for port in (str(tmp_path / "notes"), "nonsense://1", "socket://127.0.0.1:none"):
        with pytest.raises(LinkUnavailable, match="its port in the table file"):
            await opened(port)


@in_real_time
async def test_a_busy_port_is_free_again_once_closed_and_no_thread_is_left():
    async with on_pty(tidy_mbot(), Random(0)) as pty:
        first = await opened(pty.port)
        with pytest.raises(LinkUnavailable, match=r"is using .* Close mBlock"):
            await opened(pty.port)
        await first.close()
        await (await opened(pty.port)).close()
    await eventually(lambda: not any(t.name.startswith("serial") for t in threading.enumerate()))


@in_real_time
async def test_what_a_socket_sent_before_hanging_up_arrives_whole_and_in_few_pieces():
    def answer(_, writer):
        opening.add_done_callback(lambda _: (writer.write(sent), writer.close()))

    sent, pieces, lost = bytes(range(100)), [], asyncio.Event()
    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        link = link_for("mbot", port=f"socket://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        opening = asyncio.ensure_future(link.open(pieces.append, lost.set))
        await asyncio.wait_for(lost.wait(), 5)
        await link.close()
    assert pieces == [sent[:64], sent[64:]]


@pytest.mark.parametrize(
    ("platform", "error", "cure"),
    [
        ("linux", SerialException(errno.EACCES, "could not open port"), "dialout"),
        ("darwin", SerialException(errno.EBUSY, "could not open port"), "Close mBlock"),
        ("win32", SerialException("PermissionError(13, 'Access is denied.')"), "Close mBlock"),
        ("win32", SerialException("FileNotFoundError(2, 'not found')"), "Plug in the robot"),
    ],
)
def test_each_systems_refusal_names_its_cure(platform, error, cure):
    assert cure in str(explain("PORT", error, platform))


@pytest.mark.skipif(sys.platform != "linux", reason="relies on a full pty blocking its writer")
@in_real_time
async def test_a_hung_port_is_lost_and_meanwhile_holds_up_no_other_robot():
    unread, end = os.openpty()
    hung = await opened(os.ttyname(end))
    try:
        async with bench("mbot", "pty", robot=tidy_mbot()) as b:
            stuck = asyncio.create_task(hung.write(bytes(1_000_000)))
            b.robot.receive(TO_MBOT["forward_100"])
            await b.driver.stop()
            await eventually(lambda: not b.robot.body.powered)
            assert not stuck.done()
            with pytest.raises(LinkLost):
                await stuck
    finally:
        await hung.close()
        os.close(unread)
        os.close(end)


@pytest.mark.long
@in_real_time
async def test_connecting_outwaits_the_restart_that_opening_causes():
    robot = perfect_robot("mbot", MBotTraits(restarts_on_open=True, bootloader_s=1.5))
    async with bench("mbot", "pty", robot=robot) as b:
        await b.driver.light((1, 2, 3))
        assert robot.light == (1, 2, 3)
