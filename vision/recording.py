"""Write pictures to a video or a GIF as they come, so that memory stays flat."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
from PIL import GifImagePlugin
from PIL import Image as Pillow

from vision.detector import Box
from vision.errors import CameraError, FileFault
from vision.sightings import Image
from vision.sources import hush_opencv
from vision.thumbnail import resized, resized_part

_VIDEO_SIDE_PX = 1024
_GIF_SIDE_PX = 720
_GIF_FRAMES_PER_S = 8.0
_GIF_BUDGET_BYTES = 8_000_000  # each time this much has been written, the frame rate halves
_GIF_CLEAR = 127  # the palette entry that lets the previous frame show through
_NOISE_LEVELS = 14  # above a webcam's noise once the picture is shrunk, below a visible change
_GLANCE_PX = 4  # between the pixels that are looked at first; a robot's lamp is wider


class _Writer(Protocol):
    def write(self, image: Image) -> None: ...

    def release(self) -> None: ...


class Recording:
    """An .mp4, .avi or .gif file. Every method raises CameraError if it cannot be written."""

    def __init__(self, path: str | Path, frames_per_s: float) -> None:
        self._path = Path(path)
        self._frames_per_s = frames_per_s
        self._is_gif = self._path.suffix.lower() == ".gif"
        self._writer: _Writer | None = None
        self._steady: _Steady | None = None
        if self._path.suffix.lower() not in (".mp4", ".avi", ".gif"):
            raise FileFault.MISNAMED.error(path=path)
        try:  # now, not after the game; and an older recording lasts until there is a new one
            existed = self._path.exists()
            self._path.open("ab").close()
            if not existed:
                with suppress(PermissionError):  # antivirus has it open; it will be overwritten
                    self._path.unlink()
        except OSError as error:
            raise self._unwritable(error) from None

    def add(
        self, image: Image, drawn_on: Callable[[Image], Image] = lambda it: it, times: int = 1
    ) -> None:
        """Large pictures are shrunk, and all are given the first one's size.

        `drawn_on` is then given the picture, and must draw on a copy.
        """
        image = image if image.ndim == 3 else np.dstack([image] * 3)
        if self._steady is None:
            self._steady = _Steady(image, _GIF_SIDE_PX if self._is_gif else _VIDEO_SIDE_PX)
        frame = drawn_on(self._steady.updated(image))
        try:
            if self._writer is None:
                kind = _Gif if self._is_gif else _Video
                self._writer = kind(self._path, self._frames_per_s, frame)
            for _ in range(times):
                self._writer.write(frame)
        except OSError as error:
            raise self._unwritable(error) from None

    def close(self) -> None:
        """No file is made if no picture was added."""
        writer, self._writer = self._writer, None
        try:
            if writer:
                writer.release()
        except OSError as error:
            raise self._unwritable(error) from None

    def _unwritable(self, error: OSError) -> CameraError:
        why = error.strerror or error
        return FileFault.UNWRITABLE.error(path=self._path, why=why)


class _Steady:
    """Keeps pixels that changed only by noise, which would otherwise be most of the file."""

    def __init__(self, first: Image, longest_px: int) -> None:
        scale = min(1.0, longest_px / max(first.shape))
        width, height = (max(2, int(side * scale) // 2 * 2) for side in first.shape[1::-1])
        self._size_px = width, height
        self._shown = resized(first, width, height).copy()
        self._glanced = self._glance(first)

    def updated(self, image: Image) -> Image:
        """Only the part in which a glance shows some change is shrunk and compared."""
        changed = _take_changes(self._glance(image), self._glanced)
        left, top, across, down = (_GLANCE_PX * it for it in cv2.boundingRect(changed))
        if across:
            width, height = self._size_px
            box = Box(left, top, min(left + across, width), min(top + down, height))
            part = self._shown[top : box.bottom, left : box.right]
            _take_changes(resized_part(image, self._size_px, box), part)
        return self._shown

    def _glance(self, image: Image) -> Image:
        width, height = (-(-side // _GLANCE_PX) for side in self._size_px)
        return np.asarray(cv2.resize(image, (width, height), interpolation=cv2.INTER_NEAREST))


def _take_changes(new: Image, old: Image) -> Image:
    """Copies them into `old`, and gives their mask."""
    _, over = cv2.threshold(cv2.absdiff(new, old), _NOISE_LEVELS, 255, cv2.THRESH_BINARY)
    # Widened, or the faint edges of what has moved would stay behind as a trail.
    changed = cv2.dilate(cv2.cvtColor(over, cv2.COLOR_BGR2GRAY), np.ones((5, 5), np.uint8))
    cv2.copyTo(new, changed, old)
    return np.asarray(changed)


class _Video:
    """MPEG-4 part 2, the one compact codec that every OpenCV wheel can write."""

    def __init__(self, path: Path, frames_per_s: float, first: Image) -> None:
        hush_opencv()
        self._name = str(path.absolute())
        codec = cv2.VideoWriter.fourcc(*("XVID" if path.suffix.lower() == ".avi" else "mp4v"))
        size_px = first.shape[1], first.shape[0]
        rate = round(frames_per_s, 2)  # the codec's clock has only 16 bits
        self._video = cv2.VideoWriter(self._name, cv2.CAP_FFMPEG, codec, rate, size_px)
        if not self._video.isOpened():
            raise OSError("the video could not be started")

    def write(self, image: Image) -> None:
        self._video.write(image)

    def release(self) -> None:
        self._video.release()
        written = cv2.VideoCapture(self._name, cv2.CAP_FFMPEG)  # OpenCV hides a full disk
        readable = written.isOpened()
        written.release()
        if not readable:
            raise OSError("the video could not be finished")


class _Gif:
    """Each frame holds only what changed. Pillow's own `save` would keep them all in memory."""

    def __init__(self, path: Path, frames_per_s: float, first: Image) -> None:
        self._file = path.open("wb")
        self._period_s = 1 / frames_per_s
        self._count = 0
        self._held_since = 0
        self._latest = self._shown = first.copy()
        # A frame is written when the next is known, because it must say how long it lasts.
        self._held = Pillow.fromarray(first[..., ::-1]).quantize(256, kmeans=2000)
        self._held_at = (0, 0)
        header, _ = GifImagePlugin.getheader(self._held, info={"loop": 0})
        self._file.writelines(header)

    def write(self, image: Image) -> None:
        self._latest = image
        wait_s = 2 ** (self._file.tell() // _GIF_BUDGET_BYTES) / _GIF_FRAMES_PER_S
        if (self._count - self._held_since) * self._period_s >= wait_s:
            self._advance()
        self._count += 1

    def release(self) -> None:
        try:
            self._advance()
            self._write_held(extra_s=2.0)  # time to see how it ended, before it starts again
            self._file.write(b";")
            self._file.flush()
        finally:
            with suppress(OSError):
                self._file.close()

    def _advance(self) -> None:
        blue, green, red = cv2.split(cv2.absdiff(self._latest, self._shown))
        difference = cv2.max(cv2.max(blue, green), red)
        left, top, width, height = cv2.boundingRect(difference)
        if not width:
            return
        self._write_held()
        window = slice(top, top + height), slice(left, left + width)
        changed = difference[window] > 0
        colours = Pillow.fromarray(self._latest[window][changed][None, :, ::-1])
        reduced = colours.quantize(_GIF_CLEAR)
        indices = np.full(changed.shape, _GIF_CLEAR, dtype=np.uint8)
        indices[changed] = np.asarray(reduced)[0]
        self._held = Pillow.fromarray(indices)
        palette = bytes(reduced.getpalette() or [])[: 3 * _GIF_CLEAR]
        self._held.putpalette(palette.ljust(3 * (_GIF_CLEAR + 1), b"\0"))
        self._held_at, self._held_since = (left, top), self._count
        self._shown = self._latest.copy()

    def _write_held(self, extra_s: float = 0.0) -> None:
        # GIFs count hundredths of a second; rounding both ends keeps the whole length true.
        start, end = (round(100 * n * self._period_s) for n in (self._held_since, self._count))
        duration_ms = 10 * min(end - start + round(100 * extra_s), 0xFFFF)
        patch = {"transparency": _GIF_CLEAR} if self._held_since else {}
        self._file.writelines(
            GifImagePlugin.getdata(
                self._held,
                self._held_at,
                duration=duration_ms,
                disposal=1,
                include_color_table=True,
                **patch,
            )
        )
