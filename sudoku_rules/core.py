"""A ruleset's working parts. They speak in codes; `Ruleset` and the commands' jobs are built on them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from .boards.board import Board
from .boards.notation import Notation, Noted
from .boards.values import parse_codes
from .doubts import Comparison
from .engine import make_engine
from .engine.comparing import held_to_solution
from .engine.explain import Explainer
from .engine.python import changed_clues, filled_in
from .grid.alphabet import BLANK
from .report import Violation
from .rulefile.compile import Compiled

if TYPE_CHECKING:
    from .solver import Solver


class Core:
    """Judges and solves the boards of one compiled rule file."""

    def __init__(self, compiled: Compiled, notation: Notation, comparison: Comparison) -> None:
        """`notation` is how boards are written, which may differ from how the rule file spells them."""
        self.compiled = compiled
        self.notation = notation
        self.comparison = comparison
        # The solver asks only the rules, or it would find that a puzzle has just its setter's solution.
        self._engine_of_rules = make_engine(compiled.lowered, notation.alphabet)
        self.engine = self._engine_of_rules
        if comparison is not Comparison.NONE and compiled.solution is not None:
            model = held_to_solution(self.engine, compiled.solution, comparison is Comparison.FULL_BOARDS)
            self.engine = make_engine(model, notation.alphabet)
        self.model = self.engine.model
        self.explainer = Explainer(self.model, notation.slots)

    @property
    def start(self) -> Board:
        """The board with only the givens filled in."""
        return Board(self.notation, self.model.start)

    @property
    def stated_solution(self) -> Board | None:
        """The rule file's own `solution`, right or wrong."""
        return None if self.compiled.solution is None else Board(self.notation, self.compiled.solution)

    def codes(self, board: object, subject: str = "board") -> bytes:
        return self.engine.quick_codes(board) or parse_codes(self.notation, board, subject)

    def clues(self, board: object, puzzle: object = None) -> bytes | None:
        """A board that was read beside its puzzle is held to it."""
        if puzzle is None and isinstance(board, Board):
            puzzle = board.puzzle
        return None if puzzle is None else self.codes(puzzle, "puzzle")

    def status(self, board: object, puzzle: object = None) -> int:
        return self.engine.status(self.codes(board), self.clues(board, puzzle))

    def violations(self, codes: bytes, broken: Iterable[int], clues: bytes | None) -> tuple[Violation, ...]:
        explainer = self.explainer
        if isinstance(codes, Noted) and codes.headings:
            explainer = explainer._replace(places=codes.headings)
        return explainer.violations(codes, broken, clues)

    def candidates(self, codes: bytes, clues: bytes | None, cells: Iterable[int]) -> dict[int, int]:
        """For each of those cells that is blank, the mask of the symbols that add no violation."""
        trial, found = bytearray(codes), {}
        for cell in cells:
            if codes[cell] == BLANK:
                mask = (
                    1 << clues[cell]
                    if clues and clues[cell] != BLANK
                    else (1 << self.model.slots.width[cell]) - 1
                )
                for number in self.model.readers[cell]:
                    mask = self.model.checks[number].permits(trial, cell, mask)
                found[cell] = mask
        return found

    def start_of(self, board: object, puzzle: object = None) -> tuple["Solver", bytes | None]:
        """A board's solver, and the board with its puzzle's clues filled in (None if it changed one)."""
        codes, clues = self.codes(board), self.clues(board, puzzle)
        solver = self.solver_for(codes, clues)
        if not clues:
            return solver, codes
        return solver, None if changed_clues(codes, clues) else filled_in(codes, clues)

    def draw(self, codes: bytes, violations: Sequence[Violation]) -> str:
        from .render.svg import draw

        return draw(self.compiled, self.notation, codes, violations)

    @cached_property
    def solver(self) -> "Solver":
        from .solver import Solver

        return Solver(self._engine_of_rules)

    def solver_for(self, *boards: bytes | None) -> "Solver":
        """The solver for a board and its puzzle, which may have come with deleted candidates."""
        from .solver.questions import without_candidates

        noted = (codes for codes in boards if isinstance(codes, Noted))
        struck = [(slot, code) for codes in noted for slot, code in codes.struck if codes[slot] == BLANK]
        return without_candidates(self.solver, struck) if struck else self.solver
