"""In real time, against servers on loopback."""

import asyncio
import socket
import sys
import threading
import time
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from calibration.mat import Mat
from simulators.optics import Renderer, Viewpoint
from tests.support.mjpeg import mjpeg_server
from tests.support.scenes import robot
from vision import feeds, live
from vision.errors import CameraError, Reason
from vision.live import LiveCamera
from vision.recording import Recording
from vision.sightings import CaptureSettings, Snapshot
from vision.thumbnail import scaled
from vision.tracker import Tracker

GREY = np.full((48, 64, 3), 128, np.uint8)


class Onlooker:
    """Stands in for a tracker where only the pictures matter."""

    def __init__(self, before=lambda: None):
        self._before = before

    def track(self, image, time_s):
        self._before()
        return Snapshot(time_s, {}, image=image)


@asynccontextmanager
async def watching(source, tracker=None, **settings):
    """Yields a function that waits for the next snapshot to pass a test."""
    camera = LiveCamera(source, tracker or Onlooker(), CaptureSettings(**settings))
    snapshots = asyncio.Queue()

    async def next_snapshot(wanted=lambda snapshot: True):
        async with asyncio.timeout(20):
            while not wanted(snapshot := await snapshots.get()):
                pass
        return snapshot

    await camera.start(snapshots.put_nowait)
    try:
        yield next_snapshot
    finally:
        await camera.close()


async def failure(source):
    with pytest.raises(CameraError) as caught:
        await LiveCamera(source, Onlooker()).start(print)
    return str(caught.value)


