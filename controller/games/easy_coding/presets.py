"""Games that fit a lesson. docs/easy-coding.md has the autoplayed figures behind the targets."""

from collections.abc import Mapping
from typing import NamedTuple

from controller.games.easy_coding.board import STANDARD, Board

ROUND_MINUTES = 4
"""A guess for four players: two minutes to lay the cards, and half a minute for each run."""


class Preset(NamedTuple):
    board: Board
    target: int
    minutes: int
    """The clock. It stops a round short of the lesson, since a round that has begun is finished."""


PRESETS: Mapping[int, Preset] = {
    lesson_minutes: Preset(STANDARD, target, lesson_minutes - ROUND_MINUTES)
    for lesson_minutes, target in {15: 3, 30: 5, 45: 8}.items()
}
