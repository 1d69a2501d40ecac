"""What happened, as values. These events are common to all games; each game adds its own."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from controller.games.grid import Cell, Facing


class Cue(StrEnum):
    """Something that a robot cannot really do, and shows with its light and buzzer instead."""

    COLLECT = "collect"
    UNLOAD = "unload"
    LASER = "laser"
    BLOCKED = "blocked"
    HIT = "hit"
    SCORE = "score"


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class PlayerEvent(Event):
    player: str
    cue: ClassVar[Cue | None] = None


@dataclass(frozen=True)
class Moved(PlayerEvent):
    """To the next cell, facing kept. `to` is always free: a pushed line moves farthest first."""

    origin: Cell
    to: Cell
    pushed_by: str | None = None


@dataclass(frozen=True)
class Turned(PlayerEvent):
    facing: Facing


@dataclass(frozen=True)
class Placed(PlayerEvent):
    """Put somewhere by the facilitator's correction, not by a move."""

    cell: Cell
    facing: Facing
