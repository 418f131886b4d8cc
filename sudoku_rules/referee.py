"""Applies a rulebook to boards. `Ruleset` is its public face, and the commands use it as it is."""

import json
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from . import sources
from .boards.board import Board, brought_by, notation_of, pencil_marks_of, reading_of
from .boards.notation import Notation
from .boards.reading import PencilMarks, Reading, ReadResult
from .boards.values import parse_board, parse_codes, read_value
from .doubts import Comparison, Purpose, settle_rules
from .engine import make_engine
from .engine.comparing import held_to_solution
from .engine.explain import Explainer
from .engine.python import changed_clues, filled_in
from .engine.waiting import WaitingEngine, clues_are_missing
from .errors import BoardError
from .garbage import without_collections
from .grid.alphabet import BLANK
from .lowering.kept import Kept
from .report import Step, Violation
from .rulefile.compile import compile_spec
from .rulefile.merge import FileReader, merge
from .rulefile.python_kinds import Functions, add_functions
from .rulefile.resizing import Size, resize
from .rulefile.respell import Spelling, respell, respell_as_stated, take_spelling
from .rulefile.rulebook import Rulebook
from .rulefile.source import Source, bundled, sized

# The solver, the teacher and the drawings are imported on first use, so that checking starts quickly.
if TYPE_CHECKING:
    from .binding.many_boards import MapRules
    from .binding.stencils import Stencils
    from .guessing.trials import Guess
    from .solver import Solver
    from .solver.problem import Problem
    from .teach.position import Marks, Position
    from .teach.teacher import Teacher


class Recipe(NamedTuple):
    """What a ruleset can be compiled again from. Two with the same recipe are equal."""

    data: str  # the rule file's, as JSON
    symbols: tuple[str, ...]
    blanks: tuple[str, ...]
    functions: Functions


