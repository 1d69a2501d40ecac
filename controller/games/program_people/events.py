"""What can happen in Program People, beside the events of every game."""

from dataclasses import dataclass

from controller.games.events import Cue, PlayerEvent
from controller.games.grid import Cell
from controller.games.program_people.cards import Card
from controller.games.program_people.floor import Barrier


@dataclass(frozen=True)
class SatOut(PlayerEvent):
    """Was not ready when programming ended."""

    def sentence(self) -> str:
        return f"{self.player} was not ready and sits this round out"


@dataclass(frozen=True)
class Blocked(PlayerEvent):
    barrier: Barrier
    by: str | None = None
    """The team, if the barrier is a robot."""
    cue = Cue.BLOCKED

    def sentence(self) -> str:
        what = "the edge of the floor" if self.barrier is Barrier.EDGE else f"a {self.barrier}"
        return f"{self.player} is blocked: {self.by or what} is in the way"


@dataclass(frozen=True)
class TokenPlaced(PlayerEvent):
    platform: Cell
    score: int
    cue = Cue.SCORE

    def sentence(self) -> str:
        return f"{self.player} placed token {self.score} on {self.platform}"


@dataclass(frozen=True)
class NoPlatform(PlayerEvent):
    def sentence(self) -> str:
        return f"{self.player} keeps the token: there is no platform just ahead"


@dataclass(frozen=True)
class AlreadyPlaced(PlayerEvent):
    platform: Cell

    def sentence(self) -> str:
        return f"{self.player} already has a token on {self.platform}"


@dataclass(frozen=True)
class NoCube(PlayerEvent):
    def sentence(self) -> str:
        return f"{self.player} has no cube to throw"


@dataclass(frozen=True)
class NoTarget(PlayerEvent):
    def sentence(self) -> str:
        return f"{self.player} keeps the cube: no robot is in sight straight ahead"


@dataclass(frozen=True)
class Threw(PlayerEvent):
    cue = Cue.LASER

    def sentence(self) -> str:
        return f"{self.player} threw the laser cube"


@dataclass(frozen=True)
class Hit(PlayerEvent):
    by: str
    cue = Cue.HIT

    def sentence(self) -> str:
        return f"{self.player} was hit by {self.by} and stops for repairs until the next round"


@dataclass(frozen=True)
class CubeLanded(PlayerEvent):
    cell: Cell

    def sentence(self) -> str:
        return f"{self.player}'s cube landed on {self.cell}"


@dataclass(frozen=True)
class CubeLost(PlayerEvent):
    def sentence(self) -> str:
        return f"{self.player}'s cube left the floor and is lost"


@dataclass(frozen=True)
class CubePickedUp(PlayerEvent):
    cell: Cell
    cue = Cue.COLLECT

    def sentence(self) -> str:
        return f"{self.player} picked up the cube on {self.cell}"


@dataclass(frozen=True)
class HandRefilled(PlayerEvent):
    hand: tuple[Card, ...]
    """All of it. The sentence leaves it out, since that is said aloud."""

    def sentence(self) -> str:
        return f"{self.player} draws new cards"
