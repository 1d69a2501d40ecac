"""Fit a camera to the tags that it sees, with no typed numbers.

The anchors alone say which pixel shows which point of the floor. A robot's tag is above the floor,
so locating it also needs the camera's own place, and that is harder to know:

- From nearly overhead, a long lens far away looks like a short one nearby, and a mat that is a
  little short looks like a tilt. The robots' tags settle it, because a raised tag looks larger by
  the same share as it is displaced.
- A picture that an app has squeezed looks like another tilt, and robots' tags of the wrong size
  look like another lens.

So a camera is fitted for each of a few hypotheses, and the one with the best odds is kept. Whatever
stays unsettled shows in `CameraFit.sigma_mm`.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration import camera_unknowns as at
from calibration.camera import CameraModel, Points, side_px
from calibration.camera_problem import (
    PLACE,
    PRINTED_PX,
    SHAPE,
    SIZE,
    Problem,
    SeenAnchor,
    SeenRobot,
    Solution,
    edge_share,
)
from calibration.camera_unknowns import camera_of, true_camera
from calibration.mat import Anchor

FEWEST_ANCHORS = 3
ALTERNATIVE_SIGMAS = 0.01

# The scatter of each kind of residual at first, in pixels.
_ROUGH_PX = np.array([0.3, 3.0, 5.0, 30.0])
_SHAPES_PX = np.array([0.08, 3000.0, 0.12, 1e5])  # places and headings only pin the origin
_LOOSE_PX = np.array([0.08, 3.0, 0.12, 1e5])
_ROUNDS = 4
# On rendered floors, whole tags were at most 0.28 px, or 3.3 times the median, out of square. Those
# with a child over one edge were at least 0.57 px, and 6 times.
_SPOILED_PX, _SPOILED_TIMES = 0.4, 4.0
_CLEAR_LOG_ODDS = math.log(5)  # a guess at the odds from which the runner-up can be forgotten
_MOST_STRETCH = 0.15  # a grid may be laid out a third longer than it is wide, but no more
_FISHEYE = -0.25  # distortion; ordinary webcams have under half of this
_NEAR_PX = 32  # about a tag's side; the fit's error changes over hundreds


class Sigmas(NamedTuple):
    whole_mm: float
    parallax_mm: float
    """The part that comes of not being on the floor."""


@dataclass(frozen=True, eq=False)
class CameraFit:
    size_px: tuple[int, int]
    solution: Solution
    misplaced_mm: dict[int, float]
    """For each anchor used, how far it appears from where the table file puts it."""
    plausible: bool
    """False when no camera could see these anchors like this."""
    scale_sigma: float
    anchor_px: float
    """The anchors' mean side."""
    rivals: Sequence[Solution]
    """Those of other hypotheses that suit the picture nearly as well."""
    _sigmas: dict[tuple[float, ...], Sigmas] = field(default_factory=dict, init=False)

    @cached_property
    def model(self) -> CameraModel:
        return camera_of(self.size_px, self.solution.unknowns)

    @property
    def may_be_stretched(self) -> bool:
        return any(it.hypothesis.is_stretched for it in (self.solution, *self.rivals))

    @property
    def is_fisheye(self) -> bool:
        return bool(self.solution.unknowns[at.DISTORTION] < _FISHEYE)

    def sigma_mm(self, pixels: Points, heights_mm: Points) -> Points:
        """The fit's standard error, in its worst direction, at each of these pixels (n, 2)."""
        return _long_axes(self._shifts_mm(pixels, heights_mm))

    def sigmas_near(self, pixel: tuple[float, float], height_mm: float) -> Sigmas:
        """The same for one tag, worked out once for each small part of the picture."""
        key = pixel[0] // _NEAR_PX, pixel[1] // _NEAR_PX, height_mm
        if key not in self._sigmas:
            raised, level = self._shifts_mm(np.array([pixel, pixel]), [height_mm, 0.0]).T
            self._sigmas[key] = Sigmas(float(_long_axes(raised)), float(_long_axes(raised - level)))
        return self._sigmas[key]

    def _shifts_mm(self, pixels: Points, heights_mm: ArrayLike) -> NDArray[np.complex128]:
        """How far one standard deviation of each independent error moves each point."""
        points = self.alternatives.cut(pixels, heights_mm) @ (1, 1j)
        gaps = [it.cut(pixels, heights_mm) @ (1, 1j) - points[0] for it in self._rival_models]
        return np.vstack([(points[1:] - points[0]) / ALTERNATIVE_SIGMAS, *(it / 2 for it in gaps)])

    @cached_property
    def alternatives(self) -> CameraModel:
        """This camera, then those ALTERNATIVE_SIGMAS away along each axis of its error."""
        return camera_of(self.size_px, self._alternative_unknowns)

    @property
    def edges_px(self) -> Points:
        """For each alternative, how far blur moves a tag's edges inwards."""
        return self._alternative_unknowns[:, at.EDGE]

    def edge_px_of(self, corners: Points) -> float:
        """How far blur moves the edges of a robot's tag, which may be larger than the anchors."""
        return float(self.solution.unknowns[at.EDGE]) * edge_share(side_px(corners), self.anchor_px)

    @property
    def tag_scales(self) -> Points:
        """For each alternative, the tags' true size over their stated size, if the grid is true."""
        return np.exp(self.scale_sigma * self._alternative_unknowns[:, at.SCALE])

    @cached_property
    def _rival_models(self) -> list[CameraModel]:
        return [camera_of(self.size_px, it.unknowns) for it in self.rivals]

    @cached_property
    def _alternative_unknowns(self) -> Points:
        variances, directions = np.linalg.eigh(self.solution.covariance)
        steps = ALTERNATIVE_SIGMAS * (directions * np.sqrt(np.abs(variances))).T
        return np.vstack([self.solution.unknowns, self.solution.unknowns + steps])


