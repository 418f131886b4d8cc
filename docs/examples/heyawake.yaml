name: Heyawake
symbols: 0-1
constraints:
  - connected:
      name: unshaded cells
      description: The unshaded cells form one area, joined along their sides.
      symbols: [0]
  - custom:
      name: shaded cells apart
      description: Shaded cells never share a side.
      over: orthogonal
      where: a + b < 2
  - count:
      name: room
      description: A number counts the shaded cells of its room.
      over: rooms
      symbols: [1]
      times: shaded
  - custom:
      name: two rooms at most
      description: No line of unshaded cells, across or down, crosses two borders of rooms.
      over: [rows, columns]
      state: {met: 0, last: 0}
      each: x or met + (rooms != last) < 3
      step:
        met: 0 if x else met + (rooms != last)
        last: 0 if x else rooms
look:
  symbols: {0: empty, 1: shade}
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
