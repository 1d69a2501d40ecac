"""Finding how a tag sits on its robot, from the way that it moves. No I/O and no clock.

Wheels cannot slide sideways. So whatever a tag does across the robot's own axis comes of swinging
about the axle, which gives both that axis and how far ahead of the axle the tag is. How far to
the left it is shows only in turns about a known point: the middle, if the wheels count their own
steps, or else first one standing wheel and then the other.

No move tells front from back, since a robot with its motors swapped is the same robot turned round.
"""

import cmath
import itertools
import math
import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from calibration.motion import Mount
from calibration.pose import wrap_deg
from controller.motion.observing import Observed
from drivers.base import Profile
from vision.sightings import Sighting

# Guesses that hold over the simulator's range of robots and cameras.
_NEW_SIGMA_MM = 15.0  # a tag stuck on by a child
_REMEMBERED_SIGMA_MM = 2.0
_REMEMBERED_SIGMA_DEG = 2.5  # probes miss a tag that has been put back a little crooked
_NOISE_MM = 0.7  # two sightings at rest
_SLIP = 0.008
_KEPT_MOVES = 40
_OUTLIER_SIGMAS = 4.0
_MOST_OUTLIERS = 2  # in a row; more are no nudge, but the truth
_SAME_SIGMAS = 2.5
_SIDEWAYS_DEG = 45.0
_LEAST_HEIGHT_SIGHTINGS = 8
_VAGUEST_HEIGHT_MM = 15.0  # standard deviation
_HEIGHT_SIGMAS = 2.0
_MOST_HEIGHT_ERROR_MM = 60.0  # more is likelier to be a tag printed at the wrong size


class About(Enum):
    """The point that a turn is known to have been made about."""

    MIDDLE = auto()
    FIRST_MOTOR = auto()
    SECOND_MOTOR = auto()


class _Move(NamedTuple):
    """The first two are divided by the move's noise."""

    travel: complex
    """Summed in the tag's own turning frame: ahead is real, and left is imaginary."""
    swing: float
    """The travel that each millimetre from the turning point causes."""
    noise_mm: float = 1.0

    @classmethod
    def of(cls, observed: Observed) -> "_Move":
        travel, swing = 0j, 0.0
        for before, after in itertools.pairwise(map(observed.mount.tag, observed.poses)):
            half_deg = before.turn_deg(after) / 2
            travel += complex(*before.advanced(0, half_deg).offset_mm(after))
            swing += 2 * math.sin(math.radians(half_deg))
        noise_mm = _NOISE_MM + _SLIP * abs(travel)
        return cls(travel / noise_mm, swing / noise_mm, noise_mm)


