name: Suguru
description: A room of n cells holds 1 to n. Cells that touch differ.
size: 6
symbols: {largest: rooms}
clues: [rooms]
constraints:
  - count: {over: rooms, times: 0-1, name: no repeats}
  - custom: {over: rooms, where: max(v) <= len(v), name: room size}
  - anti_king
