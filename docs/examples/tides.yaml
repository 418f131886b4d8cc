name: Tides
extends: 6x6
define:
  tide:
    description: The digits along it rise and fall by turns.
    window: 3
    where: (a < b) != (b < c)
    draw: line
    colour: lightblue
constraints:
  - tide: r1c1 r2c2 r3c3 r4c4 r5c5 r6c6
  - thermo: r5c1 r4c1 r3c1 r2c1
  - cage: {cells: r1c4 r1c5 r1c6, sum: 12}
  - cage: {cells: r6c1 r6c2, sum: 11}
  - cage: {cells: r3c5 r3c6 r4c6, sum: 14}
givens: {r1c2: 3, r1c4: 5, r1c5: 1, r2c4: 2}
solution: |
  234516
  516234
  425163
  361425
  143652
  652341
