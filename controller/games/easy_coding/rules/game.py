"""Easy Coding's state, and its rounds: the mission, programmes, one run each and the rosettes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, ClassVar

from controller.core.errors import RuleError
from controller.core.grid import Cell, Facing, Place
from controller.core.notation import as_json
from controller.core.phrase import Phrase
from controller.engine.chance import Chance
from controller.engine.events import (
    CardTurnBegan,
    Entered,
    Event,
    Left,
    Moved,
    Placed,
    RoundBegan,
    RoundEnded,
    Turned,
)
from controller.engine.game import (
    Advice,
    Awaiting,
    AwaitingOutcome,
    AwaitingTurn,
    Draft,
    Feature,
    Input,
)
from controller.engine.referee import RefereedGame
from controller.games.easy_coding.rules.board import Mission
from controller.games.easy_coding.rules.dealing import Deal, check_placing
from controller.games.easy_coding.rules.events import (
    Arrived,
    Failed,
    LaidNothing,
    MissionBegan,
    MissionPlaced,
    NoRosette,
    PassedThrough,
    RosetteEarned,
    Stepped,
)
from controller.games.easy_coding.rules.inputs import LayMission, PlaceMission
from controller.games.easy_coding.rules.pieces import Card, Steering, cost_of, written
from controller.games.easy_coding.rules.run import Run
from controller.games.easy_coding.rules.setup import Setup
from controller.games.easy_coding.rules.solver import hint

_DRAFT_SLOTS = 40  # the rules set no limit; this is more than four pass-through cells need

_Step = tuple["EasyCoding", tuple[Event, ...]]


@dataclass(frozen=True)
class Attempt:
    cell: Cell
    success: bool
    cost: int


@dataclass(frozen=True, kw_only=True)
class EasyCoding(RefereedGame):
    title = "Easy Coding"
    one_at_a_time = True
    counted: ClassVar = {**RefereedGame.counted, Arrived: Phrase("Animals found")}

    setup: Setup
    scores: Mapping[str, int]
    deal: Deal
    placed_by_hand: bool = False
    run_was_corrected: bool = False
    programmes: Mapping[str, tuple[Card, ...]] = field(default_factory=dict)
    runs: Mapping[str, Run] = field(default_factory=dict)
    """This round's, as far as each has got."""
    showing: Mapping[str, Place] = field(default_factory=dict)
    """The one player on the board, or nobody."""
    attempts: Mapping[str, Attempt] = field(default_factory=dict)
    """Those of the last whole round."""

    @classmethod
    def start(cls, setup: Setup) -> "EasyCoding":
        scores = dict.fromkeys(setup.players, 0)
        return cls(chance=Chance(setup.seed), setup=setup, scores=scores, deal=setup.deal(1))

    @property
    def awaiting(self) -> Awaiting | None:
        if self._placing and not self.finished:
            mission = self.mission
            return AwaitingOutcome(
                self.drawer, PlaceMission(mission.start, mission.goal, mission.via)
            )
        return super().awaiting

    @property
    def has_facing(self) -> bool:
        return self.setup.rules.steering is Steering.TURNS

    @property
    def mission(self) -> Mission:
        return self.deal.mission

    @property
    def drawer(self) -> str:
        """Who draws this round's cards."""
        return self.players[(self.round - 1) % len(self.players)]

    @property
    def players(self) -> tuple[str, ...]:
        return self.setup.players

    @property
    def places(self) -> Mapping[str, Place]:
        return self.showing

    @property
    def left_over(self) -> frozenset[str]:
        return frozenset(name for name in self.showing if not self._run_so_far(name))

    def same_run(self, player: str) -> tuple[str, ...]:
        if self._unready or self.run_was_corrected:
            return (player,)
        return tuple(it for it in self.players if self.programmes[it] == self.programmes[player])

    def features(self) -> Mapping[Cell, Sequence[Feature]]:
        features: defaultdict[Cell, list[Feature]] = defaultdict(list)
        for cell in sorted(self.obstacles):
            features[cell].append(Feature("obstacle"))
        for cell, colour in self.setup.board.bands.items():
            features[cell].append(Feature("band", colour.value))
        if not self._placing:
            for cell in dict.fromkeys(self.mission.via):
                features[cell].append(Feature("via"))
            features[self.mission.start].append(Feature("start"))
            features[self.mission.goal].append(Feature("animal", self.deal.animal))
        return dict(features)

    def status(self, player: str) -> str:
        return f"{self.scores[player]} of {self.setup.rules.target} rosettes"

    def draft(self, seat: str, words: Sequence[str]) -> Draft:
        slots = max(_DRAFT_SLOTS, 2 * sum(self.size))
        if len(words) > slots:
            raise RuleError(Phrase("The panel is full. Take a card out."), slots)
        cards = self.setup.cards(words)
        extras = {
            "numbers": list(range(2, self.setup.level.most_repeats + 1)),
            "cost": cost_of(cards, self.setup.rules.count_numbers),
        }
        palette = dict.fromkeys(map(str, self.setup.rules.steering.cards))
        return Draft(written(cards), slots, palette, extras=extras)

    def advice(self, seat: str, words: Sequence[str]) -> Advice:
        found = hint(self.setup.solver(self.mission), self.setup.cards(words))
        slot = found.wrong_slot or (len(words) + 1 if found.next_card else None)
        return Advice(found.sentence(), slot, found.next_card and str(found.next_card))

    def outcome_view(self) -> dict[str, Any]:
        return super().outcome_view() | {"kind": "mission"}

    def check_placed(self, deal: Deal) -> None:
        """Raises RuleError if a player may not put these cards there."""
        check_placing(self.setup.board, deal)
        self.setup.board.check_mission(deal.mission, self.setup.level)

    def as_seen_by(self, seat: str) -> "EasyCoding":
        setup = replace(self.setup, seed=0, missions=self.setup.missions[: self.round])
        return replace(super().as_seen_by(seat), setup=setup)

    def view(self) -> dict[str, Any]:
        mission = {key: it for key, it in as_json(self.mission).items() if it is not None}
        return super().view() | {
            "level": self.setup.level.value,
            "drawer": self.drawer,
            **as_json(self.deal),
            "mission": None if self._placing else mission,
        }

    def _result_of(self, name: str) -> dict[str, Any]:
        none_yet = {"cell": None, "success": None, "cost": None}
        return {"score": self.scores[name], **as_json(self.attempts.get(name, none_yet))}

    def _view_of(self, name: str) -> dict[str, Any]:
        run = self._run_so_far(name)
        return {
            "score": self.scores[name],
            "success": self._has_arrived(name),
            "failed_slot": run.slot if run and run.stopped_by else None,
            "visited": sorted(map(str, set(self.mission.via) - run.unvisited)) if run else [],
            "programme": None if self._unready else list(written(self.programmes[name])),
        }

    def _score(self, name: str) -> int:
        return self.scores[name]

    @property
    def _round_has_begun(self) -> bool:
        return self.placed_by_hand or super()._round_has_begun

    @property
    def _placing(self) -> bool:
        drawn = self.round > len(self.setup.missions)
        return self.setup.rules.placed_by_players and drawn and not self.placed_by_hand

    def _run_so_far(self, name: str) -> Run | None:
        """None until the player has come onto the board in this round."""
        run = self.runs.get(name)
        return run if run and run.slot else None

    def _has_arrived(self, name: str) -> bool | None:
        """None until this round's run is over."""
        over = self.players[: self.players.index(self.turns[0].player)] if self.turns else self.runs
        return self.runs[name].mishap(self.mission.goal) is None if name in over else None

    def _take_other(self, input: Input) -> _Step:
        if isinstance(input, PlaceMission):
            mission = Mission(input.start, input.goal, input.via)
            return self._place_mission(replace(self.deal, mission=mission))
        if isinstance(input, LayMission):
            return self._place_mission(input.deal)
        return super()._take_other(input)

    def _place_mission(self, deal: Deal) -> _Step:
        if not self._placing:
            raise RuleError(Phrase("This round's mission is already on the board. Play that one."))
        self.check_placed(deal)
        game = replace(self, deal=self.setup.faced(deal), placed_by_hand=True)
        return game, (MissionPlaced(self.drawer),)

    def _read_programme(self, name: str, words: Sequence[str]) -> tuple[Card, ...]:
        if self._placing:
            raise RuleError(
                Phrase("There is no mission yet. Let {player} place it first.", player=self.drawer)
            )
        return self.setup.cards(words)

    def _begin_round(self, *before: Event) -> _Step:
        programmes = {name: written(self.programmes[name]) for name in self.players}
        events = (
            RoundBegan(self.round, programmes),
            MissionBegan(self.deal.animal, self.mission.start, self.mission.goal, self.mission.via),
            *(LaidNothing(name) for name, cards in programmes.items() if not cards),
        )
        runs = dict.fromkeys(self.players, Run.begin(self.mission))
        return replace(self, runs=runs)._next_run(self.players, *before, *events)

    def _next_run(self, waiting: Sequence[str], *before: Event) -> _Step:
        for name in waiting:
            if self.programmes[name]:
                return replace(self, turns=(AwaitingTurn(name, 1),)), before
        return replace(self, turns=())._award_rosettes(*before)

    def _play_turn(self) -> _Step:
        """Only the next turn is ever known, since any card may end a run."""
        name, slot = self.turns[0].player, self.turns[0].slot
        card, before = self.programmes[name][slot - 1], self.runs[name]
        events: list[Event] = [CardTurnBegan(name, slot, str(card), card.word)]
        if slot == 1:
            events += [*map(Left, self.showing), Entered(name, *before.place)]
            if before.cell in self.mission.via:
                events.append(PassedThrough(name, before.cell))
        run, passed = before.follow(self.setup.board, card)
        events += self._steps(name, before, passed)
        game = replace(self, runs={**self.runs, name: run}, showing={name: run.place})
        if slot < len(self.programmes[name]) and not run.stopped_by:
            return replace(game, turns=(AwaitingTurn(name, slot + 1),)), tuple(events)
        waiting = self.players[self.players.index(name) + 1 :]
        return game._next_run(waiting, *events, game._end_of_run(name, card))

    def _steps(self, name: str, before: Run, passed: Sequence[Place]) -> Iterator[Event]:
        for origin, to in pairwise([before.place, *passed]):
            if to.cell == origin.cell:
                yield Turned(name, to.facing)
            else:
                yield (Moved if self.has_facing else Stepped)(name, origin.cell, to.cell)
            if to.cell in before.unvisited:
                yield PassedThrough(name, to.cell)

    def _end_of_run(self, name: str, card: Card) -> Event:
        run = self.runs[name]
        if why := run.mishap(self.mission.goal):
            unvisited = tuple(sorted(run.unvisited))
            ahead = card.step_from(run.place).cell
            way = Facing.between(run.cell, ahead) if run.stopped_by else None
            return Failed(
                name, run.slot, str(card), why, run.cell, unvisited, way=way, word=card.word
            )
        return Arrived(name, cost_of(self.programmes[name], self.setup.rules.count_numbers))

    def _award_rosettes(self, *before: Event) -> _Step:
        rules = self.setup.rules
        attempts = {
            name: Attempt(
                run.cell,
                success=run.mishap(self.mission.goal) is None,
                cost=cost_of(self.programmes[name], rules.count_numbers),
            )
            for name, run in self.runs.items()
        }
        costs = {name: attempt.cost for name, attempt in attempts.items() if attempt.success}
        best = min(costs.values(), default=None)
        if costs and rules.needs_best:
            best = cost_of(self.setup.cheapest(self.mission), rules.count_numbers)
        earned = {name: self.scores[name] + 1 for name, cost in costs.items() if cost == best}
        rosettes = [RosetteEarned(name, costs[name], score) for name, score in earned.items()]
        verdict: Sequence[Event] = rosettes or (NoRosette(best),)
        game = replace(self, attempts=attempts, scores={**self.scores, **earned})
        game, events = game._next_round_or_end(*before, *verdict, RoundEnded(self.round))
        if not game.finished:
            deal = self.setup.deal(game.round)
            game = replace(game, runs={}, placed_by_hand=False, run_was_corrected=False, deal=deal)
        return game, events

    def _call_time(self) -> _Step:
        """A game that ends between rounds does not show a mission that nobody will play."""
        game, events = super()._call_time()
        if game.finished:
            game = replace(game, deal=self.setup.deal(game.round))
        return game, events

    def _put(self, name: str, place: Place) -> _Step:
        if name not in self.showing:
            raise RuleError(
                Phrase(
                    "{player} is not on the board, so cannot be moved. Correct the score instead.",
                    player=name,
                )
            )
        self.setup.board.check_open(place.cell)
        game = replace(self, showing={name: place})
        if self.turns and self.turns[0].player == name and self.turns[0].slot > 1:
            runs = {**self.runs, name: replace(self.runs[name], place=place)}
            game = replace(game, runs=runs, run_was_corrected=True)
        return game, (Placed(name, *place),)

    def _with_score(self, name: str, score: int) -> "EasyCoding":
        return replace(self, scores={**self.scores, name: score})
