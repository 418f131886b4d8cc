name: Star battle
description: Each row, column and room has one star, written 1. Stars do not touch.
size: 6
symbols: 0-1
clues: [rooms]
constraints:
  - count: {over: [rows, columns, rooms], symbols: [1], times: 1, name: stars}
  - custom: {over: king, where: a + b < 2, name: stars apart}
