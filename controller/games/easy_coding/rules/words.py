"""Easy Coding's cards: what a game file may call them, and what a sentence does."""

from controller.core.phrase import Phrase
from controller.engine.vocabulary import Names

ARROW_NAMES: Names = {
    "up": (
        "go up, move up, ↑",
        "hoch, oben, nach oben, rauf, auf, aufwärts",
        "haut, en haut, vers le haut, monter",
        "su, in su, sopra, in alto",
        "arriba, hacia arriba, subir",
    ),
    "down": (
        "go down, move down, ↓",
        "runter, unten, nach unten, ab, abwärts",
        "bas, en bas, vers le bas, descendre",
        "giù, in giù, sotto, in basso",
        "abajo, hacia abajo, bajar",
    ),
    "left": (
        "go left, move left, ←",
        "links, nach links",
        "gauche, à gauche, vers la gauche",
        "sinistra, a sinistra",
        "izquierda, a la izquierda, hacia la izquierda",
    ),
    "right": (
        "go right, move right, →",
        "rechts, nach rechts",
        "droite, à droite, vers la droite",
        "destra, a destra",
        "derecha, a la derecha, hacia la derecha",
    ),
}


_ARROWS = {
    "up": Phrase("arrow|up"),
    "down": Phrase("arrow|down"),
    "left": Phrase("arrow|left"),
    "right": Phrase("arrow|right"),
}
_BUTTONS = {
    "forward": Phrase("block|forward"),
    "backward": Phrase("block|backward"),
    "left": Phrase("block|left"),
    "right": Phrase("block|right"),
}

COLOUR_WORDS = {
    "blue": Phrase("the card is|blue"),
    "red": Phrase("the card is|red"),
    "yellow": Phrase("the card is|yellow"),
    "green": Phrase("the card is|green"),
}
TO_ANIMALS = {
    "duckling": Phrase("to the duckling"),
    "tadpole": Phrase("to the tadpole"),
    "gosling": Phrase("to the gosling"),
    "piglet": Phrase("to the piglet"),
    "calf": Phrase("to the calf"),
    "foal": Phrase("to the foal"),
    "chick": Phrase("to the chick"),
    "kitten": Phrase("to the kitten"),
    "puppy": Phrase("to the puppy"),
    "lamb": Phrase("to the lamb"),
    "fawn": Phrase("to the fawn"),
    "owlet": Phrase("to the owlet"),
}
"""The preposition belongs to each, since other languages merge it with the article."""


def card_word(arrow: str, repeats: int, *, is_button: bool) -> Phrase:
    word = (_BUTTONS if is_button else _ARROWS)[arrow]
    return Phrase("{arrow} {number}", arrow=word, number=repeats) if repeats > 1 else word
