"""Whether pictures of one robot show the present, and that very robot.

A picture does not say when it was taken, and a spare tag looks like the robot's own. Only the
robot's answer to a command tells, so after anything suspicious the pictures must show one in time.
An answer that follows an unanswered command may be that one's, very late, so it takes a second. The
next command then comes sooner than the last did, so no constant lag can answer it as promptly.

The answer also tells how late the pictures are, and so how long a later one is worth waiting for.
"""

import math
from typing import NamedTuple

from vision.sightings import Sighting

LONGEST_DELAY_S = 3.3
"""From a command to its picture: 2 s of lag, a stall, and the slowest simulated link and camera."""

_JITTER_S = 0.35  # by which one answer may be later than another: links differ, and so do motors
_RAREST_LAG_S = 5.0  # a guess at a stream that has buffered; too long to wait after each probe
_MOVED_MM, _MOVED_DEG = 3.0, 2.0  # five times a poor camera's noise, in simulation
_LATE_TIMES = 2.0  # or noise on a robot that has barely crept would pass for a late answer
# A low camera's noise grows with its slant, which is distance over height.
_USUAL_SLANT, _MOST_NOISE_TIMES = 1.4, 2.0
_LEAP_MM = 100.0  # more than a robot drives and coasts while unseen
_GAP_S = 0.5


class Rhythm:
    """Of one camera. A picture cannot fall behind suddenly without leaving a gap."""

    def __init__(self) -> None:
        self._last_s: float | None = None
        self._interval_s = 0.0

    def gap_s(self, time_s: float) -> float:
        """The length of the gap that this picture ends, or 0."""
        usual_s = self._interval_s
        if self._last_s is not None:
            self._interval_s = time_s - self._last_s
        self._last_s = time_s
        return self._interval_s if self._interval_s > usual_s + _GAP_S else 0.0


class _DoubtfulAnswer(NamedTuple):
    unanswered_s: float
    told_s: float
    """When the two commands were given whose answer it may be."""
    answer_s: float

    def is_borne_out(self, told_s: float, answer_s: float) -> bool:
        came_sooner = told_s - self.told_s < self.told_s - self.unanswered_s - 2 * _JITTER_S
        return came_sooner and answer_s < self.answer_s + _JITTER_S


class Freshness:
    def __init__(self) -> None:
        self.is_proven = False
        self.is_suspect = False
        """Whether the robot may have driven unseen, so that it must prove itself on the spot."""
        self.answer_s: float | None = None
        """How long the answer took that last proved it."""
        self.is_late = False
        """Whether the last answer took too long to show."""
        self._seen: Sighting | None = None
        self._awaited: tuple[Sighting, float] | None = None
        self._stopped_s = self._unanswered_s = -math.inf
        self._seems_fresh = False
        self._first: _DoubtfulAnswer | None = None
        self._delay_s = 0.0
        self._gaps_s = 0.0
        """The most that pictures have fallen behind since they were last proved fresh."""

    @property
    def trusted_from_s(self) -> float:
        """Pictures that arrive before this may be far older than they seem."""
        return -math.inf if self.is_proven or self._seems_fresh else self.shows_by_s

    @property
    def answer_is_ambiguous(self) -> bool:
        """Whether the last answer may have been an earlier command's, seconds late."""
        return self._gaps_s >= _RAREST_LAG_S and not self._seems_fresh

    @property
    def shows_by_s(self) -> float:
        """If no picture has shown the last move by then, the robot has not made it."""
        lag_s = LONGEST_DELAY_S
        if self.answer_s is not None and not self.is_suspect:
            lag_s = max(self.answer_s, self._delay_s) + _JITTER_S
        return self._stopped_s + min(lag_s + self._gaps_s, _RAREST_LAG_S)

    @property
    def awaited_until_s(self) -> float:
        """Until then, the last command's answer may yet show."""
        return self._awaited[1] + _RAREST_LAG_S if self._awaited else -math.inf

    def doubt(self, gap_s: float = 0.0) -> None:
        """A gap in the pictures only makes them later, by no more than its length."""
        self._gaps_s += gap_s
        self.is_suspect |= not gap_s
        self.is_proven = self._seems_fresh = False
        self._awaited = self._first = None

    def started(self, time_s: float) -> None:
        """The robot was at rest, and has been told to move."""
        self.is_late = self._seems_fresh = False
        if self._awaited and (self.answer_s is None or self.is_suspect):
            self._unanswered_s = self._awaited[1]
        if self._seen and not self.is_proven:
            self._awaited = self._seen, time_s

    def stopped(self, time_s: float, delay_s: float) -> None:
        """`delay_s` is the robot's usual one."""
        self._stopped_s, self._delay_s = time_s, delay_s

    def see(self, seen: Sighting) -> None:
        last, self._seen = self._seen, seen
        if last and seen.pose.distance_mm(last.pose) > _LEAP_MM:
            self.doubt()
        if self._awaited is None:
            return
        before, told_s = self._awaited
        clearly = _LATE_TIMES if seen.time_s - told_s > LONGEST_DELAY_S else 1.0
        if seen.time_s > self.awaited_until_s or seen.camera != before.camera:
            self._awaited = None
        elif (
            seen.pose.distance_mm(before.pose) > clearly * _MOVED_MM * _noise_times(seen)
            or abs(seen.pose.turn_deg(before.pose)) > clearly * _MOVED_DEG
        ):
            self._awaited = None
            self._judge(told_s, seen.time_s)

    def _judge(self, told_s: float, shown_s: float) -> None:
        answer_s, first, self._first = shown_s - told_s, self._first, None
        self.is_late = answer_s > LONGEST_DELAY_S
        if self.is_late or (first and not first.is_borne_out(told_s, answer_s)):
            self.is_suspect, self._gaps_s, self._unanswered_s = True, _RAREST_LAG_S, told_s
        elif shown_s < self._unanswered_s + _RAREST_LAG_S:
            self._first = _DoubtfulAnswer(self._unanswered_s, told_s, answer_s)
            self._seems_fresh, self._unanswered_s = True, -math.inf
        else:
            self.is_proven, self.is_suspect = True, False
            self.answer_s, self._gaps_s = answer_s, 0.0


def _noise_times(seen: Sighting) -> float:
    if seen.parallax is None:
        return 1.0
    x_mm, y_mm, z_mm = seen.parallax.eye_mm
    below_mm = max(z_mm - seen.parallax.stated_height_mm, 1.0)
    slant = math.dist(seen.pose[:2], (x_mm, y_mm)) / below_mm
    return min(max(slant / _USUAL_SLANT, 1.0), _MOST_NOISE_TIMES)
