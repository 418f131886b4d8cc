name: Yin-yang sudoku
extends: 6x6
layers:
  shade: [light, dark]
define:
  dark_sum:
    description: The digits in the dark cells of its line add up to {total}.
    params: [total]
    where: sum(x for x, s in zip(v, shade) if s == 'dark') == total
    draw: outside
constraints:
  - connected: {layer: shade, symbols: [light]}
  - connected: {layer: shade, symbols: [dark]}
  - custom:
      name: mixed blocks
      description: No 2x2 block is all of one shade.
      layer: shade
      over: 2x2
      where: distinct(v) == 2
  - dark_sum: {cells: r1c1:r1c6, total: 8}
  - dark_sum: {cells: r3c1:r3c6, total: 12}
  - dark_sum: {cells: r4c1:r4c6, total: 10}
  - dark_sum: {cells: r6c1:r6c6, total: 21}
  - dark_sum: {cells: r1c2:r6c2, total: 7}
  - dark_sum: {cells: r1c3:r6c3, total: 13}
  - dark_sum: {cells: r1c5:r6c5, total: 6}
look:
  layers:
    shade: {light: empty, dark: shade}
givens: |
  ....52
  ......
  2.....
  4.....
  ......
  ......
solution: |2
   3/dark  4/dark  1/dark 6/light 5/light 2/light
   6/dark 5/light 2/light 4/light  1/dark  3/dark
   2/dark  1/dark  5/dark 3/light 6/light  4/dark
   4/dark 6/light  3/dark 5/light  2/dark  1/dark
   1/dark 3/light 6/light 2/light 4/light  5/dark
   5/dark  2/dark  4/dark  1/dark  3/dark  6/dark
