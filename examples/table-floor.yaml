# Five children in crowns on 10x10 floor tiles, watched by a webcam at one corner.
# The floor tags and the crowns are the kit's own; docs/floor.md lists them.
mat:
  size: 10x10
  cell_mm: 305
cameras:                 # leave these two lines out to confirm each command with Enter
  - source: 0
robots:
  red: {model: person}
  blue: {model: person}
  green: {model: person}
  gold: {model: person}
  purple: {model: person}
