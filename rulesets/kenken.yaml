name: KenKen
description: A Latin square, with cages that add, multiply, subtract or divide.
size: 6
units: [rows, columns]
define:
  add:
    description: The values add up to the clue.
    params: [to]
    where: sum(v) == to
    draw: cage
  multiply:
    description: The values multiply to the clue.
    params: [to]
    where: prod(v) == to
    draw: cage
    colour: '#b3541e'
  subtract:
    description: The largest value less the others is the clue.
    params: [to]
    where: 2 * max(v) - sum(v) == to
    draw: cage
    colour: '#1f7a4d'
  divide:
    description: The largest value divided by the others is the clue.
    params: [to]
    where: max(v) * max(v) == to * prod(v)
    draw: cage
    colour: '#7a3fb0'
