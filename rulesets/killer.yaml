name: Killer sudoku
description: No symbol repeats in a cage, and a cage adds up to its sum.
extends: classic
clues: [cages, sums]
constraints:
  - cage: {over: cages, sum: sums}
