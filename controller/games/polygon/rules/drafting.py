"""The input that only Polygon has: the functions and event that a player drafts."""

from dataclasses import replace

from pydantic import BaseModel

from controller.engine.game import Input
from controller.games.polygon.rules.pieces import SENSORS, parse_blocks
from controller.games.polygon.rules.setup import Player, Reaction, Setup


class Equip(Input):
    """Replaces a player's functions and event. An empty list leaves that one out."""

    player: str
    alpha: tuple[str, ...] = ()
    beta: tuple[str, ...] = ()
    when: str | None = None
    do: tuple[str, ...] = ()

    def applied_to(self, setup: Setup) -> Setup:
        event = None
        if self.when is not None and self.do:
            sensor = SENSORS.parse(self.when)
            event = Reaction(sensor, parse_blocks(self.do))
        alpha, beta = parse_blocks(self.alpha) or None, parse_blocks(self.beta) or None
        players = tuple(
            Player(it.name, it.start, alpha, beta, event) if it.name == self.player else it
            for it in setup.players
        )
        setup = replace(setup, players=players)
        setup.check()
        return setup


class _Event(BaseModel, extra="forbid", defer_build=True):
    when: str
    do: list[str]


def equip(
    player: str,
    alpha: list[str] | None = None,
    beta: list[str] | None = None,
    event: _Event | None = None,
) -> Equip:
    """The words may be in any language, and the journal gets the English ones."""
    when, do = (SENSORS.parse(event.when), parse_blocks(event.do)) if event else (None, ())
    return Equip(player, parse_blocks(alpha or ()), parse_blocks(beta or ()), when, do)
