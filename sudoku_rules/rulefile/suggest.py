"""Names the bundled rulesets that a misfit board would fit. The choice is never made for the user."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..grid.alphabet import BLANK, UNKNOWN, Alphabet
from .board import read_alphabet, read_geometry
from .merge import merge
from .source import bundled

# One for each size and alphabet.
_PLAIN_RULESETS = (
    "classic",
    "letters",
    "4x4",
    "6x6",
    "8x8",
    "12x12",
    "16x16",
    "hexadoku",
    "samurai",
    "25x25",
    "36x36",
)


class _PlainRuleset(NamedTuple):
    """What it takes to tell whether a board fits a bundled ruleset."""

    name: str
    item_counts: tuple[int, ...]  # a board has an item for each cell, or for each place in its rectangle
    alphabet: Alphabet


@cache
def _plain_rulesets() -> list[_PlainRuleset]:
    rulesets = []
    for name in _PLAIN_RULESETS:
        spec = merge(bundled(name))
        geometry = read_geometry(spec)
        rulesets.append(
            _PlainRuleset(name, (len(geometry.cells), geometry.area), read_alphabet(spec, geometry))
        )
    return rulesets


def suggest_bundled(items: Sequence[object], cell_count: int | None = None) -> Iterator[str]:
    """Yield the name of each plain ruleset that a board with those items would fit.

    With a `cell_count`, the items are symbols, and a ruleset must have just those, and that many cells.
    """
    for ruleset in _plain_rulesets():
        if cell_count is None:
            fits = len(items) in ruleset.item_counts and _are_spelled_in(ruleset.alphabet, items)
        else:
            fits = cell_count in ruleset.item_counts and ruleset.alphabet.symbols == tuple(items)
        if fits:
            yield ruleset.name


def _are_spelled_in(alphabet: Alphabet, items: Sequence[object]) -> bool:
    """Whether a board's items are an alphabet's symbols and blanks. A text has a character for each cell."""
    if isinstance(items, str) and not alphabet.packs:
        return False
    codes = [alphabet.code(item) for item in items]
    if UNKNOWN in codes:
        return False
    words = {str(item).upper() for item, code in zip(items, codes, strict=True) if code != BLANK}
    # A digit board with one stray letter does not "fit" the letters.
    has_letters = any(word.isalpha() for word in words)
    return not has_letters or words <= set(alphabet.symbols)
