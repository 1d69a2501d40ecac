"""Fit a camera to the tags that it sees, with no typed numbers.

Each tag's corners are cast onto its own level and compared there with what is known of it: that
it is square, and its size, place and heading. Those four kinds of knowledge deserve very different
trust on a printed mat and on one laid out by eye, so the scatter of each is estimated from the
residuals (Helmert's variance components) and the fit is repeated with the new weights.

From straight above, a flat mat cannot tell a long lens far away from a short one nearby, yet the
correction for a tag's height depends on which it is. Robots' own tags settle it, because a raised
tag looks larger by that same correction. They are believed only where the anchors allow it.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from calibration.camera import CameraModel, Points, harmonics, outwards, side_px
from calibration.mat import Anchor
from calibration.tags import FlatTag

SeenAnchor = tuple[Anchor, Points]
SeenRobot = tuple[FlatTag, Points]

FEWEST_ANCHORS = 3
ALTERNATIVE_SIGMAS = 0.01

# The unknowns, as (expected value, standard deviation). They are chosen so that the ambiguity
# from overhead runs along the focal length alone. The priors are guesses at webcams and phones.
_PRIOR_MEAN, _PRIOR_SIGMA = np.transpose([
    (0.0, 1e6), (0.0, 1e6),    # where the line of sight meets the floor, in metres
    (0.0, 1e6),                # log of the millimetres that a pixel covers there
    (0.0, 1e6),                # roll, in radians
    (0.0, 1.0), (0.0, 1.0),    # tilt about the picture's axes
    (0.25, 0.25),              # log of focal length over half diagonal: 68 degrees at 16:9
    (0.0, 0.02), (0.0, 0.02),  # the lens centre's offset, in half diagonals
    (-0.04, 0.08), (0.0, 0.02),  # distortion
    (0.15, 0.4),               # how far blur moves a tag's edges inwards, in pixels
    (0.0, 1.0),                # how much larger than stated all tags are, in `scale_sigma`s
])  # fmt: skip
_TILT, _EDGE, _SCALE = slice(4, 6), 11, 12
_STEP = 1e-6
_STEPS = np.vstack([np.zeros(len(_PRIOR_MEAN)), _STEP * np.eye(len(_PRIOR_MEAN))])

# The kinds of residual, and each one's scatter in pixels: at first, and at the least.
_SHAPE, _PLACE, _SIZE, _HEADING = range(4)
_ROUGH_PX = np.array([0.3, 3.0, 5.0, 30.0])
_FINEST_PX = np.array([0.03, 0.1, 0.08, 0.08])
_SHAPES_PX = np.array([0.08, 3000.0, 0.12, 1e5])  # places and headings only pin the origin
_ROUNDS = 5
# On rendered floors, whole tags were at most 0.28 px, or 3.3 times the median, out of square. Those
# with a child over one edge were at least 0.57 px, and 6 times.
_SPOILED_PX, _SPOILED_TIMES = 0.4, 4.0
# Guesses at the most that anchors' places scatter on a printed mat, and on a measured one.
_PRINTED_PX = 1.5
_MEASURED_PX = 4.0
_MOST_STRETCH = 0.3

_ROBOT_SIZE_ERROR = 0.003  # a guess: a printer's scale, and a few mm in the tag's height
_ROBOT_GATE_SIGMAS = 2.5
# Blur moves a small tag's edges less, since the next edge is near enough to pull the other way.
# Measured on rendered tags of 26 to 88 pixels, under 0.6 to 1.2 pixels of blur.
_FULL_EDGE_FROM_PX, _EDGE_POWER = 50.0, 0.6


@dataclass(frozen=True, eq=False)
class CameraFit:
    size_px: tuple[int, int]
    unknowns: Points
    covariance: Points
    scatter_px: Points
    misplaced_mm: dict[int, float]
    """For each anchor used, how far it appears from where the table file puts it."""
    plausible: bool
    """False when no camera could see these anchors like this."""
    scale_sigma: float
    anchor_px: float
    """The anchors' mean side."""
    stretch: Points | None = None
    """An affine map (3, 2) from the true floor to the table file's rough idea of it."""

    @cached_property
    def model(self) -> CameraModel:
        camera = _camera(self.size_px, self.unknowns)
        if self.stretch is None:
            return camera
        linear = np.eye(3)
        linear[:2, :2] = self.stretch[:2]
        position_mm = camera.position_mm @ linear + np.append(self.stretch[2], 0.0)
        return replace(camera, axes=camera.axes @ linear, position_mm=position_mm)

    def sigma_mm(self, pixels: Points, heights_mm: Points) -> Points:
        """The standard error, from the fit alone, of the points at these pixels (n, 2)."""
        points = self.alternatives.cut(pixels, heights_mm)
        sigmas: Points = (
            np.sqrt(((points[1:] - points[0]) ** 2).sum(axis=(0, 2))) / ALTERNATIVE_SIGMAS
        )
        return sigmas

    @cached_property
    def alternatives(self) -> CameraModel:
        """This camera, then those ALTERNATIVE_SIGMAS away along each axis of its error."""
        return _camera(self.size_px, self._alternative_unknowns)

    @property
    def edges_px(self) -> Points:
        """For each alternative, how far blur moves a tag's edges inwards."""
        return self._alternative_unknowns[:, _EDGE]

    def edge_px_of(self, corners: Points) -> float:
        """How far blur moves the edges of a robot's tag, which may be larger than the anchors."""
        return float(self.unknowns[_EDGE]) * _edge_share(side_px(corners), self.anchor_px)

    @property
    def tag_scales(self) -> Points:
        """For each alternative, the tags' true size over their stated size, if the grid is true."""
        return np.exp(self.scale_sigma * self._alternative_unknowns[:, _SCALE])

    @cached_property
    def _alternative_unknowns(self) -> Points:
        variances, directions = np.linalg.eigh(self.covariance)
        steps = ALTERNATIVE_SIGMAS * (directions * np.sqrt(np.abs(variances))).T
        return np.vstack([self.unknowns, self.unknowns + steps])


