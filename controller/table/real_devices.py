"""This computer's own webcams, Bluetooth and serial ports."""

import asyncio
from collections.abc import Mapping, Sequence

from controller.core.phrase import Phrase
from controller.flashing.flasher import Flasher
from controller.flashing.sockets import UsbSockets
from controller.motion.faults import NeedsPerson
from controller.table.devices import Found, Scan, Source
from drivers.errors import LinkUnavailable
from drivers.links.base import Link
from drivers.links.hub import Hub
from drivers.registry import hub_for, link_for
from drivers.scan import look_alike_hints, scan_ports, scan_radio
from vision.live import LiveCamera
from vision.sightings import Camera, CaptureSettings, Eyes
from vision.webcams import list_cameras


class RealDevices:
    microbits: UsbSockets = Flasher()

    async def cameras(self) -> Mapping[int, str]:
        return await asyncio.to_thread(list_cameras)

    def camera(self, source: Source, eyes: Eyes, settings: CaptureSettings) -> Camera:
        return LiveCamera(source, eyes, settings)

    async def ports(self) -> Sequence[Found]:
        return await asyncio.to_thread(scan_ports)

    async def scan(self) -> Scan:
        wired, hints = await self.ports(), set[str]()
        try:
            heard = await scan_radio(overhear=lambda it: hints.update(look_alike_hints(it)))
            return Scan([*wired, *heard], [NeedsPerson(Phrase.of(it)) for it in sorted(hints)])
        except LinkUnavailable as problem:
            return Scan(wired, [problem])

    def link(self, robot: Found) -> Link:
        return link_for(robot.model, port=robot.port, address=robot.address, unit=robot.unit)

    def hub(self, port: Found) -> Hub:
        hub = hub_for(port.model, port.port or "")
        assert hub is not None
        return hub
