name: Suguru
extends: suguru
size: 5
clues:
  rooms: |
    AAAAB
    CDDAB
    CDDEB
    CCFBB
    CFFFF
givens: |
  .1...
  .....
  .....
  4..2.
  ....4
solution: |
  21431
  53254
  21413
  43525
  12134
