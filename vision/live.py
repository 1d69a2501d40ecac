"""A real camera. One thread captures without pause; another tracks whichever frame is newest."""

import asyncio
import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

import cv2

from vision.address import parse_source
from vision.detector import mirror
from vision.errors import CameraError, Problem, Reason
from vision.feeds import FeedEnded, open_feed
from vision.freeze import FreezeWatch, decoded
from vision.sightings import CaptureSettings, Eyes, Image, Snapshot
from vision.webcams import ask_permission

_log = logging.getLogger(__name__)

_START_S = 5.0
_WEBCAM_START_S = 12.0  # a missing one fails at once, but Windows can be slow with a real one
_REOPEN_S = 0.5
_CLOSE_S = 0.5
_BURST_S = 0.02  # pictures that were held up are read within this; under a frame at 30 a second


class LiveCamera:
    """`source` is a webcam's index, an MJPEG or RTSP address, or the path of a video."""

    def __init__(
        self, source: int | str, eyes: Eyes, settings: CaptureSettings | None = None
    ) -> None:
        self._source = parse_source(source) if isinstance(source, str) else source
        self._eyes = eyes
        self._settings = settings or CaptureSettings()
        self._offered_s = self._came_s = self._burst_ends_s = -math.inf
        self._skipped_s = 0.0
        self._closing = threading.Event()
        self._changed = threading.Condition()
        self._newest: tuple[Image | bytes, float, float] | None = None
        self._trouble: Problem | None = None
        self._undelivered: Snapshot | None = None
        self._threads: list[threading.Thread] = []

    async def start(self, deliver: Callable[[Snapshot], None]) -> None:
        """Returns once a picture has come. Later trouble arrives as a snapshot's `problem`."""
        loop = asyncio.get_running_loop()
        opened: asyncio.Future[Problem | None] = loop.create_future()

        def on_loop(callback: Callable[[], object]) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(callback)

        def report_opening(failure: Problem | None) -> None:
            on_loop(lambda: None if opened.done() else opened.set_result(failure))

        def publish(snapshot: Snapshot) -> None:
            with self._changed:
                self._undelivered = snapshot  # a busy loop gets the newest, not a backlog
            on_loop(lambda: self._hand_over(deliver))

        cv2.setNumThreads(1)  # idle workers spin after each small job, and cost more than they save
        if isinstance(self._source, int):
            await ask_permission()
        # Daemons, not an executor: a read that hangs must not keep the process alive.
        self._threads = [
            threading.Thread(target=self._capture, args=[report_opening], daemon=True),
            threading.Thread(target=self._track, args=[publish], daemon=True),
        ]
        for thread in self._threads:
            thread.start()
        patience_s = _WEBCAM_START_S if isinstance(self._source, int) else _START_S
        try:
            failure = await asyncio.wait_for(opened, patience_s)
        except TimeoutError:
            detail = f"None came in {patience_s:.0f} seconds."
            failure = Problem(Reason.NO_PICTURES, detail, source=self._source)
        except asyncio.CancelledError:
            await self.close()
            raise
        if failure:
            await self.close()
            raise CameraError(failure.reason, failure.detail, **failure.values)

    async def close(self) -> None:
        self._closing.set()
        with self._changed:
            self._changed.notify_all()
        # Leaving Python while a thread is inside OpenCV can abort the process, so wait a little.
        deadline_s = time.monotonic() + _CLOSE_S
        for thread in self._threads:
            while thread.is_alive() and time.monotonic() < deadline_s:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    def _hand_over(self, deliver: Callable[[Snapshot], None]) -> None:
        with self._changed:
            snapshot, self._undelivered = self._undelivered, None
        if snapshot and not self._closing.is_set():
            deliver(snapshot)

    def _capture(self, report_opening: Callable[[Problem | None], None]) -> None:
        ever_opened = False
        freeze = FreezeWatch()
        while not self._closing.is_set():
            try:
                with closing(open_feed(self._source, self._is_due)) as frames:
                    for frame in frames:
                        if self._closing.is_set():
                            return
                        if frame is None:
                            continue
                        # Webcams and MJPEG never repeat a still scene exactly; video codecs may.
                        raw = isinstance(self._source, int) or isinstance(frame, bytes)
                        if raw and (frozen := freeze.problem(frame)):
                            self._offer_trouble(frozen)
                        elif self._is_due():
                            self._offer(frame)
                        if not ever_opened:
                            ever_opened = True
                            report_opening(None)
            except Exception as error:
                trouble = error.problem if isinstance(error, CameraError) else self._crashed(error)
                if not ever_opened:
                    report_opening(trouble)
                    return
                self._offer_trouble(trouble)
                if isinstance(error, FeedEnded):
                    return
            self._closing.wait(_REOPEN_S)

    def _is_due(self) -> bool:
        """Ask it of a picture that has come. If the answer is no, that counts as skipped.

        After a hold-up the oldest picture comes first, so those right behind it are not dropped.
        """
        now_s, rest_s = time.monotonic(), self._settings.rest_s
        if rest_s and now_s - self._came_s >= rest_s:
            self._burst_ends_s = now_s + _BURST_S
        self._came_s, since_s = now_s, now_s - self._offered_s
        if since_s >= rest_s or now_s < self._burst_ends_s:
            return True
        self._skipped_s = since_s
        return False

    def _offer(self, frame: Image | bytes) -> None:
        self._offered_s = time.monotonic()
        with self._changed:
            self._newest, self._trouble = (frame, self._offered_s, self._skipped_s), None
            self._changed.notify()
        self._skipped_s = 0.0

    def _offer_trouble(self, trouble: Problem) -> None:
        with self._changed:
            self._trouble = trouble
            self._changed.notify()

    def _track(self, publish: Callable[[Snapshot], None]) -> None:
        crash: Problem | None = None
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._closing.is_set() or self._newest or self._trouble
                )
                if self._closing.is_set():
                    return
                if self._newest is None:
                    publish(Snapshot(time.monotonic(), {}, self._trouble))
                    self._trouble = None
                    continue
                (frame, arrived_s, skipped_s), self._newest = self._newest, None
            try:
                if snapshot := self._look_at(frame, arrived_s):
                    publish(replace(snapshot, skipped_s=skipped_s))
                    crash = None
            except Exception as error:
                crash = crash or self._crashed(error)  # logged once, not thirty times a second
                publish(Snapshot(arrived_s, {}, crash))

    def _look_at(self, frame: Image | bytes, arrived_s: float) -> Snapshot | None:
        grey = self._settings.grey_will_do
        if (image := decoded(frame, cv2.IMREAD_GRAYSCALE if grey else cv2.IMREAD_COLOR)) is None:
            return None
        snapshot = self._eyes.track(image, arrived_s)
        if not (grey and isinstance(frame, bytes)):
            return snapshot
        return replace(snapshot, colours=partial(_colours, frame, snapshot.image is not image))

    def _crashed(self, error: Exception) -> Problem:
        _log.error("Reading camera %s failed", self._source, exc_info=error)
        return Problem(Reason.CRASHED, f"It raised {type(error).__name__}.", source=self._source)


def _colours(jpeg: bytes, mirrored: bool, halved: bool) -> Image:
    image = decoded(jpeg, cv2.IMREAD_REDUCED_COLOR_2 if halved else cv2.IMREAD_COLOR)
    assert image is not None
    return mirror(image) if mirrored else image
