"""All that is fixed before round 1, and which programmes it allows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from controller.core.errors import RuleError, within
from controller.core.grid import Place
from controller.core.phrase import Phrase
from controller.engine.setup import CommonRules, Preset, Starter, check_start
from controller.games.polygon.rules.board import Board
from controller.games.polygon.rules.pieces import (
    FULL_ENERGY,
    FUNCTIONS,
    SLOTS,
    STOCK,
    Block,
    Sensor,
)
from controller.games.polygon.rules.words import block_word

PRESETS = {
    (1, 15): Preset("meadow", target=2, minutes=14),
    (1, 30): Preset("meadow", target=3, minutes=29),
    (1, 45): Preset("flower-field", target=5, minutes=44),
    (2, 15): Preset("scrapyard", target=2, minutes=14),
    (2, 30): Preset("scrapyard", target=3, minutes=29),
    (2, 45): Preset("scrapyard", target=4, minutes=44),
    (3, 15): Preset("scrapyard", target=3, minutes=14),
    (3, 30): Preset("scrapyard", target=4, minutes=29),
    (3, 45): Preset("scrapyard", target=5, minutes=44),
}
"""By level and the lesson's minutes. Each names a built-in board, and was sized by autoplay with
weak computer players in the children's seats."""


MOST_PLAYERS = 4
_FUNCTION_SLOTS = 3
_REACTION_SLOTS = 2


@dataclass(frozen=True)
class HouseRules(CommonRules):
    target: int = 3
    rotate_start: bool = False
    shared_stock: bool = True
    edge_is_obstacle: bool = False
    change_functions: bool = False
    """Whether functions and the event may change before any round, and not only the first."""
    energy: int = FULL_ENERGY
    """With which robots start, from level 2 on."""
    stock: Mapping[str, int] = field(default_factory=lambda: STOCK)


@dataclass(frozen=True)
class Reaction:
    when: Sensor
    do: tuple[Block, ...]


@dataclass(frozen=True)
class Player(Starter):
    alpha: tuple[Block, ...] | None = None
    beta: tuple[Block, ...] | None = None
    event: Reaction | None = None

    def function(self, block: Block) -> tuple[Block, ...]:
        """Empty if the player has not defined it."""
        return (self.alpha if block is Block.ALPHA else self.beta) or ()

    def fixed_lists(self) -> Iterator[tuple[tuple[str, ...], tuple[Block, ...], int]]:
        """Each function and the reaction: its keys in a game file, its blocks and its room."""
        if self.alpha is not None:
            yield ("alpha",), self.alpha, _FUNCTION_SLOTS
        if self.beta is not None:
            yield ("beta",), self.beta, _FUNCTION_SLOTS
        if self.event is not None:
            yield ("event", "do"), self.event.do, _REACTION_SLOTS


