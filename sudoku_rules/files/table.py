"""A data set as CSV, TSV or a Markdown table: a header, then a record on each line."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from .. import limits
from ..boards.recognisers import Line, Role
from ..boards.values import has_board, is_board
from ..engine.patterns import PlainLine, TemplateStep
from ..errors import Misfit, counted
from .block import LONGEST_PREAMBLE, Lines
from .choice import Choice, as_id
from .column_names import PUZZLE_NAMES, folded
from .columns import Columns
from .csv_records import csv_record, one_line_records, split_line, without_apostrophe
from .field import Field
from .own_rules import require_no_variant_in
from .pieces import Piece
from .records import Id, Record
from .source import OpenFile
from .templates import Draft, Irregular
from .text_blocks import Layout, Read, text_blocks

_DIGITS = re.compile("[0-9]{1,6}")


def pieces(source: OpenFile) -> Iterator[Piece] | None:
    lines, columns = source.head, source.columns
    widest: list[str] = []
    rows = 0
    for at in range(LONGEST_PREAMBLE):
        line = lines.line(at)
        if line is None or (line.role is Role.BOARDS and _is_sound(lines, line)):
            break
        names, delimiter = split_line(lines, at)
        spans = _cell_columns(lines, at, names, delimiter)
        if spans or (columns.is_header(names) and not _is_title(lines, at, names, columns)):
            if columns.minds_own_rules:
                require_no_variant_in(map(lines.bare, range(at)))
            return text_blocks(source, _table(lines, at, names, delimiter, columns, spans), at + 1)
        # What stands above a header is skipped, so it must not be a board.
        rows += line.role is Role.ROW and any(line.parts[0])
        if (rows > 2 or line.role is Role.BOARDS) and not columns.are_named:
            break
        widest = max(widest, names, key=len) if line.role is Role.HEADING else widest
    if columns.are_named:
        raise columns.missing(widest)
    return None


def _is_sound(lines: Lines, line: Line) -> bool:
    """A header that numbers its columns from 0 is as long as a board, but is none."""
    syntax = lines.syntax
    return any(
        syntax.fits(cells) and (isinstance(cells, str) or syntax.is_mostly_known(cells))
        for cells in line.parts
    )


@dataclass
class Table(Layout):
    """A record on each line below a header, or on several lines if a field is quoted."""

    delimiter: str
    names: list[str]
    choice: Choice
    spans: Collection[int]  # the positions from which a board has a column for each cell

    def __post_init__(self) -> None:
        answer, puzzle = self.choice.answer, self.choice.puzzle
        self.watch = self.choice.watch
        if self.choice.is_plain and not self.spans:
            self.plain = PlainLine(
                self.delimiter, len(self.names), answer.position, puzzle.position if puzzle else -1
            )

    def read(self, lines: Lines, at: int) -> Read:
        text, width = lines.text(at) or "", len(self.names)
        fields, end = csv_record(lines, at, self.delimiter)
        if (text.startswith("#") and self._is_comment(lines, text, fields)) or text.strip() == "```":
            return at + 1, None
        if end == at or (end > at + 1 and sum(self._is_record(lines, index) for index in range(at, end)) > 1):
            return at + 1, Record(at + 1, Misfit("is on a line whose quotes do not pair up"))
        is_bare = not "".join(fields).strip() and not (width == 1 and '"' in text)
        is_rule = self.delimiter == "|" and set(text) <= set("|-: \r\n")  # in Markdown
        if is_bare or is_rule or fields == self.names:
            return end, None
        if "".join(fields[width:]).strip():
            return end, Record(
                at + 1, Misfit(f"is on a line of {counted(len(fields), 'field')}; the header has {width}")
            )
        fields += [""] * width

        def column(field: Field) -> object:
            start = field.position
            return fields[start : start + lines.syntax.cells] if start in self.spans else fields[start]

        return end, self.choice.record(at + 1, column)

    def ids_at(self, lines: Lines, indexes: Sequence[int]) -> Sequence[Id]:
        if not (field := self.choice.id):
            return super().ids_at(lines, indexes)
        return [as_id(field.within(value)) for value in self.columns_at(lines, indexes)(field)]

    def columns_at(self, lines: Lines, indexes: Sequence[int]) -> Callable[[Field], Sequence[object]]:
        texts = (lines.raw[index].decode(errors="replace") for index in indexes)
        records = one_line_records(texts, self.delimiter)
        # An empty field at the end of a line may have been trimmed away.
        return lambda field: [
            without_apostrophe("".join(each[field.position : field.position + 1])) for each in records
        ]

    def trace(self, draft: Draft, lines: Lines, at: int, end: int) -> None:
        text, cells = lines.bare(at), lines.syntax.cells
        fields = re.findall(f'(?:^|{re.escape(self.delimiter)})("[^"]*"|[^"{self.delimiter}]*)', text)
        if not self.choice.is_plain or len(fields) != len(self.names) or self.delimiter.join(fields) != text:
            raise Irregular
        boards = {field.position: board for board, field in enumerate(self.choice.boards)}
        columns = {
            start + cell: boards[start] for start in self.spans if start in boards for cell in range(cells)
        }
        for position, field in enumerate(fields):
            draft.text(self.delimiter * bool(position))
            if position in columns:
                draft.add_cells(columns[position], field, 1)
            elif position in boards:
                quote = '"' * field.startswith('"')
                draft.text(quote)
                draft.add_cells(boards[position], field.strip('"'), cells)
                draft.text(quote)
            else:
                draft.add(TemplateStep.FIELD, ord(self.delimiter))
        draft.add(TemplateStep.LINE_END)

    def _is_comment(self, lines: Lines, text: str, fields: list[str]) -> bool:
        """`#12` may be an id, and `#N/A` an answer."""
        if text[1:2].isspace():
            return len(fields) != len(self.names) or len(fields) == 1
        return not (
            len(fields) == len(self.names) or text[1:2].isdigit() or has_board(lines.notation, fields)
        )

    def _is_record(self, lines: Lines, index: int) -> bool:
        """Whether a line would be a record by itself. Stray quotes must not swallow such lines."""
        fields = (lines.text(index) or "").split(self.delimiter)
        return len(fields) == len(self.names) and is_board(
            lines.notation, fields[self.choice.answer.position]
        )


def _cell_columns(lines: Lines, at: int, names: list[str], delimiter: str) -> list[int]:
    """Where a header has a board's worth of names that count up, such as c0 to c80 or r1c1 to r9c9."""
    cells, starts, position = lines.syntax.cells, [], 0
    if cells < 16 or len(names) < cells or len(csv_record(lines, at + 1, delimiter)[0]) != len(names):
        return []
    for pattern, group in groupby(names, lambda name: _DIGITS.sub("0", name)):
        run = list(group)
        numbers = [tuple(map(int, _DIGITS.findall(name))) for name in run]
        if (
            "0" in pattern
            and len(run) == cells
            and sorted(set(numbers)) == numbers
            and not lines.syntax.all_known(run)
        ):
            starts.append(position)
        position += len(run)
    return starts if len(starts) < 3 else []


