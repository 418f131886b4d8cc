"""Turns the items of a board, one for each cell, into codes. An item is a character, a word or a number."""

from collections.abc import Sequence
from contextlib import suppress

from .. import advice
from ..doubts import About, Doubt
from ..errors import counted, quote
from ..grid.alphabet import BLANK, UNKNOWN, Alphabet, Stacked
from ..grid.geometry import Cell
from ..grid.slots import MAIN_LAYER
from .diagnosis import diagnose
from .notation import Notation
from .reading import MixedSpellings, Reading, ReadResult

# The ways in which a zero is written, whether as text or as a number.
ZEROS = ("0", "00", "0.0")


def read_items(notation: Notation, items: Sequence[object]) -> ReadResult:
    """Read the items of just the cells, or those of the whole rectangle with any filler in its gaps."""
    geometry = notation.geometry
    has_gaps = geometry.area != notation.cell_count
    if has_gaps and len(items) == geometry.area:
        items = [items[place] for place in geometry.places]
    if len(items) != notation.cell_count:
        return diagnose(notation, items, f"has {counted(len(items), 'cell')}, not {notation.cell_count}")

    codes = _codes_of(notation, items)
    if UNKNOWN in codes:
        return diagnose(notation, items, _fault_of_first_stranger(notation, items, codes))
    if doubt := _doubt_about_spelling(notation, items):
        return MixedSpellings(doubt, Reading(codes))
    return Reading(codes, _suspect_zeros(notation, items, codes))


def _fault_of_first_stranger(notation: Notation, items: Sequence[object], codes: bytes) -> str:
    cell = notation.slots.cell[codes.index(UNKNOWN)]
    stranger = items[notation.geometry.index[cell]]
    symbols = " / ".join(map(str, notation.alphabets))
    return f"has {quote(stranger)} at {cell}, which is neither a symbol ({symbols}) nor a blank"


def read_rows(notation: Notation, rows: Sequence[Sequence[object]]) -> ReadResult:
    """Read a board's rows. Each has the items of just its cells, or is as wide as the board."""
    geometry = notation.geometry
    height, width = geometry.shape
    if len(rows) < height:
        rows = _with_rows_of_holes(notation, rows)
    if len(rows) != height:
        return diagnose(notation, _flat(rows), f"has {counted(len(rows), 'row')}, not {height}")

    items: list[object] = []
    for row_number, (row, cell_numbers) in enumerate(zip(rows, geometry.rows, strict=True), 1):
        if len(row) == len(cell_numbers):
            items += row
        elif len(row) == width:
            items += [row[geometry.cells[number].column] for number in cell_numbers]
        else:
            fault = f"has {counted(len(row), 'cell')} in row {row_number}, not {len(cell_numbers)}"
            return diagnose(notation, _flat(rows), fault)
    return read_items(notation, items)


def _with_rows_of_holes(notation: Notation, rows: Sequence[Sequence[object]]) -> Sequence[Sequence[object]]:
    """Return the rows with an empty one for each row of nothing but holes, if just those were left out."""
    board_rows = notation.geometry.rows
    rows_with_cells = [cell_numbers for cell_numbers in board_rows if cell_numbers]
    if len(rows) != len(rows_with_cells):
        return rows
    written = iter(rows)
    return [next(written) if cell_numbers else () for cell_numbers in board_rows]


def _flat(rows: Sequence[Sequence[object]]) -> list[object]:
    return [item for row in rows for item in row]


def _codes_of(notation: Notation, items: Sequence[object]) -> bytes:
    """Return the code of each slot, with UNKNOWN for what is no symbol or blank."""
    alphabet = notation.alphabet
    if isinstance(alphabet, Stacked):
        codes_by_cell = [alphabet.codes(item) for item in items]
        codes_by_layer = zip(*codes_by_cell, strict=True)
        return b"".join(map(bytes, codes_by_layer))
    if isinstance(items, str) and items.isascii():
        # One call reads a packed board. Its table leaves out a digit that stands for a letter.
        codes = items.encode().translate(alphabet.character_table)
        if UNKNOWN not in codes or not alphabet.packs:
            return codes
    with suppress(KeyError, TypeError):  # most boards have only the usual words, and this is much faster
        return bytes(map(alphabet.words.__getitem__, items))  # type: ignore[arg-type]
    return bytes(map(alphabet.code, items))


def _items_of_layer(notation: Notation, items: Sequence[object], layer: int) -> Sequence[object]:
    """Return what each item has for that layer, with None where it has nothing."""
    if not isinstance(notation.alphabet, Stacked):
        return items
    parts_of_items = map(notation.alphabet.parts, items)
    return [parts[layer] if layer < len(parts) else None for parts in parts_of_items]


def _suspect_zeros(notation: Notation, items: Sequence[object], codes: bytes) -> int:
    """Return how many blanks are written as 0, if they could be the symbol that the board lacks."""
    if BLANK not in codes or not notation.may_count_from_zero:
        return 0
    if len(notation.codes_present(codes)) == len(notation.alphabet):
        return 0
    main_items = _items_of_layer(notation, items, MAIN_LAYER)
    return sum(str(item).strip() in ZEROS for item in main_items)


def _doubt_about_spelling(notation: Notation, items: Sequence[object]) -> Doubt | None:
    """Return a doubt if some layer has both letters and the numbers that letters stand for.

    Beside the letters of `A-Y`, a `7` is more likely a symbol of another alphabet than a `G`.
    """
    for layer, alphabet in enumerate(notation.alphabets):
        if not alphabet.spelled_two_ways:
            continue
        layer_items = _items_of_layer(notation, items, layer)
        if doubt := _doubt_about_layer(alphabet, layer_items, notation.geometry.cells):
            return doubt
    return None


def _doubt_about_layer(alphabet: Alphabet, items: Sequence[object], cells: Sequence[Cell]) -> Doubt | None:
    different_items = dict.fromkeys(items)
    number = next(filter(alphabet.is_by_value, different_items), None)
    if number is None:
        return None
    letter = next(filter(alphabet.is_by_name, different_items), None)
    if letter is None:
        return None
    examples = [f"{quote(item)} at {cells[items.index(item)]}" for item in (number, letter)]
    cause = f"mixes two spellings, with {' and '.join(examples)}"
    setting = advice.setting("symbols", _as_alphabet(items, alphabet))
    return Doubt(About.RECORD, cause, f"if both are symbols, give {setting}")


def _as_alphabet(items: Sequence[object], alphabet: Alphabet) -> str | None:
    """Return the characters of a board, digits first, if they are as many as the alphabet has symbols."""
    words = map(str, items)
    characters = sorted({word.upper() for word in words if word.isalnum() and len(word) == 1})
    if len(characters) == len(alphabet) + 1 and characters[0] == "0":
        del characters[0]  # it marks the blanks
    if len(characters) != len(alphabet):
        return None
    return str(Alphabet(characters))
