"""The three ways in which a text file holds boards: freely, as CSV with a header, or as JSON Lines."""

import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .. import limits
from ..errors import counted
from .block import Lines
from .columns import Columns
from .grids import Step, read_step
from .lines import Role
from .notation import Misfit
from .records import json_fault, read_record
from .values import has_board, is_board, try_value

# A quoted field may hold a whole grid. One that runs on for longer has lost its closing quote.
_LONGEST_RECORD = 1_000

csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))


class Layout:
    # The arguments of kernel.find_boards that describe a plain line, if the layout has such lines.
    plain: tuple[str, int, int, int] | None = None

    def read(self, lines: Lines, at: int) -> Step:
        raise NotImplementedError

    def borders(self, lines: Lines, at: int, end: int) -> int:
        """How many lines were skipped within a board."""
        return 0


@dataclass
class Free(Layout):
    has_pairs: bool

    def __post_init__(self) -> None:
        self.plain = ("", 2, 1, 0) if self.has_pairs else ("", 1, 0, -1)

    def read(self, lines: Lines, at: int) -> Step:
        return read_step(lines.notation, lines.line, at)

    def borders(self, lines: Lines, at: int, end: int) -> int:
        return sum(line.role is Role.BORDER for index in range(at, end) if (line := lines.line(index)))


@dataclass
class Table(Layout):
    delimiter: str
    names: list[str]
    answer: int
    puzzle: int | None

    def __post_init__(self) -> None:
        if self.answer != self.puzzle:
            self.plain = (
                self.delimiter,
                len(self.names),
                self.answer,
                -1 if self.puzzle is None else self.puzzle,
            )

    def read(self, lines: Lines, at: int) -> Step:
        text, width = lines.text(at) or "", len(self.names)
        try:
            fields, end = csv_record(lines, at, self.delimiter)
        except csv.Error:
            fields, end = [], at
        if (text.startswith("#") and self._is_comment(lines, text, fields)) or text.strip() == "```":
            return Step(at + 1)
        if end == at or (end > at + 1 and sum(self._is_record(lines, index) for index in range(at, end)) > 1):
            return Step(at + 1, Misfit("is on a line whose quotes do not pair up"))
        is_bare = not "".join(fields).strip() and not (width == 1 and '"' in text)
        is_rule = self.delimiter == "|" and set(text) <= set("|-: \r\n")  # in Markdown
        if is_bare or is_rule or fields == self.names:
            return Step(end)
        if "".join(fields[width:]).strip():
            return Step(
                end, Misfit(f"is on a line of {counted(len(fields), 'field')}; the header has {width}")
            )
        fields += [""] * width
        columns = (column for column in (self.answer, self.puzzle) if column is not None)
        return Step(end, *(try_value(lines.notation, fields[column]) for column in columns))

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
        return len(fields) == len(self.names) and is_board(lines.notation, fields[self.answer])


@dataclass
class JsonLines(Layout):
    columns: Columns
    # The keys that the first records have for the answer and the puzzle. Every record must have them.
    keys: Sequence[str]

    def read(self, lines: Lines, at: int) -> Step:
        text = lines.text(at) or ""
        if not text.strip():
            return Step(at + 1)
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as error:
            return Step(at + 1, Misfit(f"is not JSON: {json_fault(error)}"))
        return Step(at + 1, *read_record(lines.notation, value, self.columns, self.keys))


def csv_record(lines: Lines, at: int, delimiter: str) -> tuple[list[str], int]:
    def texts() -> Iterator[str]:
        for index in range(at, at + _LONGEST_RECORD):
            if (text := lines.text(index)) is None:
                return
            yield text.rstrip(" \r\n" if delimiter == "\t" else None) + "\n"

    reader = csv.reader(texts(), delimiter=delimiter, strict=True, skipinitialspace=True)
    return next(reader, []), at + reader.line_num
