name: Yin-yang
description: The 0s form one area, and the 1s another. No 2x2 block is all alike.
size: 8
symbols: 0-1
constraints:
  - connected:
      name: yin
      description: The white circles form one area, joined along the sides of their cells.
      symbols: [0]
  - connected:
      name: yang
      description: The black circles form one area, joined along the sides of their cells.
      symbols: [1]
  - custom:
      name: mixed blocks
      description: No 2x2 block is all of one colour.
      over: 2x2
      where: 0 < sum(v) < 4
look:
  symbols: {0: white, 1: black}
