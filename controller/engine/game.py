"""What every game is: an immutable state that takes one input and gives the next state and events.

    game, events = game.step(Programme("Ada", ("forward", "left")))
    while isinstance(game.awaiting, AwaitingTurn):
        game, events = game.step(NextTurn())

The same first state and the same inputs always give the same game, so undo is keeping an old
state and resuming is stepping through the journal.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, Self

from controller.core.errors import not_awaited
from controller.core.grid import Cell, Place, Size
from controller.core.notation import as_json, type_name
from controller.core.phrase import Phrase
from controller.engine.chance import Chance
from controller.engine.events import Event, Moved, TurnBegan, Turned
from controller.engine.record import Record
from controller.engine.setup import GameSetup


class Input(Record):
    """A game that needs another kind of input subclasses this directly."""

    is_a_turn: ClassVar[bool] = False
    """Whether a robot acts it. Such an outcome is asked for only if the robot is a child."""


class Programme(Input):
    """A player's blocks for this round. Until everyone is ready, a second replaces the first."""

    player: str
    blocks: tuple[str, ...]


class Withdraw(Input):
    """Takes a programme back, to change it before the round begins."""

    player: str


class NextTurn(Input):
    is_a_turn = True


class TimeUp(Input):
    """The house rule's minutes have passed. A round that has begun is still finished."""


class EndNow(Input):
    """The best so far win, even in mid-round."""


class PlaceCorrection(Input):
    player: str
    place: Place


class ScoreCorrection(Input):
    player: str
    score: int


@dataclass(frozen=True)
class AwaitingProgrammes:
    players: tuple[str, ...]
    """Those who are not ready yet."""


@dataclass(frozen=True)
class AwaitingTurn:
    player: str
    slot: int
    """Counted from 1."""


@dataclass(frozen=True)
class AwaitingOutcome:
    """Something that people may do in the room: a real throw, or placing a mission by hand."""

    player: str
    expected: Input
    """What the game makes of it if they do not."""
    question: str | None = field(default=None, compare=False)
    """How a terminal asks for it, if it can. `Game.read_outcome` reads the answer."""


Awaiting = AwaitingProgrammes | AwaitingTurn | AwaitingOutcome


@dataclass(frozen=True)
class Feature:
    """Something to draw on a cell, such as an `obstacle`, a `paper` `bin` or Ada's `garden`."""

    kind: str
    detail: str | None = None


@dataclass(frozen=True)
class Draft:
    """A programme as far as it is written, and what its writer needs to go on."""

    blocks: tuple[str, ...]
    slots: int
    palette: Mapping[str, int | None]
    """The blocks that this seat has, and how many of each are left. None is no limit."""
    problem: str | None = None
    """Why it cannot be handed in yet."""
    extras: Mapping[str, Any] = field(default_factory=dict)
    """This game's own keys of `you` in docs/reference/api.md."""


@dataclass(frozen=True)
class Advice:
    """A hint for a draft, and the slot (counted from 1) and block that it is about."""

    say: Phrase
    slot: int | None = None
    block: str | None = None


