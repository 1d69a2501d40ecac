"""Which speed to ask of a Finch. The maker gives no mm/s, so its own encoders are timed."""

import statistics
from collections import deque

# Guesses.
_FIRST_MM_S = 12.5  # for each unit of speed; too high is the safe side
_HELD_MM_S = 6.0  # less is a jam, and would make it race once it is free
_SPEEDS = range(6, 23)  # of 36, whatever was measured
_TELLING_S = 0.3  # several connection intervals
_MOVES = 5


class Speedometer:
    def __init__(self) -> None:
        self._rates_mm_s = deque([_FIRST_MM_S], maxlen=_MOVES)
        self._speed = 0
        self._marks: list[tuple[float, float]] = []

    def begin(self, wanted_mm_s: float) -> int:
        """The speed for a new move."""
        if self._marks:
            (first_s, first_mm), (last_s, last_mm) = self._marks[0], self._marks[-1]
            if last_s - first_s >= _TELLING_S:
                rate_mm_s = abs(last_mm - first_mm) / (last_s - first_s) / self._speed
                if rate_mm_s > _HELD_MM_S:
                    self._rates_mm_s.append(rate_mm_s)
        rate_mm_s = statistics.median_high(self._rates_mm_s)
        self._speed = min(_SPEEDS, key=lambda it: abs(it * rate_mm_s - wanted_mm_s))
        self._marks.clear()
        return self._speed

    def see(self, time_s: float, rolled_mm: float) -> None:
        """One wheel's count, while that move runs."""
        self._marks[1:] = [(time_s, rolled_mm)]
