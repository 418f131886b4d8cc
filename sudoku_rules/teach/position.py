"""Where a player stands: the board so far, and the candidates that are ruled out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..boards.notation import Notation
from ..errors import BoardError, quote
from ..grid.alphabet import BLANK, UNKNOWN, Alphabet, Stacked
from ..grid.slots import MAIN_LAYER, Candidate

# For some cells, a symbol or several: the candidates that a player has left there.
Marks = Mapping[Any, Any]


class Position(NamedTuple):
    """A board that breaks no rule, from which the next step is sought."""

    codes: bytes  # with all its clues filled in
    clues: bytes  # the givens and those of its puzzle, alone
    deleted: Sequence[Candidate] = ()  # only in blank slots

    def without(self, candidates: Sequence[Candidate]) -> "Position":
        """Return this position with more candidates deleted. Those of filled slots are passed over."""
        in_blanks = [(slot, code) for slot, code in candidates if self.codes[slot] == BLANK]
        return self._replace(deleted=[*self.deleted, *in_blanks])


def unmarked_candidates(notation: Notation, marks: Marks) -> Iterator[Candidate]:
    """Yield the candidates that the marks leave out, in the cells and layers that have marks."""
    for cell, symbols in marks.items():
        for layer, marked_codes in _marked_codes(notation.alphabet, symbols).items():
            slot = notation.slots.at(notation.find_cell(cell), layer)
            for code in range(notation.slots.width[slot]):
                if code not in marked_codes:
                    yield slot, code


def _marked_codes(alphabet: Alphabet, symbols: Any) -> dict[int, set[int]]:
    """Return the codes of one cell's marks, for each layer that has some."""
    is_one_symbol = isinstance(symbols, str) and alphabet.code(symbols) < len(alphabet)
    if isinstance(symbols, int) or is_one_symbol:
        symbols = [symbols]
    if not symbols:
        return {MAIN_LAYER: set()}
    codes_of_layer: dict[int, set[int]] = {}
    for symbol in symbols:
        for layer, code in enumerate(_codes_of_mark(alphabet, symbol)):
            if code != BLANK:
                codes_of_layer.setdefault(layer, set()).add(code)
    return codes_of_layer


def _codes_of_mark(alphabet: Alphabet, symbol: Any) -> Sequence[int]:
    """Return a mark's code in each layer, which is BLANK in a layer that it says nothing of."""
    codes = alphabet.codes(symbol) if isinstance(alphabet, Stacked) else [alphabet.code(symbol)]
    if UNKNOWN in codes or set(codes) == {BLANK}:
        raise BoardError(f"the marks have {quote(symbol)}, which is not a symbol ({alphabet})")
    return codes
