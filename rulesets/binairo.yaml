name: Binairo
description: Each row and column is half 0 and half 1, and has no three alike in a row.
size: 8
symbols: 0-1
constraints:
  - custom:
      name: half and half
      description: Each row and each column has as many 0s as 1s.
      over: [rows, columns]
      where: 2 * sum(v) == len(v)
  - custom:
      name: no three alike
      description: No three neighbours in a row or a column are all alike.
      over: [rows, columns]
      window: 3
      where: not a == b == c
