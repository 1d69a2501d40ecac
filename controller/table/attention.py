"""How many of its cameras' pictures a table looks at.

All of them while a move ends or anything is amiss, half while robots cruise or pause, and few while
they wait for programmes. Wheels are granted time from the last picture that was looked at, so a
dropped one never lets a robot drive farther unseen.
"""

import math
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from controller.motion.track import Track
from vision.sightings import CaptureSettings

_HALF_RATE_S = 0.045  # drops every other picture at 25 or 30 a second, and none at 20
_REST_S = 0.2  # well under the time after which an unseen robot counts as hidden
_SHOWN_REST_S = 0.06  # pages ask for twelve pictures a second
_SHOWN_FOR_S = 3.0  # after a request; pages and the cards' reader ask several times a second
_CALM_S = 2.0  # the tracker's hardest search for a lost robot is over by then


class Attention:
    """Every picture is looked at until a first job has ended, so a table with no game never rests.

    `on_waking` is called when a job begins, if the table has rested since the last.
    """

    def __init__(self, on_waking: Callable[[], None]) -> None:
        self.capture_settings = CaptureSettings(grey_will_do=True)
        self._on_waking = on_waking
        self._jobs = 0
        self._has_worked = self._has_walkers = self._has_rested = False
        self._calm_since_s = math.inf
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
            self._use_full_rate()
        if not self._jobs:  # it ended well
            self.capture_settings.rest_s = _HALF_RATE_S

    def show(self) -> None:
        """Somebody wants the pictures themselves. Any thread may say so."""
        self._shown_s = time.monotonic()

    def see(self, time_s: float, tracks: Collection[Track], *, is_alike: bool) -> None:
        """The tracks have been given a picture. It `is_alike` if it has the tags of the last."""
        if not is_alike or self._has_walkers or not self._has_worked:
            self._use_full_rate()
        elif self._jobs:
            is_needed = any(_needs_next_picture(it, time_s) for it in tracks)
            self.capture_settings.rest_s = 0.0 if is_needed else _HALF_RATE_S
        elif any(it.moved_s >= time_s for it in tracks):
            self._use_full_rate()
        elif time_s - self._calm_since_s < _CALM_S:
            self._calm_since_s = min(self._calm_since_s, time_s)
        else:
            is_shown = time.monotonic() - self._shown_s < _SHOWN_FOR_S
            self.capture_settings.rest_s = _SHOWN_REST_S if is_shown else _REST_S
            self._has_rested = True

    def _use_full_rate(self) -> None:
        self.capture_settings.rest_s, self._calm_since_s = 0.0, math.inf


def _needs_next_picture(track: Track, time_s: float) -> bool:
    is_unseen = track.latest is None or track.latest.time_s < time_s
    return (track.is_under_way and is_unseen) or track.needs_every_picture()
