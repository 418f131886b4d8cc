name: Kakuro
description: No digit repeats in a run. Give the holes, and a cage for each clue.
size: 6
symbols: 1-9
constraints:
  - count: {over: runs, times: 0-1, name: no repeats}
