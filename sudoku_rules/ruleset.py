"""The public object.

What only some methods need is imported inside them, so that checking a board starts quickly.
"""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex

from . import limits, sources
from .argument_types import BoardLike, Boards, Level, Symmetry, Technique
from .boards.board import Board, brought_by, hold_to, notation_of
from .boards.reading import Reading
from .deadline import Deadline
from .doubts import purpose_of
from .engine.python import changed_clues
from .errors import BoardError, counted, quote
from .grid.alphabet import BLANK
from .grid.geometry import Cell
from .referee import Referee, open_referee
from .report import PydanticField, Rating, Report, Results, Rule, Selection, Status, Step
from .rulefile.merge import merge
from .rulefile.python_kinds import Kinds, functions_of, with_stand_ins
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


class Ruleset(PydanticField):
    """Compiled rules. Make one with `load`, `loads` or `Ruleset.from_dict`.

    It is immutable, picklable and safe to share between threads. A board is text, a list of rows, a flat
    list, an array or a Board; a call on one board raises BoardError if it is none of this ruleset's.
    """

    _referee: Referee
    # The parts that a call on one board needs are kept one look-up away.
    _codes: Callable[[object], bytes]
    _quick_status: Callable[[object], int]

    def __init__(self, referee: object = None, /, *_: object, **__: object) -> None:
        if not isinstance(referee, Referee):
            raise TypeError("make a Ruleset with load(), loads() or Ruleset.from_dict()")
        parts = {
            "_referee": referee,
            "_codes": referee.codes,
            "_quick_status": referee.engine.quick_status,
        }
        # This class's own `__setattr__` refuses every change.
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
        kinds: Kinds = (),
    ) -> "Ruleset":
        """Compile the data of a rule file. It may extend only a bundled ruleset.

        A `where` in it may be a function, which is asked as one of the `kinds` is.
        """
        functions = functions_of(kinds)
        written, conditions = with_stand_ins(data, known=functions)
        find_source = partial(sources.from_mapping, written)
        purpose = purpose_of(as_written)
        return Ruleset(open_referee(find_source, purpose, symbols, blanks, functions=functions + conditions))

    def extend(self, *, as_written: bool = False, kinds: Kinds = (), **keys: Any) -> "Ruleset":
        """Return these rules with more keys of a rule file, such as `clues`, merged as `extends` does."""
        from .extending import extended

        return Ruleset(extended(self._referee, keys, purpose_of(as_written), functions_of(kinds)))

    # What it is

    @property
    def name(self) -> str | None:
        """The name that the rule file gives itself, if any."""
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
        """The symbols of the main layer, as boards spell them."""
        return self._referee.notation.alphabet.symbols

    @property
    def givens(self) -> Board | None:
        """The board with only the rule file's givens filled in, or None if it has none."""
        return None if self._referee.model.givens is None else self._referee.start

    @property
    def solution(self) -> Board | None:
        """The rule file's own `solution`, right or wrong, or None if it has none."""
        return self._referee.stated_solution

    @property
    def boxes(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells of `boxes`, or failing that of the first `regions` map."""
        return self._referee.model.boxes

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The units, then the constraints, then the givens."""
        return self._referee.model.rules

    # One board

    def parse(self, board: BoardLike, puzzle: BoardLike | None = None) -> Board:
        """Read a board. With a `puzzle`, the Board is held to its clues by every later call."""
        referee = self._referee.for_board(board, puzzle)
        if isinstance(board, Board) and puzzle is None:
            is_read_already = notation_of(board) is referee.notation and not board.error
            if is_read_already:
                return board
        parsed = _board(referee, referee.read(board), referee.read_puzzle(board, puzzle))
        return hold_to(parsed, brought_by(board, puzzle))

    def extract(self, text: object, puzzle: BoardLike | None = None) -> Board | None:
        """Return the answer in free text, such as a language model's reply, or None if there is none."""
        from .boards.extract import extract

        referee = self._referee.for_board(puzzle)
        answer = extract(referee.notation, text)
        clues = None if puzzle is None else referee.read(puzzle, "puzzle")
        if not isinstance(answer, Reading):
            return None
        return hold_to(_board(referee, answer, clues), brought_by(puzzle))

    def is_valid(self, board: BoardLike, puzzle: BoardLike | None = None) -> bool:
        """Return whether no rule is broken. That does not mean that the board can be solved."""
        # Even a named constant would show in the time. At 0 or less, the kernel's shortcut has no verdict.
        status = self._quick_status(board) if puzzle is None else 0
        if status <= 0:
            status = self._referee.for_board(board, puzzle).status(board, puzzle)
        return status >= 2  # Status.INCOMPLETE

    def is_solved(self, board: BoardLike, puzzle: BoardLike | None = None) -> bool:
        """Return whether the board is full, and breaks no rule."""
        # The numbers are bare for speed, as in `is_valid`.
        status = self._quick_status(board) if puzzle is None else 0
        if status <= 0:
            status = self._referee.for_board(board, puzzle).status(board, puzzle)
        return status >= 3  # Status.SOLVED

    def validate(self, board: BoardLike, puzzle: BoardLike | None = None) -> Report:
        """Return a report that explains every violation. The clues of a `puzzle` count as givens."""
        # This is `Referee.violations`, without the calls that a valid board does not need.
        referee = self._referee
        clues = None
        if puzzle is None and not isinstance(board, Board):
            codes = self._codes(board)
        else:
            referee = referee.for_board(board, puzzle)
            codes = referee.codes(board)
            clues = referee.clues(board, puzzle)
        broken = referee.engine.broken(codes)
        if broken or (clues and changed_clues(codes, clues)):
            violations = referee.explainer_for(board).violations(codes, broken, clues)
            if violations:
                return Report(_INVALID, violations, referee.draw, codes)
        return Report(_INCOMPLETE if BLANK in codes else _SOLVED, (), referee.draw, codes)

    def candidates(
        self, board: BoardLike, cell: tuple[int, int] | str | None = None, puzzle: BoardLike | None = None
    ) -> dict[Cell, tuple[str, ...]]:
        """Return, for each blank, or for that cell if it is one, the symbols that add no violation."""
        referee = self._referee.for_board(board, puzzle)
        notation = referee.notation
        codes = referee.codes(board)
        slots: Iterable[int] = range(len(codes))
        if cell is not None:
            slots = notation.slots.of_cell(notation.find_cell(cell))
        clues = referee.clues(board, puzzle)
        return notation.by_cell(referee.candidates(codes, clues, slots))

    # Many boards

    def validate_many(
        self,
        boards: Boards,
        puzzles: Boards | BoardLike | None = None,
        threads: int | None = None,
        detail: bool = False,
        *,
        clues: Mapping[str, object] | None = None,
    ) -> Results:
        """Return the status of each board. A malformed one is MALFORMED, and the batch goes on.

        `puzzles` has one for each board, or is one for them all. `detail` also finds the conflicts and the
        progress. `clues` has a column or an array for each clue that the boards bring. Boards that all seem
        to count from 0 raise BoardError.
        """
        from .batch.advice import wrong_form
        from .batch.judging import judge_all
        from .batch_rules import BatchRules

        referee = self._referee.for_board(puzzles)
        notation = referee.notation
        own_rules = BatchRules(referee, clues)
        column = own_rules.with_one_for_each(boards)
        results = judge_all(notation, referee.engine_so_far, own_rules, column, puzzles, threads, detail)
        if fault := wrong_form(notation, column, puzzles, results):
            warnings.warn(fault, stacklevel=2)
        return results

    def candidates_many(self, boards: Boards, threads: int | None = None) -> "NDArray[np.bool_]":
        """Return what `candidates` says of each board, as an array of the shape (boards, cells, symbols).

        A filled cell has none. A malformed board raises BoardError, which gives its index.
        """
        from .batch.candidates import ReadBoard, candidates_of_all

        def read(board: object) -> ReadBoard:
            referee = self._referee.for_board(board)
            referee.require_clues()
            return ReadBoard(referee.compiled_engine, referee.codes(board), referee.clues(board))

        engine = None if self._referee.missing_clues else self._referee.compiled_engine
        return candidates_of_all(self._referee.notation, engine, read, boards, threads)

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
        """Yield every board of a file, malformed ones included. `-` is standard input.

        A board whose record brings clues or entries has them in its `rules`. Under `classic`, columns of
        `regions` or `cages` choose their genre, and other rules are refused. `as_written` turns that off.
        """
        from .files.board_file import BoardFile
        from .files.columns import ColumnSettings
        from .reading import boards_in

        # Loading `classic` is a program's way of taking the default, so it is no choice of rules.
        minds_own_rules = not as_written and self._referee.rulebook.spec.to_dict() == _classic_data()
        columns = ColumnSettings(
            column,
            puzzle_column,
            id=id_column,
            extracts=extract,
            minds_own_rules=minds_own_rules,
            keeps_fields=True,
        )
        notation = self._referee.notation
        file = BoardFile(os.fspath(path), notation, columns, encoding, sheet=sheet, has_headings=headings)
        return boards_in(file, self._referee, Ruleset, adds_entries=not as_written)

    # Solving. Without a board, these take the givens. When `timeout` seconds run out, they raise.

    def solve(
        self, board: BoardLike | None = None, timeout: float | None = None, puzzle: BoardLike | None = None
    ) -> Board | None:
        """Return a solution, or None if there is none."""
        return next(self.solutions(board, timeout, puzzle), None)

    def solutions(
        self, board: BoardLike | None = None, timeout: float | None = None, puzzle: BoardLike | None = None
    ) -> Iterator[Board]:
        """Yield every solution, each found when it is asked for."""
        deadline = Deadline(timeout)
        solutions = self._problem(board, puzzle).solutions(deadline)
        referee = self._referee.for_board(board, puzzle)
        brought = brought_by(board, puzzle)
        return (hold_to(referee.board(codes), brought) for codes in solutions)

    def count_solutions(
        self,
        board: BoardLike | None = None,
        limit: int | None = 2,
        timeout: float | None = None,
        puzzle: BoardLike | None = None,
    ) -> int:
        """Return the number of solutions, up to `limit`. By default 2 means "several"; None counts all."""
        deadline = Deadline(timeout)
        problem = self._problem(board, puzzle)
        _require_limit(limit)
        return problem.count(limit, deadline)

    def count_many(
        self, boards: Boards, limit: int | None = 2, threads: int | None = None, timeout: float | None = None
    ) -> "NDArray[np.int64]":
        """Return the number of solutions of each board, up to `limit`.

        It is -1 for a malformed board, and -2 if the call's time ran out first.
        """
        from .solver.counting import count_many

        deadline = Deadline(timeout)
        _require_limit(limit)
        referee = self._referee
        solver = None if referee.missing_clues else referee.solver  # then each board must bring its own

        def problem_of(board: object) -> "Problem":
            return referee.for_board(board).problem(board)

        return count_many(solver, referee.notation, problem_of, boards, limit, threads, deadline)

    def possible(
        self, board: BoardLike | None = None, timeout: float | None = None, puzzle: BoardLike | None = None
    ) -> dict[Cell, tuple[str, ...]]:
        """Return, for each blank, the symbols that it has in some solution."""
        deadline = Deadline(timeout)
        return self._problem(board, puzzle).possible(deadline)

    def mistakes(
        self, board: BoardLike, puzzle: BoardLike | None = None, timeout: float | None = None
    ) -> dict[Cell, str]:
        """Return the entries of a player's board that no solution of the puzzle has."""
        from .solver.questions import mistakes

        deadline = Deadline(timeout)
        referee = self._referee.for_board(board, puzzle)
        codes = referee.codes(board)
        clues = referee.read_puzzle(board, puzzle) or referee.rulebook.start
        wrong_slots = mistakes(referee.solver_for(clues), codes, clues.codes, deadline)
        if wrong_slots is None:
            raise BoardError("the puzzle has no solution")
        notation = referee.notation
        return {notation.slots.cell[slot]: notation.symbol_at(slot, codes[slot]) for slot in wrong_slots}

    def clash(
        self, board: BoardLike | None = None, timeout: float | None = None, puzzle: BoardLike | None = None
    ) -> Selection | None:
        """Return a few `rules` and `givens` that cannot hold together, or None if there is a solution.

        The board's symbols count as givens. Finding a clash needs the `solve` extra.
        """
        deadline = Deadline(timeout)
        problem = self._problem(board, puzzle)
        if problem.changes_a_clue:
            raise BoardError("the board changes a clue of its puzzle; `validate` says which")
        has_solution = problem.count(limit=1, deadline=deadline) > 0
        return None if has_solution else problem.clash(deadline)

    def redundant(
        self, board: BoardLike | None = None, timeout: float | None = None, puzzle: BoardLike | None = None
    ) -> Selection:
        """Return the `rules` and `givens` that can each go, alone, and leave a puzzle its one solution."""
        deadline = Deadline(timeout)
        problem = self._problem(board, puzzle)
        solution_count = problem.count(limit=2, deadline=deadline)
        if solution_count == 0:
            raise BoardError("the puzzle has no solution")
        if solution_count > 1:
            raise BoardError("the puzzle has several solutions, so nothing in it is redundant")
        return problem.redundant(deadline)

    # Teaching. A board that breaks a rule or has no solution raises BoardError, with the reason.

    def hint(
        self,
        board: BoardLike,
        marks: Mapping[Any, Any] | None = None,
        techniques: Iterable[Technique] | Technique | None = None,
        puzzle: BoardLike | None = None,
        timeout: float | None = None,
        *,
        until_placed: bool = False,
    ) -> Step | None:
        """Return the easiest next step, or None if there is none.

        `marks` are a player's candidates, for the blanks that have some. `until_placed` gives the first step
        that fills a cell, with the steps that it needs as its `after`.
        """
        from .teach.teacher import chosen

        if not until_placed:
            return next(self.steps(board, marks, techniques, puzzle, timeout), None)
        deadline = Deadline(timeout)
        referee = self._referee.for_board(board, puzzle)
        allowed_techniques = chosen(techniques)
        position = referee.position_for_hints(_or_givens(referee, board), puzzle, marks)
        return referee.teacher.first_placement(position, allowed_techniques, referee.draw_step, deadline)

    def steps(
        self,
        board: BoardLike | None = None,
        marks: Mapping[Any, Any] | None = None,
        techniques: Iterable[Technique] | Technique | None = None,
        puzzle: BoardLike | None = None,
        timeout: float | None = None,
    ) -> Iterator[Step]:
        """Yield the steps to the end, or for as long as those techniques find one."""
        from .teach.teacher import chosen

        deadline = Deadline(timeout)
        referee = self._referee.for_board(board, puzzle)
        teacher = referee.teacher
        allowed_techniques = chosen(techniques)
        position = referee.position_for_hints(_or_givens(referee, board), puzzle, marks)
        return teacher.steps(position, allowed_techniques, referee.draw_step, deadline)

    def rate(
        self, board: BoardLike | None = None, puzzle: BoardLike | None = None, timeout: float | None = None
    ) -> Rating:
        """Return the rating of a puzzle with one solution."""
        deadline = Deadline(timeout)
        referee = self._referee.for_board(board, puzzle)
        teacher = referee.teacher
        position = referee.position(_or_givens(referee, board), puzzle)
        return teacher.rate(position, deadline)

    def generate(
        self,
        seed: SupportsIndex | str | None = None,
        level: Level | None = None,
        needs: Technique | None = None,
        symmetry: Symmetry | None = None,
        timeout: float | None = None,
        *,
        using: str | Iterable[str] = (),
        givens: int | None = None,
    ) -> Board:
        """Return a new puzzle with one solution, which keeps the givens. `timeout` is a minute by default.

        Clues are made of each kind in `using`, and of each that these rules declare and lack. The board has
        them in its `rules`. `givens` is then the most symbols to give, and otherwise the exact number.
        """
        from random import Random

        from .generate.puzzles import Generator
        from .generate.wishes import Wishes, kinds_in
        from .rules_choice import BroughtRules

        if isinstance(seed, SupportsIndex):  # NumPy's whole numbers are no seeds to `Random`
            seed = int(seed)
        deadline = Deadline(limits.SECONDS if timeout is None else timeout)
        wishes = Wishes(level, needs, symmetry, kinds_in(using), givens)
        made = Generator(self._referee, wishes, Random(seed)).puzzle(deadline)
        brought = BroughtRules(made.referee, made.keys, self._referee, Ruleset) if made.keys else None
        return hold_to(made.referee.board(made.puzzle), brought)

    # Writing and drawing

    def to_dict(self) -> dict[str, Any]:
        """Return the rules as they were written, with `extends` worked in. `from_dict` reads it back."""
        return self._referee.to_dict()

    def to_yaml(self) -> str:
        """Return a rule file that `loads` reads back. What an import could not read is listed in comments."""
        from .rulefile.write import to_yaml

        return to_yaml(self.to_dict(), self._referee.rulebook.spec.drawings or ())

    def to_fpuzzles(self) -> dict[str, Any]:
        """Return the data of an f-puzzles file. Rules that it cannot hold raise SudokuRulesError."""
        from .exchange.fpuzzles import exporter

        self._referee.require_clues()
        return exporter.write(self._referee.rulebook)

    def to_link(self) -> str:
        """Return a link to SudokuPad, with the givens, the drawing, the rules in words and any solution."""
        from .exchange.sudokupad import exporter

        self._referee.require_clues()
        return exporter.write(self._referee.rulebook)

    def describe(self, puzzle: BoardLike | None = None) -> str:
        """Return the rules, every clue and the grid in plain words, which are enough to solve from."""
        from .render.prose import describe

        referee = self._referee.for_board(puzzle)
        return describe(referee.rulebook, referee.notation, referee.read(_or_givens(referee, puzzle)))

    def to_svg(
        self,
        board: BoardLike | None = None,
        puzzle: BoardLike | None = None,
        *,
        candidates: Mapping[Any, Iterable[str]] | None = None,
        clash: Selection | None = None,
    ) -> str:
        """Return a picture of the rules and givens, or of a board with its conflicts marked.

        It also shows the `candidates` that `possible` or `candidates` gave, or what `clash` gave.
        """
        from .render.findings import draw_findings

        referee = self._referee.for_board(board, puzzle)
        shown = puzzle if board is None else board
        codes = referee.model.start if shown is None else referee.codes(shown)
        violations = () if shown is None else self.validate(shown, puzzle).violations
        return draw_findings(referee.rulebook, referee.notation, codes, violations, candidates, clash)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    # The rest is private.

    def _problem(self, board: object, puzzle: object) -> "Problem":
        """Return the board or, if there is none, the givens, ready to be solved."""
        referee = self._referee.for_board(board, puzzle)
        return referee.problem(_or_givens(referee, board), puzzle)

    def __reduce__(self) -> tuple[Any, ...]:
        return Ruleset, (self._referee,)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ruleset):
            return NotImplemented
        return self._referee.recipe == other._referee.recipe

    def __hash__(self) -> int:
        return hash(self._referee.recipe)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Ruleset cannot be changed")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        title = f"{quote(self.name)}, " if self.name else ""
        height, width = self.shape
        return f"<Ruleset {title}{height}x{width}, {counted(len(self.rules), 'rule')}>"


def _or_givens(referee: Referee, board: object) -> object:
    """Return the board or, if there is none, the givens."""
    return referee.start if board is None else board


def _board(referee: Referee, reading: Reading, puzzle: Reading | None) -> Board:
    """Return the Board of a reading, held to its puzzle if it has one."""
    board = Board(referee.notation, reading)
    if puzzle is not None:
        board.puzzle = Board(referee.notation, puzzle)
    return board


def _require_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise ValueError(f"limit must be at least 1, not {limit}")


@cache
def _classic_data() -> dict[str, Any]:
    """Return what `to_dict` gives for the classic rules, without compiling them."""
    return merge(bundled("classic")).to_dict()
