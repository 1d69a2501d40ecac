"""What a camera shows before anything is known of the table: for setting one up."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from calibration.camera import Points
from calibration.camera_fit import FEWEST_ANCHORS, CameraFit, fit_camera
from calibration.corners import (
    CornerError,
    Flaw,
    camera_over,
    layout_of,
    mat_inside,
    mat_with_anchors,
    mat_with_corners,
)
from calibration.crown import crown_size_mm
from calibration.head_fit import fit_head
from calibration.mat import Mat
from calibration.pose import Pose
from calibration.sheets import LayoutError, Muddle, mat_of_layout, mat_of_places, measure_layout
from calibration.tags import CAP_IDS, CROWN_IDS, ROBOT_IDS, Cap, Crown, FlatTag, Marker
from vision.advice import Advice, Steady, judge_picture
from vision.corner_sheets import CornerSheets, CornerView
from vision.detector import Detection, mirror, to_grey
from vision.framing import cut_off, cut_off_unlabelled
from vision.grid_lines import TRUING_ROUNDS, trued
from vision.poor_cells import PoorCells, poor_cells
from vision.recognition import MatRecognition
from vision.search import Search
from vision.sightings import Image, Snapshot
from vision.survey import Survey

_LOOK_EVERY_S = 0.3
_THOROUGH_EVERY_S = 3.0  # while there is no mat: it takes up to 300 ms at 1080p
_USUAL_TAG_HEIGHT_MM = 80.0
_USUAL_TAG_CELLS = 0.42  # the light kit's tags measure 0.42 to 0.48 of its cells
_SIZE_STEP_MM = 5.0  # between the kit's sizes of tag
_CAP_MM = 100.0


@dataclass(frozen=True, eq=False)
class Spotted:
    """A robot's tag, a crown or a cap on the mat."""

    marker: Marker
    """Its ids are sure. A height is a guess, and a size is a guess or follows from one."""
    pose: Pose
    corners: Points
    """Of its tag in the picture; for a crown, of one side."""


@dataclass(frozen=True)
class Look(Snapshot):
    """The picture is always new, and never mirrored. The rest is renewed three times a second.

    `model` is given once the mat is known and the camera fitted. There are no `sightings`.
    """

    tags: Sequence[Detection] = ()
    advice: Sequence[Advice] = ()
    mirrored: bool = False
    mat: Mat | None = None
    sheets: Mapping[int, Points] = field(default_factory=dict)
    """The corners of each loose anchor sheet by its id, even if it is covered just now."""
    spotted: Sequence[Spotted] = ()
    corner_sheets: CornerView = field(default_factory=CornerView)
    """Empty beside a printed mat or floor tags, where any corner sheet is a stray."""
    poor_cells: PoorCells | None = None
    """For the smallest robot's tag that has been seen, or else for the kit's."""


class Viewfinder:
    """`Eyes` that know no mat."""

    def __init__(self) -> None:
        self.mat: Mat | None = None
        """If set, from any thread, it is looked for in place of whatever would be recognised."""
        self._search = Search()
        self._steady = Steady()
        self._recognition = MatRecognition((0, 0))
        self._corner_sheets = CornerSheets()
        self._survey: Survey | None = None
        self._last = Look(-math.inf, {})
        self._thorough_s = -math.inf
        self._tags_mm: dict[int, float] = {}

    def track(self, image: Image, time_s: float) -> Look:
        size_px = image.shape[1], image.shape[0]
        if self._last.mirrored:
            image = mirror(image)
        if size_px != self._recognition.size_px:
            self._start_over(size_px, self._last.mirrored)
        elif time_s - self._last.time_s < _LOOK_EVERY_S:
            return replace(self._last, time_s=time_s, image=image)
        thorough = not self._last.model and time_s - self._thorough_s >= _THOROUGH_EVERY_S
        tags = self._find(image, thorough)
        if not tags and len(flipped := self._find(mirror(image), thorough)) >= 2:
            image, tags = mirror(image), flipped
            self._start_over(size_px, not self._last.mirrored)
        if thorough:
            self._thorough_s = time_s
        self._last = self._consider(image, tags, time_s)
        return self._last

    def _start_over(self, size_px: tuple[int, int], mirrored: bool) -> None:
        self._recognition, self._survey = MatRecognition(size_px), None
        self._corner_sheets = CornerSheets()
        self._search.sides_px = 16.0, max(size_px) / 12
        self._last = Look(-math.inf, {}, mirrored=mirrored)

    def _find(self, image: Image, thorough: bool) -> list[Detection]:
        if thorough:
            return self._search.everywhere(image)
        found: list[Detection] = []
        expected = {each.tag: each.corners for each in self._last.tags} | self._fixed_tags
        for tag, corners in expected.items():
            found += self._search.near(image, tag, corners, exact=True, persist=False)
        found += self._search.sweep(image, found, whole=True)
        return found + self._search.next_tile(image, found)

    @property
    def _fixed_tags(self) -> dict[int, Points]:
        return {**self._recognition.corners, **self._corner_sheets.view.corners}

    def _consider(self, image: Image, tags: list[Detection], time_s: float) -> Look:
        known, mirrored = self._recognition, self._last.mirrored
        known.update(tags, time_s)
        self._corner_sheets.update(tags, time_s)
        other_tags = known.printed or len(known.sheets) >= FEWEST_ANCHORS
        mat = self.mat or known.mat
        fit = self._fit(mat, image, tags) if mat else None
        fixed = list(self._fixed_tags.values())
        area = np.vstack(fixed) if len(fixed) > 2 else None
        advice = judge_picture(to_grey(image), tags, area, is_low=self._search.is_low)
        if mat and fit:
            advice |= cut_off(mat, fit.model)
        elif tags and known.printed and not self.mat and not advice & {Advice.DARK, Advice.BLUR}:
            advice |= cut_off_unlabelled(known.size_px, known.corners) or (
                set() if mat or known.two_mats else {Advice.LABEL_UNSEEN}
            )
        if known.two_mats:
            advice.add(Advice.TWO_MATS)
        if mirrored:
            advice.add(Advice.MIRRORED)
        spotted = _spot(tags, mat, fit) if mat and fit else ()
        if poor := self._poor_cells(mat, fit, spotted) if mat and fit else None:
            advice.discard(Advice.TAGS_SMALL)
        survey = self._survey
        return Look(
            time_s,
            {},
            survey.problem if mat and survey and not (fit or survey.shaking) else None,
            image,
            fit.model if fit else None,
            tags=tags,
            advice=self._steady.update(advice),
            mirrored=mirrored,
            mat=mat,
            sheets=known.sheets,
            spotted=spotted,
            corner_sheets=CornerView() if other_tags else self._corner_sheets.view,
            poor_cells=poor,
        )

    def _poor_cells(self, mat: Mat, fit: CameraFit, spotted: Sequence[Spotted]) -> PoorCells | None:
        """Sizes are kept, or the advice would flicker with a tag that is barely read."""
        for tag in (it.marker for it in spotted if isinstance(it.marker, FlatTag)):
            if abs(tag.size_mm - self._tags_mm.get(tag.tag, 0.0)) > _SIZE_STEP_MM:
                self._tags_mm[tag.tag] = tag.size_mm
        tag_mm = min(self._tags_mm.values(), default=_USUAL_TAG_CELLS * mat.cell_mm)
        return poor_cells(mat, fit.model, tag_mm)

    def _fit(self, mat: Mat, image: Image, tags: list[Detection]) -> CameraFit | None:
        known = self._recognition
        if self._survey is None or mat != self._last.mat:
            self._survey = Survey(mat, known.size_px, 0.0)
            tags = [Detection(tag, corners) for tag, corners in self._fixed_tags.items()]
        self._survey.update(tags, {}, {})
        if not mat.has_corner_sheets:  # its grid must not follow the tape that is laid along it
            self._survey.true_to_grid(image)
        return self._survey.fit


