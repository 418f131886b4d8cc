"""Gathers lines of text into boards: those on one line, and grids with a row on each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .notation import Misfit
from .recognisers import Line, Role
from .syntax import Cells, Syntax

# More empty lines and borders in a row than this end a grid.
_LONGEST_GAP = 8
# A square of rows that fit another ruleset is one malformed board, if it is no larger than this.
_LARGEST_FOREIGN_GRID = 36


class Rows(list[Cells]):
    """A board that was written as a grid."""


# A board as it stands in the text, or why some lines are none.
Written = Cells | Rows | Misfit


class Step(NamedTuple):
    """What some lines hold. Without an answer, they are skipped."""

    end: int
    answer: Written | None = None
    puzzle: Written | None = None


class _Row(NamedTuple):
    line: int
    cells: Cells
    follows_gap: bool
    is_trimmed: bool

    @property
    def is_bare(self) -> bool:
        """Only separators: an empty row, or a spreadsheet's spacer."""
        return not any(self.cells)

    @property
    def is_dashes(self) -> bool:
        """An empty row, or a border."""
        text = "".join(self.cells)
        return text[:1] == "-" and not text.strip("-")


def read_step(syntax: Syntax, line_at: Callable[[int], Line | None], at: int) -> Step:
    """Read the board that starts on line `at`. `line_at` gives None past the end of the text."""
    line = line_at(at)
    assert line is not None
    if line.role is Role.ROW:
        return _Grid(syntax, line_at, at).read()
    if line.role is not Role.BOARDS:
        return Step(at + 1)
    if len(line.parts) > 2:
        return Step(at + 1, Misfit(f"is one of {len(line.parts)} on its line; at most two may share one"))
    return Step(at + 1, *reversed(line.parts))


def _may_start_a_column_later(rows: Sequence[_Row]) -> bool:
    """Whether the empty fields after these rows may be cells, and the first a margin or a row number."""
    if not all(row.is_trimmed for row in rows) or all(all(row.cells) for row in rows):
        return False
    numbers = list(map(str, range(len(rows) + 1)))
    return [row.cells[0] for row in rows] in ([""] * len(rows), numbers[1:], numbers[:-1])


class _Grid:
    """Finds where a grid ends from the rows that follow, so that no verdict is on rows out of step."""

    def __init__(self, syntax: Syntax, line_at: Callable[[int], Line | None], at: int) -> None:
        self.syntax = syntax
        self.line_at = line_at
        self.at = at
        self.height = syntax.geometry.shape[0]
        self.sizes = syntax.row_sizes
        self.rows = self._look_ahead(3 * self.height)

    def read(self) -> Step:
        self._drop_dashed_borders()
        rows, height = self.rows, self.height
        if rows[0].line > self.at:
            return Step(self.at + 1)
        if rows[0].is_bare and (step := self._settle_bare_rows()):
            return step
        if len(rows[0].cells) not in self.sizes and (step := self._settle_misfit_rows()):
            return step

        count = min(height, len(rows))
        if not self._ends_at(count):
            gaps = [index for index in range(1, count) if rows[index].follows_gap]
            surplus = next((more for more in range(1, (height + 1) // 2) if self._ends_at(count + more)), 0)
            if surplus and all(len(row.cells) in self.sizes for row in rows[count : count + surplus]):
                count += surplus if not gaps or len(rows) < 2 * height - 1 else gaps[-1] - count
            elif gaps:
                count = gaps[-1]
        if count < height and all(row.is_dashes or row.is_bare for row in rows[:count]):
            return Step(self.at + 1)
        return self._take(count)

    def _look_ahead(self, most: int) -> list[_Row]:
        rows: list[_Row] = []
        index = expected = self.at
        while len(rows) < most and index - expected <= _LONGEST_GAP and (line := self.line_at(index)):
            if line.role is Role.ROW:
                rows.append(_Row(index, line.parts[0], index > expected, line.is_trimmed))
                expected = index + 1
            elif line.role not in (Role.EMPTY, Role.BORDER):
                break
            index += 1
        return rows

    def _ends_at(self, count: int, rows: Sequence[_Row] | None = None) -> bool:
        rows = self.rows if rows is None else rows
        if count >= len(rows):
            return count == len(rows)
        return rows[count].follows_gap or rows[count].is_bare

    def _take(self, count: int) -> Step:
        rows = self.rows[:count]
        cells = [row.cells for row in rows]
        if count == 1 and len(cells[0]) not in self.sizes:
            return Step(rows[0].line + 1, cells[0])
        if count == self.height and _may_start_a_column_later(rows):
            fault = "could start in the first column or in the second; remove the spare columns around it"
            return Step(rows[-1].line + 1, Misfit(fault))
        return Step(rows[-1].line + 1, Rows(cells))

    def _drop_dashed_borders(self) -> None:
        """In a grid with no other dash, lines of dashes are borders if it is whole or has other blanks."""
        if not any(row.is_dashes for row in self.rows[: self.height + 1]):
            return
        before = [self.rows[0], *self.rows]
        firm = [
            row._replace(follows_gap=row.follows_gap or previous.is_dashes)
            for previous, row in zip(before, self.rows, strict=False)
            if not row.is_dashes
        ]
        marks = {cell for row in firm[: self.height] for cell in row.cells}
        has_other_blanks = not marks.isdisjoint(self.syntax.alphabet.blanks)
        if firm and "-" not in marks and (has_other_blanks or self._ends_at(self.height, firm)):
            self.rows = firm

    def _settle_bare_rows(self) -> Step | None:
        """Bare separators above a grid are its empty top rows, or spacers. Where it ends tells which."""
        rows, height = self.rows, self.height
        bare = next((index for index, row in enumerate(rows) if not row.is_bare), len(rows))
        if bare == len(rows) < 3 * height:
            return Step(rows[-1].line + 1)
        if bare >= height:
            return Step(rows[bare - height].line + 1)
        spacers = [count for count in range(bare + 1) if self._ends_at(count + height)]
        if len(spacers) > 1:
            fault = "has rows of bare separators both above and below it; mark a blank in each that is a row"
            return Step(rows[spacers[-1] + height - 1].line + 1, Misfit(fault))
        return Step(rows[spacers[0] - 1].line + 1) if spacers and spacers[0] else None

    def _settle_misfit_rows(self) -> Step | None:
        """A line of the wrong length starts a faulty grid, or a grid of another size, or stands alone."""
        width, height = len(self.rows[0].cells), self.height
        fits = [len(row.cells) in self.sizes for row in self.rows[: height + 1]]
        if any(fits[:height]):
            is_above_a_grid = all(fits[1:]) and self._ends_at(height + 1) and not self._ends_at(height)
            return self._take(1) if is_above_a_grid else None
        if 1 < width <= _LARGEST_FOREIGN_GRID:
            if len(self.rows) == 3 * height < width:
                self.rows = self._look_ahead(width)
            if [len(row.cells) for row in self.rows[:width]] == [width] * width:
                return self._take(width)
        is_one_grid = self._ends_at(height) and width < 2 * max(self.sizes) + 2
        return self._take(height if is_one_grid else 1)
