name: Binairo
extends: binairo
size: 6
givens: |
  0.....
  01.10.
  ......
  0.....
  .1.1..
  .1.1..
solution: |
  001011
  010101
  101010
  001011
  110100
  110100
