name: Classic sudoku, with common definitions
description: Defines kinds that recur in published puzzles, for a file that extends it.
extends: classic
define:
  # Outside clues: list the row or column from the clue's side.
  outside:
    description: Each of the digits is among the first three cells.
    params: [digits]
    where: all(x in v[:3] for x in digits)
  frame:
    description: The first three values add up to the total.
    params: [total]
    where: sum(v[:3]) == total
  frameless:
    description: The first few values, one or more, add up to the total.
    params: [total]
    where: any(sum(v[:i + 1]) == total for i in range(len(v)))
  rising_start:
    description: The run of rising values that starts at the first cell adds up to the total.
    params: [total]
    where: sum(v[i] for i in range(len(v)) if all(v[j] < v[j + 1] for j in range(i))) == total
  sum_next_to:
    description: The values directly before and after the digit add up to the total.
    params: [digit, total]
    where: sum(v[i] * (v[i + 1] == digit) + v[i + 1] * (v[i] == digit) for i in range(len(v) - 1)) == total
  # Pointers: list the marked cell, then the cells that it points along.
  search:
    description: The first value is the number of steps to the digit.
    params: [digit]
    where: v[a] == digit
  pointing_digit:
    description: The first value occurs again that many steps away.
    where: v[a] == a
  # Dots, cages and corners.
  product:
    description: The values multiply to the total, and may repeat.
    params: [total]
    where: prod(v) == total
  sum_or_greater:
    description: The clue is the sum of the two values or the greater of them.
    params: [clue]
    where: clue in (a + b, max(a, b))
  difference_or_greater:
    description: The clue is the difference of the two values or the greater of them.
    params: [clue]
    where: clue in (abs(a - b), max(a, b))
  largest:
    description: The largest value is the clue.
    params: [clue]
    where: max(v) == clue
  exclusion:
    description: None of the digits occurs.
    params: [digits]
    where: all(x not in digits for x in v)
  even_count:
    description: Exactly this many of the values are even.
    params: [count]
    where: sum(x % 2 == 0 for x in v) == count
  different_count:
    description: The cells hold exactly this many different values.
    params: [count]
    where: distinct(v) == count
  magic_square:
    description: In a 3x3 block, listed row by row, the rows, columns and both diagonals each add up to 15.
    where: >-
      sum(v[:3]) == sum(v[3:6]) == sum(v[6:]) == sum(v[::3]) == sum(v[1::3]) == sum(v[2::3])
      == sum(v[::4]) == sum(v[2:7:2]) == 15
  # A 2x2 block, listed row by row.
  mathrax_sum:
    description: Both diagonal pairs of a 2x2 block add up to the clue.
    params: [clue]
    where: a + d == b + c == clue
  mathrax_product:
    description: Both diagonal pairs of a 2x2 block multiply to the clue.
    params: [clue]
    where: a * d == b * c == clue
  equal_diagonal_sums:
    description: The two diagonal pairs of a 2x2 block have the same sum.
    where: a + d == b + c
  battenburg:
    description: The odd and even values of a 2x2 block form a checkerboard.
    where: a % 2 == d % 2 != b % 2 == c % 2
  # Lines.
  sequence:
    description: The values change by the same step all along the line.
    window: 3
    where: b - a == c - b
  same_parity:
    description: The values are all odd or all even.
    window: 2
    where: a % 2 == b % 2
  monotone:
    description: The values rise all along the line or fall all along it.
    window: 3
    where: a < b < c or a > b > c
  up_and_down:
    description: The values rise and fall by turns.
    window: 3
    where: a < b > c or a > b < c
  sum_line:
    description: The line splits into runs that each add up to the total.
    params: [total]
    where: sum(v) % total == 0 and all(sum(v[:i]) % total + v[i] <= total for i in range(len(v)))
  # The whole board.
  entropy:
    description: Each 2x2 block holds one of 1-3, one of 4-6 and one of 7-9.
    over: 2x2
    where: distinct((x - 1) // 3 for x in v) == 3
  touchy:
    description: Each cell has an orthogonal neighbour that differs from it by 1.
    over: neighbours
    where: any(abs(x - a) == 1 for x in v[1:])
look:
  kinds:
    outside: {draw: outside}
    frame: {draw: outside}
    frameless: {draw: outside}
    rising_start: {draw: outside}
    sum_next_to: {draw: outside}
    product: {draw: cage}
    even_count: {draw: cage}
    different_count: {draw: cage}
    sum_or_greater: {draw: dot}
    difference_or_greater: {draw: dot}
    largest: {draw: corner}
    exclusion: {draw: corner}
    mathrax_sum: {draw: corner}
    mathrax_product: {draw: corner}
    equal_diagonal_sums: {draw: corner}
    battenburg: {draw: corner}
    sequence: {draw: line}
    same_parity: {draw: line}
    monotone: {draw: line}
    up_and_down: {draw: line}
    sum_line: {draw: line}
