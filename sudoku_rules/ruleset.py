"""The public object."""

import gc
import json
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

from . import limits
from .boards.board import Board
from .boards.notation import Notation
from .core import Core
from .deadline import Deadline
from .doubts import Comparison, Purpose, settle_rules
from .engine import PythonEngine
from .errors import BoardError, RulesetError, counted, quote
from .grid.alphabet import BLANK, Alphabet, parse_blanks, parse_symbols
from .grid.geometry import Cell
from .lessons import Rating, Step
from .report import Report, Results, Rule, Status, Violation
from .rulefile import sources
from .rulefile.compile import Compiled, compile_spec
from .rulefile.merge import merge

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .solver import Solver
    from .teaching import Teaching

Marks = Mapping[Any, Any] | None
Spelling = str | Sequence[str | int] | None

# Looked up once: reaching into an enum costs a quarter of what checking a board does.
_INVALID, _INCOMPLETE, _SOLVED = Status.INVALID, Status.INCOMPLETE, Status.SOLVED


@contextmanager
def _without_collections() -> Iterator[None]:
    """Compiling makes many objects and little garbage; looking for it would double a large file's time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Ruleset:
    """Compiled rules. Make one with `load`, `loads` or `Ruleset.from_dict`.

    It is immutable, picklable and safe to share between threads. A board is text, a list of rows, a flat
    list, an array or a Board; a call on one board raises BoardError if it is none of this ruleset's.
    """

    _compiled: Compiled
    _notation: Notation
    _core: Core
    _engine: PythonEngine
    _codes: Callable[[object], bytes]
    _quick_status: Any

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("make a Ruleset with load(), loads() or Ruleset.from_dict()")

    @classmethod
    def from_dict(
        cls,
        data: Mapping[str, Any],
        *,
        symbols: Spelling = None,
        blanks: Spelling = None,
        as_written: bool = False,
    ) -> "Ruleset":
        """Compile the data of a rule file. It may extend only a bundled ruleset."""
        return open_rules(lambda: sources.from_mapping(data), symbols, blanks, _purpose(as_written))

    @classmethod
    def _around(cls, core: Core) -> "Ruleset":
        self = object.__new__(cls)
        # The parts that a call on one board needs are kept one look-up away.
        parts = {
            "_core": core,
            "_compiled": core.compiled,
            "_notation": core.notation,
            "_engine": core.engine,
            "_codes": core.codes,
            "_quick_status": core.engine.quick_status,
        }
        for name, part in parts.items():
            object.__setattr__(self, name, part)
        return self

    # What it is

    @property
    def name(self) -> str | None:
        name: str | None = self._compiled.spec.get("name")
        return name

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of the whole board."""
        return self._notation.geometry.shape

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return self._notation.geometry.cells

    @property
    def symbols(self) -> tuple[str, ...]:
        return self._notation.alphabet.symbols

    @property
    def givens(self) -> Board | None:
        codes = self._core.model.givens
        return None if codes is None else Board(self._notation, codes)

    @property
    def boxes(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells of `boxes`, or failing that of the first `regions` map."""
        return self._core.model.boxes

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The units, then the constraints, then the givens."""
        return self._core.model.rules

    def to_dict(self) -> dict[str, Any]:
        """The rules as they were written, with `extends` worked in. `from_dict` reads it back."""
        return self._compiled.spec.to_dict()

    # One board

    def parse(self, board: object, puzzle: object = None) -> Board:
        """With a `puzzle`, the Board is held to its clues by every later call."""
        if (
            puzzle is None
            and isinstance(board, Board)
            and board._notation is self._notation
            and not board.error
        ):
            return board
        return self._board(self._codes(board), self._core.clues(board, puzzle))

    def extract(self, text: object, puzzle: object = None) -> Board | None:
        """The answer in free text, such as a language model's reply, or None if there is none."""
        from .boards.extract import extract

        codes, clues = extract(self._notation, text), self._core.clues(None, puzzle)
        return self._board(codes, clues) if isinstance(codes, bytes) else None

    def is_valid(self, board: object, puzzle: object = None) -> bool:
        """Whether no rule is broken. That does not mean that the board can be solved."""
        status: int = self._quick_status(board) if puzzle is None else 0
        return (status if status > 0 else self._core.status(board, puzzle)) > 1

    def is_solved(self, board: object, puzzle: object = None) -> bool:
        status: int = self._quick_status(board) if puzzle is None else 0
        return (status if status > 0 else self._core.status(board, puzzle)) > 2

    def validate(self, board: object, puzzle: object = None) -> Report:
        """Find and explain every violation. The clues of a `puzzle` count as givens."""
        codes = self._codes(board)
        clues = None if puzzle is None and type(board) is not Board else self._core.clues(board, puzzle)
        broken = self._engine.broken(codes)
        violations = self._core.violations(codes, broken, clues) if broken or clues else ()
        status = _INVALID if violations else _INCOMPLETE if BLANK in codes else _SOLVED
        return Report(status, violations, self._draw, codes)

    def candidates(
        self, board: object, cell: tuple[int, int] | str | None = None, puzzle: object = None
    ) -> dict[Cell, tuple[str, ...]]:
        """For each blank, or for that cell if it is one, the symbols that add no violation."""
        codes = self._codes(board)
        first, step = (0, 1) if cell is None else (self._notation.number(cell), self._notation.cell_count)
        masks = self._core.candidates(codes, self._core.clues(board, puzzle), range(first, len(codes), step))
        return self._notation.by_cell(masks)

    # Many boards

    def validate_many(
        self, boards: object, puzzles: object = None, threads: int | None = None, detail: bool = False
    ) -> Results:
        """The status of each board. A malformed one is MALFORMED, and the batch goes on.

        `puzzles` has one for each board, or is one for them all. `detail` also finds the conflicts and the
        progress. Boards that all seem to count from 0 raise BoardError.
        """
        from .batch.advice import wrong_form
        from .batch.judging import judge_all

        results = judge_all(self._notation, self._engine, boards, puzzles, threads, detail)
        if fault := wrong_form(self._notation, boards, puzzles, results):
            warnings.warn(fault, stacklevel=2)
        return results

    def read(
        self,
        path: str | os.PathLike[str],
        *,
        column: str | None = None,
        puzzle_column: str | None = None,
        encoding: str | None = None,
        id_column: str | None = None,
        extract: bool = False,
        headings: bool = False,
        sheet: str | None = None,
        as_written: bool = False,
    ) -> Iterator[Board]:
        """Every board of a file, malformed ones included. `-` is standard input.

        Under `classic`, records that bring rules or clues of their own are refused unless `as_written`.
        """
        from .files.board_file import BoardFile
        from .files.columns import Columns

        # A program loads `classic` where a command takes it by default, so that alone is no choice of rules.
        minds_own_rules = not as_written and self.to_dict() == _classic_data()
        columns = Columns(
            column, puzzle_column, id=id_column, extracts=extract, minds_own_rules=minds_own_rules
        )
        return BoardFile(
            os.fspath(path), self._notation, columns, encoding, sheet=sheet, has_headings=headings
        ).boards()

    # Solving. Without a board, these take the givens. When `timeout` seconds run out, they raise.

    def solve(
        self, board: object = None, timeout: float | None = None, puzzle: object = None
    ) -> Board | None:
        """A solution, or None if there is none."""
        return next(self.solutions(board, timeout, puzzle), None)

    def solutions(
        self, board: object = None, timeout: float | None = None, puzzle: object = None
    ) -> Iterator[Board]:
        """Every solution, each found when it is asked for."""
        deadline = Deadline(timeout)
        solver, codes = self._start(board, puzzle)
        found = () if codes is None else solver.solutions(codes, deadline)
        return (Board(self._notation, solution) for solution in found)

    def count_solutions(
        self, board: object = None, limit: int | None = 2, timeout: float | None = None, puzzle: object = None
    ) -> int:
        """The number of solutions, up to `limit`. By default 2 means "several"; None counts them all."""
        deadline = Deadline(timeout)
        solver, codes = self._start(board, puzzle)
        _require_limit(limit)
        return 0 if codes is None else solver.count(codes, limit, deadline)

    def count_many(
        self, boards: object, limit: int | None = 2, threads: int | None = None, timeout: float | None = None
    ) -> "NDArray[np.int64]":
        """`count_solutions` of each.

        It is -1 for a malformed one, and -2 if the call's time ran out first.
        """
        from .solver.counting import count_many

        deadline, core = Deadline(timeout), self._core
        _require_limit(limit)
        return count_many(core.solver, core.notation, core.start_of, boards, limit, threads, deadline)

    def possible(
        self, board: object = None, timeout: float | None = None, puzzle: object = None
    ) -> dict[Cell, tuple[str, ...]]:
        """For each blank, the symbols that it has in some solution."""
        from .solver.questions import possible

        deadline = Deadline(timeout)
        solver, codes = self._start(board, puzzle)
        blanks = [
            cell
            for cell, code in enumerate(codes or self._codes(self.givens if board is None else board))
            if code == BLANK
        ]
        masks = dict.fromkeys(blanks, 0) if codes is None else possible(solver, codes, blanks, deadline)
        return self._notation.by_cell(masks)

    def mistakes(self, board: object, puzzle: object = None, timeout: float | None = None) -> dict[Cell, str]:
        """The entries of a player's board that no solution of the puzzle has."""
        from .solver.questions import mistakes

        deadline, codes, notation = Deadline(timeout), self._codes(board), self._notation
        clues = self._core.clues(board, puzzle) or self._core.model.start
        wrong = mistakes(self._core.solver_for(clues), codes, clues, deadline)
        if wrong is None:
            raise BoardError("the puzzle has no solution")
        return {notation.cell_at(slot): notation.symbol_at(slot, codes[slot]) for slot in wrong}

    # Teaching. A board that breaks a rule or has no solution raises BoardError, with the reason.

    def hint(
        self,
        board: object,
        marks: Marks = None,
        techniques: Iterable[str] | None = None,
        puzzle: object = None,
        timeout: float | None = None,
    ) -> Step | None:
        """The easiest next step, or None.

        `marks` are a player's candidates, for the blanks that have some.
        """
        return next(self.steps(board, marks, techniques, puzzle, timeout), None)

    def steps(
        self,
        board: object = None,
        marks: Marks = None,
        techniques: Iterable[str] | None = None,
        puzzle: object = None,
        timeout: float | None = None,
    ) -> Iterator[Step]:
        """The steps to the end, or for as long as those techniques find one."""
        deadline = Deadline(timeout)
        return self._teaching.steps(board, puzzle, marks, techniques, self._draw_step, deadline)

    def rate(self, board: object = None, puzzle: object = None, timeout: float | None = None) -> Rating:
        """How hard a puzzle with one solution is."""
        deadline = Deadline(timeout)
        return self._teaching.rate(board, puzzle, deadline)

    def generate(
        self,
        seed: int | str | None = None,
        level: str | None = None,
        needs: str | None = None,
        symmetry: str | None = None,
        timeout: float | None = None,
    ) -> Board:
        """A puzzle with one solution, which keeps the givens. `timeout` is a minute by default."""
        from random import Random

        from .teach.generate import Wishes

        deadline = Deadline(limits.SECONDS if timeout is None else timeout)
        codes = self._teaching.generate(Random(seed), Wishes(level, needs, symmetry), deadline)
        return Board(self._notation, codes)

    # Drawing

    def to_svg(self, board: object = None, puzzle: object = None) -> str:
        """A picture of the rules and givens, or of a board with its conflicts marked."""
        if board is None and puzzle is None:
            return self._draw(self._core.model.start, ())
        return self.validate(puzzle if board is None else board, puzzle)._repr_svg_()

    def to_link(self) -> str:
        """A link that SudokuPad opens, with the givens, the drawing, the rules in words and any solution."""
        from .render.sudokupad import to_link

        return to_link(self._core.compiled)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    # The rest is private.

    def _start(self, board: object, puzzle: object) -> tuple["Solver", bytes | None]:
        return self._core.start_of(self._core.start if board is None else board, puzzle)

    def _board(self, codes: bytes, clues: bytes | None) -> Board:
        board = Board(self._notation, codes)
        board.puzzle = None if clues is None else Board(self._notation, clues)
        return board

    def _draw(self, codes: bytes, violations: Sequence[Violation]) -> str:
        """A report holds this and not the core, because a ruleset can be pickled."""
        return self._core.draw(codes, violations)

    def _draw_step(self, codes: bytes, masks: Sequence[int], step: Step, as_svg: bool) -> str:
        from .render.hints import draw_step

        return draw_step(self._compiled, self._notation, codes, masks, step, as_svg)

    @cached_property
    def _teaching(self) -> "Teaching":
        from .teaching import Teaching

        return Teaching(self._core)

    @cached_property
    def _recipe(self) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        return json.dumps(self.to_dict()), self.symbols, self._notation.alphabet.blanks

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (*self._recipe, self._core.comparison, self._notation.is_stated)

    def __eq__(self, other: object) -> bool:
        return self._recipe == other._recipe if isinstance(other, Ruleset) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._recipe)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Ruleset cannot be changed")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        title = f"{quote(self.name)}, " if self.name else ""
        return f"<Ruleset {title}{self.shape[0]}x{self.shape[1]}, {counted(len(self.rules), 'rule')}>"


