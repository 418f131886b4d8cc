"""JSON Lines: a board or a record on each line."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from .. import limits
from ..engine.patterns import TemplateStep
from ..errors import Misfit
from .block import Lines
from .choice import Choice
from .columns import ColumnSettings
from .field import ColumnOf, Field
from .json_records import (
    JSON_LINES_SUFFIXES,
    UsualKeys,
    choose_keys,
    is_meant_as_an_object,
    json_fault,
    read_record,
)
from .json_wrapper import starts_with_a_wrapper
from .layout import Layout, LinesRead
from .open_file import OpenFile
from .pieces import Piece
from .records import Record
from .templates import ANSWER, IN_LIST, IN_STRINGS, Draft, Irregular, runs_in
from .text_blocks import text_blocks

_CODE_FENCE = re.compile(r"```[a-z]*\s*")
_STRING = r'"(?:[^"\\]|\\.)*"'
# All that stands before a value of an object: a brace or a comma, the key, and a colon.
_BEFORE_VALUE = re.compile(rf"\s*[{{,]\s*(?P<key>{_STRING})\s*:\s*")
# Within a value: a key with its colon, a scalar, or any one other character.
_TOKEN = re.compile(rf"{_STRING}\s*:|(?P<scalar>{_STRING}|[-+.\w]+)|.")
# An item of an indented list comes with a tab for each line break. With its indent, that is one group.
_FORMER_LINE_BREAK = re.compile(r"(\t[\t ]*)")


def pieces(file: OpenFile) -> Iterator[Piece] | None:
    """Return the pieces of a file of JSON Lines, or None if it is not one."""
    if not _is_json_lines(file):
        return None
    keys = choose_keys(file.notation, _first_values(file.head), file.columns)
    return text_blocks(file, JsonLines(file.columns, keys))


def _is_json_lines(file: OpenFile) -> bool:
    first_line = _first_line_of_data(file.head)
    is_a_whole_object = first_line.startswith(b'{"') and first_line.endswith(b"}")
    if is_a_whole_object and file.suffix in JSON_LINES_SUFFIXES:
        return True
    if is_a_whole_object and file.suffix != ".json":
        return _starts_with_a_record(file, first_line.decode(errors="replace"))
    # Such a file is one JSON value, whatever its name says.
    opens_a_long_value = first_line in (b"[", b"{") or first_line.startswith(b"[{")
    return file.suffix in JSON_LINES_SUFFIXES and not opens_a_long_value


def _starts_with_a_record(file: OpenFile, first_line: str) -> bool:
    """Return whether a first line that is in braces is a record, although the file's name does not say so."""
    lines_of_data = [line for line in file.head.raw if line.strip() and not line.startswith(b"```")]
    if len(lines_of_data) == 1:
        is_longer_than_head = len(file.first_bytes) > len(file.head.data)
        if is_longer_than_head or starts_with_a_wrapper(first_line, file.notation, file.columns):
            return False
    return is_meant_as_an_object(first_line)


def _first_line_of_data(head: Lines) -> bytes:
    """Return the first line that is neither empty nor a code fence, stripped, or else no bytes."""
    for raw_line in head.raw:
        line = raw_line.strip()
        if line and not line.startswith(b"```"):
            return line
    return b""


def _first_values(head: Lines) -> list[object]:
    """Return the values of those among the first lines that are JSON."""
    values = []
    for raw_line in head.raw[: limits.SAMPLED_RECORDS]:
        with suppress(ValueError, RecursionError):
            values.append(json.loads(raw_line))
    return values


@dataclass
class JsonLines(Layout):
    """The layout with a JSON value on each line."""

    columns: ColumnSettings
    keys: UsualKeys | None  # None if the first values are boards, and not objects

    def __post_init__(self) -> None:
        if self.keys:
            self.id_field = self.keys.choice.id
            self.watch = self.keys.choice.watch
            self.clue_fields = dict(self.keys.choice.clues)

    def read(self, lines: Lines, start: int) -> LinesRead:
        end = start + 1
        line_number = start + 1
        text = lines.text(start) or ""
        if not text.strip() or _CODE_FENCE.fullmatch(text):
            return LinesRead(end)
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as error:
            misfit = Misfit(f"is not JSON: {json_fault(error)}")
            return LinesRead(end, Record(line_number, misfit))
        return LinesRead(end, read_record(lines.notation, line_number, value, self.columns, self.keys))

    def columns_at(self, lines: Lines, indexes: Sequence[int]) -> ColumnOf:
        # Decoding all the lines as one list is much faster than decoding each.
        raw = lines.raw
        joined_lines = b",".join([raw[index] for index in indexes])
        records = json.loads(b"[%b]" % joined_lines)

        def column_of(field: Field) -> list[object]:
            return [record.get(field.name) if isinstance(record, dict) else None for record in records]

        return column_of

    def trace(self, draft: Draft, lines: Lines, start: int, end: int) -> None:
        text = lines.bare(start)
        value = json.loads(text)
        cell_count = lines.syntax.cell_count
        if isinstance(value, dict) and self.keys:
            # What a new key brings depends on its value, which the kernel would pass over.
            if not self.keys.cover(value):
                raise Irregular
            _trace_object(draft, text, self.keys.choice, cell_count)
        elif self.columns.extracts:
            raise Irregular
        else:
            _trace_board(draft, ANSWER, text, value, cell_count)
        draft.add_step(TemplateStep.LINE_END)


