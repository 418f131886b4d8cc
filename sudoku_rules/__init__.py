"""A fast validator for sudoku of any size and variant, with the rules in YAML."""

from .garbage import without_collections as _without_collections

with _without_collections():
    from .argument_types import BoardLike, Level, Symmetry, Technique
    from .boards.board import Board
    from .engine import ENGINE
    from .errors import BoardError, RulesetError, SudokuRulesError
    from .grid.geometry import Cell
    from .loading import is_valid, load, loads, rules_for
    from .report import Rating, Report, Results, Rule, Status, Step, Violation
    from .rulefile.python_kinds import rule
    from .ruleset import Ruleset

__all__ = [
    "ENGINE",
    "Board",
    "BoardError",
    "BoardLike",
    "Cell",
    "Level",
    "Rating",
    "Report",
    "Results",
    "Rule",
    "Ruleset",
    "RulesetError",
    "Status",
    "Step",
    "SudokuRulesError",
    "Symmetry",
    "Technique",
    "Violation",
    "is_valid",
    "load",
    "loads",
    "rule",
    "rules_for",
]
