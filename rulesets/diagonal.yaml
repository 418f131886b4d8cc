name: Diagonal sudoku
description: No symbol repeats on either long diagonal.
extends: classic
units: [diagonals]
