"""Read an MJPEG stream over HTTP, handing on each picture the moment its last byte arrives.

FFmpeg can read these too, but runs a whole frame late when parts have no Content-Length
(measured), and cannot say why a camera failed.
"""

import re
import urllib.request
from collections.abc import Generator
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError, URLError
from urllib.parse import quote, unquote, urlsplit

from vision.sightings import CameraError, Reason
from vision.sources import check_live_size

_START = b"\xff\xd8\xff"
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd7\xff]")  # the others occur inside picture data
_FRAME_HEADER = re.compile(rb"\xff[\xc0-\xc3\xc5-\xc7\xc9-\xcb\xcd-\xcf]")
_LARGEST_JPEG = 32 << 20
_ADDRESS_HINT = "Use the MJPEG address that the camera's app shows; it often ends in /video."


def without_secrets(url: str) -> str:
    """Cameras take passwords before the host, in the path or in the query. Any may hold an @."""
    url = re.sub(r"(//[^?]*/[^?@]*)\?[^@]*=.*", r"\1", url, flags=re.DOTALL)
    url = re.sub(r"(pwd|pass\w*)=.*", r"\1=", url, flags=re.DOTALL | re.IGNORECASE)
    return re.sub(r"//.*@", "//", url, flags=re.DOTALL).partition("?")[0]


def jpeg_size_px(jpeg: bytes) -> tuple[int, int]:
    """The width and height that it claims, or zeros if it is too damaged to claim any."""
    at = len(_START) - 1
    while marker := _MARKER.search(jpeg, at):
        at = marker.end()
        if _FRAME_HEADER.match(marker[0]):
            return int.from_bytes(jpeg[at + 5 : at + 7]), int.from_bytes(jpeg[at + 3 : at + 5])
        at += int.from_bytes(jpeg[at : at + 2])
    return 0, 0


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
            marker = _MARKER.search(buffer, self._at)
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


def read_jpegs(url: str, timeout_s: float) -> Generator[bytes | None, None, None]:
    """Each picture's bytes, or None when only part of one came. It ends by raising CameraError."""
    shown = without_secrets(url)
    with _open(url, timeout_s) as response:
        kind = response.headers.get("Content-Type", "").lower()
        if kind.startswith("text/"):
            raise CameraError(
                Reason.NOT_A_STREAM,
                f"{shown} is a web page, not a camera's stream. {_ADDRESS_HINT}",
            )
        if kind.startswith("image/") and response.length is not None:
            raise CameraError(
                Reason.NOT_A_STREAM, f"{shown} is one picture, not a stream. {_ADDRESS_HINT}"
            )
        splitter = JpegSplitter()
        try:
            while data := response.read1(1 << 18):
                if pictures := splitter.feed(data):
                    check_live_size(f"the camera at {shown}", *jpeg_size_px(pictures[-1]))
                yield pictures[-1] if pictures else None
        except (OSError, HTTPException, ValueError):
            pass  # however it broke, the cure is the same
    raise CameraError(
        Reason.NO_PICTURES,
        f"The camera at {shown} is sending no pictures. Check that its app is open, its screen "
        "is awake and it is still on the network.",
    )


def _open(url: str, timeout_s: float) -> HTTPResponse:
    shown = without_secrets(url)
    try:
        parts = urlsplit(url)
        bare = parts._replace(
            netloc=parts.netloc.rpartition("@")[2],
            path=quote(parts.path, safe="/%:@,;=+&"),
            query=quote(parts.query, safe="/%:@,;=+&?"),
        )
        passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        if parts.username is not None:
            user, password = unquote(parts.username), unquote(parts.password or "")
            passwords.add_password(None, f"{bare.scheme}://{bare.netloc}/", user, password)
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),  # a school's proxy cannot reach a phone in the room
            urllib.request.HTTPBasicAuthHandler(passwords),
            urllib.request.HTTPDigestAuthHandler(passwords),
        )
        response: HTTPResponse = opener.open(bare.geturl(), timeout=timeout_s)
    except HTTPError as error:
        error.close()
        if error.code in (401, 403):
            raise CameraError(
                Reason.PASSWORD,
                f"The camera at {shown} wants a name and password, or refused ours. "
                "Give them in the address, as in http://name:password@192.168.1.20:8080/video.",
            ) from None
        raise CameraError(
            Reason.NOT_A_STREAM,
            f"The camera at {shown} answered with error {error.code}. {_ADDRESS_HINT}",
        ) from None
    except OSError as error:
        reason = error.reason if isinstance(error, URLError) else error
        cause = getattr(reason, "strerror", None) or "no answer"
        raise CameraError(
            Reason.UNREACHABLE,
            f"Cannot reach a camera at {shown} ({cause}). Check the address, and that the camera "
            "is switched on and on the same network as this computer.",
        ) from None
    except (HTTPException, ValueError):  # their texts may quote the password
        raise CameraError(
            Reason.NOT_A_STREAM, f"{shown} is not the address of a stream. {_ADDRESS_HINT}"
        ) from None
    return response
