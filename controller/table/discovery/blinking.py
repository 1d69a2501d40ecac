"""Making a lamp blink: in a code for a camera, or steadily for a person."""

import asyncio
import itertools
from collections.abc import AsyncIterator
from dataclasses import dataclass
from random import Random

from drivers.lamp import Lamp

_ON, _OFF = (255, 255, 255), (0, 0, 0)
_STEADY_S = 0.4  # slow, since flashing above three times a second can cause seizures


@dataclass(frozen=True)
class Blinks:
    """What a lamp was told to do. A camera sees it some unknown time later."""

    lit: tuple[bool, ...]
    edges_s: tuple[float, ...]
    """When each beat began, and when the last one ended."""

    def until(self, time_s: float) -> "Blinks":
        """The beats that had ended by then."""
        beats = sum(end_s <= time_s for end_s in self.edges_s[1:])
        return Blinks(self.lit[:beats], self.edges_s[: beats + 1])


def draw_code(beats: int, rng: Random) -> tuple[bool, ...]:
    """Half are lit. It changes often, but not so evenly as a robot's own blinking."""
    while True:
        lit = tuple(rng.sample([True, False] * (beats // 2), beats))
        runs = [len(list(run)) for _, run in itertools.groupby(lit)]
        if len(runs) >= beats // 2 and len(set(runs[1:-1])) > 1:
            return lit


async def send_code(lamp: Lamp, lit: tuple[bool, ...], beat_s: float) -> AsyncIterator[Blinks]:
    """After each beat it gives all so far."""
    clock, edges_s = asyncio.get_running_loop().time, []
    for on in lit:
        edges_s.append(clock())
        await lamp.show(_ON if on else _OFF)
        await asyncio.sleep(edges_s[-1] + beat_s - clock())
        yield Blinks(lit[: len(edges_s)], (*edges_s, clock()))


async def blink_steadily(lamp: Lamp) -> None:
    """Until it is cancelled."""
    for colour in itertools.cycle((_ON, _OFF)):
        await lamp.show(colour)
        await asyncio.sleep(_STEADY_S)
