name: Hexadoku
description: 16x16 in hexadecimal digits. 0 is a symbol.
size: 16
symbols: 0-9A-F
units: [rows, columns, boxes]