def fit_camera(
    size_px: tuple[int, int],
    anchors: Sequence[SeenAnchor],
    robots: Sequence[SeenRobot] = (),
    scale_sigma: float = 0.0,
    clues: Callable[[CameraFit], float] = lambda _: 0.0,
) -> CameraFit:
    """Needs FEWEST_ANCHORS. Among five or more, one in the wrong place is left out.

    `scale_sigma` is the share by which all tags alike may be off their size, relative to the grid.
    `clues` gives the log odds that other evidence adds to a hypothesis.
    """
    problem_of = partial(Problem, size_px, scale_sigma)
    problem = problem_of(anchors)
    floor = problem.reweighted(problem.first_solution(_ROUGH_PX), _ROUNDS)
    if len(anchors) >= 5 and floor.scatter_px[PLACE] > PRINTED_PX:
        suspect = problem.worst_anchor(floor)
        others = [*anchors[:suspect], *anchors[suspect + 1 :]]
        without = problem_of(others)
        better = without.reweighted(without.first_solution(_ROUGH_PX), _ROUNDS)
        if better.scatter_px[PLACE] < floor.scatter_px[PLACE] / 4:
            anchors, floor = others, better
    problem = problem_of(anchors, robots)

    def fit_of(solution: Solution, rivals: Sequence[Solution] = ()) -> CameraFit:
        tags = (anchor.tag for anchor, _ in anchors)
        misplaced_mm = dict(zip(tags, problem.misplaced_mm(solution.unknowns), strict=True))
        plausible = _is_plausible(problem, solution)
        return CameraFit(
            size_px, solution, misplaced_mm, plausible, scale_sigma, problem.anchor_px, rivals
        )

    odds = {it: it.log_odds + clues(fit_of(it)) for it in problem.solve_each(floor)}
    best = max(odds, key=odds.__getitem__)
    rivals = [it for it in odds if it is not best and odds[best] - odds[it] < _CLEAR_LOG_ODDS]
    return fit_of(problem.reweighted(best, 2), rivals)


def fit_to_shapes(size_px: tuple[int, int], tags: Sequence[tuple[float, Points]]) -> CameraModel:
    """A camera that sees these as squares of their sizes, wherever they lie on the floor.

    Among five or more, any that is not square is left out: a sleeve over its edge does that.
    """
    mm_per_px = float(np.mean([size_mm / side_px(corners) for size_mm, corners in tags]))
    guessed = []
    for index, (size_mm, corners) in enumerate(tags):
        right_mm, down_mm = corners.mean(axis=0) * mm_per_px
        guessed.append((Anchor(index, right_mm, -down_mm, size_mm), corners))
    problem = Problem(size_px, 0.0, guessed)
    best = max(problem.solve_each(problem.first_solution(_SHAPES_PX)), key=lambda it: it.log_odds)
    unknowns = problem.solve(best.unknowns, best.hypothesis, _SHAPES_PX, 1e-6).unknowns
    off_px = problem.out_of_square_px(unknowns)
    if len(tags) >= 5 and off_px.max() > max(_SPOILED_PX, _SPOILED_TIMES * np.median(off_px)):
        return fit_to_shapes(size_px, [it for i, it in enumerate(tags) if i != off_px.argmax()])
    return true_camera(size_px, unknowns)


def fit_loosely(size_px: tuple[int, int], anchors: Sequence[SeenAnchor]) -> CameraModel:
    """The same, but it leans on the anchors' places where their shapes leave a choice."""
    problem = Problem(size_px, 0.0, anchors)
    best = max(problem.solve_each(problem.first_solution(_LOOSE_PX)), key=lambda it: it.log_odds)
    return true_camera(size_px, best.unknowns)


def in_line(anchors: Sequence[Anchor]) -> bool:
    places = np.array([(anchor.x_mm, anchor.y_mm) for anchor in anchors])
    length, breadth = np.linalg.svd(places - places.mean(axis=0), compute_uv=False)
    return bool(breadth < 0.1 * length)


def _is_plausible(problem: Problem, solution: Solution) -> bool:
    """Guesses: places judged by eye are good to a tenth of their spread, and a muddle is not."""
    unknowns, scatter_px = solution.unknowns, solution.scatter_px
    return bool(
        np.sqrt(np.mean(np.square(problem.misplaced_mm(unknowns)))) < 0.2 * problem.spread_mm
        and np.hypot(*unknowns[at.MAT_SHAPE]) < _MOST_STRETCH
        and scatter_px[SHAPE] < 0.1 * problem.anchor_px
        and scatter_px[SIZE] < math.log(7) * problem.anchor_px  # centimetres, perhaps
        and true_camera(problem.size_px, unknowns).position_mm[2] > 0
    )


def _long_axes(shifts: NDArray[np.complex128]) -> Points:
    """The variance along an ellipse's long axis is the mean of both, plus half their difference."""
    return np.asarray(np.sqrt(((abs(shifts) ** 2).sum(axis=0) + abs((shifts**2).sum(axis=0))) / 2))