def core_of(rules: Ruleset) -> Core:
    """For the rest of the package. It is no part of the public surface."""
    return rules._core


def teaching_of(rules: Ruleset) -> "Teaching":
    return rules._teaching


def _require_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise ValueError(f"limit must be at least 1, not {limit}")


def _respell(compiled: Compiled, symbols: Spelling, blanks: Spelling) -> Notation:
    written = compiled.notation
    if symbols is None and blanks is None:
        return written
    try:
        spelled = written.alphabet.symbols if symbols is None else parse_symbols(symbols)
        if len(spelled) != len(written.alphabet):
            raise ValueError(f"the rules have {counted(len(written.alphabet), 'symbol')}, not {len(spelled)}")
        marks = compiled.spec.get("blanks") if blanks is None else parse_blanks(blanks)
        if blanks is None and marks:
            marks = [mark for mark in marks if mark not in spelled]
        return Notation(
            written.geometry, Alphabet(spelled, marks), written.suggest, written.layers, is_stated=True
        )
    except ValueError as error:
        raise RulesetError(f"cannot spell boards with those symbols and blanks: {error}") from None


@_without_collections()
def open_rules(
    find: Callable[[], sources.Source], symbols: Spelling, blanks: Spelling, purpose: Purpose
) -> Ruleset:
    """Compile what `find` returns, unless it has doubts that the purpose does not allow."""
    compiled = compile_spec(merge(find()))
    comparison = settle_rules(compiled.doubts, purpose, compiled.setters_solution)
    return Ruleset._around(Core(compiled, _respell(compiled, symbols, blanks), comparison))


