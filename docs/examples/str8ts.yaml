name: Str8ts
extends: str8ts
size: 6
holes: r1c1 r1c4 r2c6 r3c3 r4c4 r5c1 r6c3 r6c6
givens: |
  ....3.
  4.....
  ...5..
  ..4...
  .....2
  ......
solution: |
  .21.34
  43265.
  21.543
  354.21
  .45362
  56.21.
