"""Polygon's stages of the ladder: collecting, energy, functions, events and decisions.

A child lays one row of blocks, and the game plays four of them a round. Boards are drawn as in
game files (rules/boards.py), and none is larger than 5x5.
"""

from controller.classroom.mission import Stage, in_code
from controller.core.phrase import Phrase
from controller.games.polygon.delivery_mission import drawn

# fmt: off
_COLLECT = (
    drawn("""
        .  .  .
        >  *  .
        .  .  .
        """,
        "forward, collect, backward, unload a",
    ),
    drawn("""
        .  .  .
        >  .  *
        .  .  .
        """,
        "forward, forward, collect, backward, backward, unload a",
    ),
    drawn("""
        .  .  .  .
        >  *  *  .
        .  .  .  .
        """,
        "forward, collect, forward, collect, backward, backward, unload a, unload b",
    ),
    drawn("""
        .  *  .
        .  #  .
        ^  .  .
        """,
        "forward, forward, right, forward, collect, backward, right, forward, forward, "
        "unload a",
    ),
    drawn("""
        *  #  .
        .  .  *
        ^  #  .
        """,
        "forward, forward, collect, backward, right, forward, forward, collect, backward, "
        "backward, right, forward, unload a, unload b",
    ),
    drawn("""
        .  *  *  *
        #  .  #  #
        .  ^  .  .
        """,
        "forward, forward, right, collect, forward, collect, forward, collect, backward, "
        "backward, right, forward, forward, unload a, unload b, unload c",
    ),
)
_ENERGY = (
    drawn("""
        >  +  .   pap
        .  .  .    .
        .  .  .  [pap]
        """,
        "forward, forward, forward, right, collect, forward, forward, unload a",
        energy=1,
    ),
    drawn("""
        +  .   pap
        .  #    .
        ^  .  [pap]
        """,
        "forward, forward, right, forward, forward, right, collect, forward, forward, "
        "unload a",
        energy=1,
    ),
    drawn("""
        .  +   .     .
        >  .  res    .
        .  .   #     .
        .  .   .   [res]
        """,
        "forward, left, forward, backward, right, forward, collect, forward, right, forward, "
        "forward, unload a",
        energy=1,
    ),
    drawn("""
         v   .  .  .    .
        rec  #  #  #    .
         .   .  .  #    .
         .   #  +  #    .
         .   .  .  .  [rec]
        """,
        "forward, collect, forward, left, forward, forward, right, forward, forward, left, "
        "forward, forward, unload a",
        energy=2,
    ),
    drawn("""
          >    pap  .   org
          #     .   +    .
        [pap]   .   .  [org]
        """,
        "forward, collect, forward, forward, collect, backward, right, forward, forward, "
        "right, backward, unload b, forward, forward, forward, unload a",
        energy=2,
    ),
    drawn("""
        org  .   .     +
         .   #   #     .
         ^   .  org    .
         #   #   #   [org]
        """,
        "forward, forward, right, collect, forward, forward, forward, right, forward, "
        "forward, right, forward, collect, backward, left, forward, unload a, unload b",
        energy=2,
    ),
)
_FUNCTIONS = (
    drawn("""
        pap  .    .
         .   #    .
         ^   #  [pap]
        """,
        "alpha, collect, alpha, alpha, unload a",
        alpha="forward, forward, right",
    ),
    drawn("""
        >  org  org  org  [org]
        """,
        "alpha, alpha, alpha, forward, unload a, unload b, unload c",
        alpha="forward, collect",
    ),
    drawn("""
        #  #   #   [res]
        #  #   .     .
        #  .  res    #
        >  .   #     #
        """,
        "forward, alpha, forward, collect, alpha, forward, alpha, unload a",
        alpha="left, forward, right",
    ),
    drawn("""
         pap   .   org
          .    #    .
          ^    #    .
        [pap]  .  [org]
        """,
        "alpha, collect, alpha, collect, forward, alpha, unload b, alpha, unload a",
        alpha="forward, forward, right",
    ),
    drawn("""
         org   .  .    .
          .    #  #   pap
          ^    #  .    .
        [pap]  .  .  [org]
        """,
        "alpha, collect, forward, alpha, forward, collect, alpha, unload a, forward, alpha, "
        "unload b",
        alpha="forward, forward, right",
    ),
    drawn("""
         pap     .     org   .
          .      #      .    .
          ^      #     res   .
        [res]  [org]  [pap]  .
        """,
        "alpha, right, alpha, right, alpha, forward, right, unload a, forward, unload b, "
        "forward, unload c",
        alpha="forward, forward, collect",
    ),
)
_EVENTS = (
    drawn("""
        >  pap  pap  pap  [pap]
        """,
        "forward, forward, forward, forward, unload a, unload b, unload c",
        when="object-under", do="collect",
    ),
    drawn("""
        #    #     #   #  #
        >    .    rec  .  #
        #    #     #   .  #
        #  [rec]   .   .  #
        #    .     #   #  #
        """,
        "forward, forward, collect, forward, forward, left, unload a",
        when="obstacle-ahead", do="right, forward",
    ),
    drawn("""
        #   #     #     #   #
        #   .     .     .   #
        #  pap    #    pap  #
        #   ^   [pap]   .   #
        #   #     #     #   #
        """,
        "forward, collect, forward, forward, collect, forward, unload a, unload b",
        when="obstacle-ahead", do="right, forward",
    ),
    drawn("""
         .    res   res
        res    #     .
         ^   [res]   .
        """,
        "forward, right, forward, right, forward, right, forward, unload a, unload b, "
        "unload c",
        when="object-under", do="collect, forward",
    ),
    drawn("""
          #    #  #   #   #
          #    .  .   .   #
          #    .  #  org  #
          #    ^  #   .   #
        [org]  .  .   .   #
        """,
        "forward, forward, forward, collect, forward, forward, right, forward, forward, "
        "forward, unload a",
        when="obstacle-ahead", do="right, forward",
    ),
    drawn("""
        >   pap    org    res   .
        #    #      #      #    .
        .  [pap]  [org]  [res]  .
        """,
        "forward, forward, forward, forward, right, forward, forward, right, forward, "
        "unload c, forward, unload b, forward, unload a",
        when="object-under", do="collect",
    ),
)
_DECISIONS = (
    in_code(
        """
        for i in range(3):
            forward()
            if on_item():
                collect()
        forward()
        unload()
        """,
        drawn("""
            >  pap   .    .   [pap]
            .   .    .    .     .
        """, energy=7),
        drawn("""
            >   .    .   pap  [pap]
            .   .    .    .     .
        """, energy=7),
        drawn("""
            >   .   pap   .   [pap]
            .   .    .    .     .
        """, energy=7),
        given="forward()\ncollect()\nforward(3)\nunload()",
    ),
    in_code(
        """
        for i in range(4):
            forward()
            if on_item():
                collect()
        while carrying():
            unload()
        """,
        drawn("""
            >  org   .   org  [org]
            .   .    .    .     .
        """, energy=7),
        drawn("""
            >   .   org   .   [org]
            .   .    .    .     .
        """, energy=7),
        drawn("""
            >  org  org  org  [org]
            .   .    .    .     .
        """, energy=7),
    ),
    in_code(
        """
        forward()
        collect()
        if obstacle_left():
            right()
        else:
            left()
        forward(2)
        unload()
        """,
        drawn("""
            [res]  .  res  #    #
              #    #   ^   #    #
        """, energy=7),
        drawn("""
              #    #  res  .  [res]
              #    #   ^   #    #
        """, energy=7),
    ),
    in_code(
        """
        forward()
        collect()
        if obstacle_ahead():
            left()
            forward()
            right()
            forward(2)
            right()
            forward()
        else:
            forward(2)
        unload()
        """,
        drawn("""
            #   #   #    #
            >  rec  .  [rec]
        """, energy=7),
        drawn("""
            #   .   .    .
            >  rec  #  [rec]
        """, energy=7),
    ),
    in_code(
        """
        forward()
        collect()
        while not on_goal():
            if not obstacle_ahead():
                forward()
            elif obstacle_left():
                right()
            else:
                left()
        unload()
        """,
        drawn("""
            #   #   #   #
            #   #   .  [pap]
            #   #   .   #
            >  pap  .   #
        """, energy=7),
        drawn("""
            >  pap  .   .   #
            #   #   #   .   #
            #   #   #   .   .
            #   #   #   #  [pap]
        """, energy=7),
        drawn("""
            #  [pap]  .   .
            #    #    #   .
            >   pap   .   .
        """, energy=7),
    ),
    in_code(
        """
        while not on_goal():
            if on_item():
                collect()
            if not obstacle_ahead():
                forward()
            elif obstacle_left():
                right()
            else:
                left()
        while carrying():
            unload()
        """,
        drawn("""
            >  .  org   #
            #  #   .    #
            #  #  org  [org]
        """, energy=7),
        drawn("""
            #  #  [org]  .
            #  #    #   org
            #  .   org   .
            >  org  #    #
        """, energy=7),
        drawn("""
            v    #  [org]
            .    #    .
            .   org   .
        """, energy=7),
    ),
)
# fmt: on

