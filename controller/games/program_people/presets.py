"""Games that fit a lesson. docs/program-people.md has the autoplayed figures behind them."""

from controller.games.grid import Size
from controller.games.preset import Preset

ROUND_MINUTES = 7
"""A guess for children: 3 to programme, 3 to walk up to 25 cards, and 1 to reboot."""

PRESETS = {
    15: Preset(Size(6, 6), target=2, minutes=15 - ROUND_MINUTES),
    30: Preset(Size(8, 8), target=3, minutes=30 - ROUND_MINUTES),
    45: Preset(Size(10, 10), target=3, minutes=45 - ROUND_MINUTES),
}
"""By the lesson's minutes. Each gives the size of a floor that is laid out from the seed."""
