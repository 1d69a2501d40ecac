"""Looking beside each tag for a lamp that blinks in a given code."""

import asyncio
import itertools
import statistics
from collections import defaultdict, deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import CameraModel, tag_corners_mm
from calibration.pose import Pose
from calibration.tags import FlatTag
from controller.table.discovery.blinking import Blinks
from drivers.base import Profile
from drivers.registry import MODELS
from vision.sightings import Image, Snapshot

USUAL_DELAY_S = 0.6
"""At most, of link and camera together; nearly twice the simulator's worst."""
LATE_DELAY_S = USUAL_DELAY_S + 2.0
"""With the latest picture that robots can play by."""

_Patch = NDArray[np.float32]

_OVERHANG_MM = 20.0  # a tag may sit this far off-centre
_REACH_MM = max(it.profile.turning_circle_mm for it in MODELS.values()) / 2 + _OVERHANG_MM
_SPOTS = 32  # along a patch's side, which makes each about as large as a small lamp
_ALONG_MM = ((np.arange(_SPOTS) + 0.5) / _SPOTS * 2 - 1) * _REACH_MM
_FROM_TAG_MM = np.hypot(*np.meshgrid(_ALONG_MM, _ALONG_MM)).ravel()
_KEPT_S = 30.0  # a whole code, at three pictures a second
_GONE_S = 2.0
_GLANCE_S = 0.7  # enough frames to tell the camera's rate
_JITTER_S = 0.03
_SHORTEST_BEAT_S = 0.25
_FRAMES_PER_BEAT = 2.5
_MOST_UNSEEN_BEATS = 2
# The dimmest lit beat must outshine the brightest dark one by this share of the patch's
# brightness, which is twice the simulator's noise, and by this share of the mean difference.
_LEAST_GAP = 0.02
_LEAST_GAP_SHARE = 0.4


@dataclass(frozen=True)
class CodeSeen:
    showing: frozenset[int]
    """The tags beside which every beat of the code was seen."""
    watched: frozenset[int]
    """Those that were in view for long enough to tell."""


class LampWatch:
    """`tags` are as the tracker was given them; their heights need not be true.

    Build it on the event loop, and give it every snapshot.
    """

    def __init__(self, tags: Mapping[str, FlatTag]) -> None:
        self._tags = tags
        self._clock = asyncio.get_running_loop().time
        self._films: dict[tuple[int, int], deque[tuple[float, _Patch]]] = defaultdict(deque)

    def see(self, snapshot: Snapshot) -> None:
        if snapshot.image is None or snapshot.model is None:
            return
        for name, seen in snapshot.sightings.items():
            if tag := self._tags.get(name):
                film = self._films[tag.tag, seen.camera]
                film.append((seen.time_s, _patch(snapshot.image, snapshot.model, seen.pose, tag)))
                while film[0][0] < seen.time_s - _KEPT_S:
                    film.popleft()

    @property
    def in_view(self) -> set[int]:
        recently_s = self._clock() - _GONE_S
        return {tag for (tag, _), film in self._films.items() if film[-1][0] > recently_s}

    @property
    def beat_s(self) -> float:
        """The shortest beat that the slowest camera can follow."""
        intervals_s = [
            statistics.median(b[0] - a[0] for a, b in itertools.pairwise(film))
            for film in self._films.values()
            if len(film) > _MOST_UNSEEN_BEATS
        ]
        return max(_SHORTEST_BEAT_S, _FRAMES_PER_BEAT * max(intervals_s, default=0.0))

    async def wait_for(self, tags: Collection[int], within_s: float) -> bool:
        """Until all are in view. False if in the end none is."""
        give_up_s = self._clock() + within_s
        while True:
            await asyncio.sleep(_GLANCE_S)
            if self.in_view.issuperset(tags) or self._clock() >= give_up_s:
                return not self.in_view.isdisjoint(tags)

    def read(
        self, blinks: Blinks, profile: Profile, most_delay_s: float = USUAL_DELAY_S
    ) -> CodeSeen:
        """Ask `most_delay_s` after the last beat."""
        on_robot = profile.turning_circle_mm / 2 + _OVERHANG_MM >= _FROM_TAG_MM
        showing, watched = set(), set()
        for (tag, _), film in self._films.items():
            frames = [frame for frame in film if frame[0] >= blinks.edges_s[0]]
            times_s = np.array([time_s for time_s, _ in frames])
            patches = np.array([patch[on_robot] for _, patch in frames])
            delays_s = np.arange(0.0, most_delay_s, _JITTER_S)
            readings = [_beats(times_s - it, patches, blinks) for it in delays_s]
            if all(readings):
                watched.add(tag)
            if any(_follows(*it) for it in readings if it):
                showing.add(tag)
        return CodeSeen(frozenset(showing), frozenset(watched))


def _patch(image: Image, model: CameraModel, pose: Pose, tag: FlatTag) -> _Patch:
    """The robot from above, in shares of its usual brightness, so that exposure does not count."""
    corners = model.project(tag_corners_mm(pose, 2 * _REACH_MM, tag.height_mm))
    side = 3 * _SPOTS
    square = np.array([(0, 0), (side, 0), (side, side), (0, side)], np.float32) - 0.5
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), square)
    upright = cv2.warpPerspective(image, warp, (side, side), borderMode=cv2.BORDER_REPLICATE)
    spots = cv2.resize(upright.astype(np.float32), (_SPOTS, _SPOTS), interpolation=cv2.INTER_AREA)
    grey = spots.reshape(_SPOTS * _SPOTS, -1).mean(axis=1)
    return np.asarray(grey / max(float(np.median(grey)), 1.0), np.float32)


def _beats(
    times_s: NDArray[np.float64], patches: _Patch, blinks: Blinks
) -> tuple[_Patch, _Patch] | None:
    """The mean patch of each lit beat, and of each dark one. None if too many went unseen."""
    lit: list[_Patch] = []
    dark: list[_Patch] = []
    for on, (start_s, end_s) in zip(blinks.lit, itertools.pairwise(blinks.edges_s), strict=True):
        during = (times_s > start_s + _JITTER_S) & (times_s < end_s - _JITTER_S)
        if during.any():
            (lit if on else dark).append(patches[during].mean(axis=0))
    if not (lit and dark) or len(lit) + len(dark) < len(blinks.lit) - _MOST_UNSEEN_BEATS:
        return None
    return np.array(lit), np.array(dark)


def _follows(lit: _Patch, dark: _Patch) -> bool:
    gap, contrast = lit.min(axis=0) - dark.max(axis=0), lit.mean(axis=0) - dark.mean(axis=0)
    return bool((gap > np.maximum(_LEAST_GAP, _LEAST_GAP_SHARE * contrast)).any())
