"""Whether pictures show a robot getting on with its move, and on course. No I/O and no clock.

A held robot and a picture that has stuck look the same, and neither may go on. On a stuck picture
the robot truly drives, so the faster it goes, the sooner it must be missed.
"""

import math

from calibration.pose import Pose
from controller.motion.faults import Strayed, WrongWay
from vision.sightings import Sighting

_SHOWS_MM, _SHOWS_DEG = 1.5, 1.2  # about three times a poor camera's noise, in simulation
_PATIENCE_S = 0.16  # a stream of ten pictures a second may show each several times
_SPIN_UP_S = 0.25  # twice the simulator's slowest
# With this far to go a robot is at cruising speed, and shows it at once. With less it may be slow,
# but cannot get far unseen.
_CRUISE_MM = 70.0
_CRUISE_SHOWS_MM = 2 * _SHOWS_MM  # so that no noise buys it more time
_CRUISE_PATIENCE_MM = 24.0  # _PATIENCE_S at 150 mm/s
# Guesses that hold over the simulator's range of robots.
_LONG_MM = 70.0  # a shorter drive is over before it could be stopped
_ASIDE_MM, _ASIDE_DEG = 30.0, 22.0
_BACKWARD_MM = 15.0


class StallDetector:
    def __init__(self, start: Pose, end: Pose, shows_s: float, speed_mm_s: float) -> None:
        """Pictures that arrive from `shows_s` on should show it under way."""
        self._pose, self._end, self._speed_mm_s = start, end, speed_mm_s
        self._time_s = shows_s if self._cruises else shows_s + _SPIN_UP_S

    @property
    def _cruises(self) -> bool:
        return self._pose.distance_mm(self._end) > _CRUISE_MM

    def has_stalled(self, seen: Sighting) -> bool:
        """Call with each new sighting."""
        if self._has_moved(seen.pose):
            self._pose, self._time_s = seen.pose, max(self._time_s, seen.time_s)
        return seen.time_s > self._stalls_at_s

    def likely_stall_s(self, seen: Sighting) -> float:
        """When it will count as stalled, if this sighting has shown no progress."""
        return self._stalls_at_s if seen.time_s > self._time_s else math.inf

    @property
    def _stalls_at_s(self) -> float:
        is_fast = self._cruises and self._speed_mm_s * _PATIENCE_S > _CRUISE_PATIENCE_MM
        return self._time_s + (_CRUISE_PATIENCE_MM / self._speed_mm_s if is_fast else _PATIENCE_S)

    def _has_moved(self, pose: Pose) -> bool:
        if self._cruises:
            # Only towards the end, since a hand that holds it sways every way.
            return (
                self._pose.distance_mm(self._end) - pose.distance_mm(self._end) > _CRUISE_SHOWS_MM
            )
        return (
            pose.distance_mm(self._pose) > _SHOWS_MM or abs(pose.turn_deg(self._pose)) > _SHOWS_DEG
        )


def check_course(robot: str, start: Pose, end: Pose, pose: Pose) -> None:
    """Raises Strayed if a hand has turned or pushed it aside, or if it goes backward."""
    length_mm, aside_deg = start.distance_mm(end), abs(pose.turn_deg(end))
    if length_mm > _LONG_MM and aside_deg > _ASIDE_DEG + abs(start.turn_deg(end)):
        raise Strayed(robot)
    way = start._replace(heading_deg=start.bearing_deg(end))
    if length_mm > _LONG_MM and abs(way.offset_mm(pose)[1]) > _ASIDE_MM:
        raise Strayed(robot)
    ahead_mm, left_mm = start.offset_mm(pose)
    back_mm = -ahead_mm * math.copysign(1, start.offset_mm(end)[0])
    if length_mm > 0 and back_mm > max(_BACKWARD_MM, 3 * abs(left_mm)):
        raise WrongWay(robot)
