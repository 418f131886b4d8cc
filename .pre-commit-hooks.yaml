- id: sudoku-rules-lint
  name: sudoku-rules lint
  description: Finds mistakes, doubts and what is probably not meant in rule files.
  entry: sudoku-rules lint
  language: python
  types: [yaml]
  # Hidden files and folders hold the settings of other tools.
  exclude: (^|/)\.
  # One process takes all the files, so that Python starts only once.
  require_serial: true
