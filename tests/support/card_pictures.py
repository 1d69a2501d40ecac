"""Cards and panels, cut from the real PDFs and laid by hand, for `card_camera` to photograph.

    photograph(panel("main", 0, {"main": ["forward", None, "left"]}), seed=3)
    photograph(side_by_side(*programme("easy-coding", 1, ["up 2", "left"]), go()))

A scene is a list of `Thing`s, the lowest first, so scenes add up. Places are complex: x + iy in
millimetres, with y up. Turns are anticlockwise.
"""

import cmath
import math
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import cv2
import numpy as np

from controller.printing.game_box import box_documents
from controller.printing.mats.picture import MatPicture
from controller.printing.mats.whole import one_sheet
from controller.printing.order import Order
from controller.web.planning import read_plan
from tests.support.all_cards import LAYOUTS, card
from tests.support.paper import printed, tags_on

PX_PER_MM = 3.0
NAMES = ("Ada", "Ben", "Cleo", "Dev")
ARROWS = ("up", "right", "down", "left")
_SKINS_BGR = (150, 180, 230), (100, 140, 190), (45, 65, 100)


@dataclass(frozen=True, eq=False)
class Thing:
    image: np.ndarray
    """BGRA."""
    at: complex = 0j
    turn_deg: float = 0.0
    px_per_mm: float = PX_PER_MM

    @property
    def corners(self):
        rows, columns = np.divide(self.image.shape[:2], 2 * self.px_per_mm)
        upright = np.array([-1, 1, 1, -1]) * columns + 1j * np.array([1, 1, -1, -1]) * rows
        return self.at + upright * _turn(self.turn_deg)


def moved(scene, by=0j, turn_deg=0.0):
    """Turned about the origin, then shifted."""
    return [
        replace(it, at=it.at * _turn(turn_deg) + by, turn_deg=it.turn_deg + turn_deg)
        for it in scene
    ]


def side_by_side(*scenes, across=None, gap_mm=15.0):
    """In rows, about the origin."""
    across = across or math.ceil(math.sqrt(len(scenes)))
    laid, top_mm = [], 0.0
    for first in range(0, len(scenes), across):
        left_mm, row = 0.0, scenes[first : first + across]
        for scene in row:
            low, high = _bounds(scene)
            laid += moved(scene, complex(left_mm - low.real, top_mm - high.imag))
            left_mm += (high - low).real + gap_mm
        top_mm = _bounds(laid)[0].imag - gap_mm
    return moved(laid, -sum(_bounds(laid)) / 2)


def loose(game, kind, name, at=0j, turn_deg=0.0):
    """One card, as `all_cards.card` names it, with its middle at a place."""
    it = card(game, kind, name)
    return [Thing(_cut_out(game or "polygon", "cards.pdf", it.spot, it.shape[:2]), at, turn_deg)]


def go(at=0j, turn_deg=0.0):
    return loose(None, "go", "go", at, turn_deg)


def place_of(layout, part, number):
    """The middle of a slot, counted from 1, on a panel that has not been moved."""
    slot = next(it for it in LAYOUTS[layout].slots if it.where == (part, number))
    return complex(slot.spot.x_mm, slot.spot.y_mm)


def panel(layout, seat, parts=None, rng=None, slip_mm=2.0, slip_deg=4.0):
    """`parts` has names for each part's slots, with None for a gap. Arrows are up, right and so on.

    With an `rng` the cards are crooked: the slips are standard deviations, cut off at 2.5.
    """
    plan = LAYOUTS[layout]
    corners, size_mm = plan.corners(seat), (plan.width_mm + 8, plan.height_mm + 8)
    scene = [Thing(_cut_out(plan.game, "panels.pdf", corners[0], size_mm, corners[1]))]
    for part, names in (parts or {}).items():
        slots = [it for it in plan.slots if it.where.part == part]
        for slot, name in zip(slots[: len(names)], names, strict=True):
            if name is None:
                continue
            x, y, turn = (max(-2.5, min(2.5, rng.gauss())) if rng else 0 for _ in range(3))
            at = place_of(layout, part, slot.where.number) + slip_mm * complex(x, y)
            if part == "arrow":
                turn_deg = slip_deg * turn - 90 * ARROWS.index(name)
                scene += loose(plan.game, part, part, at, turn_deg)
            else:
                kind = part if part in ("event", "number") else "block"
                scene += loose(plan.game, kind, str(name), at, slip_deg * turn)
    return scene


