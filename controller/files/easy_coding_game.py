"""The keys of an Easy Coding game file."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from controller.files.document import Document
from controller.files.game_format import GameSection, Opening, PlayerSection, RulesSection
from controller.files.schema import COMMAS, CellText, Section, SizeText, Versioned, one_of
from controller.games.easy_coding.board import BOARDS, STANDARD, Board, Mission
from controller.games.easy_coding.computer import choose_cards
from controller.games.easy_coding.game import EasyCoding
from controller.games.easy_coding.pieces import Level
from controller.games.easy_coding.presets import PRESETS
from controller.games.easy_coding.setup import USUAL_PASS_THROUGH, HouseRules, Setup
from controller.games.errors import unknown
from controller.games.notation import as_json, folded

_Cells = Annotated[tuple[CellText, ...], COMMAS]


class _Rules(RulesSection):
    target: Annotated[int, Field(ge=1)] = HouseRules.target
    count_numbers: bool = HouseRules.count_numbers
    needs_best: bool = HouseRules.needs_best
    pass_through: Annotated[int, Field(ge=0)] = HouseRules.pass_through
    placed_by_players: bool = HouseRules.placed_by_players


class _Board(Versioned):
    size: SizeText = STANDARD.size
    obstacles: _Cells = ()


class _Mission(Section):
    start: CellText
    goal: CellText
    via: _Cells = ()


class _Game(GameSection):
    level: Annotated[Level, one_of(tuple(Level), "a level of Easy Coding")] = Level.BASIC
    rules: _Rules = _Rules()
    board: Any = None
    players: tuple[PlayerSection, ...]
    missions: tuple[_Mission, ...] = ()


_GAME = TypeAdapter(_Game)
_BOARD = TypeAdapter(_Board)


def read_easy_coding(document: Document) -> Opening:
    section = document.parse(_GAME)
    board = STANDARD
    rules: dict[str, Any] = {"pass_through": USUAL_PASS_THROUGH[section.level]}
    if section.preset is not None:
        board, rules["target"], rules["minutes"] = PRESETS[section.preset]
    rules |= {key: value for key, value in section.rules if key in section.rules.model_fields_set}
    if section.board is not None:
        board = _read_board(document.at("board"))
    names = tuple(player.name for player in section.players)
    missions = tuple(Mission(**dict(mission)) for mission in section.missions)
    with document.blamed():
        setup = Setup(section.level, section.seed, HouseRules(**rules), board, names, missions)

    players = [as_json(dict(player)) for player in section.players]
    return Opening(
        EasyCoding.start(setup),
        robots={player.name: player.robot for player in section.players},
        setup={"game": "easy-coding", **as_json(setup), "players": players},
        strategy=choose_cards,
        computers={player.name: player.computer for player in section.players if player.computer},
    )


def _read_board(part: Document) -> Board:
    if isinstance(part.value, str):
        if folded(part.value) in BOARDS:
            return BOARDS[folded(part.value)]
        path = part.path.parent / part.value
        try:
            found = path.is_file()
        except OSError:
            found = False
        if not found:
            part.fail(cause=unknown(part.value, "a built-in board or a file", BOARDS))
        part = Document.read(path)
    section = part.parse(_BOARD)
    board = Board(section.size, section.obstacles)
    with part.blamed():
        board.check()
    return board
