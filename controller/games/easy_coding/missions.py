"""Easy Coding's stages of the ladder: arrows, numbers, turns, mending, predicting and loops.

Boards are drawn with north at the top, and none is larger than 5x5, so that waiting robots have
room beside it on a mat of 6x6:

    .  nothing    #  bush    o  stepping stone    G  the animal
    S  the start, for arrows    ^ > v <  the start and its facing, for turns
"""

from controller.classroom.mission import Stage, in_code
from controller.core.phrase import Phrase
from controller.games.easy_coding.animal_mission import drawn

# fmt: off
_ARROWS = (
    drawn("""
        . . .
        S . G
        . . .
    """),
    drawn("""
        . . G
        . . .
        . S .
    """),
    drawn("""
        . . .
        G # S
        . . .
    """),
    drawn("""
        S . . .
        . # . .
        . o # .
        . . G .
    """),
    drawn("""
        . . . G
        . # # .
        . S # .
        . . . #
    """),
    drawn("""
        G # . . .
        . # . # .
        . . . # o
        . # . . .
        . . # . S
    """),
)
_NUMBERS = (
    drawn("""
        . . . . .
        S . . . G
        . . . . .
    """, numbers=True),
    drawn("""
        . . . . G
        S . . . .
        . . . . .
    """, numbers=True),
    drawn("""
        G . . . .
        . . . . .
        . . # . .
        . . . . .
        . . . . S
    """, numbers=True),
    drawn("""
        S # . . .
        . # . . .
        . # . . .
        . # . . G
        . . . . .
    """, numbers=True),
    drawn("""
        o . . . o
        . . . . .
        . # # # .
        . . . . .
        S . # . G
    """, numbers=True),
    drawn("""
        . . . . .
        . # # # .
        . # G # .
        . # . . .
        S # . # #
    """, numbers=True),
)
_TURNS = (
    drawn("""
        # . #
        # . G
        # ^ #
    """),
    drawn("""
        G . .
        # # ^
        . . .
    """),
    drawn("""
        v # . .
        . # . .
        . . G .
        . . . .
    """),
    drawn("""
        . G . .
        . # # .
        . . < .
        . . . .
    """),
    drawn("""
        G # . v
        . # . .
        . o . .
        . . . .
    """),
    drawn("""
        . . . # G
        . # . . .
        . # . # #
        . . o . .
        # # # . ^
    """),
)
_MEND = (
    drawn("""
        . . G
        . . .
        S . .
    """, "right, right, up, down"),
    drawn("""
        . . . G
        . # # .
        S . . .
    """, "right, right, up, up"),
    drawn("""
        S . . .
        . # # .
        # # # .
        G . . .
    """, "right 3, down 2, left 3", numbers=True),
    drawn("""
        G . . .
        . # # .
        . . # .
        . . # ^
    """, "forward, forward, forward, right, forward, forward, forward"),
    drawn("""
        # # G .
        # # # .
        > . . .
    """, "forward, forward, left, forward, forward, forward, left, forward"),
    drawn("""
        v # . . G
        . # . # #
        . # . # .
        . . . # .
    """, "forward 3, right, forward 2, left, forward 2, right, forward 2", numbers=True),
)
_PREDICT = (
    drawn("""
        . . . .
        . . G .
        S . . .
        . . . .
    """, "right, right, up", predict=True),
    drawn("""
        . . . S
        . . . .
        G . . .
        . . . .
    """, "left 3, down 2", numbers=True, predict=True),
    drawn("""
        . . . .
        . G . .
        . . . .
        . . . ^
    """, "forward, forward, left, forward, forward", predict=True),
    drawn("""
        . v . .
        . . . .
        . . . .
        . . . G
    """, "forward, forward, forward, left, forward, forward", predict=True),
    drawn("""
        . . . # .
        . . G # .
        . # # # .
        . . . . <
        . . . . .
    """, "forward 4, right, forward 2, right, forward 2", numbers=True, predict=True),
    drawn("""
        . . . . .
        . # # # .
        > # . # .
        # # G # .
        # # . . .
    """, "left, forward 2, right, forward 4, right, forward 4, right, forward 2, right, forward",
        numbers=True, predict=True),
)
_LOOPS = (
    in_code(
        """
        while not on_goal():
            forward()
        """,
        drawn("""
            . . . . .
            > . G . .
            . . . . .
        """),
        drawn("""
            . . . . .
            > . . . G
            . . . . .
        """),
        drawn("""
            . . . . .
            > . . G .
            . . . . .
        """),
        given="forward()\nforward()",
    ),
    in_code(
        """
        while not obstacle_ahead():
            forward()
        left()
        forward()
        """,
        drawn("""
            . . G . .
            > . . # .
            . . . . .
        """),
        drawn("""
            . . . . G
            > . . . .
            . . . . .
        """),
        drawn("""
            . G . . .
            > . # . .
            . . . . .
        """),
    ),
    in_code(
        """
        while not obstacle_ahead():
            forward()
        right()
        while not on_goal():
            forward()
        """,
        drawn("""
            > . . # .
            . . . . .
            . . G . .
            . . . . .
        """),
        drawn("""
            > . . . .
            . . . . .
            . . . . .
            . . . . G
        """),
        drawn("""
            > . # . .
            . G . . .
            . . . . .
            . . . . .
        """),
    ),
    in_code(
        """
        while not on_goal():
            forward()
            left()
            forward()
            right()
        """,
        drawn("""
            # # # # #
            # # # # #
            # # G # #
            # . . # #
            > . # # #
        """),
        drawn("""
            # # # # G
            # # # . .
            # # . . #
            # . . # #
            > . # # #
        """),
        drawn("""
            # # # # #
            # # # G #
            # # . . #
            # . . # #
            > . # # #
        """),
    ),
    in_code(
        """
        for i in range(3):
            while not obstacle_ahead():
                forward()
            right()
        """,
        drawn("""
            . . . # .
            . # . # .
            ^ # G # .
            # # # # .
        """),
        drawn("""
            . . . . .
            . # # # .
            . # # # .
            ^ # # # G
        """),
        drawn("""
            . . . . #
            . # # . #
            . # # G #
            ^ # # # #
        """),
    ),
    in_code(
        """
        while not on_goal():
            while not obstacle_ahead():
                forward()
            right()
        """,
        drawn("""
            # # # # #
            # # # # #
            . . . G #
            . # # # #
            ^ # # # #
        """),
        drawn("""
            . . . . .
            . # # # .
            . # G # .
            . # . . .
            ^ # # # #
        """),
        drawn("""
            # # # # #
            . . . . #
            . # # . #
            . # # . #
            ^ # G . #
        """),
    ),
)
# fmt: on

