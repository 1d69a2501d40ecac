"""What the tests of several makes share."""

import asyncio

from hypothesis import settings
from hypothesis import strategies as st

from simulators.emulators.base import Host
from tests.drivers.bench import bench, perfect_robot

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def on(channel, text):
    return bytes([channel]) + bytes.fromhex(text)


def any_packets(*channels):
    """Of any length, but often on a real channel and of a real size."""
    sizes = st.sampled_from((1, 2, 3, 4, 6, 7, 20))
    payloads = st.binary() | sizes.flatmap(lambda size: st.binary(min_size=size, max_size=size))
    return st.binary() | st.builds(
        lambda c, it: bytes([c]) + it, st.sampled_from(channels), payloads
    )


def perfect(model, traits, **options):
    return bench(model, robot=perfect_robot(model, traits), **options)


def overheard(robot):
    """Attach a host that only listens."""
    heard = []
    robot.attach(Host(heard.append, robot.detach, False))
    return heard


def alarms_of(driver):
    alarms = []
    driver.on_alarm = alarms.append
    return alarms


async def under_way(move):
    task = asyncio.create_task(move)
    await asyncio.sleep(0.6)
    return task
