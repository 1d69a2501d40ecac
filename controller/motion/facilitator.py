"""What motion says to the people in the room, and what it hears from them."""

from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from typing import NamedTuple, Protocol

from controller.core.grid import Place
from controller.core.phrase import Phrase
from controller.motion.faults import NeedsPerson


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
        commands = [
            *([_step_ahead(self.ahead)] if self.ahead else []),
            *([_step_left(self.left)] if self.left else []),
            *([_TURNS[self.quarter_turns_left]] if self.quarter_turns_left else []),
        ]
        return reduce(_one_after_another, commands) if commands else ""


_BUTTONS = {
    "forward": Phrase("block|forward"),
    "backward": Phrase("block|backward"),
    "left": Phrase("block|left"),
    "right": Phrase("block|right"),
}
_TURNS = {
    1: Phrase("turn to your left"),
    -1: Phrase("turn to your right"),
    2: Phrase("turn all the way round"),
}


def _step_ahead(tiles: int) -> Phrase:
    if abs(tiles) == 1:
        return Phrase("go 1 tile forward") if tiles > 0 else Phrase("go 1 tile back")
    if tiles > 0:
        return Phrase("go {tiles} tiles forward", tiles=tiles)
    return Phrase("go {tiles} tiles back", tiles=-tiles)


def _step_left(tiles: int) -> Phrase:
    if abs(tiles) == 1:
        return Phrase("go 1 tile to your left") if tiles > 0 else Phrase("go 1 tile to your right")
    if tiles > 0:
        return Phrase("go {tiles} tiles to your left", tiles=tiles)
    return Phrase("go {tiles} tiles to your right", tiles=-tiles)


def _one_after_another(first: Phrase, second: Phrase) -> Phrase:
    return Phrase("{first}, then {second}", first=first, second=second)


class Occasion(StrEnum):
    COMMAND = "command"
    REMINDER = "reminder"
    CORRECTION = "correction"
    HAND_OVER = "hand-over"
    UNSEEN = "unseen"
    TOKEN = "token"
    PROGRAMME = "programme"


@dataclass(frozen=True)
class Prompt:
    """Something said to a child, or about a toy."""

    occasion: Occasion
    who: str
    place: Place | None
    """Where they should end. None is off the board."""
    steps: Steps | None = None
    """How to get there; None if they are told the place itself."""
    facing_matters: bool = True
    is_toy: bool = False
    hitch: str | None = None
    """What is, or may be, wrong with the camera."""
    has_crown: bool = False
    needs_person: bool = True
    """False if it is carried out without anybody's help, and is only there to be watched."""
    buttons: tuple[str, ...] = ()
    """Of a toy's programme."""

    def sentence(self) -> Phrase:
        if self.hitch is None:
            return self._request()
        return Phrase("{request} {hitch}", request=self._request(), hitch=self.hitch)

    def _request(self) -> Phrase:
        who = self.who
        if self.place is None:
            if self.is_toy:
                return Phrase("Take {who} off the mat.", who=who)
            return Phrase("{who}: step off.", who=who)
        cell, facing = self.place
        where: object = cell
        if self.facing_matters:
            where = Phrase("{cell}, facing {facing}", cell=cell, facing=facing.word)
        if self.occasion is Occasion.UNSEEN:
            return Phrase(
                "The camera cannot see {who}, who should be on {where}.", who=who, where=where
            )
        if self.occasion is Occasion.PROGRAMME:
            return Phrase(
                "Clear {who}'s memory. Press {buttons}, and then GO.",
                who=who,
                buttons=[_BUTTONS[it] for it in self.buttons],
            )
        if self.occasion is Occasion.TOKEN:
            return Phrase("{who}: put your token on {cell}.", who=who, cell=cell.towards(facing))
        if self.occasion is Occasion.HAND_OVER and self.has_crown:
            return Phrase(
                "{who}: pass the crown on. The next robot stands on {where}.", who=who, where=where
            )
        if self.occasion is Occasion.HAND_OVER:
            return Phrase("{who}: your next robot stands on {where}.", who=who, where=where)
        if self.is_toy:
            command = Phrase("Put {who} on {where}.", who=who, where=where)
        elif self.steps:
            command = Phrase("{who}: {steps}.", who=who, steps=self.steps.words())
        else:
            command = Phrase("{who}: stand on {where}.", who=who, where=where)
        if self.occasion is Occasion.CORRECTION:
            return Phrase("Nearly! {command}", command=command)
        if self.occasion is Occasion.REMINDER:
            return Phrase("Still to do: {command}", command=command)
        return command


class Announcer(Protocol):
    """Whoever passes prompts on to a child, or to the person who moves a toy."""

    @property
    def present(self) -> bool:
        """Whether anyone is there to answer."""

    def announce(self, prompt: Prompt, /) -> None: ...

    async def vouch(self) -> None:
        """Return when they say that the last prompt has been carried out. Only if `present`."""


class Facilitator(Announcer, Protocol):
    """The adult who looks after a table."""

    async def ask(self, trouble: NeedsPerson) -> None:
        """Return when somebody has seen to it, or raise NeedsPerson."""

    async def yes_or_no(self, question: str) -> bool:
        """Only if `present`."""