MISSIONS = (
    Stage(
        "arrows",
        1,
        Phrase("Arrows"),
        Phrase("Tap the arrows to show Robo the way. Then tap the green button."),
        Phrase("Draw one arrow in each box, to show Robo the way to the animal."),
        "easy-coding#arrow-right",
        _ARROWS,
    ),
    Stage(
        "numbers",
        2,
        Phrase("Numbers"),
        Phrase("Tap an arrow, and then a number for how many steps."),
        Phrase("Draw an arrow in a box. Write a number in the next box for how many steps."),
        "easy-coding#number-3",
        _NUMBERS,
    ),
    Stage(
        "turns",
        3,
        Phrase("Turning"),
        Phrase("Robo drives the way that it looks. A turn stays on the same cell."),
        Phrase(
            "Draw a card in each box. Robo drives the way that it looks, and turns on the spot."
        ),
        "blocks#right",
        _TURNS,
    ),
    Stage(
        "mend",
        4,
        Phrase("Mending"),
        Phrase("This programme has a mistake. Run it, and then mend it."),
        Phrase("Cross out what is wrong. Then draw the mended programme in the boxes."),
        "icons#pencil",
        _MEND,
    ),
    Stage(
        "predict",
        5,
        Phrase("Predicting"),
        Phrase("Follow the cards. Tap the cell where Robo will stop."),
        Phrase("Follow the cards with your finger. Circle the cell where Robo will stop."),
        "things#question",
        _PREDICT,
    ),
    Stage(
        "loops",
        10,
        Phrase("Loops"),
        Phrase("Take Robo to the animal on every board. A loop repeats the lines under it."),
        Phrase("Write one programme in Python that takes Robo to the animal on every board."),
        "icons#replay",
        _LOOPS,
    ),
)
