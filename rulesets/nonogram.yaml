name: Nonogram
description: Each clue gives the lengths of the blocks of 1 along its row or column.
size: 10
symbols: 0-1
define:
  blocks:
    description: The blocks of shaded cells in its line have the lengths {clue}, in order, with gaps between them.
    params: [clue]
    state: {done: 0, run: 0}
    each: run < clue[done] if x else run == 0 or run == clue[done]
    step:
      done: done + (x == 0 and run > 0)
      run: run + 1 if x else 0
    where: done == len(clue) or (done == len(clue) - 1 and run == clue[done])
    draw: outside
look:
  symbols: {0: empty, 1: shade}
