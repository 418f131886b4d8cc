name: Liar sudoku
description: Every small number is a lie.
extends: 6x6
constraints:
  - custom:
      name: lie
      description: The cell holds one more or one less than {lie}.
      at: lie
      where: abs(a - lie) == 1
clues:
  lie: |
    3...6.
    .3....
    6.45..
    .2....
    ...4.5
    ..2.1.
solution: |
  236154
  145263
  523641
  614532
  452316
  361425
