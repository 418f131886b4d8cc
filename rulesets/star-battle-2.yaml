name: Star battle, with two stars
description: Each row, column and room has two stars, written 1. Stars do not touch.
size: 10
symbols: 0-1
clues: [rooms]
constraints:
  - count: {over: [rows, columns, rooms], symbols: [1], times: 2, name: stars}
  - custom: {over: king, where: a + b < 2, name: stars apart}
