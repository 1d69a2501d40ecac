# Program People for three robots on a 6x6 mat. The first team to place two tokens wins.
game: program-people
rules:
  target: 2
  free_cards: true       # no hands: any movement cards may be laid
board:
  size: 6x6
  obstacles: [D3]        # a chair
  platforms: [A3, C1, C5, F4]
players:
  - {name: Ada, start: A1 north}
  - {name: Ben, start: A6 east}
  - {name: Cleo, start: F6 west}
rounds:
  # Ada scores and leaves the floor. Ben's cube stops Cleo, who was on her way to F4.
  - Ada: forward, place, left, left, left
    Ben: shoot, forward, right, forward, left
    Cleo: left, forward, place, left, left
  # Ada is back on A1. Ben scores too, but Ada places her second token just before Cleo gets one.
  - Ada: right, forward, place, left, left
    Ben: place, left, left, left, left
    Cleo: left, forward, place, left, left
