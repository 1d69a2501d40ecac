"""What the files of all games share, and what each game's own reader hands back."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, Field

from controller.core.errors import listed, quoted, unknown
from controller.core.grid import Cell
from controller.core.notation import as_json, folded, parse_word
from controller.core.phrase import Phrase
from controller.engine.computer import Strategy, Strength
from controller.engine.game import Game, Input
from controller.engine.registry import GAMES
from controller.engine.setup import Preset
from controller.storage.document import Document
from controller.storage.errors import FileError, file_like
from controller.storage.limits import LARGEST_COUNT, checked_number
from controller.storage.quantities import MINUTES, NUMBER, in_minutes
from controller.storage.schema import (
    OR_NONE,
    Count,
    Name,
    Names,
    Section,
    Versioned,
    from_text,
    one_of,
)

if TYPE_CHECKING:
    from controller.storage.game_file import GameFile

MOST_ROUNDS = 1000
"""That one file may list."""

LESSON_MINUTES = (15, 30, 45)

_OWN_KEYS = "the board's own keys, as in 'board: {size: 6x6}'"

MinutesOrNone = Annotated[Annotated[float, Field(gt=0, le=LARGEST_COUNT), MINUTES] | None, OR_NONE]
_Strength = Annotated[Strength, one_of(tuple(Strength), "a computer's strength")]


def _parse_preset(text: str) -> int:
    lessons = [str(it) for it in LESSON_MINUTES]
    return int(parse_word(in_minutes(folded(text)), lessons, "a lesson's minutes"))


class GameSection(Versioned):
    game: str
    seed: Annotated[int, AfterValidator(checked_number), NUMBER] = 0
    preset: Annotated[Annotated[int, from_text(_parse_preset, "30")] | None, OR_NONE] = None
    """A lesson's minutes. It fills in the board and house rules that the file leaves out."""
    rounds: tuple[Any, ...] = ()
    """Each is judged only when the game gets to it."""


class RulesSection(Section):
    max_rounds: Annotated[Annotated[Count, Field(ge=1)] | None, OR_NONE] = None
    minutes: MinutesOrNone = None
    target: Annotated[Count, Field(ge=1)] | None = None

    def chosen(self, preset: Preset[Any] | None) -> dict[str, Any]:
        """The rules that the file sets, and those of its preset that it does not."""
        lesson = {"target": preset.target, "minutes": float(preset.minutes)} if preset else {}
        return lesson | {key: value for key, value in self if key in self.model_fields_set}


class PlayerSection(Section):
    name: Name
    robot: Name | None = None
    computer: Annotated[_Strength | None, OR_NONE] = None
    members: Names = ()


BlockReader = Callable[[Sequence[str]], Sequence[object]]
"""Makes blocks, whose `str` is their English name, from words in any language. Raises RuleError."""


@dataclass(frozen=True)
class Opening:
    game: Game
    """The first state."""
    robots: Mapping[str, str | None]
    """Each player's `robot:`, if they have one."""
    setup: dict[str, Any]
    """The file as JSON: without its rounds, with its board inlined and no default left unsaid."""
    strategy: Strategy
    read_blocks: BlockReader
    computers: Mapping[str, Strength]
    """The seats that a computer fills."""
    members: Mapping[str, tuple[str, ...]]
    """The children who share each seat, in the order of their turns."""
    preparation_keys: Mapping[str, Callable[[str, Document], Input]] = field(
        default_factory=dict, kw_only=True
    )
    """This game's own keys in a round that hold, by player, what comes before a programme. Each
    has the function that reads one player's entry."""
    outcome_keys: Collection[str] = field(default=(), kw_only=True)
    """This game's own keys in a round, each holding words for `Game.read_outcome`, by player."""
    board_avoiding: Callable[[Collection[Cell]], object] | None = field(default=None, kw_only=True)
    """Gives the board's keys as the seed would lay them out if it left these cells free."""


@dataclass(frozen=True)
class GameFormat:
    """What a game's `file.py` gives, as `FILE`."""

    read: Callable[[Document], Opening]
    read_board: Callable[[Document, Any], object] | None = None
    """Reads a board for a level, if a board can be sound although no game could start on it."""
    export: Callable[[Input, Any, dict[str, Any], dict[str, Any]], None] | None = None
    """Given an input of the game's own and the state after it, it writes that input into a file's
    set-up, or into its round's own keys."""
    solve: Callable[["GameFile"], tuple[dict[str, Any], list[str]]] | None = None
    """What `floorbots solve` prints: as JSON, and as lines of text."""
    has_maps: bool = False
    """Whether a board may be drawn, as rows of text."""


def opening_of(
    document: Document,
    game: Game,
    players: Sequence[PlayerSection],
    setup: Mapping[str, Any],
    strategy: Strategy,
    read_blocks: BlockReader,
) -> Opening:
    """Adds each seat's robot, computer and members, which the rules need not know, to `setup`."""
    robots: dict[str, str | None] = {}
    for seat, player in enumerate(players):
        if player.robot is not None and player.robot in robots.values() and not game.one_at_a_time:
            cause = Phrase(
                "{first} and {second} both have the robot {robot}. Give each their own.",
                first=next(name for name, robot in robots.items() if robot == player.robot),
                second=player.name,
                robot=quoted(player.robot),
            )
            document.fail("players", seat, "robot", cause=cause)
        robots[player.name] = player.robot
    seats = [
        stored
        | {"robot": player.robot, "computer": as_json(player.computer)}
        | ({"members": list(player.members)} if player.members else {})
        for stored, player in zip(setup["players"], players, strict=True)
    ]
    computers = {player.name: player.computer for player in players if player.computer}
    stored = {**setup, "players": seats}
    members = {player.name: player.members for player in players}
    return Opening(game, robots, stored, strategy, read_blocks, computers, members)


def board_keys(part: Document, built_in: Collection[str] = ()) -> Document:
    """The keys of a `board:` that is not built in: its own, or those of the file that it names."""
    name = part.value
    if not isinstance(name, str):
        return part
    if "\n" in name:
        formats = {it.title: it.part("file", GameFormat) for it in GAMES.values()}
        games = listed(f"{title}'s" for title, it in formats.items() if it and it.has_maps)
        part.fail(cause=f"Only {games} boards can be drawn. Give {_OWN_KEYS}.")
    # Windows takes either slash, so a file that was written there opens everywhere.
    path = part.path.parent / name.replace("\\", "/")
    with suppress(OSError):
        if path.is_file():
            return Document.read(path)
    lost = f"There is no board file {quoted(name)}."
    if (guess := file_like(path)) and guess != part.path.name:
        cause = f"{lost} Did you mean {quoted(guess)}?"
    elif built_in and not any(sign in name for sign in "./\\"):
        cause = f"{unknown(name, 'a built-in board or a file', built_in)} Or give {_OWN_KEYS}."
    else:
        cause = f"{lost} Give its path from this file, or {_OWN_KEYS}."
    raise FileError(part.path, part.node.line, cause, part.where)
