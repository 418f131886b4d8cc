name: Tides and harbours
extends: 6x6
define:
  tide:
    description: The digits along it rise and fall by turns.
    window: 3
    where: (a < b) != (b < c)
    draw: line
    colour: '#9fd3f0'
  harbour:
    description: The first digit, at the dot, is the difference of the other two.
    where: a == abs(b - c)
constraints:
  - tide: r1c1 r2c2 r3c3 r4c4 r5c5 r6c6
  - tide: r3c1 r4c1 r5c1 r6c2
  - harbour: r1c5 r1c4 r2c5
  - harbour: r3c6 r3c5 r4c6
  - harbour: r6c4 r6c3 r5c3
givens: |
  ......
  ..3...
  .2....
  ......
  ..1...
  2....5
solution: |
  612534
  543126
  125643
  436251
  351462
  264315
