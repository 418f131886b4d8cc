name: Kakuro
description: No digit repeats in a run. Give the holes, and a cage for each clue.
size: 6
symbols: 1-9
constraints:
  - count:
      name: no repeats
      description: No digit repeats in a run, which is an unbroken line of white cells across or down.
      over: runs
      times: 0-1
look:
  kinds:
    cage:
      description: It is the sum of the run to its right if it is above the split, or of the run below it if it is beneath.
      draw: run
