"""Program People's state, and its rounds: programming, execution and the reboot."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from controller.games.chance import Chance
from controller.games.engine import (
    Awaiting,
    AwaitingOutcome,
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
    HandedOver,
    LastRound,
    Ready,
    RoundBegan,
    RoundEnded,
    ScoreCorrected,
    TurnBegan,
)
from controller.games.grid import Cell, Place, Size
from controller.games.notation import as_json, type_name
from controller.games.program_people.cards import SLOTS, Card, Deck, parse_cards, without
from controller.games.program_people.events import HandRefilled, SatOut
from controller.games.program_people.floor import tiles_apart
from controller.games.program_people.inputs import EndProgramming, Throw
from controller.games.program_people.paths import check_throw, ruled_throw
from controller.games.program_people.setup import Setup
from controller.games.program_people.team import Cube, Team
from controller.games.program_people.turn import Turn

_Step = tuple["ProgramPeople", tuple[Event, ...]]


@dataclass(frozen=True, kw_only=True)
class ProgramPeople(Game):
    played_on_foot = True

    setup: Setup
    teams: Mapping[str, Team]
    deck: Deck
    programmes: Mapping[str, tuple[Card, ...]] = field(default_factory=dict)
    """Those laid for this round, face up."""
    turns: tuple[AwaitingTurn, ...] = ()
    """Those still to be played in this round."""
    thrower: str | None = None
    time_is_up: bool = False

    @classmethod
    def start(cls, setup: Setup, seed: int) -> "ProgramPeople":
        teams = {player.name: Team(player.start) for player in setup.players}
        game = cls(chance=Chance(seed), setup=setup, teams=teams, deck=Deck.of(setup.rules.deck))
        return game._deal()[0]

    def step(self, input: Input) -> _Step:
        if self.finished:
            raise RuleError("The game is over. Start a new one.")
        match input:
            case Programme(player, blocks):
                return self._take_programme(player, blocks)
            case EndProgramming():
                self._check_programming()
                return self._begin_round(*map(SatOut, self._unready))
            case NextTurn():
                return self._play_turn()
            case Throw():
                return self._take_throw(input)
            case TimeUp():
                return self._call_time()
            case PlaceCorrection(player, place):
                return self._correct_place(player, place)
            case ScoreCorrection(player, score):
                return self._correct_score(player, score)
        raise RuleError(f"Program People has no use for a {type_name(type(input))}.")

    @property
    def awaiting(self) -> Awaiting | None:
        if self.finished:
            return None
        if name := self.thrower:
            return AwaitingOutcome(
                name, ruled_throw(self.setup, name, self.places[name], self._robots)
            )
        return self.turns[0] if self.turns else AwaitingProgrammes(self._unready)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.teams)

    @property
    def size(self) -> Size:
        return self.setup.floor.size

    @property
    def obstacles(self) -> frozenset[Cell]:
        return frozenset(self.setup.floor.chairs + self.setup.floor.platforms)

    @property
    def places(self) -> Mapping[str, Place]:
        return {name: team.place for name, team in self.teams.items() if team.place}

    @property
    def minutes(self) -> float | None:
        return self.setup.rules.minutes

    @property
    def programming_minutes(self) -> float | None:
        """For each round's programming. Whoever runs the game sends EndProgramming."""
        return self.setup.rules.programming_minutes

    def features(self) -> Mapping[Cell, Sequence[Feature]]:
        features: defaultdict[Cell, list[Feature]] = defaultdict(list)
        for cell in self.setup.floor.chairs:
            features[cell] = [Feature("obstacle", "chair")]
        for cell in self.setup.floor.platforms:
            features[cell] = [Feature("platform")]
        for name, team in self.teams.items():
            for cell in team.tokens:
                features[cell].append(Feature("token", name))
            if isinstance(team.cube, Cell):
                features[team.cube].append(Feature("cube", name))
        return dict(features)

    def status(self, player: str) -> str:
        team, robot = self.teams[player], self.setup.player(player).robot_in(self.round)
        parts = [
            f"tokens {len(team.tokens)} of {self.setup.target}",
            f"cube on {team.cube}" if isinstance(team.cube, Cell) else f"cube {team.cube}",
        ]
        if not self.finished:
            cards = ", ".join(f"{count} x {card}" for card, count in Counter(team.hand).items())
            parts += ["in repair"] * team.in_repair
            parts += [f"{robot} is the robot"] * bool(robot) + [f"hand: {cards}"] * bool(cards)
        return ", ".join(parts)

    def as_seen_by(self, seat: str) -> "ProgramPeople":
        teams = {
            name: team if name == seat else replace(team, hand=())
            for name, team in self.teams.items()
        }
        return replace(self, teams=teams, deck=Deck(), chance=Chance(0))

    def view(self, seat: str | None) -> dict[str, Any]:
        view = self.result()
        for player in self.setup.players:
            name, team = player.name, self.teams[player.name]
            view["players"][name] |= as_json(player) | {
                "robot": player.robot_in(self.round),
                "tokens": as_json(team.tokens),
                "in_repair": team.in_repair,
                "ready": name in self.programmes,
                "programme": as_json(self.programmes.get(name)),
            }
            if name == seat:
                view["players"][name]["hand"] = as_json(team.hand)
        return view | {
            "round": self.round,
            "rules": as_json(replace(self.setup.rules, target=self.setup.target)),
            "size": str(self.size),
            "features": as_json(self.features()),
            "awaiting": as_json(self.awaiting),
        }

    def result(self) -> dict[str, Any]:
        players = {
            name: {
                "cell": str(team.place.cell) if team.place else None,
                "facing": team.place.facing.value if team.place else None,
                "score": len(team.tokens),
                "cube": as_json(team.cube),
            }
            for name, team in self.teams.items()
        }
        return {"finished": self.finished, "winners": list(self.winners), "players": players}

    @property
    def _unready(self) -> tuple[str, ...]:
        return tuple(name for name in self.teams if name not in self.programmes)

    @property
    def _robots(self) -> dict[Cell, str]:
        return {place.cell: name for name, place in self.places.items()}

    def _check_programming(self) -> None:
        if not self._unready:
            raise RuleError("The robots are running. Programmes can change in the next round.")

    def _take_programme(self, name: str, words: Sequence[str]) -> _Step:
        self.setup.player(name)
        self._check_programming()
        cards = parse_cards(words)
        self.setup.check_programme(name, cards, self.teams[name].hand)
        game = replace(self, programmes={**self.programmes, name: cards})
        return (game, (Ready(name),)) if game._unready else game._begin_round(Ready(name))

    def _begin_round(self, *before: Event) -> _Step:
        programmes = {name: self.programmes.get(name, ()) for name in self.teams}
        playing = [name for name in self.teams if programmes[name]]
        turns = tuple(AwaitingTurn(name, slot + 1) for slot in range(SLOTS) for name in playing)
        game = replace(self, programmes=programmes, turns=turns)
        return game._carry_on(*before, RoundBegan(self.round, programmes))

    def _play_turn(self) -> _Step:
        if self.thrower:
            raise RuleError(f"{self.thrower} is throwing. Say first where the cube lies.")
        if not self.turns:
            raise RuleError(f"The round cannot begin without {listed(self._unready)}'s programme.")
        name, slot = self.turns[0].player, self.turns[0].slot
        card = self.programmes[name][slot - 1]
        turn = Turn(self.setup, self.teams)
        turn.play(name, card)
        return self._after(turn, self.turns[1:], TurnBegan(name, slot, card))

    def _take_throw(self, throw: Throw) -> _Step:
        if throw.player != self.thrower:
            raise RuleError(f"It is not {self.setup.player(throw.player).name}'s throw just now.")
        if throw.hit is not None:
            self.setup.player(throw.hit)
        check_throw(self.setup.floor, throw, self.places)
        turn = Turn(self.setup, self.teams)
        turn.throw(throw)
        return self._after(turn, self.turns)

    def _after(self, turn: Turn, turns: Sequence[AwaitingTurn], *before: Event) -> _Step:
        left = tuple(it for it in turns if turn.teams[it.player].is_running)
        game = replace(self, teams=turn.teams, thrower=turn.thrower, turns=left)
        events = (*before, *turn.events)
        return game._end(Ending.TARGET, *events) if game._is_won else game._carry_on(*events)

    @property
    def _is_won(self) -> bool:
        return max(len(team.tokens) for team in self.teams.values()) >= self.setup.target

    def _carry_on(self, *before: Event) -> _Step:
        """To the next turn if there is one, else through the reboot to the next round or end."""
        if self.turns or self.thrower:
            return self, before
        game, rebooted = self._reboot()
        events = (*before, RoundEnded(self.round), *rebooted)
        if self.round == self.setup.rules.max_rounds:
            return game._end(Ending.ROUNDS, *events)
        if self.time_is_up:
            return game._end(Ending.TIME, *events)
        return replace(game, round=self.round + 1, corrections=0), events

    def _reboot(self) -> _Step:
        deck, teams = self.deck, {}
        for name, team in self.teams.items():
            laid = () if self.setup.rules.free_cards else self.programmes[name]
            deck = deck.discarding(laid)
            teams[name] = replace(team, hand=without(team.hand, laid), in_repair=False)
        turn = Turn(self.setup, teams)
        turn.bring_back()
        game, dealt = replace(self, teams=turn.teams, deck=deck, programmes={})._deal()
        handed = (HandedOver(it.name, it.robot_in(self.round + 1)) for it in self.setup.players)
        return game, (*dealt, *turn.events, *handed)

    def _deal(self) -> _Step:
        if self.setup.rules.free_cards:
            return self, ()
        deck, chance, teams, events = self.deck, self.chance, {}, []
        for name, team in self.teams.items():
            hand, deck, chance = deck.refill(team.hand, chance)
            teams[name] = replace(team, hand=hand)
            if hand != team.hand:
                events.append(HandRefilled(name, hand))
        return replace(self, teams=teams, deck=deck, chance=chance), tuple(events)

    def _end(self, why: Ending, *before: Event) -> _Step:
        ranks = {name: (len(it.tokens), it.cube is Cube.HELD) for name, it in self.teams.items()}
        winners = tuple(name for name, rank in ranks.items() if rank == max(ranks.values()))
        game = replace(self, winners=winners, turns=(), thrower=None)
        return game, (*before, GameEnded(winners, why))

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
        self.setup.floor.check_open(place.cell)
        if (other := self._robots.get(place.cell, name)) != name:
            raise RuleError(f"{other} is on {place.cell}. Move {other} away first.")
        turn = Turn(self.setup, self.teams)
        turn.put(name, place)
        return replace(self, teams=turn.teams, corrections=self.corrections + 1), (*turn.events,)

    def _correct_score(self, name: str, score: int) -> _Step:
        """Takes back the latest tokens, or adds some on the platforms nearest to the robot."""
        start, platforms = self.setup.player(name).start, self.setup.floor.platforms
        if not 0 <= score <= len(platforms):
            raise RuleError(f"A score cannot be {score}. Give 0 to {len(platforms)}.")
        team = self.teams[name]
        here = (team.place or start).cell
        bare = sorted(set(platforms) - set(team.tokens), key=lambda it: (tiles_apart(it, here), it))
        teams = {**self.teams, name: replace(team, tokens=(*team.tokens, *bare)[:score])}
        game = replace(self, teams=teams, corrections=self.corrections + 1)
        event = ScoreCorrected(name, score)
        return game._end(Ending.TARGET, event) if game._is_won else (game, (event,))
