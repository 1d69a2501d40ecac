"""What happened, as values. These events are common to all games; each game adds its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar

from controller.games.errors import listed
from controller.games.grid import Cell, Facing
from controller.games.notation import as_json, type_name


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
    def sentence(self) -> str:
        """In plain English, for children. The fields say enough to word it in any language."""
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        return {"type": type_name(type(self)), **as_json(self)}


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
    faces_the_way: ClassVar[bool] = False
    """True in a subclass for games without facing: the robot turns to `to` first, and stays so."""

    def sentence(self) -> str:
        if self.pushed_by is not None:
            return f"{self.pushed_by} pushed {self.player} to {self.to}"
        return f"{self.player} moved to {self.to}"


@dataclass(frozen=True)
class Turned(PlayerEvent):
    facing: Facing

    def sentence(self) -> str:
        return f"{self.player} turned to face {self.facing}"


@dataclass(frozen=True)
class Placed(PlayerEvent):
    """Put somewhere by the facilitator's correction, not by a move."""

    cell: Cell
    facing: Facing

    def sentence(self) -> str:
        return f"{self.player} was put on {self.cell}, facing {self.facing}"


@dataclass(frozen=True)
class Entered(PlayerEvent):
    """Came onto the board, from wherever it was waiting."""

    cell: Cell
    facing: Facing

    def sentence(self) -> str:
        return f"{self.player} starts on {self.cell}"


@dataclass(frozen=True)
class Left(PlayerEvent):
    """Is off the board from now on, and in nobody's way."""

    def sentence(self) -> str:
        return f"{self.player} leaves the board"


@dataclass(frozen=True)
class HandedOver(PlayerEvent):
    """Another child of the team is its robot from now on; `to` is None if the team has no rota."""

    to: str | None

    def sentence(self) -> str:
        if self.to is None:
            return f"{self.player} picks its next robot"
        return f"{self.to} is {self.player}'s next robot"


@dataclass(frozen=True)
class ScoreCorrected(PlayerEvent):
    score: int

    def sentence(self) -> str:
        return f"{self.player}'s score was set to {self.score}"


@dataclass(frozen=True)
class Ready(PlayerEvent):
    """A programme was handed in. Its blocks stay secret until the round begins."""

    def sentence(self) -> str:
        return f"{self.player} is ready"


@dataclass(frozen=True)
class RoundBegan(Event):
    """Everyone is ready. The programmes are in this round's order of play."""

    round: int
    programmes: Mapping[str, tuple[str, ...]]

    def sentence(self) -> str:
        return f"Round {self.round} begins"


@dataclass(frozen=True)
class TurnBegan(PlayerEvent):
    """Slots count from 1."""

    slot: int
    block: str

    def sentence(self) -> str:
        return f"{self.player}'s block {self.slot}: {self.block}"


@dataclass(frozen=True)
class CardTurnBegan(TurnBegan):
    """In a game of cards. Only the words differ, so it is stored as any other turn."""

    def sentence(self) -> str:
        return f"{self.player}'s card {self.slot}: {self.block}"

    def to_json(self) -> dict[str, Any]:
        return TurnBegan(self.player, self.slot, self.block).to_json()


@dataclass(frozen=True)
class RoundEnded(Event):
    round: int

    def sentence(self) -> str:
        return f"Round {self.round} is over"


@dataclass(frozen=True)
class LastRound(Event):
    """Time ran out during a round, which is still played to its end."""

    def sentence(self) -> str:
        return "Time is up: this is the last round"


class Ending(StrEnum):
    TARGET = "target"
    CLEARED = "cleared"
    ROUNDS = "rounds"
    TIME = "time"
    STOPPED = "stopped"


@dataclass(frozen=True)
class GameEnded(Event):
    winners: tuple[str, ...]
    why: Ending

    def sentence(self) -> str:
        why = {
            Ending.TARGET: "The target has been reached",
            Ending.CLEARED: "Nothing is left to collect",
            Ending.ROUNDS: "That was the last round",
            Ending.TIME: "Time is up",
            Ending.STOPPED: "The game ends here",
        }[self.why]
        return f"{why}: {listed(self.winners)} {'wins' if len(self.winners) == 1 else 'win'}"
