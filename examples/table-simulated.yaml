# A table with no hardware: two mBots, two Roots and the camera are all simulated.
simulated: true
mat:
  size: 6x6
  cell_mm: 250
robots:
  red: {model: mbot}
  blue: {model: root}
  green: {model: mbot}
  yellow: {model: root}
