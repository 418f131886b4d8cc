name: 4x4 sudoku
description: Rows, columns and 2x2 boxes.
size: 4
symbols: 1-4
units: [rows, columns, boxes]