class Referee:
    """A rulebook, with the engine that judges boards by it, and its solver and teacher.

    Its methods take a board in any form, and speak in codes. It can be pickled, and shared between threads.
    """

    def __init__(self, rulebook: Rulebook, notation: Notation, comparison: Comparison) -> None:
        """Build the engine. `notation` is how boards are written, which may differ from the rule file's."""
        self.rulebook = rulebook
        self.notation = notation
        self.comparison = comparison
        self.missing_clues = rulebook.clues.missing
        # The solver asks only the rules, or it would find that a puzzle has just its setter's solution.
        self._engine_of_rules = make_engine(rulebook.model, notation.alphabet)
        self.engine = self._engine_of_rules
        if comparison is not Comparison.NONE and rulebook.solution is not None:
            waits_until_full = comparison is Comparison.FULL_BOARDS
            model = held_to_solution(self.engine, rulebook.solution, waits_until_full)
            self.engine = make_engine(model, notation.alphabet)
        self.model = self.engine.model
        self.compiled_engine = self.engine  # that of the whole model, also where stencils give the verdicts
        self.explainer = Explainer(self.model, notation.slots)
        # It judges by the rules that wait for no clue, so what it passes has not yet passed.
        self.engine_so_far = self.engine
        if self.missing_clues:
            self.engine = WaitingEngine(self.engine_so_far, self.missing_clues)

    # Clues

    def require_clues(self, given: Container[str] = ()) -> None:
        """Raise RulesetError if the rules lack any clue but those."""
        if lacking := [name for name in self.missing_clues if name not in given]:
            raise clues_are_missing(lacking)

    def for_board(self, board: object, puzzle: object = None) -> "Referee":
        """Return the referee that holds a board to these rules, and to any that it or its puzzle brought."""
        referee = self
        for each in (board, puzzle):
            if brought := brought_by(each):
                referee = brought.under(referee)
        return referee

    @cached_property
    def kept(self) -> Kept:
        """What has been built for the extensions of these rules."""
        return Kept()

    @cached_property
    def stencils(self) -> "Stencils":
        """The stencils of the entries that those extensions have added."""
        from .binding.stencils import Stencils

        return Stencils(self.rulebook)

    @cached_property
    def map_rules(self) -> "MapRules | None":
        """The rules that wait for clues, if the kernel can judge a batch by them."""
        from .binding.many_boards import MapRules

        return MapRules.of(self.stencils, self.engine_so_far)

    # Reading

    def board(self, codes: bytes) -> Board:
        """Return the Board that has these codes."""
        return Board(self.notation, Reading(codes))

    @property
    def start(self) -> Board:
        """The board with only the givens filled in, and with any candidates that they delete."""
        return Board(self.notation, self.rulebook.start)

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
        """Return the codes of the puzzle that a board is held to. It is `read_puzzle`, but quicker."""
        if puzzle is None and isinstance(board, Board):
            puzzle = board.puzzle
        return None if puzzle is None else self.codes(puzzle, "puzzle")

    # Judging

    def status(self, board: object, puzzle: object = None) -> int:
        """Return a board's Status, as a plain number."""
        return self.engine.status(self.codes(board), self.clues(board, puzzle))

    def explainer_for(self, board: object) -> Explainer:
        """Return what words a board's violations. Only a Board that was read here can have headings."""
        if not isinstance(board, Board) or notation_of(board) is not self.notation:
            return self.explainer
        headings = reading_of(board).headings
        return self.explainer._replace(places=headings) if headings else self.explainer

    def violations(self, board: object, puzzle: object = None) -> tuple[Violation, ...]:
        """Return every way in which a board breaks a rule, or changes a clue of its puzzle."""
        codes = self.codes(board)
        clues = self.clues(board, puzzle)
        broken = self.engine.broken(codes)
        if not broken and not (clues and changed_clues(codes, clues)):
            return ()
        return self.explainer_for(board).violations(codes, broken, clues)

    def candidates(self, codes: bytes, clues: bytes | None, slots: Iterable[int]) -> dict[int, int]:
        """Return, for each of those slots that is blank, the mask of the symbols that add no violation."""
        self.require_clues()
        model = self.model
        trial = bytearray(codes)  # the checks try symbols out in this copy
        masks = {}
        for slot in slots:
            if codes[slot] != BLANK:
                continue
            clue = BLANK if clues is None else clues[slot]
            mask = model.slots.every_code(slot) if clue == BLANK else 1 << clue
            for check_position in model.readers[slot]:
                mask = model.checks[check_position].permits(trial, slot, mask)
            masks[slot] = mask
        return masks

    # Solving

    @cached_property
    def solver(self) -> "Solver":
        """The solver of the rules, built on first use."""
        self.require_clues()
        return self.solver_so_far

    @cached_property
    def solver_so_far(self) -> "Solver":
        """The solver of those rules that wait for no clue."""
        from .solver import Solver

        return Solver(self._engine_of_rules)

    def solver_for(self, *readings: Reading) -> "Solver":
        """Return the solver for a board and its puzzle, which may have come with deleted candidates."""
        deleted = []
        for reading in readings:
            deleted += [(slot, code) for slot, code in reading.deleted if reading.codes[slot] == BLANK]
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
        solver = self.solver_for(reading, clues)
        if changed_clues(reading.codes, clues.codes):
            return Problem(self.notation, solver, reading.codes, changes_a_clue=True)
        return Problem(self.notation, solver, filled_in(reading.codes, clues.codes), changes_a_clue=False)

    # Teaching

    @cached_property
    def teacher(self) -> "Teacher":
        """The teacher of the rules, built on first use."""
        from .teach.teacher import Teacher

        return Teacher(self.solver, self.rulebook, self.notation)

    def position(self, board: object, puzzle: object = None) -> "Position":
        """Return where the player of a board stands. Raise BoardError if it breaks a rule."""
        reading = self.read(board)
        return self._position(board, puzzle).without(reading.deleted)

    def position_for_hints(self, board: object, puzzle: object, marks: "Marks | None") -> "Position":
        """Return the same as `position`, but take a grid of pencil marks too, and a player's `marks`."""
        from .teach.position import unmarked_candidates

        written = self._as_written(board)
        if isinstance(written, PencilMarks):
            written = written.as_reading(self.notation.slots)
            board = self.board(written.codes)
        deleted = written.deleted if isinstance(written, Reading) else ()
        position = self._position(board, puzzle).without(deleted)
        return position.without(list(unmarked_candidates(self.notation, marks or {})))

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
        """Return an SVG of the rules and a board, with the cells of the violations marked."""
        from .render.findings import draw_findings

        return draw_findings(self.rulebook, self.notation, codes, violations)

    def draw_step(self, codes: bytes, masks: Sequence[int], step: Step, as_svg: bool) -> str:
        """Return a picture of a step, given the codes and the masks before it, as SVG or as text."""
        from .render.hints import draw_step

        return draw_step(self.rulebook, self.notation, codes, masks, step, as_svg)

    # Writing and pickling

    def to_dict(self) -> dict[str, Any]:
        """Return the data of a rule file that has these rules, for boards that are spelled as these are."""
        data = self.rulebook.spec.to_dict()
        if self.notation.is_stated and not _are_spelled_alike(self.notation, self.rulebook.notation):
            alphabet = self.notation.alphabet
            data["spelling"] = {"symbols": list(alphabet.symbols), "blanks": list(alphabet.blanks)}
        return data

    @property
    def functions(self) -> Functions:
        """The rules in Python that were given with the rule file, whether or not it uses them."""
        return tuple(self.rulebook.spec.functions.values())

    @cached_property
    def recipe(self) -> Recipe:
        """What this referee is pickled as, and compared by."""
        data = json.dumps(self.rulebook.spec.to_dict())
        alphabet = self.notation.alphabet
        return Recipe(data, alphabet.symbols, alphabet.blanks, self.functions)

    @cached_property
    def _pickled_functions(self) -> bytes:
        from .rulefile.kinds_file import pickled

        return pickled(self.functions)

    def __reduce__(self) -> tuple[Any, ...]:
        # As bytes, the same functions find the same entry in the cache of `_restore`.
        recipe = self.recipe._replace(functions=())
        return _restore, (recipe, self._pickled_functions, self.comparison, self.notation.is_stated)


