"""Boards that are spelled otherwise than their rule file spells them."""

from collections.abc import Sequence

from ..boards.notation import Notation
from ..errors import RulesetError, counted
from ..grid.alphabet import Alphabet
from ..grid.symbols import parse_blanks, parse_symbols
from .rulebook import Rulebook
from .spec import Part, Spec

# Symbols or blanks as a caller gives them. None keeps the rule file's.
Spelling = str | Sequence[str | int] | None


def take_spelling(spec: Spec) -> Part | None:
    """Remove `spelling` from a specification, and return it. It is about boards, and no part of the rules."""
    return spec.settings.pop("spelling", None)


def respell_as_stated(
    rulebook: Rulebook, stated: Part | None, symbols: Spelling = None, blanks: Spelling = None
) -> Notation:
    """Do as `respell` does, but where the caller gives no symbols or no blanks, take a file's `spelling`."""
    if stated is None:
        return respell(rulebook, symbols, blanks)
    try:
        notation = respell(rulebook, *stated.value)
    except RulesetError as error:
        raise stated.location.error(str(error)) from None
    if symbols is None and blanks is None:
        return notation
    if symbols is None:
        symbols = stated.value.symbols
    if blanks is None:
        blanks = stated.value.blanks
    return respell(rulebook, symbols, blanks)


def respell(rulebook: Rulebook, symbols: Spelling, blanks: Spelling) -> Notation:
    """Return the notation of boards that have those symbols, position by position, and those blanks."""
    original = rulebook.notation
    if symbols is None and blanks is None:
        return original
    try:
        alphabet = _respelled_alphabet(rulebook, symbols, blanks)
        return Notation(original.geometry, alphabet, original.suggest, original.layers, is_stated=True)
    except ValueError as error:
        raise RulesetError(f"cannot spell boards with those symbols and blanks: {error}") from None


def _respelled_alphabet(rulebook: Rulebook, symbols: Spelling, blanks: Spelling) -> Alphabet:
    original = rulebook.notation.alphabet
    new_symbols = original.symbols if symbols is None else parse_symbols(symbols)
    if len(new_symbols) != len(original):
        raise ValueError(f"the rules have {counted(len(original), 'symbol')}, not {len(new_symbols)}")
    if blanks is not None:
        return Alphabet(new_symbols, parse_blanks(blanks))
    blanks_of_file = rulebook.spec.get("blanks")
    if blanks_of_file is None:
        return Alphabet(new_symbols)
    # A blank of the file's that has become a symbol is a blank no longer.
    return Alphabet(new_symbols, [blank for blank in blanks_of_file if blank not in new_symbols])
