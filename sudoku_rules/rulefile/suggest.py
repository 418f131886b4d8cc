"""Names the bundled rulesets that a misfit board would fit. The choice is never made for the user."""

from collections.abc import Iterator, Sequence
from functools import cache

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


@cache
def _notations() -> list[tuple[str, tuple[int, int], Alphabet]]:
    specs = {name: merge(bundled(name)) for name in _PLAIN_RULESETS}
    shapes = {name: read_geometry(spec) for name, spec in specs.items()}
    return [
        (name, (len(shapes[name].cells), shapes[name].area), read_alphabet(spec))
        for name, spec in specs.items()
    ]


def suggest_bundled(cells: Sequence[object], size: int | None = None) -> Iterator[str]:
    """With a `size`, the cells are an alphabet, and a ruleset must have that size and just those symbols."""
    for name, sizes, alphabet in _notations():
        if size is not None:
            yield from [name] * (size in sizes and alphabet.symbols == tuple(cells))
        elif len(cells) in sizes and (alphabet.packs or not isinstance(cells, str)):
            codes = list(map(alphabet.code, cells))
            if UNKNOWN in codes:
                continue
            words = {str(cell).upper() for cell, code in zip(cells, codes, strict=True) if code != BLANK}
            # A digit board with one stray letter does not "fit" the letters.
            if words <= set(alphabet.symbols) or not any(map(str.isalpha, words)):
                yield name
