name: Yin-yang
description: The 0s form one area, and the 1s another. No 2x2 block is all alike.
size: 8
symbols: 0-1
constraints:
  - connected: {symbols: [0], name: yin}
  - connected: {symbols: [1], name: yang}
  - custom: {over: 2x2, where: 0 < sum(v) < 4, name: mixed blocks}
