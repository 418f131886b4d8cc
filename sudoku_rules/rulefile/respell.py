"""Boards that are spelled otherwise than their rule file spells them."""

from collections.abc import Sequence

from ..boards.notation import Notation
from ..errors import RulesetError, counted
from ..grid.alphabet import Alphabet, parse_blanks, parse_symbols
from .rulebook import Rulebook

# Symbols or blanks as a caller gives them. None keeps the rule file's.
Spelling = str | Sequence[str | int] | None


def respell(rulebook: Rulebook, symbols: Spelling, blanks: Spelling) -> Notation:
    """Return the notation of boards that have those symbols, position by position, and those blanks."""
    written = rulebook.notation
    if symbols is None and blanks is None:
        return written
    try:
        alphabet = _alphabet(rulebook, symbols, blanks)
        return Notation(written.geometry, alphabet, written.suggest, written.layers, is_stated=True)
    except ValueError as error:
        raise RulesetError(f"cannot spell boards with those symbols and blanks: {error}") from None


def _alphabet(rulebook: Rulebook, symbols: Spelling, blanks: Spelling) -> Alphabet:
    written = rulebook.notation.alphabet
    spelled = written.symbols if symbols is None else parse_symbols(symbols)
    if len(spelled) != len(written):
        raise ValueError(f"the rules have {counted(len(written), 'symbol')}, not {len(spelled)}")
    if blanks is not None:
        return Alphabet(spelled, parse_blanks(blanks))
    blanks_of_file = rulebook.spec.get("blanks")
    if blanks_of_file is None:
        return Alphabet(spelled)
    return Alphabet(spelled, [mark for mark in blanks_of_file if mark not in spelled])
