"""A data set as CSV, TSV or a Markdown table: a header, then a record on each line."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from .. import limits
from ..boards.values import has_board, is_board
from ..engine.patterns import PlainLine, TemplateStep
from ..errors import Misfit, counted
from .block import Lines
from .choice import Choice
from .choosing import choose_columns
from .columns import ColumnSettings
from .csv_records import csv_record, one_line_records, without_apostrophe
from .field import ColumnOf, Field
from .layout import Layout, LinesRead
from .open_file import OpenFile
from .own_rules import require_no_variant_in
from .pieces import Piece
from .records import Record
from .table_header import TableHeader, find_header
from .templates import Draft, Irregular
from .text_blocks import text_blocks

# The line under the header of a Markdown table has only these.
_MARKDOWN_RULE_CHARACTERS = frozenset("|-: \r\n")


def pieces(file: OpenFile) -> Iterator[Piece] | None:
    """Return the pieces of a text that has a header, or None if it has none."""
    header = find_header(file.head, file.columns)
    if header is None:
        return None
    if file.columns.minds_own_rules:
        titles = map(file.head.bare, range(header.line_index))
        require_no_variant_in(titles)
    table = _table_under(header, file.head, file.columns)
    return text_blocks(file, table, header_line_count=header.line_index + 1)


@dataclass
class Table(Layout):
    """The layout with a record on each line below a header, or on several lines if a field is quoted."""

    delimiter: str
    names: list[str]
    choice: Choice
    spread_starts: Collection[int]  # the first column of each board that has a column for each cell

    def __post_init__(self) -> None:
        self.id_field = self.choice.id
        self.watch = self.choice.watch

    @property
    def plain_line(self) -> PlainLine | None:
        if not self.choice.is_plain or self.spread_starts:
            return None
        board_positions = [field.position for field in self.choice.boards]
        return PlainLine(self.delimiter, len(self.names), *board_positions)

    def read(self, lines: Lines, start: int) -> LinesRead:
        line_number = start + 1
        text = lines.text(start) or ""
        fields, end = csv_record(lines, start, self.delimiter)
        is_code_fence = text.strip() == "```"
        if is_code_fence or self._is_comment(lines, text, fields):
            return LinesRead(start + 1)
        if not _quotes_pair_up(start, end, lambda index: self._is_record_alone(lines, index)):
            misfit = Misfit("is on a line whose quotes do not pair up")
            return LinesRead(start + 1, Record(line_number, misfit))
        if self._is_no_record(text, fields):
            return LinesRead(end)

        width = len(self.names)
        surplus = "".join(fields[width:])
        if surplus.strip():
            misfit = Misfit(f"is on a line of {counted(len(fields), 'field')}; the header has {width}")
            return LinesRead(end, Record(line_number, misfit))
        fields += [""] * width  # for those that a short line lacks

        def value_of(field: Field) -> object:
            return _value_at(lines, fields, field.position, self.spread_starts)

        return LinesRead(end, self.choice.record(line_number, value_of))

    def _is_comment(self, lines: Lines, text: str, fields: list[str]) -> bool:
        """Return whether a line is a comment. A `#` does not tell: `#12` may be an id, `#N/A` an answer."""
        if not text.startswith("#"):
            return False
        after_hash = text[1:2]
        fits_the_header = len(fields) == len(self.names)
        if after_hash.isspace():
            return not fits_the_header or len(fields) == 1
        may_be_a_record = fits_the_header or after_hash.isdigit() or has_board(lines.notation, fields)
        return not may_be_a_record

    def _is_no_record(self, text: str, fields: list[str]) -> bool:
        """Return whether a line has only empty fields, is a rule in Markdown, or is the header again."""
        if not "".join(fields).strip():
            # In a table of one column, `""` is how an empty answer is written.
            is_an_empty_answer = len(self.names) == 1 and '"' in text
            if not is_an_empty_answer:
                return True
        is_markdown_rule = self.delimiter == "|" and _MARKDOWN_RULE_CHARACTERS.issuperset(text)
        return is_markdown_rule or fields == self.names

    def _is_record_alone(self, lines: Lines, index: int) -> bool:
        """Return whether a line has the header's width and a board for an answer, if quotes mean nothing."""
        text = lines.text(index) or ""
        fields = text.split(self.delimiter)
        if len(fields) != len(self.names):
            return False
        return is_board(lines.notation, fields[self.choice.answer.position])

    def columns_at(self, lines: Lines, indexes: Sequence[int]) -> ColumnOf:
        texts = (lines.raw[index].decode(errors="replace") for index in indexes)
        records = one_line_records(texts, self.delimiter)

        def column_of(field: Field) -> list[str]:
            position = field.position
            # An empty field at the end of a line may have been trimmed away.
            return [
                without_apostrophe(fields[position]) if position < len(fields) else "" for fields in records
            ]

        return column_of

    def trace(self, draft: Draft, lines: Lines, start: int, end: int) -> None:
        if not self.choice.is_plain:
            raise Irregular
        cell_count = lines.syntax.cell_count
        board_in_column: dict[int, int] = {}
        board_of_cell_in_column: dict[int, int] = {}
        for board, field in enumerate(self.choice.boards):
            if field.position in self.spread_starts:
                positions = range(field.position, field.position + cell_count)
                board_of_cell_in_column |= dict.fromkeys(positions, board)
            else:
                board_in_column[field.position] = board

        for position, text in enumerate(self._fields_as_written(lines.bare(start))):
            if position > 0:
                draft.add_text(self.delimiter)
            if position in board_of_cell_in_column:
                draft.add_cells(board_of_cell_in_column[position], text, cell_count=1)
            elif position in board_in_column:
                quote = '"' if text.startswith('"') else ""
                draft.add_text(quote)
                draft.add_cells(board_in_column[position], text.strip('"'), cell_count)
                draft.add_text(quote)
            else:
                draft.add_step(TemplateStep.FIELD, ord(self.delimiter))
        draft.add_step(TemplateStep.LINE_END)

    def _fields_as_written(self, text: str) -> list[str]:
        """Return a line's fields with their quotes. Raise Irregular unless they are simply the header's."""
        start_of_field = f"(?:^|{re.escape(self.delimiter)})"
        quoted_or_plain = f'("[^"]*"|[^"{self.delimiter}]*)'
        fields: list[str] = re.findall(start_of_field + quoted_or_plain, text)
        if len(fields) != len(self.names) or self.delimiter.join(fields) != text:
            raise Irregular
        return fields


