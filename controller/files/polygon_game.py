"""The keys of a Polygon game file."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from controller.files.document import Document
from controller.files.game_format import GameSection, Opening, RulesSection
from controller.files.polygon_board import read_board
from controller.files.schema import COMMAS, Name, PlaceText, Section, one_of, unique_keys
from controller.games.errors import quoted
from controller.games.grid import Place
from controller.games.notation import as_json, folded
from controller.games.polygon.game import Polygon
from controller.games.polygon.pieces import STOCK, Block, Sensor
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


class _Player(Section):
    name: Name
    start: PlaceText | None = None
    robot: Name | None = None
    alpha: _Blocks | None = None
    beta: _Blocks | None = None
    event: _Event | None = None

    def seated(self, start: Place) -> Player:
        reaction = Reaction(self.event.when, self.event.do) if self.event else None
        return Player(self.name, start, self.alpha, self.beta, reaction)


class _Game(GameSection):
    level: Annotated[int, Field(ge=1, le=3)] = 1
    rules: _Rules = _Rules()
    board: Any = None
    players: tuple[_Player, ...]


_GAME = TypeAdapter(_Game)


def read_polygon(document: Document) -> Opening:
    section = document.parse(_GAME)
    board = read_board(document.at("board"), section.level)
    rules = replace(HouseRules(**dict(section.rules)), stock={**STOCK, **section.rules.stock})
    with document.blamed():
        starts = seat_players(board, [player.start for player in section.players])
        players = tuple(map(_Player.seated, section.players, starts))
        setup = Setup(section.level, section.seed, rules, board, players)

    robots: dict[str, str | None] = {}
    stored = {"game": "polygon", **as_json(setup)}
    for seat, player in enumerate(section.players):
        if player.robot is not None and player.robot in robots.values():
            cause = f"Two players have the robot {quoted(player.robot)}. Give each their own."
            document.fail("players", seat, "robot", cause=cause)
        robots[player.name] = stored["players"][seat]["robot"] = player.robot
    return Opening(Polygon.start(setup), robots, stored)
