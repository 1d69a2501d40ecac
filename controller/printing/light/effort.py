"""How much work a light kit is: its cuts, its tape, and a guess at the minutes.

Cuts are counted on the pages as they are drawn. Every rate below is a guess for one adult with
scissors, since nobody has been timed. The time that the printer takes is not counted.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

from reportlab.lib.units import mm

from controller.printing.booklet import INK, Booklet, Point
from controller.printing.light import lesson, markings, worn
from controller.printing.light.contents import KitContents
from controller.printing.light.packing import Line, joined
from controller.printing.mats.whole import cuts_of
from controller.printing.paper import Flooring
from drivers.line.programs import PROGRAMS

_CUT_S, _CUT_S_PER_M = 3.0, 20.0
_TAPE_S_PER_M = 20.0
_SHEET_S = 15.0  # to lay a corner sheet, a floor tag or a page of a mat
_PIECE_S = 3.0  # to lay a label or a piece
_FOLDED_S = 60.0  # a stand, a screen, a cube or a headband
_CROWN_S = 180.0
_WIZARD_S, _CAMERA_AGAIN_S = 240.0, 60.0
_MICROBIT_S = 45.0  # to plug one in and wait for its program
_ROBOT_S = 10.0  # to switch one on and put it down

_CORNER_TAPE_M = 0.2  # four short strips
_FLOOR_TAG_TAPE_M = 0.85  # all round, so that nobody slips


@dataclass(frozen=True)
class Effort:
    cuts: int
    """Straight lines, each as long as scissors can follow it on the uncut page."""
    cut_m: float
    tape_m: float
    """On the floor."""
    minutes: int
    next_minutes: int
    """With the paper cut, the table saved and the grid still on the floor."""


def effort_of(kit: KitContents) -> Effort:
    order, lines, tape_m = kit.order, cut_lines(kit), _tape_m(kit)
    cut_m = sum(math.dist(*it) for it in lines) / 1000
    on_board = sum(map(len, order.game.game.features().values()))
    every_time_s = _PIECE_S * on_board + _ROBOT_S * len(order.table.robots)
    sheets_s = _SHEET_S * len(order.table.mat.anchors) * (order.has_tags and order.on_own_grid)
    next_s = every_time_s + sheets_s + _CAMERA_AGAIN_S * order.has_tags

    first_s = _CUT_S * len(lines) + _CUT_S_PER_M * cut_m + _TAPE_S_PER_M * tape_m
    first_s += _SHEET_S * len(kit.mat) + _PIECE_S * kit.count(markings.EDGE_LABELS)
    first_s += _FOLDED_S * (kit.count(worn.STANDS) + kit.headbands + kit.folded)
    first_s += _SHEET_S * kit.count(worn.ROBOT_TAGS) + _CROWN_S * kit.crowns
    first_s += next_s + (_WIZARD_S - _CAMERA_AGAIN_S) * (
        order.has_tags and not order.printed_before
    )
    first_s += _MICROBIT_S * _microbits(kit)
    minutes = (math.ceil(it / 60) for it in (first_s, next_s))
    return Effort(len(lines), round(cut_m, 1), round(tape_m, 1), *minutes)


def cut_lines(kit: KitContents) -> list[Line]:
    """Those of every page, in millimetres."""
    lines: list[Line] = []
    recorder = _CutRecorder(kit.order.paper, "en", lesson.CARDS, rulers=False)
    for page in kit.pages:
        recorder.cuts = []
        page.draw(recorder)
        lines += joined(recorder.cuts)
    if tiles := kit.tiling:
        lines += [(a, b) for index in range(len(tiles.pieces)) for a, b in cuts_of(tiles, index)]
    return lines


def _microbits(kit: KitContents) -> int:
    """Those to be flashed for a new table: one for each buggy, and the bridge."""
    order = kit.order
    if order.printed_before or order.existing:
        return 0
    buggies = {model for it in PROGRAMS.values() for model in it.models}
    count = sum(it in buggies for it in order.robot_models.values())
    return count + 1 if count else 0


def _tape_m(kit: KitContents) -> float:
    order, mat = kit.order, kit.order.table.mat
    tape_mm = 0.0
    if tiles := kit.tiling:
        tape_mm = (tiles.columns - 1) * (tiles.ys_mm[0] - tiles.ys_mm[-1])
        tape_mm += (tiles.rows - 1) * (tiles.xs_mm[-1] - tiles.xs_mm[0])
    elif order.chosen_floor is Flooring.BARE and (kit.anchors or not order.printed_before):
        tape_mm = (mat.columns + 1) * mat.depth_mm + (mat.rows + 1) * mat.width_mm
    each_m = _CORNER_TAPE_M if kit.has_corner_sheets else _FLOOR_TAG_TAPE_M
    return tape_mm / 1000 + each_m * kit.anchors


class _CutRecorder(Booklet):
    """Notes where on the page each cut is. It skips the lettering and pictures, which are slow."""

    draws_pictures = False
    cuts: list[Line]

    def cut(self, *points: Point, colour: str = INK, pen_mm: float = 0.4) -> None:
        on_page = (self.canvas.absolutePosition(*it) for it in points)
        self.cuts += pairwise((x / mm, y / mm) for x, y in on_page)

    def fit(self, *args: object, **options: object) -> None:
        pass

    def tag(self, *args: object, **options: object) -> None:
        pass
