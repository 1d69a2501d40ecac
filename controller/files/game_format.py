"""What the files of all games share, and what each game's own reader hands back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from controller.files.schema import Name, Section, Versioned, from_text, one_of
from controller.games.computer import Strategy, Strength
from controller.games.engine import Game, Input
from controller.games.notation import folded, parse_word

MOST_ROUNDS = 1000
"""That one file may list."""

LESSON_MINUTES = (15, 30, 45)

_OR_NONE = BeforeValidator(lambda value: None if folded(str(value)) == "none" else value)

MinutesOrNone = Annotated[Annotated[float, Field(gt=0)] | None, _OR_NONE]


def _parse_preset(text: str) -> int:
    minutes = folded(text).removesuffix("minutes").removesuffix("min").strip()
    return int(parse_word(minutes, [str(it) for it in LESSON_MINUTES], "a lesson's minutes"))


class GameSection(Versioned):
    game: str
    seed: int = 0
    preset: Annotated[int, from_text(_parse_preset, "30")] | None = None
    """A lesson's minutes. It fills in the board and house rules that the file leaves out."""
    rounds: tuple[Any, ...] = ()
    """Each is judged only when the game gets to it."""


class RulesSection(Section):
    max_rounds: Annotated[Annotated[int, Field(ge=1)] | None, _OR_NONE] = None
    minutes: MinutesOrNone = None


class PlayerSection(Section):
    name: Name
    robot: Name | None = None
    computer: Annotated[Strength, one_of(tuple(Strength), "a computer's strength")] | None = None


OutcomeReader = Callable[[str, Game], Input]
"""Makes the outcome that a state awaits from a person's words. Raises RuleError."""


@dataclass(frozen=True)
class Opening:
    game: Game
    """The first state."""
    robots: Mapping[str, str | None]
    """Each player's `robot:`, if they have one."""
    setup: dict[str, Any]
    """The file as JSON: without its rounds, with its board inlined and no default left unsaid."""
    strategy: Strategy
    computers: Mapping[str, Strength]
    """The seats that a computer fills."""
    outcomes: Mapping[str, OutcomeReader] = field(default_factory=dict, kw_only=True)
    """This game's own keys in a round, each holding what happened in the room, by player."""
