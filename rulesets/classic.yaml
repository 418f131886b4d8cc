name: Classic sudoku
description: No symbol repeats in a row, a column or a box.
size: 9
symbols: 1-9
units: [rows, columns, boxes]
