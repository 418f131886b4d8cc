name: Str8ts
description: A Latin square in which each run between holes is consecutive, in any order.
size: 9
units: [rows, columns]
define:
  black:
    description: The digit of a black cell is in none of the cells, which are its row and column.
    params: [digit]
    where: digit not in v
constraints:
  - custom: {over: runs, where: max(v) - min(v) < len(v), name: straight}
