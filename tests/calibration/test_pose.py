import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibration.pose import Pose, mean_pose, wrap_deg

lengths = st.floats(-5000, 5000)
poses = st.builds(Pose, lengths, lengths, st.floats(0, 360))


@pytest.mark.parametrize(
    ("angle", "wrapped"), [(0, 0), (179, 179), (180, -180), (-180, -180), (270, -90), (-725, -5)]
)
def test_wrap(angle, wrapped):
    assert wrap_deg(angle) == wrapped


def test_distance_bearing_and_offset_of_a_point_to_the_north_west():
    here, there = Pose(100, 100, 90), Pose(70, 140, 0)
    assert here.distance_mm(there) == 50
    assert here.bearing_deg(there) == pytest.approx(126.87, abs=0.01)
    assert here.offset_mm(there) == pytest.approx((40, 30))


def test_turns_go_the_short_way_and_left_is_positive():
    assert Pose(0, 0, 350).turn_deg(Pose(0, 0, 10)) == 20
    assert Pose(0, 0, 10).turn_deg(Pose(0, 0, 350)) == -20


def test_a_quarter_circle_to_the_left():
    assert Pose(0, 0, 0).advanced(50 * math.pi, 90) == pytest.approx((100, 100, 90))


@settings(derandomize=True, deadline=None)
@given(poses, lengths, st.floats(-360, 360))
def test_driving_an_arc_backwards_undoes_it(pose, distance_mm, turn_deg):
    back = pose.advanced(distance_mm, turn_deg).advanced(-distance_mm, -turn_deg)
    assert (back.distance_mm(pose), back.turn_deg(pose)) == pytest.approx((0, 0), abs=1e-6)


def test_the_mean_heading_is_right_across_east():
    assert mean_pose([Pose(0, 0, 358), Pose(10, 20, 4)]) == pytest.approx((5, 10, 1))
