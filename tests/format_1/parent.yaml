size: 2
symbols: AB
units: [rows]
define:
  inherited:
    over: columns
    window: 2
    where: a != b
givens: A...
solution: ABBA
