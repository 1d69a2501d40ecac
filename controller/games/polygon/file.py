"""The keys of a Polygon game file, whose board may be built in, in a file, drawn or listed."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field, TypeAdapter

from controller.core.errors import RuleError
from controller.core.grid import Place
from controller.core.notation import as_json, folded, parse_cell
from controller.core.phrase import Phrase
from controller.engine.game import Input
from controller.games.polygon.rules.board import Board
from controller.games.polygon.rules.boards import BOARDS, LEVELS_OWN, parse_map
from controller.games.polygon.rules.computer.strategy import choose_programme, equipped
from controller.games.polygon.rules.drafting import Equip
from controller.games.polygon.rules.game import Polygon
from controller.games.polygon.rules.pieces import (
    BLOCKS,
    FULL_ENERGY,
    PILES,
    SENSORS,
    STOCK,
    WASTE,
    Block,
    Item,
    Sensor,
    parse_blocks,
)
from controller.games.polygon.rules.setup import (
    PRESETS,
    HouseRules,
    Player,
    Reaction,
    Setup,
    seat_players,
)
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
    COMMAS,
    OR_NONE,
    Cells,
    CellText,
    Count,
    PlaceText,
    Section,
    Several,
    SizeText,
    Versioned,
    named_in,
    one_of,
    unique_keys,
)

_Blocks = Annotated[Several[Annotated[Block, named_in(BLOCKS)]], COMMAS]
_Pile = Annotated[str, named_in(PILES)]
_Stock = Annotated[dict[_Pile, Annotated[Count, Field(ge=0)]], unique_keys(PILES.parse)]
_Waste = Annotated[Item, one_of(WASTE, "a kind of bin")]
_Items = Annotated[Several[Annotated[Item, one_of(tuple(Item), "an item")]], COMMAS]


class _Board(Versioned):
    size: SizeText | None = None
    obstacles: Cells = ()
    chargers: Cells = ()
    bins: Annotated[dict[CellText, _Waste], unique_keys(parse_cell)] = Field(default_factory=dict)
    items: Annotated[dict[CellText, _Items], unique_keys(parse_cell)] = Field(default_factory=dict)
    spots: Cells = ()
    starts: Annotated[Several[PlaceText], COMMAS] = ()
    map: str | None = None


class _Rules(RulesSection):
    rotate_start: bool = HouseRules.rotate_start
    shared_stock: bool = HouseRules.shared_stock
    edge_is_obstacle: bool = HouseRules.edge_is_obstacle
    change_functions: bool = HouseRules.change_functions
    energy: Annotated[int, Field(ge=0, le=FULL_ENERGY)] = HouseRules.energy
    stock: _Stock = Field(default_factory=dict)


class _Event(Section):
    when: Annotated[Sensor, named_in(SENSORS)]
    do: _Blocks


class _Functions(Section):
    inner: ClassVar = {"event": _Event}

    alpha: _Blocks | None = None
    beta: _Blocks | None = None
    event: Annotated[_Event | None, OR_NONE] = None


class _Seat(PlayerSection):
    start: PlaceText | None = None


class _Player(_Functions, _Seat):
    def seated(self, start: Place, level: int, rules: HouseRules) -> Player:
        reaction = Reaction(self.event.when, self.event.do) if self.event else None
        player = Player(self.name, start, self.alpha, self.beta, reaction)
        return equipped(player, rules) if self.computer and level == 3 else player


class _Game(GameSection):
    inner: ClassVar = {"rules": _Rules, "board": _Board, "players": _Player}

    level: Annotated[int, Field(ge=1, le=3)] = 1
    rules: _Rules = _Rules()
    board: Any = None
    players: tuple[_Player, ...]


_GAME = TypeAdapter(_Game)
_BOARD = TypeAdapter(_Board)
_FUNCTIONS = TypeAdapter(_Functions)


def read_polygon(document: Document) -> Opening:
    section = document.parse(_GAME)
    level = section.level
    preset = PRESETS[level, section.preset] if section.preset else None
    board = _read_board(document.at("board"), level, preset.board if preset else None)
    chosen = {"change_functions": preset is not None, **section.rules.chosen(preset)}
    chosen["stock"] = {**STOCK, **section.rules.stock}
    rules = HouseRules(**chosen)
    with document.blamed():
        starts = seat_players(board, [player.start for player in section.players])
        players = tuple(
            player.seated(start, level, rules)
            for player, start in zip(section.players, starts, strict=True)
        )
        setup = Setup(level, section.seed, rules, board, players)
        game = Polygon.start(setup)
    stored = {"game": "polygon", **as_json(setup)}
    opening = opening_of(document, game, section.players, stored, choose_programme, parse_blocks)
    return replace(opening, preparation_keys={"functions": _read_functions})


def _read_functions(player: str, part: Document) -> Equip:
    section = part.parse(_FUNCTIONS)
    when, do = (section.event.when, section.event.do) if section.event else (None, ())
    return Equip(player, section.alpha or (), section.beta or (), when, do)


def _read_board(part: Document, level: int, usual: str | None = None) -> Board:
    """From a game file's `board:`, or else the built-in `usual`, or else the level's own."""
    if part.value is None:
        return BOARDS[usual or LEVELS_OWN[level]]
    if not isinstance(part.value, str):
        return _from_keys(part, level)
    if "\n" in part.value:
        return _from_map(part, level)
    for name, board in BOARDS.items():
        if folded(name) == folded(part.value):
            try:
                board.check(level)
            except RuleError:
                cause = Phrase(
                    "The {board} board is not made for level {level}. Try {other}.",
                    board=name,
                    level=level,
                    other=LEVELS_OWN[level],
                )
                part.fail(cause=cause)
            return board
    return _from_keys(board_keys(part, BOARDS), level)


def _from_keys(part: Document, level: int) -> Board:
    section = part.parse(_BOARD)
    cells: dict[str, Any] = {key: value for key, value in section if key not in ("version", "map")}
    if section.map is not None:
        for key in sorted(section.model_fields_set & cells.keys()):
            part.fail(key, cause=f"A board with a map takes everything from it. Remove '{key}'.")
        return _from_map(part.at("map"), level)
    if section.size is None:
        part.fail(cause="The board's 'size' is missing. Add it, as in 'size: 6x6'.")
    board = Board(**cells)
    with part.blamed():
        board.check(level)
    return board


def _from_map(part: Document, level: int) -> Board:
    if part.node.is_joined:
        part.fail(cause="Without a '|', a map's rows run together. Write 'map: |' above them.")
    with part.blamed():
        board = parse_map(str(part.value))
        board.check(level)
    return board


def _export(input: Input, game: Polygon, setup: dict[str, Any], round: dict[str, Any]) -> None:
    if isinstance(input, Equip):
        event = {"when": input.when, "do": input.do} if input.when and input.do else None
        keys = as_json({"alpha": input.alpha or None, "beta": input.beta or None, "event": event})
        if game.round > 1:
            round.setdefault("functions", {})[input.player] = keys
        else:
            next(it for it in setup["players"] if it["name"] == input.player).update(keys)


FILE = GameFormat(read_polygon, _read_board, _export, has_maps=True)
