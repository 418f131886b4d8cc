name: Akari
description: >-
  Lamps, written 1, light their row and column up to a wall. Every cell is lit, and no lamp lights another.
  A number on a wall counts the lamps beside it.
symbols: 0-1
holes: walls
constraints:
  - count: {over: runs, symbols: [1], times: 0-1, name: lamps apart}
  - count: {over: neighbours, symbols: [1], times: walls, name: wall}
  - custom: {over: sight, where: any(v), name: light}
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
