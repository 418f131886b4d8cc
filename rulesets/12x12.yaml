name: 12x12 sudoku
description: Rows, columns and 3x4 boxes.
size: 12
symbols: 1-9A-C
units: [rows, columns, boxes]
