extends: parent.yaml
size: 4
holes: r1c1
layers:
  shade: [light, dark]
groups:
  rooms: |
    .AAB
    CABB
    CCDD
    C.DD
  corners: [r1c2 r1c4, r4c1 r4c4]
define:
  climbs:
    params: [times]
    state: {last: 0, rises: 0}
    each: x + i > 0
    step: {last: x, rises: rises + (x > last and shade == 'dark')}
    where: rises <= times
    draw: line
    colour: teal
units:
  - region: {cells: r2c1 r2c2, layer: shade}
constraints:
  - count: {layer: shade, over: [rooms, corners, runs, board], symbols: [dark], times: 0-9}
  - connected: {layer: shade, symbols: [dark]}
  - climbs: {cells: r2c1:r2c4, times: 2}
  - allowed: {cells: r4c4, symbols: 1-3}
  - custom:
      over: [pairs, around]
      where: sorted(v)[0] <= (a if row[0] < col[0] else max(x for x, s in zip(v, shade)))
givens: . 1/dark . . . . . . . . . . . . . ./light
