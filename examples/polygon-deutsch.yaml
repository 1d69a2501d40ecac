# Level 1 auf Deutsch: Ada und Ben pflücken Blumen und pflanzen sie auf ihrem Startfeld ein.
# Blöcke und Richtungen dürfen deutsch heißen. Schlüssel wie "players" bleiben englisch.
game: polygon
level: 1
board: meadow
players:
  - name: Ada
    start: A1 Norden
  - name: Ben
    start: F6 Süden
rounds:
  - Ada: vorwärts, vorwärts, links drehen, einsammeln
    Ben: vorwärts, vorwärts, einsammeln, links
  - Ada: rückwärts, links, vorwärts, einsammeln
    Ben: zurück, zurück, einsammeln, vor
  - Ada: vorwärts, rechts drehen, vorwärts, abladen A
    Ben: links, vorwaerts, einsammeln, vorwaerts
  - Ada: abladen B, rückwärts, rückwärts, rückwärts
    Ben: links, zurück, abladen B, abladen C
  - Ada: einsammeln
    Ben: abladen A
