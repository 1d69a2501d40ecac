"""Which efforts suit a model that takes them, from its profile."""

import math
from dataclasses import dataclass

from calibration.wheels import DRIVE_MM_S
from drivers.base import Profile

TURN_DEG_S = 160.0
"""At speed 1. An mBot's wheels and the corners of its tag then go about as fast as on a drive."""
SLOWEST, FASTEST = 0.5, 2.0
"""The speeds that robots can be asked for."""

# Guesses that hold over the simulator's range of robots, unless a line gives another origin.
_MOST = 0.85  # above the PWM 190 of 255 that the weakest reported mBot wheel needed
_HEADROOM = 1.5  # over cruising speed, for a speed loop: worn tyres, and steering
_STEP = 0.05
_LIVELY_DEG_S = 450.0  # an mBot's spin at full effort; livelier robots take finer steps
_PROBE_DEG_S = 120.0
_HELD_STEP = 0.2  # a speed loop starts at once, unless something is wrong


@dataclass(frozen=True)
class Efforts:
    least: float
    first: float
    """Of the first probe."""
    step: float
    """From one probe to the next."""
    most: float
    """No wheel is ever given more."""
    holds_speed: bool

    @classmethod
    def of(cls, profile: Profile, speed: float = 1.0) -> "Efforts":
        least, top_mm_s = profile.least_effort, profile.top_speed_mm_s
        spin_deg_s = math.degrees(2 * top_mm_s / profile.track_mm)
        if profile.holds_speed:
            most = min(1.0, _HEADROOM * max(1.0, speed) * DRIVE_MM_S / top_mm_s)
            first = min(most, max(least, _PROBE_DEG_S / spin_deg_s))
            return cls(least, first, _HELD_STEP, most, holds_speed=True)
        step = _STEP * min(1.0, _LIVELY_DEG_S / spin_deg_s)
        return cls(least, least, step, _MOST, holds_speed=False)

    def start(self, moved_at: float, margin: float) -> float:
        """The least effort to trust, of a wheel that probes first moved at this one."""
        if self.holds_speed and moved_at <= self.first:
            return self.least
        return min(self.most, moved_at + margin)