MISSIONS = (
    Stage(
        "collect",
        6,
        Phrase("Collect and deliver"),
        Phrase("Collect every flower. Bring it back to where Robo starts, and unload it."),
        Phrase("Draw a block in each box. Collect every flower, and unload it where Robo started."),
        "things#flower",
        _COLLECT,
    ),
    Stage(
        "energy",
        7,
        Phrase("Energy"),
        Phrase("Take the waste to its bin. Four blocks use one energy, and a charger fills it up."),
        Phrase("Take the waste to its bin. Four blocks use one energy, and a charger fills it up."),
        "things#charger",
        _ENERGY,
    ),
    Stage(
        "functions",
        8,
        Phrase("Functions"),
        Phrase("Take the waste to its bin. Put the blocks that repeat into a function."),
        Phrase("Take the waste to its bin. Put the blocks that repeat into a function."),
        "polygon#alpha",
        _FUNCTIONS,
    ),
    Stage(
        "events",
        9,
        Phrase("Events"),
        Phrase("Take the waste to its bin. Before each block, Robo can react by itself."),
        Phrase(
            "Take the waste to its bin. Circle an event, and draw what Robo does when it happens."
        ),
        "polygon#obstacle-ahead",
        _EVENTS,
    ),
    Stage(
        "decisions",
        11,
        Phrase("Decisions"),
        Phrase("Take the waste to its bin on every board. With if, Robo looks before it acts."),
        Phrase("Write one programme in Python that takes the waste to its bin on every board."),
        "polygon#object-under",
        _DECISIONS,
    ),
)
