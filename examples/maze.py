"""A robot keeps its right hand on the wall of a maze. Run: python maze.py [TABLE]

Lay paper on the cells of WALLS, so that people can see them too.
"""

import sys

import floorbots

WALLS = {"B1", "B2", "B4", "C4", "D2", "D3", "D4", "A4", "F2", "F1", "E6", "E5"}
START, GOAL = "A1", "F6"
STEPS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}


def is_open_ahead(robot: floorbots.Robot) -> bool:
    east, north = STEPS[robot.facing]
    column, row = chr(ord(robot.cell[0]) + east), int(robot.cell[1:]) + north
    return column in "ABCDEF" and 1 <= row <= 6 and f"{column}{row}" not in WALLS


with floorbots.open_table(sys.argv[1] if len(sys.argv) > 1 else "sim") as table:
    mouse, *others = table.robots
    as_walls = {robot: (cell, "north") for robot, cell in zip(others, sorted(WALLS), strict=False)}
    table.arrange({mouse: (START, "north"), **as_walls})
    while mouse.cell != GOAL:
        mouse.right()
        while not is_open_ahead(mouse):
            mouse.left()
        mouse.forward()
    mouse.light("green")
    mouse.beep()
    print(mouse)
