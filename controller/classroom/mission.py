"""A mission: a game for one player, whose whole answer is laid as one row of cards.

The game's own rules play it. A game's `missions.py` subclasses `Mission`, and lists its stages as
`MISSIONS`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from textwrap import dedent
from typing import Any, ClassVar, NamedTuple

from controller.coding.complaints import Complaint
from controller.coding.source import cost_of, first_missing_line
from controller.core.grid import Cell, Place
from controller.core.phrase import Phrase
from controller.engine.events import Entered, Event, Moved, PlayerEvent, TurnBegan
from controller.engine.game import Advice, AwaitingTurn, Draft, Game, Input, NextTurn, Programme
from controller.motion.batch import MoveBatch
from controller.storage.document import Document
from controller.storage.game_file import GameFile, format_of, read_game

ROBO = "Robo"
"""The player of every mission. What goes wrong is then said of the robot, and not of a child."""
MOST_STARS = 3
_TWO_STARS_WITHIN = 2  # cards over the best answer, which is one small detour
_MOST_REPEATS = 100  # of one call; a run stops sooner anyway

Cards = tuple[str, ...]


@dataclass(frozen=True)
class PupilCode:
    """A pupil's Python, and what came of it beside the cards."""

    text: str
    board: int = 0
    """Which of the mission's `boards` it was run on."""
    lines: tuple[int, ...] = ()
    """For each card, the line that laid it."""
    printed: str = ""
    complaint: Complaint | None = None
    works_elsewhere: bool = False
    """Whether it solved another board before it failed on this one."""

    def line_of(self, miss: "Miss | None") -> int | None:
        """None if the code only ended too soon."""
        if miss and miss.slot:
            return self.lines[miss.slot - 1]
        return self.complaint.line if self.complaint else None


@dataclass(frozen=True)
class Answer:
    cards: Cards = ()
    preparation: Input | None = None
    """What the game takes before a programme, such as functions."""
    cell: Cell | None = None
    """Where the child thinks that the robot will stop, if the mission `asks_for_cell`."""
    code: PupilCode | None = None
    """If Python laid the cards."""


class Miss(NamedTuple):
    say: str
    slot: int | None = None
    """Of the card at fault, counted from 1. None if the cards only ran out."""


class Happening(NamedTuple):
    event: PlayerEvent
    slot: int
    """Of the card that it belongs to, counted from 1 through all rounds."""


@dataclass(frozen=True)
class Attempt:
    first: Game
    start: Place
    happenings: tuple[Happening, ...]
    last: Game
    miss: Miss | None

    @property
    def end(self) -> Cell:
        moves = [it.event for it in self.happenings if isinstance(it.event, Moved)]
        return moves[-1].to if moves else self.start.cell

    def batch(self, player: str, colour: str) -> MoveBatch:
        """For that player's robot to act, in one of the seats' colours."""
        events = [replace(it.event, player=player) for it in self.happenings]
        return MoveBatch({player: self.start}, events, self.last, colours={player: colour})


