name: Hitori
description: Shade cells, written 1, so that no number repeats. They do not touch, or cut the rest in two.
size: 4
symbols: 0-1
clues: [numbers]
constraints:
  - custom:
      name: no repeats
      description: Among the unshaded cells of a row or a column, no number repeats.
      over: numbers
      where: >-
        all(v[i] or v[j] or (row[i] != row[j] and col[i] != col[j]) for j in range(len(v)) for i in range(j))
  - custom:
      name: shaded cells apart
      description: Shaded cells never share a side.
      over: orthogonal
      where: a + b < 2
  - connected:
      name: unshaded cells
      description: The unshaded cells form one area, joined along their sides.
      symbols: [0]
look:
  symbols: {0: empty, 1: shade}
  clues: {numbers: large}
