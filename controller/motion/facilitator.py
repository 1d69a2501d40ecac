"""What motion says to the people in the room, and what it hears from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from controller.games.errors import listed
from controller.games.grid import Place


class Steps(NamedTuple):
    """A move in a child's own frame: the steps first, then the turn."""

    ahead: int
    left: int
    quarter_turns_left: int

    @classmethod
    def between(cls, start: Place, end: Place) -> "Steps":
        east, north = end.cell.column - start.cell.column, end.cell.row - start.cell.row
        for _ in range(start.facing.heading_deg // 90):
            east, north = north, -east
        quarters = (end.facing.heading_deg - start.facing.heading_deg) // 90
        return cls(east, north, (quarters + 1) % 4 - 1)

    def words(self) -> str:
        parts = [
            f"go {abs(tiles)} {'tile' if abs(tiles) == 1 else 'tiles'} {ways[tiles < 0]}"
            for tiles, ways in (
                (self.ahead, ("forward", "back")),
                (self.left, ("to your left", "to your right")),
            )
            if tiles
        ]
        if self.quarter_turns_left:
            turns = {1: "turn to your left", -1: "turn to your right", 2: "turn all the way round"}
            parts.append(turns[self.quarter_turns_left])
        return ", then ".join(parts)


class Occasion(StrEnum):
    COMMAND = "command"
    REMINDER = "reminder"
    CORRECTION = "correction"
    HAND_OVER = "hand-over"
    UNSEEN = "unseen"


@dataclass(frozen=True)
class Call:
    """Something said to a child, or about a toy."""

    occasion: Occasion
    who: str
    place: Place | None
    """Where they should end. None is off the board."""
    steps: Steps | None = None
    """How to get there; None if they are told the place itself."""
    facing_matters: bool = True
    is_toy: bool = False

    def sentence(self) -> str:
        if self.place is None:
            return f"Take {self.who} off the mat." if self.is_toy else f"{self.who}: step off."
        where = str(self.place.cell)
        if self.facing_matters:
            where += f", facing {self.place.facing}"
        if self.occasion is Occasion.UNSEEN:
            return f"The camera cannot see {self.who}, who should be on {where}."
        if self.occasion is Occasion.HAND_OVER:
            return f"{self.who}: pass the crown on. The next robot stands on {where}."
        lead = {Occasion.CORRECTION: "Nearly! ", Occasion.REMINDER: "Still to do: "}
        if self.is_toy:
            return f"{lead.get(self.occasion, '')}Put {self.who} on {where}."
        what = self.steps.words() if self.steps else f"stand on {where}"
        return f"{lead.get(self.occasion, '')}{self.who}: {what}."


class Facilitator(Protocol):
    @property
    def present(self) -> bool:
        """Whether anyone is there to answer."""

    def announce(self, call: Call) -> None: ...

    async def vouch(self) -> None:
        """Return when they say that the last call has been carried out. Only if `present`."""

    async def ask(self, request: str) -> None:
        """Return when a request for help has been met, or raise NeedsPerson."""


def put_request(places: Mapping[str, Place]) -> str:
    robots = (f"{name} on {cell} facing {facing}" for name, (cell, facing) in places.items())
    return f"Please put {listed(robots)}."
