"""What every emulated robot offers to a transport, and to a test that wants the truth."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import ClassVar, NamedTuple, Self

from calibration.pose import Pose
from simulators.body import Body


class Tone(NamedTuple):
    pitch_hz: int
    duration_s: float


class Host(NamedTuple):
    """The laptop, as a robot sees it."""

    send: Callable[[bytes], None]
    hang_up: Callable[[], None]
    wired: bool


class Emulator(ABC):
    """Bytes in and bytes out, on the running event loop's clock."""

    turning_circle_mm: ClassVar[float]
    factory_name: ClassVar[str]
    """What it advertises."""

    def __init__(self, body: Body) -> None:
        self.body = body
        self.light = (0, 0, 0)
        self.tones: list[Tone] = []
        self.motor_commands: list[str] = []
        """Every command that could start or stop a wheel, whether or not it did."""
        self._loop = asyncio.get_running_loop()
        self._host: Host | None = None

    @classmethod
    @abstractmethod
    def draw(cls, pose: Pose, rng: Random) -> Self:
        """A robot with flaws and hidden traits of its own."""

    @abstractmethod
    def receive(self, data: bytes) -> None: ...

    def attach(self, host: Host) -> None:
        """A link was opened."""
        self._host = host

    def detach(self) -> None:
        """The link was closed, or dropped."""
        self._host = None

    def _send(self, data: bytes) -> None:
        if self._host is not None:
            self._host.send(data)
