# Basic level: Ada and Ben take turns with one robot to find the lost animals.
game: easy-coding
level: basic
rules: {target: 2}
players:
  - {name: Ada, robot: red}
  - {name: Ben, robot: red}
missions:
  - {start: B1, goal: A3}
  - {start: F4, goal: D6, via: [E5]}
rounds:
  - Ada: up, up, left
    Ben: up, left, left      # the third card would lead off the board
  - Ada: up, left, left, up
    Ben: left, up, up, left  # as few cards as Ada's, so both earn a rosette
