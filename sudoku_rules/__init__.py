"""A fast validator for sudoku of any size and variant, with the rules in YAML."""

from .garbage import without_collections as _without_collections

with _without_collections():
    from .boards.board import Board
    from .engine import ENGINE
    from .errors import BoardError, RulesetError, SudokuRulesError
    from .grid.geometry import Cell
    from .report import Rating, Report, Results, Rule, Status, Step, Violation
    from .ruleset import Ruleset, is_valid, load, loads, rules_for

__all__ = [
    "ENGINE",
    "Board",
    "BoardError",
    "Cell",
    "Rating",
    "Report",
    "Results",
    "Rule",
    "Ruleset",
    "RulesetError",
    "Status",
    "Step",
    "SudokuRulesError",
    "Violation",
    "is_valid",
    "load",
    "loads",
    "rules_for",
]
