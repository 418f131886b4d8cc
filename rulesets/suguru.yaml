name: Suguru
description: A room of n cells holds 1 to n. Cells that touch differ.
size: 6
symbols: {largest: rooms}
clues: [rooms]
constraints:
  - count:
      name: no repeats
      description: No digit repeats in a room.
      over: rooms
      times: 0-1
  - custom:
      name: room size
      description: A room holds the digits from 1 up to its number of cells.
      over: rooms
      where: max(v) <= len(v)
  - anti_king
