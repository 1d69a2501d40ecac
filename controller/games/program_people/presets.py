"""Games that fit a lesson. docs/program-people.md has the autoplayed figures behind them."""

from dataclasses import dataclass

from controller.games.grid import Size
from controller.games.program_people.setup import HouseRules

ROUND_MINUTES = 7
"""A guess for children: 3 to programme, 3 to walk up to 25 cards, and 1 to reboot."""


@dataclass(frozen=True)
class Preset:
    size: Size
    rules: HouseRules


# The clock stops a round short of the lesson, since a round that has begun is finished.
PRESETS = {
    15: Preset(Size(6, 6), HouseRules(target=2, minutes=15 - ROUND_MINUTES)),
    30: Preset(Size(8, 8), HouseRules(target=3, minutes=30 - ROUND_MINUTES)),
    45: Preset(Size(10, 10), HouseRules(target=3, minutes=45 - ROUND_MINUTES)),
}
