"""The colour and the emblem of each seat, which are the same on the screen and on paper."""

from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import NamedTuple

from controller.core.phrase import Phrase


class SeatColour(NamedTuple):
    word: Phrase
    ink: str
    """Its shade on the screen and on paper."""
    lamp: tuple[int, int, int]
    """Its shade in a robot's lamp."""


SEAT_COLOURS: Mapping[str, SeatColour] = {
    "red": SeatColour(Phrase("colour|Red"), "#e5484d", (230, 40, 40)),
    "blue": SeatColour(Phrase("colour|Blue"), "#3b82f6", (40, 100, 240)),
    "green": SeatColour(Phrase("colour|Green"), "#2fae60", (30, 170, 70)),
    "gold": SeatColour(Phrase("colour|Gold"), "#f0b400", (240, 180, 0)),
    "purple": SeatColour(Phrase("colour|Purple"), "#a259d9", (150, 60, 210)),
    "orange": SeatColour(Phrase("colour|Orange"), "#f58220", (245, 120, 20)),
    "pink": SeatColour(Phrase("colour|Pink"), "#f472b6", (245, 100, 180)),
    "yellow": SeatColour(Phrase("colour|Yellow"), "#f2d90a", (240, 220, 0)),
}
"""In the order that they are given out."""

EMBLEMS = (
    "star", "heart", "moon", "diamond", "clover", "fish", "crown", "shield", "note", "cloud", "paw",
)  # fmt: skip
"""Symbols of the sheet `robots`, which tell seats apart without their colours. Their number is a
prime, so that no pair of colour and emblem repeats within a class."""


def colour_of_picture(picture: int) -> str:
    """A child's picture is the emblem of that number on this colour."""
    return list(SEAT_COLOURS)[picture % len(SEAT_COLOURS)]


def paled(ink: str, share: float) -> str:
    """This share of a colour, on white."""
    channels = bytes.fromhex(ink.removeprefix("#"))
    return "#" + bytes(round(255 - share * (255 - it)) for it in channels).hex()


def seat_colours(
    players: Iterable[str], assignment: Mapping[str, str], robot_colours: Mapping[str, str]
) -> dict[str, str]:
    """A player with a robot of their own has its colour; the others share out the rest."""
    robots = list(assignment.values())
    own = {
        player: robot_colours[robot]
        for player, robot in assignment.items()
        if robots.count(robot) == 1 and robot_colours.get(robot) in SEAT_COLOURS
    }
    return share_out(players, own)


def share_out(names: Iterable[str], own: Mapping[str, str]) -> dict[str, str]:
    """A colour for each name: its `own`, or the next that nobody has."""
    spare = cycle([it for it in SEAT_COLOURS if it not in own.values()] or SEAT_COLOURS)
    return {name: own.get(name) or next(spare) for name in names}
