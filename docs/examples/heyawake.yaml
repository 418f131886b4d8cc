name: Heyawake
description: >-
  Shade cells, written 1, that do not touch or cut the rest in two. A number counts the shaded cells of its room.
  No unshaded stretch of a row or a column runs through three rooms.
symbols: 0-1
constraints:
  - connected: {symbols: [0], name: unshaded cells}
  - custom: {over: orthogonal, where: a + b < 2, name: shaded cells apart}
  - count: {over: rooms, symbols: [1], times: shaded, name: room}
  - custom:
      name: two rooms at most
      over: [rows, columns]
      state: {met: 0, last: 0}
      each: x or met + (rooms != last) < 3
      step:
        met: 0 if x else met + (rooms != last)
        last: 0 if x else rooms
clues:
  rooms: |
    AABBBC
    AABBBC
    DDDEEC
    DDDEEF
    GGHHHF
    GGHHHF
  shaded: |
    0....2
    ......
    ...2..
    .....1
    ..2...
    ......
solution: |
  000001
  001000
  010101
  000010
  101000
  000101
