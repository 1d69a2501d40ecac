"""Telling a frozen camera from a still scene."""

import numpy as np

from vision.sightings import Image

_TRIAL_FRAMES = 6
_SAMPLE_EVERY = 16


class FreezeWatch:
    """A sensor's noise makes every frame differ, so an exact repeat is an old picture.

    Some sources have no noise: a drawn picture, or a codec that skips what has not changed. The
    first few frames, which come before any robot is driven, tell the two kinds apart.
    """

    def __init__(self) -> None:
        self._last: bytes | None = None
        self._trial_left = _TRIAL_FRAMES
        self._noisy = True

    def is_frozen(self, frame: Image | bytes) -> bool:
        if not isinstance(frame, bytes):
            frame = np.ascontiguousarray(frame[::_SAMPLE_EVERY]).tobytes()
        repeated, self._last = frame == self._last, frame
        if self._trial_left:
            self._trial_left -= 1
            self._noisy &= not repeated
        return repeated and self._noisy
