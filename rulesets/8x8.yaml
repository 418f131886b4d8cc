name: 8x8 sudoku
description: Rows, columns and 2x4 boxes.
size: 8
symbols: 1-8
units: [rows, columns, boxes]