class Playfield(Protocol):
    """What a table needs to know of the game that is set up on it."""

    @property
    def size(self) -> Size: ...

    @property
    def obstacles(self) -> frozenset[Cell]: ...

    @property
    def places(self) -> Mapping[str, Place]: ...

    @property
    def has_facing(self) -> bool: ...


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    one_at_a_time: ClassVar[bool] = False
    """Whether each player is alone on the board, so that they can share a robot."""
    played_on_foot: ClassVar[bool] = False
    """Whether its robots are usually children on floor tiles."""
    face_up: ClassVar[bool] = False
    """Whether everyone may see a programme while it is being written."""
    seat_noun: ClassVar[str] = "player"
    """What messages call one of `players`."""
    counted: ClassVar[Mapping[type[Event], Phrase]] = {
        TurnBegan: Phrase("Commands run"),
        Moved: Phrase("Steps taken"),
        Turned: Phrase("Turns made"),
    }
    """The events that a player's summary counts."""

    setup: GameSetup
    chance: Chance
    round: int = 1
    """The round being written or played; once the game is over, the one that it stopped in."""
    corrections: int = 0
    """How many the facilitator has made in this round."""
    time_is_up: bool = False
    """Whether it has taken TimeUp."""
    winners: tuple[str, ...] = ()
    """In the order of `players`. Empty until the game is over, and never empty then."""

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @abstractmethod
    def step(self, input: Input) -> tuple["Game", tuple[Event, ...]]:
        """Raises RuleError, with the reason, if the input is refused."""

    @property
    @abstractmethod
    def awaiting(self) -> Awaiting | None:
        """None once the game is over. Until then TimeUp and corrections are always taken."""

    @property
    @abstractmethod
    def players(self) -> tuple[str, ...]:
        """Names, in the first round's turn order."""

    @property
    def size(self) -> Size:
        return self.setup.board.size

    @property
    def obstacles(self) -> frozenset[Cell]:
        """The cells that no robot may enter."""
        return frozenset(self.setup.board.obstacles)

    @property
    @abstractmethod
    def places(self) -> Mapping[str, Place]:
        """Of the players who are on the board."""

    @property
    def has_facing(self) -> bool:
        """If not, a facing only says which way a robot last drove."""
        return True

    @property
    def presses_buttons(self) -> bool:
        """Whether a whole programme can be keyed into a floor robot, such as a Bee-Bot."""
        return self.one_at_a_time and self.has_facing

    @property
    def left_over(self) -> frozenset[str]:
        """Those of `places` who only stand where an earlier round left them, and are not shown."""
        return frozenset()

    @property
    def minutes(self) -> float | None:
        """The time limit. Games have no clock: whoever runs one sends TimeUp."""
        return self.setup.rules.minutes

    @abstractmethod
    def features(self) -> Mapping[Cell, Sequence[Feature]]:
        """Everything on the board but the robots, from the bottom of each cell to its top."""

    @abstractmethod
    def status(self, player: str) -> str:
        """How a player stands, in a few words."""

    @abstractmethod
    def draft(self, seat: str, words: Sequence[str]) -> Draft:
        """Raises RuleError if no programme could begin with these blocks."""

    @abstractmethod
    def practise(self, seat: str, words: Sequence[str]) -> tuple[Event, ...]:
        """What a draft would do while everyone else stands still. It gives away no secret."""

    @abstractmethod
    def as_seen_by(self, seat: str) -> Self:
        """The state with all that this player may not know taken out, the generator included."""

    @abstractmethod
    def view(self) -> dict[str, Any]:
        """As JSON, what everyone may know beside `places` and `features`.

        Its `players` has an object for each, with their `programme` once that is no secret.
        """

    @abstractmethod
    def result(self) -> dict[str, Any]:
        """What `floorbots run --json` prints, less the events."""

    # What only some games have

    @property
    def programming_minutes(self) -> float | None:
        """The time limit for writing each round's programmes."""
        return None

    def same_run(self, player: str) -> tuple[str, ...]:
        """All whose turns in this round go exactly as this player's do, in their order of play.

        Robots act only the turns of the first.
        """
        return (player,)

    @property
    def next_turn_is_a_repeat(self) -> bool:
        turn = self.awaiting
        return isinstance(turn, AwaitingTurn) and self.same_run(turn.player)[0] != turn.player

    def sit_out(self, late: str) -> Input:
        """How the round begins without this player, who is not ready."""
        return Programme(late, ())

    def switch_to_paper(self) -> Input | None:
        """What must change, if anything, when the class goes on with its own paper cards."""
        return None

    def senses(self, seat: str) -> Mapping[str, object]:
        """What this seat's robot can tell, by name. Only with some can Python take a seat."""
        return {}

    def equipment(self, seat: str) -> object:
        """What a player builds before a round, which is secret until that begins."""
        return None

    def advice(self, seat: str, words: Sequence[str]) -> Advice | None:
        """Only if there is a right answer. Otherwise the strong computer gives the hints."""
        return None

    def outcome_view(self) -> dict[str, Any]:
        """As JSON, what a page needs to ask for the outcome that is awaited."""
        assert isinstance(self.awaiting, AwaitingOutcome)
        expected = self.awaiting.expected
        return {"kind": type_name(type(expected)), "expected": as_json(expected)}

    def read_outcome(self, text: str) -> Input:
        """The awaited outcome, from a person's words. Raises RuleError if it cannot happen."""
        raise not_awaited()
