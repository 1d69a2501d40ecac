from dataclasses import replace
from random import Random

import numpy as np
import pytest

from calibration.mat import Mat
from calibration.pose import Pose
from simulators.optics import Renderer, Viewpoint
from tests.support.scenes import robot
from vision.overlay import Mark, draw_overlay
from vision.sightings import Snapshot
from vision.thumbnail import resized
from vision.tracker import Tracker

MAT = Mat.printed(4, 3, 250)
VIEW = Viewpoint.tidy(MAT)
ADA = robot(1, MAT.centre(0, 1, 0))
MAGENTA = (255, 0, 255)
NOTHING = {"targets": {}, "tracks": {}, "colours": {"Ada": MAGENTA}, "marks": {}, "caption": ""}


@pytest.fixture(scope="module")
def snapshot():
    return Tracker(MAT, {"Ada": ADA.tag}).track(Renderer(MAT, VIEW, Random(0)).render([ADA]), 0.0)


def draw(snapshot, **things):
    return draw_overlay(snapshot, MAT, **NOTHING | things)


def colour_at(picture, pose):
    column, row = VIEW.project([pose.x_mm, pose.y_mm, 0]).round().astype(int)
    return tuple(picture[row, column].tolist())


def test_everything_is_drawn_where_it_truly_is_and_on_a_copy(snapshot):
    original = snapshot.image.copy()
    picture = draw(
        snapshot,
        targets={"Ada": MAT.centre(2, 2)},
        tracks={"Ada": [MAT.centre(3, 1), MAT.centre(1, 1), ADA.pose]},
        marks={(3, 0): Mark("", (0, 0, 0), filled=True)},
    )
    assert np.array_equal(snapshot.image, original)
    for place in (ADA.pose.advanced(115), MAT.centre(2, 2), MAT.centre(2, 1)):
        assert colour_at(picture, place) == pytest.approx(MAGENTA, abs=30)
    assert max(colour_at(picture, MAT.centre(3, 0))) < 130
    blue, _, red = colour_at(picture, Pose(500, 250, 0))
    assert blue > red + 50  # the grid


@pytest.mark.parametrize("text", ["Zoë Ж", "李 🐢", "مريم", "a\nb\0\ud800", "long " * 500])
def test_any_text_is_drawn(snapshot, text):
    renamed = replace(snapshot, sightings={text: snapshot.sightings["Ada"]})
    picture = draw(renamed, caption=text, marks={(2, 2): Mark(text, MAGENTA, False)})
    assert (picture[-40:] != snapshot.image[-40:]).any()


def test_things_far_outside_the_picture_and_empty_tracks_do_no_harm(snapshot):
    far = Pose(-1e6, 1e7, 0)
    picture = draw(
        snapshot,
        targets={"Ben": far},
        tracks={"Ada": [], "Ben": [far]},
        marks={(-50, -50): Mark("", MAGENTA, True)},
    )
    assert np.array_equal(picture[100:-100, 100:-100], draw(snapshot)[100:-100, 100:-100])


def test_without_a_fit_the_problem_is_shown():
    picture = draw(Snapshot(0.0, {}, "No anchors. Aim it.", np.zeros((240, 320), np.uint8)))
    assert picture.shape == (240, 320, 3)
    assert picture[:30, :, 2].max() > 150


def test_a_shrunk_picture_is_drawn_on_in_the_same_places(snapshot):
    things = {"targets": {"Ada": MAT.centre(2, 2)}, "marks": {(3, 0): Mark("", MAGENTA, True)}}
    size_px = VIEW.size_px[0] * 3 // 4, VIEW.size_px[1] * 3 // 4
    small = draw(replace(snapshot, image=resized(snapshot.image, *size_px)), **things)
    picture = resized(small, *VIEW.size_px)
    for place in (ADA.pose.advanced(115), MAT.centre(2, 2)):
        assert colour_at(picture, place) == pytest.approx(MAGENTA, abs=60)
    assert colour_at(picture, MAT.centre(3, 0))[1] < 130
