"""Read pictures and videos from files."""

import os
import struct
import warnings
from collections.abc import Generator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import pi_heif
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from vision.errors import CameraError, FileFault, Reason
from vision.sightings import Image

_MOST_PIXELS = 70_000_000  # room for a 64-megapixel phone's picture
_LONGEST_SIDE_PX = 16_384
_LIMITS = (
    f"{_MOST_PIXELS // 10**6} megapixels or fewer, and at most {_LONGEST_SIDE_PX:,} pixels a side"
)

_FILM_FORMATS = {"GIF", "WEBP", "PNG"}  # a JPEG's further frames are previews, not a film

pi_heif.register_heif_opener()


def hush_opencv() -> None:
    """Stop OpenCV writing to the terminal; we report its failures ourselves."""
    if "OPENCV_LOG_LEVEL" not in os.environ:
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # at the top level in older releases


def read_frames(path: str | Path, *, grey: bool = False) -> Generator[Image, None, None]:
    """A picture's one frame, or every frame of a video, in BGR. Raises CameraError.

    If `grey` will do, it is given wherever that is quicker.
    """
    path = Path(path)
    try:
        with path.open("rb") as file:
            start = file.read(1)
    except FileNotFoundError:
        raise FileFault.MISSING.error(path=path) from None
    except (OSError, ValueError) as error:
        why = "it is a folder" if os.path.isdir(path) else getattr(error, "strerror", error)  # noqa: PTH112
        raise FileFault.UNREADABLE.error(path=path, why=why) from None
    if not start:
        raise FileFault.EMPTY.error(path=path)
    if _is_picture(path):
        return _picture_frames(path, grey)
    return _grey_video_frames(path) if grey else _video_frames(path)


def frames_per_s(path: str | Path) -> float | None:
    """The rate that a video claims, if it is believable."""
    capture = _open_video(Path(path))
    rate = capture.get(cv2.CAP_PROP_FPS)
    capture.release()
    return rate if 1 <= rate <= 240 else None


def claimed_size_px(capture: cv2.VideoCapture) -> tuple[float, float]:
    return capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)


def check_live_size(source: int | str, width_px: float, height_px: float) -> None:
    """Raises CameraError. Call it before decoding: a small JPEG can claim gigabytes of pixels."""
    if _is_too_large(width_px, height_px):
        detail = f"It is {width_px:.0f} by {height_px:.0f} pixels."
        raise CameraError(Reason.TOO_LARGE, detail, source=source, limit=_LIMITS)


def _is_picture(path: Path) -> bool:
    if path.suffix.lower() in (".mjpg", ".mjpeg"):  # it would pass for its first JPEG
        return False
    try:
        with _open_picture(path) as picture:
            return picture.format != "MPEG"  # which Pillow can name but not read
    except UnidentifiedImageError:
        return bool(pi_heif.is_supported(path))  # FFmpeg would read one tile of a damaged HEIC
    except (OSError, ValueError, Pillow.DecompressionBombError):
        return True  # reading it will say what is wrong


def _picture_frames(path: Path, grey: bool) -> Generator[Image, None, None]:
    """Through Pillow: OpenCV's image libraries print their complaints and cannot be hushed."""
    try:
        with _open_picture(path) as picture:
            _check_size(path, *picture.size)
            if picture.format == "HEIF":
                _check_heif_is_whole(path)
            if grey:
                picture.draft("L", None)  # a JPEG's colours are then never decoded
            count = getattr(picture, "n_frames", 1) if picture.format in _FILM_FORMATS else 1
            for index in range(count):
                picture.seek(index)
                _check_size(path, *picture.size)  # a GIF's frames can grow
                upright = picture.copy() if count > 1 else picture
                ImageOps.exif_transpose(upright, in_place=True)
                yield _pixels(upright, grey)
    except Pillow.DecompressionBombError:
        raise FileFault.TOO_LARGE.error(path=path, limit=_LIMITS) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise FileFault.DAMAGED.error(path=path) from None


def _check_heif_is_whole(path: Path) -> None:
    """Raises EOFError. The decoder would paint missing tiles green, and say nothing."""
    with path.open("rb") as file:
        while len(header := file.read(16)) == 16:
            size, kind, long_size = struct.unpack(">I4sQ", header)
            end = file.tell() - 16 + (long_size if size == 1 else size)
            if kind == b"mdat" and end > path.stat().st_size:
                raise EOFError
            if kind == b"mdat" or end <= file.tell() - 16:
                return
            file.seek(end)


def _open_picture(path: Path) -> Pillow.Image:
    """Reads only the header. Our limit is below the size at which Pillow would warn."""
    with warnings.catch_warnings(action="ignore", category=Pillow.DecompressionBombWarning):
        return Pillow.open(path)


def _is_too_large(width_px: float, height_px: float) -> bool:
    return width_px * height_px > _MOST_PIXELS or max(width_px, height_px) > _LONGEST_SIDE_PX


def _check_size(path: Path, width_px: float, height_px: float) -> None:
    if _is_too_large(width_px, height_px):
        raise FileFault.TOO_LARGE.error(path=path, limit=_LIMITS)


def _pixels(picture: Pillow.Image, grey: bool) -> Image:
    if picture.mode.startswith("I;16"):  # converting would clip it to white
        picture = Pillow.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:  # a tag drawn on nothing is meant for white paper
        paper = Pillow.new("RGBA", picture.size, "white")
        picture = Pillow.alpha_composite(paper, picture.convert("RGBA"))
    if grey:
        return np.asarray(picture if picture.mode == "L" else picture.convert("L"))
    return np.asarray(cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR))


def _video_frames(path: Path) -> Generator[Image, None, None]:
    capture = _open_video(path)
    try:
        _check_size(path, *claimed_size_px(capture))
        # FFmpeg would happily film a text file as a scrolling terminal.
        is_text = capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")
        read, frame = capture.read()
        if is_text or not read:
            raise FileFault.OTHER_KIND.error(path=path)
        while read:
            yield np.asarray(frame)
            read, frame = capture.read()
    finally:
        capture.release()


def _grey_video_frames(path: Path) -> Generator[Image, None, None]:
    """Pillow can leave out a JPEG's colours. FFmpeg takes over at the first frame that is odd."""
    capture, count = _open_video(path), 0
    try:
        size_px = claimed_size_px(capture)
        _check_size(path, *size_px)
        if not capture.get(cv2.CAP_PROP_ORIENTATION_META) and capture.set(cv2.CAP_PROP_FORMAT, -1):
            while (packet := capture.read()[1]) is not None:
                if (frame := _grey_jpeg(packet.tobytes(), size_px)) is None:
                    break
                count += 1
                yield frame
            if count and packet is None:
                return
    finally:
        capture.release()
    yield from islice(_video_frames(path), count, None)


def _grey_jpeg(data: bytes, size_px: tuple[float, float]) -> Image | None:
    """None if it is no JPEG, is damaged, or has another size, as half an interlaced frame has."""
    with suppress(OSError, ValueError, SyntaxError), JpegImageFile(BytesIO(data)) as picture:
        if picture.size == size_px:
            picture.draft("L", None)
            return _pixels(picture, grey=True)
    return None


def _open_video(path: Path) -> cv2.VideoCapture:
    hush_opencv()
    # FFmpeg takes UTF-8 names on Windows too, which OpenCV's other readers do not. An absolute
    # path keeps it from reading a name with a colon as a protocol.
    return cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
