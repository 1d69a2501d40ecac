"""A mission in which Robo must deliver every item, and how one is made from a drawing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from textwrap import dedent

from controller.classroom.mission import ROBO, Answer, Cards, Miss, Mission, call_for
from controller.core.errors import RuleError, not_offered, within
from controller.core.grid import Place
from controller.core.phrase import Phrase
from controller.engine.computer import unattended_input
from controller.engine.events import Event, PlayerEvent
from controller.engine.game import Advice, Draft, Game, Input, Programme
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
_CONDITIONS = {
    Sensor.OBJECT_UNDER.value: "on_item()",
    Sensor.OBSTACLE_AHEAD.value: "obstacle_ahead() and not edge_ahead()",
}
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
    def _best_cards(self) -> Answer:
        return self.answer

    def _cost_of_cards(self, answer: Answer) -> int:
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

    def cards_for(self, command: str, arguments: Sequence[object], laid: Cards) -> Cards | None:
        """`unload()` takes the bay whose load belongs here, or else the first that is loaded."""
        if command != "unload":
            return super().cards_for(command, arguments, laid)
        game = _after(self, laid)
        loaded = next((n for n, it in enumerate(game.robots[ROBO].bays) if it), 0)
        match arguments:
            case ():
                bay = game.bay_to_unload(ROBO)
                return (UNLOADS[loaded if bay is None else bay],)
            case (str(name),) if (card := f"unload {name.lower()}") in UNLOADS:
                return (card,)
        return None

    def senses(self, laid: Cards) -> Mapping[str, object]:
        senses = _after(self, laid).senses(ROBO)
        return {name: it for name, it in senses.items() if not name.startswith("opponent")}

    def is_won_by(self, laid: Cards) -> bool:
        return _after(self, laid).finished

    def as_python(self, answer: Answer) -> str:
        """An event becomes a function that is called before each block."""
        built, lines, before = _built(answer), [], []
        if "alpha" in built:
            lines += ["def alpha():", *(f"    {call_for(it)}" for it in built["alpha"]), ""]
        if "event" in built:
            assert isinstance(answer.preparation, Equip)
            lines += ["def react():", f"    if {_CONDITIONS[str(answer.preparation.when)]}:"]
            lines += [*(f"        {call_for(it)}" for it in built["event"]), ""]
            before = ["react()"]
        return "\n".join(lines + [it for card in answer.cards for it in (*before, call_for(card))])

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


@lru_cache(maxsize=2000)  # a class lays the same beginnings, again and again
def _after(mission: DeliveryMission, laid: Cards) -> Polygon:
    """Each card is a round of its own, which costs no energy."""
    game = _after(mission, laid[:-1]) if laid else mission.plan.game
    input: Input | None = Programme(ROBO, laid[-1:]) if laid else None
    while input:
        game, _ = game.step(input)
        input = unattended_input(game)
    assert isinstance(game, Polygon)
    return game


def _built(answer: Answer) -> dict[str, tuple[str, ...]]:
    """The blocks of each function and of the event, without the parts that are empty."""
    if not isinstance(equip := answer.preparation, Equip):
        return {}
    parts = {"alpha": equip.alpha, "beta": equip.beta, "event": equip.do}
    return {part: blocks for part, blocks in parts.items() if blocks}


def _blocks(text: str) -> tuple[str, ...]:
    return tuple(str(Block(it)) for it in text.split(", ") if it)


def drawn(
    drawing: str,
    best: str = "",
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
