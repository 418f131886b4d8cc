size: 4
symbols: {largest: rooms}
holes: walls
clues:
  walls: ...............1
  rooms: AABB AABB CCDD CCD.
  sums: 10 . . . . . . . . . . . . . . .
  seen: {left: . . 2 .}
constraints:
  - cage: {over: rooms, sum: sums}
  - skyscraper: {count: seen}
  - custom:
      at: walls
      over: sight
      where: run(x > 1 for x in rays[3]) == walls
