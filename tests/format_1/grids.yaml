extends: 4x4
grids: r1c1 r3c3
solution: |
  1234
  3412
  214321
  432143
    3412
    1234
