"""The fit, on corners projected by OpenCV: neither our code nor the simulator's."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from calibration.camera import side_px, tag_corners_mm
from calibration.camera_fit import fit_camera
from calibration.mat import Mat
from calibration.pose import Pose
from calibration.tags import FlatTag

MAT = Mat.printed(6, 6, 250)
SIZE_PX = (1920, 1080)
TAG = FlatTag(1, 80, 120)
POSES = [Pose(125, 125, 10), Pose(1375, 1375, 200), Pose(125, 1375, 300), Pose(875, 625, 95)]


class Lens:
    def __init__(self, seed, tilt_deg, focal_px=1400, *, aspect=1.0, deep=1.0, barrel=-0.12):
        """`aspect` squeezes the picture from the sides, and `deep` stretches the mat northwards."""
        self._deep, self._distortion = deep, np.array([barrel, -barrel / 4, 0, 0])
        rng = Random(seed)
        spin, roll = (cv2.Rodrigues(np.array([0, 0, rng.uniform(0, 7)]))[0] for _ in range(2))
        rotation = roll @ cv2.Rodrigues(np.array([np.radians(180 - tilt_deg), 0, 0]))[0] @ spin
        self._turn = cv2.Rodrigues(rotation)[0]
        self._shift = np.array([0, 0, 2.2 * focal_px]) - rotation @ (750, 750, 0)
        self._matrix = np.array([[focal_px / aspect, 0, 970.0], [0, focal_px, 530], [0, 0, 1]])
        self._noise = np.random.default_rng(seed)

    def see(self, pose, size_mm, height_mm=0.0):
        points = tag_corners_mm(pose._replace(y_mm=pose.y_mm * self._deep), size_mm, height_mm)
        lens = self._matrix, self._distortion
        pixels, _ = cv2.projectPoints(points, self._turn, self._shift, *lens)
        return pixels.reshape(4, 2) + self._noise.normal(0, 0.07, (4, 2))

    def fit(self, listed=MAT.anchors, robot_tag=None):
        """The anchors lie where the printed mat has them, whatever `listed` says."""
        true = {a.tag: Pose(a.x_mm, a.y_mm, a.heading_deg) for a in MAT.anchors}
        robots = [(robot_tag, self.see(pose, 80, 120)) for pose in POSES if robot_tag]
        return fit_camera(SIZE_PX, [(a, self.see(true[a.tag], 90)) for a in listed], robots)

    def worst_mm(self, fit):
        return max(fit.model.locate(self.see(p, 80, 120), 120)[0].distance_mm(p) for p in POSES)


def test_corners_start_at_the_bottom_left_of_a_tag_facing_north():
    corners = tag_corners_mm(Pose(10, 20, 90), 2, 5)
    assert corners == pytest.approx(np.array([(9, 19, 5), (11, 19, 5), (11, 21, 5), (9, 21, 5)]))
    assert side_px(corners[:, :2]) == pytest.approx(2)


@pytest.mark.parametrize("tilt_deg", [0, 15, 30, 45])
@pytest.mark.parametrize("kept", [range(8), (0, 2, 4, 6), (0, 2, 5)])
def test_exact_anchors_locate_raised_tags_from_any_side(tilt_deg, kept):
    for seed in range(3):
        lens = Lens(seed, tilt_deg)
        fit = lens.fit([MAT.anchors[index] for index in kept], TAG)
        assert fit.plausible
        assert lens.worst_mm(fit) < 7
        pose, size_mm = fit.model.locate(lens.see(POSES[1], 80, 120), 120)
        assert abs(pose.turn_deg(POSES[1])) < 0.7
        assert size_mm == pytest.approx(80, abs=1)


@pytest.mark.parametrize("tilt_deg", [0, 3, 8, 30])
@pytest.mark.parametrize(
    "flaw",
    [{"deep": 0.995}, {"deep": 1.01}, {"aspect": 0.75}, {"focal_px": 610, "barrel": 0}],
    ids=["short mat", "long mat", "4:3 sent as 16:9", "115 degrees"],
)
def test_flaws_of_mat_picture_and_lens_are_fitted_and_the_stated_error_holds(tilt_deg, flaw):
    lens = Lens(8, tilt_deg, **flaw)
    fit = lens.fit(robot_tag=TAG)
    assert fit.may_be_stretched == ("aspect" in flaw)
    assert lens.worst_mm(fit) < 6
    centres = np.array([lens.see(pose, 80, 120).mean(axis=0) for pose in POSES])
    assert lens.worst_mm(fit) < 3 * fit.sigma_mm(centres, np.full(4, 120.0)).max()


@pytest.mark.parametrize("lens", [(1400, 0, 0, 1), (700, -0.48, -0.05, 1.33), (1400, 0.1, 0, 0.75)])
def test_projecting_undoes_cutting(lens):
    focal_px, *flaws = lens
    model = replace(Lens(1, 10).fit().model, lens=np.array([focal_px * 2, 970, 530, *flaws]))
    pixels = np.array([(0.0, 0.0), (1919, 1079), (900, 500), (30, 1000)])
    points = np.column_stack([model.cut(pixels, 100), np.full(4, 100)])
    assert model.project(points) == pytest.approx(pixels, abs=0.05)


def test_robots_tags_settle_the_focal_length_from_overhead():
    lens = Lens(2, 0, focal_px=2200)
    alone, helped = lens.fit(), lens.fit(robot_tag=TAG)
    assert lens.worst_mm(alone) > 10
    assert lens.worst_mm(helped) < 5
    corner = lens.see(POSES[0], 80, 120)[:1], np.array([120.0])
    assert alone.sigma_mm(*corner) > 2 * helped.sigma_mm(*corner)


def test_a_robots_tag_of_the_wrong_size_is_not_believed():
    for size_mm in (76, 85):
        lens = Lens(3, 25)
        fit = lens.fit(robot_tag=replace(TAG, size_mm=size_mm))
        assert lens.worst_mm(fit) < 3
        assert not fit.may_be_stretched


def test_from_overhead_a_tag_of_the_wrong_size_leaves_the_height_unsure():
    lens = Lens(3, 0)
    fit = lens.fit(robot_tag=replace(TAG, size_mm=85))
    assert fit.sigmas_near(lens.see(POSES[0], 80, 120)[0], 120.0).parallax_mm > 8


def test_wrong_sizes_and_headings_do_not_outweigh_right_places():
    lens = Lens(4, 25)
    guessed = [replace(a, size_mm=120, heading_deg=a.tag * 77) for a in MAT.anchors[::2]]
    assert lens.worst_mm(lens.fit(guessed)) < 7


@pytest.mark.parametrize("wrong", [0, 3])
def test_one_misplaced_anchor_among_eight_is_left_out(wrong):
    lens, listed = Lens(5, 20), list(MAT.anchors)
    listed[wrong] = replace(listed[wrong], x_mm=listed[wrong].x_mm + 60)
    fit = lens.fit(listed)
    assert listed[wrong].tag not in fit.misplaced_mm
    assert lens.worst_mm(fit) < 4


def test_a_grid_laid_out_too_long_follows_its_anchors():
    lens = Lens(6, 10)
    model = lens.fit([replace(a, y_mm=a.y_mm * 0.9) for a in MAT.anchors]).model
    pose, _ = model.locate(lens.see(Pose(125, 1375, 0), 80), 0)
    assert pose[:2] == pytest.approx((125, 1375 * 0.9), abs=15)
    assert model.cut(model.project([(300, 400, 0)]))[0] == pytest.approx((300, 400), abs=0.1)


@pytest.mark.parametrize(
    "muddle",
    [
        lambda a: replace(a, y_mm=1500 - a.y_mm),
        lambda a: replace(a, tag={100: 102, 102: 100}.get(a.tag, a.tag)),
        lambda a: replace(a, x_mm=0, y_mm=0),
    ],
    ids=["y runs south", "two swapped", "all in one place"],
)
def test_a_muddled_table_is_implausible(muddle):
    assert not Lens(7, 20).fit([muddle(anchor) for anchor in MAT.anchors[::2]]).plausible
