"""A data set as CSV, TSV or a Markdown table: a header, then a record on each line."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from .. import limits
from ..boards.extract import is_chat
from ..boards.prompts import boards_within
from ..boards.values import has_board, is_board
from ..engine.patterns import PlainLine, TemplateStep
from ..errors import Misfit, counted
from .block import Lines
from .choice import Choice
from .choosing import choose_columns
from .columns import ColumnSettings
from .csv_records import csv_record, one_line_records, split_line, without_apostrophe
from .field import ColumnOf, Field, parsed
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
# A header whose names are all unknown is looked for on this many lines, and judged by as many records.
_LINES_FOR_UNKNOWN_HEADER = 5
# Text with no header may have a puzzle and its answer on a line.
_MOST_BOARDS_WITHOUT_HEADER = 2


def pieces(file: OpenFile) -> Iterator[Piece] | None:
    """Return the pieces of a text that has a header, or None if it has none."""
    header = find_header(file.head, file.columns)
    if header is None:
        _require_no_unknown_header(file.head, file.columns)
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

    def __post_init__(self) -> None:
        self.id_field = self.choice.id
        self.watch = self.choice.watch
        self.clue_fields = dict(self.choice.clues)

    @property
    def plain_line(self) -> PlainLine | None:
        is_spread = any(field.cells for field in self.choice.boards)
        if not self.choice.is_plain_but_for_clues or is_spread:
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
            return fields[field.position]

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
        raw = lines.raw
        texts = [raw[index].decode(errors="replace") for index in indexes]
        records = one_line_records(texts, self.delimiter)

        def column_of(field: Field) -> list[str]:
            position = field.position
            # An empty field at the end of a line may have been trimmed away.
            column = [fields[position] if position < len(fields) else "" for fields in records]
            return list(map(without_apostrophe, column)) if b"'" in lines.data else column

        return column_of

    def trace(self, draft: Draft, lines: Lines, start: int, end: int) -> None:
        if not self.choice.is_plain_but_for_clues:
            raise Irregular
        cell_count = lines.syntax.cell_count
        board_in_column: dict[int, int] = {}
        board_of_cell_in_column: dict[int, int] = {}
        for board, field in enumerate(self.choice.boards):
            if field.cells:
                positions = [cell.position for cell in field.cells]
                if positions != sorted(positions):  # the kernel takes the cells in the order of the text
                    raise Irregular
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


def _table_under(header: TableHeader, head: Lines, columns: ColumnSettings) -> Table:
    """Return the layout of a table, with its columns chosen by their names and by the first records."""
    records = _first_records(header, head, limits.SAMPLED_RECORDS)

    def sample(position: int) -> list[object]:
        return [fields[position] for fields in records]

    names = list(header.names)
    names[0] = names[0].removeprefix("# ")  # NumPy writes a header as a comment
    choice = choose_columns(columns, names, head.notation, sample)
    return Table(header.delimiter, header.names, choice)


def _require_no_unknown_header(head: Lines, columns: ColumnSettings) -> None:
    """Stop at a table that has no known column, and that cannot be read as plain text either."""
    for index in range(min(_LINES_FOR_UNKNOWN_HEADER, len(head.raw))):
        names, delimiter = split_line(head, index)
        if has_board(head.notation, names):
            return
        has_words = any(map(str.isalpha, "".join(names)))
        if len(names) < 2 or not has_words:
            continue
        records = _first_records(TableHeader(index, names, delimiter), head, _LINES_FOR_UNKNOWN_HEADER)
        unreadable_count = sum(_needs_named_columns(head, fields) for fields in records)
        if 2 * unreadable_count > len(records):
            raise columns.none_known(names)


def _needs_named_columns(head: Lines, fields: list[str]) -> bool:
    """Return whether a record has a board in one field, and also a chat or more boards than a pair has."""
    if not has_board(head.notation, fields):
        return False
    values = [parsed(field) for field in fields]
    boards = [board for value in values for board in boards_within(head.notation, value)]
    return len(boards) > _MOST_BOARDS_WITHOUT_HEADER or any(map(is_chat, values))


def _first_records(header: TableHeader, head: Lines, most: int) -> list[list[str]]:
    """Return the fields of those among the first records that are no wider than the header, padded to it."""
    width = len(header.names)

    def is_record_alone(index: int) -> bool:
        # The column of the answers is not known yet, so a board in any will do.
        fields = head.bare(index).split(header.delimiter)
        return len(fields) == width and has_board(head.notation, fields)

    records: list[list[str]] = []
    start = header.line_index + 1
    while len(records) < most and start < len(head.raw):
        fields, end = csv_record(head, start, header.delimiter)
        if _quotes_pair_up(start, end, is_record_alone):
            records.append(fields)
            start = end
        else:
            start += 1
    narrow_records = [fields for fields in records if not any(fields[width:])]
    return [fields + [""] * (width - len(fields)) for fields in narrow_records]
