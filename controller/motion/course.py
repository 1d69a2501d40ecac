"""Choosing the next leg towards a pose.

Every leg is aimed from the measured pose at the absolute target, so errors never add up, and
asking twice does no harm.
"""

import math
from dataclasses import dataclass, replace

from calibration.pose import Pose, wrap_deg
from controller.motion.space import Tolerance

STEERABLE_MM = 120.0
"""Shorter drives are over before the camera has shown much of them."""

# Guesses that hold over the simulator's range of robots, unless a line gives another origin.
_STEER_OUT_DEG = 8.0  # bends a 250 mm drive by 5 mm at most
_LINE_UP_DEG, _LINE_UP_MM = 20.0, 50.0
_FINEST_TURN_SHARE = 0.5  # of the tolerance
_MISS_SHARE = 0.4  # of the tolerance; the rest is left for the drive's own error
_NUDGE_MISS_SHARE, _NUDGE_TOLERANCES = 0.8, 3  # a nudge has little error, and saves two turns
_GIVE_SHARE = 0.1  # of the tolerance, to the side, for the sake of arriving square
# Pilots stop well inside the tolerance, since the camera has errors of its own. These shares keep
# the truth within 5% of a cell and 3 degrees, and grow only when a robot keeps missing.
_FIRST_SHARE_MM, _FIRST_SHARE_DEG = 0.53, 0.5
_STEERED_SHARE_MM, _FINEST_MM = 0.44, 6.0  # wheels without encoders show the tag's place less well
_FUSSY_LEGS, _SHARE_PER_LEG, _LAST_SHARE = 7, 0.03, 0.85


@dataclass(frozen=True)
class Turn:
    angle_deg: float


@dataclass(frozen=True)
class Drive:
    distance_mm: float
    end: Pose
    """A robot that can steer should arrive here, with this heading."""
    aim_deg: float = 0.0
    """One that cannot turns this much first, and does not stop for the camera in between."""
    is_brisk: bool = False
    """At full speed, however short it is, so that even a tired motor starts."""

    @classmethod
    def straight(cls, start: Pose, distance_mm: float) -> "Drive":
        return cls(distance_mm, start.advanced(distance_mm))


Leg = Turn | Drive


def good_enough(tolerance: Tolerance, legs: int, *, is_steered: bool = True) -> Tolerance:
    """How near a robot must be seen to rest, after so many legs of one move."""
    more = _SHARE_PER_LEG * max(0, legs - _FUSSY_LEGS)
    share_mm = _FIRST_SHARE_MM
    if is_steered:
        share_mm = min(share_mm, max(_STEERED_SHARE_MM, _FINEST_MM / tolerance.mm))
    return Tolerance(
        tolerance.mm * min(_LAST_SHARE, share_mm + more),
        tolerance.deg * min(_LAST_SHARE, _FIRST_SHARE_DEG + more),
    )


