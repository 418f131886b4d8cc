"""Judges the boards of one puzzle by its base's engine, and by stencils over the groups that it adds."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from ..engine.model import Model
from ..engine.packed import Packed
from ..engine.python import UNREAD, PythonEngine
from ..grid.alphabet import BLANK
from ..lowering.budget import Budget
from ..lowering.builder import Builder, WaitsForClues
from ..lowering.clues import read_clue
from ..lowering.kind import find_boxes
from ..report import Status
from ..rulefile.document import from_python
from .data import SECTIONS
from .many_boards import MapRules
from .stencils import Stencil, Stencils

# More cells than this in all are left to the compiler, which holds them to the limits of a rule file.
_MOST_REFERENCES = 10_000
# After this many verdicts on one puzzle, compiling it for the kernel begins to pay.
_MOST_VERDICTS = 20
_SCALARS = frozenset([int, str])


# Given a board's codes, it returns whether they break none of some rules.
BoardTest = Callable[[bytes], bool]


# A stencil, and the slots of the group that it lies on.
Laid = tuple[Stencil, tuple[int, ...]]


class _Unsure(Exception):
    """The keys must be compiled: they have a mistake, or more than stencils can say."""


def added_test(stencils: Stencils, map_rules: MapRules | None, keys: Mapping[str, Any]) -> BoardTest | None:
    """Return a test of all that some keys add to a rulebook, or None unless they are surely sound."""
    clues = keys.get("clues")
    if map_rules and len(keys) == 1 and _are_texts_for(map_rules, clues):
        empty_board = bytes([BLANK]) * map_rules.engine.slot_count
        if map_rules.status_by(keys["clues"], empty_board) != Status.MALFORMED:
            return partial(_holds_by_kernel, map_rules, keys["clues"])
    laid = _laid_stencils(stencils, keys)
    return None if laid is None else partial(_stencils_hold, laid)


def _are_texts_for(map_rules: MapRules, clues: object) -> bool:
    if not isinstance(clues, dict) or clues.keys() != set(map_rules.clue_names):
        return False
    return all(isinstance(clue, str) for clue in clues.values())


def _holds_by_kernel(map_rules: MapRules, clues: Mapping[str, str], codes: bytes) -> bool:
    return map_rules.status_by(clues, codes) >= Status.INCOMPLETE


def _stencils_hold(laid: list[Laid], codes: bytes) -> bool:
    for stencil, slots in laid:
        gathered = bytes([codes[slot] for slot in slots])
        for check in stencil:
            if not check.holds(gathered):
                return False
    return True


def _laid_stencils(stencils: Stencils, keys: Mapping[str, Any]) -> list[Laid] | None:
    rulebook = stencils.rulebook
    if not rulebook.takes_stencils or not keys.keys() <= {"clues", *SECTIONS}:
        return None
    budget = Budget()
    try:
        laid = list(_by_clues(stencils, keys.get("clues", {}), budget))
        for section in SECTIONS:
            entries = keys.get(section, [])
            if not isinstance(entries, list):
                return None
            laid += [_by_entry(stencils, section, entry, budget) for entry in entries]
    except (_Unsure, ValueError, WaitsForClues):
        return None
    return laid if sum(len(slots) for _, slots in laid) <= _MOST_REFERENCES else None


def _by_clues(stencils: Stencils, clues: object, budget: Budget) -> Iterator[Laid]:
    """Yield the stencils of the entries that have waited for some clues."""
    rulebook = stencils.rulebook
    if not isinstance(clues, dict) or clues.keys() != set(rulebook.clues.missing):
        raise _Unsure
    if not clues:
        return
    context = stencils.new_context(budget)
    geometry = context.geometry
    context.clues.given.update(rulebook.clues.given)
    for name, written in from_python(clues, "").data.items():
        context.clues.given[name] = read_clue(geometry, written)
    build = Builder(context, [entry.kind for entry in rulebook.entries], find_boxes)
    slot_of = geometry.index
    for use in rulebook.waiting or ():
        if not use.is_the_same_anywhere:
            raise _Unsure
        for cells, marks, _ in use.instances(build):
            stencil = stencils.of_waiting(use, marks, len(cells), budget)
            yield _laid(stencil, tuple([slot_of[cell] for cell in cells]))


def _by_entry(stencils: Stencils, section: str, entry: object, budget: Budget) -> Laid:
    """Return the stencil of an entry that names its cells one by one, and has only numbers and words."""
    if not isinstance(entry, dict) or len(entry) != 1:
        raise _Unsure
    [(keyword, cells)] = entry.items()
    others = None
    if isinstance(cells, dict):
        others = dict(cells)
        cells = others.pop("cells", None)
        if not _SCALARS.issuperset(map(type, others.values())):
            raise _Unsure
    if not isinstance(cells, str) or not cells.strip():
        raise _Unsure
    try:
        slots = tuple(map(stencils.slot_of_name.__getitem__, cells.split()))
    except KeyError:
        raise _Unsure from None
    return _laid(stencils.of_listed(section, keyword, others, len(slots), budget), slots)


def _laid(stencil: Stencil | None, slots: tuple[int, ...]) -> Laid:
    if stencil is None or len(set(slots)) < len(slots):
        raise _Unsure
    return stencil, slots


class StencilEngine(PythonEngine):
    """Says whether a board breaks a rule without a model. For anything more it asks the compiled engine."""

    def __init__(self, base: PythonEngine, holds: BoardTest, compiled: Callable[[], PythonEngine]) -> None:
        self.slot_count = base.slot_count
        self.givens = base.givens
        self.quick_codes = base.quick_codes  # type: ignore[method-assign]
        self.quick_pack = base.quick_pack  # type: ignore[method-assign]
        self._base = base
        self._holds = holds
        self._compiled = compiled
        self._verdict_count = 0

    @property
    def model(self) -> Model:  # type: ignore[override]
        return self._compiled().model

    def quick_status(self, board: object, /) -> int:
        return self._compiled().quick_status(board) if self._verdict_count > _MOST_VERDICTS else UNREAD

    def status(self, codes: bytes, puzzle: bytes | None = None) -> Status:
        if self._verdict_count > _MOST_VERDICTS:
            return self._compiled().status(codes, puzzle)
        self._verdict_count += 1
        status = self._base.status(codes, puzzle)
        has_passed_so_far = status >= Status.INCOMPLETE
        return Status.INVALID if has_passed_so_far and not self._holds(codes) else status

    def broken(self, codes: bytes) -> list[int]:
        is_still_quicker = self._verdict_count <= _MOST_VERDICTS
        if is_still_quicker and self.status(codes) >= Status.INCOMPLETE:
            return []
        return self._compiled().broken(codes)

    def judge(self, statuses: memoryview, boards: Packed, puzzles: Packed | None) -> None:
        self._compiled().judge(statuses, boards, puzzles)

    def locate(
        self,
        statuses: memoryview,
        boards: Packed,
        puzzles: Packed | None,
        counts: memoryview,
        conflicts: memoryview,
    ) -> None:
        self._compiled().locate(statuses, boards, puzzles, counts, conflicts)
