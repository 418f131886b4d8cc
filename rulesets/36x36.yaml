name: 36x36 sudoku
description: Rows, columns and 6x6 boxes.
size: 36
symbols: 1-36
units: [rows, columns, boxes]
