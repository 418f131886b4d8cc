name: Futoshiki
size: 5
units: [rows, columns]
constraints:
  - greater: r1c2 r1c1
  - greater: r1c3 r1c2
  - greater: r2c5 r1c5
  - greater: r2c2 r3c2
  - greater: r3c4 r3c3
  - greater: r4c4 r3c4
  - greater: r4c1 r5c1
  - greater: r5c3 r5c4
  - greater: r5c4 r5c5
givens: |
  .....
  .....
  .....
  .....
  ....3
solution: |
  23451
  45312
  34125
  51234
  12543
