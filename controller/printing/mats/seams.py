"""Where to cut a mat into pages, so that no seam crosses a tag.

A tag taped together 3 mm out has corners 3 mm out, and a small one may not be read at all.
Tags cannot move, so the seams do: rows and columns of pages need not be equally wide.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from controller.printing.paper import MARGIN_MM, RULER_MM, Box, Paper

OVERLAP_MM = 4.0
"""The picture goes on this far under the next piece, so that a gap shows no white."""
TITLE_MM = 10.0
CUT_MM = MARGIN_MM + 0.5
"""From the paper's left edge to the cut, whose dashed line must be printed too."""

# Between a seam and a tag's black square: the first that every tag can have. A piece laid 3 mm too
# far then covers only white.
_CLEARANCES_MM = (8.0, 4.0, 0.0)
_NARROWEST_MM = 40.0  # a narrower strip is hard to lay straight

Span = tuple[float, float]


@dataclass(frozen=True)
class Tiling:
    page: Box
    xs_mm: Sequence[float]
    """The mat's west edge, each seam, and its east edge."""
    ys_mm: Sequence[float]
    """The same from north to south."""

    @property
    def columns(self) -> int:
        return len(self.xs_mm) - 1

    @property
    def rows(self) -> int:
        return len(self.ys_mm) - 1

    @cached_property
    def pieces(self) -> list[Box]:
        """On the mat, in reading order."""
        return [
            Box(west, south, east - west, north - south)
            for north, south in pairwise(self.ys_mm)
            for west, east in pairwise(self.xs_mm)
        ]

    def crosses(self, box: Box) -> bool:
        across = any(box.x_mm < x_mm < box.right_mm for x_mm in self.xs_mm[1:-1])
        return across or any(box.y_mm < y_mm < box.top_mm for y_mm in self.ys_mm[1:-1])


def tiling(whole: Box, tags: Sequence[Box], paper: Paper) -> Tiling:
    """Upright or sideways: whichever spares the tags, and then needs fewer pages."""

    def on(page: Box) -> Tiling:
        widest_mm = page.width_mm - CUT_MM - OVERLAP_MM - MARGIN_MM
        tallest_mm = page.height_mm - 2 * MARGIN_MM - TITLE_MM - OVERLAP_MM - RULER_MM
        across = [(tag.x_mm, tag.right_mm) for tag in tags]
        down = [(-tag.top_mm, -tag.y_mm) for tag in tags]
        xs_mm = _cuts((whole.x_mm, whole.right_mm), across, widest_mm)
        ys_mm = _cuts((-whole.top_mm, -whole.y_mm), down, tallest_mm)
        return Tiling(page, xs_mm, [-y_mm for y_mm in ys_mm])

    def drawbacks(tiles: Tiling) -> tuple[bool, bool, int]:
        cut, crowded = (
            any(tiles.crosses(tag.inset(0.01 - clear_mm)) for tag in tags)
            for clear_mm in (0.0, _CLEARANCES_MM[1])
        )
        return cut, crowded, tiles.columns * tiles.rows

    return min(on(paper.page()), on(paper.page(landscape=True)), key=drawbacks)


def _cuts(whole: Span, tags: Sequence[Span], most_mm: float) -> list[float]:
    """Only a tag larger than a page, on a mat of somebody's own design, is ever cut through."""
    tries = []
    for clear_mm in _CLEARANCES_MM:
        cuts = _longest_strips(whole, [(a - clear_mm, b + clear_mm) for a, b in tags], most_mm)
        kept_mm = min((max(a - at, at - b) for at in cuts[1:-1] for a, b in tags), default=clear_mm)
        if clear_mm and kept_mm >= clear_mm - 1e-6:
            tries.append(cuts)
    return min(tries, key=len, default=cuts)


def _longest_strips(whole: Span, avoided: Sequence[Span], most_mm: float) -> list[float]:
    """Making each strip as wide as it can be gives the fewest."""
    start_mm, end_mm = whole
    cuts = [start_mm]
    while end_mm - cuts[-1] > most_mm:
        at_mm = farthest_mm = min(cuts[-1] + most_mm, end_mm - _NARROWEST_MM)
        for low_mm, high_mm in sorted(avoided, reverse=True):
            if low_mm < at_mm < high_mm:
                at_mm = low_mm
        cuts.append(at_mm if at_mm > cuts[-1] + 1 else farthest_mm)
    return [*cuts, end_mm]
