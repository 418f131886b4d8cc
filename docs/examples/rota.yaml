name: Ward rota
description: A row is a nurse, and a column is a day from Monday to Sunday.
size: 4x7
symbols: [early, late, night, rest]
units: [columns]
constraints:
  - custom:
      name: one or two days of rest a week
      description: Each nurse rests on one or two days.
      over: rows
      where: 1 <= v.count('rest') <= 2
  - custom:
      name: at most two nights a week
      description: No nurse works more than two nights.
      over: rows
      where: v.count('night') <= 2
  - custom:
      name: no early shift after a night
      description: No nurse works early on the day after a night.
      over: rows
      window: 2
      where: not (a == 'night' and b == 'early')
  - allowed: {cells: r2c6:r2c7, symbols: [rest], name: the second nurse's free weekend}
