"""The order in which letters are drawn, and the font of each.

Ours has Latin, Greek and Cyrillic. Other scripts come from the computer's own fonts.
"""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, groupby
from pathlib import Path

from arabic_reshaper import ArabicReshaper
from bidi import get_display
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

CAPITAL_HEIGHT = 0.66
"""As a share of the type's size."""

_STAND_IN = "?"
# TrueType outlines only: reportlab cannot embed the other kind, which rules out Noto CJK.
_SYSTEM_FONTS = (
    *(
        Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts", name)
        for name in ("arial.ttf", "msyh.ttc", "malgun.ttf", "ebrima.ttf", "seguisym.ttf")
    ),
    Path("/System/Library/Fonts/Supplemental/Arial Unicode.ttf"),
    Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
    Path("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"),
    Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"),
)
# From Syriac to Myanmar, and Khmer: letters are joined or reordered, which reportlab does not do.
_SHAPED = (range(0x0700, 0x10A0), range(0x1780, 0x1800))
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u06ff\ufb1d-\ufdff\ufe70-\ufefc]")
_VOWEL_POINT = re.compile(r"[\u0591-\u05c7]")
# Few fonts have the ligatures for whole words.
_RESHAPER = ArabicReshaper({"ARABIC LIGATURE ALLAH": False})


@lru_cache(maxsize=1000)  # fitting words into a box measures them many times; a mat has 676 names
def runs(text: str, bold: bool) -> tuple[tuple[str, str], ...]:
    """Each stretch of the text with the name of its font. What none can draw becomes a "?"."""
    own = _own(bold)
    letters = (
        (font, letter) if (font := _font_for(letter, bold)) else (own, _STAND_IN)
        for letter in _visible(text)
    )
    return tuple(
        (font.fontName, "".join(letter for _, letter in stretch))
        for font, stretch in groupby(letters, key=lambda pair: pair[0])
    )


def width_mm(text: str, size_mm: float, bold: bool = False) -> float:
    return sum(stringWidth(stretch, font, size_mm) for font, stretch in runs(text, bold))


def can_print(text: str) -> bool:
    return all(_font_for(letter, bold=False) for letter in _visible(text))


def isolated(name: str) -> str:
    """Marked so that it keeps its own direction in a sentence, and takes no neighbour with it."""
    if not _RIGHT_TO_LEFT.search(name):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def as_drawn(line: str) -> str:
    """Hebrew and Arabic joined, from left to right, and as usual without vowel points."""
    if not _RIGHT_TO_LEFT.search(line):
        return line
    bare = _VOWEL_POINT.sub(lambda it: "" if unicodedata.combining(it[0]) else it[0], line)
    return str(get_display(_RESHAPER.reshape(bare)))


def _visible(text: str) -> Iterator[str]:
    for letter in as_drawn(unicodedata.normalize("NFC", text)):
        if unicodedata.category(letter) == "Zs":
            yield " "
        elif unicodedata.category(letter) != "Cf" and letter != "\N{VARIATION SELECTOR-16}":
            yield letter


@cache
def _font_for(letter: str, bold: bool) -> TTFont | None:
    if any(ord(letter) in script for script in _SHAPED):
        return None
    fonts = chain([_own(bold)], filter(None, map(_system, _SYSTEM_FONTS)))
    return next((it for it in fonts if it.face.charToGlyph.get(ord(letter))), None)


@cache
def _own(bold: bool) -> TTFont:
    name = f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf"
    return _registered(Path(str(files("font_source_sans_pro") / "files" / name)))


@cache
def _system(path: Path) -> TTFont | None:
    with suppress(Exception):  # a damaged or unembeddable font fails in many ways
        return _registered(path) if path.is_file() else None
    return None


def _registered(path: Path) -> TTFont:
    font = TTFont(path.stem, str(path))
    registerFont(font)
    return font
