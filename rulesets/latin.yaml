name: Latin square
description: Rows and columns, and no boxes.
size: 9
symbols: 1-9
units: [rows, columns]