def fit_camera(
    size_px: tuple[int, int],
    anchors: Sequence[SeenAnchor],
    robots: Sequence[SeenRobot] = (),
    scale_sigma: float = 0.0,
) -> CameraFit:
    """Needs FEWEST_ANCHORS. Among five or more, one in the wrong place is left out.

    `scale_sigma` is the share by which all tags alike may be off their size, relative to the grid.
    """
    problem_of = partial(_Problem, size_px, scale_sigma)
    problem = problem_of(anchors)
    fit = problem.refine(problem.best_start(), _ROUGH_PX, _ROUNDS)
    if len(anchors) >= 5 and fit.scatter_px[_PLACE] > _PRINTED_PX:
        suspect = problem.worst_anchor(fit)
        others = [seen for seen in anchors if seen[0].tag != suspect]
        without = problem_of(others)
        better = without.refine(without.best_start(), _ROUGH_PX, _ROUNDS)
        if better.scatter_px[_PLACE] < fit.scatter_px[_PLACE] / 4:
            anchors, fit = others, better
    believed = [seen for seen in robots if problem_of(anchors, [seen]).allows_robot(fit)]
    if believed and fit.plausible:
        fit = problem_of(anchors, believed).refine(fit.unknowns, fit.scatter_px, 2)
    if fit.scatter_px[_PLACE] > _MEASURED_PX and not in_line([anchor for anchor, _ in anchors]):
        # The grid is where its anchors say, even if it was laid out too long or out of square.
        found = [(*fit.model.locate(corners, 0.0)[0][:2], 1.0) for _, corners in anchors]
        listed = [(anchor.x_mm, anchor.y_mm) for anchor, _ in anchors]
        stretch = np.asarray(np.linalg.lstsq(found, listed)[0], dtype=float)
        if np.abs(stretch[:2] - np.eye(2)).max() < _MOST_STRETCH:
            fit = replace(fit, stretch=stretch)
    return fit


def fit_to_shapes(size_px: tuple[int, int], tags: Sequence[tuple[float, Points]]) -> CameraModel:
    """A camera that sees these as squares of their sizes, wherever they lie on the floor.

    Among five or more, any that is not square is left out: a sleeve over its edge does that.
    """
    mm_per_px = float(np.mean([size_mm / side_px(corners) for size_mm, corners in tags]))
    guessed = []
    for index, (size_mm, corners) in enumerate(tags):
        right_mm, down_mm = corners.mean(axis=0) * mm_per_px
        guessed.append((Anchor(index, right_mm, -down_mm, size_mm), corners))
    problem = _Problem(size_px, 0.0, guessed)
    unknowns = problem.solve(problem.best_start(_SHAPES_PX), _SHAPES_PX, 1e-6)[0]
    off_px = problem.out_of_square_px(unknowns)
    if len(tags) >= 5 and off_px.max() > max(_SPOILED_PX, _SPOILED_TIMES * np.median(off_px)):
        return fit_to_shapes(size_px, [it for i, it in enumerate(tags) if i != off_px.argmax()])
    return _camera(size_px, unknowns)


