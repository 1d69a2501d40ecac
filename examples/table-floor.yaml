# Five children in crowns on 10x10 floor tiles, watched by a webcam at one corner.
# docs/camera.md says how to make the tags and where the camera goes.
mat:
  size: 10x10
  cell_mm: 305
  anchors:               # each in the middle of its tile, top edge to the north
    - {tag: 100, cell: C1, size_mm: 160}
    - {tag: 101, cell: H1, size_mm: 160}
    - {tag: 102, cell: A3, size_mm: 160}
    - {tag: 103, cell: C3, size_mm: 160}
    - {tag: 104, cell: E3, size_mm: 160}
    - {tag: 105, cell: H3, size_mm: 160}
    - {tag: 106, cell: J3, size_mm: 160}
    - {tag: 107, cell: H5, size_mm: 160}
    - {tag: 108, cell: C6, size_mm: 160}
    - {tag: 109, cell: A8, size_mm: 160}
    - {tag: 110, cell: C8, size_mm: 160}
    - {tag: 111, cell: F8, size_mm: 160}
    - {tag: 112, cell: H8, size_mm: 160}
    - {tag: 113, cell: J8, size_mm: 160}
    - {tag: 114, cell: C10, size_mm: 160}
    - {tag: 115, cell: H10, size_mm: 160}
cameras:                 # leave these two lines out to confirm each command with Enter
  - source: 0
robots:                  # a crown's tags: front, left, back, right
  red: {model: person, crown: [20, 21, 22, 23], tag_mm: 120}
  blue: {model: person, crown: [24, 25, 26, 27], tag_mm: 120}
  green: {model: person, crown: [28, 29, 30, 31], tag_mm: 120}
  gold: {model: person, crown: [32, 33, 34, 35], tag_mm: 120}
  purple: {model: person, crown: [36, 37, 38, 39], tag_mm: 120}
