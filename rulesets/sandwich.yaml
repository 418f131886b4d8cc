name: Sandwich sudoku
description: Each clue is the sum of what lies between the lowest and the highest symbol of its line.
extends: classic
clues: [sums]
constraints:
  - sandwich: {sum: sums}
