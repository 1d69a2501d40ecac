"""What can happen in Polygon, beside the events of every game."""

from dataclasses import dataclass
from enum import StrEnum

from controller.games.events import Cue, PlayerEvent
from controller.games.grid import Cell
from controller.games.polygon.pieces import Block, Item, Sensor


class Barrier(StrEnum):
    OBSTACLE = "obstacle"
    EDGE = "edge"


@dataclass(frozen=True)
class Blocked(PlayerEvent):
    barrier: Barrier
    pushing: tuple[str, ...]
    """The robots between the player and the barrier, nearest first."""
    cue = Cue.BLOCKED

    def sentence(self) -> str:
        what = "an obstacle" if self.barrier is Barrier.OBSTACLE else "the edge of the board"
        action = f"push {self.pushing[0]}" if self.pushing else "move"
        return f"{self.player} could not {action}: {what} is in the way"


@dataclass(frozen=True)
class Waited(PlayerEvent):
    def sentence(self) -> str:
        return f"{self.player} waited"


@dataclass(frozen=True)
class Collected(PlayerEvent):
    item: Item
    cell: Cell
    bay: str
    cue = Cue.COLLECT

    def sentence(self) -> str:
        return f"{self.player} collected {self.item.phrase} into bay {self.bay}"


@dataclass(frozen=True)
class NothingToCollect(PlayerEvent):
    cell: Cell

    def sentence(self) -> str:
        return f"{self.player} could not collect: there is nothing on {self.cell}"


@dataclass(frozen=True)
class BaysFull(PlayerEvent):
    def sentence(self) -> str:
        return f"{self.player} could not collect: all three bays are full"


@dataclass(frozen=True)
class Unloaded(PlayerEvent):
    """The item lies on the cell, unless Scored follows."""

    item: Item
    cell: Cell
    bay: str
    cue = Cue.UNLOAD

    def sentence(self) -> str:
        return f"{self.player} unloaded {self.item.phrase} on {self.cell}"


@dataclass(frozen=True)
class BayEmpty(PlayerEvent):
    bay: str

    def sentence(self) -> str:
        return f"{self.player} could not unload: bay {self.bay} is empty"


@dataclass(frozen=True)
class Scored(PlayerEvent):
    item: Item
    score: int
    cue = Cue.SCORE

    def sentence(self) -> str:
        deed = "planted a flower" if self.item is Item.FLOWER else "earned a coin"
        return f"{self.player} {deed} and now has {self.score}"


@dataclass(frozen=True)
class Dropped(PlayerEvent):
    """Lost to a push or a laser."""

    item: Item
    cell: Cell
    bay: str
    cue = Cue.UNLOAD

    def sentence(self) -> str:
        return f"{self.player} dropped {self.item.phrase} on {self.cell}"


@dataclass(frozen=True)
class LaserFired(PlayerEvent):
    beam: tuple[Cell, ...]
    energy: int
    """What is left."""
    cue = Cue.LASER

    def sentence(self) -> str:
        return f"{self.player} fired the laser"


@dataclass(frozen=True)
class LaserFailed(PlayerEvent):
    def sentence(self) -> str:
        return f"{self.player} could not fire the laser: the battery is empty"


@dataclass(frozen=True)
class Hit(PlayerEvent):
    by: str
    cue = Cue.HIT

    def sentence(self) -> str:
        return f"{self.player} was hit by {self.by}'s laser"


@dataclass(frozen=True)
class EnergySpent(PlayerEvent):
    energy: int

    def sentence(self) -> str:
        return f"{self.player}'s long programme used one energy, leaving {self.energy}"


@dataclass(frozen=True)
class Rested(PlayerEvent):
    energy: int

    def sentence(self) -> str:
        return f"{self.player} rested and now has {self.energy} energy"


@dataclass(frozen=True)
class ProgrammeCut(PlayerEvent):
    def sentence(self) -> str:
        return f"{self.player}'s battery is empty: only the first two blocks will run"


@dataclass(frozen=True)
class Recharged(PlayerEvent):
    energy: int

    def sentence(self) -> str:
        return f"{self.player} is on a charger: the battery is full again"


@dataclass(frozen=True)
class FunctionStarted(PlayerEvent):
    function: Block
    blocks: tuple[Block, ...]

    def sentence(self) -> str:
        return f"{self.player} started {self.function}: {', '.join(self.blocks)}"


@dataclass(frozen=True)
class Reacted(PlayerEvent):
    sensor: Sensor
    blocks: tuple[Block, ...]

    def sentence(self) -> str:
        sensed = {
            Sensor.OBJECT_UNDER: "something on the ground",
            Sensor.OBSTACLE_AHEAD: "an obstacle ahead",
            Sensor.OPPONENT_AHEAD: "a robot just ahead",
            Sensor.OPPONENT_BEHIND: "a robot just behind",
            Sensor.OPPONENT_IN_VIEW: "a robot in view",
        }[self.sensor]
        return f"{self.player} noticed {sensed} and reacted: {', '.join(self.blocks)}"