def next_leg(
    pose: Pose,
    target: Pose,
    tolerance: Tolerance,
    veer_deg_per_m: float | None,
    *,
    has_aimed: bool = False,
) -> Leg | None:
    """None when the robot has arrived. One with no veer to the left is steered as it goes.

    Such a robot wanders as it turns. So if it `has_aimed` for a nudge, it makes that even if the
    turn alone brought it near enough: turning back would undo that.
    """
    distance_mm = pose.distance_mm(target)
    if distance_mm <= tolerance.mm:
        if abs(turn_deg := pose.turn_deg(target)) <= tolerance.deg:
            return None
        ahead_mm, left_mm = pose.offset_mm(target)
        is_ahead = abs(ahead_mm) > max(abs(left_mm), tolerance.mm / 2)
        wanders = has_aimed and veer_deg_per_m is None
        return Drive.straight(pose, ahead_mm) if wanders and is_ahead else Turn(turn_deg)

    heading_deg = travel_heading_deg(pose, target)
    if abs(wrap_deg(heading_deg - pose.bearing_deg(target))) > 90:
        distance_mm = -distance_mm
    veer_deg = (veer_deg_per_m or 0.0) * distance_mm / 1000
    aim_deg = wrap_deg(heading_deg - veer_deg / 2 - pose.heading_deg)

    if abs(distance_mm) >= STEERABLE_MM:
        if abs(aim_deg) > _STEER_OUT_DEG:
            return Turn(aim_deg)
        if veer_deg_per_m is not None:
            tolerance_deg = math.degrees(tolerance.mm / abs(distance_mm))
            aim_deg = _first_turn_deg(aim_deg, pose.turn_deg(target) - veer_deg, tolerance_deg)
            end = pose.advanced(0, aim_deg).advanced(distance_mm, veer_deg)
            return Drive(distance_mm, end, aim_deg)
        return Drive(distance_mm, _arrival(pose, target))

    aim = math.radians(aim_deg)
    is_nudge = abs(distance_mm) < _NUDGE_TOLERANCES * tolerance.mm
    room_mm = (_NUDGE_MISS_SHARE if is_nudge else _MISS_SHARE) * tolerance.mm
    misses = abs(distance_mm * math.sin(aim)) > room_mm
    if misses and abs(aim_deg) > _FINEST_TURN_SHARE * min(tolerance.deg, _STEER_OUT_DEG / 2):
        return Turn(aim_deg)
    return Drive.straight(pose, distance_mm * math.cos(aim))


def waypoint(pose: Pose, target: Pose, most_mm: float) -> Pose:
    """The end of the first of as few equal drives as are no longer than that."""
    if (drives := math.ceil(pose.distance_mm(target) / most_mm)) <= 1:
        return target
    arrival = _arrival(pose, target)
    return arrival.advanced(arrival.offset_mm(pose)[0] * (1 - 1 / drives))


def _arrival(pose: Pose, target: Pose) -> Pose:
    """The target, facing its own way only if the robot is about on that line."""
    heading_deg = travel_heading_deg(pose, target)
    is_lined_up = (
        abs(wrap_deg(target.heading_deg - heading_deg)) < _LINE_UP_DEG
        and abs(target.offset_mm(pose)[1]) < _LINE_UP_MM
    )
    return target if is_lined_up else target._replace(heading_deg=heading_deg)


def beginning(leg: Leg, start: Pose, most_mm: float, most_deg: float) -> Leg:
    """The whole leg, if it is no longer than that."""
    if isinstance(leg, Turn):
        return Turn(max(-most_deg, min(most_deg, leg.angle_deg)))
    if abs(leg.distance_mm) <= most_mm:
        return leg
    way = start._replace(heading_deg=start.bearing_deg(leg.end))
    end = way.advanced(most_mm)._replace(heading_deg=leg.end.heading_deg)
    return replace(leg, distance_mm=math.copysign(most_mm, leg.distance_mm), end=end)


def _first_turn_deg(to_hit_deg: float, to_end_square_deg: float, tolerance_deg: float) -> float:
    """Hitting comes first: a miss to the side takes three legs to mend, and a crooked end one."""
    if abs(to_hit_deg) <= _MISS_SHARE * tolerance_deg:
        return 0.0
    give_deg = _GIVE_SHARE * tolerance_deg
    return max(to_hit_deg - give_deg, min(to_hit_deg + give_deg, to_end_square_deg))


def travel_heading_deg(pose: Pose, target: Pose) -> float:
    """Face the target or back up to it, whichever needs less turning in all; forward if equal."""
    forward_deg = pose.bearing_deg(target)

    def turning_deg(heading_deg: float) -> float:
        # Turning now counts a little more, so that a robot that has lined up stays lined up.
        before_deg = abs(wrap_deg(heading_deg - pose.heading_deg))
        return 1.2 * before_deg + abs(wrap_deg(target.heading_deg - heading_deg))

    backward_saves_deg = turning_deg(forward_deg) - turning_deg(forward_deg + 180)
    return forward_deg + 180 if backward_saves_deg > 20 else forward_deg
