# Files in this folder must load, unchanged and with the same meaning, in every release.
format: 1
name: 012
author: NO
description: |
  Every top-level key but grids, and every form of entry.
extends: parent.yaml
size: 2x3
symbols: [YES, NO, 007]
blanks: [x, "?"]
define:
  adds_to:
    description: The first and the last make one of the totals.
    params: [totals]
    where: v[0] + v[-1] in totals
units:
  - region: R1C1 r2c1
  - region: {cells: [r1c2, r2c2], name: the middle}
constraints:
  - inherited
  - adds_to: {cells: r1c3:r1c1, totals: [4, 5]}
  - custom:
      name: one 007 in the second row
      over: [rows]
      except: [r1c1:r1c3]
      where: v.count('007') == 1
givens: |
  YES x ?
  x x x
solution:
  - [YES, NO, 007]
  - NO 007 YES
