"""Printing, cutting and taping, by what is on the pages and nothing else."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
import pypdfium2

from simulators.optics import GroundPicture
from vision.detector import Detector

PX_PER_MM = 2.0
_PINK_BGR, _INK_BGR = (0x6E, 0x24, 0xD6), (0x50, 0x23, 0x2B)
_FLOOR_BGR, _FLOOR_MM = (110, 140, 170), 40
# How far a hand lays each piece from where its marks say (standard deviations). One piece in
# twenty is then about 3 mm out at a corner.
_SLIP_MM, _SLIP_DEG = 1.0, 0.25


def printed(pdf, px_per_mm=PX_PER_MM, pages=None):
    """Each page in BGR."""
    document = pypdfium2.PdfDocument(pdf)
    for index in range(len(document)) if pages is None else pages:
        page = document[index]
        # PDFium stretches a page to whole pixels, so the page is made a whole number of them.
        step = 72 / 25.4 / px_per_mm
        width, height = page.get_size()
        columns, rows = round(width / step) - 1e-3, round(height / step) - 1e-3
        page.set_mediabox(0, height - rows * step, columns * step, height)
        page = document[index]
        yield page.render(scale=1 / step).to_numpy()[..., :3].copy()


def pages_of(pdf):
    """The text of each."""
    return [it.get_textpage().get_text_bounded() for it in pypdfium2.PdfDocument(pdf)]


def words_on(pdf, page=0):
    return pypdfium2.PdfDocument(pdf)[page].get_textpage().get_text_range()


_detector = cache(Detector)  # each builds a 37 MB table


def tags_on(page, px_per_mm=PX_PER_MM):
    """Each id with its corners in millimetres from the page's top left."""
    return [(it.tag, (it.corners + 0.5) / px_per_mm) for it in _detector().detect(page)]


def cut_out_tags(pdf, px_per_mm=4.0):
    """By id: the picture with its white margin, top of the page to the front, and the size."""
    found = {}
    for page in printed(pdf, px_per_mm):
        for tag, corners_mm in tags_on(page, px_per_mm):
            size_mm = np.ptp(corners_mm, axis=0).mean()
            side = round(1.25 * size_mm * px_per_mm)
            centre = corners_mm.mean(axis=0) * px_per_mm - 0.5
            found[tag] = cv2.getRectSubPix(page, (side, side), tuple(centre)), size_mm
    return found


@dataclass(frozen=True)
class Piece:
    """Points are complex: x + iy in pixels from the cut corner, with y downwards."""

    image: np.ndarray
    marks: dict[str, list[complex]]
    """The diamonds on its left, top, right and bottom seams."""


def cut_pieces(pdf):
    return [_cut(page) for page in printed(pdf, pages=range(1, len(pypdfium2.PdfDocument(pdf))))]


def _cut(page):
    dark = page.min(axis=2) < 200
    left = np.flatnonzero(dark.sum(axis=0) > 25 * PX_PER_MM)[0] + 1
    top = np.flatnonzero(dark[:, -round(40 * PX_PER_MM) :].mean(axis=1) > 0.35)
    top = next(row for row in top if _dashed(dark[row, left:-16])) + 1
    image = page[top:, left:]
    pink = cv2.inRange(image, np.subtract(_PINK_BGR, 15), np.add(_PINK_BGR, 15))
    middles = cv2.connectedComponentsWithStats(pink)[3][1:] + 0.5
    edge_px = 2 * PX_PER_MM
    marks = {
        "left": [complex(0, y) for x, y in middles if x < edge_px],
        "top": [complex(x, 0) for x, y in middles if y < edge_px],
    }
    whole = [complex(x, y) for x, y in middles if min(x, y) >= edge_px]
    marks["right"] = [it for it in whole if it.real > max(p.real for p in whole) - edge_px]
    marks["bottom"] = [it for it in whole if it.imag > max(p.imag for p in whole) - edge_px]
    along = {side: sorted(points, key=abs) for side, points in marks.items()}
    return Piece(image, along)


def _dashed(row):
    return min(part.mean() for part in np.array_split(row, 10)) > 0.35


