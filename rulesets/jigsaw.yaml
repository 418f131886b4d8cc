name: Jigsaw sudoku
description: No symbol repeats in a row, a column or a region.
size: 9
symbols: 1-9
clues: [regions]
units:
  - rows
  - columns
  - region: {over: regions}
