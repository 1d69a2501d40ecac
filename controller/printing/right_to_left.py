"""Hebrew and Arabic names in the order and shapes in which they are drawn, from left to right."""

import re
import unicodedata
from functools import cache

_STRETCH = re.compile(r"[\u0590-\u06ff]+(?:[ -]+[\u0590-\u06ff]+)*")
_LAM_ALEF = re.compile(r"\u0644[\u0622\u0623\u0625\u0627]|.")


def as_drawn(text: str) -> str:
    """Vowel points are left out, as they usually are in writing."""
    return _STRETCH.sub(lambda stretch: _joined(stretch[0])[::-1], text)


def _joined(word: str) -> str:
    letters = _LAM_ALEF.findall("".join(it for it in word if not unicodedata.combining(it)))
    forms, shaped, joined = _forms(), [], False
    for letter, following in zip(letters, [*letters[1:], ""], strict=False):
        joins = ("initial", letter) in forms and ("final", following) in forms
        form = ("isolated", "initial", "final", "medial")[2 * joined + joins]
        shaped.append(forms.get((form, letter), letter))
        joined = joins
    return "".join(shaped)


@cache
def _forms() -> dict[tuple[str, str], str]:
    """Unicode's own table: each presentation form says which letter and position it stands for."""
    forms = {}
    for shape in map(chr, [*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD)]):
        if parts := unicodedata.decomposition(shape).split():
            letters = "".join(chr(int(code, 16)) for code in parts[1:])
            forms[parts[0].strip("<>"), letters] = shape
    return forms
