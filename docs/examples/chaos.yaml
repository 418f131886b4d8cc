name: Chaos construction
description: Divide the grid into regions as you solve it.
size: 4
layers:
  region: A-D
units: [rows, columns]
constraints:
  - connected: {layer: region, symbols: A, name: region A in one piece}
  - connected: {layer: region, symbols: B, name: region B in one piece}
  - connected: {layer: region, symbols: C, name: region C in one piece}
  - connected: {layer: region, symbols: D, name: region D in one piece}
  - custom:
      name: no repeats in a region
      description: No digit repeats in a region.
      over: pairs
      where: a != b or region[0] != region[1]
look:
  layers: {region: borders}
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
