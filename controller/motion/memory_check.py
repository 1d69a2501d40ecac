"""Whether a robot's first real moves are those of the robot that we remember. No I/O and no clock.

Its tag may have been stuck on anew or on another robot, or its motors plugged in otherwise.
"""

import math

from controller.motion.course import Drive, Leg, Turn
from controller.motion.observing import MOVED_MM, Observed, shifted_mm

# A robot that has not changed stays within these in simulation, on paper and on carpet.
_MOST_TRAVEL_TIMES = 2.5
_MOST_SLIDE_MM, _MOST_SLIDE_SHARE = 3.0, 0.15
_MOST_WANDER_MM = 10.0  # of its turning point
_TELLING_MM = 45.0  # of a wheel's way; by then a wrong memory has shown


class MemoryCheck:
    def __init__(self) -> None:
        self.untried: set[type[Leg]] = {Turn, Drive}
        """The kinds of leg that have yet to tell."""
        self.has_driven = False
        """Until it has, nobody knows which way it will go."""
        self._has_wandered = False

    def bears_out(self, leg: Leg, observed: Observed, slid_mm: float) -> bool:
        """`slid_mm` is how far its wheels went sideways, if the tag sits where it did.

        A turn that wanders is forgiven once, since a wheel may have stuck.
        """
        chord = 2 * abs(math.sin(math.radians(observed.turn_deg) / 2))
        wander_mm = _MOST_SLIDE_MM + _MOST_WANDER_MM * chord
        has_slid = abs(slid_mm) > wander_mm + _MOST_SLIDE_SHARE * abs(observed.distance_mm)
        if has_slid or not (observed.moved and _wheels_went_their_ways(leg, observed)):
            return False
        self.has_driven |= isinstance(leg, Drive)
        if shifted_mm(observed.start, observed.end, observed.track_mm) < _TELLING_MM:
            return True
        if isinstance(leg, Turn) and observed.start.distance_mm(observed.end) > wander_mm:
            had_wandered, self._has_wandered = self._has_wandered, True
            return not had_wandered
        self.untried.remove(type(leg))
        return True


def _wheels_went_their_ways(leg: Leg, observed: Observed) -> bool:
    left_mm, right_mm = observed.wheels_mm
    if isinstance(leg, Drive):
        wanted_mm = leg.distance_mm
    else:
        wanted_mm, left_mm = math.radians(leg.angle_deg) * observed.track_mm / 2, -left_mm
    along_mm = [it * math.copysign(1, wanted_mm) for it in (left_mm, right_mm)]
    most_mm = _MOST_TRAVEL_TIMES * (abs(wanted_mm) + MOVED_MM)
    return min(along_mm) > -2 * MOVED_MM and 0 < sum(along_mm) / 2 < most_mm
