"""Every game, by the name that a file gives it. A new game adds one line here."""

from collections.abc import Callable, Mapping

from controller.files.document import Document
from controller.files.easy_coding_game import read_easy_coding
from controller.files.game_format import Opening
from controller.files.polygon_game import read_polygon
from controller.files.program_people_game import read_program_people

GAMES: Mapping[str, Callable[[Document], Opening]] = {
    "polygon": read_polygon,
    "easy-coding": read_easy_coding,
    "program-people": read_program_people,
}
