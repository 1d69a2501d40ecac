"""Keep the camera's fit true: gather the anchors' corners, notice when they move, and refit."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from calibration.camera import Points, side_px, tag_corners_mm
from calibration.camera_fit import FEWEST_ANCHORS, CameraFit, fit_camera, in_line
from calibration.camera_problem import SeenAnchor
from calibration.clues import SeenHeads, log_odds
from calibration.corners import have_moved
from calibration.mat import Mat
from calibration.sheets import SIZES_MM
from calibration.tags import Cap, Crown, FlatTag
from vision.detector import Detection, centre_px
from vision.errors import Problem, Reason
from vision.grid_lines import TRUING_ROUNDS, lie_elsewhere, trued
from vision.sightings import Image

_SETTLED_LOOKS = 6  # averaging more frames gains nothing: what is left is bias
_FRAMES_BETWEEN_FITS = 12
_STILL_PX = 1.0  # several times the noise of a tag's centre
_SLIGHT_PX = 4.0
_LOOKS_FOR_LINES = 3  # somebody may be in the way at first, and each look takes some 50 ms
_TELLING_SIDES = 6  # of crowns; more add nothing to the fit
# Of the allowance for a tag's height. On 250 mm cells it is 5 mm, so 12 mm is very seldom reached.
_MOST_SIGMA_CELLS = 0.02


@dataclass
class Average:
    """The corners of a tag that keeps still."""

    corners: Points
    looks: int = 1

    @property
    def settled(self) -> bool:
        return self.looks >= _SETTLED_LOOKS

    def shift_px(self, corners: Points) -> float:
        return sum(map(math.dist, corners.tolist(), self.corners.tolist())) / 4

    def matches(self, corners: Points) -> bool:
        return self.shift_px(corners) < max(_STILL_PX, 0.02 * side_px(corners))

    def add(self, corners: Points) -> None:
        if not self.settled:
            self.looks += 1
            self.corners = self.corners + (corners - self.corners) / self.looks


class Survey:
    """For one size of picture."""

    def __init__(self, mat: Mat, size_px: tuple[int, int], scale_sigma: float) -> None:
        self.size_px = size_px
        self.fit: CameraFit | None = None
        self._mat, self._scale_sigma = mat, scale_sigma
        self._anchors = {anchor.tag: anchor for anchor in mat.anchors}
        self._averages: dict[int, Average] = {}
        self._robots: dict[FlatTag, Average] = {}
        self._heads: dict[Crown | Cap, Mapping[int, Points]] = {}
        self._doubled: set[int] = set()
        self._fitted_to: object = None
        self._frames_since_fit = 0
        self.shaking = False
        self.doubt: Problem | None = None
        """Why the fit, though it suits the floor, cannot be trusted with the robots in view."""
        self._trued_anchors = 0
        self._looks_for_lines = _LOOKS_FOR_LINES
        self._sheets_moved = self._lines_moved = False

    @property
    def wrong_grid(self) -> Problem | None:
        """Why there is no fit, if corner sheets no longer tell where the grid is."""
        mat = self._mat
        if self._sheets_moved:
            nominal = mat.anchors == Mat.cornered(mat.columns, mat.rows, mat.cell_mm).anchors
            return Problem(Reason.SHEETS_UNMEASURED if nominal else Reason.SHEETS_MOVED)
        return Problem(Reason.GRID_MOVED) if self._lines_moved else None

    @property
    def problem(self) -> Problem:
        """Why there is no fit."""
        if wrong := self.wrong_grid:
            return wrong
        seen, wanted = sorted(self._averages), sorted(self._anchors)
        if len(wanted) < FEWEST_ANCHORS:
            return Problem(Reason.ANCHORS_UNLISTED, listed=len(wanted), fewest=FEWEST_ANCHORS)
        if len(seen) >= FEWEST_ANCHORS:
            if in_line([self._anchors[tag] for tag in seen]):
                return Problem(Reason.ANCHORS_IN_LINE, seen=_listed(seen))
            return Problem(Reason.ANCHORS_MISPLACED, seen=_listed(seen))
        if doubled := sorted(self._doubled - set(seen)):
            return Problem(Reason.ANCHOR_DOUBLED, seen=_listed(doubled))
        if self._mat.has_corner_sheets:
            return Problem(Reason.SHEETS_UNSEEN)
        which = f"only {_listed(seen)}" if seen else "none"
        return Problem(
            Reason.ANCHORS_UNSEEN, listed=_listed(wanted), seen=which, fewest=FEWEST_ANCHORS
        )

    def measuring(self, tag: int | FlatTag) -> bool:
        """Whether this anchor's or robot's corners are still wanted, as exactly as possible."""
        average = self._robots.get(tag) if isinstance(tag, FlatTag) else self._averages.get(tag)
        return average is None or not average.settled

    def expected(self, tag: int) -> Points | None:
        """Where to look for an anchor."""
        if tag in self._averages:
            return self._averages[tag].corners
        if self.fit is None:
            return None
        anchor = self._anchors[tag]
        corners = self.fit.model.project(tag_corners_mm(anchor.pose, anchor.size_mm))
        return corners if ((corners >= 0) & (corners < self.size_px)).all() else None

    def in_place(self, detection: Detection) -> bool:
        average = self._averages.get(detection.tag)
        return average is not None and average.matches(detection.corners)

    def agrees(self, found: Sequence[Detection]) -> bool | None:
        """Whether the fit suits this frame; None if it has too few anchors to tell.

        One is too few, since a mat or a camera may turn about it.
        """
        known = [each for each in found if each.tag in self._averages]
        near = {it.tag for it in known if self._averages[it.tag].shift_px(it.corners) < _SLIGHT_PX}
        far = {each.tag for each in known} - near
        return None if max(len(near), len(far)) < 2 else len(near) >= len(far)

    def update(
        self, found: Sequence[Detection], robots: Mapping[FlatTag, Points], heads: SeenHeads
    ) -> None:
        """Take in one frame: everything found, and which of it the robots and children wear."""
        if self.shaking:
            self.shaking = not self.agrees(found)
            self._forget()
        self._note_anchors([each for each in found if each.tag in self._anchors])
        doubted, old_fit = self._is_unsure_of(robots), self.fit
        # These may change the fit by much, so they do not wait their turn.
        urgent = (doubted and robots.keys() - self._robots.keys()) or (heads and not self._heads)
        self._note_robots(robots, afresh=doubted)
        for marker, sides in heads.items():
            self._heads[marker] = max(self._heads.get(marker, {}), sides, key=len)
        self._frames_since_fit += 1
        due = (
            not (old_fit or self.wrong_grid)
            or urgent
            or self._frames_since_fit >= _FRAMES_BETWEEN_FITS
        )
        # A picture taken in mid-shake is smeared and skewed, and fitting to it wastes time.
        if due and not self.shaking:
            self._refit(hurried=doubted or not old_fit)
        if self.fit is not old_fit:
            doubted = self._is_unsure_of(robots)
        self.doubt = _cause_of_doubt(self.fit) if self.fit and doubted else None

    def true_to_grid(self, image: Image) -> None:
        """Learn from the grid's lines where loose sheets really lie, once for each new one seen.

        The picture must be one that the fit suits.
        """
        if self.fit is None:
            return
        is_due = len(self._averages) > self._trued_anchors
        self._trued_anchors = max(self._trued_anchors, len(self._averages))
        if self._mat.has_corner_sheets:
            if is_due or self._looks_for_lines > 0 or self._lines_moved:
                self._check_lines(image, self.fit)
        elif is_due and self._anchors.keys() <= SIZES_MM.keys():
            self._true(image)

    def _check_lines(self, image: Image, fit: CameraFit) -> None:
        """Only the lines show that a mat has slid, or that all four sheets have moved alike.

        Once they were seen elsewhere, covering them does not make the grid right again.
        """
        self._looks_for_lines -= 1
        if self._true(image):
            self._looks_for_lines, self._lines_moved = 0, False
        elif self._lines_moved or lie_elsewhere(self._mat, image, fit.model):
            self.fit, self._fitted_to, self._lines_moved = None, None, True

    def _true(self, image: Image) -> bool:
        """Whether the lines were found."""
        for done in range(TRUING_ROUNDS):
            moved = self.fit and trued(self._seen_anchors(), self._mat, image, self.fit.model)
            if not moved:
                return done > 0
            self._anchors |= {anchor.tag: anchor for anchor, _ in moved}
            self._fitted_to = None
            self._refit(hurried=True)
        return True

    def _seen_anchors(self) -> list[SeenAnchor]:
        return [(self._anchors[tag], seen.corners) for tag, seen in self._averages.items()]

    def _forget(self) -> None:
        self.fit, self._fitted_to = None, None
        self._averages.clear()
        self._robots.clear()
        self._heads.clear()

    def _note_robots(self, robots: Mapping[FlatTag, Points], *, afresh: bool) -> None:
        """Each tag's first resting place is kept, unless `afresh`, since it may have been held."""
        for tag, corners in robots.items():
            average = self._robots.get(tag)
            if average and ((average.settled and not afresh) or average.matches(corners)):
                average.add(corners)
                continue
            self._robots[tag] = Average(corners)
            if afresh:
                self._fitted_to = None

    def _note_anchors(self, found: Sequence[Detection]) -> None:
        still = {each.tag: each.corners for each in found if self.in_place(each)}
        others: dict[int, Points] = {}
        for tag in {each.tag for each in found} - still.keys():
            copies = [each.corners for each in found if each.tag == tag]
            if len(copies) == 1:
                others[tag] = copies[0]
            elif self.fit:
                others[tag] = min(copies, key=lambda corners: self._off_mm(tag, corners))
            else:
                self._doubled.add(tag)
        shifts_px = [
            self._averages[tag].shift_px(corners)
            for tag, corners in others.items()
            if tag in self._averages
        ]
        # One anchor alone may have been kicked, or be a spare. Two that have barely moved are
        # too few to refit to, and the old fit is better than none.
        if len(shifts_px) > max(len(still), 1) and (
            len(still) + len(others) >= FEWEST_ANCHORS or min(shifts_px) > _SLIGHT_PX
        ):
            self.shaking = self.fit is not None and max(shifts_px) > _SLIGHT_PX
            self._forget()
            others, still = still | others, {}
        for tag, corners in still.items():
            self._averages[tag].add(corners)
        for tag, corners in others.items():
            if self._believes(tag, corners):
                self._averages[tag] = Average(corners)
                self._fitted_to = None

    def _believes(self, tag: int, corners: Points) -> bool:
        """Whether to use an anchor that is new, or has moved by itself."""
        if self.fit is None:
            return True
        if tag in self._averages:
            return self._off_mm(tag, corners) < self._off_mm(tag, self._averages[tag].corners) / 2
        checked = len(self.fit.misplaced_mm) > FEWEST_ANCHORS
        return not checked or self._off_mm(tag, corners) < 2 * self._anchors[tag].size_mm

    def _off_mm(self, tag: int, corners: Points) -> float:
        assert self.fit is not None
        return self.fit.model.locate(corners, 0.0)[0].distance_mm(self._anchors[tag].pose)

    def _is_unsure_of(self, robots: Mapping[FlatTag, Points]) -> bool:
        return self.fit is not None and any(
            self.fit.sigmas_near(centre_px(corners), tag.height_mm).parallax_mm
            > _MOST_SIGMA_CELLS * self._mat.cell_mm
            for tag, corners in robots.items()
        )

    def _refit(self, *, hurried: bool) -> None:
        """A moving tag is smeared, so robots are used only once they settle, unless `hurried`."""
        averages = [*self._averages.values(), *self._robots.values()]
        sides = min(sum(map(len, self._heads.values())), _TELLING_SIDES)
        evidence = len(self._averages), sum(average.settled for average in averages), sides
        if evidence == self._fitted_to or len(self._averages) < FEWEST_ANCHORS:
            return
        robots = [(tag, it.corners) for tag, it in self._robots.items() if it.settled or hurried]
        self._fitted_to, self._frames_since_fit = evidence, 0
        if self._mat.has_corner_sheets:
            self._sheets_moved = self._have_sheets_moved()
            if self._sheets_moved:
                self.fit = None
                return
        clues = partial(log_odds, robots, self._heads, self._mat.cell_mm)
        fit = fit_camera(self.size_px, self._seen_anchors(), robots, self._scale_sigma, clues)
        self.fit = fit if fit.plausible and self._reaches_mat(fit) else None

    def _have_sheets_moved(self) -> bool:
        """Against the table's own anchors, since truing has changed ours."""
        seen = [it for it in self._mat.anchors if it.tag in self._averages]
        return have_moved(self.size_px, [(it, self._averages[it.tag].corners) for it in seen])

    def _reaches_mat(self, fit: CameraFit) -> bool:
        """Anchors along one line say little about the floor beside it, though maybe enough."""
        if not in_line([self._anchors[tag] for tag in self._averages]):
            return True
        mat = self._mat
        corners = [(x, y, 0.0) for x in (0.0, mat.width_mm) for y in (0.0, mat.depth_mm)]
        return bool(fit.sigma_mm(fit.model.project(corners), np.zeros(4)).max() < mat.cell_mm / 10)


def _cause_of_doubt(fit: CameraFit) -> Problem:
    if fit.may_be_stretched:
        return Problem(Reason.STRETCHED)
    return Problem(Reason.LENS_BENT if fit.is_fisheye else Reason.HEIGHT_UNSURE)


def _listed(tags: Sequence[int]) -> str:
    return ", ".join(map(str, tags))
