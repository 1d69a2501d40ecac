"""One PDF, drawn in millimetres from each page's bottom left corner."""

import io
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Literal

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas  # type: ignore[attr-defined]

from controller.core.phrase import Phrase
from controller.printing import fonts
from controller.printing.background import stop_if_cancelled
from controller.printing.language import translated
from controller.printing.paper import HEADER_MM, MARGIN_MM, Box, Paper
from controller.printing.tag_shape import BITS, outlines

INK, SOFT_INK, BLACK, WHITE = "#2b2350", "#5b5480", "#000000", "#ffffff"
TAG_WITH_MARGIN = (BITS + 2) / BITS
"""The side of the white square that `Booklet.tag` covers, in tag sizes."""

Sheet = Callable[["Booklet"], None]
"""Begins one page and draws it."""
Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

_SHARE_LEFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_LEADING = 1.2
_INCH_MM = 25.4
_colour = cache(HexColor)  # given a text, reportlab first tries to evaluate it as an expression
_SAVING = threading.Lock()  # reportlab's fonts are shared, and keep a read position


class Booklet:
    """The same calls give the same bytes. Colours are "#rrggbb", and type sizes millimetres."""

    draws_pictures = True

    def __init__(self, paper: Paper, language: str, title: str, *, rulers: bool = True) -> None:
        self.paper, self.language, self._rulers = paper, language, rulers
        self.draws_tags = True
        """While this is off, the place of a tag stays empty."""
        self.pages = 0
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, invariant=True, pageCompression=1, lang=language)
        self.canvas.setTitle(self.say(title))
        self.canvas.setAuthor("floorbots")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.canvas.setViewerPreference("Duplex", "Simplex")

    def say(self, words: object) -> str:
        return translated(words, self.language)

    def page(self, size: Box) -> None:
        """Begin a page with nothing on it."""
        if self.pages:
            self.canvas.showPage()
        self.pages += 1
        self.canvas.setPageSize((size.width_mm * mm, size.height_mm * mm))
        self.canvas.scale(mm, mm)

    def sheet(self, title: str, instruction: str, *, landscape: bool = False) -> Box:
        """Begin a page with a header and any check ruler. Returns the room between them."""
        self.page(self.paper.page(landscape))
        room = self.paper.room(landscape, ruler=self._rulers)
        heading = Box(room.x_mm, room.top_mm + HEADER_MM - 6, room.width_mm, 6)
        self.fit(title, heading, 5, bold=True, align="left")
        self.fit(instruction, Box(room.x_mm, room.top_mm + 1, room.width_mm, 8), 3.3, align="left")
        if self._rulers:
            self.ruler(MARGIN_MM, MARGIN_MM, room.width_mm)
        return room

    def finish(self) -> bytes:
        with _SAVING:
            self.canvas.save()
        return self._file.getvalue()

    @contextmanager
    def at(self, x_mm: float, y_mm: float, turn_deg: float = 0, scale: float = 1) -> Iterator[None]:
        """Draw from another origin, turned anticlockwise. A `clip` ends with this too."""
        self.canvas.saveState()
        self.canvas.translate(x_mm, y_mm)
        self.canvas.rotate(turn_deg)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    def clip(self, box: Box) -> None:
        path = self.canvas.beginPath()
        path.rect(*box)
        self.canvas.clipPath(path, stroke=0)

    def box(
        self,
        box: Box,
        fill: str | None = None,
        stroke: str | None = None,
        pen_mm: float = 0.3,
        radius_mm: float = 0,
        dash_mm: float = 0,
    ) -> None:
        with self._pen(fill, stroke, pen_mm, dash_mm):
            if radius_mm:
                self.canvas.roundRect(*box, radius_mm, stroke=bool(stroke), fill=bool(fill))
            else:
                self.canvas.rect(*box, stroke=bool(stroke), fill=bool(fill))

    def line(
        self, points: Iterable[Point], colour: str = INK, pen_mm: float = 0.3, dash_mm: float = 0
    ) -> None:
        with self._pen(None, colour, pen_mm, dash_mm):
            self._path([points], closed=False, fill=False, stroke=True)

    def polygon(
        self,
        points: Iterable[Point],
        fill: str | None = None,
        stroke: str | None = None,
        pen_mm: float = 0.3,
    ) -> None:
        with self._pen(fill, stroke, pen_mm, 0):
            self._path([points], closed=True, fill=bool(fill), stroke=bool(stroke))

    def tag(
        self, tag: int, x_mm: float, y_mm: float, size_mm: float, heading_deg: float = 90.0
    ) -> None:
        """By its centre and the side of its black square. Its top edge faces the heading."""
        if not self.draws_tags:
            return
        with self.at(x_mm, y_mm, heading_deg - 90, size_mm / BITS):
            self.box(Box.around(0, 0, BITS + 2, BITS + 2), WHITE)
            self.canvas.translate(-BITS / 2, -BITS / 2)
            self.canvas.setFillGray(0)  # black toner alone, where a mixture might blur
            self._path(outlines(tag), closed=True, fill=True, stroke=False)

    def cut(self, *points: Point, colour: str = INK, pen_mm: float = 0.4) -> None:
        self.line(points, colour, pen_mm)

    def fold(self, *points: Point) -> None:
        self.line(points, SOFT_INK, 0.3, dash_mm=1.5)

    def cut_marks(self, box: Box, length_mm: float) -> None:
        """Short lines that continue each edge beyond its corners."""
        for x_mm, across in (box.x_mm, -1), (box.right_mm, 1):
            for y_mm, up in (box.y_mm, -1), (box.top_mm, 1):
                self.line(
                    [(x_mm + across / 2, y_mm), (x_mm + across * length_mm, y_mm)], BLACK, 0.2
                )
                self.line([(x_mm, y_mm + up / 2), (x_mm, y_mm + up * length_mm)], BLACK, 0.2)

    def ruler(self, x_mm: float, y_mm: float, width_mm: float) -> None:
        """100 mm above a line and 4 inches below it, then what they are for; 7 mm high."""
        with self.at(x_mm + 0.1, y_mm + 3.5):
            self.line([(0, 0), (4 * _INCH_MM, 0)], BLACK, 0.2)
            for along_mm in range(0, 101, 5):
                height_mm = 3.2 if along_mm % 50 == 0 else 2 if along_mm % 10 == 0 else 1
                self.line([(along_mm, 0), (along_mm, height_mm)], BLACK, 0.2)
            for quarter in range(17):
                tick_mm, depth_mm = quarter * _INCH_MM / 4, 1 if quarter % 4 else 3.2
                self.line([(tick_mm, 0), (tick_mm, -depth_mm)], BLACK, 0.2)
            self.text("100 mm", 102.6, 0.9, 2.8, align="left")
            self.text("4 in", 102.6, -2.8, 2.8, align="left")
            advice = Phrase("Print at 100% (actual size), then check this ruler with a real one.")
            self.fit(advice, Box(115, -3.5, width_mm - 115.1, 7), 2.8, align="left")

    def text(
        self,
        words: str,
        x_mm: float,
        y_mm: float,
        size_mm: float,
        *,
        bold: bool = False,
        colour: str = INK,
        align: Align = "centre",
    ) -> None:
        """One line, by its baseline."""
        said = self.say(words)
        x_mm -= _SHARE_LEFT[align] * fonts.width_mm(said, size_mm, bold)
        with self._pen(colour, None, 0, 0):
            line = self.canvas.beginText(x_mm, y_mm)
            for font, stretch in fonts.runs(said, bold):
                line.setFont(font, size_mm)
                line.textOut(stretch)
            self.canvas.drawText(line)

    def fit(
        self,
        words: str,
        box: Box,
        size_mm: float,
        *,
        bold: bool = False,
        colour: str = INK,
        align: Align = "centre",
    ) -> None:
        """Wrapped, and made smaller than `size_mm` until it fits; halfway up the box."""
        said = self.say(words)
        while True:
            lines = _wrapped(said, box.width_mm, size_mm, bold)
            widest_mm = max(fonts.width_mm(line, size_mm, bold) for line in lines)
            height_mm = size_mm * (1 + _LEADING * (len(lines) - 1))
            if (widest_mm <= box.width_mm and height_mm <= box.height_mm) or size_mm < 0.5:
                break
            size_mm *= 0.95
        x_mm = box.x_mm + _SHARE_LEFT[align] * box.width_mm
        y_mm = box.centre[1] + (height_mm - size_mm - fonts.CAPITAL_HEIGHT * size_mm) / 2
        for line in lines:
            self.text(line, x_mm, y_mm, size_mm, bold=bold, colour=colour, align=align)
            y_mm -= _LEADING * size_mm

    @contextmanager
    def _pen(
        self, fill: str | None, stroke: str | None, pen_mm: float, dash_mm: float
    ) -> Iterator[None]:
        stop_if_cancelled()  # here, since even one page can take seconds
        self.canvas.saveState()
        if fill:
            self.canvas.setFillColor(_colour(fill))
        if stroke:
            self.canvas.setStrokeColor(_colour(stroke))
            self.canvas.setLineWidth(pen_mm)
            self.canvas.setLineJoin(1)
        if dash_mm:
            self.canvas.setDash([dash_mm, dash_mm])
        yield
        self.canvas.restoreState()

    def _path(
        self, parts: Iterable[Iterable[Point]], closed: bool, fill: bool, stroke: bool
    ) -> None:
        path = self.canvas.beginPath()
        for first, *rest in parts:
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            if closed:
                path.close()
        self.canvas.drawPath(path, stroke=stroke, fill=fill, fillMode=FILL_NON_ZERO)


def _wrapped(text: str, width_mm: float, size_mm: float, bold: bool) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ")
        for word in words:
            if fonts.width_mm(f"{line} {word}", size_mm, bold) <= width_mm:
                line = f"{line} {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    return lines
