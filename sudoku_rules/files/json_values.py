"""A JSON file: one board or record, a list of them that may be under a key, or several such values."""

import codecs
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice
from typing import IO

from .. import limits
from ..boards.notation import Notation
from ..boards.values import cell_of
from ..grid.alphabet import UNKNOWN
from .columns import ColumnSettings
from .json_cursor import JsonCursor, PlacedValue
from .json_lines import JsonLines
from .json_records import UsualKeys, choose_keys, read_record
from .json_runs import RunCutter, template_for
from .json_wrapper import Keys, Wrapper, starts_with_a_wrapper
from .open_file import OpenFile
from .pieces import Piece, Progress, Sink
from .records import Record

# A piece has this many values, or fewer if their boards are larger than the classic one.
_MOST_VALUES_PER_PIECE = 2_000
_MOST_CELLS_PER_PIECE = _MOST_VALUES_PER_PIECE * 9 * 9
# This many items decide whether a list is one board. They are more than any board has rows, so that a broken
# board at the head of a list cannot make the whole list pass for a board.
_DECIDING_ITEMS = 2 * limits.SIDE
_MOST_ITEMS_OF_A_BOARD = limits.SIDE**2
# A string that is shorter than this may be one cell, however narrow the board is.
_SHORTEST_ROW = 3


def pieces(file: OpenFile) -> Iterator[Piece]:
    """Return the pieces of a JSON file."""
    chunks = chain([file.first_bytes], file.chunks)
    cursor = JsonCursor(codecs.iterdecode(chunks, "utf-8"))
    if _is_at_a_wrapper(cursor, file):
        wrapper = Wrapper(cursor, file.notation, file.columns)
        return _in_pieces(file, cursor, wrapper.items(), wrapper.columns, wrapper.keys)
    return _in_pieces(file, cursor, _values_of_records(file.notation, cursor), file.columns, outer_keys=())


def _is_at_a_wrapper(cursor: JsonCursor, file: OpenFile) -> bool:
    if cursor.peek() != "{":
        return False
    return starts_with_a_wrapper(cursor.text_ahead(limits.LINE_BYTES), file.notation, file.columns)


@dataclass
class JsonValues(Piece):
    """A piece that is made of JSON values, each of which is a record."""

    values: Sequence[PlacedValue]
    columns: ColumnSettings
    keys: UsualKeys | None  # None if the file's first values are boards, and not objects
    outer_keys: Keys  # those under which the file keeps its list

    @property
    def form(self) -> object:
        return type(self), self.outer_keys

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        for position, placed in enumerate(self.values):
            progress.span = position, position + 1
            yield read_record(notation, placed.line_number, placed.value, self.columns, self.keys)

    def select(self, keep: bytes) -> list[str]:
        return [placed.text for placed in compress(self.values, keep)]

    def open_sink(self, stream: IO[bytes]) -> Sink:
        return _JsonListSink(stream, self.outer_keys)


class _JsonListSink(Sink):
    """Writes the texts of JSON values as one list, under the keys that it had."""

    def __init__(self, stream: IO[bytes], outer_keys: Keys) -> None:
        super().__init__(stream)
        self._opening = "".join(f"{{{json.dumps(key)}: " for key in outer_keys) + "["
        self._closing = "]" + "}" * len(outer_keys)
        self._is_empty = True

    def write(self, texts: list[str]) -> None:
        for text in texts:
            text_before = self._opening if self._is_empty else ","
            self.stream.write(f"{text_before}\n{text}".encode())
            self._is_empty = False

    def finish(self) -> None:
        # Under a key, an empty list would be read back as a malformed board.
        ending = "[]\n" if self._is_empty else f"\n{self._closing}\n"
        self.stream.write(ending.encode())


