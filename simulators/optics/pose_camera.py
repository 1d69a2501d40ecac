"""A camera without pixels, for statistics: the truth, spoiled as the rendered one spoils it."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from calibration.camera_fit import FEWEST_ANCHORS
from calibration.mat import Mat
from calibration.parallax import Parallax
from calibration.pose import Pose
from calibration.tags import CORNER_IDS
from simulators.optics.figure import AnyFigure, ChildFigure, Figure, Obstacle
from simulators.optics.shutter import SimulatedCamera
from simulators.optics.sightlines import hidden_share, legible_px
from simulators.optics.spoiling import HeadSpoiler, Swell
from simulators.optics.viewpoint import Viewpoint
from vision.errors import Problem, Reason
from vision.freeze import DARK, FROZEN
from vision.sightings import Sighting, Snapshot
from vision.tracker import SHRUNK

# Standard deviations, with lengths in pixels where the picture is coarsest. They are several times
# those of rendered runs, which have no compression, flicker or wavy mat and are told each tag's
# true height; a test holds them no kinder.
_NOISE_PX = 0.15
_NOISE_DEG = 0.25
_BIAS_PX = 0.8
_BIAS_DEG = 0.2
_SIDE_BIAS_PX = 0.07
_SIDE_SIGMA_PX = 0.1  # as the tracker gives it
_MISS_RATE = 0.005
_MISS_AGAIN_RATE = 0.2
_REFIT_S = 0.35  # after a bump, and shorter than any shake
_RESIZE_S = 1.0
_SMALLEST_TAG_PX = 20.0
_SPARE_LEARNED_FRAMES = 60
_RECOUNT_MM = 20.0
# A camera that is tilted farther is a low one. Its pixels differ too much from row to row for the
# coarsest to stand for all, and it reads a tag of which this share is hidden.
_LOW_TILT_DEG = 45.0
_LOW_HIDDEN_SHARE = 0.15


class PoseCamera(SimulatedCamera):
    def __init__(
        self,
        mat: Mat,
        viewpoint: Viewpoint,
        figures: Callable[[], Sequence[AnyFigure]],
        rng: Random,
        camera: int = 0,
    ) -> None:
        super().__init__(viewpoint, figures, rng)
        self._mat = mat
        self._camera = camera
        self._refitted_s = -math.inf
        self._too_small = False
        self._sheets = [it for it in mat.anchors if it.tag in CORNER_IDS]
        self._sheets_seen: set[int] = set()
        """Since the camera last moved. Other mats have anchors to spare."""
        self._sides_px: dict[str, tuple[tuple[float, float, float], float]] = {}
        self._is_low = viewpoint.tilt_deg > _LOW_TILT_DEG
        self._spares_seen: Counter[Figure] = Counter()
        self._span_mm = span_mm = max(mat.width_mm, mat.depth_mm)
        mm_per_px = 1 / viewpoint.least_px_per_mm(mat)
        self._noise_mm = _NOISE_PX * mm_per_px
        self._sigma_mm = mm_per_px
        self._biases = [
            Swell(size, span_mm, rng)
            for size in (_BIAS_PX * mm_per_px, _BIAS_PX * mm_per_px, _BIAS_DEG)
        ]
        self._missed: set[str] = set()
        own = Random(str(viewpoint))  # a tag's size draws nothing from the poses' stream
        self._size_rng, self._side_bias = own, Swell(_SIDE_BIAS_PX, span_mm, own)
        self._eye_mm = viewpoint.position_mm.tolist()

    def resize(self, size_px: tuple[int, int]) -> None:
        super().resize(size_px)
        px_per_mm = self._viewpoint.least_px_per_mm(self._mat)
        self._noise_mm, self._sigma_mm = _NOISE_PX / px_per_mm, 1 / px_per_mm
        self._sides_px.clear()
        self._too_small = px_per_mm * self._mat.anchors[0].size_mm < _SMALLEST_TAG_PX
        self._refitted_s = asyncio.get_running_loop().time() + _RESIZE_S

    def _develop(self, figures: Sequence[AnyFigure], taken_s: float, arrived_s: float) -> Snapshot:
        if self.frozen or self.dark or self._too_small:
            return Snapshot(arrived_s, {}, DARK if self.dark else FROZEN if self.frozen else SHRUNK)
        shaken = self._mount.moving(taken_s) or self._mount.moving(taken_s - _REFIT_S)
        if shaken or arrived_s < self._refitted_s:
            self._sheets_seen.clear()
            self._sides_px.clear()
            return Snapshot(arrived_s, {})
        flat = [figure for figure in figures if isinstance(figure, Figure)]
        robots, clutter = [it for it in flat if it.name], [it for it in flat if not it.name]
        solids: list[Figure | Obstacle] = [it for it in figures if isinstance(it, Obstacle)]
        solids += robots
        if problem := self._lack_of_sheets(solids):
            return Snapshot(arrived_s, {}, problem)
        sightings = {
            robot.name: self._sight(robot, arrived_s)
            for robot in robots
            if not _is_hidden(robot, clutter)
            and not self._misses(robot.name)
            and self._reads(robot, solids)
        }
        self._mistake_spares(robots, clutter, sightings, arrived_s)
        if children := [figure for figure in figures if isinstance(figure, ChildFigure)]:
            for name, head in self._heads.see(children, taken_s).items():
                if not self._misses(name):
                    sightings[name] = Sighting.of_head(head, arrived_s, self._camera)
        return Snapshot(arrived_s, sightings)

    def _lack_of_sheets(self, solids: Sequence[Figure | Obstacle]) -> Problem | None:
        if not self._sheets or len(self._sheets_seen) >= FEWEST_ANCHORS:
            return None
        for sheet in self._sheets:
            tag = Pose(sheet.x_mm, sheet.y_mm, sheet.heading_deg), sheet.size_mm, 0.0
            if legible_px(self._viewpoint, *tag) and self._shows(*tag, solids):
                self._sheets_seen.add(sheet.tag)
        return None if len(self._sheets_seen) >= FEWEST_ANCHORS else Problem(Reason.SHEETS_UNSEEN)

    def _reads(self, robot: Figure, solids: Sequence[Figure | Obstacle]) -> bool:
        """Pixels change slowly with place, and are counted again only after some way."""
        tag = robot.pose, robot.tag.size_mm, robot.tag.height_mm
        known = self._sides_px.get(robot.name)
        place_mm = robot.pose.x_mm, robot.pose.y_mm, robot.tag.height_mm
        if known is None or not known[1] or math.dist(known[0], place_mm) > _RECOUNT_MM:
            known = self._sides_px[robot.name] = place_mm, legible_px(self._viewpoint, *tag)
        return known[1] > 0 and self._shows(*tag, solids)

    def _shows(
        self, pose: Pose, size_mm: float, height_mm: float, solids: Sequence[Figure | Obstacle]
    ) -> bool:
        share = hidden_share(self._viewpoint, pose, size_mm, height_mm, solids)
        return share <= _LOW_HIDDEN_SHARE * self._is_low

    def _mistake_spares(
        self,
        robots: Sequence[Figure],
        clutter: Sequence[Figure],
        sightings: dict[str, Sighting],
        arrived_s: float,
    ) -> None:
        """A spare passes for its unseen robot until both have been in view for a while."""
        for spare in (it for it in clutter if not it.covered):
            for robot in (it for it in robots if it.tag.tag == spare.tag.tag):
                self._spares_seen[spare] += robot.name in sightings
                if robot.name not in sightings and self._spares_seen[spare] < _SPARE_LEARNED_FRAMES:
                    lying = replace(spare, raised_mm=-robot.tag.height_mm)
                    sightings[robot.name] = self._sight(lying, arrived_s)

    @cached_property
    def _heads(self) -> HeadSpoiler:
        return HeadSpoiler(self._viewpoint, self._span_mm, self._rng)

    def _misses(self, name: str) -> bool:
        if self._rng.random() < (_MISS_AGAIN_RATE if name in self._missed else _MISS_RATE):
            self._missed.add(name)
            return True
        self._missed.discard(name)
        return False

    def _sight(self, figure: Figure, arrived_s: float) -> Sighting:
        """A tag that is higher than stated is located farther along its line of sight."""
        if figure.cap_scale:
            side_px = figure.tag.size_mm / self._sigma_mm
            head = self._heads.spoil(figure.pose, figure.tag.height_mm, figure.cap_scale, side_px)
            return Sighting.of_head(head, arrived_s, self._camera)
        (x_mm, y_mm, z_mm), tag = self._eye_mm, figure.tag
        mm_per_px, raised_mm = self._sigma_mm, figure.raised_mm
        if self._is_low and figure.name:  # from higher up, the biases cover a ruler's error
            mm_per_px = tag.size_mm / self._sides_px[figure.name][1]
            raised_mm += figure.ruler_error_mm
        pose, above_mm = self._spoil(figure, mm_per_px / self._sigma_mm), z_mm - tag.height_mm
        share = 1 + raised_mm / above_mm
        pose = pose._replace(
            x_mm=x_mm + (pose.x_mm - x_mm) * share, y_mm=y_mm + (pose.y_mm - y_mm) * share
        )
        height_per_px = above_mm * mm_per_px / tag.size_mm
        error_px = self._size_rng.gauss(self._side_bias.at(*figure.pose[:2]), _NOISE_PX)
        parallax = Parallax(
            (x_mm, y_mm, z_mm),
            tag.height_mm - raised_mm,
            tag.height_mm + error_px * height_per_px,
            _SIDE_SIGMA_PX * height_per_px,
        )
        return Sighting(pose, arrived_s, self._camera, mm_per_px, parallax=parallax)

    def _spoil(self, figure: Figure, share: float) -> Pose:
        """`share` is the size of a pixel there, over that of the coarsest."""
        x_mm, y_mm, heading_deg = figure.pose
        east, north, turn = self._biases
        gauss = self._rng.gauss
        return Pose(
            gauss(x_mm + share * east.at(x_mm, y_mm), share * self._noise_mm),
            gauss(y_mm + share * north.at(x_mm, y_mm), share * self._noise_mm),
            gauss(heading_deg + turn.at(x_mm, y_mm), _NOISE_DEG) % 360.0,
        )


def _is_hidden(robot: Figure, clutter: Sequence[Figure]) -> bool:
    return robot.covered or any(
        it.covered and it.pose.distance_mm(robot.pose) < it.diameter_mm / 2 + robot.tag.size_mm
        for it in clutter
    )
