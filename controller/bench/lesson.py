"""The games that the benchmark plays. No other part of it knows which they are."""

from collections.abc import Iterable
from typing import Any

from controller.bench.client import ApiClient
from controller.engine.game import Input
from controller.games.easy_coding.cards import ARROW, SHEETS
from controller.games.easy_coding.rules.pieces import Level
from controller.games.polygon.rules.drafting import Equip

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


def arrows_game(*names: str) -> dict[str, Any]:
    """It has a seat for any number of children."""
    return {"game": "easy-coding", "players": [{"name": name} for name in names]}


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
