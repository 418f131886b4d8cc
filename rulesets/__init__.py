"""The bundled rule files. This folder is installed as `sudoku_rules.rulesets`."""