@dataclass(frozen=True)
class Setup:
    level: int
    seed: int
    rules: HouseRules
    board: Board
    players: tuple[Player, ...]

    def check(self) -> None:
        """Refuse a game that could not be played."""
        with within("board"):
            self.board.check(self.level)
        check_player_count(len(self.players))
        for seat, player in enumerate(self.players):
            with within("players", seat):
                check_start(player, self.players[:seat], self.board, "player")
                self._check_fixed_lists(player)

    def player(self, name: str) -> Player:
        return next(player for player in self.players if player.name == name)

    def stock(self, player: Player) -> dict[str, int]:
        """The blocks that this player has for a main programme."""
        taken = self._taken(player)
        return {
            block.pile: self.rules.stock[block.pile] - taken[block.pile]
            for block in Block
            if block.level <= self.level and (block not in FUNCTIONS or player.function(block))
        }

    def check_programme(self, player: Player, blocks: Sequence[Block]) -> None:
        if len(blocks) > SLOTS:
            raise RuleError(
                Phrase(
                    "{player}'s programme has {count} blocks, but there are only {slots} slots. "
                    "Take some out.",
                    player=player.name,
                    count=len(blocks),
                    slots=SLOTS,
                ),
                SLOTS,
            )
        for index, block in enumerate(blocks):
            if block.level > self.level:
                raise RuleError(
                    Phrase(
                        "{player} cannot use {block} at level {level}: it comes with "
                        "level {later}. Choose another block.",
                        player=player.name,
                        block=block_word(block),
                        level=self.level,
                        later=block.level,
                    ),
                    index,
                )
            if block in FUNCTIONS and not player.function(block):
                raise RuleError(
                    Phrase(
                        "{player} has not defined {block}. Define it before round 1, "
                        "or choose another block.",
                        player=player.name,
                        block=block_word(block),
                    ),
                    index,
                )
        self._check_stock(player, blocks, self._taken(player))

    def _taken(self, player: Player) -> Counter[str]:
        lists = player.fixed_lists() if self.rules.shared_stock else ()
        return Counter(block.pile for _, blocks, _ in lists for block in blocks)

    def _check_stock(self, player: Player, blocks: Sequence[Block], taken: Counter[str]) -> None:
        for index, block in enumerate(blocks):
            pile, stock = block.pile, self.rules.stock[block.pile]
            if taken[pile] + sum(other.pile == pile for other in blocks[: index + 1]) > stock:
                raise RuleError(_too_few(player.name, pile, stock, taken[pile]), index)

    def _check_fixed_lists(self, player: Player) -> None:
        taken: Counter[str] = Counter()
        for keys, blocks, slots in player.fixed_lists():
            part = Phrase("a player's|event") if keys[0] == "event" else block_word(keys[0])
            whose = {"player": player.name, "part": part}
            if self.level < 3:
                raise RuleError(
                    Phrase(
                        "Functions and events come with level 3, and this is level {level}. "
                        "Remove {player}'s {part}, or raise the level.",
                        level=self.level,
                        **whose,
                    ),
                    keys[0],
                )
            with within(*keys):
                if not 1 <= len(blocks) <= slots:
                    raise RuleError(
                        Phrase(
                            "{player}'s {part} has {count} blocks. "
                            "Give it 1 to {slots}, or leave it out.",
                            count=len(blocks),
                            slots=slots,
                            **whose,
                        )
                    )
                for index, block in enumerate(blocks):
                    if block in FUNCTIONS:
                        raise RuleError(
                            Phrase(
                                "A function or reaction cannot start a function. "
                                "Take {block} out of {player}'s {part}.",
                                block=block_word(block),
                                **whose,
                            ),
                            index,
                        )
                self._check_stock(player, blocks, taken)
            if self.rules.shared_stock:
                taken.update(block.pile for block in blocks)


def _too_few(player: str, pile: str, stock: int, held: int) -> Phrase:
    values = {"player": player, "block": block_word(pile), "stock": stock}
    if held:
        return Phrase(
            "{player} has too few {block} blocks: the stock is {stock}, and functions and the "
            "reaction hold {held}. Use fewer, or raise the stock in the house rules.",
            held=held,
            **values,
        )
    return Phrase(
        "{player} has too few {block} blocks: the stock is {stock}. "
        "Use fewer, or raise the stock in the house rules.",
        **values,
    )


def check_player_count(count: int) -> None:
    if not 1 <= count <= MOST_PLAYERS:
        raise RuleError(
            Phrase(
                "Polygon cannot be played by {count} players. It takes 1 to {most}.",
                count=count,
                most=MOST_PLAYERS,
            ),
            "players",
        )


def seat_players(board: Board, chosen: Sequence[Place | None]) -> list[Place]:
    """Give the board's starts to those who chose none, spread out: two sit opposite each other."""
    check_player_count(len(chosen))
    taken = {place.cell for place in chosen if place}
    places = []
    for seat, choice in enumerate(chosen):
        own = seat * len(board.starts) // len(chosen)
        free = (s for s in board.starts[own:] + board.starts[:own] if s.cell not in taken)
        place = choice or next(free, None)
        if place is None:
            raise RuleError(
                Phrase("The board has no start cell for this player. Add one.").with_terminal_hint(
                    "In a game file, give the player a start, as in 'start: A1 north'."
                ),
                "players",
                seat,
            )
        taken.add(place.cell)
        places.append(place)
    return places
