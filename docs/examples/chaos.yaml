name: Chaos construction
description: The regions are a layer, which the solver finds too. Each is in one piece and has every digit once.
size: 4
layers:
  region: A-D
units: [rows, columns]
constraints:
  - connected: {layer: region, symbols: A}
  - connected: {layer: region, symbols: B}
  - connected: {layer: region, symbols: C}
  - connected: {layer: region, symbols: D}
  - custom:
      name: no repeats in a region
      over: pairs
      where: a != b or region[0] != region[1]
givens: |
  3/. ./. ./. ./B
  ./. ./D ./. ./.
  ./. ./. 1/B 4/.
  ./. 2/. ./C ./.
solution: |
  3/A 1/A 4/A 2/B
  1/D 4/D 2/A 3/B
  2/D 3/D 1/B 4/B
  4/C 2/C 3/C 1/C
