"""What the files of all games share, and what each game's own reader hands back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from controller.files.schema import Section, Versioned
from controller.games.engine import Game
from controller.games.notation import folded

MOST_ROUNDS = 1000
"""That one file may list."""

_OR_NONE = BeforeValidator(lambda value: None if folded(str(value)) == "none" else value)


class GameSection(Versioned):
    game: str
    seed: int = 0
    rounds: tuple[Any, ...] = ()
    """Each is judged only when the game gets to it."""


class RulesSection(Section):
    max_rounds: Annotated[Annotated[int, Field(ge=1)] | None, _OR_NONE] = None
    minutes: Annotated[Annotated[float, Field(gt=0)] | None, _OR_NONE] = None


@dataclass(frozen=True)
class Opening:
    game: Game
    """The first state."""
    robots: Mapping[str, str | None]
    """Each player's `robot:`, if they have one."""
    setup: dict[str, Any]
    """The file as JSON: without its rounds, with its board inlined and no default left unsaid."""
