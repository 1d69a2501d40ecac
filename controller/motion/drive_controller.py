"""How a pilot's legs become commands, for either kind of robot, and what each leg teaches."""

import asyncio
import math
from abc import ABC, abstractmethod
from dataclasses import replace

from calibration.motion import Calibration, Mount
from calibration.pose import Pose
from controller.motion.course import Leg, Turn
from controller.motion.mount import About, Height, MountFit
from controller.motion.observing import Observed, observe, track_of, was_handled
from controller.motion.safety import MotionLimiter

# Guesses that hold over the simulator's range of robots.
_DELAY_TRUST = 0.3
_DELAY_JITTER_S = 0.1
_TIMED_WITHIN_S = 0.04
_HEIGHT_OVER_S = 30.0  # a tag's size errs with its angle and place, so take in many


class DriveController(ABC):
    _turns_about: About | None = None
    """None if that is not known: in a spin, a tag to one side looks just like unequal wheels."""

    def __init__(self, limiter: MotionLimiter, known: Calibration | None) -> None:
        self._limiter = limiter
        self._clock = asyncio.get_running_loop().time
        self._fit = MountFit((known and known.mount) or Mount(), trusted=known is not None)
        if limiter.track:
            limiter.track.mount = self._fit.mount

    delay_s: float
    """From a command to the picture that shows it."""
    spin_effort: float | None = None
    """Of a robot that takes efforts: the least that a `twitch` has not ruled out."""

    @property
    def veer_deg_per_m(self) -> float | None:
        """To the left, on a drive. None for a robot that is steered as it goes."""
        return None

    @property
    @abstractmethod
    def calibration(self) -> Calibration: ...

    @abstractmethod
    async def move(self, leg: Leg, start: Pose, speed: float = 1.0) -> None:
        """Drive one leg, with the camera's help if there is one, and stop."""

    @abstractmethod
    async def twitch(self) -> bool:
        """Make the smallest spin that the camera can see. False if our tag never moved."""

    @abstractmethod
    async def introduce(self) -> bool:
        """Find wiring, dead band and, roughly, how the tag sits, by probes of a few millimetres.

        True if the robot is as we remembered it.
        """

    @abstractmethod
    def _learn(self, leg: Leg, observed: Observed) -> None: ...

    @abstractmethod
    def _seen_delay_s(self, leg: Leg, observed: Observed) -> float | None:
        """Of the last move."""

    async def find_middle(self, start: Pose) -> Pose:
        """Make any moves that it takes, beside turns and drives, to place the tag exactly."""
        return start

    async def run(self, leg: Leg, start: Pose, speed: float = 1.0) -> Pose:
        """Drive one leg under the camera, learn from it, and say where the robot came to rest."""
        return self.learn_from(leg, await self.watch(leg, start, speed))

    async def watch(self, leg: Leg, start: Pose, speed: float) -> Observed:
        began_s = self._clock()
        await self.move(leg, start, speed)
        return await observe(self._limiter, start, began_s)

    def learn_from(self, leg: Leg, observed: Observed) -> Pose:
        """Gives where the robot came to rest, by what is now known of its tag."""
        limiter = self._limiter
        if was_handled(limiter, observed, on_the_spot=isinstance(leg, Turn)):
            return observed.end
        if not limiter.stalled:
            about = self._turns_about if isinstance(leg, Turn) else None
            observed = self._learn_mount(observed, about)
        self._learn(leg, observed)
        if limiter.is_step and observed.moved and not track_of(limiter).freshness.is_late:
            self._retime(leg, observed)
        return observed.end

    def slid_mm(self, observed: Observed) -> float:
        return self._fit.slid_mm(observed)

    def _retime(self, leg: Leg, observed: Observed) -> None:
        """Today's camera may be quicker or far slower than the one that we remember."""
        if seen_s := self._seen_delay_s(leg, observed):
            least_s = seen_s - observed.stall_s - _TIMED_WITHIN_S
            self.delay_s = min(seen_s + _TIMED_WITHIN_S, max(least_s, self.delay_s))

    def measure_height(self) -> Height | None:
        """From recent pictures. Poses taken before this are out of date."""
        track, pick_up = track_of(self._limiter), self._limiter.pick_up
        since_s = max(self._clock() - _HEIGHT_OVER_S, pick_up.let_go_s if pick_up else -math.inf)
        height = Height.of(track.since(since_s))
        if height:
            self._fit.mount = replace(self._fit.mount, height_mm=height.correction_mm)
            track.mount = self._fit.mount
        return height

    def _adopt_fit(self, fit: MountFit) -> None:
        track = track_of(self._limiter)
        self._fit, track.mount, track.mount_is_checked = fit, fit.mount, True

    def _learn_mount(self, observed: Observed, about: About | None) -> Observed:
        self._fit.learn(observed, about)
        self._adopt_fit(self._fit)
        return observed.under(self._fit.mount)


def nudged_delay_s(delay_s: float, measured_s: float) -> float:
    """One hiccup of the camera must not pass for its usual delay."""
    return delay_s + _DELAY_TRUST * max(
        -_DELAY_JITTER_S, min(_DELAY_JITTER_S, measured_s - delay_s)
    )
