"""A serial port, or any pyserial URL. pyserial blocks, so each port has threads of its own."""

import asyncio
import errno
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import serial
from serial.tools import list_ports

from drivers.errors import LinkLost, LinkUnavailable, Reason, system_says

_READ_S = 0.05  # how soon the reader notices a close
_WRITE_S = 1.0  # a frame takes milliseconds; a port this slow is dead
_MOST_HELD_BYTES = 64  # one USB packet
_JOIN_DIALOUT = (
    "Run 'sudo usermod -aG dialout $USER' (on Arch the group is uucp), then log in again."
)


class SerialLink:
    def __init__(self, url: str, baud: int) -> None:
        self._url = url
        self._baud = baud
        self._port: _Port | None = None

    async def open(self, on_data: Callable[[bytes], None], on_lost: Callable[[], None]) -> None:
        await self.close()
        port = self._port = _Port(on_data, on_lost)
        try:
            await port.open(self._url, self._baud)
        except BaseException:
            await self.close()
            raise

    async def write(self, data: bytes) -> None:
        if self._port is None:
            raise LinkLost(address=self._url)
        try:
            await self._port.write(data)
        except OSError as error:
            raise LinkLost(address=self._url) from error

    async def close(self) -> None:
        port, self._port = self._port, None
        if port is not None:
            await port.close()


class _Port:
    """One opening of a port. A single worker opens, writes and closes, so those keep order."""

    def __init__(self, on_data: Callable[[bytes], None], on_lost: Callable[[], None]) -> None:
        self._on_data = on_data
        self._on_lost = on_lost
        self._loop = asyncio.get_running_loop()
        self._worker = ThreadPoolExecutor(1, "serial-write")
        self._reader = threading.Thread(target=self._read, name="serial-read", daemon=True)
        self._serial = serial.Serial()  # closed, so an early write fails like any other
        self._closing = False

    async def open(self, url: str, baud: int) -> None:
        await self._loop.run_in_executor(self._worker, self._open, url, baud)

    async def write(self, data: bytes) -> None:
        await self._loop.run_in_executor(self._worker, lambda: self._serial.write(data))

    async def close(self) -> None:
        self._closing = True
        closed = self._loop.run_in_executor(self._worker, self._close)
        self._worker.shutdown(wait=False)
        await asyncio.shield(closed)

    def _open(self, url: str, baud: int) -> None:
        try:
            self._serial = serial.serial_for_url(
                url, baud, timeout=_READ_S, write_timeout=_WRITE_S, exclusive=True
            )
        except Exception as error:  # pyserial also lets termios and URL errors through
            raise explain(url, error, sys.platform) from error
        connection = getattr(self._serial, "_socket", None)
        if isinstance(connection, socket.socket):
            # Otherwise TCP holds a stop back until the frame before it is acknowledged.
            with suppress(OSError):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._reader.start()

    def _close(self) -> None:
        if self._reader.is_alive():
            self._reader.join()
        with suppress(OSError):
            self._serial.close()

    def _read(self) -> None:
        """What has come together is handed over together, though a socket gives it by the byte."""
        data, waiting = b"", 0
        try:
            while not self._closing:
                data += self._serial.read(waiting or 1)
                waiting = self._serial.in_waiting
                if data and (not waiting or len(data) >= _MOST_HELD_BYTES):
                    self._tell(self._on_data, data)
                    data = b""
        except OSError:
            if data:
                self._tell(self._on_data, data)
            self._tell(self._on_lost)

    def _tell(self, callback: Callable[..., None], *arguments: bytes) -> None:
        def unless_closing() -> None:
            if not self._closing:
                callback(*arguments)

        try:
            self._loop.call_soon_threadsafe(unless_closing)
        except RuntimeError:  # the event loop has ended
            self._closing = True


def explain(url: str, error: Exception, platform: str) -> LinkUnavailable:
    """Why a port did not open, and the cure. On Windows pyserial gives the cause only as text."""
    code = getattr(error, "errno", None)
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return LinkUnavailable(Reason.PORT_BUSY, port=url)
    if code in (errno.EACCES, errno.EPERM):
        cure = _JOIN_DIALOUT if platform == "linux" else ""
        return LinkUnavailable(Reason.PORT_FORBIDDEN, port=url, cure=cure)
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        return LinkUnavailable(Reason.PORT_MISSING, port=url, hint=_other_ports(platform))
    return LinkUnavailable(Reason.PORT_FAILED, system_says(error), port=url)


def _other_ports(platform: str) -> str:
    if ports := sorted(port.device for port in list_ports.comports() if port.vid is not None):
        return f"USB ports found: {', '.join(ports)}."
    if platform == "linux":
        return "If its port appears and then vanishes, see whether 'sudo dmesg' blames brltty."
    return "If no port appears, try another cable or install the CH340 driver."
