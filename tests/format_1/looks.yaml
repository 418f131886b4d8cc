size: 1x3
symbols: 0-1
layers: {part: AB}
clues: {numbers: 121}
constraints:
  - custom:
      name: shaded
      description: One of them is shaded.
      cells: r1c1 r1c3
      where: any(v) and any(numbers)
      draw: circle
      label: x
      draw_on: first
  - sum: {cells: r1c1:r1c3, sum: 1, name: total, description: 'Just {sum} is shaded.'}
look:
  symbols: {0: empty, 1: shade}
  layers: {part: borders}
  clues: {numbers: large}
  kinds:
    sum: {draw: run, colour: teal, description: A sum.}
