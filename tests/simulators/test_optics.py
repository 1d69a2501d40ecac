import asyncio
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from calibration.camera import tag_corners_mm
from calibration.label import label_of
from calibration.mat import Mat
from calibration.pose import Pose
from simulators.clock import run_in_virtual_time
from simulators.optics import PoseCamera, RenderedCamera, Renderer, Viewpoint
from tests.support.scenes import robot
from tests.tools.tracking import film_summary
from vision.detector import Detector, to_grey
from vision.tracker import Tracker

MAT = Mat.printed(3, 2, 250)
VIEW = replace(Viewpoint.tidy(MAT), size_px=(640, 480)).framing(MAT, 0.95)
RED = robot(1, MAT.centre(0, 0, 0))


def test_a_flawless_camera_overhead_has_north_at_the_top():
    view = Viewpoint((201, 101), aim_mm=(500, 500), distance_mm=1005, field_deg=90)
    pixels = view.project([(500, 500, 0), (600, 700, 0), (600, 500, 502.5)])
    assert pixels == pytest.approx(np.array([(100, 50), (110, 30), (120, 50)]))


@pytest.mark.parametrize("mat", [MAT, Mat.printed(6, 6, 250, 200), Mat.printed(10, 8, 160)])
def test_drawn_viewpoints_show_every_anchor_large_enough(mat):
    for seed in range(8):
        view = Viewpoint.draw(mat, Random(seed))
        assert view == Viewpoint.draw(mat, Random(seed))
        corners = np.vstack(
            [tag_corners_mm(Pose(a.x_mm, a.y_mm, 90), 1.25 * a.size_mm) for a in mat.anchors]
        )
        pixels = view.project(corners)
        assert ((pixels > 0) & (pixels < view.size_px)).all()
        assert view.floor_under(pixels) == pytest.approx(corners[:, :2], abs=0.01)
        assert view.least_px_per_mm(mat) * mat.anchors[0].size_mm > 22


def test_tags_are_drawn_upright_where_they_project():
    found = Detector().detect(Renderer(MAT, VIEW, Random(0)).render([RED]))
    corners = {each.tag: each.corners for each in found}
    assert corners.keys() == {1, *range(100, 108), *(each.tag for each in label_of(MAT))}
    assert corners[1] == pytest.approx(VIEW.project(tag_corners_mm(RED.pose, 80, 95)), abs=0.6)


def test_a_tall_robot_hides_a_low_one_behind_it():
    view = replace(VIEW, tilt_deg=45).framing(MAT, 0.95)
    low, tall = robot(1, Pose(375, 400, 0), 80, 10), robot(2, Pose(375, 220, 0), 80, 150)
    renderer, detector = Renderer(MAT, view, Random(0)), Detector()
    assert 1 in {each.tag for each in detector.detect(renderer.render([low]))}
    assert {each.tag for each in detector.detect(renderer.render([tall, low]))} & {1, 2} == {2}


def test_a_grey_picture_is_the_colour_one_as_the_tracker_sees_it_and_no_less_noisy():
    def pictures(noise):
        view, was = replace(VIEW, noise=noise), {RED.name: RED.pose.advanced(-5)}
        return [
            to_grey(Renderer(MAT, view, Random(0), grey=grey).render([RED], was)).astype(int)
            for grey in (True, False)
        ]

    (grey, colour), (noisy_grey, noisy_colour) = pictures(0), pictures(3)
    assert np.abs(grey - colour).max() <= 6  # where two colours blur into each other
    assert 3.1 > (noisy_grey - grey).std() >= (noisy_colour - colour).std()


def test_noise_is_fresh_and_robots_leave_no_trace():
    renderer = Renderer(MAT, replace(VIEW, noise=3), Random(0))
    before = renderer.render([]).astype(int)
    renderer.render([RED, robot(2, Pose(-150, 0, 0)), robot(3, Pose(9000, 0, 0))])
    difference = renderer.render([]) - before
    assert difference.std() == pytest.approx(3 * 2**0.5, rel=0.1)
    assert np.abs(difference).max() < 30


def test_motion_smears_a_tag_until_it_cannot_be_read():
    renderer, detector = Renderer(MAT, VIEW, Random(0)), Detector()

    def readable(smear_mm):
        image = renderer.render([RED], {RED.name: RED.pose.advanced(-smear_mm / 2)})
        return 1 in {each.tag for each in detector.detect(image)}

    assert readable(6)
    assert not readable(30)


def make_camera(kind, view, figures):
    if kind is PoseCamera:
        return PoseCamera(MAT, view, figures, Random(0))
    return RenderedCamera(MAT, view, figures, Tracker(MAT, {RED.name: RED.tag}), Random(0))


@pytest.mark.parametrize("kind", [PoseCamera, RenderedCamera])
def test_pictures_are_late_and_carry_only_their_arrival_time(kind):
    async def main():
        clock, seen = asyncio.get_running_loop().time, []
        camera = make_camera(
            kind,
            replace(VIEW, delay_s=0.2, jitter_s=0.0, frames_per_s=10),
            lambda: [replace(RED, pose=RED.pose.advanced(200 * clock()))],
        )
        await camera.start(lambda snapshot: seen.append((clock(), snapshot)))
        await asyncio.sleep(2.05)
        await camera.close()
        await asyncio.sleep(1)
        return seen

    seen = run_in_virtual_time(main())
    assert len(seen) == 19
    for now_s, snapshot in seen:
        assert snapshot.time_s == now_s
        if sighting := snapshot.sightings.get(RED.name):
            assert sighting.time_s == now_s
            assert sighting.pose.x_mm == pytest.approx(125 + 200 * (now_s - 0.2), abs=5)
    assert sum(bool(snapshot.sightings) for _, snapshot in seen) >= 17


@pytest.mark.parametrize("kind", [PoseCamera, RenderedCamera])
def test_a_blind_camera_sends_nothing_and_a_covered_robot_is_left_out(kind):
    async def main():
        seen, camera = [], make_camera(kind, VIEW, lambda: [replace(RED, covered=True)])
        await camera.start(seen.append)
        for blind in (False, True, False):
            camera.blind = blind
            await asyncio.sleep(0.5)
        await camera.close()
        return seen

    seen = run_in_virtual_time(main())
    assert {int(snapshot.time_s / 0.5) for snapshot in seen} == {0, 2}
    assert not any(snapshot.sightings or snapshot.problem for snapshot in seen)


def test_frames_are_dropped_and_jittered_but_never_reordered():
    async def main():
        view = replace(VIEW, frames_per_s=30, jitter_s=0.03, drop_rate=0.1)
        seen, camera = [], PoseCamera(MAT, view, list, Random(0))
        await camera.start(lambda snapshot: seen.append(snapshot.time_s))
        await asyncio.sleep(100)
        await camera.close()
        return seen

    times_s = run_in_virtual_time(main())
    assert len(times_s) == pytest.approx(2700, abs=60)
    assert all(earlier < later for earlier, later in pairwise(times_s))


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 30), marks=pytest.mark.long)])
def test_the_pose_only_camera_is_no_kinder_than_the_rendered_one(seeds):
    rendered, pose_only = film_summary(seeds, rendered=True), film_summary(seeds, rendered=False)
    assert rendered["error_mm"] < 5
    assert {key: value for key, value in rendered.items() if value > pose_only[key]} == {}
