name: Rota with quotas
description: A row is a person, and a column is a day.
size: 3x5
symbols: [day, night, free]
units: [columns]
constraints:
  - count: {over: rows, symbols: [night], times: 1-2}
  - count: {over: rows, symbols: [free], times: 1-2}
  - custom:
      name: rest after a night
      description: In a row, night is never directly followed by day.
      over: rows
      window: 2
      where: (a, b) != ('night', 'day')
givens: |2
    day     . night     .     .
      .  free     .  free   day
      .     .     .     .     .
solution: |2
    day   day night night  free
  night  free   day  free   day
   free night  free   day night
