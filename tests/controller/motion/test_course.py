import pytest

from calibration.mat import Mat
from calibration.pose import Pose
from controller.motion.course import Drive, Turn, good_enough, next_leg
from controller.motion.space import Tolerance
from drivers.registry import MODELS

TOLERANCE = Tolerance(10, 3)
STEERS, RIGID = None, 0.0  # as veers
TARGET = Pose(0, 250, 90)


@pytest.mark.parametrize(
    ("model", "cell_mm", "mm"), [("mbot", 240, 12.5), ("root", 250, 17.5), ("root", 400, 28)]
)
def test_tolerance_is_a_share_of_a_cell_or_half_the_gap(model, cell_mm, mm):
    assert Tolerance.on(Mat.printed(6, 6, cell_mm), [MODELS[model].profile]) == Tolerance(mm, 5)


def test_a_robot_that_has_arrived_does_nothing():
    assert next_leg(Pose(6, 244, 92), TARGET, TOLERANCE, STEERS) is None


def test_a_turn_goes_the_short_way():
    assert next_leg(Pose(0, 250, 350), TARGET, TOLERANCE, STEERS) == Turn(100)


def test_a_target_behind_is_backed_up_to():
    assert next_leg(Pose(0, 500, 90), TARGET, TOLERANCE, STEERS) == Drive(-250, TARGET)


def test_sideways_error_is_steered_out_during_the_drive():
    leg = next_leg(Pose(9, 0, 88), TARGET, TOLERANCE, STEERS)
    assert isinstance(leg, Drive)
    assert leg.end == TARGET


def test_a_robot_that_cannot_steer_aims_first_and_allows_for_its_veer():
    leg = next_leg(Pose(0, 0, 90), TARGET, TOLERANCE, veer_deg_per_m=24)
    assert leg.aim_deg == pytest.approx(-3, abs=0.3)
    assert leg.end.distance_mm(TARGET) < 1.5


def test_a_robot_that_cannot_steer_does_not_aim_if_it_will_arrive_anyway():
    leg = next_leg(Pose(2, 0, 90), TARGET, TOLERANCE, veer_deg_per_m=4)
    assert (leg.aim_deg, leg.distance_mm) == (0, pytest.approx(250, abs=0.1))


def test_a_large_aim_is_checked_by_the_camera_before_the_drive():
    assert next_leg(Pose(0, 0, 70), TARGET, TOLERANCE, RIGID) == Turn(20)


def test_a_robot_that_keeps_missing_is_let_off_but_never_beyond_the_tolerance():
    first, second, last = (good_enough(TOLERANCE, legs) for legs in (0, 1, 99))
    assert first == second
    assert first.mm < last.mm < TOLERANCE.mm
    assert first.deg < last.deg < TOLERANCE.deg


def test_an_overshoot_is_backed_off_without_turning():
    leg = next_leg(Pose(2, 270, 90), TARGET, TOLERANCE, RIGID)
    assert leg.distance_mm == pytest.approx(-20)


def test_a_robot_that_has_turned_for_a_nudge_makes_it_rather_than_turn_back():
    pose = Pose(-8, 250, 0)
    assert next_leg(pose, TARGET, TOLERANCE, STEERS) == Turn(90)
    assert next_leg(pose, TARGET, TOLERANCE, STEERS, has_aimed=True) == Drive.straight(pose, 8)
    assert next_leg(Pose(-2, 250, 0), TARGET, TOLERANCE, STEERS, has_aimed=True) == Turn(90)
