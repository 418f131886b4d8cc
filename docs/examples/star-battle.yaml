name: Star battle
extends: star-battle
size: 6
clues:
  rooms: |
    AABBBB
    CABBBB
    CAAADD
    CCAADD
    CCAEED
    CCEEEF
solution: |
  100000
  001000
  000010
  010000
  000100
  000001
