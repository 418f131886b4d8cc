name: Binairo
description: Each row and column is half 0 and half 1, and has no three alike in a row.
size: 8
symbols: 0-1
constraints:
  - custom: {over: [rows, columns], where: 2 * sum(v) == len(v), name: half and half}
  - custom: {over: [rows, columns], window: 3, where: not a == b == c, name: no three alike}