@pytest.fixture
def unserved_port():
    """Ours, so that nothing else listens on it."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.mark.parametrize("content_length", [True, False])
def test_a_robot_is_located_through_a_stream_whatever_the_proxy(
    content_length, monkeypatch, unserved_port
):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{unserved_port}")
    monkeypatch.setenv("no_proxy", "")
    mat = Mat.printed(3, 2, 250)
    red = robot(1, mat.centre(2, 1, 45))
    image = Renderer(mat, Viewpoint.tidy(mat), Random(0)).render([red])

    async def main():
        async with (
            mjpeg_server(lambda: image, 20, 0.05, content_length=content_length) as server,
            watching(server.url, Tracker(mat, {"red": red.tag})) as next_snapshot,
        ):
            return await next_snapshot()

    before_s = time.monotonic()
    snapshot = asyncio.run(main())
    assert snapshot.sightings["red"].pose.distance_mm(red.pose) < 3
    assert before_s < snapshot.time_s < time.monotonic()


def test_a_resting_camera_still_looks_at_the_newest_of_pictures_that_were_held_up(monkeypatch):
    def feed(source, wanted):
        yield from (np.full((4, 4), level, np.uint8) for level in (1, 2, 3))
        while True:
            time.sleep(0.01)
            yield None

    async def main():
        async with watching("film.mp4", rest_s=0.2) as next_snapshot:
            await next_snapshot(lambda it: it.image[0, 0] == 3)

    monkeypatch.setattr("vision.live.open_feed", feed)
    asyncio.run(main())


def test_a_slow_tracker_skips_to_the_newest_frame():
    numbers, looks, free = count(), count(), threading.Event()

    def dawdle():
        next(looks)
        free.wait(20)

    async def main():
        async with (
            mjpeg_server(lambda: np.full_like(GREY, min(next(numbers), 255)), 50, 0) as server,
            watching(server.url, Onlooker(dawdle)) as next_snapshot,
        ):
            await asyncio.sleep(0.7)
            free.set()
            await next_snapshot(lambda snapshot: snapshot.image.mean() > 10)
            return next(looks)

    assert asyncio.run(main()) < 10


def test_a_broken_stream_is_reported_and_reopened():
    async def main():
        async with mjpeg_server(lambda: GREY, 30, 0) as server, watching(server.url) as next_one:
            server.hang_up()
            assert "sending no pictures" in (await next_one(lambda each: each.problem)).problem
            await next_one(lambda each: each.image is not None)
            assert server.connections == 2

    asyncio.run(main())


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("http://me:secret@127.0.0.1:{}/video", "its app does not answer"),
        ("rtsp://me:secret@127.0.0.1:{}/live", "its app does not answer"),
        ("htp://127.0.0.1:{}", "starts with http://"),
        ("http://me:secret@127.0.0.1:port/", "not the address"),
        ("no such video.mp4", "no file"),
    ],
)
def test_no_camera_is_one_clear_message(source, words, unserved_port, capfd):
    message = asyncio.run(failure(source.format(unserved_port)))
    assert words in message
    assert "secret" not in message
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (b"HTTP/1.0 404 No\r\n\r\n", "error 404"),
        (b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>", "web page"),
        (
            b"HTTP/1.0 200 OK\r\nContent-Type: image/jpeg\r\nContent-Length: 1\r\n\r\n.",
            "one picture",
        ),
        (b"hello\r\n", "does not answer as a web camera"),
    ],
)
def test_a_server_that_is_no_camera_is_explained(reply, words):
    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(reply)
        writer.close()

    async def main():
        async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
            return await failure(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/")

    assert words in asyncio.run(main())


def test_too_large_a_picture_is_refused_at_the_start_or_later_until_it_shrinks():
    shown, wide = [], np.zeros((8, 17_000), np.uint8)

    async def main():
        async with mjpeg_server(lambda: shown[-1], 30, 0) as server:
            shown.append(wide)
            assert "too large. It is 17000 by 8 pixels" in await failure(server.url)
            shown.append(GREY)
            async with watching(server.url) as next_snapshot:
                shown.append(wide)
                refusal = await next_snapshot(lambda each: each.problem)
                assert refusal.problem.reason is Reason.TOO_LARGE
                shown.append(GREY)
                seen = await next_snapshot(lambda each: each.image is not None)
                assert seen.image.shape == GREY.shape

    asyncio.run(main())


def test_a_silent_camera_fails_to_start(monkeypatch):
    monkeypatch.setattr(live, "_START_S", 0.2)

    async def main():
        async with mjpeg_server(lambda: GREY, 30, 0) as server:
            server.paused = True
            return await failure(server.url)

    assert "sending no pictures. None came" in asyncio.run(main())


class FakeWebcam:
    """The part of cv2.VideoCapture that a webcam uses. Number 0 is not plugged in."""

    def __init__(self, index, backend):
        self._index, self._frames_left = index, 3

    def isOpened(self):  # noqa: N802
        return self._index > 0

    def get(self, setting):
        return 9000.0 if self._index == 2 else 64.0

    def set(self, setting, value):
        return False

    def grab(self):
        time.sleep(0.02)
        self._frames_left -= 1
        return self._frames_left >= 0

    def retrieve(self):
        return True, GREY

    def release(self):
        pass


def test_a_webcam_that_is_missing_one_that_is_too_large_and_one_that_is_replugged(monkeypatch):
    monkeypatch.setattr(feeds.cv2, "VideoCapture", FakeWebcam)

    async def main():
        assert "Webcam 0: The camera cannot be opened" in await failure(0)
        assert "Webcam 2: The camera's picture is too large" in await failure(2)
        async with watching("1") as next_snapshot:
            assert "cable" in (await next_snapshot(lambda each: each.problem)).problem
            await next_snapshot(lambda each: each.image is not None)

    asyncio.run(main())


def test_a_resting_webcam_is_drained_but_not_decoded_and_still_tells_of_its_cable(monkeypatch):
    decodings = []
    monkeypatch.setattr(feeds.cv2, "VideoCapture", FakeWebcam)
    monkeypatch.setattr(FakeWebcam, "retrieve", lambda _: decodings.append(1) or (True, GREY))

    async def main():
        async with watching(1, rest_s=60) as next_snapshot:
            assert "cable" in (await next_snapshot(lambda each: each.problem)).problem

    asyncio.run(main())
    assert len(decodings) == 1


def test_a_resting_stream_gives_pictures_no_closer_than_its_rest():
    async def main():
        async with (
            mjpeg_server(lambda: GREY, 50, 0) as server,
            watching(server.url, rest_s=0.1) as next_snapshot,
        ):
            return [await next_snapshot() for _ in range(12)]

    snapshots = asyncio.run(main())
    intervals_s = np.diff([it.time_s for it in snapshots])
    assert np.median(intervals_s) > 0.099  # all but those in a burst, which the next test pins
    unskipped_s = intervals_s - [it.skipped_s for it in snapshots[1:]]
    assert 0 < min(unskipped_s) < 0.05


def test_a_resting_camera_drops_every_picture_within_its_rest_but_for_a_burst(monkeypatch):
    def is_kept(came_ms):
        monkeypatch.setattr(live, "time", SimpleNamespace(monotonic=lambda: came_ms / 1000))
        if is_due := camera._is_due():
            camera._offered_s = came_ms / 1000
        return is_due

    camera = LiveCamera(0, None, CaptureSettings(rest_s=0.1))
    came_ms = [0, 35, 70, 105, 140, 175, 210, 400, 405, 410, 445]
    assert list(filter(is_kept, came_ms)) == [0, 105, 210, 400, 405, 410]


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_grey_pictures_colours_can_be_had_the_right_way_round(mirrored):
    mat = Mat.printed(4, 3, 250)
    ada, renderer = robot(1, mat.centre(0, 1)), Renderer(mat, Viewpoint.tidy(mat), Random(0))

    def film():
        return renderer.render([ada])[:, :: -1 if mirrored else 1].copy()

    async def main():
        async with (
            mjpeg_server(film, 10, 0) as server,
            watching(server.url, Tracker(mat, {}), grey_will_do=True) as next_snapshot,
        ):
            return await next_snapshot()

    snapshot = asyncio.run(main())
    assert snapshot.image.ndim == 2
    assert cv2.absdiff(snapshot.in_colour().image, renderer.render([ada])).mean() < 4
    assert cv2.absdiff(snapshot.colours(True), scaled(renderer.render([ada]), 0.5)).mean() < 4


def test_a_video_is_played_at_its_own_pace_and_then_ends(tmp_path):
    recording = Recording(tmp_path / "game.avi", 20)
    for _ in range(7):
        recording.add(GREY)
    recording.close()

    async def main():
        async with watching(str(tmp_path / "game.avi")) as next_snapshot:
            return await next_snapshot(lambda each: each.problem)

    before_s = time.monotonic()
    last = asyncio.run(main())
    assert "played to its end" in last.problem
    assert last.time_s - before_s > 0.28


def test_a_crash_in_tracking_is_reported_and_logged_once(caplog):
    def crash():
        raise cv2.error("boom")

    async def main():
        async with (
            mjpeg_server(lambda: GREY, 50, 0) as server,
            watching(server.url, Onlooker(crash)) as next_snapshot,
        ):
            return [await next_snapshot() for _ in range(3)]

    assert all("went wrong" in snapshot.problem for snapshot in asyncio.run(main()))
    [record] = [each for each in caplog.records if each.name == "vision.live"]
    assert "boom" in str(record.exc_info[1])


def test_the_process_exits_cleanly_while_a_read_hangs():
    script = (
        "import asyncio, sys\n"
        "from calibration.mat import Mat\n"
        "from vision import feeds, live, tracker\n"
        "feeds._TIMEOUT_S = 3600\n"
        "async def main():\n"
        "    camera = live.LiveCamera(sys.argv[1], tracker.Tracker(Mat.printed(2, 2, 250), {}))\n"
        "    await camera.start(lambda snapshot: None)\n"
        "    print('started', flush=True)\n"
        "    sys.stdin.readline()\n"
        "    await camera.close()\n"
        "asyncio.run(main())\n"
    )

    async def main():
        async with mjpeg_server(lambda: GREY, 30, 0) as server:
            pipes = dict.fromkeys(["stdin", "stdout", "stderr"], asyncio.subprocess.PIPE)
            child = await asyncio.create_subprocess_exec(
                sys.executable, "-c", script, server.url, **pipes
            )
            await child.stdout.readline()
            server.paused = True
            await asyncio.sleep(0.1)
            _, errors = await asyncio.wait_for(child.communicate(b"\n"), 30)
            return child.returncode, errors

    assert asyncio.run(main()) == (0, b"")
