"""What the set-ups of all games share: house rules, presets, boards and seats."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar

from controller.core.errors import RuleError, quoted, unknown, within
from controller.core.grid import Cell, Place, Size
from controller.core.phrase import Phrase

_Board = TypeVar("_Board")


@dataclass(frozen=True)
class CommonRules:
    """The house rules that every game has."""

    target: int | None = None
    max_rounds: int | None = None
    minutes: float | None = None


@dataclass(frozen=True)
class Preset(Generic[_Board]):
    """A game that fits a lesson. docs/developers/measurements.md has the figures behind each."""

    board: _Board
    target: int
    minutes: float
    """The clock. It stops short of the lesson, since a round that has begun is finished."""


@dataclass(frozen=True)
class Grid:
    """The plainest board. Its checks raise RuleError."""

    noun: ClassVar[str] = "board"
    """What messages call it."""

    size: Size
    obstacles: tuple[Cell, ...] = ()

    def check_obstacles(self) -> None:
        for index, cell in enumerate(self.obstacles):
            with within("obstacles", index):
                self.check_inside(cell)

    def check_inside(self, cell: Cell) -> None:
        if self.size.holds(cell):
            return
        values = {"cell": cell, "size": self.size, "last": max(self.size.cells())}
        if self.noun == "floor":
            raise RuleError(
                Phrase("{cell} is off this {size} floor. Choose from A1 to {last}.", **values)
            )
        raise RuleError(
            Phrase("{cell} is off this {size} board. Choose from A1 to {last}.", **values)
        )

    def check_open(self, cell: Cell) -> None:
        self.check_inside(cell)
        if cell in self.obstacles:
            raise RuleError(
                Phrase("There is an obstacle on {cell}. Choose another cell.", cell=cell)
            )


class GameSetup(Protocol):
    """What the engine needs of all that is fixed before round 1."""

    @property
    def rules(self) -> CommonRules: ...

    @property
    def board(self) -> Grid: ...


@dataclass(frozen=True)
class Starter:
    """A player in a game in which each has a start of their own."""

    name: str
    start: Place


def whose_turn(members: Sequence[str], round: int) -> str | None:
    """A team's children take a round each, in their order."""
    return members[(round - 1) % len(members)] if members else None


def check_known(name: str, names: Collection[str], noun: str) -> None:
    if name not in names:
        what = Phrase("a team") if noun == "team" else Phrase("a player")
        raise RuleError(unknown(name, what, names))


def check_new_name(name: str, earlier: Collection[str], noun: str) -> None:
    if name not in earlier:
        return
    if noun == "team":
        raise RuleError(
            Phrase("Two teams are called {name}. Rename one.", name=quoted(name)), "name"
        )
    raise RuleError(Phrase("Two players are called {name}. Rename one.", name=quoted(name)), "name")


def check_start(player: Starter, earlier: Sequence[Starter], board: Grid, noun: str) -> None:
    with within("start"):
        board.check_open(player.start.cell)
    check_new_name(player.name, [other.name for other in earlier], noun)
    for other in earlier:
        if other.start.cell == player.start.cell:
            reason = Phrase(
                "{other} already starts on {cell}. Give {player} another start.",
                other=other.name,
                cell=player.start.cell,
                player=player.name,
            )
            raise RuleError(reason, "start")