def _quotes_pair_up(start: int, end: int, is_record_alone: Callable[[int], bool]) -> bool:
    """Return whether the lines that `csv_record` took are truly one record.

    Two stray quotes on different lines are good CSV, but would swallow the records between them.
    `is_record_alone` says whether the line with some index would be a record by itself.
    """
    line_count = end - start
    if line_count == 0:
        return False
    if line_count == 1:
        return True
    swallowed_count = sum(map(is_record_alone, range(start, end)))
    return swallowed_count <= 1


def _value_at(lines: Lines, fields: list[str], position: int, spread_starts: Collection[int]) -> object:
    """Return the field at a position or, if a board is spread from there, the fields of all its cells."""
    if position in spread_starts:
        return fields[position : position + lines.syntax.cell_count]
    return fields[position]


def _table_under(header: TableHeader, head: Lines, columns: ColumnSettings) -> Table:
    """Return the layout of a table, with its columns chosen by their names and by the first records."""
    records = _first_records(header, head)

    def sample(position: int) -> list[object]:
        return [_value_at(head, fields, position, header.spread_starts) for fields in records]

    choice = choose_columns(columns, _names_to_choose_by(header, columns), head.notation, sample)
    used_positions = {field.position for field in choice.fields}
    return Table(header.delimiter, header.names, choice, used_positions.intersection(header.spread_starts))


def _names_to_choose_by(header: TableHeader, columns: ColumnSettings) -> list[str]:
    """Return the header's names. If none is known, spread boards get the names of a puzzle and a board."""
    names = list(header.names)
    names[0] = names[0].removeprefix("# ")  # NumPy writes a header as a comment
    if not columns.is_header(names):
        # The last is the one to check, and any before it is its puzzle.
        for position, name in zip(reversed(header.spread_starts), ("board", "puzzle"), strict=False):
            names[position] = name
    return names


def _first_records(header: TableHeader, head: Lines) -> list[list[str]]:
    """Return the fields of those among the first records that are no wider than the header, padded to it."""
    width = len(header.names)

    def is_record_alone(index: int) -> bool:
        # The column of the answers is not known yet, so a board in any will do.
        fields = head.bare(index).split(header.delimiter)
        return len(fields) == width and has_board(head.notation, fields)

    records: list[list[str]] = []
    start = header.line_index + 1
    while len(records) < limits.SAMPLED_RECORDS and start < len(head.raw):
        fields, end = csv_record(head, start, header.delimiter)
        if _quotes_pair_up(start, end, is_record_alone):
            records.append(fields)
            start = end
        else:
            start += 1
    narrow_records = [fields for fields in records if not any(fields[width:])]
    return [fields + [""] * (width - len(fields)) for fields in narrow_records]
