"""A tag that keeps still is not read again, and that must hide nothing that happens to it."""

from dataclasses import replace
from random import Random

import pytest

from calibration.mat import Mat
from controller.bench.tracking import FASTEST_DEG_S
from simulators.optics import Renderer, Viewpoint
from tests.support.scenes import robot
from vision.detector import Detector
from vision.tracker import Tracker

MAT = Mat.printed(4, 3, 250)
ADA = robot(1, MAT.centre(1, 1, 20))


def settled(view, seed):
    """A function from the robot to its sighting, after it has stood for a while."""
    renderer, tracker = Renderer(MAT, view, Random(seed)), Tracker(MAT, {ADA.name: ADA.tag})

    def look(figure, opened_at=None, view=view):
        renderer.move_to(view)
        return tracker.track(renderer.render([figure], opened_at), 0.0).sightings.get(ADA.name)

    for _ in range(40):
        look(ADA)
    return look


def test_a_standing_robot_is_seen_in_every_picture_and_seldom_read(monkeypatch):
    look, reads, detect_in = settled(Viewpoint.draw(MAT, Random(0)), 0), [], Detector.detect_in
    for _ in range(60):  # each anchor has its turn
        look(ADA)
    monkeypatch.setattr(Detector, "detect_in", lambda *it: reads.append(1) or detect_in(*it))
    assert all(look(ADA).pose.distance_mm(ADA.pose) < 5 for _ in range(30))
    assert len(reads) < 30  # of 90 or more


@pytest.mark.parametrize("seed", range(3))
def test_the_next_picture_shows_a_nudge_a_lift_a_hand_and_a_knock(seed):
    view = Viewpoint.draw(MAT, Random(seed))
    look = settled(view, seed)

    def after_standing(figure, view=view):
        before = [look(ADA) for _ in range(10)][-1]
        return before, look(figure, view=view)

    before, after = after_standing(replace(ADA, pose=ADA.pose.advanced(1.5)))
    assert before.pose.distance_mm(after.pose) == pytest.approx(1.5, abs=0.6)
    before, after = after_standing(replace(ADA, pose=ADA.pose.advanced(0, 2)))
    assert before.pose.turn_deg(after.pose) == pytest.approx(2, abs=0.8)
    before, after = after_standing(replace(ADA, tag=replace(ADA.tag, height_mm=155.0)))
    assert after.parallax.seeming_height_mm > before.parallax.seeming_height_mm + 40
    assert after_standing(replace(ADA, covered=True))[1] is None
    assert after_standing(ADA, view.turned(1, 0))[1] is None


def test_a_robot_that_creeps_is_never_left_behind():
    look = settled(Viewpoint.draw(MAT, Random(3)), 3)
    start = look(ADA).pose
    for step in range(80):
        seen = look(replace(ADA, pose=ADA.pose.advanced(0.05 * step)))
        assert seen.pose.distance_mm(start.advanced(0.05 * step)) < 1


@pytest.mark.parametrize("low", [False, True])
def test_a_slow_camera_follows_a_robot_that_sets_off_at_top_speed(low):
    view = Viewpoint.desk(MAT, Random(1)) if low else Viewpoint.draw(MAT, Random(1))
    look, pose, frame_s = settled(view, 1), ADA.pose, 0.1
    for mm_s, deg_s in [(0, FASTEST_DEG_S)] * 9 + [(300, 0)] * 8 + [(0, -FASTEST_DEG_S)] * 5:
        pose = pose.advanced(mm_s * frame_s, deg_s * frame_s)
        opened_at = pose.advanced(-mm_s * view.exposure_s / 2, -deg_s * view.exposure_s / 2)
        seen = look(replace(ADA, pose=pose), {ADA.name: opened_at})
        assert seen.pose.distance_mm(pose) < 8
        assert abs(seen.pose.turn_deg(pose)) < 3
