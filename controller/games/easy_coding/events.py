"""What can happen in Easy Coding, beside the events of every game."""

from dataclasses import dataclass
from enum import StrEnum

from controller.games.errors import listed
from controller.games.events import Cue, Event, Moved, PlayerEvent
from controller.games.grid import Cell


def cards_in_words(cost: int) -> str:
    return "1 card" if cost == 1 else f"{cost} cards"


@dataclass(frozen=True)
class MissionPlaced(PlayerEvent):
    def sentence(self) -> str:
        return f"{self.player} placed the mission"


@dataclass(frozen=True)
class MissionBegan(Event):
    animal: str
    start: Cell
    goal: Cell
    via: tuple[Cell, ...]

    def sentence(self) -> str:
        through = f" through {listed(map(str, self.via))}" if self.via else ""
        return f"The way leads from {self.start}{through} to the {self.animal} on {self.goal}"


@dataclass(frozen=True)
class Stepped(Moved):
    faces_the_way = True


@dataclass(frozen=True)
class PassedThrough(PlayerEvent):
    """For the first time in this run."""

    cell: Cell
    cue = Cue.COLLECT

    def sentence(self) -> str:
        return f"{self.player} passed through {self.cell}"


@dataclass(frozen=True)
class Arrived(PlayerEvent):
    cost: int
    cue = Cue.SCORE

    def sentence(self) -> str:
        return f"{self.player} reached the animal with {cards_in_words(self.cost)}"


class Mishap(StrEnum):
    EDGE = "edge"
    OBSTACLE = "obstacle"
    ELSEWHERE = "elsewhere"
    """The cards ran out away from the animal."""
    SKIPPED = "skipped"
    """They ran out on the animal, with a pass-through cell left out."""


@dataclass(frozen=True)
class Failed(PlayerEvent):
    slot: int
    card: str
    why: Mishap
    cell: Cell
    """The last good cell."""
    unvisited: tuple[Cell, ...]
    cue = Cue.BLOCKED

    def sentence(self) -> str:
        card = f"{self.player}'s card {self.slot} ({self.card})"
        match self.why:
            case Mishap.EDGE:
                return f"{card} would lead off the board"
            case Mishap.OBSTACLE:
                return f"{card} would lead into an obstacle"
            case Mishap.ELSEWHERE:
                return f"{card} was the last, and the animal is not on {self.cell}"
        return f"{card} was the last, and the way left out {listed(map(str, self.unvisited))}"


@dataclass(frozen=True)
class LaidNothing(PlayerEvent):
    """An empty programme has no turns, so the player never comes onto the board."""

    def sentence(self) -> str:
        return f"{self.player} laid no cards"


@dataclass(frozen=True)
class RosetteEarned(PlayerEvent):
    cost: int
    score: int

    def sentence(self) -> str:
        return f"{self.player} earns a rosette, and has {self.score}"


@dataclass(frozen=True)
class NoRosette(Event):
    best: int | None
    """The cost that `needs_best` asked for in vain. None if nobody arrived."""

    def sentence(self) -> str:
        if self.best is None:
            return "Nobody solved the mission, so there is no rosette"
        return f"It can be done with {cards_in_words(self.best)}, so there is no rosette"
