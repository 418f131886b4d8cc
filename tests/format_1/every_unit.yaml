size: 4
symbols: 0-3
units:
  - rows
  - columns
  - boxes
  - boxes: 1x4
  - windows
  - disjoint_groups
  - diagonals
  - diagonal: main
  - diagonal: {which: anti}
  - regions: |
      AA..
      BB..
      AA..
      ....
solution: 0123 2301 3210 1032