def _table(
    lines: Lines, at: int, names: list[str], delimiter: str, columns: Columns, spans: list[int]
) -> Table:
    records = _first_records(lines, at + 1, delimiter, len(names))
    known = [names[0].removeprefix("# "), *names[1:]]  # NumPy writes a header as a comment
    if not columns.is_header(known):
        for start, name in zip(reversed(spans), ("board", "puzzle"), strict=False):
            known[start] = name

    def sample(position: int) -> list[object]:
        if position in spans:
            return [record[position : position + lines.syntax.cells] for record in records]
        return [record[position] for record in records]

    choice = columns.choose(known, lines.notation, sample)
    used = {field.position for field in choice.fields}
    return Table(delimiter, names, choice, used.intersection(spans))


def _first_records(lines: Lines, at: int, delimiter: str, width: int) -> list[list[str]]:
    """The fields of those among the first records that are no wider than the header."""
    records: list[list[str]] = []
    while len(records) < limits.SAMPLED_RECORDS and at < len(lines.raw):
        fields, end = csv_record(lines, at, delimiter)
        own_fields = (lines.bare(index).split(delimiter) for index in range(at, end))
        swallowed = (each for each in own_fields if len(each) == width and has_board(lines.notation, each))
        if end == at or (end > at + 1 and len(list(swallowed)) > 1):
            at += 1  # its quotes do not pair up
        else:
            records.append(fields)
            at = end
    return [fields + [""] * (width - len(fields)) for fields in records if not any(fields[width:])]


def _is_title(lines: Lines, at: int, names: list[str], columns: Columns) -> bool:
    """`Puzzle` is a title and no header if a grid or another header follows, or boards that are not alone.

    In doubt it is a header, because under a header no line is skipped.
    """
    words = list(filter(None, map(str.strip, names)))
    rows, has_met_board = 0, False
    for index in range(at + 1, at + LONGEST_PREAMBLE):
        line, text = lines.line(index), lines.text(index) or ""
        if line is None or text.count('"') % 2:  # a grid in a quoted field belongs to a table
            return False
        rows += _is_grid_row(lines, line) and not has_met_board
        if rows > 1:
            return not columns.are_named  # whoever names a column has said that there is a header
        if line.role is Role.HEADING and len(words) == 1:
            others = split_line(lines, index)[0]
            if others != names and columns.is_header(others):
                return True
        if line.role is Role.BOARDS:
            if len(names) > 1 or has_met_board:
                return False
            if len(line.parts) > 1 or (line.extras and folded(words[0]) in PUZZLE_NAMES):
                return True
            has_met_board = True
    return False


def _is_grid_row(lines: Lines, line: Line) -> bool:
    sizes = lines.syntax.row_sizes
    return line.role is Role.ROW and any(line.parts[0]) and len(line.parts[0]) in sizes