def in_line(anchors: Sequence[Anchor]) -> bool:
    places = np.array([(anchor.x_mm, anchor.y_mm) for anchor in anchors])
    length, breadth = np.linalg.svd(places - places.mean(axis=0), compute_uv=False)
    return bool(breadth < 0.1 * length)


def _edge_share(side_px: float, anchor_px: float) -> float:
    share = min(side_px, _FULL_EDGE_FROM_PX) / min(anchor_px, _FULL_EDGE_FROM_PX)
    return float(share**_EDGE_POWER)


def _camera(size_px: tuple[int, int], unknowns: Points) -> CameraModel:
    half_diagonal_px = math.hypot(*size_px) / 2
    focal_px = half_diagonal_px * np.exp(np.clip(unknowns[..., 6:7], -3, 3))
    centre_px = (np.array(size_px) - 1) / 2 + half_diagonal_px * unknowns[..., 7:9]
    turned = Rotation.from_euler("zyx", unknowns[..., 3:6]).as_matrix()
    axes = turned * np.array([[1.0], [-1.0], [-1.0]])
    distance_mm = focal_px * np.exp(np.clip(unknowns[..., 2:3], -9, 9))
    position_mm = -distance_mm * axes[..., 2, :]
    position_mm[..., :2] += 1000 * unknowns[..., :2]
    lens = np.concatenate([focal_px, centre_px, unknowns[..., 9:11]], axis=-1)
    return CameraModel(size_px, lens, axes, position_mm)


