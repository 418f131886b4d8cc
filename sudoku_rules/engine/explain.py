"""Turns broken checks into violations."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..alphabet import BLANK, Alphabet
from ..checks import Allowed, Check, Distinct
from ..errors import listed
from ..report import Rule, Violation
from .model import Model
from .origins import Origin, Seen, changed_given
from .python import changed_clues

_PLACE = re.compile(
    r"\b(?:r(?P<row>\d+)c(?P<column>\d+)|row (?P<whole_row>\d+)|column (?P<whole_column>\d+))\b"
)


def violations(
    model: Model, spelling: Alphabet, codes: bytes, broken: Iterable[int], clues: bytes | None
) -> Iterator[Violation]:
    """Those of the checks at the positions `broken`, and then the clues of a puzzle that were changed."""
    for number in broken:
        yield from _explain(model, spelling, codes, model.checks[number], model.origins[number])
    if clues and (changed := changed_clues(codes, clues)):
        given = tuple(cell for cell, clue in zip(model.geometry.cells, clues, strict=True) if clue != BLANK)
        rule, own = Rule("givens", "givens", given), model.start
        for cell in changed:
            if own[cell] != clues[cell]:
                origin = Origin(rule, changed_given(clues[cell]))
                yield from _explain(model, spelling, codes, Allowed((cell,), 1 << clues[cell]), origin)


def _explain(
    model: Model, spelling: Alphabet, codes: bytes, check: Check, origin: Origin
) -> Iterator[Violation]:
    rule, reason = origin
    places = model.geometry.cells
    if isinstance(check, Distinct):
        for holders in check.culprits(codes):
            symbol = spelling.symbols[codes[holders[0]]]
            cells = tuple([places[number] for number in holders])
            where = (
                f"is in {rule.name} twice" if len(cells) == 2 else f"occurs {len(cells)} times in {rule.name}"
            )
            yield Violation(rule, cells, {"symbol": symbol}, f"{symbol} {where}: {listed(cells)}")
        return
    assert reason is not None
    read, held_codes = tuple(places[n] for n in check.cells), [codes[n] for n in check.cells]
    seen = Seen(rule, check, read, held_codes, model.alphabet.values, spelling.symbols)
    message, details = reason(seen)
    numbers = {key: value for key, value in rule.params.items() if isinstance(value, int)}
    held = dict(zip(seen.filled, seen.symbols, strict=True))
    yield Violation(rule, tuple(held), numbers | {"symbols": list(held.values())} | details, message)


def in_own_words(message: str, rows: Sequence[str], columns: Sequence[str]) -> str:
    """With a grid's headings in place of its numbers: `Ana, Tuesday` for r1c2."""

    def named(place: re.Match[str]) -> str:
        row, column = (int(place[axis] or place[f"whole_{axis}"] or 0) for axis in ("row", "column"))
        if row > len(rows) or column > len(columns) or not (row or column):
            return place[0]
        if row and column:
            return f"{rows[row - 1]}, {columns[column - 1]}"
        return f"the row of {rows[row - 1]}" if row else f"the column of {columns[column - 1]}"

    return _PLACE.sub(named, message)
