name: KenKen
description: A Latin square, with cages that add, multiply, subtract or divide.
size: 6
units: [rows, columns]
define:
  add:
    description: The numbers add up to {to}.
    params: [to]
    where: sum(v) == to
    draw: border
    label: '{to}+'
  multiply:
    description: The numbers multiply to {to}.
    params: [to]
    where: prod(v) == to
    draw: border
    label: '{to}×'
  subtract:
    description: The largest number less the others is {to}.
    params: [to]
    where: 2 * max(v) - sum(v) == to
    draw: border
    label: '{to}−'
  divide:
    description: The largest number divided by the others is {to}.
    params: [to]
    where: max(v) * max(v) == to * prod(v)
    draw: border
    label: '{to}÷'
