name: 16x16 sudoku
description: Rows, columns and 4x4 boxes. 0 is a blank.
size: 16
symbols: 1-9A-G
units: [rows, columns, boxes]
