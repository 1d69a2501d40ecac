"""Finding a table's own webcam again, with fake captures."""

import asyncio
import time
from functools import cache
from random import Random

import cv2
import numpy as np
import pytest

from calibration.mat import Mat
from controller.table import roaming
from controller.table.real_devices import RealDevices
from controller.table.roaming import RoamingWebcam
from simulators.optics import Renderer, Viewpoint
from tests.support.tables import until
from vision.errors import CameraError
from vision.sightings import CaptureSettings
from vision.tracker import Tracker

MAT = Mat.printed(2, 2, 250)
FACE = np.full((90, 120, 3), 128, np.uint8)


@cache
def mat_picture():
    view = Viewpoint((400, 400), (0, 0), 0, tilt_deg=15).framing(MAT, 0.9)
    return Renderer(MAT, view, Random(0)).render([])


@pytest.fixture
def plugged(monkeypatch):
    """What each index shows. Its `open` lists the captures that have not been released."""

    class Plugged(dict):
        open = ()

    pictures = Plugged()
    pictures.open = []

    class Capture:
        def __init__(self, index, backend):
            self._index = index
            self._opened = self.isOpened()
            if self._opened:
                pictures.open.append(index)

        def isOpened(self):  # noqa: N802
            return self._index in pictures

        def set(self, setting, value):
            return False

        def get(self, setting):
            return 0.0

        def grab(self):
            time.sleep(0.01)
            return self._index in pictures

        def retrieve(self):
            return (picture := pictures.get(self._index)) is not None, picture

        def release(self):
            if self._opened:
                pictures.open.remove(self._index)

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(
        "controller.table.real_devices.list_cameras", lambda: dict.fromkeys(sorted(pictures), "")
    )
    monkeypatch.setattr(roaming, "_PATIENCE_S", 1.5)
    return pictures


def start(index, taken):
    """The index that it settles on, and the pictures that it delivered."""

    async def main():
        camera = RoamingWebcam(
            RealDevices(), index, lambda: Tracker(MAT, {}), taken, CaptureSettings()
        )
        seen = []
        try:
            await camera.start(seen.append)
            await until(lambda: seen, 20)
        finally:
            await camera.close()
        return camera.index, [each.image for each in seen]

    return asyncio.run(main())


def test_a_webcam_that_shows_the_mat_is_kept(plugged):
    plugged.update({0: mat_picture(), 1: mat_picture()})
    assert start(1, {1})[0] == 1


def test_one_that_shows_something_else_gives_way_but_not_to_the_tables_other_camera(plugged):
    plugged.update({0: FACE, 1: mat_picture(), 2: mat_picture()})
    taken = {0, 1}
    assert start(0, taken)[0] == 2
    assert taken == {1, 2}
    assert not plugged.open


def test_a_missing_one_is_replaced_and_other_cameras_pictures_go_nowhere(plugged):
    plugged.update({0: FACE, 1: mat_picture()})
    index, pictures = start(3, {3})
    assert index == 1
    assert pictures and not any(each is FACE for each in pictures)


def test_with_the_mat_nowhere_it_keeps_its_own_or_reports_its_own_failure(plugged):
    plugged.update({0: FACE, 1: FACE})
    assert start(0, {0})[0] == 0
    with pytest.raises(CameraError, match="Webcam 5: The camera cannot be opened"):
        start(5, {1, 5})
    assert not plugged.open


@pytest.mark.parametrize("old_number_shows", [{}, {0: FACE}], ids=["nothing", "the laptop's own"])
def test_one_that_is_plugged_in_again_is_found_under_its_new_number(plugged, old_number_shows):
    async def main():
        camera = RoamingWebcam(RealDevices(), 0, lambda: Tracker(MAT, {}), {0}, CaptureSettings())
        seen = []
        plugged[0] = mat_picture()
        await camera.start(seen.append)
        plugged.clear()
        await until(lambda: seen and "Plug it in" in str(seen[-1].problem), 20)
        plugged.update({**old_number_shows, 2: mat_picture()})
        await until(lambda: camera.index == 2 and seen[-1].model, 20)
        await camera.close()

    asyncio.run(main())
    assert not plugged.open
