"""This computer's own cameras, by index."""

import sys
from pathlib import Path

import cv2

from vision.sources import hush_opencv

_MOST = 10
_V4L = Path("/sys/class/video4linux")
# A Raspberry Pi lists its codecs and image processors as video devices.
_NOT_CAMERAS = ("bcm2835-", "pispbe", "rpivid", "rpi-hevc", "rp1-cfe", "unicam")


def backends() -> tuple[int, ...]:
    return {
        "win32": (cv2.CAP_DSHOW, cv2.CAP_MSMF),  # the second can be very slow to open
        "darwin": (cv2.CAP_AVFOUNDATION,),
        "linux": (cv2.CAP_V4L2,),
    }.get(sys.platform, (cv2.CAP_ANY,))


def list_cameras() -> list[int]:
    """It blocks, so call it in a thread; on macOS, after `feeds.ask_permission`.

    Linux lists its devices, so none is opened. Elsewhere indexes are tried with the quick
    backend, and no picture is taken.
    """
    if sys.platform == "linux":
        return _listed_by_linux()
    hush_opencv()
    found: list[int] = []
    # macOS numbers its cameras without gaps, and prints a complaint for each one beyond the last.
    # On Windows one that is in use may not open.
    gaps_left = 0 if sys.platform == "darwin" else 2
    for index in range(_MOST):
        capture = cv2.VideoCapture(index, backends()[0])
        opened = capture.isOpened()
        capture.release()
        if opened:
            found.append(index)
        elif (gaps_left := gaps_left - 1) < 0:
            break
    return found


def _listed_by_linux() -> list[int]:
    """A webcam has a second device for its metadata, whose `index` is not 0."""
    found = []
    for device in _V4L.glob("video[0-9]*"):
        try:
            name, index = ((device / it).read_text("utf-8", "replace") for it in ("name", "index"))
        except OSError:  # unplugged meanwhile
            continue
        if index.strip() == "0" and not name.startswith(_NOT_CAMERAS):
            found.append(int(device.name.removeprefix("video")))
    return sorted(found)
