name: Nonogram
extends: nonogram
size: 5
constraints:
  - blocks: {cells: r1c1:r1c5, clue: [1, 1]}
  - blocks: {cells: r2c1:r2c5, clue: [5]}
  - blocks: {cells: r3c1:r3c5, clue: [1, 1, 1]}
  - blocks: {cells: r4c1:r4c5, clue: [3]}
  - blocks: {cells: r5c1:r5c5, clue: [1]}
  - blocks: {cells: r1c1:r5c1, clue: [2]}
  - blocks: {cells: r1c2:r5c2, clue: [2, 1]}
  - blocks: {cells: r1c3:r5c3, clue: [4]}
  - blocks: {cells: r1c4:r5c4, clue: [2, 1]}
  - blocks: {cells: r1c5:r5c5, clue: [2]}
solution: |
  01010
  11111
  10101
  01110
  00100
