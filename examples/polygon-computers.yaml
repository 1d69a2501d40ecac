# Four computer players play a half-hour lesson's game by themselves. Change the seed for another.
#   floorbots run examples/polygon-computers.yaml --autoplay
game: polygon
level: 3
preset: 30
seed: 1
players:
  - {name: Ada, computer: strong}
  - {name: Ben, computer: weak}
  - {name: Cleo, computer: weak}
  - name: Dev
    computer: strong
    alpha: [forward, collect, forward]
    event: {when: opponent-in-view, do: [laser]}
