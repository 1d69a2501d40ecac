"""Real processes, whose stops must reach every robot's port within 100 ms while one link hangs.

The robots are stock mBots, whose wheels must then stand within 300 ms. Both are safety limits, not
speed targets.
"""

import asyncio
import os
import signal
import sys
import time
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import pytest

from controller.bench import lesson
from controller.bench.client import ApiClient
from controller.bench.loopback import last_stop_after_s, last_wheel_after_s, timed_robots
from controller.bench.stopping import TimedLesson
from tests.drivers.bench import in_real_time
from tests.support.command import EXAMPLES, finish, write_yaml
from tests.support.tables import until

pytestmark = [
    pytest.mark.long,
    pytest.mark.real_time,
    pytest.mark.stop_timing,
    pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals to a process"),
]

# What the saboteur does, and the signal that follows.
CAUSES = {
    "Ctrl-C": (None, signal.SIGINT),
    "SIGTERM while computing": ("computing", signal.SIGTERM),
    "Ctrl-C while blocked": ("blocked", signal.SIGINT),
    "a thread's fault": ("thread", None),
    "a callback's fault": ("callback", None),
}


@asynccontextmanager
async def sabotaged(folder, *arguments, stdin=PIPE):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.support.saboteur", *map(str, arguments)),
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(EXAMPLES.parent)},
        stdin=stdin,
        stdout=PIPE,
        stderr=PIPE,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def strike(process, cause):
    """Returns the time from which the stop is owed."""
    mischief, number = CAUSES[cause]
    if mischief and number:
        process.stdin.write(mischief.encode())
        await asyncio.wait_for(process.stdout.readuntil(b"busy\n"), 30)
    began_s = time.perf_counter()
    if number:
        process.send_signal(number)
    else:
        process.stdin.write(mischief.encode())
    return began_s


async def check(process, robots, cause):
    robots[0].link.silent = len(robots) > 1
    began_s = await strike(process, cause)
    took_s = await last_stop_after_s(robots, began_s)
    wheels_s = await last_wheel_after_s(robots, began_s)
    print(f"\nthe last stop was sent {1000 * took_s:.1f} ms after {cause}")
    robots[0].link.silent = False
    assert took_s < 0.1
    assert wheels_s < 0.3


async def check_ending(process, cause):
    result, number = await finish(process), CAUSES[cause][1]
    assert result.status == (128 + number if number else 1), result.err
    assert ("Stopped." if number else "a fault of its own (ZeroDivisionError") in result.err
    assert "Traceback" not in result.err


def table_of(folder, robots):
    entries = {name: it.entry for name, it in robots.items()}
    return write_yaml(folder / "table.yaml", mat={"size": "6x6", "cell_mm": 250}, robots=entries)


async def setting_off(robots):
    """They have just begun a move, so no stop is due anyway."""
    await until(lambda: not any(it.emulator.body.powered for it in robots))
    await until(lambda: all(it.emulator.body.powered for it in robots))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        *(("run", cause) for cause in CAUSES),
        ("resume", "SIGTERM while computing"),
        ("drive", "Ctrl-C while blocked"),
        ("doctor", "a thread's fault"),
    ],
)
@in_real_time
async def test_at_a_terminal(tmp_path, command, cause):
    names = list(lesson.STARTS) if command in ("run", "resume") else ["Ada"]
    rounds = [dict.fromkeys(lesson.STARTS, lesson.PROGRAMME)] * 3
    game = write_yaml(tmp_path / "game.yaml", **lesson.game(3), rounds=rounds)
    async with timed_robots(names) as by_name:
        table, robots = table_of(tmp_path, by_name), list(by_name.values())
        run = ["run", game, "--table", table, "--pace", "together"]
        if command == "resume":
            async with sabotaged(tmp_path, *run) as process:
                await setting_off(robots)
                process.terminate()
                await finish(process)
        arguments = {
            "run": run,
            "resume": ["resume"],
            "drive": ["drive", "Ada", "forward 3000", "--table", table],
            "doctor": ["doctor", "--robot", "Ada", "--table", table],
        }[command]
        async with sabotaged(tmp_path, *arguments) as process:
            await setting_off(robots)
            await check(process, robots, cause)
            await check_ending(process, cause)


@pytest.mark.parametrize("cause", ["SIGTERM while computing", "a thread's fault"])
@in_real_time
async def test_in_the_console(tmp_path, cause):
    async with AsyncExitStack() as stack:
        by_name = await stack.enter_async_context(timed_robots(lesson.STARTS))
        options = "--no-browser", "--port", 0, "--table", table_of(tmp_path, by_name)
        process = await stack.enter_async_context(sabotaged(tmp_path, "play", *options))
        url = (await process.stdout.readline()).split()[-1].decode()
        teacher = await stack.enter_async_context(ApiClient.to(url, facilitator=True))
        playing = TimedLesson(teacher, list(by_name.values()))
        await lesson.begin(teacher)
        await playing.get_going()
        await check(process, playing.robots, cause)
        if CAUSES[cause][1]:
            await check_ending(process, cause)
        else:
            await teacher.until(lambda state: "sabotage" in str(state["table"]["trouble"]))
            assert not any(it.emulator.body.powered for it in playing.robots)


@in_real_time
async def test_while_calibrating_by_hand(tmp_path):
    keys, terminal = os.openpty()
    async with timed_robots(["Ada"]) as by_name:
        arguments = "calibrate", "--table", table_of(tmp_path, by_name)
        async with sabotaged(tmp_path, *arguments, stdin=terminal) as process:
            await asyncio.wait_for(process.stderr.readuntil(b"Press Enter"), 30)
            os.write(keys, b"\n")
            await until(lambda: by_name["Ada"].emulator.outputs != (0, 0))
            await check(process, [by_name["Ada"]], "Ctrl-C")
            await check_ending(process, "Ctrl-C")
    os.close(keys)
    os.close(terminal)
