"""What is known about how one robot moves. These values are stored between games."""

from dataclasses import dataclass

_LONGEST_DELAY_S = 3.0


@dataclass(frozen=True)
class Wiring:
    """Which motor output turns which wheel, and which way. Forward is where the tag points."""

    swapped: bool = False
    left_reversed: bool = False
    right_reversed: bool = False

    def outputs(self, left: float, right: float) -> tuple[float, float]:
        """The efforts to send so that the left and right wheels get these."""
        left = -left if self.left_reversed else left
        right = -right if self.right_reversed else right
        return (right, left) if self.swapped else (left, right)


@dataclass(frozen=True)
class Wheel:
    """One wheel's speed, as a straight line through the efforts that the pilot uses."""

    start_effort: float
    """The dead band: the least effort that is trusted to start this wheel."""
    half_effort_mm_s: float
    """Speed at effort 0.5, driving forward."""
    gain_mm_s: float
    """Speed gained per whole unit of effort."""
    spin_mm_s: float
    """Added when turning on the spot; negative, because the tyres scrub."""
    reverse_mm_s: float
    """Added when this wheel turns backward."""
    start_mm: float
    """Added once a move: what coasting gives, less what spinning up takes."""


@dataclass(frozen=True)
class WheelCalibration:
    """For a robot that only takes wheel efforts."""

    wiring: Wiring
    left: Wheel
    right: Wheel
    delay_s: float
    """From a command to its effect in the picture: link, inertia and camera together."""

    @property
    def is_plausible(self) -> bool:
        return 0 <= self.delay_s <= _LONGEST_DELAY_S and all(
            0 < wheel.start_effort <= 1 and wheel.half_effort_mm_s + wheel.gain_mm_s / 2 > 0
            for wheel in (self.left, self.right)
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

    @property
    def is_plausible(self) -> bool:
        return 0 <= self.delay_s <= _LONGEST_DELAY_S and all(
            1 / 3 < abs(gain) < 3 for gain in (self.drive_gain, self.turn_gain)
        )


Calibration = WheelCalibration | DistanceCalibration
