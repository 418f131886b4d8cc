name: Pinwheel jigsaw
size: 7
units:
  - rows
  - columns
  - regions: |
      AAAABBB
      AACCBBB
      ADCCCEB
      DDDCEEE
      FDDCEEG
      FFDFEGG
      FFFGGGG
givens: |
  ..4..7.
  ..6.1..
  2......
  5....3.
  .4....1
  .......
  ....56.
solution: |
  6145372
  3762145
  2357416
  5671234
  7423651
  4516723
  1234567
