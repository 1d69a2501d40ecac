"""A byte pipe over two BLE characteristics. bleak is slow to import, so that waits until needed."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from drivers.errors import LinkLost, LinkUnavailable, Reason

if TYPE_CHECKING:
    from bleak import BleakClient
    from bleak.backends.characteristic import BleakGATTCharacteristic

_WRITE_BYTES = 20  # the most that every system and robot takes in one write
_WRITE_S = 2.0  # a guess; bleak itself would retry a busy write for ever
_CONNECT_S = 15.0
_DISCONNECT_S = 5.0
_ROBOTS_PER_ADAPTER = 4  # owners report limits from 3 to 14


@dataclass(frozen=True)
class BleUart:
    """The UUIDs that a model talks through."""

    service: str
    write: str
    notify: str
    prefers_response: bool
    """Which kind of write to use if the characteristic takes both."""


@dataclass(frozen=True)
class Advert:
    """How a model is known among all that is on the air: by either sign."""

    service: str | None = None
    name_prefix: str | None = None

    def fits(self, name: str, services: Collection[str]) -> bool:
        named = self.name_prefix is not None and name.startswith(self.name_prefix)
        return named or self.service in services


class BleLink:
    def __init__(self, address_or_name: str, uart: BleUart) -> None:
        self._label = address_or_name
        self._uart = uart
        self._client: BleakClient | None = None
        self._inlet: BleakGATTCharacteristic | None = None

    async def open(self, on_data: Callable[[bytes], None], on_lost: Callable[[], None]) -> None:
        from bleak import BleakClient

        from drivers.links.radio import BLUETOOTH_ERRORS, Radio

        def disconnected(client: BleakClient) -> None:
            if client is self._client and self._inlet is not None:  # not our own doing
                self._inlet = None
                on_lost()

        await self.close()
        radio = Radio.shared()
        async with radio.find(self._label, self._uart.service) as device:
            client = self._client = BleakClient(
                device, disconnected, timeout=_CONNECT_S, winrt={"use_cached_services": False}
            )
            try:
                async with asyncio.timeout(_CONNECT_S):
                    await client.connect()
                    inlet = self._find_inlet(client)
                    await client.start_notify(
                        self._uart.notify, lambda _, data: on_data(bytes(data))
                    )
            except BaseException as error:
                await self.close()
                if isinstance(error, BLUETOOTH_ERRORS):
                    raise self._explain(error, len(radio.clients)) from error
                raise
            radio.clients.add(client)
            self._inlet = inlet

    async def write(self, data: bytes) -> None:
        client, inlet = self._client, self._inlet
        lost = f"Bluetooth lost {self._label}. Check that it is on, charged and in range."
        if client is None or inlet is None:
            raise LinkLost(lost)
        from drivers.links.radio import BLUETOOTH_ERRORS

        response = "write-without-response" not in inlet.properties or (
            self._uart.prefers_response and "write" in inlet.properties
        )
        try:
            for start in range(0, len(data), _WRITE_BYTES):
                async with asyncio.timeout(_WRITE_S):
                    await client.write_gatt_char(
                        inlet, data[start : start + _WRITE_BYTES], response=response
                    )
        except BLUETOOTH_ERRORS as error:
            raise LinkLost(lost) from error

    async def close(self) -> None:
        client, self._client, self._inlet = self._client, None, None
        if client is None:
            return
        from drivers.links.radio import BLUETOOTH_ERRORS, Radio

        Radio.shared().clients.discard(client)
        with suppress(*BLUETOOTH_ERRORS):
            async with asyncio.timeout(_DISCONNECT_S):
                await client.disconnect()  # also after a drop, or Linux leaks a descriptor

    def _find_inlet(self, client: "BleakClient") -> "BleakGATTCharacteristic":
        inlet = client.services.get_characteristic(self._uart.write)
        if inlet is None or client.services.get_characteristic(self._uart.notify) is None:
            raise LinkUnavailable(
                Reason.WRONG_DEVICE,
                f"{self._label} is another kind of device. "
                "Check this robot's model and address in the table file.",
            )
        return inlet

    def _explain(self, error: BaseException, others: int) -> LinkUnavailable:
        from drivers.links.radio import BUSY

        if "InProgress" in str(error):
            reason, cure = Reason.BLUETOOTH_BUSY, BUSY
        elif others >= _ROBOTS_PER_ADAPTER - 1:
            reason = Reason.BLUETOOTH_FULL
            cure = (
                f"{others} robots are connected already, which may be all that this computer's "
                "Bluetooth can hold. Use a cable or a USB Bluetooth adapter."
            )
        else:
            reason = Reason.REFUSED
            cure = "Bring it closer, check its batteries, and switch it off and on."
        cause = f"Found {self._label} but could not connect ({str(error) or 'timed out'})."
        return LinkUnavailable(reason, f"{cause} {cure}")
