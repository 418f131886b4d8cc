name: Star battle
description: Each row, column and room has one star, written 1. Stars do not touch.
size: 6
symbols: 0-1
clues: [rooms]
constraints:
  - count:
      name: stars
      description: Each row, each column and each room has exactly one star.
      over: [rows, columns, rooms]
      symbols: [1]
      times: 1
  - custom:
      name: stars apart
      description: Stars never touch, even at a corner.
      over: king
      where: a + b < 2
look:
  symbols: {0: empty, 1: star}
