name: Asterisk sudoku
description: Nine cells in the shape of a star all differ.
extends: classic
units:
  - region:
      name: the asterisk
      cells: r2c5 r3c3 r3c7 r5c2 r5c5 r5c8 r7c3 r7c7 r8c5
