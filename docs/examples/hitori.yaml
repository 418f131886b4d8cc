name: Hitori
extends: hitori
size: 5
clues:
  numbers: |
    4 1 4 2 2
    5 2 1 3 4
    3 4 2 1 5
    5 3 4 2 3
    2 3 4 4 1
solution: |
  00101
  10000
  00000
  01010
  00100
