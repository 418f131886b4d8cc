name: 6x6 sudoku
description: Rows, columns and 2x3 boxes.
size: 6
symbols: 1-6
units: [rows, columns, boxes]
