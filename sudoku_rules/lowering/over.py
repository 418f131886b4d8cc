"""The groups that `over` names. Rows and columns are listed in the same way when they are units."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, repeat
from typing import Annotated, Any

from pydantic import PlainValidator, ValidationInfo, WithJsonSchema

from ..grid.geometry import STEPS, Cell, Geometry, Group, block, parse_shape
from ..grid.places import Direction, Phrase, Places, lines_of
from .builder import Builder
from .context import Context
from .fields import context_of, one_or_list, read_choice
from .words import read_words

# `over` also takes the shape of a block, such as `2x2`, and any name from the file's `groups` or `clues`.
_WORDS = (
    "cells",
    "rows",
    "columns",
    "boxes",
    "neighbours",
    *STEPS,
    "board",
    "pairs",
    "runs",
    "around",
    "sight",
)
# The words whose groups each start from one cell, with what gives the rest of such a group.
NEIGHBOURHOODS: dict[str, Callable[[Geometry, Cell], Group]] = {
    "neighbours": Geometry.neighbours,
    "around": Geometry.around,
    "sight": Geometry.sight,
}

_MOST_CELLS_NAMED = 5  # of a group that has no name

# Groups, each after what a message calls it, or after None if it has no name.
_NamedGroups = Iterable[tuple[Phrase | None, Group]]


def _read_over(written: object, info: ValidationInfo) -> tuple[str, ...]:
    return read_over(written, context_of(info))


def read_over(written: object, context: Context) -> tuple[str, ...]:
    """Return the words of an `over`, each once."""
    words = read_words(written, "a word such as rows or knight")
    declared_names = [*context.groups, *context.clues.names]
    if not words:
        words = [""]  # which is refused with a list of the choices
    for word in words:
        if word not in declared_names:
            _require_built_in(word, declared_names)
    return tuple(dict.fromkeys(words))


def _require_built_in(word: str, declared_names: Iterable[str]) -> None:
    """Refuse a word that is neither a shape nor one of ours. The declared names are only suggested."""
    if word[:1].isdigit():
        parse_shape(word)
    elif word == "diagonals":
        raise ValueError(
            "`diagonal` is the pairs that touch at a corner; for a long diagonal, list its `cells`"
        )
    else:
        read_choice(word, (*declared_names, *_WORDS, "2x2"))


_WORD_SCHEMA = {
    "anyOf": [
        {"enum": list(_WORDS)},
        {"type": "string", "description": "2x2, or a name from `groups` or `clues`."},
    ]
}
OVER_SCHEMA = one_or_list(_WORD_SCHEMA)
Over = Annotated[Any, PlainValidator(_read_over), WithJsonSchema(OVER_SCHEMA)]


def groups_of(
    build: Builder, kind: str, cells: Group | None, over: Sequence[str]
) -> dict[Group, Phrase | None]:
    """Return the groups of an entry that has `cells` or `over`, each once, with its name if it has one."""
    if cells and over:
        raise ValueError(f"{kind} needs `cells` or `over`, but not both")
    if cells:
        return {cells: None}
    if not over:
        raise ValueError(f"{kind} needs `cells` or `over`")

    names: dict[Group, Phrase | None] = {}
    for word in over:
        for name, group in _groups_of_word(build, word):
            if group:
                names.setdefault(group, name)
    return names


def name_of_group(places: Places, name: Phrase | None, cells: Group) -> str:
    """Return what a message calls a group: its name, or else its first few cells."""
    return places.phrase(name) if name else places.cells(cells, most=_MOST_CELLS_NAMED)


def is_built_in(build: Builder, word: str) -> bool:
    """Return whether a word of `over` is one of ours. A file's own groups and clues come first."""
    return word not in build.groups and word not in build.clues.names


def _groups_of_word(build: Builder, word: str) -> _NamedGroups:
    """Return the groups that one word of `over` stands for. They are paid for before they are listed."""
    if not is_built_in(build, word):
        return _declared_groups(build, word)
    if word in NEIGHBOURHOODS:
        return _unnamed(_neighbourhoods(build, word))
    if word in STEPS:
        return _unnamed(_pairs_a_move_apart(build, word))
    match word:
        case "rows":
            return named_lines(build, "row")
        case "columns":
            return named_lines(build, "column")
        case "boxes":
            return _boxes(build)
        case "board":
            return _board(build)
        case "cells":
            return _unnamed(_single_cells(build))
        case "pairs":
            return _unnamed(_all_pairs(build))
        case "runs":
            return _unnamed(_runs(build))
        case _:
            return _unnamed(_blocks(build, word))


