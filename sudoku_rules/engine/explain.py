"""Turns broken checks into violations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

from ..checks import Allowed, Check
from ..errors import listed
from ..grid.alphabet import BLANK, Alphabet
from ..grid.geometry import Cell, Geometry
from ..report import Rule, Violation
from .model import Model
from .origins import Origin, Seen, changed_given
from .python import changed_clues, faults

_PLACE = re.compile(
    r"\b(?:r(?P<row>\d+)c(?P<column>\d+)|row (?P<whole_row>\d+)|column (?P<whole_column>\d+))\b"
    r"(?: of grid (?P<grid>\d+))?"
)


def violations(
    model: Model, spellings: Sequence[Alphabet], codes: bytes, broken: Iterable[int], clues: bytes | None
) -> Iterator[Violation]:
    """Those of the checks at the positions `broken`, and then the clues of a puzzle that were changed."""
    for check, origin, culprits in faults(model, codes, broken):
        yield _explain(model, spellings, codes, check, origin, culprits)
    if clues and (changed := changed_clues(codes, clues)):
        places = cycle(model.geometry.cells)
        given = {cell: None for clue, cell in zip(clues, places, strict=False) if clue != BLANK}
        rule, own = Rule("givens", "givens", tuple(given)), model.start
        for cell in changed:
            if own[cell] != clues[cell]:
                check, origin = Allowed((cell,), 1 << clues[cell]), Origin(rule, changed_given(clues[cell]))
                yield _explain(model, spellings, codes, check, origin, [cell])


def look_at(model: Model, spellings: Sequence[Alphabet], codes: bytes, check: Check, origin: Origin) -> Seen:
    slots, places = origin.group or check.slots, model.geometry.cells
    layers = [slot // len(places) for slot in slots]
    cells = tuple(places[slot % len(places)] for slot in slots)
    alphabets = [model.alphabets[layer] for layer in layers], [spellings[layer] for layer in layers]
    return Seen(origin.rule, check, cells, [codes[slot] for slot in slots], *alphabets)


def repeat(
    model: Model, spellings: Sequence[Alphabet], rule: Rule, code: int, slots: Sequence[int]
) -> Violation:
    places = model.geometry.cells
    symbol = spellings[slots[0] // len(places)].symbols[code]
    cells = tuple([places[slot % len(places)] for slot in slots])
    where = f"is in {rule.name} twice" if len(cells) == 2 else f"occurs {len(cells)} times in {rule.name}"
    return Violation(rule, cells, {"symbol": symbol}, f"{symbol} {where}: {listed(cells)}")


def _explain(
    model: Model,
    spellings: Sequence[Alphabet],
    codes: bytes,
    check: Check,
    origin: Origin,
    culprits: list[int],
) -> Violation:
    rule, reason, _ = origin
    places = model.geometry.cells
    count = len(places)
    if reason is None:
        return repeat(model, spellings, rule, codes[culprits[0]], culprits)
    held: dict[Cell, list[str]] = {}
    for slot in dict.fromkeys(culprits):
        held.setdefault(places[slot % count], []).append(spellings[slot // count].symbols[codes[slot]])
    seen = look_at(model, spellings, codes, check, origin)
    seen.culprits = tuple(held)
    message, details = reason(seen)
    numbers = {key: value for key, value in rule.params.items() if isinstance(value, int)}
    return Violation(
        rule, tuple(held), numbers | {"symbols": list(map("/".join, held.values()))} | details, message
    )


def in_own_words(message: str, geometry: Geometry, rows: Sequence[str], columns: Sequence[str]) -> str:
    """With a grid's headings in place of its numbers: `Ana, Tuesday` for r1c2."""

    def named(place: re.Match[str]) -> str:
        row, column = (int(place[axis] or place[f"whole_{axis}"] or 0) for axis in ("row", "column"))
        if place["grid"] and 0 < int(place["grid"]) <= len(geometry.grids):
            # Each grid numbers its rows and columns from its own corner.
            top, left = geometry.grids[int(place["grid"]) - 1]
            row += top if row else 0
            column += left if column else 0
        if row > len(rows) or column > len(columns) or not (row or column):
            return place[0]
        if row and column:
            return f"{rows[row - 1]}, {columns[column - 1]}"
        line = f"the row of {rows[row - 1]}" if row else f"the column of {columns[column - 1]}"
        return f"{line} in grid {place['grid']}" if place["grid"] else line

    return _PLACE.sub(named, message)
