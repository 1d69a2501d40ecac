"""The lesson's clock and the programming timer."""

import math
from dataclasses import dataclass


@dataclass
class Countdown:
    minutes: float | None
    """None never runs out."""
    used_s: float = 0.0

    @property
    def left_s(self) -> int | None:
        return None if self.minutes is None else max(0, math.ceil(60 * self.minutes - self.used_s))

    @property
    def is_up(self) -> bool:
        return self.left_s == 0