def _unnamed(groups: Iterable[Group]) -> _NamedGroups:
    return zip(repeat(None), groups)


def charge_for_every_grid(build: Builder, times: int = 1) -> None:
    """Pay for listing all the cells of each grid, so many times over."""
    height, width = build.geometry.size
    build.budget.charge_expansion(times * len(build.geometry.grids) * height * width)


def named_lines(build: Builder, direction: Direction) -> Iterator[tuple[Phrase, Group]]:
    """Yield the name and the cells of each row, or of each column, of each grid."""
    charge_for_every_grid(build)
    for line, cells in lines_of(build.geometry, direction):
        yield (line,), cells


def _declared_groups(build: Builder, name: str) -> _NamedGroups:
    """Yield the groups that the file's `groups` has under a name, or that the labels of a clue make."""
    if name not in build.groups:
        build.groups[name] = build.clues.grid(name).groups(build.geometry)
    group_of_label = build.groups[name]
    build.budget.charge_expansion(sum(len(group) for group in group_of_label.values()))
    for label, group in group_of_label.items():
        yield (f"{label} of {name}",), group


def _boxes(build: Builder) -> _NamedGroups:
    build.budget.charge_expansion(len(build.geometry.cells))
    for number, box in enumerate(build.require_boxes(), start=1):
        yield (f"box {number}",), box


def _board(build: Builder) -> _NamedGroups:
    build.budget.charge_expansion(len(build.geometry.cells))
    yield ("the board",), build.geometry.cells


def _single_cells(build: Builder) -> Iterable[Group]:
    build.budget.charge_expansion(len(build.geometry.cells))
    return [(cell,) for cell in build.geometry.cells]


def _all_pairs(build: Builder) -> Iterable[Group]:
    cells = build.geometry.cells
    build.budget.charge_expansion(len(cells) * (len(cells) - 1))
    return combinations(cells, 2)


def _pairs_a_move_apart(build: Builder, move: str) -> Iterable[Group]:
    most_pairs = len(STEPS[move]) * len(build.geometry.cells)
    build.budget.charge_expansion(2 * most_pairs)
    return build.geometry.pairs(move)


def _neighbourhoods(build: Builder, word: str) -> Iterator[Group]:
    """Yield the group that starts from each cell."""
    for cell in build.geometry.cells:
        group = group_from(build, word, cell)
        build.budget.charge_expansion(len(group))
        yield group


def group_from(build: Builder, word: str, cell: Cell) -> Group:
    """Return the group of one of the NEIGHBOURHOODS: a cell, unless it is a hole, and then the rest."""
    geometry = build.geometry
    return geometry.less_holes((cell,)) + NEIGHBOURHOODS[word](geometry, cell)


def _runs(build: Builder) -> Iterator[Group]:
    """Yield the stretches between holes of each row, and then those of each column."""
    charge_for_every_grid(build, times=2)
    for direction in ("row", "column"):
        for _, line in lines_of(build.geometry, direction):
            yield from _cut_at_holes(line)


def _cut_at_holes(line: Group) -> Iterator[Group]:
    """Yield the stretches of a row or a column in which each cell is next to the one before."""
    start = 0
    for position in range(1, len(line)):
        previous = line[position - 1]
        cell = line[position]
        distance = (cell.row - previous.row) + (cell.column - previous.column)
        if distance > 1:
            yield line[start:position]
            start = position
    yield line[start:]


def _blocks(build: Builder, word: str) -> Iterator[Group]:
    """Yield the block of a shape such as `2x2` at every place where the board has all its cells."""
    shape = parse_shape(word)
    height, width = shape
    board_height, board_width = build.geometry.shape
    if height > board_height or width > board_width:
        raise ValueError(f"a {word} block does not fit on the board")
    tops = range(board_height - height + 1)
    lefts = range(board_width - width + 1)
    build.budget.charge_expansion(len(tops) * len(lefts) * height * width)

    on_board = set(build.geometry.cells)
    for top in tops:
        for left in lefts:
            if Cell(top, left) not in on_board:  # which saves listing the block
                continue
            cells = block(top, left, shape)
            if on_board.issuperset(cells):
                yield cells
