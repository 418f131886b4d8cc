name: Pinwheel jigsaw
size: 7
units:
  - rows
  - columns
  - regions: |
      AAAABBB
      AACCBBB
      ADCCCEB
      DDDCCEE
      FDDEEEG
      FFDEGGG
      FFFFGGG
givens: |
  ..7..2.
  ..4....
  .......
  35.....
  ....6.1
  .......
  ....5..
solution: |
  6175423
  2346175
  4752316
  3561742
  7423651
  5617234
  1234567
