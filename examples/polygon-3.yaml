# Level 3: four players with functions and events, lasers and plenty of pushing.
game: polygon
level: 3
board: scrapyard
seed: 94
players:
  - name: Ada
    start: A1 north
    alpha: [forward, left, forward]
    event: {when: object-under, do: [collect]}
  - name: Ben
    start: A6 east
    alpha: [right, forward]
    event: {when: opponent-in-view, do: [laser]}
  - name: Cleo
    start: F6 south
    alpha: [right, forward]
    event: {when: object-under, do: [collect]}
  - name: Dev
    start: F1 west
    alpha: [forward, collect, forward]
rounds:
  - Ada: alpha, left, left
    Ben: alpha, forward, forward, forward
    Cleo: forward, alpha, left, forward
    Dev: alpha, forward, forward
  - Ada: forward
    Ben: forward, right, backward
    Cleo: unload b, alpha, forward, alpha
  - Cleo: unload b, unload a
