"""The keys of a Program People game file."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from controller.files.document import Document
from controller.files.game_format import (
    GameSection,
    MinutesOrNone,
    Opening,
    PlayerSection,
    RulesSection,
)
from controller.files.schema import (
    COMMAS,
    CellText,
    Name,
    PlaceText,
    SizeText,
    Versioned,
    one_of,
    unique_keys,
)
from controller.games.chance import Chance
from controller.games.errors import quoted
from controller.games.grid import Place, Size
from controller.games.notation import as_json, folded
from controller.games.program_people.cards import DECK, Card
from controller.games.program_people.computer import choose_cards
from controller.games.program_people.floor import USUAL_SIZE, Floor, furnished, seat_teams
from controller.games.program_people.game import ProgramPeople
from controller.games.program_people.inputs import parse_throw
from controller.games.program_people.presets import PRESETS
from controller.games.program_people.setup import HouseRules, Player, Setup, check_team_count

_MOST_OF_A_CARD = 1000

_Cells = Annotated[tuple[CellText, ...], COMMAS]
_Card = Annotated[Card, one_of(DECK, "a card of the deck")]
_Count = Annotated[int, Field(ge=0, le=_MOST_OF_A_CARD)]


class _Rules(RulesSection):
    target: Annotated[int, Field(ge=1)] | None = None
    programming_minutes: MinutesOrNone = HouseRules.programming_minutes
    deck: Annotated[dict[_Card, _Count], unique_keys(folded)] = Field(default_factory=dict)
    free_cards: bool = HouseRules.free_cards
    partial_moves: bool = HouseRules.partial_moves
    blind_throws: bool = HouseRules.blind_throws
    throw_range: Annotated[int, Field(ge=1)] = HouseRules.throw_range


class _Board(Versioned):
    size: SizeText | None = None
    obstacles: _Cells | None = None
    platforms: _Cells | None = None


class _Player(PlayerSection):
    start: PlaceText | None = None
    members: Annotated[tuple[Name, ...], COMMAS] = ()


class _Game(GameSection):
    rules: _Rules = _Rules()
    board: Any = None
    players: tuple[_Player, ...]


_GAME = TypeAdapter(_Game)
_BOARD = TypeAdapter(_Board)


def read_program_people(document: Document) -> Opening:
    section = document.parse(_GAME)
    size, rules = USUAL_SIZE, HouseRules()
    if section.preset is not None:
        size, rules = PRESETS[section.preset].size, PRESETS[section.preset].rules
    written = {key: value for key, value in section.rules if key in section.rules.model_fields_set}
    written["deck"] = {**DECK, **section.rules.deck}
    with document.blamed():
        check_team_count(len(section.players))
        floor, starts = _read_floor(document, section, size)
        players = tuple(
            Player(player.name, start, player.members)
            for player, start in zip(section.players, starts, strict=True)
        )
        setup = Setup(replace(rules, **written), floor, players)

    robots: dict[str, str | None] = {}
    for seat, player in enumerate(section.players):
        if player.robot is not None and player.robot in robots.values():
            cause = f"Two teams have the robot {quoted(player.robot)}. Give each their own."
            document.fail("players", seat, "robot", cause=cause)
        robots[player.name] = player.robot
    return Opening(
        ProgramPeople.start(setup, section.seed),
        robots,
        _stored(setup, section),
        choose_cards,
        computers={player.name: player.computer for player in section.players if player.computer},
        outcomes={"throws": parse_throw},
    )


def _read_floor(document: Document, section: _Game, size: Size) -> tuple[Floor, list[Place]]:
    """With the starts, which a floor that is laid out from the seed has to leave free."""
    part = _board_part(document.at("board"))
    board = _Board() if part.value is None else part.parse(_BOARD)
    with part.blamed():
        floor = Floor(board.size or size, board.obstacles or (), board.platforms or ())
    starts = seat_teams(floor, [player.start for player in section.players])
    if board.platforms is None:
        tiles = [start.cell for start in starts]
        with part.blamed():
            floor = furnished(floor, tiles, Chance(section.seed), board.obstacles is None)
    return floor, starts


def _board_part(part: Document) -> Document:
    """The board's keys, which may be in a file of their own."""
    if not isinstance(part.value, str):
        return part
    path = part.path.parent / part.value
    try:
        found = path.is_file()
    except OSError:
        found = False
    if not found:
        part.fail(
            cause=f"There is no board file {quoted(part.value)}. Give its path from this file, "
            "or the floor itself, as in 'board: {size: 12x12}'."
        )
    return Document.read(path)


def _stored(setup: Setup, section: _Game) -> dict[str, Any]:
    floor = setup.floor
    # An empty value would be read back as the default, so a timer that is off has to say so.
    timer = {"programming_minutes": setup.rules.programming_minutes or "none"}
    return {
        "game": "program-people",
        "seed": section.seed,
        "rules": as_json(setup.rules) | timer,
        "board": as_json(
            {"size": floor.size, "obstacles": floor.chairs, "platforms": floor.platforms}
        ),
        "players": [
            as_json(player) | {"robot": written.robot, "computer": as_json(written.computer)}
            for player, written in zip(setup.players, section.players, strict=True)
        ],
    }