class MountFit:
    """Least squares over recent moves. The front is the end nearer to where it was."""

    def __init__(self, first: Mount, *, trusted: bool = False) -> None:
        self.mount = first
        self._left_mm = first.left_mm if trusted else 0.0
        self._sigma_mm = _REMEMBERED_SIGMA_MM if trusted else _NEW_SIGMA_MM
        self._priors = [_Move(0j, 1 / self._sigma_mm)]
        if trusted:  # as if a drive and a spin had shown it
            front = cmath.rect(1, -math.radians(first.turn_deg))
            self._priors = [
                _Move(front / math.radians(_REMEMBERED_SIGMA_DEG), 0.0),
                _Move(1j * front * first.ahead_mm / self._sigma_mm, 1 / self._sigma_mm),
            ]
        self._moves: deque[_Move] = deque(maxlen=_KEPT_MOVES)
        self._turns: dict[About, deque[_Move]] = {}
        self._outliers = 0
        self._sigmas = (self._sigma_mm, self._sigma_mm, math.inf)
        """Of ahead, left and, in radians, the turn."""

    def take(self, probes: Sequence[tuple[Observed, About | None]]) -> None:
        """Learn from moves that only make sense together."""
        for observed, about in probes:
            self._keep(_Move.of(observed), about)
        self._solve()

    def learn(self, observed: Observed, about: About | None) -> None:
        """From one more move, unless it looks as if somebody nudged the robot."""
        move = _Move.of(observed)
        sideways = self._sideways(move)
        sigma = math.hypot(1, move.swing * self._sigmas[0], abs(move.travel) * self._sigmas[2])
        self._outliers = self._outliers + 1 if abs(sideways) > _OUTLIER_SIGMAS * sigma else 0
        if not 0 < self._outliers <= _MOST_OUTLIERS:
            self._keep(move, about)
            self._solve()

    def slid_mm(self, observed: Observed) -> float:
        """How far the wheels went sideways, if the tag sits as we think."""
        move = _Move.of(observed)
        return self._sideways(move) * move.noise_mm

    def flip(self) -> None:
        self.mount, self._left_mm = self.mount.flipped(), -self._left_mm

    def agrees_with(self, other: Mount) -> bool:
        found, (ahead_mm, left_mm, turn) = self.mount, self._sigmas
        return (
            abs(found.ahead_mm - other.ahead_mm) < _SAME_SIGMAS * ahead_mm
            and abs(found.left_mm - other.left_mm) < _SAME_SIGMAS * left_mm
            and abs(wrap_deg(found.turn_deg - other.turn_deg)) < _SAME_SIGMAS * math.degrees(turn)
        )

    def _keep(self, move: _Move, about: About | None) -> None:
        self._moves.append(move)
        if about:
            self._turns.setdefault(about, deque(maxlen=_KEPT_MOVES)).append(move)

    def _sideways(self, move: _Move) -> float:
        return self._on_body(move).imag - move.swing * self.mount.ahead_mm

    def _on_body(self, move: _Move) -> complex:
        return move.travel * cmath.rect(1, math.radians(self.mount.turn_deg))

    def _solve(self) -> None:
        moves = [*self._priors, *self._moves]
        swings = sum(it.swing**2 for it in moves)
        swung = sum(it.swing * it.travel for it in moves) / swings
        # With the swinging taken out, all travel lies along the axis. Squares lose its sign.
        axis = sum((it.travel - it.swing * swung) ** 2 for it in moves)
        turn_deg = -math.degrees(cmath.phase(axis)) / 2
        if abs(wrap_deg(turn_deg - self.mount.turn_deg)) > 90:
            turn_deg = wrap_deg(turn_deg + 180)
        self.mount = replace(self.mount, turn_deg=turn_deg)
        turn_sigma = 1 / math.sqrt(max(abs(axis), 1.0))
        left_mm, left_sigma_mm = self._left()
        ahead_mm = self._on_body(_Move(swung, 1.0)).imag
        self.mount = replace(self.mount, ahead_mm=ahead_mm, left_mm=left_mm)
        ahead_sigma_mm = math.hypot(1 / math.sqrt(swings), abs(swung) * turn_sigma)
        self._sigmas = (ahead_sigma_mm, left_sigma_mm, turn_sigma)

    def _left(self) -> tuple[float, float]:
        """With its standard deviation. The middle lies half way between the points turned about."""
        prior = 1 / self._sigma_mm**2
        if self._turns.keys() not in ({About.MIDDLE}, {About.FIRST_MOTOR, About.SECOND_MOTOR}):
            return self._left_mm, self._sigma_mm
        lefts_mm, variance = [], 0.0
        for turns in self._turns.values():
            swings = sum(it.swing**2 for it in turns) or prior
            lefts_mm.append(-sum(it.swing * self._on_body(it).real for it in turns) / swings)
            variance += 1 / swings / len(self._turns) ** 2
        weight = prior + 1 / variance
        left_mm = (self._left_mm * prior + statistics.fmean(lefts_mm) / variance) / weight
        return left_mm, 1 / math.sqrt(weight)


def is_turned(mount: Mount) -> bool:
    """Whether the tag's arrow points at a side or the back, rather than crookedly at the front."""
    return abs(mount.turn_deg) > _SIDEWAYS_DEG


def is_sideways(mount: Mount) -> bool:
    return is_turned(mount) and is_turned(mount.flipped())


def blames_plugs(profile: Profile, mount: Mount) -> bool:
    """A robot that is told to go forward goes backward, if this is how its tag sits. Why?

    Plugs are easily swapped, and a printed arrow is seldom stuck on backwards. But motors that the
    maker wired are right, and an arrow that points sideways is no witness.
    """
    return profile.motors_plug_in and not is_turned(mount)


class Height(NamedTuple):
    """Of a tag, by its size in the picture: the higher it is, the larger it looks."""

    seen_mm: float
    stated_mm: float
    sigma_mm: float
    is_true: bool

    @classmethod
    def of(cls, sightings: Sequence[Sighting]) -> "Height | None":
        """None if these pictures cannot tell."""
        looks = [seen.parallax for seen in sightings if seen.parallax]
        if len(looks) < _LEAST_HEIGHT_SIGHTINGS:
            return None
        height = cls(
            statistics.median(it.seeming_height_mm for it in looks),
            looks[-1].stated_height_mm,
            statistics.median(it.sigma_mm for it in looks),
            looks[-1].is_true_height,
        )
        absurd = abs(height.seen_mm - height.stated_mm) > _MOST_HEIGHT_ERROR_MM
        return None if absurd or height.sigma_mm > _VAGUEST_HEIGHT_MM else height

    @property
    def correction_mm(self) -> float | None:
        """The height to use, if the stated one is clearly wrong: a ruler beats a camera."""
        wrong = abs(self.seen_mm - self.stated_mm) > _HEIGHT_SIGMAS * self.sigma_mm
        return max(0.0, self.seen_mm) if wrong else None
