"""The games that the benchmark plays. No other part of it knows which they are."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

from controller.bench.client import ApiClient
from controller.core.grid import Cell
from controller.engine.game import Input
from controller.games.easy_coding.cards import ARROW, SHEETS
from controller.games.easy_coding.rules.game import EasyCoding
from controller.games.easy_coding.rules.pieces import Level
from controller.games.polygon.rules.drafting import Equip
from controller.storage.document import Document
from controller.storage.game_file import GameFile, read_game

SIDE = 6
STARTS = {"Ada": "B2 east", "Ben": "E2 north", "Cem": "E5 west", "Dia": "B5 south"}
PROGRAMME = ["forward", "left", "right", "backward"]
"""It ends where it began, and nobody is in its way."""

ARROWS_PANEL, ARROW_TAG = SHEETS[Level.BASIC][0], ARROW.spot
"""The paper of `arrows_game`."""

_LARGE_BOARD = """
    >  .  .  *  .  .  .  v
    .  .  *  .  .  #  .  .
    .  #  .  .  *  .  *  .
    .  .  *  .  .  .  .  *
    *  .  .  .  .  *  .  .
    .  *  .  *  .  .  #  .
    .  .  #  .  .  *  .  .
    ^  .  .  .  *  .  .  <
"""
SHORT_GAME = {
    "game": "polygon",
    "rules": {"max_rounds": 2},
    "board": {"size": "6x6", "items": {"A1": ["flower"]}},
    "players": [{"name": "red", "start": "B2 north"}, {"name": "blue", "start": "C2 east"}],
    "rounds": [
        {"red": "forward, right, forward, left", "blue": "forward, left, forward, right"},
        {"red": "forward, left, forward", "blue": "forward, right, forward"},
    ],
}


def plan_of(game: dict[str, Any]) -> GameFile:
    return read_game(Document.of(game, Path(), line=1))


def arrows_game(*names: str) -> dict[str, Any]:
    """It has a seat for any number of children."""
    return {"game": "easy-coding", "players": [{"name": name} for name in names]}


def hard_arrows_game(side: int, seed: int, rounds: int, *, is_written: bool) -> dict[str, Any]:
    """Each round has four stepping stones, and the rules ask for its cheapest programme."""
    rules = {"target": rounds + 1, "max_rounds": rounds, "pass_through": 4, "needs_best": True}
    board = {"size": f"{side}x{side}"}
    game = arrows_game("Ada") | {"level": "challenge", "seed": seed, "rules": rules, "board": board}
    if is_written:
        first = plan_of(game).game
        assert isinstance(first, EasyCoding)
        missions = (first.setup.deal(round).mission for round in range(1, rounds + 1))
        game["rounds"] = [{"Ada": _by_way_of(it.start, *it.via, it.goal)} for it in missions]
    return game


def _by_way_of(*cells: Cell) -> list[str]:
    """On an open board. The solver must not be asked, since it would remember its answers."""
    cards = []
    for origin, to in pairwise(cells):
        east, north = to.column - origin.column, to.row - origin.row
        cards += ["right"] * east + ["left"] * -east + ["up"] * north + ["down"] * -north
    return cards


def large_game(names: Iterable[str], seed: int, rounds: int) -> dict[str, Any]:
    """Four robots have room to move at once, and often get in each other's way."""
    return {
        "game": "polygon",
        "level": 1,
        "seed": seed,
        "rules": {"max_rounds": rounds},
        "board": _LARGE_BOARD,
        "players": [{"name": name} for name in names],
    }


def game(rounds: int) -> dict[str, Any]:
    """With `PROGRAMME` nobody wins, and every round is the same work."""
    return {
        "game": "polygon",
        "rules": {"max_rounds": rounds, "minutes": "none"},
        "board": {"size": f"{SIDE}x{SIDE}", "items": {"A1": ["flower"]}},
        "players": [{"name": name, "start": start} for name, start in STARTS.items()],
    }


def command_for(preparation: Input) -> tuple[str, dict[str, Any]]:
    """With its arguments, as a page sends it."""
    assert isinstance(preparation, Equip)
    event = preparation.when and {"when": preparation.when, "do": preparation.do}
    return "equip", {"alpha": preparation.alpha, "event": event}


async def begin(teacher: ApiClient) -> None:
    """On the table that `--table` named, for longer than any measurement."""
    await teacher.send("settings", pace="together")
    await teacher.send("new", game=game(rounds=100), table="file", entry="paper")


async def enter_programmes(teacher: ApiClient) -> None:
    for seat in [it["player"] for it in teacher.state["seats"] if not it["ready"]]:
        await teacher.send("sit", player=seat)
        await teacher.send("ready", blocks=PROGRAMME)
