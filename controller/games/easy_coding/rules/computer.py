"""Easy Coding's computer players.

The strong one always lays a cheapest programme. The weak one heads for the nearest stepping stone
with no thought for the rest, and sometimes miscounts a step. Neither sees the others' cards.
"""

from itertools import groupby

from controller.core.grid import Cell, Place
from controller.engine.chance import Chance
from controller.engine.computer import Strength
from controller.games.easy_coding.rules.board import Mission
from controller.games.easy_coding.rules.game import EasyCoding
from controller.games.easy_coding.rules.pieces import Arrow, Button, Card, Level, written
from controller.games.easy_coding.rules.run import Run
from controller.games.easy_coding.rules.solver import cheapest

_RANDOM_LENGTHS = range(1, 9)  # Eight plain arrows join any two cells of the standard board.
_SLIPS_ONCE_IN = 3  # Rounds. A guess at a child who has just learnt the game.


def choose_cards(
    game: EasyCoding, seat: str, strength: Strength, chance: Chance
) -> tuple[str, ...]:
    match strength:
        case Strength.RANDOM:
            return written(_any_cards(game, chance))
        case Strength.WEAK:
            return written(_as_a_beginner(game, chance))
    return written(game.setup.cheapest(game.mission))


def _any_cards(game: EasyCoding, chance: Chance) -> list[Card]:
    length, chance = chance.pick(_RANDOM_LENGTHS)
    longest = min(game.setup.level.most_repeats, max(game.size))
    cards = []
    for _ in range(length):
        arrow, chance = chance.pick(game.setup.rules.steering.cards)
        repeats, chance = chance.pick(range(1, longest + 1))
        cards.append(Card(arrow, repeats))
    return cards


def _as_a_beginner(game: EasyCoding, chance: Chance) -> list[Card]:
    """Walks the way a step at a time, may miscount, and only then thinks of numbers."""
    steps = _nearest_first(game)
    roll, chance = chance.pick(range(_SLIPS_ONCE_IN))
    if steps and roll == 0:
        index, chance = chance.pick(range(len(steps)))
        times, chance = chance.pick((0, 2))
        steps[index : index + 1] = [steps[index]] * times
    most = game.setup.level.most_repeats
    cards = []
    for arrow, line in groupby(steps):
        length = len(list(line))
        cards += [Card(arrow, min(most, length - done)) for done in range(0, length, most)]
    return cards


def _nearest_first(game: EasyCoding) -> list[Arrow | Button]:
    """To whichever pass-through cell is nearest, with no thought for what comes after."""
    board, mission = game.setup.board, game.mission

    def walk(start: Place, goal: Cell) -> tuple[Card, ...]:
        leg = Mission(start.cell, goal, facing=mission.facing and start.facing)
        return cheapest(board, leg, Level.BASIC, True)

    run, steps = Run.begin(mission), []
    while run.mishap(mission.goal):
        ways = [walk(run.place, cell) for cell in sorted(run.unvisited) or [mission.goal]]
        for card in min(ways, key=len):
            run, _ = run.follow(board, card)
            steps.append(card.arrow)
    return steps
