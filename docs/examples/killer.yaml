name: Small change
extends: classic
description: A killer with no givens.
constraints:
  - cage: {cells: r1c1 r2c1 r2c2, sum: 19}
  - cage: {cells: r1c2 r1c3 r2c3 r3c3, sum: 17}
  - cage: {cells: r1c4 r1c5, sum: 13}
  - cage: {cells: r1c6 r2c6 r3c6, sum: 9}
  - cage: {cells: r1c7 r1c8 r2c7, sum: 14}
  - cage: {cells: r1c9 r2c9, sum: 9}
  - cage: {cells: r2c4 r2c5 r3c4, sum: 19}
  - cage: {cells: r2c8 r3c8 r3c9 r4c8, sum: 19}
  - cage: {cells: r3c1 r3c2 r4c2, sum: 16}
  - cage: {cells: r3c5 r4c4 r4c5, sum: 21}
  - cage: {cells: r3c7 r4c6 r4c7, sum: 11}
  - cage: {cells: r4c1 r5c1 r6c1 r7c1, sum: 17}
  - cage: {cells: r4c3 r5c3 r5c4, sum: 22}
  - cage: {cells: r4c9 r5c9, sum: 8}
  - cage: {cells: r5c2 r6c2 r6c3 r7c2, sum: 22}
  - cage: {cells: r5c5 r5c6 r5c7 r6c6, sum: 13}
  - cage: {cells: r5c8 r6c7 r6c8 r7c8, sum: 26}
  - cage: {cells: r6c4 r7c4, sum: 4}
  - cage: {cells: r6c5 r7c5 r7c6 r8c5, sum: 18}
  - cage: {cells: r6c9 r7c9 r8c9 r9c9, sum: 23}
  - cage: {cells: r7c3 r8c3 r8c4, sum: 17}
  - cage: {cells: r7c7 r8c7, sum: 7}
  - cage: {cells: r8c1 r8c2 r9c2, sum: 11}
  - cage: {cells: r8c6 r9c6 r9c7, sum: 24}
  - cage: {cells: r8c8 r9c8, sum: 10}
  - cage: {cells: r9c1, sum: 1}
  - cage: {cells: r9c3 r9c4 r9c5, sum: 15}
solution: |
  453671928
  967285341
  812943675
  576894132
  389712456
  241356789
  795138264
  638429517
  124567893
