"""The keys of a Program People game file."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field, TypeAdapter

from controller.core.grid import Cell, Place, Size
from controller.core.notation import as_json
from controller.engine.chance import Chance
from controller.engine.game import Input
from controller.games.program_people.rules.board import USUAL_SIZE, Floor, furnished, seat_teams
from controller.games.program_people.rules.cards import DECK, DECK_CARDS, Card, parse_cards
from controller.games.program_people.rules.computer import choose_cards
from controller.games.program_people.rules.game import ProgramPeople
from controller.games.program_people.rules.inputs import FreeCards, Throw
from controller.games.program_people.rules.setup import (
    PRESETS,
    HouseRules,
    Player,
    Setup,
    check_team_count,
)
from controller.storage.document import Document
from controller.storage.game_format import (
    GameFormat,
    GameSection,
    MinutesOrNone,
    Opening,
    PlayerSection,
    RulesSection,
    board_keys,
    opening_of,
)
from controller.storage.schema import (
    Cells,
    Count,
    PlaceText,
    SizeText,
    Versioned,
    named_in,
    unique_keys,
)

_MOST_OF_A_CARD = 1000

_Card = Annotated[Card, named_in(DECK_CARDS)]
_Count = Annotated[int, Field(ge=0, le=_MOST_OF_A_CARD)]


class _Rules(RulesSection):
    programming_minutes: MinutesOrNone = HouseRules.programming_minutes
    deck: Annotated[dict[_Card, _Count], unique_keys(DECK_CARDS.parse)] = Field(
        default_factory=dict
    )
    free_cards: bool = HouseRules.free_cards
    partial_moves: bool = HouseRules.partial_moves
    blind_throws: bool = HouseRules.blind_throws
    throw_range: Annotated[Count, Field(ge=1)] = HouseRules.throw_range


class _Board(Versioned):
    size: SizeText | None = None
    obstacles: Cells | None = None
    platforms: Cells | None = None


class _Player(PlayerSection):
    start: PlaceText | None = None


class _Game(GameSection):
    inner: ClassVar = {"rules": _Rules, "board": _Board, "players": _Player}

    rules: _Rules = _Rules()
    board: Any = None
    players: tuple[_Player, ...]


_GAME = TypeAdapter(_Game)
_BOARD = TypeAdapter(_Board)


def read_program_people(document: Document) -> Opening:
    section = document.parse(_GAME)
    preset = PRESETS[section.preset] if section.preset else None
    chosen = section.rules.chosen(preset)
    chosen["deck"] = {**DECK, **section.rules.deck}
    size = preset.board if preset else USUAL_SIZE
    with document.blamed():
        check_team_count(len(section.players))
        floor, starts = _read_floor(document, section, size)
        players = tuple(
            Player(player.name, start, player.members)
            for player, start in zip(section.players, starts, strict=True)
        )
        setup = Setup(HouseRules(**chosen), floor, players)
    game = ProgramPeople.start(setup, section.seed)
    stored = {"game": "program-people", "seed": section.seed, **as_json(setup)}
    # An empty value would be read back as the default, so a timer that is off has to say so.
    stored["rules"]["programming_minutes"] = setup.rules.programming_minutes or "none"
    opening = opening_of(document, game, section.players, stored, choose_cards, parse_cards)

    def board_avoiding(cells: Collection[Cell]) -> object:
        return as_json(_read_floor(document, section, size, cells)[0])

    return replace(opening, outcome_keys=["throws"], board_avoiding=board_avoiding)


def _read_floor(
    document: Document, section: _Game, size: Size, avoid: Collection[Cell] = ()
) -> tuple[Floor, list[Place]]:
    """With the starts, which a floor that is laid out from the seed has to leave free."""
    part = board_keys(document.at("board"))
    board = _Board() if part.value is None else part.parse(_BOARD)
    with part.blamed():
        floor = Floor(board.size or size, board.obstacles or (), board.platforms or ())
    starts = seat_teams(floor, [player.start for player in section.players])
    if board.platforms is None:
        tiles = [start.cell for start in starts]
        with part.blamed():
            floor = furnished(floor, tiles, Chance(section.seed), board.obstacles is None, avoid)
    return floor, starts


def _export(
    input: Input, game: ProgramPeople, setup: dict[str, Any], round: dict[str, Any]
) -> None:
    match input:
        case Throw(player, hit, lands):
            round.setdefault("throws", {})[player] = f"{hit or ''} {lands or 'out'}".strip()
        case FreeCards():
            setup["rules"]["free_cards"] = True


FILE = GameFormat(read_program_people, export=_export)
