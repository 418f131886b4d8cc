name: Kakuro
extends: kakuro
size: 4
holes: r1c3 r1c4 r2c4 r3c1 r4c1 r4c2
constraints:
  - cage: {cells: r1c1:r1c2, sum: 17}
  - cage: {cells: r2c1:r2c3, sum: 24}
  - cage: {cells: r3c2:r3c4, sum: 24}
  - cage: {cells: r4c3:r4c4, sum: 12}
  - cage: {cells: r1c1:r2c1, sum: 15}
  - cage: {cells: r1c2:r3c2, sum: 24}
  - cage: {cells: r2c3:r4c3, sum: 24}
  - cage: {cells: r3c4:r4c4, sum: 14}
solution: |
  89..
  789.
  .789
  ..75
