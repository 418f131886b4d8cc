"""Applies a rulebook to boards. `Ruleset` is its public face, and the commands use it as it is."""

import gc
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from . import sources
from .boards.board import Board, pencil_marks_of, reading_of
from .boards.notation import Notation
from .boards.reading import PencilMarks, Reading, ReadResult
from .boards.values import parse_board, parse_codes, read_value
from .doubts import Comparison, Purpose, settle_rules
from .engine import make_engine
from .engine.comparing import held_to_solution
from .engine.explain import Explainer
from .engine.python import changed_clues, filled_in
from .errors import BoardError
from .grid.alphabet import BLANK
from .report import Step, Violation
from .rulefile.compile import compile_spec
from .rulefile.merge import merge
from .rulefile.respell import Spelling, respell
from .rulefile.rulebook import Rulebook
from .rulefile.source import Source

# The solver, the teacher and the drawings are imported on first use, so that checking starts quickly.
if TYPE_CHECKING:
    from .solver import Solver
    from .solver.problem import Problem
    from .teach.position import Position
    from .teach.teacher import Teacher


class Recipe(NamedTuple):
    """What makes two rulesets the same."""

    data: str  # the rule file's, as JSON
    symbols: tuple[str, ...]
    blanks: tuple[str, ...]


class Referee:
    """A rulebook, with the engine that judges boards by it, and its solver and teacher.

    Its methods take a board in any form, and speak in codes. It can be pickled, and shared between threads.
    """

    def __init__(self, rulebook: Rulebook, notation: Notation, comparison: Comparison) -> None:
        """`notation` is how boards are written, which may differ from how the rule file spells them."""
        self.rulebook = rulebook
        self.notation = notation
        self._comparison = comparison
        # The solver asks only the rules, or it would find that a puzzle has just its setter's solution.
        self._engine_of_rules = make_engine(rulebook.model, notation.alphabet)
        self.engine = self._engine_of_rules
        if comparison is not Comparison.NONE and rulebook.solution is not None:
            waits_until_full = comparison is Comparison.FULL_BOARDS
            model = held_to_solution(self.engine, rulebook.solution, waits_until_full)
            self.engine = make_engine(model, notation.alphabet)
        self.model = self.engine.model
        self.explainer = Explainer(self.model, notation.slots)

    # Reading

    def board(self, codes: bytes) -> Board:
        return Board(self.notation, Reading(codes))

    @property
    def start(self) -> Board:
        """The board with only the givens filled in, and with any candidates that they delete."""
        return Board(self.notation, self._givens_as_read)

    @cached_property
    def _givens_as_read(self) -> Reading:
        """The model keeps only the codes of the givens, but a HoDoKu line can also delete candidates."""
        codes = self.model.start
        if self.model.givens is None:
            return Reading(codes)
        written = read_value(self.rulebook.notation, self.rulebook.spec.get("givens"))
        return Reading(codes, deleted=written.deleted) if isinstance(written, Reading) else Reading(codes)

    @property
    def stated_solution(self) -> Board | None:
        """The rule file's own `solution`, right or wrong."""
        return None if self.rulebook.solution is None else self.board(self.rulebook.solution)

    def codes(self, board: object, subject: str = "board") -> bytes:
        """Return a board's codes. If it is malformed, raise BoardError, which calls it the `subject`."""
        return self.engine.quick_codes(board) or parse_codes(self.notation, board, subject)

    def read(self, board: object, subject: str = "board") -> Reading:
        """Return a board's codes, with whatever was written along with them."""
        codes = self.engine.quick_codes(board)
        return Reading(codes) if codes else parse_board(self.notation, board, subject)

    def read_puzzle(self, board: object, puzzle: object) -> Reading | None:
        """Return the puzzle that a board is held to: the one that is given, or that came with it."""
        if puzzle is None and isinstance(board, Board):
            puzzle = board.puzzle
        return None if puzzle is None else self.read(puzzle, "puzzle")

    def clues(self, board: object, puzzle: object = None) -> bytes | None:
        """Return just the codes of `read_puzzle`, which is quicker."""
        if puzzle is None and isinstance(board, Board):
            puzzle = board.puzzle
        return None if puzzle is None else self.codes(puzzle, "puzzle")

    # Judging

    def status(self, board: object, puzzle: object = None) -> int:
        return self.engine.status(self.codes(board), self.clues(board, puzzle))

    def explainer_for(self, board: object) -> Explainer:
        """Return what words a board's violations. Only a Board from a file can have headings."""
        headings = self.read(board).headings if isinstance(board, Board) else None
        return self.explainer._replace(places=headings) if headings else self.explainer

    def violations(self, board: object, puzzle: object = None) -> tuple[Violation, ...]:
        codes = self.codes(board)
        clues = self.clues(board, puzzle)
        return self.explainer_for(board).violations(codes, self.engine.broken(codes), clues)

    def candidates(self, codes: bytes, clues: bytes | None, slots: Iterable[int]) -> dict[int, int]:
        """Return, for each of those slots that is blank, the mask of the symbols that add no violation."""
        model = self.model
        trial = bytearray(codes)
        masks = {}
        for slot in slots:
            if codes[slot] != BLANK:
                continue
            clue = BLANK if clues is None else clues[slot]
            mask = model.slots.every_code(slot) if clue == BLANK else 1 << clue
            for position in model.readers[slot]:
                mask = model.checks[position].permits(trial, slot, mask)
            masks[slot] = mask
        return masks

    # Solving

    @cached_property
    def solver(self) -> "Solver":
        from .solver import Solver

        return Solver(self._engine_of_rules)

    def solver_for(self, *readings: Reading) -> "Solver":
        """Return the solver for a board and its puzzle, which may have come with deleted candidates."""
        deleted = [
            (slot, code)
            for reading in readings
            for slot, code in reading.deleted
            if reading.codes[slot] == BLANK
        ]
        if not deleted:
            return self.solver
        from .solver.questions import without_candidates

        return without_candidates(self.solver, deleted)

    def problem(self, board: object, puzzle: object = None) -> "Problem":
        """Return a board, ready to be solved."""
        from .solver.problem import Problem

        reading = self.read(board)
        clues = self.read_puzzle(board, puzzle)
        if clues is None:
            return Problem(self.notation, self.solver_for(reading), reading.codes, changes_a_clue=False)
        changes_a_clue = bool(changed_clues(reading.codes, clues.codes))
        codes = reading.codes if changes_a_clue else filled_in(reading.codes, clues.codes)
        return Problem(self.notation, self.solver_for(reading, clues), codes, changes_a_clue)

    # Teaching

    @cached_property
    def teacher(self) -> "Teacher":
        from .teach.teacher import Teacher

        return Teacher(self.solver, self.rulebook, self.notation)

    def position(self, board: object, puzzle: object = None) -> "Position":
        """Return where the player of a board stands. Raise BoardError if it breaks a rule."""
        reading = self.read(board)
        return self._position(board, puzzle).without(reading.deleted)

    def position_for_hints(self, board: object, puzzle: object = None) -> "Position":
        """Return the same as `position`, but take a grid of pencil marks too."""
        written = self._as_written(board)
        if isinstance(written, PencilMarks):
            written = written.as_reading(self.notation.slots)
            board = self.board(written.codes)
        deleted = written.deleted if isinstance(written, Reading) else ()
        return self._position(board, puzzle).without(deleted)

    def _as_written(self, board: object) -> ReadResult | None:
        """Return what text or a Board holds, candidates included. For any other form, return None."""
        if isinstance(board, str):
            return read_value(self.notation, board)
        if isinstance(board, Board):
            # `read` would drop the deleted candidates of a Board that was pickled, or is another ruleset's.
            return pencil_marks_of(board) or reading_of(board)
        return None

    def _position(self, board: object, puzzle: object) -> "Position":
        """Return a board with all its clues filled in, and no candidate deleted."""
        from .teach.position import Position

        if violations := self.violations(board, puzzle):
            raise BoardError(f"the board breaks a rule: {violations[0].message}")
        givens = self.model.start
        puzzle_clues = self.clues(board, puzzle)
        all_clues = givens if puzzle_clues is None else filled_in(givens, puzzle_clues)
        return Position(filled_in(self.codes(board), all_clues), all_clues)

    # Drawing

    def draw(self, codes: bytes, violations: Sequence[Violation]) -> str:
        from .render.svg import draw

        return draw(self.rulebook, self.notation, codes, violations)

    def draw_step(self, codes: bytes, masks: Sequence[int], step: Step, as_svg: bool) -> str:
        from .render.hints import draw_step

        return draw_step(self.rulebook, self.notation, codes, masks, step, as_svg)

    # Pickling

    @cached_property
    def recipe(self) -> Recipe:
        alphabet = self.notation.alphabet
        return Recipe(json.dumps(self.rulebook.spec.to_dict()), alphabet.symbols, alphabet.blanks)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.recipe, self._comparison, self.notation.is_stated)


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


@_without_collections()
def open_referee(
    find_source: Callable[[], Source], purpose: Purpose, symbols: Spelling = None, blanks: Spelling = None
) -> Referee:
    """Compile what `find_source` returns, unless it has doubts that the purpose does not allow."""
    rulebook = compile_spec(merge(find_source(), sources.from_file))
    comparison = settle_rules(rulebook.doubts, purpose, rulebook.setters_solution)
    return Referee(rulebook, respell(rulebook, symbols, blanks), comparison)


@lru_cache(8)
@_without_collections()
def _restore(recipe: Recipe, comparison: Comparison, is_stated: bool) -> Referee:
    """Cached, so that a worker compiles the rules once and not for each task. Their doubts were settled."""
    rulebook = compile_spec(merge(sources.from_mapping(json.loads(recipe.data))))
    notation = respell(rulebook, recipe.symbols, recipe.blanks) if is_stated else rulebook.notation
    return Referee(rulebook, notation, comparison)