def _purpose(as_written: bool) -> Purpose:
    return Purpose.AS_WRITTEN if as_written else Purpose.ANY


@lru_cache(8)
@_without_collections()
def _restore(
    data: str, symbols: tuple[str, ...], blanks: tuple[str, ...], comparison: Comparison, is_stated: bool
) -> Ruleset:
    """Cached, so that a worker compiles the rules once and not for each task. Their doubts were settled."""
    compiled = compile_spec(merge(sources.from_mapping(json.loads(data))))
    notation = _respell(compiled, symbols, blanks) if is_stated else compiled.notation
    return Ruleset._around(Core(compiled, notation, comparison))


@cache
def _classic_data() -> dict[str, Any]:
    return merge(sources.bundled("classic")).to_dict()


def load(
    source: str | os.PathLike[str],
    *,
    symbols: Spelling = None,
    blanks: Spelling = None,
    as_written: bool = False,
) -> Ruleset:
    """Compile a bundled ruleset, a rule file, or a file or link from f-puzzles, SudokuMaker or SudokuPad.

    `symbols` and `blanks` change only how boards are spelled, position by position. Rules that may not
    mean what they seem to raise RulesetError, unless `as_written` says to judge by just what could be read.
    """
    return open_rules(lambda: sources.locate(source), symbols, blanks, _purpose(as_written))


def loads(
    text: str | bytes, *, symbols: Spelling = None, blanks: Spelling = None, as_written: bool = False
) -> Ruleset:
    """Compile the text of a rule file. It may extend only a bundled ruleset."""
    if not isinstance(text, str | bytes):
        raise TypeError("loads() takes text; for a dict use Ruleset.from_dict(), and for a path load()")
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return open_rules(lambda: sources.from_bytes(data, "<string>"), symbols, blanks, _purpose(as_written))


_classic: Ruleset | None = None


def is_valid(board: object, puzzle: object = None) -> bool:
    """Whether a classic 9x9 board, full or not, breaks no rule."""
    global _classic
    if _classic is None:
        _classic = load("classic")
    # The method's body again, because one more call would add a fifth to the time.
    status: int = _classic._quick_status(board) if puzzle is None else 0
    return (status if status > 0 else _classic._core.status(board, puzzle)) > 1
