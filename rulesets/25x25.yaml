name: 25x25 sudoku
description: Rows, columns and 5x5 boxes.
size: 25
symbols: A-Y
units: [rows, columns, boxes]
