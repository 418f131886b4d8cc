"""Turns a specification into checks, and reports every mistake in it that can be found in one pass."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..boards.notation import MixedSpellings, Notation
from ..boards.values import read_value
from ..deadline import check_loading
from ..doubts import About, Doubt
from ..engine.model import Model
from ..errors import Misfit, OutOfTime, RulesetError, printable
from ..lowering.budget import OverBudget
from ..lowering.builder import Builder
from ..lowering.context import Context
from ..lowering.kind import find_boxes
from .board import read_alphabet, read_geometry, read_groups, read_layers
from .document import Place
from .entries import Entry, read_definition, read_entry
from .merge import Spec
from .mistakes import Abandon, by_cause, joined
from .suggest import suggest_bundled

_MOST_CAUSES, _MOST_ERRORS = 20, 200


@dataclass(frozen=True)
class Compiled:
    """The model, with what the file said: `show`, drawings and `to_dict` need that too."""

    spec: Spec
    notation: Notation
    entries: tuple[Entry, ...]
    lowered: Model
    solution: bytes | None
    doubts: tuple[Doubt, ...]

    @property
    def setters_solution(self) -> bytes | None:
        """The solution that came with a puzzle from another program."""
        return self.solution if self.spec.is_imported("solution") else None


class _Mistakes:
    def __init__(self, root: Place) -> None:
        self.root = root
        self.errors: list[RulesetError] = []

    @contextmanager
    def noting(self, place: Place, subject: str) -> Iterator[None]:
        check_loading()
        try:
            yield
        except OutOfTime:
            raise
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
            if isinstance(error, OverBudget | Abandon) or self._has_enough():
                self.raise_any()

    def _has_enough(self) -> bool:
        return len(self.errors) >= _MOST_ERRORS or len(by_cause(self.errors)) >= _MOST_CAUSES

    def raise_any(self) -> None:
        if self.errors:
            raise joined(self.errors) from None


def compile_spec(spec: Spec) -> Compiled:
    geometry, alphabet = read_geometry(spec), read_alphabet(spec)
    notation = Notation(
        geometry, alphabet, suggest_bundled, read_layers(spec, alphabet), "blanks" in spec.settings
    )
    context = Context(geometry, alphabet, notation.layers)
    mistakes = _Mistakes(spec.place)

    for name, part in spec.groups.items():
        with mistakes.noting(part.place, name):
            context.groups[name] = read_groups(part.written, context)
    mistakes.raise_any()

    definitions = {}
    for name, part in spec.define.items():
        with mistakes.noting(part.place, name):
            definitions[name] = read_definition(name, part, context)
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
                entries.append(read_entry(section, part, definitions, context))
    boards = {}
    doubts = list(spec.doubts)
    for key in ("givens", "solution"):
        if spec.get(key):
            with mistakes.noting(spec.settings[key].place, key):
                try:
                    boards[key] = read_value(notation, spec.get(key))
                except MixedSpellings as mixed:
                    boards[key] = mixed.codes
                    doubts.append(spec.settings[key].place.error(f"the board in `{key}` {mixed.cause}"))
    mistakes.raise_any()

    build = Builder(context, [entry.model for entry in entries], find_boxes)
    for entry in entries:
        with mistakes.noting(entry.place, entry.keyword):
            entry.compile(build)
        doubts += [entry.place.error(f"{entry.keyword}: {cause}", is_key=True) for cause in entry.doubts]
    mistakes.raise_any()
    with mistakes.noting(spec.place, "the rules"):
        _ = build.boxes  # finding them is charged to the budget
        if "givens" in boards:
            build.givens(boards["givens"])
    mistakes.raise_any()
    each_once = tuple(Doubt(About.RULES, cause) for cause in str(joined(doubts)).splitlines())
    return Compiled(spec, notation, tuple(entries), build.finish(), boards.get("solution"), each_once)
