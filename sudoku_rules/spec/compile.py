"""Turns a specification into checks, and reports every mistake in it that can be found in one pass."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from .. import limits
from ..alphabet import Alphabet
from ..boards.notation import Misfit, Notation
from ..boards.values import read_value
from ..errors import RulesetError, printable
from ..geometry import Cell, Geometry, Group
from ..kinds.builder import Builder, Lowered, OverBudget
from .document import Place
from .entries import Entry, read_definition, read_entry
from .merge import Spec
from .model import Abandon, joined
from .suggest import suggest_bundled

_MOST_ERRORS = 20


@dataclass
class Compiled:
    spec: Spec
    notation: Notation
    entries: list[Entry]
    lowered: Lowered
    boxes: tuple[Group, ...]
    givens: bytes | None
    solution: bytes | None


class _Mistakes:
    def __init__(self, root: Place) -> None:
        self.root = root
        self.errors: list[RulesetError] = []

    @contextmanager
    def noting(self, place: Place, subject: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, Misfit) as error:
            is_placed = isinstance(error, RulesetError)
            cause = (
                f"the board in `{subject}` {error}" if isinstance(error, Misfit) else f"{subject}: {error}"
            )
            message = str(error if is_placed else place.error(cause, is_key=True))
            # A parent that is sound by itself can fail at its child's size.
            if place.document is not self.root.document:
                message += f" (inherited by {printable(self.root.document.name)})"
            self.errors.append(RulesetError(message))
            if isinstance(error, OverBudget | Abandon) or len(self.errors) == _MOST_ERRORS:
                self.raise_any()

    def raise_any(self) -> None:
        if self.errors:
            raise joined(self.errors) from None


def read_geometry(spec: Spec) -> Geometry:
    size, grids = spec.get("size"), spec.get("grids") or [Cell(0, 0)]
    side = max(corner[axis] + size[axis] for corner in grids for axis in (0, 1))
    if side > limits.SIDE:
        raise spec.settings["grids"].place.error(
            f"the grids span {side:,}, past the limit of {limits.SIDE} rows or columns"
        )
    if len(grids) * size[0] * size[1] > limits.CELL_REFERENCES:
        raise spec.settings["grids"].place.error(
            f"the grids are past the limit of {limits.CELL_REFERENCES:,} cell references"
        )
    return Geometry(size, grids)


def read_alphabet(spec: Spec) -> Alphabet:
    side = max(spec.get("size"))
    if not spec.get("symbols") and side > limits.SYMBOLS:
        cause = f"this size has {side} symbols by default, past the limit of {limits.SYMBOLS}; give `symbols`"
        raise spec.settings["size"].place.error(cause)
    try:
        return Alphabet(
            spec.get("symbols") or [str(number + 1) for number in range(side)], spec.get("blanks")
        )
    except ValueError as error:
        raise spec.settings["blanks"].place.error(str(error)) from None


def compile_spec(spec: Spec) -> Compiled:
    notation = Notation(read_geometry(spec), read_alphabet(spec), suggest_bundled)
    build = Builder(notation.geometry, notation.alphabet)
    mistakes = _Mistakes(spec.place)

    definitions = {}
    for name, part in spec.define.items():
        with mistakes.noting(part.place, name):
            definitions[name] = read_definition(name, part, build)
    mistakes.raise_any()

    # All entries are read before any is lowered: `negative` needs the dots, and several need the boxes.
    entries = []
    for section, parts in spec.entries.items():
        bare = set()
        for part in parts:
            # The same kind with no argument says nothing new, and a parent often has it already.
            if isinstance(part.written, str):
                if part.written in bare:
                    continue
                bare.add(part.written)
            with mistakes.noting(part.place, section):
                entries.append(read_entry(section, part, definitions, build))
    boards = {}
    for key in ("givens", "solution"):
        if spec.get(key):
            with mistakes.noting(spec.settings[key].place, key):
                boards[key] = read_value(notation, spec.get(key))
    mistakes.raise_any()

    build.entries = [entry.model for entry in entries]
    for entry in entries:
        with mistakes.noting(entry.place, entry.keyword):
            entry.compile(build)
    mistakes.raise_any()
    with mistakes.noting(spec.place, "the rules"):
        boxes = build.boxes
        if "givens" in boards:
            build.givens(boards["givens"])
    mistakes.raise_any()
    return Compiled(
        spec, notation, entries, build.finish(), boxes, boards.get("givens"), boards.get("solution")
    )
