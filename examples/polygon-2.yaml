# Level 2: waste goes to its own bin, long programmes drain the battery, and there is a laser.
game: polygon
level: 2
board: park
seed: 25
players:
  - name: Ada
    start: A1 north
  - name: Ben
    start: A6 east
  - name: Cleo
    start: F6 south
rounds:
  - Ada: forward, forward, collect, forward
    Ben: forward, forward, collect, right
    Cleo: forward, forward, right, laser
  - Ada: collect, backward, right, forward
    Ben: forward, collect, forward, unload a
    Cleo: collect, forward, collect, forward
  - Ada: forward, forward, collect
    Ben: forward, collect, unload a, left
    Cleo: unload b
  - Ada: right, laser
    Ben: forward, unload b
    Cleo: laser
