"""The sorts of clue that are to be made: the kinds of `using`, and the clues that the rules lack.

No kind is known by name. Where its clues may lie follows from its look, and what they need from its keys.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from ..errors import SudokuRulesError, did_you_mean, quote
from ..grid.geometry import Group
from ..kinds import all_kinds
from ..lowering.context import MAIN_LAYER_NAME, Context
from ..lowering.kind import Kind
from ..lowering.looks import Shape
from ..lowering.over import NEIGHBOURHOODS
from ..referee import Referee
from ..rulefile.document import Location, from_python
from ..rulefile.entries import Entry, WrittenEntry
from ..rulefile.spec import Part
from ..rulefile.spreading import ClueUse, Instance
from ..rulefile.validation import keys_of

# What a clue has for each of its open keys: a number, several, or some symbols.
Numbers = tuple[int | tuple[int | str, ...], ...]


class Lie(Enum):
    """Where a clue may lie."""

    LINE = auto()
    CAGE = auto()
    EDGE = auto()  # between two cells
    CORNER = auto()  # where four meet
    CELL = auto()
    MARGIN = auto()
    DIAGONAL = auto()  # from the margin
    NEIGHBOURHOOD = auto()  # in a cell, and about those near it
    GROUP = auto()  # in one of the groups that the rules have


# A look goes by the first of these shapes that it has.
_LIE_OF_SHAPE: dict[Shape, Lie] = {
    "line": Lie.LINE,
    "arrow": Lie.LINE,
    "cage": Lie.CAGE,
    "outline": Lie.CAGE,
    "border": Lie.CAGE,
    "dot": Lie.EDGE,
    "sign": Lie.EDGE,
    "corner": Lie.CORNER,
    "outside": Lie.MARGIN,
    "circle": Lie.CELL,
    "square": Lie.CELL,
    "fill": Lie.CELL,
    "note": Lie.CELL,
}
# A defined kind that says nothing of its look is drawn as a line.
_LIE_WITH_NO_LOOK = Lie.LINE


@dataclass(frozen=True, eq=False)
class Sort:
    """One sort of clue: where it may lie, and what rules it makes there."""

    name: str  # its keyword, or the name of the clue that has its numbers
    lie: Lie
    kind_class: type[Kind]
    open_keys: tuple[str, ...]  # which take its numbers
    entries: Callable[[Group, Numbers, Context], list[Entry]]
    is_the_same_anywhere: bool
    layer: str  # whose values give its numbers
    is_declared: bool = False  # so that it is written under `clues`, and not as an entry
    over: tuple[str, ...] = ()  # of one that is declared


def lie_of(kind: Kind) -> Lie | None:
    """Return where an entry lies, going by its look."""
    look = kind.entry_look()
    return _lie_of_shapes([mark.shape for mark in look.marks]) if look else None


def _lie_of_shapes(shapes: Sequence[object]) -> Lie | None:
    return next((lie for shape, lie in _LIE_OF_SHAPE.items() if shape in shapes), None)


def _lie_of_written(written: WrittenEntry) -> Lie | None:
    """Return where an entry that has no cells yet would lie."""
    look = written.kind_class.look
    lie = _lie_of_shapes([mark.shape for mark in look.marks] if look else [written.values().get("draw")])
    return Lie.DIAGONAL if lie is Lie.MARGIN and written.kind_class.runs_diagonally else lie


def _layer_of(written: WrittenEntry) -> str:
    layer: str = written.values().get("layer", MAIN_LAYER_NAME)
    return layer


def cannot_make(name: str, cause: str) -> SudokuRulesError:
    """Return the error for a sort of clue that cannot be made."""
    return SudokuRulesError(f"{quote(name)} cannot be generated: {cause}")


# The kinds of `using`


def sort_of_kind(referee: Referee, keyword: str, context: Context) -> Sort:
    """Return the sort of a built-in or a defined kind. Raise an error if its clues cannot be placed."""
    definitions = dict(referee.rulebook.definitions)
    known = [*definitions, *all_kinds()]
    if keyword not in known:
        raise SudokuRulesError(f"there is no kind {quote(keyword)}{did_you_mean(str(keyword), known)}")
    is_defined = keyword in definitions
    if not is_defined and all_kinds()[keyword].section == "units":
        raise cannot_make(keyword, "it is a unit, and no clue")

    def written_with(keys: Mapping[str, Any]) -> WrittenEntry:
        document = from_python({keyword: keys}, "<generated>")
        return WrittenEntry.of("constraints", Part(Location(document), document.data), definitions, context)

    bare = written_with({})
    kind_class = bare.kind_class
    lie = _lie_of_written(bare) or (_LIE_WITH_NO_LOOK if is_defined else None)
    if not bare.takes_cells or bare.has_own_key("over") or bare.has_own_key("at"):
        raise cannot_make(keyword, "its entries do not name one group of cells")
    if lie is None:
        raise cannot_make(keyword, "its look does not show where it may lie")
    open_keys = _open_keys(bare)

    def entries(cells: Group, numbers: Numbers, context: Context) -> list[Entry]:
        written = written_with(dict(zip(open_keys, numbers, strict=True)))
        return [written.changed([], kind_class.keys_of_cells(cells), placed_by="cells").read(context)]

    is_the_same_anywhere = ClueUse.of(bare, context).is_the_same_anywhere
    return Sort(keyword, lie, kind_class, open_keys, entries, is_the_same_anywhere, _layer_of(bare))


def _open_keys(written: WrittenEntry) -> tuple[str, ...]:
    """Return the keys that each clue of a kind must give, besides its cells. Others keep their defaults."""
    if written.parameters is not None:
        needed = [parameter.name for parameter in written.parameters if parameter.default is parameter.empty]
        return tuple(name for name in needed if name not in written.values())
    if written.definition:
        return written.params
    kind_class = written.kind_class
    keys = zip(keys_of(kind_class), kind_class.model_fields.values(), strict=True)
    needed = [key for key, field in keys if field.is_required() or key in kind_class.dispensable_keys]
    return tuple(key for key in needed if key not in kind_class.keys_of_cells(()))


# The clues that the rules declare and lack


def waiting_uses(referee: Referee) -> Sequence[ClueUse]:
    """Return the entries that wait for clues. Raise an error if some clue is of no sort that can be made."""
    rulebook = referee.rulebook
    uses = rulebook.waiting
    for name in referee.missing_clues:
        readers = [use for use in uses or () if name in use.clues]
        if name == rulebook.spec.get("holes"):
            raise cannot_make(
                name, "it gives the holes, which the solution depends on; give it under `clues`"
            )
        if not readers:
            raise cannot_make(name, "no rule shows where it lies; give it under `clues`")
        for use in readers:
            is_number = use.numbered_clues == [name]
            if not is_number and name not in use.over:
                raise cannot_make(name, "it is neither a map nor a rule's one number; give it under `clues`")
    return uses or ()


def bare_maps(referee: Referee) -> dict[str, list[ClueUse]]:
    """Return each missing map whose groups have no numbers, with the entries that are over it."""
    uses = waiting_uses(referee)
    maps = {name: [use for use in uses if name in use.over] for name in referee.missing_clues}
    return {
        name: readers
        for name, readers in maps.items()
        if readers and not any(use.at in referee.missing_clues for use in readers)
    }


def declared_sorts(referee: Referee) -> list[Sort]:
    """Return a sort for each missing clue of numbers. Its map is made with it, if that is missing too."""
    uses = waiting_uses(referee)
    sorts: list[Sort] = []
    for name in referee.missing_clues:
        numbered = [use for use in uses if use.at == name]
        if not numbered:
            continue
        first = numbered[0]
        if any(use.over != first.over for use in numbered) or len(first.over) > 1:
            raise cannot_make(name, "its rules are over different groups; give it under `clues`")
        lie = _lie_of_numbers(first, referee)
        if lie is Lie.CAGE and any(sort.over == first.over for sort in sorts):
            raise cannot_make(name, "another clue has numbers for the same cages; give them under `clues`")
        readers = [use for use in uses if use in numbered or (lie is Lie.CAGE and use.over == first.over)]
        is_the_same_anywhere = all(use.is_the_same_anywhere for use in readers)
        entries = partial(_declared_entries, readers)
        sorts.append(
            Sort(
                name,
                lie,
                first.written.kind_class,
                (name,),
                entries,
                is_the_same_anywhere,
                _layer_of(first.written),
                is_declared=True,
                over=first.over,
            )
        )
    return sorts


def _lie_of_numbers(use: ClueUse, referee: Referee) -> Lie:
    if not use.over:
        return Lie.MARGIN if _lie_of_written(use.written) in (Lie.MARGIN, Lie.DIAGONAL) else Lie.CELL
    [word] = use.over
    if word in referee.missing_clues:
        return Lie.CAGE
    is_the_files_own = word in referee.rulebook.clues.names or word in referee.rulebook.model.groups
    return Lie.NEIGHBOURHOOD if word in NEIGHBOURHOODS and not is_the_files_own else Lie.GROUP


def _declared_entries(
    uses: Sequence[ClueUse], cells: Group, numbers: Numbers, context: Context
) -> list[Entry]:
    """Return the entries that some uses of a clue stand for, on a group that has that number."""
    [number] = numbers
    marks = [((use.at, as_mark(number)),) if use.at else () for use in uses]
    return [
        use.entry(Instance(cells, its_marks, None), context)
        for use, its_marks in zip(uses, marks, strict=True)
    ]


def as_mark(number: int | tuple[int | str, ...]) -> str:
    """Return a number, or several, as a clue's grid or margin has it."""
    return " ".join(map(str, number)) if isinstance(number, tuple) else str(number)
