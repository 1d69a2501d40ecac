"""The laptop's side of our program on the hub, whose opening comment gives the protocol."""

import math
import re
from enum import Enum
from importlib import resources
from typing import NamedTuple

from drivers.base import Colour

PORTS = ("A", "B", "C", "D", "E", "F")

# In the order of LEGO's numbers. It names the colours; their values are our guesses.
_COLOURS = (
    (0, 0, 0),
    (255, 0, 255),  # magenta
    (128, 0, 255),  # purple
    (0, 0, 255),
    (0, 160, 255),  # azure
    (0, 255, 160),  # turquoise
    (0, 255, 0),
    (255, 255, 0),
    (255, 110, 0),  # orange
    (255, 0, 0),
    (255, 255, 255),
)


class Job(Enum):
    MOVE = "m"
    BEEP = "b"
    LIGHT = "l"


class State(Enum):
    BUSY = "busy"
    DONE = "done"
    """It arrived, or was stopped by an order, a button or silence."""
    STALL = "stall"
    UNPLUGGED = "unplugged"
    ERROR = "error"
    ENDED = "ended"


class Order(NamedTuple):
    job: Job
    number: int
    first: int
    second: int
    speed_deg_s: int | None = None
    """Of a move, if it is not the program's own."""

    def encode(self) -> bytes:
        numbers = (it for it in self[1:] if it is not None)
        return " ".join(map(str, (self.job.value, *numbers))).encode()


class Report(NamedTuple):
    numbers: tuple[int, ...]
    """Of the last order of each job."""
    state: State
    presses: int

    def has_begun(self, order: Order) -> bool:
        return order.number in self.numbers

    def has_finished(self, order: Order) -> bool:
        return self.has_begun(order) and not (order.job is Job.MOVE and self.state is State.BUSY)


_REPORT = re.compile(rf"(\d+) (\d+) (\d+) ({'|'.join(it.value for it in State)}) (\d+)".encode())


def parse_report(data: bytes) -> Report | None:
    if (match := _REPORT.fullmatch(data)) is None:
        return None
    *numbers, state, presses = match.groups()
    return Report(tuple(map(int, numbers)), State(state.decode()), int(presses))


def colour_number(colour: Colour) -> int:
    """The nearest hue. The lamp cannot be dimmed."""
    full = [255 * part / (max(colour) or 1) for part in colour]
    return _COLOURS.index(min(_COLOURS, key=lambda it: math.dist(it, full)))


def program(left_port: str, right_port: str, speed_deg_s: int) -> bytes:
    """For one robot, and as short as is easily done: it travels 20 bytes at a time."""
    source = resources.files("drivers.spike").joinpath("firmware/program.py").read_text("ascii")
    lines = [line.partition("#")[0].rstrip().replace("    ", " ") for line in source.splitlines()]
    lines.append(f"start({PORTS.index(left_port)}, {PORTS.index(right_port)}, {speed_deg_s})\n")
    return "\n".join(filter(None, lines)).encode()