def programme(game, seat, blocks, rng=None, numbered=None):
    """A scene for each sheet that it takes. Blocks are spelt as in a game file, such as "up 3"."""
    if game != "easy-coding":
        return [panel("main" if game == "polygon" else "team", seat, {"main": blocks}, rng)]
    lines = [[*(it.split() if it else [None]), None][:2] for it in blocks]
    if numbered is None:
        numbered = any(count for _, count in lines)
    name, room = ("numbered", 8) if numbered else ("arrows", 16)
    sheets = []
    for layout, some in (name, lines[:room]), (f"more-{name}", lines[room:]):
        parts = {"arrow": [it[0] for it in some], "number": [it[1] for it in some if numbered]}
        if some or not sheets:
            sheets.append(panel(layout, seat, parts, rng))
    return sheets


def hand(at, turn_deg=0.0, rng=None):
    """A child's, with its palm over a place. Unturned, its arm comes from below."""
    image = np.zeros((300, 130, 4), np.uint8)
    skin = (*(rng or Random(0)).choice(_SKINS_BGR), 255)
    image[..., :3] = skin[:3]
    cv2.ellipse(image, (65, 150), (36, 42), 0, 0, 360, skin, -1, cv2.LINE_AA)
    cv2.line(image, (65, 170), (65, 270), skin, 46, cv2.LINE_AA)
    for tip in (12, 125), (32, 68), (58, 56), (84, 62), (108, 84):
        cv2.line(image, (35 + tip[0] // 2, 145), tip, skin, 14, cv2.LINE_AA)
    return [Thing(image, at, turn_deg, 1.0)]


def mat(order):
    """An `Order`'s printed mat, with A1's outer corner at the origin like `order.table.mat`."""
    picture, px_per_mm = MatPicture.of(order), 1.0
    whole, page = picture.whole, next(printed(one_sheet(order, picture).render(), px_per_mm))
    image = page[20 : 20 + round(whole.height_mm), 20 : 20 + round(whole.width_mm)]
    return [Thing(cv2.cvtColor(image, cv2.COLOR_BGR2BGRA), complex(*whole.centre), 0, px_per_mm)]


def _turn(turn_deg):
    return cmath.rect(1, math.radians(turn_deg))


def _bounds(scene):
    points = np.concatenate([it.corners for it in scene])
    xs, ys = points.real, points.imag
    return complex(xs.min(), ys.min()), complex(xs.max(), ys.max())


@cache
def _pdf(game, file_name):
    """From a kit that has every card and panel of its game."""
    names = NAMES if file_name == "panels.pdf" else NAMES[:2]
    if (game, file_name) == ("program-people", "panels.pdf"):
        names = (*NAMES, "Eve")
    plan = {"game": game, "players": [{"name": it} for it in names]}
    plans = [plan | {"level": 3} if game == "polygon" else plan]
    if game == "program-people":
        plans = [plan | {"rules": {"deck": {"forward 3": 2}}}]
    if game == "easy-coding":
        plan |= {"board": {"size": "8x8"}, "rules": {"placed_by_players": True}}
        plans = [plan | {"level": level} for level in ("challenge", "basic")]
    kits = (box_documents(Order(read_plan(it))) for it in plans)
    documents = (it for kit in kits for it in kit if it.file_name == file_name)
    return [], (page for it in documents for page in printed(it.render(), PX_PER_MM))


def _pages(game, file_name):
    """Each with its tags. None is drawn before it is needed, or twice."""
    drawn, rest = _pdf(game, file_name)
    yield from drawn
    for page in rest:
        drawn.append((page, dict(tags_on(page[::2, ::2].copy(), PX_PER_MM / 2))))
        yield drawn[-1]


@cache
def _cut_out(game, file_name, spot, size_mm, other=None):
    page, tags = next(
        it for it in _pages(game, file_name) if {spot.tag, (other or spot).tag} <= set(it[1])
    )
    middle = (tags[spot.tag].mean(axis=0) - (spot.x_mm, -spot.y_mm)) * PX_PER_MM - 1
    size_px = tuple(round(it * PX_PER_MM) for it in size_mm)
    return cv2.cvtColor(cv2.getRectSubPix(page, size_px, tuple(middle)), cv2.COLOR_BGR2BGRA)
