"""A script, run from an installed wheel, drives emulated mBots over pseudo-terminals."""

import asyncio
import os
import signal
import sys
import time
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack, suppress
from random import Random

import pytest

from calibration.pose import Pose
from simulators.emulators.registry import build_robot
from tests.drivers.bench import in_real_time
from tests.support.command import write_yaml
from tests.support.installing import built_wheel, uv
from tests.support.pty_robot import on_pty
from tests.support.tables import until

pytestmark = [pytest.mark.long, pytest.mark.real_time]

SCRIPT = """
import signal, sys, floorbots
assert "site-packages" in floorbots.__file__
signal.signal(signal.SIGINT, signal.default_int_handler)  # even if the tests run in the background
signal.signal(signal.SIGUSR1, lambda *_: 1 / 0)
with floorbots.open_table("table.yaml") as table:
    table.robot("red").forward()
    print(table.robot("red").cell, flush=True)
    with table.together():
        for robot in table.robots:
            robot.forward(4)
"""
_STANDS_WITHIN_S = 0.4  # a stock mBot's 0.3 s, and the script's own reaction


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    uv("venv", "--python", sys.executable, "env", cwd=folder)
    uv("pip", "install", "--python", "env", built_wheel(folder), cwd=folder)
    return folder / "env/bin/python"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize(
    ("name", "said"),
    [("SIGINT", "KeyboardInterrupt"), ("SIGUSR1", "ZeroDivisionError"), ("SIGTERM", "")],
)
@in_real_time
async def test_ctrl_c_or_an_exception_stops_the_wheels(python, tmp_path, name, said):
    bots = {it: build_robot("mbot", Pose(0, 0, 90), Random(it)) for it in ("red", "blue")}
    async with AsyncExitStack() as stack:
        wires = {
            k: await stack.enter_async_context(on_pty(it, Random(k))) for k, it in bots.items()
        }
        robots = {k: {"model": "mbot", "port": it.port} for k, it in wires.items()}
        write_yaml(tmp_path / "table.yaml", mat={"size": "6x6", "cell_mm": 250}, robots=robots)
        script = await asyncio.create_subprocess_exec(
            python, "-I", "-c", SCRIPT, cwd=tmp_path, stdout=PIPE, stderr=PIPE
        )
        try:
            assert await asyncio.wait_for(script.stdout.readline(), 60) == b"A2\n"
            assert bots["red"].body.pose.y_mm > 100
            await until(lambda: all(it.body.powered for it in bots.values()))
            script.send_signal(getattr(signal, name))
            await asyncio.sleep(_STANDS_WITHIN_S)
            ends_s = time.monotonic() + 1
            while time.monotonic() < ends_s:
                assert not any(it.body.powered for it in bots.values())
                await asyncio.sleep(0.005)
            _, errors = await asyncio.wait_for(script.communicate(), 30)
        finally:
            with suppress(ProcessLookupError):
                script.kill()
    assert said in errors.decode() and script.returncode not in (0, -signal.SIGTERM)
