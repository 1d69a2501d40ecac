"""What is known about how one robot moves. These values are stored between games."""

import math
from dataclasses import dataclass, replace
from typing import Self

from calibration.pose import Pose, wrap_deg

_LONGEST_DELAY_S = 4.0
_LONGEST_LEAD_S = 0.5
_FARTHEST_TAG_MM = 150.0
_HIGHEST_TAG_MM = 600.0


@dataclass(frozen=True)
class Mount:
    """How a tag sits on its robot, from the point that the robot turns about."""

    ahead_mm: float = 0.0
    left_mm: float = 0.0
    turn_deg: float = 0.0
    """From the robot's front to the tag's top edge, anticlockwise."""
    height_mm: float | None = None
    """None unless the camera has shown that the table file's is wrong."""

    @property
    def off_centre_mm(self) -> float:
        return math.hypot(self.ahead_mm, self.left_mm)

    @property
    def is_plausible(self) -> bool:
        height_mm = self.height_mm or 0.0
        return self.off_centre_mm < _FARTHEST_TAG_MM and 0 <= height_mm < _HIGHEST_TAG_MM

    def body(self, tag: Pose) -> Pose:
        return tag.advanced(0, -self.turn_deg).shifted(-self.ahead_mm, -self.left_mm)

    def tag(self, body: Pose) -> Pose:
        return body.shifted(self.ahead_mm, self.left_mm).advanced(0, self.turn_deg)

    def flipped(self) -> "Mount":
        """The same tag, with the robot's other end called its front."""
        return Mount(-self.ahead_mm, -self.left_mm, wrap_deg(self.turn_deg + 180), self.height_mm)


@dataclass(frozen=True)
class Wiring:
    """Which motor output turns which wheel, and which way. The default is the maker's."""

    swapped: bool = False
    left_reversed: bool = False
    right_reversed: bool = False

    def outputs(self, left: float, right: float) -> tuple[float, float]:
        """The efforts to send so that the left and right wheels get these."""
        left = -left if self.left_reversed else left
        right = -right if self.right_reversed else right
        return (right, left) if self.swapped else (left, right)

    def flipped(self) -> "Wiring":
        return Wiring(not self.swapped, not self.right_reversed, not self.left_reversed)


@dataclass(frozen=True)
class Wheel:
    """One wheel's speed, as a straight line through the efforts that the pilot uses."""

    start_effort: float
    """The dead band: the least effort that is trusted to start this wheel."""
    half_effort_mm_s: float
    """Speed at effort 0.5, driving forward."""
    gain_mm_s: float
    """Speed gained per whole unit of effort. Not read for wheels that hold their speed."""
    spin_mm_s: float
    """Added when turning on the spot; negative, because the tyres scrub."""
    reverse_mm_s: float
    """Added when this wheel turns backward."""
    start_mm: float
    """Added once a move: what coasting gives, less what spinning up takes."""
    spin_start_mm: float = 0.0
    """Added to that when turning on the spot."""

    def flipped(self) -> "Wheel":
        half_effort_mm_s = self.half_effort_mm_s + self.reverse_mm_s
        return replace(self, half_effort_mm_s=half_effort_mm_s, reverse_mm_s=-self.reverse_mm_s)


@dataclass(frozen=True)
class WheelCalibration:
    """For a robot that only takes wheel efforts."""

    wiring: Wiring
    left: Wheel
    right: Wheel
    delay_s: float
    """From a command to its effect in the picture: link, inertia and camera together."""
    mount: Mount | None = None
    leads_s: tuple[float, float, float] = (0.0, 0.0, 0.0)
    """How much sooner it must be stopped than the delay suggests, if it coasts for longer than it
    takes to spin up: in a turn, on a drive, and what a drive at twice the usual speed adds."""
    fastest_mm_s: float = 0.0
    """Of the drives that it has learned from."""

    def flipped(self) -> Self:
        """The same robot, with its other end called its front."""
        return replace(
            self,
            wiring=self.wiring.flipped(),
            left=self.right.flipped(),
            right=self.left.flipped(),
            mount=self.mount and self.mount.flipped(),
        )

    @property
    def is_plausible(self) -> bool:
        return (
            0 <= self.delay_s <= _LONGEST_DELAY_S
            and max(map(abs, self.leads_s)) < _LONGEST_LEAD_S
            and all(
                0 < wheel.start_effort <= 1 and wheel.half_effort_mm_s + wheel.gain_mm_s / 2 > 0
                for wheel in (self.left, self.right)
            )
        )


@dataclass(frozen=True)
class DistanceCalibration:
    """For a robot that counts its own moves. A gain is true over commanded, and may be negative."""

    drive_gain: float = 1.0
    turn_gain: float = 1.0
    drive_extra_mm: float = 0.0
    turn_extra_deg: float = 0.0
    """Added once a move: what coasting gives, less what spinning up takes."""
    veer_deg_per_m: float = 0.0
    """Unwanted left turn per metre forward."""
    delay_s: float = 0.4
    """From a command to the first picture that shows movement. The default is a cautious guess."""
    mount: Mount | None = None

    def flipped(self) -> Self:
        """The same robot, with its other end called its front."""
        return replace(
            self,
            drive_gain=-self.drive_gain,
            veer_deg_per_m=-self.veer_deg_per_m,
            mount=self.mount and self.mount.flipped(),
        )

    @property
    def is_plausible(self) -> bool:
        return 0 <= self.delay_s <= _LONGEST_DELAY_S and all(
            1 / 3 < abs(gain) < 3 for gain in (self.drive_gain, self.turn_gain)
        )


Calibration = WheelCalibration | DistanceCalibration
