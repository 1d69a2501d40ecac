"""The keys of an Easy Coding game file."""

from typing import Annotated, Any, ClassVar

from pydantic import Field, TypeAdapter

from controller.core.errors import RuleError
from controller.core.grid import Cell, Place
from controller.core.notation import as_json, folded, parse_cell, parse_place
from controller.engine.game import Input
from controller.games.easy_coding.rules.board import BOARDS, STANDARD, Board, Mission
from controller.games.easy_coding.rules.computer import choose_cards
from controller.games.easy_coding.rules.game import EasyCoding
from controller.games.easy_coding.rules.inputs import LayMission, PlaceMission
from controller.games.easy_coding.rules.pieces import Level, Steering
from controller.games.easy_coding.rules.setup import PRESETS, USUAL_PASS_THROUGH, HouseRules, Setup
from controller.games.easy_coding.solve import solve
from controller.storage.document import Document
from controller.storage.game_format import (
    GameFormat,
    GameSection,
    Opening,
    PlayerSection,
    RulesSection,
    board_keys,
    opening_of,
)
from controller.storage.schema import (
    Cells,
    CellText,
    Count,
    PlaceText,
    Section,
    SizeText,
    Versioned,
    from_text,
    one_of,
)


class _Rules(RulesSection):
    count_numbers: bool = HouseRules.count_numbers
    needs_best: bool = HouseRules.needs_best
    pass_through: Annotated[Count, Field(ge=0)] = HouseRules.pass_through
    placed_by_players: bool = HouseRules.placed_by_players
    steering: Annotated[Steering, one_of(tuple(Steering), "a way to steer")] = HouseRules.steering
    ramp: bool = HouseRules.ramp


class _Board(Versioned):
    size: SizeText = STANDARD.size
    obstacles: Cells = ()


def _parse_start(text: str) -> Cell | Place:
    try:
        return parse_cell(text)
    except RuleError:
        if len(text.split()) < 2:
            raise
    return parse_place(text)


class _Mission(Section):
    start: Annotated[Cell | Place, from_text(_parse_start, "B3")]
    goal: CellText
    via: Cells = ()


class _Player(PlayerSection):
    start: PlaceText | None = None
    """Allowed, so that one list of players serves every game. Runs begin on the mission's start."""


class _Game(GameSection):
    inner: ClassVar = {"rules": _Rules, "board": _Board, "missions": _Mission, "players": _Player}

    level: Annotated[Level, one_of(tuple(Level), "a level of Easy Coding")] = Level.BASIC
    rules: _Rules = _Rules()
    board: Any = None
    players: tuple[_Player, ...]
    missions: tuple[_Mission, ...] = ()


_GAME = TypeAdapter(_Game)
_BOARD = TypeAdapter(_Board)


def read_easy_coding(document: Document) -> Opening:
    section = document.parse(_GAME)
    preset = PRESETS[section.preset] if section.preset else None
    rules = {"pass_through": USUAL_PASS_THROUGH[section.level], **section.rules.chosen(preset)}
    board = _read_board(document.at("board"))
    names = tuple(player.name for player in section.players)
    missions = tuple(
        _read_mission(mission, section.rules.steering, document.at("missions", index))
        for index, mission in enumerate(section.missions)
    )
    with document.blamed():
        setup = Setup(section.level, section.seed, HouseRules(**rules), board, names, missions)
    stored = {"game": "easy-coding", **as_json(setup), "players": [{"name": it} for it in names]}
    stored["missions"] = [it.to_json() for it in missions]
    game = EasyCoding.start(setup)
    return opening_of(document, game, section.players, stored, choose_cards, setup.cards)


def _read_mission(section: _Mission, steering: Steering, part: Document) -> Mission:
    """Arrows have no use for a facing, but allow one, so that a list of missions serves both."""
    cell, facing = section.start if isinstance(section.start, Place) else (section.start, None)
    if steering is Steering.ARROWS:
        return Mission(cell, section.goal, section.via)
    if facing is None:
        cause = f"With 'steering: turns' the start needs a facing. Write 'start: {cell} north'."
        part.fail("start", cause=cause)
    return Mission(cell, section.goal, section.via, facing)


def _read_board(part: Document) -> Board:
    if part.value is None:
        return STANDARD
    if isinstance(part.value, str) and folded(part.value) in BOARDS:
        return BOARDS[folded(part.value)]
    part = board_keys(part, BOARDS)
    section = part.parse(_BOARD)
    board = Board(section.size, section.obstacles)
    with part.blamed():
        board.check()
    return board


def _export(input: Input, game: EasyCoding, setup: dict[str, Any], round: dict[str, Any]) -> None:
    if isinstance(input, PlaceMission | LayMission):
        setup["missions"].append(game.mission.to_json())


FILE = GameFormat(read_easy_coding, export=_export, solve=solve)
