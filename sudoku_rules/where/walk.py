"""A rule that walks a line: `state` starts some numbers, `each` and `step` see the cells, `where` the end."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import chain, compress, repeat
from typing import Any, NamedTuple

from .. import limits
from ..checks.diagrams import Machine
from ..errors import quote
from ..grid.geometry import Group
from .columns import Column, column_of, evaluate_columns
from .maker import TermMaker
from .syntax import WALK_NAMES, WhereError, parse
from .terms import UNDEFINED, Term, in_order
from .translate import Setting, Translator

# The keys that lead to an expression in its entry, such as ("where",) or ("step", "total").
KeyPath = tuple[str, ...]
_EACH: KeyPath = ("each",)
_WHERE: KeyPath = ("where",)

# For each cell of a group, what each of the grids that a walk reads has there.
_Marks = tuple[tuple[int, ...], ...]

# The smallest magnitude that has too many digits for a number of the state.
_TOO_LARGE = 10**limits.NUMBER_DIGITS
# The effort of one step is a base, and one more for every few nodes, as those are evaluated by the column.
_BASE_EFFORT = 4
_NODES_PER_EFFORT = 4


class WalkText(NamedTuple):
    """The expressions of a walk, as they are written. `state` and `step` pair each name with one."""

    state: tuple[tuple[str, str], ...]
    each: str | None
    step: tuple[tuple[str, str], ...]
    where: str

    def trees(
        self, layers: Iterable[str], params: Iterable[str], grids: Iterable[str]
    ) -> dict[KeyPath, ast.expr]:
        """Return the tree of each expression, by the keys that lead to it."""
        state_names = [name for name, _ in self.state]
        layer_names = [layer for layer in layers if layer]  # the main layer has no name
        names_at_start = tuple(params)
        names_at_end = (*names_at_start, *state_names)
        names_at_cell = (*names_at_end, *WALK_NAMES, *layer_names, *grids)

        trees = {}

        def add(path: KeyPath, text: str, names: tuple[str, ...]) -> None:
            with _mistakes_at(path):
                trees[path] = parse(text, names)

        for name, text in self.state:
            add(("state", name), text, names_at_start)
        for name, text in self.step:
            add(("step", name), text, names_at_cell)
        add(_EACH, self.each or "1", names_at_cell)  # with no `each`, every cell passes
        add(_WHERE, self.where, names_at_end)
        return trees


@contextmanager
def _mistakes_at(path: KeyPath) -> Iterator[None]:
    """Make any WhereError that is raised inside name these keys, in place of `where`."""
    try:
        yield
    except WhereError as error:
        raise WhereError(error.cause, keys=path) from None


class Walk(Machine):
    """A walk as a machine, which reads each cell in each of the `layers`.

    A state is a tuple: the numbers that `state` names, then the index `i` if it is used, then the cell's
    values in the layers that have been read so far. The unknowns of the terms are in the same order, so a
    state and the value in the last layer give them all, but for what the grids of clues have at the cell.
    """

    def __init__(self, text: WalkText, setting: Setting, length: int) -> None:
        trees = text.trees(setting.alphabets, setting.arguments, setting.clues.names)
        used_names = _names_used_at_cells(trees) - setting.arguments.keys()
        self._state_names = [name for name, _ in text.state]
        grid_names = [name for name in setting.clues.names if name in used_names - set(self._state_names)]
        used_names -= set(grid_names)
        # With a grid, what a state leads to depends on where it is.
        uses_index = "i" in used_names or bool(grid_names)
        self.layers = _layers_read(used_names, setting)

        maker = TermMaker(setting.charge, length)
        unknowns = self._make_unknowns(maker, setting, length, uses_index=uses_index)
        self._unknown_count = len(unknowns)
        names = dict(unknowns)
        if setting.layer in self.layers:
            names["x"] = unknowns[setting.layer]
        self._grids = [setting.clues.values(name) for name in grid_names]
        for position, (name, grid) in enumerate(zip(grid_names, self._grids, strict=True), len(unknowns)):
            names[name] = maker.unknown(position, min([0, *grid.values()]), max([0, *grid.values()]))
        self._marks: _Marks = ()
        self._walk_with_marks: dict[_Marks, Walk] = {}
        translator = Translator(maker, setting, length, names)
        terms = _translate_numbers(trees, translator, self._state_names)

        # What a state holds at the start, and after each cell. A number with no `step` stays as it is.
        self._start = [terms["state", name] for name in self._state_names]
        self._next = [terms.get(("step", name), unknowns[name]) for name in self._state_names]
        if uses_index:
            self._start.append(0)
            self._next.append(maker.make("sum", unknowns["i"], 1))

        with _mistakes_at(_EACH):
            self._each = translator.translate_condition(trees[_EACH])
        with _mistakes_at(_WHERE):
            self._where = translator.translate_condition(trees[_WHERE])
        self.suits_any_puzzle = not self._grids and translator.is_free_of_labels()
        self._step_nodes = in_order(self._each, *self._next)
        self.effort = _BASE_EFFORT + len(self._step_nodes) // _NODES_PER_EFFORT

    def _make_unknowns(
        self, maker: TermMaker, setting: Setting, length: int, *, uses_index: bool
    ) -> dict[str, Term]:
        """Return the unknowns for the numbers of the state, the index and the layers, in that order."""
        intervals = dict.fromkeys(self._state_names, (-_TOO_LARGE, _TOO_LARGE))
        if uses_index:
            intervals["i"] = 0, length
        for layer in self.layers:
            values = setting.alphabets[layer].values
            intervals[layer] = min(values), max(values)
        unknowns = {}
        for position, name in enumerate(intervals):
            lowest, highest = intervals[name]
            unknowns[name] = maker.unknown(position, lowest, highest)
        return unknowns

    def on(self, group: Group) -> "Walk":
        """Return the walk along some cells. Groups in which the grids have the same marks share one."""
        if not self._grids:
            return self
        marks = tuple(tuple(grid.get(cell, 0) for grid in self._grids) for cell in group)
        if marks not in self._walk_with_marks:
            walk = copy(self)
            walk._marks = marks
            self._walk_with_marks[marks] = walk
        return self._walk_with_marks[marks]

    def start(self) -> Any:
        if UNDEFINED in self._start:
            return None
        return tuple(self._start)

    def rows(self, states: Sequence[Any], values: Sequence[int], left: int) -> Iterable[Iterable[Any]]:
        """Return, for each state, the state after each value. The states are all at one layer of a cell."""
        if not states:
            return ()
        is_last_layer = len(states[0]) + 1 >= self._unknown_count
        if not is_last_layer:
            # The value waits in the state until the cell has been read in every layer.
            return ([(*state, value) for value in values] for state in states)
        cells_left = left // len(self.layers)
        marks = self._marks[-1 - cells_left] if self._marks else ()
        next_states = self._step_all(states, values, marks)
        row_starts = range(0, len(next_states), len(values))
        return (next_states[start : start + len(values)] for start in row_starts)

    def _step_all(self, states: Sequence[Any], values: Sequence[int], marks: Sequence[int]) -> list[Any]:
        """Return the state after the first state with each value, then after the second, and so on."""
        case_count = len(states) * len(values)
        columns = evaluate_columns(self._step_nodes, _every_case(states, values, marks))
        passes = column_of(self._each, columns, case_count)
        next_columns = [column_of(term, columns, case_count) for term in self._next]
        self._require_small_numbers(next_columns, passes)

        # A walk with only `each` has no numbers, so its one state is the empty tuple.
        next_states = zip(*next_columns, strict=True) if next_columns else repeat((), case_count)
        return [
            state if is_passed and UNDEFINED not in state else None
            for state, is_passed in zip(next_states, passes, strict=True)
        ]

    def _require_small_numbers(self, next_columns: Sequence[Column], passes: Column) -> None:
        """Refuse the walk if a number of its state gets too many digits in a case that passes `each`."""
        # The index may come after the named numbers, and needs no check.
        for name, column in zip(self._state_names, next_columns, strict=False):
            reached = set(compress(column, passes)) - {UNDEFINED}
            largest = max(map(abs, reached), default=0)
            if largest >= _TOO_LARGE:
                cause = f"{quote(name)} grows past the limit of {limits.NUMBER_DIGITS} digits"
                raise WhereError(cause, keys=("step",))

    def accepted(self, states: Sequence[Any]) -> Iterable[object]:
        """Return whether `where` holds in each of these final states."""
        if not states:
            return ()
        state_columns = zip(*states, strict=True)
        columns = evaluate_columns(in_order(self._where), dict(enumerate(state_columns)))
        return column_of(self._where, columns, case_count=len(states))


def _names_used_at_cells(trees: Mapping[KeyPath, ast.expr]) -> set[str]:
    """Return every name that is written in `each` or `step`."""
    names = set()
    for (key, *_), tree in trees.items():
        if key in ("each", "step"):
            names |= {part.id for part in ast.walk(tree) if isinstance(part, ast.Name)}
    return names


def _layers_read(used_names: set[str], setting: Setting) -> list[str]:
    """Return the layers that a walk reads: those that it names, and the entry's by `x`."""
    layers = used_names & setting.alphabets.keys()
    if "x" in used_names:
        layers.add(setting.layer)
    if not layers:
        raise WhereError("no cell is read; use x", keys=("step",))
    return [layer for layer in setting.alphabets if layer in layers]


def _translate_numbers(
    trees: Mapping[KeyPath, ast.expr], translator: Translator, state_names: Sequence[str]
) -> dict[KeyPath, Term]:
    """Return the term for each expression in `state` and `step`, by the keys that lead to it."""
    # Steps are taken in the order of `state`, which decides the mistake that is reported first.
    starts = [("state", name) for name in state_names]
    steps = [("step", name) for name in state_names if ("step", name) in trees]
    terms: dict[KeyPath, Term] = {}
    for path in [*starts, *steps]:
        with _mistakes_at(path):
            terms[path] = translator.translate_number(trees[path])
    return terms


def _every_case(states: Sequence[Any], values: Sequence[int], marks: Sequence[int]) -> dict[int, Column]:
    """Return the column of each unknown, for the first state with each value, then the second, and so on."""
    columns: list[Column] = []
    for state_column in zip(*states, strict=True):
        # Each item comes once for each value. This is a hot loop, which itertools runs in C.
        runs = map(repeat, state_column, repeat(len(values)))
        columns.append(list(chain.from_iterable(runs)))
    columns.append(list(values) * len(states))
    columns += [[mark] * (len(states) * len(values)) for mark in marks]
    return dict(enumerate(columns))
