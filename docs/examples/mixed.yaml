name: Sampler
extends: classic
constraints:
  - cage: {cells: r1c1 r1c2 r2c1, sum: 12}
  - cage: {cells: r8c8:r9c9, sum: 26}
  - thermo: r9c1 r8c1 r7c2 r7c3
  - arrow: {circle: r2c8, cells: r3c7 r4c7 r4c8}
  - whisper: r4c2 r5c2 r6c3 r6c4
  - renban: r1c4 r2c4 r2c5 r3c6
  - difference: r5c5 r5c6
  - ratio: r8c5 r9c5
  - xv: {cells: r6c8 r6c9, sum: 10}
  - sandwich: {cells: r5c1:r5c9, sum: 15}
givens: |
  .........
  .....7..4
  ....5....
  ..6......
  .........
  3........
  ...5.....
  75.3.....
  .......8.
solution: |
  834196572
  165237894
  297854136
  926418357
  578923461
  341675928
  489562713
  752381649
  613749285
