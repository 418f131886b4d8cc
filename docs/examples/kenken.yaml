name: KenKen
extends: kenken
size: 4
constraints:
  - multiply: {cells: r1c1 r1c2 r2c2, to: 8}
  - subtract: {cells: r1c3 r2c3, to: 1}
  - add: {cells: r1c4, to: 1}
  - multiply: {cells: r2c1 r3c1 r4c1, to: 12}
  - divide: {cells: r2c4 r3c4, to: 2}
  - add: {cells: r3c2 r3c3 r4c2, to: 7}
  - divide: {cells: r4c3 r4c4, to: 3}
solution: |
  2431
  3142
  1324
  4213
