"""Polygon's state, and its rounds: programmes, the battery check, turns and the end."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from controller.games.chance import Chance
from controller.games.engine import (
    Awaiting,
    AwaitingProgrammes,
    AwaitingTurn,
    Feature,
    Game,
    Input,
    NextTurn,
    PlaceCorrection,
    Programme,
    ScoreCorrection,
    TimeUp,
)
from controller.games.errors import RuleError, listed
from controller.games.events import (
    Ending,
    Event,
    GameEnded,
    LastRound,
    Placed,
    Ready,
    RoundBegan,
    RoundEnded,
    ScoreCorrected,
    TurnBegan,
)
from controller.games.grid import Cell, Place, Size
from controller.games.notation import as_json, type_name
from controller.games.polygon.board import Piles
from controller.games.polygon.events import EnergySpent, ProgrammeCut, Rested
from controller.games.polygon.pieces import (
    BAYS,
    FREE_SLOTS,
    FULL_ENERGY,
    SLOTS,
    Block,
    Robot,
    parse_blocks,
)
from controller.games.polygon.setup import Player, Setup
from controller.games.polygon.turn import Turn

_Step = tuple["Polygon", tuple[Event, ...]]


@dataclass(frozen=True, kw_only=True)
class Polygon(Game):
    setup: Setup
    robots: Mapping[str, Robot]
    items: Piles
    programmes: Mapping[str, tuple[Block, ...]] = field(default_factory=dict)
    """Those handed in for this round."""
    turns: tuple[AwaitingTurn, ...] = ()
    """Those still to be played in this round."""
    time_is_up: bool = False

    @classmethod
    def start(cls, setup: Setup) -> "Polygon":
        """Raises RuleError if the game could not be played."""
        setup.check()
        items, chance = setup.board.deal(setup.level, Chance(setup.seed))
        energy = None if setup.level == 1 else FULL_ENERGY
        robots = {player.name: Robot(player.start, energy) for player in setup.players}
        return cls(chance=chance, setup=setup, robots=robots, items=items)

    def step(self, input: Input) -> _Step:
        if self.finished:
            raise RuleError("The game is over. Start a new one.")
        match input:
            case Programme(player, blocks):
                return self._take_programme(player, blocks)
            case NextTurn():
                return self._play_turn()
            case TimeUp():
                return self._call_time()
            case PlaceCorrection(player, place):
                return self._correct_place(player, place)
            case ScoreCorrection(player, score):
                return self._correct_score(player, score)
        raise RuleError(f"Polygon has no use for a {type_name(type(input))}.")

    @property
    def awaiting(self) -> Awaiting | None:
        if self.finished:
            return None
        return self.turns[0] if self.turns else AwaitingProgrammes(self._unready)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.robots)

    @property
    def size(self) -> Size:
        return self.setup.board.size

    @property
    def obstacles(self) -> frozenset[Cell]:
        return frozenset(self.setup.board.obstacles)

    @property
    def places(self) -> Mapping[str, Place]:
        return {name: robot.place for name, robot in self.robots.items()}

    @property
    def minutes(self) -> float | None:
        return self.setup.rules.minutes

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

    def as_seen_by(self, seat: str) -> "Polygon":
        players = tuple(
            player
            if self._shows_functions(player.name, seat)
            else Player(player.name, player.start)
            for player in self.setup.players
        )
        programmes = {
            name: blocks if self._shows_programme(name, seat) else ()
            for name, blocks in self.programmes.items()
        }
        setup = replace(self.setup, seed=0, players=players)
        return replace(self, chance=Chance(0), setup=setup, programmes=programmes)

    def view(self, seat: str | None) -> dict[str, Any]:
        view = self.result()
        for player in self.setup.players:
            name, shown = player.name, view["players"][player.name]
            shown["ready"] = name in self.programmes
            if self._shows_programme(name, seat):
                shown["programme"] = as_json(self.programmes.get(name))
            if self._shows_functions(name, seat):
                shown |= as_json(player) | {"stock": self.setup.stock(player)}
            # For the warning that a player gets while writing.
            shown["slots_that_run"] = self.slots_that_run(name)
        return view | {
            "level": self.setup.level,
            "round": self.round,
            "rules": as_json(self.setup.rules),
            "size": str(self.size),
            "features": as_json(self.features()),
            "awaiting": as_json(self.awaiting),
        }

    def result(self) -> dict[str, Any]:
        players = {
            name: {
                "cell": str(robot.place.cell),
                "facing": robot.place.facing.value,
                "score": robot.score,
                "bays": as_json(robot.bays),
                "energy": robot.energy,
            }
            for name, robot in self.robots.items()
        }
        return {
            "finished": self.finished,
            "winners": list(self.winners),
            "players": players,
            "items": as_json(dict(sorted(self.items.items()))),
        }

    @property
    def _unready(self) -> tuple[str, ...]:
        return tuple(name for name in self.players if name not in self.programmes)

    def _shows_programme(self, name: str, seat: str | None) -> bool:
        return name == seat or len(self.programmes) == len(self.robots)

    def _shows_functions(self, name: str, seat: str | None) -> bool:
        return self.round > 1 or self._shows_programme(name, seat)

    def slots_that_run(self, name: str) -> int:
        return FREE_SLOTS if self.robots[name].energy == 0 else SLOTS

    def _take_programme(self, name: str, words: Sequence[str]) -> _Step:
        player = self.setup.player(name)
        if self.turns:
            raise RuleError("The robots are running. Programmes can change in the next round.")
        blocks = parse_blocks(words)
        self.setup.check_programme(player, blocks)
        game = replace(self, programmes={**self.programmes, name: blocks})
        return (game, (Ready(name),)) if game._unready else game._begin_round(Ready(name))

    def _begin_round(self, *before: Event) -> _Step:
        first = (self.round - 1) % len(self.players) if self.setup.rules.rotate_start else 0
        order = self.players[first:] + self.players[:first]
        programmes = {name: self.programmes[name] for name in order}
        events = [*before, RoundBegan(self.round, programmes)]
        robots = dict(self.robots)
        for name, blocks in programmes.items():
            energy = robots[name].energy
            if energy is None:
                continue
            if len(blocks) > self.slots_that_run(name):
                events.append(ProgrammeCut(name))
            elif len(blocks) > FREE_SLOTS:
                energy -= 1
                events.append(EnergySpent(name, energy))
            elif not blocks and energy < FULL_ENERGY:
                energy += 1
                events.append(Rested(name, energy))
            robots[name] = replace(robots[name], energy=energy)
        turns = tuple(
            AwaitingTurn(name, slot)
            for slot in range(1, SLOTS + 1)
            for name in order
            if slot <= min(len(programmes[name]), self.slots_that_run(name))
        )
        return replace(self, robots=robots, turns=turns)._carry_on(*events)

    def _play_turn(self) -> _Step:
        if not self.turns:
            raise RuleError(f"The round cannot begin without {listed(self._unready)}'s programme.")
        name, slot = self.turns[0].player, self.turns[0].slot
        block = self.programmes[name][slot - 1]
        turn = Turn(self.setup, self.robots, self.items, name)
        turn.play(block)
        game = replace(self, robots=turn.robots, items=turn.items, turns=self.turns[1:])
        events = (TurnBegan(name, slot, block), *turn.events)
        return game._end(turn.ending, *events) if turn.ending else game._carry_on(*events)

    def _carry_on(self, *before: Event) -> _Step:
        """To the next turn if there is one, else to the next round or the end."""
        if self.turns:
            return self, before
        events = (*before, RoundEnded(self.round))
        if self.round == self.setup.rules.max_rounds:
            return self._end(Ending.ROUNDS, *events)
        if self.time_is_up:
            return self._end(Ending.TIME, *events)
        return replace(self, round=self.round + 1, programmes={}, corrections=0), events

    def _end(self, why: Ending, *before: Event) -> _Step:
        best = max(robot.score for robot in self.robots.values())
        winners = tuple(name for name, robot in self.robots.items() if robot.score == best)
        return replace(self, winners=winners, turns=()), (*before, GameEnded(winners, why))

    def _call_time(self) -> _Step:
        if self.time_is_up:
            return self, ()
        game = replace(self, time_is_up=True)
        # Round 1 begins with the game, and a later round with its first programme.
        if self.round == 1 or self.programmes:
            return game, (LastRound(),)
        return replace(game, round=self.round - 1)._end(Ending.TIME)

    def _correct_place(self, name: str, place: Place) -> _Step:
        self.setup.player(name)
        self.setup.board.check_open(place.cell)
        for other, robot in self.robots.items():
            if other != name and robot.place.cell == place.cell:
                raise RuleError(f"{other} is on {place.cell}. Move {other} away first.")
        game = self._corrected(name, replace(self.robots[name], place=place))
        return game, (Placed(name, place.cell, place.facing),)

    def _correct_score(self, name: str, score: int) -> _Step:
        self.setup.player(name)
        if score < 0:
            raise RuleError(f"A score cannot be {score}. Give 0 or more.")
        game = self._corrected(name, replace(self.robots[name], score=score))
        event = ScoreCorrected(name, score)
        if score >= self.setup.rules.target:
            return game._end(Ending.TARGET, event)
        return game, (event,)

    def _corrected(self, name: str, robot: Robot) -> "Polygon":
        return replace(self, robots={**self.robots, name: robot}, corrections=self.corrections + 1)
