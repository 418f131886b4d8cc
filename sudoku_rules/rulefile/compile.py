"""Turns a specification into a rulebook, and reports every mistake in it that can be found in one pass."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from ..boards.board import Board, reading_of
from ..boards.notation import Notation
from ..boards.reading import MixedSpellings, Reading
from ..boards.values import read_value
from ..deadline import check_loading
from ..errors import Mistake, OutOfTime, RulesetError, did_you_mean, error_for, quote
from ..grid.alphabet import BLANK, UNKNOWN
from ..grid.geometry import Cell
from ..lowering.budget import OverBudget
from ..lowering.builder import Builder, WaitsForClues
from ..lowering.context import Context
from ..lowering.kept import Kept
from ..lowering.kind import Kind, find_boxes
from ..lowering.words import describe
from .board import read_alphabet, read_geometry, read_given_clue, read_groups, read_layers
from .document import Location
from .entries import Entry, WrittenEntry
from .look import DeclaredLook, require_known_placeholders
from .rulebook import Rulebook
from .spec import Part, Spec
from .spreading import ClueUse
from .suggest import suggest_bundled
from .validation import Abandon

if TYPE_CHECKING:
    from .definitions import Definition

# Reading stops once there are this many different messages, or this many parts with a mistake.
_MOST_MESSAGES = 20
_MOST_FAULTY_PARTS = 200
_NAMES_IN_EVERY_CONDITION = "v", "row", "col"


def compile_spec(spec: Spec, kept: Kept | None = None) -> Rulebook:
    """Return the rulebook of a specification, or raise RulesetError.

    It is compiled in stages. Each reports all its mistakes at once, and the next needs it to have none.
    `kept` has what was built for like rules before, and keeps what is built now.
    """
    geometry = read_geometry(spec)
    alphabet = read_alphabet(spec, geometry)
    layers = read_layers(spec, alphabet)
    notation = Notation(geometry, alphabet, suggest_bundled, layers, is_stated="blanks" in spec.settings)
    context = Context(geometry, alphabet, layers, spec.clues, spec.functions)
    notes = _Notes(spec)

    _add_groups(spec, context, notes)
    _add_clues(spec, context, notes)
    notes.raise_mistakes()

    definitions = _read_definitions(spec, context, notes)
    notes.raise_mistakes()
    look = _read_look(spec, definitions, context, notes)

    # All entries are read before any is lowered: `negative` needs the dots, and several need the boxes.
    kinds: list[Kind] = []
    build = Builder(context, kinds, find_boxes, kept)
    uses = _read_uses(spec, definitions, context, notes)
    entries, waiting = _read_entries(uses, kinds, build, context, notes)
    givens = _read_board(spec, "givens", notation, notes)
    solution = _read_board(spec, "solution", notation, notes)
    notes.raise_mistakes()

    is_whole = _lower_entries(spec, entries, look, build, notes)
    _note_unused_clues(spec, uses, notes)
    notes.raise_mistakes()

    with notes.noting(spec.location, "the rules"):
        _ = build.boxes  # finding them is charged to the budget
        if givens is not None:
            build.givens(givens.codes)
    notes.raise_mistakes()
    model = build.finish()
    return Rulebook(
        spec=spec,
        notation=notation,
        entries=tuple(entries),
        model=model,
        start=givens or Reading(model.start),
        solution=None if solution is None else solution.codes,
        doubts=tuple(dict.fromkeys(notes.doubts)),
        clues=context.clues,
        definitions=definitions,
        look=look,
        uses=tuple(uses),
        waiting=tuple(waiting) if is_whole else None,
    )


class _Notes:
    """The mistakes and the doubts that have been found in a specification so far."""

    def __init__(self, spec: Spec) -> None:
        self.doubts = list(spec.doubts)
        self._mistakes: list[Mistake] = []
        self._faulty_part_count = 0
        self._loaded_document = spec.location.document

    @contextmanager
    def noting(self, location: Location, subject: str) -> Iterator[None]:
        """Note a ValueError of the block as a mistake in `subject`, and go on unless that is pointless."""
        check_loading()
        try:
            yield
        except OutOfTime:
            raise
        except ValueError as error:
            if isinstance(error, RulesetError):
                self.add(location, error.mistakes)
            else:
                self.add(location, [location.mistake(_about(subject, str(error)), is_key=True)])
            if isinstance(error, OverBudget | Abandon):
                self.raise_mistakes()

    def add(self, location: Location, mistakes: Sequence[Mistake]) -> None:
        """Note the mistakes of the part at that location."""
        # A parent that is sound by itself can fail at its child's size.
        if location.document is not self._loaded_document:
            mistakes = [replace(mistake, _inherited_by=self._loaded_document.name) for mistake in mistakes]
        self._mistakes += mistakes
        self._faulty_part_count += 1
        messages = {mistake.message for mistake in self._mistakes}
        if self._faulty_part_count >= _MOST_FAULTY_PARTS or len(messages) >= _MOST_MESSAGES:
            self.raise_mistakes()

    def raise_mistakes(self) -> None:
        """Raise one error for all the mistakes so far, if there are any."""
        if self._mistakes:
            raise error_for(self._mistakes) from None


def _about(subject: str, cause: str) -> str:
    """Return a cause after what it is about, unless it starts with that."""
    return cause if cause.startswith(f"{subject} ") else f"{subject}: {cause}"


def _add_groups(spec: Spec, context: Context, notes: _Notes) -> None:
    for name, part in spec.groups.items():
        with notes.noting(part.location, name):
            context.groups[name] = read_groups(part.written, context)


def _add_clues(spec: Spec, context: Context, notes: _Notes) -> None:
    for name, part in spec.clues.items():
        with notes.noting(part.location, name):
            if name in context.alphabets and name not in spec.groups:  # format 1 allows that of a group
                raise ValueError("a clue cannot share the name of a layer")
            if name in _NAMES_IN_EVERY_CONDITION or not name.isprintable():
                raise ValueError("this cannot name a clue, as `where` could not refer to it")
            context.budget.charge_expansion(context.geometry.area)
            if clue := read_given_clue(spec, name, context.geometry):
                context.clues.given[name] = clue


def _note_unused_clues(spec: Spec, uses: Sequence[ClueUse], notes: _Notes) -> None:
    """Note a doubt for each clue that is given, and to which no rule would hold a board."""
    used = {name for use in uses for name in use.clues}.union(spec.clues_in_settings())
    for name in spec.clues:
        part = spec.clue_part(name)
        if part and name not in used:
            advice = did_you_mean(name, used)
            notes.doubts.append(
                part.location.mistake(f"no rule reads the clue {quote(name)}{advice}", is_key=True)
            )


def _read_definitions(spec: Spec, context: Context, notes: _Notes) -> dict[str, "Definition"]:
    parts = spec.define | spec.implied_definitions()
    if not parts:
        return {}
    from .definitions import read_definition  # with the condition language, which is slow to import

    definitions = {}
    for name, part in parts.items():
        with notes.noting(part.location, name):
            definitions[name] = read_definition(name, part, context)
    return definitions


def _read_look(
    spec: Spec, definitions: dict[str, "Definition"], context: Context, notes: _Notes
) -> DeclaredLook:
    look = DeclaredLook()
    for (section, name), part in spec.look.items():
        with notes.noting(part.location, name):
            look.add(section, name, part, context, defined_kinds=definitions)
    return look


def _read_uses(
    spec: Spec, definitions: dict[str, "Definition"], context: Context, notes: _Notes
) -> list[ClueUse]:
    """Return the entries as they are written, each with what it makes of the clues."""
    uses = []
    for section, parts in spec.entries.items():
        for part in _without_repeated_keywords(parts):
            with notes.noting(part.location, section):
                uses.append(ClueUse.of(WrittenEntry.of(section, part, definitions, context), context))
    return uses


def _read_entries(
    uses: Sequence[ClueUse], kinds: list[Kind], build: Builder, context: Context, notes: _Notes
) -> tuple[list[Entry], list[ClueUse]]:
    """Return the entries with their keys read, and those that wait for clues. `kinds` is filled meanwhile."""
    missing = set(context.clues.missing)
    entries_of_use: dict[int, list[Entry]] = {}
    waiting = []
    # Those that list their cells come first, because the others may be over the boxes.
    for position, use in sorted(enumerate(uses), key=lambda numbered: numbered[1].is_spread):
        with notes.noting(use.written.location, use.written.keyword):
            try:
                if not missing.isdisjoint(use.clues):
                    use.check_keys(context)
                    raise WaitsForClues
                entries_of_use[position] = _entries_of(use, build, context)
                kinds += [entry.kind for entry in entries_of_use[position]]
            except WaitsForClues:
                waiting.append(use)
    return [entry for position in sorted(entries_of_use) for entry in entries_of_use[position]], waiting


def _entries_of(use: ClueUse, build: Builder, context: Context) -> list[Entry]:
    if not use.is_spread:
        return [use.written.read(context)]
    use.check_keys(context)  # also if it stands for no entry at all
    instances = use.instances(build)
    if use.is_a_map_of_units and not build.mapped_boxes:
        build.mapped_boxes += [instance.cells for instance in instances]
    return [use.entry(instance, context) for instance in instances]


def _without_repeated_keywords(parts: Sequence[Part]) -> Iterator[Part]:
    """Yield the entries, but a bare keyword only once: it says nothing new, and a parent often has it."""
    seen_keywords = set()
    for part in parts:
        if not isinstance(part.written, str):
            yield part
        elif part.written not in seen_keywords:
            seen_keywords.add(part.written)
            yield part


def _read_board(spec: Spec, key: str, notation: Notation, notes: _Notes) -> Reading | None:
    """Return the board under a key, or None if it has none or a faulty one."""
    if not spec.get(key):
        return None
    location = spec.settings[key].location
    if key == "givens" and isinstance(spec.get(key), dict):
        return _read_givens_by_cell(spec.settings[key], notation, notes)
    outcome = read_value(notation, spec.get(key))
    if isinstance(outcome, MixedSpellings):
        notes.doubts.append(location.mistake(f"the board in `{key}` {outcome.doubt.cause}"))
        return outcome.as_written
    if isinstance(outcome, Reading):
        return outcome
    # Any other outcome says why this is no board.
    notes.add(location, [location.mistake(f"the board in `{key}` {outcome}", is_key=True)])
    return None


def _read_givens_by_cell(part: Part, notation: Notation, notes: _Notes) -> Reading:
    """Return the board that has just the symbols of a mapping such as `{r1c1: 8}`."""
    symbol_at: dict[Cell, str] = {}
    for name, symbol in part.written.items():
        with notes.noting(part.location / name, "givens"):
            if symbol == "" and ":" in name:
                raise ValueError("put a space after the colon")
            if ":" in name:
                raise ValueError("give each cell by itself, as in {r1c1: 8, r1c2: 3}")
            cell = notation.find_cell(name)
            if cell in symbol_at:
                raise ValueError(f"{cell} is given twice")
            if not isinstance(symbol, str) or not symbol or notation.alphabet.code(symbol) == UNKNOWN:
                expected = f"a symbol ({notation.alphabet}) for {cell}"
                raise ValueError(f"expected {expected}, found {describe(symbol)}")
            symbol_at[cell] = symbol
    empty_board = Board(notation, Reading(bytes([BLANK]) * notation.slot_count))
    return reading_of(empty_board.replace(symbol_at))


def _place_to_mend(spec: Spec, entry: Entry) -> Location:
    """Return where an entry is written. If a bundled genre made it from a puzzle's clue, that is the clue."""
    spread = entry.spread
    if spread is None or not spread.clues or not entry.location.document.is_bundled:
        return entry.location
    part = spec.clue_part(spread.at or spread.clues[0])
    return part.location if part else entry.location


def _lower_entries(
    spec: Spec, entries: Sequence[Entry], look: DeclaredLook, build: Builder, notes: _Notes
) -> bool:
    """Lower the entries, and return whether none had to wait for the boxes of a clue that is missing."""
    is_whole = True
    for entry in entries:
        location = _place_to_mend(spec, entry)
        with notes.noting(location, entry.subject):
            require_known_placeholders(entry, look)
            try:
                entry.compile(build)
            except WaitsForClues:
                is_whole = False
        for cause in entry.doubts:
            notes.doubts.append(location.mistake(f"{entry.subject}: {cause}", is_key=True))
    return is_whole
