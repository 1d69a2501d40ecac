"""This computer's own webcams, Bluetooth and serial ports."""

import asyncio
from collections.abc import Sequence
from contextlib import closing

from controller.match.room import Found, Scan, Source
from drivers.errors import LinkUnavailable
from drivers.links.base import Link
from drivers.registry import link_for
from drivers.scan import scan_ports, scan_radio
from vision.feeds import open_feed
from vision.live import LiveCamera
from vision.sightings import Camera, CameraError, Eyes

_MOST_WEBCAMS = 6  # on Linux each takes two numbers


class RealRoom:
    async def cameras(self) -> Sequence[Source]:
        """Those that give a picture now, which one that is in use may not."""
        return await asyncio.to_thread(lambda: list(filter(_works, range(_MOST_WEBCAMS))))

    def camera(self, source: Source, eyes: Eyes) -> Camera:
        return LiveCamera(source, eyes)

    async def ports(self) -> Sequence[Found]:
        return await asyncio.to_thread(scan_ports)

    async def scan(self) -> Scan:
        wired = await self.ports()
        try:
            return Scan([*wired, *await scan_radio()])
        except LinkUnavailable as problem:
            return Scan(wired, [problem])

    def link(self, model: str, *, port: str | None = None, address: str | None = None) -> Link:
        return link_for(model, port=port, address=address)


def _works(webcam: int) -> bool:
    try:
        with closing(open_feed(webcam)) as frames:
            return any(frame is not None for frame in frames)
    except CameraError:
        return False
