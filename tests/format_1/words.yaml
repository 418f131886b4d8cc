size: 2x3
symbols: ACOT
spelling: {symbols: 1-4, blanks: "-"}
constraints:
  - one_of: {over: rows, words: [CAT, C O T, [T, O, O], AT]}
  - one_of:
      cells: r1c1 r2c1
      words: CC TC
givens: {r1c3: T}
