name: Suguru
description: A room of n cells holds 1 to n. Cells that touch differ.
size: 6
symbols: 1-5
groups:
  rooms: |  # replace these with the puzzle's own
    AABBCC
    AABBCC
    ADDBEC
    DDFEEE
    GDFFEH
    GGFFHH
constraints:
  - count: {over: rooms, times: 0-1, name: no repeats}
  - custom: {over: rooms, where: max(v) <= len(v), name: room size}
  - anti_king
