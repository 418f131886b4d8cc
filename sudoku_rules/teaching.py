"""Hints, ratings and new puzzles for one ruleset, in cells and symbols."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from .bits import is_open
from .boards.board import Board, noted
from .boards.notation import Noted, noted_fault
from .boards.values import try_value
from .core import Core
from .deadline import Deadline
from .engine.python import filled_in
from .errors import BoardError, OutOfTime, quote
from .grid.alphabet import BLANK, UNKNOWN, Stacked
from .lessons import Rating, Step
from .teach.generate import Generator, Wishes, out_of_time
from .teach.grid import Layout
from .teach.teacher import Teacher, chosen, deductions

Draw = Callable[[bytes, Sequence[int], Step, bool], str]


class Teaching:
    """Puts what the teacher finds, in codes, into the cells and symbols of a ruleset."""

    def __init__(self, core: Core) -> None:
        self.core = core
        meanings = {number: entry.meaning for entry in core.compiled.entries for number in entry.rule_numbers}
        self.teacher = Teacher(core.solver, Layout(core.compiled.lowered, core.notation, meanings))

    def steps(
        self,
        board: object,
        puzzle: object,
        marks: Mapping[Any, Any] | None,
        names: Iterable[str] | None,
        draw: Draw,
        deadline: Deadline,
    ) -> Iterator[Step]:
        """Bad input raises at once, and not with the first step."""
        notation, techniques = self.core.notation, chosen(names)
        board, struck = self._with_own_marks(board)
        codes, clues = self._position(board, puzzle)
        struck = [
            (cell, code) for cell, code in (*struck, *self._struck(marks or {})) if codes[cell] == BLANK
        ]
        grid = self.teacher.grid(codes, struck, clues, deadline)
        return (
            Step(
                name,
                found.score,
                found.message(),
                tuple(dict.fromkeys(found.rules)),
                tuple(dict.fromkeys(map(notation.cell_at, found.cells))),
                {notation.cell_at(cell): self._spelled(found.place, cell) for cell in found.place},
                notation.by_cell(found.remove),
                partial(draw, bytes(grid.codes), tuple(grid.masks)),
            )
            for name, found in deductions(grid, techniques, deadline)
        )

    def rate(self, board: object, puzzle: object, deadline: Deadline) -> Rating:
        codes, clues = self._position(board, puzzle)
        written = None if board is None else self.core.codes(board)
        deleted = written.struck if isinstance(written, Noted) else ()
        struck = [(slot, code) for slot, code in deleted if codes[slot] == BLANK]
        return self.teacher.rate(codes, struck, clues, deadline)

    def generate(self, rng: random.Random, wishes: Wishes, deadline: Deadline) -> bytes:
        try:
            return Generator(self.teacher, rng, wishes, deadline).puzzle()
        except OutOfTime:
            raise out_of_time(str(wishes), deadline) from None

    def _spelled(self, place: Mapping[int, int], slot: int) -> str:
        """One step may fill a cell in several layers."""
        notation = self.core.notation
        codes = [
            place.get(each)
            for each in range(slot % notation.cell_count, notation.slot_count, notation.cell_count)
        ]
        last = max(layer for layer, code in enumerate(codes) if code is not None)
        words = (
            own.blank if code is None else own.symbols[code]
            for own, code in zip(notation.alphabets, codes[: last + 1], strict=False)
        )
        return "/".join(words)

    def _position(self, board: object, puzzle: object) -> tuple[bytes, bytes]:
        """The board with all its clues filled in, and those clues alone."""
        core, givens = self.core, self.core.model.start
        codes, clues = givens if board is None else core.codes(board), core.clues(board, puzzle)
        if violations := core.violations(codes, core.engine.broken(codes), clues):
            raise BoardError(f"the board breaks a rule: {violations[0].message}")
        clues = filled_in(givens, clues or givens)
        return filled_in(codes, clues), clues

    def _with_own_marks(self, board: object) -> tuple[object, Sequence[tuple[int, int]]]:
        """A grid of pencil marks, and a line of HoDoKu's, bring their candidates with them."""
        notation = self.core.notation
        if isinstance(board, str):
            read = try_value(notation, board)
            known = read if isinstance(read, Noted) else noted_fault(read)
        else:
            known = noted(board) if isinstance(board, Board) else Noted()
        if not known.marks:
            return board, known.struck
        codes = bytes(BLANK if is_open(mask) else mask.bit_length() - 1 for mask in known.marks)
        symbols = range(len(notation.alphabet))
        struck = [
            (cell, code) for cell, mask in enumerate(known.marks) for code in symbols if not mask >> code & 1
        ]
        return Board(notation, codes.ljust(notation.slot_count, bytes([BLANK]))), struck

    def _struck(self, marks: Mapping[Any, Any]) -> Iterator[tuple[int, int]]:
        notation = self.core.notation
        alphabet = notation.alphabet
        for cell, symbols in marks.items():
            symbols = (
                [symbols]
                if isinstance(symbols, int)
                or (isinstance(symbols, str) and alphabet.code(symbols) < len(alphabet))
                else symbols
            )
            kept: dict[int, set[int]] = {} if symbols else {0: set()}
            for symbol in symbols:
                codes = alphabet.codes(symbol) if isinstance(alphabet, Stacked) else [alphabet.code(symbol)]
                if UNKNOWN in codes or set(codes) == {BLANK}:
                    raise BoardError(f"the marks have {quote(symbol)}, which is not a symbol ({alphabet})")
                for layer, code in enumerate(codes):
                    if code != BLANK:
                        kept.setdefault(layer, set()).add(code)
            for layer, codes_kept in kept.items():
                slot = layer * notation.cell_count + notation.number(cell)
                yield from (
                    (slot, code) for code in range(len(notation.alphabets[layer])) if code not in codes_kept
                )
