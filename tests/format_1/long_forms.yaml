size: 4
units:
  - boxes: {shape: 2x2}
  - regions: {map: [AAAB, CABB, CCDB, CDDD]}
constraints:
  - whisper: {cells: r1c1 r1c2, difference: 2}
  - lockout: {cells: r2c1:r2c3, difference: 1}
  - ratio: {cells: r3c1 r3c2, value: 3}
  - negative: {marks: [xv]}
