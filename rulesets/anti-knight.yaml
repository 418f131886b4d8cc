name: Anti-knight sudoku
description: Cells a knight's move apart differ.
extends: classic
constraints: [anti_knight]
