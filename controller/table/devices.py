"""The cameras and robots within a laptop's reach: real ones, or the practice room's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from controller.flashing.sockets import UsbSockets
from drivers.links.base import Link
from drivers.links.hub import Hub
from drivers.scan import Found
from vision.sightings import Camera, CaptureSettings, Eyes

__all__ = ["Devices", "Found", "Scan", "Source"]

Source = int | str


@dataclass(frozen=True)
class Scan:
    robots: Sequence[Found]
    problems: Sequence[Exception] = ()
    """Why there may be more, such as Bluetooth being off."""


class Devices(Protocol):
    """Build it, and use it, on one event loop."""

    microbits: UsbSockets

    async def cameras(self) -> Mapping[int, str]:
        """Each webcam's name, by its index. None is opened."""

    def camera(self, source: Source, eyes: Eyes, settings: CaptureSettings) -> Camera:
        """Not yet started. `eyes` turns each of its pictures into a snapshot."""

    async def ports(self) -> Sequence[Found]:
        """The quick part of a scan: each port, once for each model that may be on it."""

    async def scan(self) -> Scan:
        """Only listens and lists: it connects to nothing."""

    def link(self, robot: Found) -> Link:
        """Not yet open."""

    def hub(self, port: Found) -> Hub:
        """The one that all links through that port share. Its model must use one."""
