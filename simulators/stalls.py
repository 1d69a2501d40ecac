"""A phone's stream over busy Wi-Fi, which is held up every few seconds."""

import asyncio
from random import Random
from typing import NoReturn

from simulators.optics.shutter import SimulatedCamera

# Guesses.
_STALL_S, _BETWEEN_S = (0.2, 0.6), (1.0, 4.0)
_TICK_S = 0.02


async def stall_now_and_then(camera: SimulatedCamera, rng: Random) -> NoReturn:
    """The pictures of a stall are either lost, or all arrive at its end."""
    clock, lag_s = asyncio.get_running_loop().time, camera.lag_s
    while True:
        await asyncio.sleep(rng.uniform(*_BETWEEN_S))
        ends_s, camera.blind = clock() + rng.uniform(*_STALL_S), rng.random() < 0.5
        while (left_s := ends_s - clock()) > 0:
            camera.lag_s = lag_s + left_s * (not camera.blind)
            await asyncio.sleep(_TICK_S)
        camera.lag_s, camera.blind = lag_s, False
