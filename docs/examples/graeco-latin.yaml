name: Graeco-Latin square
size: 4
layers:
  letter: A-D
units: [rows, columns, rows: {layer: letter}, columns: {layer: letter}]
constraints:
  - custom:
      name: different pairs
      description: No two cells have both the same digit and the same letter.
      over: pairs
      where: (a, letter[0]) != (b, letter[1])
givens: |
  ./. ./. ./. ./C
  ./D ./. ./. ./.
  ./. 3/. ./. ./.
  ./. ./. 4/. 2/B
solution: |
  4/B 2/A 3/D 1/C
  2/D 4/C 1/B 3/A
  1/A 3/B 2/C 4/D
  3/C 1/D 4/A 2/B
