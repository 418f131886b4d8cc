"""Gathers lines of text into boards: those on one line, and grids with a row on each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from ..errors import Misfit, counted
from .labels import Row, are_counting, are_out_of_order, less_first_column
from .reading import Aside
from .recognisers import Line, Role, WithDeletions
from .syntax import Cells, Rows, Syntax

# More empty lines and borders in a row than this end a grid.
_LONGEST_GAP = 8
# A square of rows that fit another ruleset is one malformed board, if it is no larger than this.
_LARGEST_FOREIGN_GRID = 36


# A board as it stands in the text, or why some lines are none.
Written = Cells | Rows | WithDeletions | Misfit


class Stretch(NamedTuple):
    """What some lines hold. Without an answer, they are skipped."""

    end: int
    answer: Written | None = None
    puzzle: Written | None = None


def read_step(syntax: Syntax, line_at: Callable[[int], Line | None], at: int) -> Stretch:
    """Read the board that starts on line `at`. `line_at` gives None past the end of the text."""
    line = line_at(at)
    assert line is not None
    if line.role is Role.ROW:
        return _Grid(syntax, line_at, at).read()
    if line.role is Role.HEADING and line.parts:
        return (
            _strange_grid(syntax, line_at, at)
            if len(line.parts[0]) > 1
            else _column_of_cells(syntax, line_at, at)
        )
    if line.role is not Role.BOARDS:
        return Stretch(at + 1)
    if len(line.parts) > 2:
        return Stretch(at + 1, Misfit(f"is one of {len(line.parts)} on its line; at most two may share one"))
    return Stretch(at + 1, *reversed(line.boards))


def _following(line_at: Callable[[int], Line | None], at: int) -> Iterator[tuple[int, Line]]:
    """The lines from `at` that are neither empty nor borders, until a long gap."""
    index = expected = at
    while index - expected <= _LONGEST_GAP and (line := line_at(index)):
        if line.role not in (Role.EMPTY, Role.BORDER):
            yield index, line
            expected = index + 1
        index += 1


def _strange_grid(syntax: Syntax, line_at: Callable[[int], Line | None], at: int) -> Stretch:
    """A grid in another alphabet is a malformed board, and not so many headings."""
    height = syntax.geometry.shape[0]
    rows, strange, end = Rows(), 0, at
    for index, line in islice(_following(line_at, at), height):
        if not line.parts or len(line.parts[0]) not in syntax.row_sizes:
            break
        rows.append(line.parts[0])
        strange, end = strange + (line.role is Role.HEADING), index + 1
    is_one_alphabet = len({cell for cells in rows for cell in cells}) <= len(syntax.alphabet) + 2
    return Stretch(end, rows) if len(rows) == height and strange > 2 and is_one_alphabet else Stretch(at + 1)


def _column_of_cells(syntax: Syntax, line_at: Callable[[int], Line | None], at: int) -> Stretch:
    """A board with each cell on a line of its own."""
    lone = takewhile(
        lambda found: found[1].role is Role.HEADING and list(map(len, found[1].parts)) == [1],
        _following(line_at, at),
    )
    found = list(islice(lone, 2 * syntax.cells))
    if len(found) == 2 * syntax.cells:
        del found[syntax.cells :]
    cells = [line.parts[0][0] for _, line in found]
    return Stretch(found[-1][0] + 1, cells if 2 * len(cells) >= max(syntax.cells, 6) else None)


def _may_start_a_column_later(rows: Sequence[Row]) -> bool:
    """Whether the empty fields after these rows may be cells, and the first a margin or a row number."""
    if not all(row.line.is_trimmed for row in rows) or all(all(row.cells) for row in rows):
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

    def read(self) -> Stretch:
        self._drop_dashed_borders()
        rows, height = self.rows, self.height
        if rows[0].number > self.at:
            return Stretch(self.at + 1)
        if step := self._settle_labels():
            return step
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
        if count < height and all(row.may_be_border or row.is_bare for row in rows[:count]):
            return Stretch(self.at + 1)
        return self._take(count)

    def _look_ahead(self, most: int) -> list[Row]:
        rows: list[Row] = []
        for index, line in islice(_following(self.line_at, self.at), most):
            if line.role is not Role.ROW:
                break
            rows.append(Row(index, line, index > (rows[-1].number + 1 if rows else index)))
        return rows

    def _ends_at(self, count: int, rows: Sequence[Row] | None = None) -> bool:
        rows = self.rows if rows is None else rows
        if count >= len(rows):
            return count == len(rows)
        starts_a_list = rows[count].is_labelled and count > 1 and not rows[count - 1].is_labelled
        return rows[count].follows_gap or rows[count].is_bare or starts_a_list

    def _take(self, count: int) -> Stretch:
        rows = self.rows[:count]
        cells = [row.cells for row in rows]
        if count == 1 and len(cells[0]) not in self.sizes:
            return Stretch(rows[0].number + 1, cells[0])
        if count == self.height and _may_start_a_column_later(rows):
            fault = "could start in the first column or in the second; remove the spare columns around it"
            return Stretch(rows[-1].number + 1, Misfit(fault))
        return Stretch(rows[-1].number + 1, self._fault_in(rows) or Rows(cells))

    def _fault_in(self, rows: Sequence[Row]) -> Misfit | None:
        if any(row.is_column_or_box for row in rows):
            return Aside("is listed by columns or boxes; write it row by row")
        if len(rows) != self.height:
            return None
        if are_out_of_order(self.syntax, rows):
            return Misfit("has rows whose numbers are not in order")
        spacers = [row for row in rows if row.is_bare and not row.may_be_border]
        if spacers and len(rows) > 2 and all(all(row.cells) for row in rows if not row.is_bare):
            left = counted(len(rows) - len(spacers), "row")
            return Misfit(
                f"has an empty row that may be a spacer, which would leave {left}; mark a blank in it"
            )
        return None

    def _settle_labels(self) -> Stretch | None:
        """Takes off labels above and before the rows, and skips a sentence that merely lists symbols."""
        rows, height, first = self.rows, self.height, self.rows[0]
        is_above_a_grid = self._ends_at(height + 1) and not self._ends_at(height)
        if first.is_in_a_sentence and height > 1 and (is_above_a_grid or self._ends_at(1)):
            return None if rows[1:2] and rows[1].is_in_a_sentence else Stretch(self.at + 1)
        has_corner = len(first.cells) > 1 and not first.cells[0]
        has_header = height > 2 and are_counting(self.syntax, first.cells[has_corner:])
        for top in (1, 0) if has_header else (0,):
            body = rows[top : top + height]
            grid = less_first_column(self.syntax, body, has_corner and bool(top))
            if grid and self._ends_at(top + height):
                return Stretch(body[-1].number + 1, grid)
        if (
            has_header
            and is_above_a_grid
            and (rows[1].follows_gap or rows[1].is_labelled > first.is_labelled)
        ):
            return Stretch(self.at + 1)
        return None

    def _drop_dashed_borders(self) -> None:
        """In a grid with no other dash, lines of dashes are borders if it is whole or has other blanks."""
        if not any(row.may_be_border for row in self.rows[: self.height + 1]):
            return
        before = [self.rows[0], *self.rows]
        firm = [
            row._replace(follows_gap=row.follows_gap or previous.may_be_border)
            for previous, row in zip(before, self.rows, strict=False)
            if not row.may_be_border
        ]
        marks = {cell for row in firm[: self.height] for cell in row.cells}
        has_other_blanks = not marks.isdisjoint(self.syntax.alphabet.blanks)
        is_used = any(("" if row.is_bare else "-") in marks for row in self.rows if row.may_be_border)
        top = bool(firm) and are_counting(self.syntax, firm[0].cells) and not self._ends_at(self.height, firm)
        if firm and not is_used and (has_other_blanks or self._ends_at(top + self.height, firm)):
            self.rows = firm

    def _settle_bare_rows(self) -> Stretch | None:
        """Bare separators above a grid are its empty top rows, or spacers. Where it ends tells which."""
        rows, height = self.rows, self.height
        bare = next((index for index, row in enumerate(rows) if not row.is_bare), len(rows))
        if bare == len(rows) < 3 * height:
            return Stretch(rows[-1].number + 1)
        if bare >= height:
            return Stretch(rows[bare - height].number + 1)
        spacers = [count for count in range(bare + 1) if self._ends_at(count + height)]
        if len(spacers) > 1:
            fault = "has rows of bare separators both above and below it; mark a blank in each that is a row"
            return Stretch(rows[spacers[-1] + height - 1].number + 1, Misfit(fault))
        return Stretch(rows[spacers[0] - 1].number + 1) if spacers and spacers[0] else None

    def _settle_misfit_rows(self) -> Stretch | None:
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
