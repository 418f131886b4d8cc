name: Samurai sudoku
description: Five classic grids that share their corner boxes.
extends: classic
grids: r1c1 r1c13 r7c7 r13c1 r13c13