def _are_spelled_alike(notation: Notation, other: Notation) -> bool:
    spellings = {(each.alphabet.symbols, each.alphabet.blanks, each.is_stated) for each in (notation, other)}
    return len(spellings) == 1


@without_collections()
def open_referee(
    find_source: Callable[[], Source],
    purpose: Purpose,
    symbols: Spelling = None,
    blanks: Spelling = None,
    size: Size = None,
    boxes: str | None = None,
    functions: Functions = (),
    read_file: FileReader = sources.from_file,
) -> Referee:
    """Return a referee for some rules. Raise RulesetError if they have doubts that the purpose forbids.

    The source is given as a function, so that it too is read with the garbage collector paused.
    `read_file` reads the files that it extends.
    """
    spec = merge(find_source(), read_file)
    resize(spec, size, boxes)
    add_functions(spec, functions)
    spelling = take_spelling(spec)
    rulebook = compile_spec(spec)
    comparison = settle_rules(rulebook.doubts, purpose, rulebook.setters_solution)
    notation = respell_as_stated(rulebook, spelling, symbols, blanks)
    return Referee(rulebook, notation, comparison)


@lru_cache(8)
def guessed_referee(
    guess: "Guess",
    blanks: str | tuple[str, ...] | None = None,
    boxes: str | None = None,
    functions: Functions = (),
) -> Referee:
    """Return the referee for a size and a spelling that were guessed. Many files may share it."""
    if guess.genres:
        return _referee_of_genres(guess, blanks, boxes, functions)
    # A size such as `25x25` must not be taken for the name of a file.
    source = bundled(guess.name) if guess.is_samurai else sized(guess.name)
    is_spelled_alike = merge(source).get("symbols") == guess.symbols
    symbols = None if is_spelled_alike else guess.symbols
    return open_referee(lambda: source, Purpose.ANY, symbols, blanks, boxes=boxes, functions=functions)


def _referee_of_genres(guess: "Guess", blanks: Spelling, boxes: str | None, functions: Functions) -> Referee:
    """Return the referee for the first genre of a guess, with the clues and the constraints of any other."""
    genre, *others = guess.genres
    keys = {"extends": genre, "size": guess.size}
    for other in others:
        data = bundled(other).document.data
        keys |= {"clues": data["clues"], "constraints": data["constraints"]}
    is_spelled_alike = guess.symbols == tuple(str(value) for value in range(1, guess.size + 1))
    symbols = None if is_spelled_alike else guess.symbols
    source = sources.from_mapping(keys)
    return open_referee(lambda: source, Purpose.ANY, symbols, blanks, boxes=boxes, functions=functions)


@lru_cache(8)
@without_collections()
def _restore(recipe: Recipe, pickled_functions: bytes, comparison: Comparison, is_stated: bool) -> Referee:
    """Return the referee that was pickled. Its doubts were settled when it was first opened.

    It is cached, so that a worker compiles the rules once and not for each task.
    """
    from .rulefile.kinds_file import unpickled

    spec = merge(sources.from_mapping(json.loads(recipe.data)))
    spec.functions = {function.name: function for function in unpickled(pickled_functions)}
    rulebook = compile_spec(spec)
    notation = respell(rulebook, recipe.symbols, recipe.blanks) if is_stated else rulebook.notation
    return Referee(rulebook, notation, comparison)
