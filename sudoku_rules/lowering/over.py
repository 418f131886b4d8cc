"""The groups that `over` names."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import Annotated, Any

from pydantic import PlainValidator, ValidationInfo, WithJsonSchema

from ..grid.geometry import STEPS, Cell, Group, block, parse_shape
from ..grid.places import Direction, Phrase, lines_of
from .builder import Builder
from .fields import context_of, one_or_list, read_choice, read_words

_WORDS = ("cells", "rows", "columns", "boxes", "neighbours", *STEPS, "board", "pairs", "runs", "around")

# A group, and what a message calls it if it has a name.
Named = tuple[Phrase | None, Group]


def _read_over(value: object, info: ValidationInfo) -> tuple[str, ...]:
    words, own = read_words(value, "a word such as rows or knight") or [""], context_of(info).groups
    for word in words:
        if word in own:
            continue
        if word[:1].isdigit():
            parse_shape(word)
        elif word == "diagonals":
            raise ValueError(
                "`diagonal` is the pairs that touch at a corner; for a long diagonal, list its `cells`"
            )
        else:
            read_choice(word, (*own, *_WORDS, "2x2"))
    return tuple(dict.fromkeys(words))


_WORD = {
    "anyOf": [{"enum": list(_WORDS)}, {"type": "string", "description": "2x2, or a name from `groups`."}]
}
Over = Annotated[Any, PlainValidator(_read_over), WithJsonSchema(one_or_list(_WORD))]


def groups_of(
    build: Builder, kind: str, cells: Group | None, over: Sequence[str]
) -> dict[Group, Phrase | None]:
    """The groups of an entry that has `cells` or `over`, each once, with their names."""
    if (cells is None) == (not over):
        raise ValueError(f"{kind} needs `cells` or `over`" + (", but not both" if over else ""))
    groups: dict[Group, Phrase | None] = {cells: None} if cells else {}
    for word in over:
        for name, group in _over(build, word):
            if group:
                groups.setdefault(group, name)
    return groups


def _over(build: Builder, word: str) -> Iterator[Named]:
    geometry, charge = build.geometry, build.budget.charge_expansion
    cells = geometry.cells
    if word in build.groups:
        charge(sum(map(len, build.groups[word].values())))
        yield from (((f"{label} of {word}",), group) for label, group in build.groups[word].items())
    elif word in STEPS:
        charge(2 * len(STEPS[word]) * len(cells))
        yield from ((None, pair) for pair in geometry.pairs(word))
    elif word == "pairs":
        charge(len(cells) * (len(cells) - 1))
        yield from ((None, pair) for pair in combinations(cells, 2))
    elif word in ("rows", "columns"):
        charge(len(geometry.grids) * geometry.size[0] * geometry.size[1])
        direction: Direction = "row" if word == "rows" else "column"
        yield from (((line,), group) for line, group in lines_of(geometry, direction))
    elif word == "runs":
        charge(2 * len(geometry.grids) * geometry.size[0] * geometry.size[1])
        for _, line in (*lines_of(geometry, "row"), *lines_of(geometry, "column")):
            stretches = groupby(enumerate(line), lambda numbered: sum(numbered[1]) - numbered[0])
            yield from ((None, tuple(cell for _, cell in stretch)) for _, stretch in stretches)
    elif word == "boxes":
        charge(len(cells))
        yield from (((f"box {number}",), box) for number, box in enumerate(build.require_boxes(), 1))
    elif word == "board":
        charge(len(cells))
        yield ("the board",), cells
    elif word in _WORDS:
        charge(len(cells) * {"cells": 1, "neighbours": 5, "around": 9}[word])
        near = {"neighbours": geometry.neighbours, "around": geometry.around}.get(word)
        yield from ((None, (cell, *near(cell)) if near else (cell,)) for cell in cells)
    else:
        height, width = shape = parse_shape(word)
        tops, lefts = range(geometry.shape[0] - height + 1), range(geometry.shape[1] - width + 1)
        if not tops or not lefts:
            raise ValueError(f"a {word} block does not fit on the board")
        charge(len(tops) * len(lefts) * height * width)
        blocks = (
            block(top, left, shape) for top in tops for left in lefts if Cell(top, left) in geometry.index
        )
        yield from ((None, group) for group in blocks if all(map(geometry.index.__contains__, group)))