@dataclass(frozen=True, eq=False, kw_only=True)
class Mission(ABC):
    cards_a_round: ClassVar[int | None] = None
    """A longer row is cut into rounds of so many."""
    hidden: ClassVar[Sequence[str]] = ()
    """The kinds of feature that play no part in a mission, and would only distract."""
    hidden_until_found: ClassVar[Sequence[str]] = ()
    """The kinds of feature that would give the answer away, if it `asks_for_cell`."""

    setup: Mapping[str, Any]
    """A game file, without rounds."""
    given: Cards = ()
    """The cards that lie there at first."""
    asks_for_cell: bool = False
    """If so, the given cards cannot change, and the child says where they lead."""
    best_code: str | None = None
    """Only of a mission that cards cannot solve."""
    given_code: str = ""
    other_boards: tuple["Mission", ...] = ()
    """On which the same code must work too."""

    @property
    def boards(self) -> tuple["Mission", ...]:
        return self, *self.other_boards

    def board_of(self, answer: Answer) -> "Mission":
        return self.boards[answer.code.board if answer.code else 0]

    @cached_property
    def plan(self) -> GameFile:
        return read_game(Document.of(self.setup, Path("mission"), line=1))

    @property
    @abstractmethod
    def start(self) -> Place: ...

    @property
    def note(self) -> Phrase | None:
        """What a child must know beyond the task of its stage."""
        return None

    @property
    def best(self) -> Answer:
        return Answer(code=PupilCode(self.best_code)) if self.best_code else self._best_cards

    @property
    @abstractmethod
    def _best_cards(self) -> Answer:
        """No cards cost less. The tests prove that by search."""

    def cost(self, answer: Answer) -> int:
        return cost_of(answer.code.text) if answer.code else self._cost_of_cards(answer)

    @abstractmethod
    def _cost_of_cards(self, answer: Answer) -> int: ...

    @abstractmethod
    def draft(self, answer: Answer) -> Draft:
        """Raises RuleError if this mission does not allow it."""

    @abstractmethod
    def advice(self, answer: Answer) -> Advice: ...

    @abstractmethod
    def _miss_in(self, event: PlayerEvent, following: Sequence[Event], slot: int) -> Miss | None:
        """Whether the run stops at this event. `following` is the rest of its turn."""

    def _shortfall(self, game: Game, unrun_slot: int | None) -> Miss:
        """Why a run has failed in which no event was a miss. A card may not have been run."""
        return Miss(Phrase("Robo is not there yet."), unrun_slot)

    # In Python

    @cached_property
    def commands(self) -> Sequence[str]:
        """The calls that lay cards."""
        return list(dict.fromkeys(it.split()[0] for it in self.draft(Answer()).palette))

    def cards_for(self, command: str, arguments: Sequence[object], laid: Cards) -> Cards | None:
        """What a call lays after those that are `laid`. None if its arguments do not fit."""
        match arguments:
            case ():
                return (command,)
            case (int(times),) if 0 <= times <= _MOST_REPEATS:
                return (command,) * times
        return None

    @abstractmethod
    def senses(self, laid: Cards) -> Mapping[str, object]:
        """What the robot can tell after these cards, by the name of the call that asks."""

    def is_won_by(self, laid: Cards) -> bool:
        """Whether the game would end at once, so that no further card could run."""
        return False

    def as_python(self, answer: Answer) -> str:
        return "\n".join(map(call_for, answer.cards))

    def code_advice(self, text: str) -> Advice:
        if line := first_missing_line(text, self.best_code or self.as_python(self.best)):
            return Advice(Phrase("This line may help: {line}", line=line))
        return Advice(Phrase("You have all the lines that you need. Check their order and spaces."))

    # Playing it

    def prepared(self, answer: Answer) -> Game:
        """Raises RuleError."""
        game = self.plan.game
        return game.step(answer.preparation)[0] if answer.preparation else game

    def rounds(self, cards: Cards) -> Iterator[tuple[int, Cards]]:
        """Each round's cards, after the number of those before them."""
        size = self.cards_a_round or len(cards) or 1
        return ((done, cards[done : done + size]) for done in range(0, len(cards), size))

    def attempt(self, answer: Answer) -> Attempt:
        """Play it up to the first thing that goes wrong. Raises RuleError if it is not allowed."""
        attempt = self.board_of(answer)._attempt(answer)
        complaint = answer.code and answer.code.complaint
        if complaint and not (attempt.miss and attempt.miss.slot):
            return replace(attempt, miss=Miss(complaint.say))
        return attempt

    def _attempt(self, answer: Answer) -> Attempt:
        first = game = self.prepared(answer)
        happenings: list[Happening] = []

        def ending(miss: Miss | None) -> Attempt:
            return Attempt(first, self.start, tuple(happenings), game, miss)

        for done, cards in self.rounds(answer.cards):
            input: Input = Programme(ROBO, cards)
            slot = done
            while input != NextTurn() or isinstance(game.awaiting, AwaitingTurn):
                game, events = game.step(input)
                input = NextTurn()
                for index, event in enumerate(events):
                    slot += isinstance(event, TurnBegan)
                    if _is_shown(event):
                        assert isinstance(event, PlayerEvent)
                        happenings.append(Happening(event, max(slot, done + 1)))
                        if miss := self._miss_in(event, events[index + 1 :], slot):
                            return ending(miss)
            if game.finished:
                return ending(None)
            if slot < done + len(cards):
                return ending(self._shortfall(game, slot + 1))
        return ending(self._shortfall(game, None))

    def stars(self, answer: Answer) -> int:
        """For an answer that solves it."""
        spare = self.cost(answer) - self.cost(self.best)
        return MOST_STARS if spare <= 0 else 2 if spare <= _TWO_STARS_WITHIN else 1

    def game_file(self) -> dict[str, Any]:
        """With the best answer in its rounds."""
        file, best = deepcopy(dict(self.setup)), self.best
        if best.preparation and (export := format_of(self.plan.game_type).export):
            export(best.preparation, self.prepared(best), file, {})
        file["players"] = [{k: v for k, v in it.items() if v} for it in file["players"]]
        return file | {"rounds": [{ROBO: list(cards)} for _, cards in self.rounds(best.cards)]}


@dataclass(frozen=True, eq=False)
class Stage:
    """Missions that teach one idea, each harder than the last."""

    name: str
    """Saved progress names a mission by this and its number, so neither may ever change."""
    rank: int
    """Its place in the ladder, among all games' stages."""
    title: Phrase
    task: Phrase
    """What a child is told to do."""
    on_paper: Phrase
    """The same for a worksheet."""
    sprite: str
    missions: Sequence[Mission]


def in_code(best: str, first: Mission, *others: Mission, given: str = "") -> Mission:
    """One mission of several boards, which no one list of cards solves."""
    best, given = (dedent(it).strip() for it in (best, given))
    return replace(first, best_code=best, given_code=given, other_boards=others)


def call_for(card: str) -> str:
    """Such as `forward()`, `up(3)` or `unload("a")`."""
    word, _, more = card.partition(" ")
    return f'{word}("{more}")' if more.isalpha() else f"{word}({more})"


def _is_shown(event: Event) -> bool:
    is_own = isinstance(event, PlayerEvent) and not isinstance(event, Entered)
    return is_own and event.is_told and not event.is_result