def mat_from_sheets(
    look: Look, cells: Mapping[int, tuple[int, int]], columns: int, rows: int
) -> Mat:
    """`cells` gives sheets' columns and rows, from 0 at A1; they may lie just outside the grid.

    Sheets left out are not used. It takes some tenths of a second. Raises LayoutError.
    """
    if look.image is None or len(look.sheets) < FEWEST_ANCHORS:
        raise LayoutError(Muddle.TOO_FEW)
    size_px = look.image.shape[1], look.image.shape[0]
    layout = measure_layout(size_px, look.sheets)
    mat = mat_of_layout(layout, cells, columns, rows)
    seen = [(anchor, look.sheets[anchor.tag]) for anchor in mat.anchors]
    moved = trued(seen, mat, look.image, fit_camera(size_px, seen).model)
    if moved is None:
        return mat
    on_grid = {it.tag: (it.x_mm / mat.cell_mm, it.y_mm / mat.cell_mm) for it, _ in moved}
    return mat_of_places(layout, on_grid, columns, rows)


def mat_from_corners(look: Look, columns: int, rows: int, taps_px: Points | None = None) -> Mat:
    """A grid inside the four corner sheets, or else the one whose corners are at these pixels.

    It takes some tenths of a second. Raises CornerError.
    """
    if look.image is None:
        raise CornerError(Flaw.MISSING)
    size_px, sheets = (look.image.shape[1], look.image.shape[0]), look.corner_sheets.corners
    model = camera_over(size_px, sheets)
    layout = layout_of(model, sheets)
    if taps_px is None:
        return mat_inside(layout, columns, rows)
    mat = mat_with_corners(layout, model.cut(taps_px), columns, rows)
    for _ in range(TRUING_ROUNDS):  # the lines are surer than a finger
        seen = [(anchor, sheets[anchor.tag]) for anchor in mat.anchors]
        if moved := trued(seen, mat, look.image, fit_camera(size_px, seen).model):
            mat = mat_with_anchors(layout, replace(mat, anchors=tuple(it for it, _ in moved)))
    return mat


def _spot(tags: Sequence[Detection], mat: Mat, fit: CameraFit) -> list[Spotted]:
    spotted = []
    worn: dict[Crown | Cap, dict[int, Points]] = {}
    for each in sorted(tags, key=lambda each: each.tag):
        if each.tag in ROBOT_IDS:
            pose, size_mm = fit.model.locate(each.corners, _USUAL_TAG_HEIGHT_MM)
            marker = FlatTag(each.tag, size_mm, _USUAL_TAG_HEIGHT_MM)
            spotted.append(Spotted(marker, pose, each.corners))
        elif each.tag in CAP_IDS:
            worn[Cap(each.tag, _CAP_MM)] = {each.tag: each.corners}
        elif each.tag in CROWN_IDS:
            front = each.tag - (each.tag - CROWN_IDS[0]) % 4
            ids = front, front + 1, front + 2, front + 3
            crown = Crown(ids, crown_size_mm(mat, fit.size_px[0]))
            worn.setdefault(crown, {})[each.tag] = each.corners
    on_mat = [each for each in spotted if mat.inside_mm(each.pose) > 0]
    for wearable, sides in worn.items():
        # Its size is a guess, and so then is its distance.
        head = fit_head(wearable, sides, fit)
        if head and mat.inside_mm(head.pose) > -2 * mat.cell_mm - head.error_ellipse()[0]:
            on_mat.append(Spotted(wearable, head.pose, next(iter(sides.values()))))
    return on_mat