class TapedMat:
    """`shrink` is 0.96 from a printer that fits to the page. With no `rng`, hands are perfect.

    `drifting` hands use no straight edge, so each piece inherits the slips of those before it.
    """

    def __init__(self, pieces, rng=None, shrink=1.0, drifting=False):
        self._pieces, self._px_per_mm = pieces, PX_PER_MM / shrink
        self._across = next((at for at, it in enumerate(pieces) if it.marks["top"]), len(pieces))
        self._meant = self._laid(None, None)
        self._actual = self._laid(rng, None if drifting else self._meant)
        perfect = self._picture(self._meant)
        self._origin = _grid_corner(perfect)
        self.image = self._picture(self._actual) if rng else perfect

    @property
    def ground(self):
        x_mm, y_mm = self._origin.real / self._px_per_mm, self._origin.imag / self._px_per_mm
        return GroundPicture(self.image, -x_mm, y_mm, self._px_per_mm)

    def on_floor(self, pose):
        """Where a place on the printed grid has ended up."""
        point = self._origin + complex(pose.x_mm, -pose.y_mm) * PX_PER_MM
        index = max(
            at
            for at, (_, corner) in enumerate(self._meant)
            if corner.real <= point.real and corner.imag <= point.imag
        )
        turn, corner = self._actual[index]
        x_mm, y_mm = _pair(turn * (point - self._meant[index][1]) + corner - self._origin)
        heading_deg = pose.heading_deg - np.angle(turn, deg=True)
        return type(pose)(x_mm / self._px_per_mm, -y_mm / self._px_per_mm, heading_deg)

    def _laid(self, rng, straight):
        """Each piece's turn and corner, from the marks of those already down."""
        laid = [(1 + 0j, (1 + 1j) * _FLOOR_MM * PX_PER_MM)]
        for at, piece in enumerate(self._pieces[1:], start=1):
            own, theirs = [], []
            for side, other, facing in (
                ("left", at - 1, "right"),
                ("top", at - self._across, "bottom"),
            ):
                if piece.marks[side]:
                    turn, corner = (straight or laid)[other]
                    own += piece.marks[side]
                    theirs += [turn * it + corner for it in self._pieces[other].marks[facing]]
            own, theirs = np.array(own), np.array(theirs)
            turn, slip = 1 + 0j, 0j
            if rng:
                slip = complex(rng.gauss(0, _SLIP_MM), rng.gauss(0, _SLIP_MM)) * PX_PER_MM
                best = np.angle(np.vdot(own - own.mean(), theirs - theirs.mean()))
                turn = np.exp(1j * (best + np.radians(rng.gauss(0, _SLIP_DEG))))
            laid.append((turn, theirs.mean() - turn * own.mean() + slip))
        return laid

    def _picture(self, laid):
        rows, columns = self._pieces[0].image.shape[:2]
        east, south = (max(each) for each in zip(*(_pair(it) for _, it in laid), strict=True))
        floor = np.empty((round(south) + rows + 40, round(east) + columns + 40, 3), np.uint8)
        floor[:] = _FLOOR_BGR
        for piece, (turn, corner) in zip(self._pieces, laid, strict=True):
            left, top = (max(round(it) - 30, 0) for it in _pair(corner))
            part = floor[top : top + rows + 60, left : left + columns + 60]
            x, y = corner.real - left, corner.imag - top
            move = np.array([[turn.real, -turn.imag, x], [turn.imag, turn.real, y]])
            part[:] = cv2.warpAffine(
                piece.image, move, part.shape[1::-1], part.copy(), borderMode=cv2.BORDER_TRANSPARENT
            )
        return floor


def _grid_corner(picture):
    """The outer corner of A1: where the middles of the kerb's west and south lines cross."""
    ink = cv2.inRange(picture, np.subtract(_INK_BGR, 30), np.add(_INK_BGR, 30)) > 0
    across, down = ink.sum(axis=0), ink.sum(axis=1)
    xs, ys = (np.flatnonzero(it > 0.7 * it.max()) + 0.5 for it in (across, down))
    return complex(xs[xs < xs.mean()].mean(), ys[ys > ys.mean()].mean())


def _pair(point):
    return point.real, point.imag
