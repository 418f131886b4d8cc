name: Wordoku
extends: classic
description: One row spells the nine letters as a word.
symbols: DRAGONFLY
givens: |
  ...A...N.
  ..LF.D...
  R...L...O
  ....FY.DR
  ...G....Y
  LF....O..
  G.F....RA
  ...D.....
  .D.......
solution: |
  FYGAROLND
  ONLFYDRAG
  RADNLGYFO
  NGOLFYADR
  DRAGONFLY
  LFYRDAOGN
  GOFYNLDRA
  YLNDARGOF
  ADROGFNYL