class _Problem:
    """Residuals in about pixels: four of shape and one of size a tag, three more an anchor."""

    def __init__(
        self,
        size_px: tuple[int, int],
        scale_sigma: float,
        anchors: Sequence[SeenAnchor],
        robots: Sequence[SeenRobot] = (),
    ) -> None:
        self._size_px, self._scale_sigma = size_px, scale_sigma
        self._ids = [anchor.tag for anchor, _ in anchors]
        self._places = np.array([complex(anchor.x_mm, anchor.y_mm) for anchor, _ in anchors])
        self._headings = np.exp(1j * np.radians([anchor.heading_deg for anchor, _ in anchors]))
        seen: list[SeenAnchor | SeenRobot] = [*anchors, *robots]
        corners = np.array([corners for _, corners in seen])
        self._corners = corners.reshape(-1, 2)
        self._sides_px = np.array([side_px(tag) for tag in corners])
        self._anchor_px = float(self._sides_px[: len(anchors)].mean())
        shares = [1.0] * len(anchors) + [
            _edge_share(side_px(c), self._anchor_px) for _, c in robots
        ]
        self._outwards = (outwards(corners) * np.reshape(shares, (-1, 1, 1))).reshape(-1, 2)
        self._sizes_mm = np.array([tag.size_mm for tag, _ in seen])
        self._heights_mm = np.repeat([0.0] * len(anchors) + [t.height_mm for t, _ in robots], 4)

        count = len(anchors)
        self._centres_px = harmonics(corners[:count])[:, 0]
        self._spread_mm = max(float(np.std(self._places)), 1.0)
        self._mm_per_px = self._spread_mm / max(float(np.std(self._centres_px)), 1.0)
        self._kinds = np.repeat(
            [_PLACE, _HEADING, _SHAPE, _SIZE], [2 * count, count, 4 * len(seen), len(seen)]
        )
        self._printing_px = np.zeros(len(self._kinds))
        if robots:
            self._printing_px[-len(robots) :] = _ROBOT_SIZE_ERROR * self._sides_px[count:]

    def best_start(self, scatter_px: Points = _ROUGH_PX) -> Points:
        """Small squares look alike tilted towards the camera or away, so try every side."""
        middle = complex(*self._size_px) / 2
        gain, aim = np.polyfit((self._centres_px - middle).conj(), self._places, 1)
        start = _PRIOR_MEAN.copy()
        start[:4] = aim.real / 1000, aim.imag / 1000, math.log(self._mm_per_px), -cmath.phase(gain)
        results = []
        for tilt in ((0.4, 0.0), (0.0, 0.4), (-0.4, 0.0), (0.0, -0.4)):
            start[_TILT] = tilt
            results.append(self.solve(start, scatter_px, tolerance=1e-2))
        return min(results, key=lambda result: float(result[1] @ result[1]))[0]

    def refine(self, unknowns: Points, scatter_px: Points, rounds: int) -> CameraFit:
        for _ in range(rounds):
            unknowns, residuals, jacobian = self.solve(unknowns, scatter_px, tolerance=1e-4)
            covariance = np.asarray(np.linalg.pinv(jacobian.T @ jacobian), dtype=float)
            freedom = 1 - ((jacobian @ covariance) * jacobian).sum(axis=1)
            # The half observation keeps a kind with little to check it near its last value.
            squares, freedoms = (
                np.bincount(self._kinds, values[: len(self._kinds)]) + 0.5
                for values in (residuals**2, freedom)
            )
            scatter_px = np.maximum(scatter_px * np.sqrt(squares / freedoms), _FINEST_PX)
        east, north = self._residuals_px(unknowns)[self._kinds == _PLACE].reshape(2, -1)
        misplaced_mm = np.hypot(east, north) * self._mm_per_px
        # Guesses: places judged by eye are good to a tenth of their spread, and a muddle is not.
        plausible = (
            np.sqrt(np.mean(misplaced_mm**2)) < 0.2 * self._spread_mm
            and scatter_px[_SHAPE] < 0.1 * self._sides_px.mean()
            and scatter_px[_SIZE] < math.log(7) * self._sides_px.mean()  # centimetres, perhaps
            and _camera(self._size_px, unknowns).position_mm[2] > 0
        )
        misplaced = dict(zip(self._ids, misplaced_mm.tolist(), strict=True))
        return CameraFit(
            self._size_px,
            unknowns,
            covariance,
            scatter_px,
            misplaced,
            bool(plausible),
            self._scale_sigma,
            self._anchor_px,
        )

    def worst_anchor(self, fit: CameraFit) -> int:
        """The anchor that is most out of place, allowing for how far it has pulled the fit."""
        jacobian = self._jacobian(fit.unknowns, fit.scatter_px)
        freedom = 1 - ((jacobian @ fit.covariance) * jacobian).sum(axis=1)
        scores = self._weighted(fit.unknowns, fit.scatter_px) ** 2 / np.maximum(freedom, 1e-3)
        return self._ids[int(scores[: 2 * len(self._ids)].reshape(2, -1).sum(axis=0).argmax())]

    def out_of_square_px(self, unknowns: Points) -> Points:
        shapes = self._residuals_px(unknowns)[self._kinds == _SHAPE].reshape(4, -1)
        return np.asarray(np.linalg.norm(shapes, axis=0))

    def allows_robot(self, fit: CameraFit) -> bool:
        """Whether the last robot's tag has a size that a fit made without it can explain."""
        row = len(self._kinds) - 1
        residual = self._weighted(fit.unknowns, fit.scatter_px)[row]
        slope = self._jacobian(fit.unknowns, fit.scatter_px)[row]
        return bool(residual**2 < _ROBOT_GATE_SIGMAS**2 * (1 + slope @ fit.covariance @ slope))

    def solve(
        self, start: Points, scatter_px: Points, tolerance: float
    ) -> tuple[Points, Points, Points]:
        result = least_squares(
            self._weighted,
            start,
            self._jacobian,
            method="lm",
            x_scale="jac",
            ftol=tolerance,
            max_nfev=30,
            args=(scatter_px,),
        )
        return result.x, result.fun, np.asarray(result.jac)

    def _jacobian(self, unknowns: Points, scatter_px: Points) -> Points:
        values = self._weighted(unknowns + _STEPS, scatter_px)
        slopes: Points = (values[1:] - values[0]).T / _STEP
        return slopes

    def _weighted(self, unknowns: Points, scatter_px: Points) -> Points:
        sigmas_px = np.hypot(scatter_px[self._kinds], self._printing_px)
        data = self._residuals_px(unknowns) / sigmas_px
        return np.concatenate([data, (unknowns - _PRIOR_MEAN) / _PRIOR_SIGMA], axis=-1)

    def _residuals_px(self, unknowns: Points) -> Points:
        corners = self._corners + unknowns[..., _EDGE, None, None] * self._outwards
        cast = _camera(self._size_px, unknowns).cut(corners, self._heights_mm)
        terms = harmonics(cast.reshape(*cast.shape[:-2], -1, 4, 2))
        centre, front, taper, skew = (terms[..., index] for index in range(4))
        count, size_mm = len(self._ids), np.abs(front) + 1e-9
        place = (centre[..., :count] - self._places) / self._mm_per_px
        heading = np.angle(front[..., :count] / self._headings) * self._sides_px[:count]
        taper, skew = taper * self._sides_px / size_mm, skew * self._sides_px / size_mm / 2**0.5
        scale = self._scale_sigma * unknowns[..., _SCALE, None]
        size = (np.log(size_mm / self._sizes_mm) - scale) * self._sides_px
        return np.concatenate(
            [place.real, place.imag, heading, taper.real, taper.imag, skew.real, skew.imag, size],
            axis=-1,
        )
