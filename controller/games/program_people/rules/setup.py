"""All that is fixed before round 1, and which programmes it allows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from controller.core.errors import RuleError, within
from controller.core.grid import Size
from controller.core.phrase import Phrase
from controller.engine.setup import CommonRules, Preset, Starter, check_start, whose_turn
from controller.games.program_people.rules.board import Floor
from controller.games.program_people.rules.cards import DECK, HAND, SLOTS, SPECIALS, Card
from controller.games.program_people.rules.words import CARD_WORDS

ROUND_MINUTES = 7
"""A guess for children: 3 to programme, 3 to walk up to 25 cards, and 1 to reboot."""

_EARLY_MINUTES = 4
"""About half a round, since that is what is left on average when the clock runs out."""

PRESETS = {
    15: Preset(Size(6, 6), target=2, minutes=15 - _EARLY_MINUTES),
    30: Preset(Size(8, 8), target=3, minutes=30 - _EARLY_MINUTES),
    45: Preset(Size(10, 10), target=3, minutes=45 - _EARLY_MINUTES),
}
"""By the lesson's minutes. Each gives the size of a floor that is laid out from the seed."""


FEWEST_TEAMS, MOST_TEAMS = 2, 5


@dataclass(frozen=True)
class HouseRules(CommonRules):
    """With no `target`, it is a token on every platform."""

    programming_minutes: float | None = 3.0  # the rulebook suggests 3 to 4
    """Whoever runs the game sends EndProgramming."""
    deck: Mapping[Card, int] = field(default_factory=lambda: DECK)
    free_cards: bool = False
    partial_moves: bool = False
    blind_throws: bool = False
    throw_range: int = 5


@dataclass(frozen=True)
class Player(Starter):
    members: tuple[str, ...] = ()
    """The rota of who is the robot."""

    def robot_in(self, round: int) -> str | None:
        return whose_turn(self.members, round)


@dataclass(frozen=True)
class Setup:
    """Raises RuleError if the game could not be played.

    The seed is not part of it, since that would give away every hand.
    """

    rules: HouseRules
    board: Floor
    players: tuple[Player, ...]

    def __post_init__(self) -> None:
        check_team_count(len(self.players))
        if not self.board.platforms:
            raise RuleError(
                Phrase("The floor has no platforms. Add some.").with_terminal_hint(
                    "A game file that leaves out 'platforms' has them placed."
                ),
                "board",
                "platforms",
            )
        for seat, player in enumerate(self.players):
            with within("players", seat):
                check_start(player, self.players[:seat], self.board, "team")
        cards, needed = sum(self.rules.deck.values()), HAND * len(self.players)
        if cards < needed and not self.rules.free_cards:
            raise RuleError(
                Phrase(
                    "The deck has {count} cards, and {teams} hands of {hand} need {needed}. "
                    "Add cards.",
                    count=cards,
                    teams=len(self.players),
                    hand=HAND,
                    needed=needed,
                ),
                "rules",
                "deck",
            )

    @property
    def target(self) -> int:
        platforms = len(self.board.platforms)
        return min(self.rules.target or platforms, platforms)

    def player(self, name: str) -> Player:
        return next(player for player in self.players if player.name == name)

    def check_programme(self, name: str, cards: Sequence[Card], hand: Sequence[Card]) -> None:
        if len(cards) not in (0, SLOTS):
            raise RuleError(_wrong_length(name, len(cards)))
        self.check_cards(name, cards, hand)

    def cards_left(self, hand: Sequence[Card], laid: Sequence[Card]) -> dict[str, int | None]:
        """How many of each card a team could still lay. None is as many as it likes."""
        if self.rules.free_cards:
            cards = (*(card for card in DECK if DECK[card] or self.rules.deck[card]), *SPECIALS)
            return {card: 1 - laid.count(card) if card in SPECIALS else None for card in cards}
        held = (*hand, *SPECIALS)
        return {card: held.count(card) - laid.count(card) for card in held}

    def check_cards(self, name: str, cards: Sequence[Card], hand: Sequence[Card]) -> None:
        for index, card in enumerate(cards):
            laid = cards[: index + 1].count(card)
            if card in SPECIALS:
                if laid > 1:
                    reason = Phrase(
                        "{player} has only one {card} card. Lay it once a round.",
                        player=name,
                        card=CARD_WORDS[card],
                    )
                    raise RuleError(reason, index)
            elif laid > hand.count(card) and not self.rules.free_cards:
                raise RuleError(_not_in_hand(name, card, hand), index)


def _wrong_length(team: str, count: int) -> Phrase:
    cure = Phrase("Lay exactly {slots}, or none to sit the round out.", slots=SLOTS)
    if count == 1:
        return Phrase("{player}'s programme has 1 card. {cure}", player=team, cure=cure)
    return Phrase(
        "{player}'s programme has {count} cards. {cure}", player=team, count=count, cure=cure
    )


def _not_in_hand(team: str, card: Card, hand: Sequence[Card]) -> Phrase:
    cure = Phrase(
        "The hand is: {hand}. Lay from these, place and shoot.",
        hand=[CARD_WORDS[it] for it in hand],
    ).with_terminal_hint("To allow any cards, set the house rule 'free_cards: true'.")
    values = {"player": team, "card": CARD_WORDS[card], "cure": cure}
    if card in hand:
        return Phrase("{player} has too few '{card}' cards. {cure}", **values)
    return Phrase("{player} has no '{card}' cards. {cure}", **values)


def check_team_count(count: int) -> None:
    if not FEWEST_TEAMS <= count <= MOST_TEAMS:
        raise RuleError(
            Phrase(
                "Program People needs {fewest} to {most} teams, not {count}. Split the class "
                "differently, or give a seat to a computer.",
                fewest=FEWEST_TEAMS,
                most=MOST_TEAMS,
                count=count,
            ).with_terminal_hint("In a game file, that is 'computer: weak'."),
            "players",
        )
