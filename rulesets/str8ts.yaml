name: Str8ts
description: A Latin square in which each run between holes is consecutive, in any order.
size: 9
units: [rows, columns]
define:
  black:
    description: The digit {digit} of a black cell is nowhere else in its row or its column.
    params: [digit]
    where: digit not in v
constraints:
  - custom:
      name: straight
      description: Each unbroken run of white cells, across or down, holds consecutive digits in any order.
      over: runs
      where: max(v) - min(v) < len(v)
look:
  kinds:
    black: {draw: number, draw_on: crossing}
