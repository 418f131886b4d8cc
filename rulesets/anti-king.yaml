name: Anti-king sudoku
description: Cells a king's move apart differ.
extends: classic
constraints: [anti_king]
