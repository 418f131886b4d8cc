name: Hitori
description: Shade cells, written 1, so that no number repeats. They do not touch, or cut the rest in two.
size: 4
symbols: 0-1
clues: [numbers]
constraints:
  - custom:
      name: no repeats
      over: numbers
      where: >-
        all(v[i] or v[j] or (row[i] != row[j] and col[i] != col[j]) for j in range(len(v)) for i in range(j))
  - custom: {over: orthogonal, where: a + b < 2, name: shaded cells apart}
  - connected: {symbols: [0], name: unshaded cells}
