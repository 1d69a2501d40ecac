"""Every robot model, by the name that a table file gives it."""

from collections.abc import Mapping

from drivers.linked import LinkedDriver
from drivers.links.base import Link
from drivers.links.ble import BleLink
from drivers.links.serial_port import SerialLink
from drivers.mbot.driver import MBot
from drivers.root.driver import Root

MODELS: Mapping[str, type[LinkedDriver]] = {driver.profile.model: driver for driver in (Root, MBot)}


def link_for(model: str, *, port: str | None = None, address: str | None = None) -> Link:
    """The real link to a robot, not yet open.

    `port` is a serial port or any pyserial URL; `address` is a BLE address or advertised name.
    """
    driver = MODELS[model]
    if port and not address and driver.baud:
        return SerialLink(port, driver.baud)
    if address and not port and driver.ble:
        return BleLink(address, driver.ble)
    raise ValueError(f"A robot of model {model} needs one {' or one '.join(sorted(driver.links))}")
