"""The names, sprites and colours of Easy Coding's pieces."""

from controller.core.phrase import Phrase
from controller.core.seat_colours import SEAT_COLOURS
from controller.engine.looks import MOVES, OBSTACLE, SCENERY, Label, Look, Looks, Theme
from controller.games.easy_coding.rules.pieces import Colour

LOOKS = Looks(
    blocks={
        "up": Look(Phrase("arrow|Up"), "easy-coding#arrow-up"),
        "down": Look(Phrase("arrow|Down"), "easy-coding#arrow-down"),
        "left": Look(Phrase("arrow|Left"), "easy-coding#arrow-left"),
        "right": Look(Phrase("arrow|Right"), "easy-coding#arrow-right"),
        "forward": MOVES["forward"],
        "backward": MOVES["backward"],
        "turn left": MOVES["left"],
        "turn right": MOVES["right"],
    },
    features={
        **SCENERY,
        "obstacle": Look(Phrase("Bush"), "easy-coding#bush"),
        "via": Look(Phrase("Stepping stone"), "easy-coding#via"),
        "band blue": Look(Phrase("Blue side"), "easy-coding#band-blue"),
        "band red": Look(Phrase("Red side"), "easy-coding#band-red"),
        "band yellow": Look(Phrase("Yellow side"), "easy-coding#band-yellow"),
        "band green": Look(Phrase("Green side"), "easy-coding#band-green"),
        "animal duckling": Look(Phrase("Duckling"), "easy-coding#duckling"),
        "animal tadpole": Look(Phrase("Tadpole"), "easy-coding#tadpole"),
        "animal gosling": Look(Phrase("Gosling"), "easy-coding#gosling"),
        "animal piglet": Look(Phrase("Piglet"), "easy-coding#piglet"),
        "animal calf": Look(Phrase("Calf"), "easy-coding#calf"),
        "animal foal": Look(Phrase("Foal"), "easy-coding#foal"),
        "animal chick": Look(Phrase("Chick"), "easy-coding#chick"),
        "animal kitten": Look(Phrase("Kitten"), "easy-coding#kitten"),
        "animal puppy": Look(Phrase("Puppy"), "easy-coding#puppy"),
        "animal lamb": Look(Phrase("Lamb"), "easy-coding#lamb"),
        "animal fawn": Look(Phrase("Fawn"), "easy-coding#fawn"),
        "animal owlet": Look(Phrase("Owlet"), "easy-coding#owlet"),
    },
    themes={
        "farm": Theme("#f6f8dc", "#e9f2c6", "#e3ad6d", "#bfd190", "#f6dfc0", "#a6bb70", "#2b2350")
    },
    labels={
        "obstacle": OBSTACLE,
        "start": Label(rgb=(0, 160, 160)),
        "via": Label(rgb=(150, 90, 200)),
        "animal": Label("{detail}", style="bold", rgb=(240, 120, 30)),
        **{
            f"band {it}": Label("{detail}", recorded="", style="dim", rgb=SEAT_COLOURS[it].lamp)
            for it in Colour
        },
    },
    pieces=frozenset({"obstacle", "band", "start", "via", "animal"}),
)
