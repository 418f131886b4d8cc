name: Four winds
extends: classic
constraints:
  - thermo: r4c4 r3c4 r2c4 r1c3 r1c2
  - thermo: r4c6 r4c7 r4c8 r3c9 r2c9
  - thermo: r6c6 r7c6 r8c6 r9c7 r9c8
  - thermo: r6c4 r6c3 r6c2 r7c1 r8c1
givens: |
  .....96..
  ....2..1.
  .3.......
  ...27....
  .....5...
  .........
  .....2..4
  .9.......
  ...4.....
solution: |
  287139645
  549627318
  631548927
  918274563
  372865491
  465391872
  756982134
  894713256
  123456789
