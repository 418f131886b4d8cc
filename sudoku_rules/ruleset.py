"""The public object, and the functions that make one."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

from . import limits, sources
from .boards.board import Board, notation_of
from .boards.reading import Reading
from .deadline import Deadline
from .doubts import Purpose
from .engine import PythonEngine
from .errors import BoardError, counted, quote
from .grid.alphabet import BLANK
from .grid.geometry import Cell
from .referee import Referee, open_referee
from .report import Rating, Report, Results, Rule, Selection, Status, Step
from .rulefile.merge import merge
from .rulefile.respell import Spelling
from .rulefile.source import bundled

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .solver.problem import Problem

# Looked up once: reaching into an enum costs a quarter of what checking a board does.
_INVALID = Status.INVALID
_INCOMPLETE = Status.INCOMPLETE
_SOLVED = Status.SOLVED
# And plain numbers compare more quickly still.
_UNKNOWN_STATUS = 0
_LEAST_VALID = int(Status.INCOMPLETE)
_LEAST_SOLVED = int(Status.SOLVED)


class Ruleset:
    """Compiled rules. Make one with `load`, `loads` or `Ruleset.from_dict`.

    It is immutable, picklable and safe to share between threads. A board is text, a list of rows, a flat
    list, an array or a Board; a call on one board raises BoardError if it is none of this ruleset's.
    """

    _referee: Referee
    # The parts that a call on one board needs are kept one look-up away.
    _engine: PythonEngine
    _codes: Callable[[object], bytes]
    _quick_status: Callable[[object], int]

    def __init__(self, referee: object = None, /, *_: object, **__: object) -> None:
        if not isinstance(referee, Referee):
            raise TypeError("make a Ruleset with load(), loads() or Ruleset.from_dict()")
        parts = {
            "_referee": referee,
            "_engine": referee.engine,
            "_codes": referee.codes,
            "_quick_status": referee.engine.quick_status,
        }
        for name, part in parts.items():
            object.__setattr__(self, name, part)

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
        return Ruleset(
            open_referee(lambda: sources.from_mapping(data), _purpose(as_written), symbols, blanks)
        )

    # What it is

    @property
    def name(self) -> str | None:
        name: str | None = self._referee.rulebook.spec.get("name")
        return name

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of the whole board."""
        return self._referee.model.geometry.shape

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return self._referee.model.geometry.cells

    @property
    def symbols(self) -> tuple[str, ...]:
        return self._referee.notation.alphabet.symbols

    @property
    def givens(self) -> Board | None:
        return None if self._referee.model.givens is None else self._referee.start

    @property
    def boxes(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells of `boxes`, or failing that of the first `regions` map."""
        return self._referee.model.boxes

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The units, then the constraints, then the givens."""
        return self._referee.model.rules

    # One board

    def parse(self, board: object, puzzle: object = None) -> Board:
        """Read a board. With a `puzzle`, the Board is held to its clues by every later call."""
        referee = self._referee
        if isinstance(board, Board) and puzzle is None:
            is_read_already = notation_of(board) is referee.notation and not board.error
            if is_read_already:
                return board
        return self._board(referee.read(board), referee.read_puzzle(board, puzzle))

    def extract(self, text: object, puzzle: object = None) -> Board | None:
        """The answer in free text, such as a language model's reply, or None if there is none."""
        from .boards.extract import extract

        answer = extract(self._referee.notation, text)
        clues = self._referee.read_puzzle(None, puzzle)
        return self._board(answer, clues) if isinstance(answer, Reading) else None

    def is_valid(self, board: object, puzzle: object = None) -> bool:
        """Whether no rule is broken. That does not mean that the board can be solved."""
        status = self._quick_status(board) if puzzle is None else _UNKNOWN_STATUS
        if status <= _UNKNOWN_STATUS:
            status = self._referee.status(board, puzzle)
        return status >= _LEAST_VALID

    def is_solved(self, board: object, puzzle: object = None) -> bool:
        """Whether the board is full, and breaks no rule."""
        status = self._quick_status(board) if puzzle is None else _UNKNOWN_STATUS
        if status <= _UNKNOWN_STATUS:
            status = self._referee.status(board, puzzle)
        return status >= _LEAST_SOLVED

    def validate(self, board: object, puzzle: object = None) -> Report:
        """Find and explain every violation. The clues of a `puzzle` count as givens."""
        referee = self._referee
        codes = self._codes(board)
        may_have_clues = puzzle is not None or type(board) is Board
        clues = referee.clues(board, puzzle) if may_have_clues else None
        broken = self._engine.broken(codes)
        if broken or clues:
            violations = referee.explainer_for(board).violations(codes, broken, clues)
            if violations:
                return Report(_INVALID, violations, referee.draw, codes)
        return Report(_INCOMPLETE if BLANK in codes else _SOLVED, (), referee.draw, codes)

    def candidates(
        self, board: object, cell: tuple[int, int] | str | None = None, puzzle: object = None
    ) -> dict[Cell, tuple[str, ...]]:
        """For each blank, or for that cell if it is one, the symbols that add no violation."""
        referee = self._referee
        notation = referee.notation
        codes = referee.codes(board)
        slots = range(len(codes)) if cell is None else notation.slots.of_cell(notation.find_cell(cell))
        return notation.by_cell(referee.candidates(codes, referee.clues(board, puzzle), slots))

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

        notation = self._referee.notation
        results = judge_all(notation, self._engine, boards, puzzles, threads, detail)
        if fault := wrong_form(notation, boards, puzzles, results):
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
        notation = self._referee.notation
        return BoardFile(
            os.fspath(path), notation, columns, encoding, sheet=sheet, has_headings=headings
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
        solutions = self._problem(board, puzzle).solutions(deadline)
        return (self._referee.board(codes) for codes in solutions)

    def count_solutions(
        self, board: object = None, limit: int | None = 2, timeout: float | None = None, puzzle: object = None
    ) -> int:
        """The number of solutions, up to `limit`. By default 2 means "several"; None counts them all."""
        deadline = Deadline(timeout)
        problem = self._problem(board, puzzle)
        _require_limit(limit)
        return problem.count(limit, deadline)

    def count_many(
        self, boards: object, limit: int | None = 2, threads: int | None = None, timeout: float | None = None
    ) -> "NDArray[np.int64]":
        """`count_solutions` of each.

        It is -1 for a malformed one, and -2 if the call's time ran out first.
        """
        from .solver.counting import count_many

        deadline = Deadline(timeout)
        _require_limit(limit)
        referee = self._referee
        return count_many(referee.solver, referee.notation, referee.problem, boards, limit, threads, deadline)

    def possible(
        self, board: object = None, timeout: float | None = None, puzzle: object = None
    ) -> dict[Cell, tuple[str, ...]]:
        """For each blank, the symbols that it has in some solution."""
        deadline = Deadline(timeout)
        return self._problem(board, puzzle).possible(deadline)

    def mistakes(self, board: object, puzzle: object = None, timeout: float | None = None) -> dict[Cell, str]:
        """The entries of a player's board that no solution of the puzzle has."""
        from .solver.questions import mistakes

        deadline = Deadline(timeout)
        referee = self._referee
        codes = referee.codes(board)
        clues = referee.read_puzzle(board, puzzle) or referee.read(referee.start)
        wrong_slots = mistakes(referee.solver_for(clues), codes, clues.codes, deadline)
        if wrong_slots is None:
            raise BoardError("the puzzle has no solution")
        notation = referee.notation
        return {notation.slots.cell[slot]: notation.symbol_at(slot, codes[slot]) for slot in wrong_slots}

    def clash(
        self, board: object = None, timeout: float | None = None, puzzle: object = None
    ) -> Selection | None:
        """A few `rules` and `givens` that cannot hold together, or None if there is a solution.

        The board's symbols count as givens. Finding a clash needs the `solve` extra.
        """
        deadline = Deadline(timeout)
        problem = self._problem(board, puzzle)
        if problem.changes_a_clue:
            raise BoardError("the board changes a clue of its puzzle; `validate` says which")
        return None if problem.count(1, deadline) else problem.clash(deadline)

    def redundant(
        self, board: object = None, timeout: float | None = None, puzzle: object = None
    ) -> Selection:
        """The `rules` and `givens` that can each go, alone, and leave a puzzle its one solution."""
        deadline = Deadline(timeout)
        problem = self._problem(board, puzzle)
        count = problem.count(2, deadline)
        if count != 1:
            raise BoardError(f"the puzzle has {'several solutions' if count else 'no solution'}, not one")
        return problem.redundant(deadline)

    # Teaching. A board that breaks a rule or has no solution raises BoardError, with the reason.

    def hint(
        self,
        board: object,
        marks: Mapping[Any, Any] | None = None,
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
        marks: Mapping[Any, Any] | None = None,
        techniques: Iterable[str] | None = None,
        puzzle: object = None,
        timeout: float | None = None,
    ) -> Iterator[Step]:
        """The steps to the end, or for as long as those techniques find one."""
        from .teach.position import unmarked_candidates
        from .teach.teacher import chosen

        deadline = Deadline(timeout)
        referee = self._referee
        teacher = referee.teacher
        allowed_techniques = chosen(techniques)
        position = referee.position_for_hints(self._or_bare_givens(board), puzzle)
        position = position.without(list(unmarked_candidates(referee.notation, marks or {})))
        return teacher.steps(position, allowed_techniques, referee.draw_step, deadline)

    def rate(self, board: object = None, puzzle: object = None, timeout: float | None = None) -> Rating:
        """How hard a puzzle with one solution is."""
        deadline = Deadline(timeout)
        teacher = self._referee.teacher
        position = self._referee.position(self._or_bare_givens(board), puzzle)
        return teacher.rate(position, deadline)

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

        from .generate.puzzles import Wishes, new_puzzle

        deadline = Deadline(limits.SECONDS if timeout is None else timeout)
        wishes = Wishes(level, needs, symmetry)
        return self._referee.board(new_puzzle(self._referee.teacher, Random(seed), wishes, deadline))

    # Writing and drawing

    def to_dict(self) -> dict[str, Any]:
        """The rules as they were written, with `extends` worked in. `from_dict` reads it back."""
        return self._referee.rulebook.spec.to_dict()

    def to_yaml(self) -> str:
        """A rule file that `loads` reads back. What an import could not read is listed in comments."""
        from .rulefile.write import to_yaml

        return to_yaml(self.to_dict(), self._referee.rulebook.spec.drawings or ())

    def to_fpuzzles(self) -> dict[str, Any]:
        """The data of an f-puzzles file. Rules that it cannot hold raise SudokuRulesError."""
        from .exchange.fpuzzles import exporter

        return exporter.write(self._referee.rulebook)

    def to_link(self) -> str:
        """A link that SudokuPad opens, with the givens, the drawing, the rules in words and any solution."""
        from .exchange.sudokupad import exporter

        return exporter.write(self._referee.rulebook)

    def to_svg(self, board: object = None, puzzle: object = None) -> str:
        """A picture of the rules and givens, or of a board with its conflicts marked."""
        if board is None and puzzle is None:
            return self._referee.draw(self._referee.model.start, ())
        return self.validate(puzzle if board is None else board, puzzle)._repr_svg_()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    # The rest is private.

    def _or_bare_givens(self, board: object) -> object:
        """Return the board or, if there is none, the givens without any candidates that they delete."""
        return self._referee.board(self._referee.model.start) if board is None else board

    def _problem(self, board: object, puzzle: object) -> "Problem":
        """Return the board or, if there is none, the givens, ready to be solved."""
        return self._referee.problem(self._referee.start if board is None else board, puzzle)

    def _board(self, reading: Reading, puzzle: Reading | None) -> Board:
        board = Board(self._referee.notation, reading)
        if puzzle is not None:
            board.puzzle = Board(self._referee.notation, puzzle)
        return board

    def __reduce__(self) -> tuple[Any, ...]:
        return Ruleset, (self._referee,)

    def __eq__(self, other: object) -> bool:
        return self._referee.recipe == other._referee.recipe if isinstance(other, Ruleset) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._referee.recipe)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Ruleset cannot be changed")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        title = f"{quote(self.name)}, " if self.name else ""
        height, width = self.shape
        return f"<Ruleset {title}{height}x{width}, {counted(len(self.rules), 'rule')}>"


def _require_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise ValueError(f"limit must be at least 1, not {limit}")


def _purpose(as_written: bool) -> Purpose:
    return Purpose.AS_WRITTEN if as_written else Purpose.ANY


@cache
def _classic_data() -> dict[str, Any]:
    return merge(bundled("classic")).to_dict()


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
    return Ruleset(open_referee(lambda: sources.locate(source), _purpose(as_written), symbols, blanks))


def loads(
    text: str | bytes, *, symbols: Spelling = None, blanks: Spelling = None, as_written: bool = False
) -> Ruleset:
    """Compile the text of a rule file. It may extend only a bundled ruleset."""
    if not isinstance(text, str | bytes):
        raise TypeError("loads() takes text; for a dict use Ruleset.from_dict(), and for a path load()")
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return Ruleset(open_referee(lambda: sources.from_bytes(data), _purpose(as_written), symbols, blanks))


_classic: Ruleset | None = None


def is_valid(board: object, puzzle: object = None) -> bool:
    """Whether a classic 9x9 board, full or not, breaks no rule."""
    global _classic
    if _classic is None:
        _classic = load("classic")
    # The method's body again, because one more call would add a fifth to the time.
    status = _classic._quick_status(board) if puzzle is None else _UNKNOWN_STATUS
    if status <= _UNKNOWN_STATUS:
        status = _classic._referee.status(board, puzzle)
    return status >= _LEAST_VALID
