"""All that is fixed before round 1."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from controller.core.errors import RuleError, within
from controller.core.phrase import Phrase
from controller.engine.chance import Chance
from controller.engine.setup import CommonRules, Preset, check_new_name
from controller.games.easy_coding.rules.board import STANDARD, Board, Mission
from controller.games.easy_coding.rules.dealing import Deal, deal, deal_given, deal_ramped
from controller.games.easy_coding.rules.pieces import Card, Level, Steering, parse_cards
from controller.games.easy_coding.rules.solver import Solver, cheapest, solver_for

ROUND_MINUTES = 4
"""A guess for four players: two minutes to lay the cards, and half a minute for each run."""

PRESETS = {
    lesson_minutes: Preset(STANDARD, target, lesson_minutes - ROUND_MINUTES)
    for lesson_minutes, target in {15: 3, 30: 5, 45: 8}.items()
}


USUAL_PASS_THROUGH = {Level.BASIC: 0, Level.CHALLENGE: 2}


@dataclass(frozen=True)
class HouseRules(CommonRules):
    target: int = 4
    count_numbers: bool = True
    needs_best: bool = False
    pass_through: int = 0
    """How many such cells a mission gets when the game places it."""
    placed_by_players: bool = False
    steering: Steering = Steering.ARROWS
    ramp: bool = False
    """It is off unless asked for, because it changes which missions a stored seed deals."""


@dataclass(frozen=True)
class Setup:
    """Raises RuleError if the game could not be played on its board, which must be sound."""

    level: Level
    seed: int
    rules: HouseRules
    board: Board
    players: tuple[str, ...]
    missions: tuple[Mission, ...] = ()
    """One a round. Rounds after these draw theirs."""

    def __post_init__(self) -> None:
        if self.rules.pass_through > self.level.most_via:
            raise RuleError(
                Phrase(
                    "This level cannot have {count} stepping stones. Ask for 0 to {most}.",
                    count=self.rules.pass_through,
                    most=self.level.most_via,
                ),
                "rules",
                "pass_through",
            )
        if not self.players:
            raise RuleError(Phrase("Easy Coding needs a player. Add one or more."), "players")
        for seat, name in enumerate(self.players):
            with within("players", seat):
                check_new_name(name, self.players[:seat], "player")
        for index, mission in enumerate(self.missions):
            with within("missions", index):
                self.board.check_mission(mission, self.level)

    def deal(self, round: int) -> Deal:
        if round <= len(self.missions):
            return deal_given(self.board, self.missions[round - 1], round, Chance(self.seed))
        draw = deal_ramped if self.rules.ramp else deal
        return self.faced(draw(self.board, self.rules.pass_through, round, Chance(self.seed)))

    def faced(self, drawn: Deal) -> Deal:
        """With a facing at its start, if this game's robot needs one."""
        if self.rules.steering is Steering.ARROWS:
            return drawn
        facing = self.board.facing_inwards(drawn.mission.start)
        return replace(drawn, mission=replace(drawn.mission, facing=facing))

    def cards(self, words: Iterable[str]) -> tuple[Card, ...]:
        """Raises RuleError for one that this game does not have."""
        return parse_cards(words, self.level, self.rules.steering)

    def solver(self, mission: Mission) -> Solver:
        return solver_for(self.board, mission, self.level, self.rules.count_numbers)

    def cheapest(self, mission: Mission) -> tuple[Card, ...]:
        return cheapest(self.board, mission, self.level, self.rules.count_numbers)
