"""How many of its cameras' pictures a table looks at: few while its robots wait for programmes."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from vision.sightings import CaptureSettings

_REST_S = 0.2  # well under the time after which an unseen robot counts as hidden
_SHOWN_REST_S = 0.06  # pages ask for twelve pictures a second
_SHOWN_FOR_S = 3.0  # after a request; pages and the cards' reader ask several times a second
_CALM_S = 2.0  # the tracker's hardest search for a lost robot is over by then


class Attention:
    """Every picture is looked at until a first job has ended, so a table with no game never rests.

    `on_waking` is called when a job begins, if pictures have been dropped since the last.
    """

    def __init__(self, on_waking: Callable[[], None]) -> None:
        self.capture_settings = CaptureSettings(grey_will_do=True)
        self._on_waking = on_waking
        self._jobs = 0
        self._has_worked = self._has_walkers = self._has_rested = False
        self._calm_since_s: float | None = None
        self._shown_s = -math.inf

    def begin(self, *, has_walkers: bool) -> None:
        """A new game. Children and toys move unasked, so they are always watched."""
        self._has_worked, self._has_walkers = False, has_walkers
        self._use_full_rate()

    @contextmanager
    def while_driving(self) -> Iterator[None]:
        """For as long as any robot may be told to move."""
        self._jobs += 1
        self._use_full_rate()
        if self._has_rested:
            self._has_rested = False
            self._on_waking()
        try:
            yield
        finally:
            self._jobs -= 1
            self._has_worked = True

    def show(self) -> None:
        """Somebody wants the pictures themselves. Any thread may say so."""
        self._shown_s = time.monotonic()

    def see(self, time_s: float, *, is_calm: bool) -> None:
        """A picture has been looked at. It `is_calm` if it shows nothing new."""
        if not is_calm or self._jobs or self._has_walkers or not self._has_worked:
            self._use_full_rate()
        elif self._calm_since_s is None:
            self._calm_since_s = time_s
        elif time_s - self._calm_since_s >= _CALM_S:
            is_shown = time.monotonic() - self._shown_s < _SHOWN_FOR_S
            self.capture_settings.rest_s = _SHOWN_REST_S if is_shown else _REST_S
            self._has_rested = True

    def _use_full_rate(self) -> None:
        self.capture_settings.rest_s, self._calm_since_s = 0.0, None
