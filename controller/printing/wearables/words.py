"""What is written on a tag."""

from controller.files.table_robots import PERSON
from controller.games.phrase import Phrase
from drivers.registry import MODELS

_COLOURS = {
    "red": Phrase("colour|Red"),
    "blue": Phrase("colour|Blue"),
    "green": Phrase("colour|Green"),
    "gold": Phrase("colour|Gold"),
    "purple": Phrase("colour|Purple"),
    "orange": Phrase("colour|Orange"),
    "pink": Phrase("colour|Pink"),
    "yellow": Phrase("colour|Yellow"),
}

SIDES = (
    Phrase("side|Front"),
    Phrase("side|Left ear"),
    Phrase("side|Back"),
    Phrase("side|Right ear"),
)
"""In the order of a crown's tags."""


def robot_name(name: str) -> str:
    return _COLOURS.get(name, name)


def model_name(model: str) -> str:
    if model in MODELS:
        return MODELS[model].profile.title
    return Phrase("Cap") if model == PERSON else Phrase("Toy")
