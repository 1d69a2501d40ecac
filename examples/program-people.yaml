# Program People for a class: five teams on 10x10 floor tiles. The first to place two tokens wins.
game: program-people
seed: 44                 # deals the hands, which `run` shows before each round
rules: {target: 2}
board:
  size: 10x10
  obstacles: [D6, G5]    # chairs
  platforms: [C3, B7, H7, H3]
players:                 # on A1, A10, J10, J1 and E1; members take turns to be the robot
  - {name: Comet, members: [Ada, Ben, Cleo, Dev]}
  - {name: Nova, members: [Eli, Fay, Gus, Hana]}
  - {name: Orbit, members: [Ivo, Jia, Kit, Lena]}
  - {name: Pixel, members: [Mo, Nia, Omar, Pia]}
  - {name: Rocket, members: [Quinn, Rosa, Sami]}
rounds:
  - Comet: forward 2, right, forward, place, right
    Nova: forward, left, backward, backward, u-turn
    Orbit: forward, forward 2, u-turn, left, forward
    Pixel: forward 2, left, backward, u-turn, place
    Rocket: forward 2, left, shoot, forward, place
    throws:
      Rocket: Comet B2   # the real throw hit Comet's robot, and the cube rolled to B2
  - Comet: place, backward, left, left, right
    Nova: place, right, right, u-turn, left
    Orbit: place, left, left, u-turn, left
    Pixel: forward, right, forward 2, forward 2, forward
    Rocket: forward 2, right, forward 2, place, u-turn
