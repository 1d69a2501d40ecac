"""Labels in any script that this computer has a font for. OpenCV's own text is Latin only."""

from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from vision.sightings import Image

BGR = tuple[int, int, int]

# The usual fonts of Linux, Windows and macOS; Pillow looks for them in the system's folders.
_FONT_FILES = (
    "DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "NotoSansCJK-Bold.ttc", "FreeSerif.ttf",
    "segoeuib.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf",
    "Arial Bold.ttf", "Arial Unicode.ttf",
)  # fmt: skip
_LONGEST_TEXT = 300


def draw_label(
    picture: Image, text: str, centre: tuple[float, float], size_px: float, colour: BGR,
    widest_px: float,
) -> None:  # fmt: skip
    """Text on a rounded plate, kept inside the picture, and shrunk or cut short to fit."""
    height, width = picture.shape[:2]
    text = " ".join("".join(c if c.isprintable() else " " for c in text[:_LONGEST_TEXT]).split())
    if not text:
        return
    plate = _plate(text, max(round(size_px), 8), tuple(colour), int(min(widest_px, width)))
    paint, clear = (layer[:height, :width] for layer in plate)
    rows, columns = paint.shape[:2]
    left = int(min(max(centre[0] - columns / 2, 0), width - columns))
    top = int(min(max(centre[1] - rows / 2, 0), height - rows))
    lay_over(picture[top : top + rows, left : left + columns], paint, clear)


def lay_over(under: Image, paint: Image, clear: Image) -> None:
    """`paint` is added to each colour of a pixel, and `clear` is how much of it stays, of 255."""
    cv2.add(paint, cv2.multiply(under, clear, under, scale=1 / 255), under)


@lru_cache(maxsize=128)
def _plate(text: str, size_px: int, colour: BGR, widest_px: int) -> tuple[Image, Image]:
    """As `lay_over` takes it."""
    file = min(_installed_fonts(), key=lambda file: sum(_lacks(file, c) for c in set(text)))
    needed_px = _font(file, size_px).getlength(text) + size_px
    size_px = max(round(size_px * min(max(widest_px / needed_px, 0.6), 1.0)), 1)
    font = _font(file, 2 * size_px)  # it is drawn at twice the size, for smooth corners
    while len(text) > 2 and font.getlength(text) / 2 + size_px > 1.05 * widest_px:
        text = text[:-2] + "…"
    width, height = round(font.getlength(text) / 2) + size_px, round(1.5 * size_px)
    plate = Pillow.new("RGBA", (2 * width, 2 * height), (*colour, 0))
    pen = ImageDraw.Draw(plate)
    pen.rounded_rectangle((0, 0, 2 * width - 1, 2 * height - 1), 0.9 * size_px, (*colour, 240))
    pale = 0.11 * colour[0] + 0.59 * colour[1] + 0.3 * colour[2] > 150
    pen.text((width, height), text, (30, 30, 30) if pale else (255, 255, 255), font, "mm")
    layers = np.asarray(plate.reduce(2).convert("RGBa"))
    return layers[..., :3].copy(), np.dstack([255 - layers[..., 3]] * 3)


@cache
def _installed_fonts() -> list[str | None]:
    """None stands for Pillow's own font, which is always there."""
    found: list[str | None] = []
    for file in _FONT_FILES:
        try:
            found.append(str(ImageFont.truetype(file).path))
        except OSError:
            continue
    return [*found, None]


@lru_cache(maxsize=64)
def _font(file: str | None, size_px: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(file, size_px) if file else ImageFont.load_default(size_px)


@lru_cache(maxsize=4096)
def _lacks(file: str | None, character: str) -> bool:
    """A font draws what it lacks as it draws a character that no font has."""
    font = _font(file, 16)
    return character != " " and bytes(font.getmask(character)) == bytes(font.getmask("\uffff"))
