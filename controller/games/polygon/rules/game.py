"""Polygon's state, and its rounds: programmes, the battery check, turns and the end."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from controller.core.errors import RuleError
from controller.core.grid import Cell, Place
from controller.core.notation import as_json
from controller.core.phrase import Phrase, phrase_json
from controller.engine.chance import Chance
from controller.engine.events import Event, Placed, RoundBegan, TurnBegan
from controller.engine.game import Draft, Feature, Input
from controller.engine.referee import RefereedGame, slot_by_slot
from controller.engine.senses import surroundings
from controller.games.polygon.rules.board import Piles
from controller.games.polygon.rules.drafting import Equip
from controller.games.polygon.rules.events import (
    Collected,
    EnergySpent,
    FunctionStarted,
    LaserFired,
    ProgrammeCut,
    Rested,
)
from controller.games.polygon.rules.pieces import (
    BAYS,
    SLOTS,
    Block,
    Robot,
    Sensor,
    energy_change,
    parse_blocks,
    slots_that_run,
)
from controller.games.polygon.rules.setup import Player, Setup
from controller.games.polygon.rules.turn import Turn
from controller.games.polygon.rules.words import block_word

_Step = tuple["Polygon", tuple[Event, ...]]


@dataclass(frozen=True, kw_only=True)
class Polygon(RefereedGame):
    title = "Polygon"
    counted: ClassVar = {
        **RefereedGame.counted,
        Collected: Phrase("Things collected"),
        FunctionStarted: Phrase("Functions started"),
        LaserFired: Phrase("Laser shots"),
    }

    setup: Setup
    robots: Mapping[str, Robot]
    items: Piles
    programmes: Mapping[str, tuple[Block, ...]] = field(default_factory=dict)
    revealed: Mapping[str, Player] = field(default_factory=dict)
    """Everybody's functions and event, as they were when the latest round began."""

    @classmethod
    def start(cls, setup: Setup) -> "Polygon":
        """Raises RuleError if the game could not be played."""
        setup.check()
        items, chance = setup.board.deal(setup.level, Chance(setup.seed))
        energy = None if setup.level == 1 else setup.rules.energy
        robots = {player.name: Robot(player.start, energy) for player in setup.players}
        return cls(chance=chance, setup=setup, robots=robots, items=items)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.robots)

    @property
    def places(self) -> Mapping[str, Place]:
        return {name: robot.place for name, robot in self.robots.items()}

    def features(self) -> Mapping[Cell, Sequence[Feature]]:
        board = self.setup.board
        features: defaultdict[Cell, list[Feature]] = defaultdict(list)
        for cell in sorted(self.obstacles):
            features[cell].append(Feature("obstacle"))
        if self.setup.level == 1:
            for player in self.setup.players:
                features[player.start.cell].append(Feature("garden", player.name))
        else:
            for cell in sorted(set(board.chargers)):
                features[cell].append(Feature("charger"))
            for cell, kind in board.bins.items():
                features[cell].append(Feature("bin", kind.value))
        for cell, pile in self.items.items():
            features[cell] += [Feature("item", item.value) for item in pile]
        return dict(features)

    def status(self, player: str) -> str:
        robot = self.robots[player]
        energy = [] if robot.energy is None else [f"energy {robot.energy}"]
        loads = [f"{bay}: {item}" for bay, item in zip(BAYS, robot.bays, strict=True) if item]
        return ", ".join([f"score {robot.score}", *energy, *(loads or ["bays empty"])])

    def draft(self, seat: str, words: Sequence[str]) -> Draft:
        blocks, energy = self._read_programme(seat, words), self.robots[seat].energy
        player = self.setup.player(seat)
        stock, laid = self.setup.stock(player), [block.pile for block in blocks]
        palette: dict[str, int | None] = {
            it: stock[it.pile] - laid.count(it.pile) for it in Block if it.pile in stock
        }
        extras = {
            "energy": None if energy is None else _energy(energy, blocks),
            "may_equip": self._may_equip,
            **{key: as_json(getattr(player, key)) for key in ("alpha", "beta", "event")},
        }
        return Draft(blocks, SLOTS, palette, extras=extras)

    def senses(self, seat: str) -> Mapping[str, object]:
        robot, turn = self.robots[seat], self._turn_of(seat)
        return surroundings(self, robot.place) | {
            "on_item": turn.senses(Sensor.OBJECT_UNDER),
            "on_goal": self.bay_to_unload(seat) is not None,
            "carrying": any(robot.bays),
            "items_left": sum(map(len, self.items.values())),
            "opponent_ahead": turn.senses(Sensor.OPPONENT_AHEAD),
            "opponent_in_view": turn.senses(Sensor.OPPONENT_IN_VIEW),
        }

    def bay_to_unload(self, seat: str) -> int | None:
        """The first whose load would score where the robot stands."""
        bays, turn = self.robots[seat].bays, self._turn_of(seat)
        return next((n for n, it in enumerate(bays) if it and turn.belongs_here(it)), None)

    def _turn_of(self, seat: str) -> Turn:
        return Turn(self.setup, self.robots, self.items, seat)

    def equipment(self, seat: str) -> Player:
        return self.setup.player(seat)

    def as_seen_by(self, seat: str) -> "Polygon":
        players = tuple(
            self._as_known(player.name, seat) or Player(player.name, player.start)
            for player in self.setup.players
        )
        setup = replace(self.setup, seed=0, players=players)
        return replace(super().as_seen_by(seat), setup=setup)

    def view(self) -> dict[str, Any]:
        return super().view() | {"level": self.setup.level}

    def result(self) -> dict[str, Any]:
        return super().result() | {"items": as_json(dict(sorted(self.items.items())))}

    def _result_of(self, name: str) -> dict[str, Any]:
        robot = self.robots[name]
        return super()._result_of(name) | {"bays": as_json(robot.bays), "energy": robot.energy}

    def _view_of(self, name: str) -> dict[str, Any]:
        shown = super()._view_of(name)
        if self._shows_programme(name):
            shown["programme"] = as_json(self.programmes.get(name))
        if known := self._as_known(name):
            shown |= as_json(known)
        return shown

    def _score(self, name: str) -> int:
        return self.robots[name].score

    def _as_known(self, name: str, seat: str | None = None) -> Player | None:
        """New functions are as secret as the programme that they come with."""
        is_shown = self._shows_programme(name, seat)
        return self.setup.player(name) if is_shown else self.revealed.get(name)

    @property
    def _may_equip(self) -> bool:
        is_open = self.round == 1 or self.setup.rules.change_functions
        return self.setup.level == 3 and is_open and bool(self._unready)

    def _take_other(self, input: Input) -> _Step:
        if not isinstance(input, Equip):
            return super()._take_other(input)
        if not self._may_equip:
            raise RuleError(
                Phrase("Functions and the event are chosen at level 3, before round 1.")
            )
        game = self._withdraw(input.player)
        return replace(game, setup=input.applied_to(self.setup)), ()

    def _read_programme(self, name: str, words: Sequence[str]) -> tuple[Block, ...]:
        blocks = parse_blocks(words)
        self.setup.check_programme(self.setup.player(name), blocks)
        return blocks

    def _begin_round(self, *before: Event) -> _Step:
        first = (self.round - 1) % len(self.players) if self.setup.rules.rotate_start else 0
        order = self.players[first:] + self.players[:first]
        programmes = {name: self.programmes[name] for name in order}
        events = [*before, RoundBegan(self.round, programmes)]
        robots, running = dict(self.robots), {}
        for name, blocks in programmes.items():
            energy = robots[name].energy
            running[name] = blocks[: slots_that_run(energy)]
            if energy is None:
                continue
            change = energy_change(energy, len(blocks))
            energy += change
            if running[name] != blocks:
                events.append(ProgrammeCut(name))
            elif change:
                events.append(Rested(name, energy) if change > 0 else EnergySpent(name, energy))
            robots[name] = replace(robots[name], energy=energy)
        revealed = {player.name: player for player in self.setup.players}
        game = replace(self, robots=robots, revealed=revealed, turns=slot_by_slot(running))
        return game._carry_on(*events)

    def _play_turn(self) -> _Step:
        name, slot = self.turns[0].player, self.turns[0].slot
        block = self.programmes[name][slot - 1]
        turn = Turn(self.setup, self.robots, self.items, name)
        turn.play(block)
        game = replace(self, robots=turn.robots, items=turn.items, turns=self.turns[1:])
        events = (TurnBegan(name, slot, block, block_word(block)), *turn.events)
        return game._end(turn.ending, *events) if turn.ending else game._carry_on(*events)

    def _put(self, name: str, place: Place) -> _Step:
        self._check_vacant(place.cell, name)
        robots = {**self.robots, name: replace(self.robots[name], place=place)}
        return replace(self, robots=robots), (Placed(name, *place),)

    def _with_score(self, name: str, score: int) -> "Polygon":
        return replace(self, robots={**self.robots, name: replace(self.robots[name], score=score)})


def _energy(now: int, blocks: Sequence[Block]) -> dict[str, object]:
    change, runs = energy_change(now, len(blocks)), slots_that_run(now)
    warning = None
    if len(blocks) > runs:
        warning = Phrase("Your battery is empty: only the first two blocks will run.")
    elif blocks.count(Block.LASER) > now + change:
        warning = Phrase("There is not enough energy for the laser.")
    elif change < 0 and now + change == 0:
        warning = Phrase("This programme uses your last energy.")
    warning_json = warning and phrase_json(warning)
    return {"now": now, "change": change, "runs": runs, "warning": warning_json}