def _in_pieces(
    file: OpenFile,
    cursor: JsonCursor,
    values: Iterator[PlacedValue],
    columns: ColumnSettings,
    outer_keys: Keys,
) -> Iterator[Piece]:
    """Yield in pieces the values that are read from a cursor. The first choose the columns for all."""
    fitting_count = max(1, _MOST_CELLS_PER_PIECE // file.notation.cell_count)
    values_per_piece = min(fitting_count, _MOST_VALUES_PER_PIECE)
    batch = list(islice(values, values_per_piece))
    if not batch:
        return
    first_items = batch[: limits.SAMPLED_RECORDS]
    keys = choose_keys(file.notation, [item.value for item in first_items], columns)
    is_long = len(batch) == values_per_piece
    cutter = _run_cutter(file, cursor, JsonLines(columns, keys), first_items) if is_long else None
    while batch:
        yield JsonValues(batch, columns, keys, outer_keys)
        # The cursor may be outside any list, or beyond items that were read to see what their list is.
        if cutter and batch[-1] is cursor.latest_item:
            yield from cutter.runs_after(batch[-1])
        batch = list(islice(values, values_per_piece))


def _run_cutter(
    file: OpenFile, cursor: JsonCursor, layout: JsonLines, first_items: Sequence[PlacedValue]
) -> RunCutter | None:
    """Return what hands runs of items to the kernel, or None if Python must read them all."""
    if file.keeps_records:
        return None
    template = template_for(file.notation, layout, first_items)
    if template is None:
        return None
    return RunCutter(cursor, file.notation, layout, template, file.block_bytes)


def _values_of_records(notation: Notation, cursor: JsonCursor) -> Iterator[PlacedValue]:
    """Yield each value of the text that is a record: those at its top, and the items of lists of records."""
    is_first = True
    while cursor.peek():
        line_number = cursor.line_number
        if cursor.skip("["):
            yield from _records_in_list(notation, cursor, line_number, is_first=is_first)
        else:
            yield cursor.read_value()
        is_first = False


def _records_in_list(
    notation: Notation, cursor: JsonCursor, line_number: int, *, is_first: bool
) -> Iterator[PlacedValue]:
    """Yield the list that has just been opened, if it is one board, or else each of its items."""
    later_items = cursor.read_items()
    items = list(islice(later_items, _DECIDING_ITEMS))
    if not items:
        is_whole_text = is_first and not cursor.peek()
        if not is_whole_text:  # among other values, it stands where a board should
            yield _as_one_value(line_number, items)
        return

    if all(_is_part_of_board(notation, item.value) for item in items):
        items += islice(later_items, _MOST_ITEMS_OF_A_BOARD)
        if len(items) <= _MOST_ITEMS_OF_A_BOARD:
            yield _as_one_value(line_number, items)
            return
    yield from items
    yield from later_items


def _as_one_value(line_number: int, items: Sequence[PlacedValue]) -> PlacedValue:
    """Return the list that has these items."""
    values = [item.value for item in items]
    texts = ", ".join(item.text for item in items)
    return PlacedValue(line_number, values, f"[{texts}]")


def _is_part_of_board(notation: Notation, item: object) -> bool:
    """Return whether an item of a list is a cell or a row, rather than a board."""
    if isinstance(item, dict):
        return notation.alphabet.code(cell_of(item)) != UNKNOWN
    if isinstance(item, str):
        return _is_text_of_cell_or_row(notation, item)
    if isinstance(item, list):
        return _is_list_of_one_row(notation, item)
    return True


def _is_text_of_cell_or_row(notation: Notation, text: str) -> bool:
    """Return whether a text is a symbol, or has no more cells than half a board."""
    words = text.split()
    items = words if len(words) > 1 else text
    is_a_symbol = notation.alphabet.code(items) < len(notation.alphabet)
    return is_a_symbol or 2 * len(items) <= notation.cell_count


def _is_list_of_one_row(notation: Notation, items: list[object]) -> bool:
    """Return whether a list has no rows in it, and is no longer than a row or than half a board."""
    if any(_is_a_row(notation, item) for item in items):
        return False
    _, width = notation.geometry.shape
    return len(items) <= width or 2 * len(items) <= notation.cell_count


def _is_a_row(notation: Notation, item: object) -> bool:
    """Return whether an item is a list, or a string that is too long for a cell."""
    if not isinstance(item, str):
        return isinstance(item, list)
    _, width = notation.geometry.shape
    return len(item) >= max(_SHORTEST_ROW, width) and item not in notation.alphabet.words
