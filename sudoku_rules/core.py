"""A ruleset's working parts. They speak in codes; `Ruleset` and the commands' jobs are built on them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from .alphabet import BLANK
from .boards.board import Board
from .boards.notation import Notation, Noted
from .boards.values import parse_codes
from .engine import make_engine
from .engine.explain import in_own_words, violations
from .engine.python import changed_clues, filled_in
from .report import Violation
from .spec.compile import Compiled

if TYPE_CHECKING:
    from .solver import Solver


class Core:
    def __init__(self, compiled: Compiled, notation: Notation) -> None:
        """`notation` is how boards are written, which may differ from how the rule file spells them."""
        self.compiled = compiled
        self.model = compiled.lowered
        self.notation = notation
        self.engine = make_engine(self.model, notation.alphabet)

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
        found = violations(self.model, self.notation.alphabets, codes, broken, clues)
        if isinstance(codes, Noted) and codes.headings:
            return tuple(replace(each, message=in_own_words(each.message, *codes.headings)) for each in found)
        return tuple(found)

    def candidates(self, codes: bytes, clues: bytes | None, cells: Iterable[int]) -> dict[int, int]:
        """For each of those cells that is blank, the mask of the symbols that add no violation."""
        trial, found = bytearray(codes), {}
        for cell in cells:
            if codes[cell] == BLANK:
                mask = (
                    1 << clues[cell] if clues and clues[cell] != BLANK else (1 << self.model.widths[cell]) - 1
                )
                for number in self.model.readers[cell]:
                    mask = self.model.checks[number].permits(trial, cell, mask)
                found[cell] = mask
        return found

    def start_of(self, board: object, puzzle: object = None) -> bytes | None:
        """The board with its puzzle's clues filled in, or None if it has changed one."""
        codes = self.codes(board)
        if not (clues := self.clues(board, puzzle)):
            return codes
        if changed_clues(codes, clues):
            return None
        return filled_in(codes, clues)

    def draw(self, codes: bytes, violations: Sequence[Violation]) -> str:
        from .render.svg import draw

        return draw(self.compiled, self.notation, codes, violations)

    @cached_property
    def solver(self) -> "Solver":
        from .solver import Solver

        return Solver(self.engine)
