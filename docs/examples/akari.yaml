name: Akari
description: A circle is a lamp. It lights its own cell, and its row and its column as far as a black cell.
symbols: 0-1
holes: walls
constraints:
  - count:
      name: lamps apart
      description: No lamp lights another.
      over: runs
      symbols: [1]
      times: 0-1
  - count:
      name: wall
      description: A number counts the lamps that share a side with its black cell.
      over: neighbours
      symbols: [1]
      times: walls
  - custom:
      name: light
      description: Every white cell is lit.
      over: sight
      where: any(v)
look:
  symbols: {0: empty, 1: white}
clues:
  walls: |
    ..0.?0.
    .....0.
    1......
    ..0.0..
    ......1
    .1.....
    .11.?..
solution: |
  00.0..0
  10000.0
  .000001
  00.0.00
  010000.
  0.00001
  1..1.10
