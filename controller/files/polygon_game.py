"""The keys of a Polygon game file."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from controller.files.document import Document
from controller.files.game_format import GameSection, Opening, PlayerSection, RulesSection
from controller.files.polygon_board import read_board
from controller.files.schema import COMMAS, PlaceText, Section, one_of, unique_keys
from controller.games.errors import quoted
from controller.games.grid import Place
from controller.games.notation import as_json, folded
from controller.games.polygon.boards import LEVELS_OWN
from controller.games.polygon.computer.strategy import choose_programme, equipped
from controller.games.polygon.game import Polygon
from controller.games.polygon.pieces import STOCK, Block, Sensor
from controller.games.polygon.presets import PRESETS
from controller.games.polygon.setup import HouseRules, Player, Reaction, Setup, seat_players

_Blocks = Annotated[tuple[Annotated[Block, one_of(tuple(Block), "a block")], ...], COMMAS]
_Pile = Annotated[str, one_of(STOCK, "a part of the stock")]
_Stock = Annotated[dict[_Pile, Annotated[int, Field(ge=0)]], unique_keys(folded)]


class _Rules(RulesSection):
    target: Annotated[int, Field(ge=1)] = HouseRules.target
    rotate_start: bool = HouseRules.rotate_start
    shared_stock: bool = HouseRules.shared_stock
    edge_is_obstacle: bool = HouseRules.edge_is_obstacle
    stock: _Stock = Field(default_factory=dict)


class _Event(Section):
    when: Annotated[Sensor, one_of(tuple(Sensor), "an event")]
    do: _Blocks


class _Player(PlayerSection):
    start: PlaceText | None = None
    alpha: _Blocks | None = None
    beta: _Blocks | None = None
    event: _Event | None = None

    def seated(self, start: Place, level: int, rules: HouseRules) -> Player:
        reaction = Reaction(self.event.when, self.event.do) if self.event else None
        player = Player(self.name, start, self.alpha, self.beta, reaction)
        return equipped(player, rules) if self.computer and level == 3 else player


class _Game(GameSection):
    level: Annotated[int, Field(ge=1, le=3)] = 1
    rules: _Rules = _Rules()
    board: Any = None
    players: tuple[_Player, ...]


_GAME = TypeAdapter(_Game)


def read_polygon(document: Document) -> Opening:
    section = document.parse(_GAME)
    level = section.level
    if section.preset is None:
        usual_board, usual_rules = LEVELS_OWN[level], HouseRules()
    else:
        preset = PRESETS[level, section.preset]
        usual_board, usual_rules = preset.board, preset.rules
    board = read_board(document.at("board"), level, usual_board)
    written = {key: value for key, value in section.rules if key in section.rules.model_fields_set}
    written["stock"] = {**STOCK, **section.rules.stock}
    rules = replace(usual_rules, **written)
    with document.blamed():
        starts = seat_players(board, [player.start for player in section.players])
        players = tuple(
            player.seated(start, level, rules)
            for player, start in zip(section.players, starts, strict=True)
        )
        setup = Setup(level, section.seed, rules, board, players)
        game = Polygon.start(setup)

    robots: dict[str, str | None] = {}
    stored = {"game": "polygon", **as_json(setup)}
    for seat, player in enumerate(section.players):
        if player.robot is not None and player.robot in robots.values():
            cause = f"Two players have the robot {quoted(player.robot)}. Give each their own."
            document.fail("players", seat, "robot", cause=cause)
        robots[player.name] = stored["players"][seat]["robot"] = player.robot
        stored["players"][seat]["computer"] = as_json(player.computer)
    computers = {player.name: player.computer for player in section.players if player.computer}
    return Opening(game, robots, stored, choose_programme, computers)
