name: Letter sudoku
description: Classic sudoku in letters.
size: 9
symbols: A-I
units: [rows, columns, boxes]
