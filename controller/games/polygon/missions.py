"""The ladder's last four stages: collecting, energy, functions and events.

A child lays one row of blocks, and the game plays four of them a round. Boards are drawn as in
game files (rules/boards.py), and none is larger than 5x5.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import dedent

from controller.classroom.mission import ROBO, Answer, Miss, Mission, Stage
from controller.core.errors import RuleError, not_offered, within
from controller.core.grid import Place
from controller.core.phrase import Phrase
from controller.engine.events import Event, PlayerEvent
from controller.engine.game import Advice, Draft, Game
from controller.games.polygon.rules import events
from controller.games.polygon.rules.boards import parse_map
from controller.games.polygon.rules.drafting import Equip
from controller.games.polygon.rules.game import Polygon
from controller.games.polygon.rules.pieces import (
    FREE_SLOTS,
    SLOTS,
    STOCK,
    UNLOADS,
    Block,
    Sensor,
    parse_blocks,
)
from controller.games.polygon.rules.words import SENSOR_WORDS, block_word
from controller.session.hints import towards

_MOST_BLOCKS = 7 * SLOTS  # what a full battery can run
_ALWAYS = ("forward", "backward", "left", "right", "collect", "unload")
_SENSORS = (Sensor.OBJECT_UNDER, Sensor.OBSTACLE_AHEAD)  # the others need a second robot
_IN_VAIN = (events.Blocked, events.NothingToCollect, events.BaysFull, events.BayEmpty)


@dataclass(frozen=True, eq=False, kw_only=True)
class DeliveryMission(Mission):
    cards_a_round = SLOTS

    answer: Answer
    parts: tuple[str, ...]
    """What may be built: `alpha`, `event` or neither."""

    @property
    def start(self) -> Place:
        return self.plan.game.places[ROBO]

    @property
    def best(self) -> Answer:
        return self.answer

    def cost(self, answer: Answer) -> int:
        return len(answer.cards) + sum(map(len, _built(answer).values()))

    def draft(self, answer: Answer) -> Draft:
        if len(answer.cards) > _MOST_BLOCKS:
            raise RuleError(Phrase("The panel is full. Take a card out."), _MOST_BLOCKS)
        if not _built(answer).keys() <= set(self.parts):
            raise not_offered()
        game, blocks = self.prepared(answer), parse_blocks(answer.cards)
        for done, round in self.rounds(blocks):
            with within(done):
                game.draft(ROBO, round)
        empty, spare_bays = game.draft(ROBO, ()), UNLOADS[self.setup["rules"]["target"] :]
        offered = (it for it, left in empty.palette.items() if left and it not in spare_bays)
        spent = sum(len(round) > FREE_SLOTS for _, round in self.rounds(blocks))
        energy = empty.extras["energy"]
        extras = {
            **empty.extras,
            "energy": energy and {**energy, "change": -spent, "runs": None},
            "parts": self.parts,
            "sensors": _SENSORS,
        }
        return Draft(tuple(map(str, blocks)), _MOST_BLOCKS, dict.fromkeys(offered), extras=extras)

    def advice(self, answer: Answer) -> Advice:
        best, own = self.best.preparation, answer.preparation
        for part, blocks in _built(self.best).items():
            assert isinstance(best, Equip)
            words = list(map(block_word, blocks))
            if part == "event" and not (isinstance(own, Equip) and own.when == best.when):
                something = SENSOR_WORDS[str(best.when)]
                return Advice(Phrase("Let Robo look out for {something}.", something=something))
            if _built(answer).get(part) != blocks:
                name = Phrase("a player's|event") if part == "event" else block_word(part)
                return Advice(Phrase("Try this in {part}: {blocks}.", part=name, blocks=words))
        return towards(self.best.cards, answer.cards)

    def _miss_in(self, event: PlayerEvent, following: Sequence[Event], slot: int) -> Miss | None:
        if isinstance(event, _IN_VAIN):
            return Miss(event.sentence(), slot)
        is_scored = following and isinstance(following[0], events.Scored)
        if not isinstance(event, events.Unloaded) or is_scored:
            return None
        if self.setup["level"] == 1:
            return Miss(Phrase("This is not Robo's garden. Drive home before you unload."), slot)
        return Miss(Phrase("This waste belongs in the bin with the same picture."), slot)

    def _shortfall(self, game: Game, unrun_slot: int | None) -> Miss:
        assert isinstance(game, Polygon)
        if unrun_slot:
            return Miss(Phrase("The battery is empty. Drive over a charger sooner."), unrun_slot)
        if any(game.robots[ROBO].bays):
            return Miss(Phrase("Robo still carries something. Take it there, and unload it."))
        return Miss(Phrase("There is still something to collect."))


def _built(answer: Answer) -> dict[str, tuple[str, ...]]:
    """The blocks of each function and of the event, without the parts that are empty."""
    if not isinstance(equip := answer.preparation, Equip):
        return {}
    parts = {"alpha": equip.alpha, "beta": equip.beta, "event": equip.do}
    return {part: blocks for part, blocks in parts.items() if blocks}


def _blocks(text: str) -> tuple[str, ...]:
    return tuple(str(Block(it)) for it in text.split(", ") if it)


def _mission(
    drawing: str,
    best: str,
    *,
    energy: int | None = None,
    alpha: str = "",
    when: str | None = None,
    do: str = "",
) -> DeliveryMission:
    """A mission offers the functions and the event that its best answer has."""
    equip = Equip(ROBO, _blocks(alpha), (), when, _blocks(do))
    answer = Answer(_blocks(best), equip if alpha or when else None)
    parts, drawing = tuple(_built(answer)), dedent(drawing).strip("\n") + "\n"
    rules = {
        "target": sum(map(len, parse_map(drawing).items.values())),
        "stock": {pile: SLOTS if pile in (*_ALWAYS, *parts) else 0 for pile in STOCK},
        **({} if energy is None else {"energy": energy}),
        **({"shared_stock": False, "change_functions": True} if parts else {}),
    }
    level = 3 if parts else 1 if energy is None else 2
    setup = {"game": "polygon", "level": level, "rules": rules, "board": {"map": drawing}}
    return DeliveryMission(setup=setup | {"players": [{"name": ROBO}]}, answer=answer, parts=parts)


# fmt: off
_COLLECT = (
    _mission("""
        .  .  .
        >  *  .
        .  .  .
        """,
        "forward, collect, backward, unload a",
    ),
    _mission("""
        .  .  .
        >  .  *
        .  .  .
        """,
        "forward, forward, collect, backward, backward, unload a",
    ),
    _mission("""
        .  .  .  .
        >  *  *  .
        .  .  .  .
        """,
        "forward, collect, forward, collect, backward, backward, unload a, unload b",
    ),
    _mission("""
        .  *  .
        .  #  .
        ^  .  .
        """,
        "forward, forward, right, forward, collect, backward, right, forward, forward, "
        "unload a",
    ),
    _mission("""
        *  #  .
        .  .  *
        ^  #  .
        """,
        "forward, forward, collect, backward, right, forward, forward, collect, backward, "
        "backward, right, forward, unload a, unload b",
    ),
    _mission("""
        .  *  *  *
        #  .  #  #
        .  ^  .  .
        """,
        "forward, forward, right, collect, forward, collect, forward, collect, backward, "
        "backward, right, forward, forward, unload a, unload b, unload c",
    ),
)
_ENERGY = (
    _mission("""
        >  +  .   pap
        .  .  .    .
        .  .  .  [pap]
        """,
        "forward, forward, forward, right, collect, forward, forward, unload a",
        energy=1,
    ),
    _mission("""
        +  .   pap
        .  #    .
        ^  .  [pap]
        """,
        "forward, forward, right, forward, forward, right, collect, forward, forward, "
        "unload a",
        energy=1,
    ),
    _mission("""
        .  +   .     .
        >  .  res    .
        .  .   #     .
        .  .   .   [res]
        """,
        "forward, left, forward, backward, right, forward, collect, forward, right, forward, "
        "forward, unload a",
        energy=1,
    ),
    _mission("""
         v   .  .  .    .
        rec  #  #  #    .
         .   .  .  #    .
         .   #  +  #    .
         .   .  .  .  [rec]
        """,
        "forward, collect, forward, left, forward, forward, right, forward, forward, left, "
        "forward, forward, unload a",
        energy=2,
    ),
    _mission("""
          >    pap  .   org
          #     .   +    .
        [pap]   .   .  [org]
        """,
        "forward, collect, forward, forward, collect, backward, right, forward, forward, "
        "right, backward, unload b, forward, forward, forward, unload a",
        energy=2,
    ),
    _mission("""
        org  .   .     +
         .   #   #     .
         ^   .  org    .
         #   #   #   [org]
        """,
        "forward, forward, right, collect, forward, forward, forward, right, forward, "
        "forward, right, forward, collect, backward, left, forward, unload a, unload b",
        energy=2,
    ),
)
_FUNCTIONS = (
    _mission("""
        pap  .    .
         .   #    .
         ^   #  [pap]
        """,
        "alpha, collect, alpha, alpha, unload a",
        alpha="forward, forward, right",
    ),
    _mission("""
        >  org  org  org  [org]
        """,
        "alpha, alpha, alpha, forward, unload a, unload b, unload c",
        alpha="forward, collect",
    ),
    _mission("""
        #  #   #   [res]
        #  #   .     .
        #  .  res    #
        >  .   #     #
        """,
        "forward, alpha, forward, collect, alpha, forward, alpha, unload a",
        alpha="left, forward, right",
    ),
    _mission("""
         pap   .   org
          .    #    .
          ^    #    .
        [pap]  .  [org]
        """,
        "alpha, collect, alpha, collect, forward, alpha, unload b, alpha, unload a",
        alpha="forward, forward, right",
    ),
    _mission("""
         org   .  .    .
          .    #  #   pap
          ^    #  .    .
        [pap]  .  .  [org]
        """,
        "alpha, collect, forward, alpha, forward, collect, alpha, unload a, forward, alpha, "
        "unload b",
        alpha="forward, forward, right",
    ),
    _mission("""
         pap     .     org   .
          .      #      .    .
          ^      #     res   .
        [res]  [org]  [pap]  .
        """,
        "alpha, right, alpha, right, alpha, forward, right, unload a, forward, unload b, "
        "forward, unload c",
        alpha="forward, forward, collect",
    ),
)
_EVENTS = (
    _mission("""
        >  pap  pap  pap  [pap]
        """,
        "forward, forward, forward, forward, unload a, unload b, unload c",
        when="object-under", do="collect",
    ),
    _mission("""
        #    #     #   #  #
        >    .    rec  .  #
        #    #     #   .  #
        #  [rec]   .   .  #
        #    .     #   #  #
        """,
        "forward, forward, collect, forward, forward, left, unload a",
        when="obstacle-ahead", do="right, forward",
    ),
    _mission("""
        #   #     #     #   #
        #   .     .     .   #
        #  pap    #    pap  #
        #   ^   [pap]   .   #
        #   #     #     #   #
        """,
        "forward, collect, forward, forward, collect, forward, unload a, unload b",
        when="obstacle-ahead", do="right, forward",
    ),
    _mission("""
         .    res   res
        res    #     .
         ^   [res]   .
        """,
        "forward, right, forward, right, forward, right, forward, unload a, unload b, "
        "unload c",
        when="object-under", do="collect, forward",
    ),
    _mission("""
          #    #  #   #   #
          #    .  .   .   #
          #    .  #  org  #
          #    ^  #   .   #
        [org]  .  .   .   #
        """,
        "forward, forward, forward, collect, forward, forward, right, forward, forward, "
        "forward, unload a",
        when="obstacle-ahead", do="right, forward",
    ),
    _mission("""
        >   pap    org    res   .
        #    #      #      #    .
        .  [pap]  [org]  [res]  .
        """,
        "forward, forward, forward, forward, right, forward, forward, right, forward, "
        "unload c, forward, unload b, forward, unload a",
        when="object-under", do="collect",
    ),
)
# fmt: on

MISSIONS = (
    Stage(
        "collect",
        6,
        Phrase("Collect and deliver"),
        Phrase("Collect every flower. Bring it back to where Robo starts, and unload it."),
        Phrase("Draw a block in each box. Collect every flower, and unload it where Robo started."),
        "things#flower",
        _COLLECT,
    ),
    Stage(
        "energy",
        7,
        Phrase("Energy"),
        Phrase("Take the waste to its bin. Four blocks use one energy, and a charger fills it up."),
        Phrase("Take the waste to its bin. Four blocks use one energy, and a charger fills it up."),
        "things#charger",
        _ENERGY,
    ),
    Stage(
        "functions",
        8,
        Phrase("Functions"),
        Phrase("Take the waste to its bin. Put the blocks that repeat into a function."),
        Phrase("Take the waste to its bin. Put the blocks that repeat into a function."),
        "polygon#alpha",
        _FUNCTIONS,
    ),
    Stage(
        "events",
        9,
        Phrase("Events"),
        Phrase("Take the waste to its bin. Before each block, Robo can react by itself."),
        Phrase(
            "Take the waste to its bin. Circle an event, and draw what Robo does when it happens."
        ),
        "polygon#obstacle-ahead",
        _EVENTS,
    ),
)
