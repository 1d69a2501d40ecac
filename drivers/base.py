"""The contract that every robot model honours."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar, NamedTuple, NewType

Colour = tuple[int, int, int]
"""Red, green and blue, each 0-255."""

WHEEL_COMMAND_LIFE_S = 0.3
"""The longest that a wheel command holds unless it is renewed."""

_TAG_WITH_MARGIN = 1.25

Sentence = NewType("Sentence", str)
"""English for teachers, which the console's catalogues translate. It must be a literal."""


class Stand(NamedTuple):
    """An open box of folded card, upside down, that carries a tag. None has met a robot."""

    deck_mm: float = 76.0
    wall_mm: float = 20.0
    windows: bool = True
    """In each wall, for the robot's lamp to shine through."""


class ScanWarning(NamedTuple):
    in_wizard: Sentence
    at_terminal: str


@dataclass(frozen=True)
class Profile:
    """A model's sizes and limits."""

    model: str
    title: str
    turning_circle_mm: float
    """Diameter of the circle that the body sweeps when it turns on the spot."""
    track_mm: float
    """Distance between the wheels."""
    top_speed_mm_s: float
    """Wheel speed at full effort. Only a first guess for robots without encoders."""
    tag_mm: float
    tag_height_mm: float
    stops_without_link: bool
    """Whether a move ends by itself if the link or the laptop dies in the middle of it."""
    motors_plug_in: bool = field(default=False, kw_only=True)
    """Whether its owner wires the motors, and so may have swapped them."""
    least_effort: float = field(default=0.24, kw_only=True)
    """No less ever turns a wheel, so probing begins here. An mBot "only hums" at PWM 50 of 255."""
    holds_speed: bool = field(default=False, kw_only=True)
    """Whether each wheel has a speed loop, so that its speed is in proportion to its effort."""
    stand: Stand | None = field(default=None, kw_only=True)
    """What the print kit has for a robot on whose top no tag can lie."""
    tag_placing: Sentence | None = field(default=None, kw_only=True)
    """How to fix its tag, if the print kit's usual words will not do."""
    scan_warning: ScanWarning | None = field(default=None, kw_only=True)
    """What people must hear before its port is opened, if that alone can set it moving."""
    tag_mount: str = field(default="", kw_only=True)
    if_link_drops: str = field(default="", kw_only=True)
    verified: str = field(default="", kw_only=True)
    """These three are sentences for the manual's table of robots."""

    @property
    def desk_tag_mm(self) -> float:
        """For a low camera: the largest tag whose white margin stays inside the turning circle."""
        largest_mm = self.turning_circle_mm / math.sqrt(2) / _TAG_WITH_MARGIN
        return max(self.tag_mm, 5.0 * math.floor(largest_mm / 5))


class Alarm(Enum):
    """Something that a robot reports unasked. Its driver has already stopped the wheels."""

    BUTTON = auto()
    BUMP = auto()
    STALL = auto()
    CLIFF = auto()
    """It is at an edge, or has been picked up."""


class Driver(ABC):
    """One robot. While its link is down, every command but `stop` and `close` raises LinkLost."""

    profile: ClassVar[Profile]
    links: ClassVar[frozenset[str]]
    """The table-file keys that can reach this model: "port", "address" or both."""

    def __init__(self) -> None:
        self.on_alarm: Callable[[Alarm], None] = lambda alarm: None
        self.links_lost = 0

    @property
    @abstractmethod
    def connected(self) -> bool: ...

    @abstractmethod
    async def connect(self) -> None:
        """Connect, or connect again after a loss, and leave the wheels stopped."""

    @abstractmethod
    async def close(self) -> None:
        """Stop the wheels and free the robot. Never raises RobotError."""

    @abstractmethod
    async def stop(self) -> None:
        """Send a stop at once, ahead of anything waiting. Never raises RobotError."""

    @abstractmethod
    async def light(self, colour: Colour) -> None: ...

    @abstractmethod
    async def beep(self, pitch_hz: int, duration_s: float) -> None:
        """Return when the tone is over."""

    @abstractmethod
    async def battery_percent(self) -> int | None:
        """None if this model cannot tell."""


class DistanceDriver(Driver):
    """A robot that counts its own moves.

    A move returns when the robot has finished it, was stopped, or should long have finished.
    Returning does not mean that it arrived: only the camera knows that.
    """

    speeds: ClassVar[tuple[float, float]] = (1.0, 1.0)
    """The least and the most that `speed` may be."""
    speed = 1.0
    """Of the next moves, as a multiple of the profile's."""

    @abstractmethod
    async def drive(self, distance_mm: float) -> None:
        """Positive is forward."""

    @abstractmethod
    async def turn(self, angle_deg: float) -> None:
        """On the spot; positive is left."""


class AimingDriver(DistanceDriver):
    """One that can also aim as it sets off, which saves a move and the wait for its end."""

    @abstractmethod
    async def drive(self, distance_mm: float, aim_deg: float = 0.0) -> None:
        """Along a line that points a few degrees to the left of where it faces now."""


class WheelDriver(Driver):
    """A robot that only takes wheel efforts."""

    @abstractmethod
    def set_wheels(self, left: float, right: float, for_s: float) -> None:
        """Run the wheels, each at -1 (full back) to 1 (full forward), and return at once.

        They stop `for_s` from now, or after WHEEL_COMMAND_LIFE_S if that is sooner, unless a
        later call has replaced this one.
        """
