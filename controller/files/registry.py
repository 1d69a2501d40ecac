"""Every game, by the name that a file gives it. A new game adds one line here."""

from collections.abc import Callable, Mapping

from controller.files.document import Document
from controller.files.game_format import Opening
from controller.files.polygon_game import read_polygon

GAMES: Mapping[str, Callable[[Document], Opening]] = {
    "polygon": read_polygon,
}
