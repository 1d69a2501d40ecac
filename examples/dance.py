"""Four robots dance a square. Run: python dance.py [TABLE]"""

import sys

import floorbots

CORNERS = [("B2", "north"), ("B5", "east"), ("E5", "south"), ("E2", "west")]
COLOURS = ["red", "gold", "green", "blue"]
TUNE_HZ = [523, 659, 784, 1047]

with floorbots.open_table(sys.argv[1] if len(sys.argv) > 1 else "sim") as table:
    dancers = table.robots[:4]
    table.arrange(dict(zip(dancers, CORNERS, strict=False)))
    for colour, pitch_hz in zip(COLOURS, TUNE_HZ, strict=True):
        for robot in dancers:
            robot.light(colour)
        dancers[0].beep(pitch_hz)
        with table.together():
            for _ in range(3):
                for robot in dancers:
                    robot.forward()
            for robot in dancers:
                robot.right()
    with table.together():
        for robot in dancers:
            robot.left(4)
    print(dancers)