def _trace_object(draft: Draft, text: str, choice: Choice, cell_count: int) -> None:
    """Add an object to the draft. Its keys are fixed text, so every record that fits has the same columns."""
    if not choice.is_plain_but_for_clues:
        raise Irregular
    _require_cells_in_order(text, choice)
    board_under_key: dict[str, int] = {}
    board_of_cell_under_key: dict[str, int] = {}
    for board, field in enumerate(choice.boards):
        if field.cells:
            board_of_cell_under_key |= {cell.name: board for cell in field.cells}
        else:
            board_under_key[field.name] = board

    offset = 0
    while before_value := _BEFORE_VALUE.match(text, offset):
        draft.add_text(before_value[0])
        key = json.loads(before_value["key"])
        value, value_end = json.JSONDecoder().raw_decode(text, before_value.end())
        value_text = text[before_value.end() : value_end]
        if key in board_under_key:
            _trace_board(draft, board_under_key[key], value_text, value, cell_count)
        elif key in board_of_cell_under_key:
            draft.add_cells(board_of_cell_under_key[key], value_text, 1, IN_LIST)
        else:
            _trace_other_value(draft, value_text)
        offset = value_end
    draft.add_text(text[offset:])


def _require_cells_in_order(text: str, choice: Choice) -> None:
    """Raise Irregular unless the keys of cells come in reading order, which is how the kernel takes them."""
    position_of_key = {key: position for position, key in enumerate(json.loads(text))}
    for field in choice.boards:
        positions = [position_of_key[cell.name] for cell in field.cells]
        if positions != sorted(positions):
            raise Irregular


def _trace_other_value(draft: Draft, text: str) -> None:
    """Add a value that is no board to the draft. Its shape is fixed, and its scalars may be any."""
    for token in _TOKEN.finditer(text):
        if token["scalar"]:
            draft.add_step(TemplateStep.JSON_SCALAR)
        else:
            draft.add_text(token[0])


def _trace_board(draft: Draft, board: int, text: str, value: object, cell_count: int) -> None:
    """Add a board to the draft, given its JSON text and the value that this decodes to."""
    parts = _FORMER_LINE_BREAK.split(text)
    if _is_written_in_strings(value, cell_count):
        _trace_strings(draft, board, parts, cell_count)
    else:
        _trace_cells(draft, board, parts, cell_count)


def _trace_strings(draft: Draft, board: int, parts: Sequence[str], cell_count: int) -> None:
    """Add a board that is a string or a list of them. One part has all its cells, or each has a row."""
    count_with_cells = sum('"' in part for part in parts)
    for part in parts:
        if '"' in part:
            strings = part.removesuffix(",")
            draft.add_cells(board, strings, cell_count // count_with_cells, IN_STRINGS)
            draft.add_text(part.removeprefix(strings))
        else:
            draft.add_text(part)


def _trace_cells(draft: Draft, board: int, parts: Sequence[str], cell_count: int) -> None:
    """Add a board that has a JSON value for each cell."""
    counts = [len(runs_in(part.strip(), IN_LIST)) for part in parts]
    if sum(counts) != cell_count:
        raise Irregular
    for part, count in zip(parts, counts, strict=True):
        if count:
            draft.add_cells(board, part, count, IN_LIST)
        else:
            draft.add_text(part)


def _is_written_in_strings(board: object, cell_count: int) -> bool:
    """Return whether a board is one string or a string for each row, and not a value for each cell."""
    if isinstance(board, list):
        return len(board) < cell_count and all(isinstance(row, str) for row in board)
    return isinstance(board, str)
