"""A tag36h11 as outlines, so that no viewer or printer can leave a hairline between two bits."""

from collections import defaultdict
from functools import cache

import cv2

BITS = 8
"""Along a side of the black square. The white margin is one more on each side."""

Corner = tuple[int, int]


@cache
def outlines(tag: int) -> list[list[Corner]]:
    """Closed loops in bits from the upright tag's bottom left, with the black on their left."""
    family = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h11)
    picture = cv2.aruco.generateImageMarker(family, tag, BITS)
    # OpenCV draws this family turned by 180 degrees, so its rows run up and its columns left.
    black = [(x, y) for x in range(BITS) for y in range(BITS) if not picture[y, BITS - 1 - x]]
    edges = set()
    for x, y in black:
        square = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        edges |= set(zip(square, square[1:] + square[:1], strict=True))
    onward: defaultdict[Corner, list[Corner]] = defaultdict(list)
    for start, end in sorted(edges):
        if (end, start) not in edges:
            onward[start].append(end)
    loops = []
    for start in sorted(onward):
        loop, corner = [], start
        while onward[corner]:
            loop.append(corner := onward[corner].pop())
        if loop:
            loops.append(loop)
    return loops
