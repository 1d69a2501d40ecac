"""One robot wanders, and the rest follow in a line. Run: python follow_the_leader.py [TABLE]"""

import random
import sys
from contextlib import suppress

import floorbots

with floorbots.open_table(sys.argv[1] if len(sys.argv) > 1 else "sim") as table:
    leader, *followers = table.robots
    table.arrange(
        {robot: (f"A{row}", "north") for row, robot in enumerate(reversed(table.robots), 1)}
    )
    leader.light("gold")
    for _ in range(12):
        leader.left(random.choice([-1, 0, 0, 1]))
        with suppress(floorbots.Blocked), table.together():
            trail = [robot.cell for robot in table.robots]
            leader.forward()
            for robot, cell in zip(followers, trail, strict=False):
                robot.go_to(cell)
    print(table.robots)
