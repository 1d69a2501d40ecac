"""The cameras and robots within a laptop's reach: real ones, or a simulated room's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from drivers.links.base import Link
from vision.sightings import Camera, Eyes

Source = int | str


@dataclass(frozen=True)
class Found:
    """Something that may be a robot. It may be somebody else's."""

    model: str
    name: str
    """What it advertises, or what its port is called."""
    port: str | None = None
    address: str | None = None
    usb: str | None = None
    """A port's maker, product and serial number, which outlast the port's name."""
    signal_dbm: int | None = None


@dataclass(frozen=True)
class Scan:
    robots: Sequence[Found]
    problems: Sequence[Exception] = ()
    """Why there may be more, such as Bluetooth being off."""


class Room(Protocol):
    """Build it, and use it, on one event loop."""

    async def cameras(self) -> Sequence[Source]: ...

    def camera(self, source: Source, eyes: Eyes) -> Camera:
        """Not yet started. `eyes` turns each of its pictures into a snapshot."""

    async def scan(self) -> Scan:
        """Only listens and lists: it connects to nothing."""

    def link(self, model: str, *, port: str | None = None, address: str | None = None) -> Link:
        """Not yet open."""
