"""Pictures that show nothing of the present: frozen ones, and dark ones."""

import cv2
import numpy as np

from vision.errors import Problem, Reason
from vision.sightings import Image

FROZEN, DARK = Problem(Reason.FROZEN), Problem(Reason.DARK)

_TRIAL_FRAMES = 6
_SAMPLE_EVERY = 16
_DARK_LEVEL = 45  # under half the white at which setting up advises more light
_LIT_SHARE = 0.05  # a window or a screen may stay bright


def is_dark(image: Image) -> bool:
    sample = image[::_SAMPLE_EVERY, ::_SAMPLE_EVERY]
    return bool(np.count_nonzero(sample > _DARK_LEVEL) < _LIT_SHARE * sample.size)


class FreezeWatch:
    """A sensor's noise makes every frame differ, so an exact repeat is an old picture.

    Some sources have no noise: a drawn picture, or a codec that skips what has not changed. The
    first few frames, which come before any robot is driven, tell the two kinds apart.
    """

    def __init__(self) -> None:
        self._last: bytes | None = None
        self._trial_left = _TRIAL_FRAMES
        self._noisy = True
        self._problem: Problem | None = None

    def problem(self, frame: Image | bytes) -> Problem | None:
        """None for a new picture. Pitch black repeats too, and has another cure."""
        sample = frame if isinstance(frame, bytes) else frame[::_SAMPLE_EVERY].tobytes()
        repeated, self._last = sample == self._last, sample
        if self._trial_left:
            self._trial_left -= 1
            self._noisy &= not repeated
        if not (repeated and self._noisy):
            self._problem = None
        elif self._problem is None:
            image = decoded(frame)
            self._problem = DARK if image is not None and is_dark(image) else FROZEN
        return self._problem


def decoded(frame: Image | bytes, mode: int = cv2.IMREAD_COLOR) -> Image | None:
    """None for a damaged JPEG: the next one will do."""
    if not isinstance(frame, bytes):
        return frame
    image = cv2.imdecode(np.frombuffer(frame, dtype=np.uint8), mode)
    return None if image is None else np.asarray(image)
