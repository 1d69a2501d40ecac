"""Read an MJPEG stream over HTTP, handing on each picture the moment its last byte arrives.

FFmpeg can read these too, but runs a whole frame late when parts have no Content-Length
(measured), and cannot say why a camera failed.
"""

import re
from collections.abc import Generator
from contextlib import suppress
from http.client import HTTPException

import numpy as np

from vision.address import Address
from vision.errors import CameraError, Reason
from vision.http_stream import content_type, open_stream
from vision.network_faults import no_stream
from vision.sources import check_live_size

_START = b"\xff\xd8\xff"
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd7\xff]")  # the others occur inside picture data
_ENDS_A_MARKER = np.array([bool(_MARKER.match(bytes([0xFF, it]))) for it in range(256)])
_FRAME_HEADER = re.compile(rb"\xff[\xc0-\xc3\xc5-\xc7\xc9-\xcb\xcd-\xcf]")
_LARGEST_JPEG = 32 << 20


def jpeg_size_px(jpeg: bytes) -> tuple[int, int]:
    """The width and height that it claims, or zeros if it is too damaged to claim any."""
    at = len(_START) - 1
    while marker := _MARKER.search(jpeg, at):
        at = marker.end()
        if _FRAME_HEADER.match(marker[0]):
            return int.from_bytes(jpeg[at + 5 : at + 7]), int.from_bytes(jpeg[at + 3 : at + 5])
        at += int.from_bytes(jpeg[at : at + 2])
    return 0, 0


def _next_marker(buffer: bytearray, start: int) -> re.Match[bytes] | None:
    """As `_MARKER.search`, which takes several times as long over a picture's data."""
    data = np.frombuffer(buffer, np.uint8)[start:]
    leads = np.flatnonzero(data[:-1] == 0xFF)
    markers = leads[_ENDS_A_MARKER[data[leads + 1]]]
    return _MARKER.match(buffer, start + int(markers[0])) if markers.size else None


class JpegSplitter:
    """Cuts a byte stream into JPEG files by their own structure.

    Cameras disagree about boundaries and Content-Length, so whatever lies between pictures is
    skipped. Segments are stepped over whole, because one may hold a thumbnail with its own end.
    """

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._at = 0  # how far into the picture we have got; 0 while between pictures

    def feed(self, data: bytes) -> list[bytes]:
        buffer, pictures = self._buffer, []
        buffer += data
        while self._at or self._find_start():
            marker = _MARKER.match(buffer, self._at) or _next_marker(buffer, self._at)
            if marker is None:
                self._at = max(self._at, len(buffer) - 1)
                break
            if marker[0] == b"\xff\xd9":
                pictures.append(bytes(buffer[: marker.end()]))
                self._drop(marker.end())
            elif marker[0] == b"\xff\xd8":  # the last picture was cut short
                self._drop(marker.start())
            elif len(buffer) >= marker.end() + 2:
                self._at = marker.end() + int.from_bytes(buffer[marker.end() : marker.end() + 2])
            else:
                break
        if len(buffer) > _LARGEST_JPEG:
            self._drop(len(buffer))
        return pictures

    def _find_start(self) -> bool:
        start = self._buffer.find(_START)
        self._drop(start if start >= 0 else max(len(self._buffer) - 2, 0))
        self._at = 2 if start >= 0 else 0
        return start >= 0

    def _drop(self, count: int) -> None:
        del self._buffer[:count]
        self._at = 0


def read_jpegs(address: Address, timeout_s: float) -> Generator[bytes | None, None, None]:
    """Each picture's bytes, or None when only part of one came. It ends by raising CameraError."""
    splitter, count = JpegSplitter(), 0
    with open_stream(address, timeout_s) as response:
        kind = content_type(response)
        # A few cameras call their stream an image, so only a second picture tells it from a photo.
        fewest = 1 if kind.startswith("multipart/") else 2
        with suppress(OSError, HTTPException, ValueError):  # however it broke, the cure is the same
            while data := response.read1(1 << 18):
                if pictures := splitter.feed(data):
                    check_live_size(address, *jpeg_size_px(pictures[-1]))
                count += len(pictures)
                yield pictures[-1] if pictures and count >= fewest else None
    if count >= fewest or kind.startswith("multipart/"):
        raise CameraError(Reason.NO_PICTURES, source=address)
    if count or kind.startswith("image/"):
        raise CameraError(Reason.ONE_PICTURE, source=address)
    raise no_stream(address, "sends something that is not MJPEG video")
