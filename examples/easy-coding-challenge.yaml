# Challenge level: numbers repeat an arrow, and each number counts as a card.
game: easy-coding
level: challenge
rules: {target: 2}
players:
  - name: Ada
  - name: Ben
missions:
  - {start: A2, goal: F5, via: [C4]}
  - {start: D6, goal: A3, via: [C3, D4]}
rounds:
  - Ada: up 2, right 5, up
    Ben: right 2, up 3, right 3  # arrives too, but with six cards to Ada's five
  - Ada: down 3, left 3
    Ben: down 2, left 3, down    # leaves out C3
