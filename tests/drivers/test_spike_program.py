"""The uploaded program in a real MicroPython, beside the emulator's idea of it."""

import asyncio
from itertools import groupby, pairwise
from random import Random

import pytest

from drivers.spike import orders
from simulators.emulators.spike import SpikeEmulator
from simulators.emulators.spike_parts import Parts
from tests.drivers.bench import START, bench
from tests.drivers.spike_rig import in_micropython, perfect_hub
from tests.drivers.test_contract import CLAUSES
from tests.support.virtual import now_s, virtual

TICK_S = 0.035  # one of them looks every 10 ms, and the other every 20
# Each is an order, something done to the hub, or seconds to wait.
SCRIPTS = {
    "moves": [b"m 1 100 100", 1.5, b"m 2 -60 60", 1, b"m 3 -2 -2", 0.5, b"m 4 0 30", 1],
    "speeds": [b"m 1 100 100 150", 1.5, b"m 2 300 300 490", 1, b"m 3 100 100", 1],
    "repeats": [b"m 1 50 50", 0.3, b"m 1 50 50", 1, b"m 1 50 50", b"b 2 440 100", 0.1] * 2,
    "stop": [b"m 1 900 900", 0.5, b"l 2 9 0", 0.1, b"m 3 0 0", 0.5],
    "replaced": [b"m 1 900 900", 0.5, b"m 2 200 200", 0.5, b"m 2 200 200", 1],
    "silence": [b"m 1 2000 2000", 0.7, b"m 1 2000 2000", 1.5, b"m 1 2000 2000", 0.5],
    "stall": [b"m 1 900 900", 0.3, "jam", 1, b"m 2 9 9", 0.7, b"m 3 10 10", 1],
    "button": ["press", 0.3, b"m 1 900 900", 0.5, "press", 0.5],
    "plug": [b"m 1 900 900", 0.5, "unplug", 0.3, b"m 2 50 50", 0.5],
    "nonsense": [b"m 1 900 900", 0.3, b"x 2 0 0", 0.2, b"m 3 900 900", 0.3, b"m 4", 0.2, b"", 0.2],
}


async def play(hub, script):
    """Everything that the program did, and when."""
    reports, effects = [], []
    parts = Parts(
        hub.motors,
        light=effects.append,
        beep=lambda *tone: effects.append(tone),
        tunnel=lambda data: reports.append((now_s() - began_s, data)),
    )
    began_s = now_s()
    program = hub.interpreter(orders.program("C", "D", 307), parts)
    deeds = {
        "press": program.press,
        "jam": lambda: hub.motors.jammed.add(3),
        "unplug": lambda: hub.motors.unplugged.add(3),
    }
    for step in [0.905, *script]:
        if isinstance(step, bytes):
            program.hear(step)
        elif step in deeds:
            deeds[step]()
        else:
            await asyncio.sleep(step)
    program.end(warned=True)
    times_s = [time_s for time_s, _ in reports]
    changes = [next(same) for _, same in groupby(reports, key=lambda it: it[1])]
    return (
        [data for _, data in changes],
        effects,
        [it for it in hub.motor_commands if it != "stop 3" or 3 not in hub.motors.unplugged],
        [time_s for time_s, _ in changes],
        max(b - a for a, b in pairwise(times_s)),
        hub.body.pose,
    )


@pytest.mark.parametrize("script", SCRIPTS)
@virtual
async def test_the_emulated_program_does_what_the_real_one_does(script):
    *emulated, emulated_s, emulated_gap_s, emulated_pose = await play(
        perfect_hub(), SCRIPTS[script]
    )
    async with in_micropython(perfect_hub()) as hub:
        *real, real_s, real_gap_s, real_pose = await play(hub, SCRIPTS[script])
    assert len(real[0]) > 3
    assert emulated == real
    assert emulated_s == pytest.approx(real_s, abs=TICK_S)
    assert emulated_gap_s == pytest.approx(real_gap_s, abs=TICK_S)
    assert emulated_pose == pytest.approx(real_pose, abs=150 * TICK_S)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 9))]
)
@virtual
async def test_the_real_driver_and_the_real_program_keep_the_contract(seed):
    hub = SpikeEmulator.draw(START, Random(seed))
    async with in_micropython(hub), bench("spike", robot=hub, seed=seed) as b:
        for clause in CLAUSES:
            await b.driver.connect()
            await clause(b)
    assert hub.crashes == 0
