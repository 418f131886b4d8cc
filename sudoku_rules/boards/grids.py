"""Gathers lines of text into boards: those on one line, and grids with a row on each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..errors import Misfit, counted
from .labels import FEWEST_LABELLED_ROWS, Row, are_counting, are_out_of_order, count_up, less_first_column
from .reading import Aside
from .recognisers import Line, Role, WithDeletions
from .syntax import Items, Rows, Syntax

# More empty lines and borders in a row than this end a grid.
_LONGEST_GAP = 8
# To find where a grid ends, this many grids' worth of rows are looked at.
_GRIDS_AHEAD = 3
# A square of rows that fit another ruleset is one malformed board, if it is no larger than this.
_LARGEST_FOREIGN_GRID = 36
# One or two lines of unknown words may be headings. This many may be rows in another alphabet.
_FEWEST_STRANGE_ROWS = 3
# A grid in another alphabet may have this many different words beyond its symbols, for its blanks.
_MOST_BLANK_MARKS = 2
# Fewer lone numbers than this, each on its line, are headings, however small the board.
_FEWEST_LONE_CELLS = 3
# A lower grid has no room for a spacer between its rows.
_FEWEST_ROWS_WITH_A_SPACER = 3

# A board as it stands in the text, or why some lines are none.
Written = Items | Rows | WithDeletions | Misfit
# Returns the line of a text that has some index, or None past the end.
LineAt = Callable[[int], Line | None]


class Stretch(NamedTuple):
    """What some lines hold. Without an answer, they are skipped."""

    end: int  # the index of the line after them
    answer: Written | None = None
    puzzle: Written | None = None


def line_finder(lines: Sequence[Line]) -> LineAt:
    """Return the `line_at` that `read_stretch` needs, for lines that have all been read."""

    def line_at(index: int) -> Line | None:
        return lines[index] if index < len(lines) else None

    return line_at


def read_stretch(syntax: Syntax, line_at: LineAt, start: int) -> Stretch:
    """Read the board that starts on the line with that index, or else skip one line or more."""
    line = line_at(start)
    assert line is not None
    if line.role is Role.ROW:
        return _GridReader(syntax, line_at, start).read()
    if line.role is Role.BOARDS:
        return _boards_on_one_line(line, start)
    if line.role is Role.HEADING and line.parts:
        if len(line.parts[0]) > 1:
            return _strange_grid(syntax, line_at, start)
        return _column_of_cells(syntax, line_at, start)
    return Stretch(start + 1)


def _boards_on_one_line(line: Line, start: int) -> Stretch:
    end = start + 1
    match line.boards:
        case []:
            return Stretch(end)
        case [answer]:
            return Stretch(end, answer)
        case [puzzle, answer]:
            return Stretch(end, answer, puzzle)
        case boards:
            return Stretch(end, Misfit(f"is one of {len(boards)} on its line; at most two may share one"))


def _lines_from(line_at: LineAt, start: int) -> Iterator[tuple[int, Line]]:
    """Yield each line that is neither empty nor a border, with its index, until a long gap."""
    index = start
    gap_length = 0
    while gap_length <= _LONGEST_GAP:
        line = line_at(index)
        if line is None:
            return
        if line.role in (Role.EMPTY, Role.BORDER):
            gap_length += 1
        else:
            gap_length = 0
            yield index, line
        index += 1


def _strange_grid(syntax: Syntax, line_at: LineAt, start: int) -> Stretch:
    """Read a grid in another alphabet, which is a malformed board and not so many headings."""
    height, _ = syntax.geometry.shape
    rows = Rows()
    strange_count = 0
    end = start
    for index, line in islice(_lines_from(line_at, start), height):
        if not line.parts or len(line.parts[0]) not in syntax.row_sizes:
            break
        rows.append(line.parts[0])
        if line.role is Role.HEADING:
            strange_count += 1
        end = index + 1
    different_words = {word for cells in rows for word in cells}
    is_one_alphabet = len(different_words) <= len(syntax.alphabet) + _MOST_BLANK_MARKS
    if len(rows) == height and strange_count >= _FEWEST_STRANGE_ROWS and is_one_alphabet:
        return Stretch(end, rows)
    return Stretch(start + 1)


def _column_of_cells(syntax: Syntax, line_at: LineAt, start: int) -> Stretch:
    """Read a board with each cell on a line of its own."""
    two_boards = 2 * syntax.cell_count
    words = []
    line_indexes = []
    for index, line in islice(_lines_from(line_at, start), two_boards):
        is_lone_cell = line.role is Role.HEADING and len(line.parts) == 1 and len(line.parts[0]) == 1
        if not is_lone_cell:
            break
        words.append(line.parts[0][0])
        line_indexes.append(index)
    # Cells beyond the first board's are too many for it, unless they make a whole second board.
    count = syntax.cell_count if len(words) == two_boards else len(words)
    end = line_indexes[count - 1] + 1
    if count >= _FEWEST_LONE_CELLS and syntax.is_half_a_board(count):
        return Stretch(end, words[:count])
    return Stretch(end)


def _ends_after(rows: Sequence[Row], count: int) -> bool:
    """Return whether a grid could end after that many of the rows: they run out, or there is a break."""
    if count >= len(rows):
        return count == len(rows)
    following = rows[count]
    if following.follows_gap or following.is_bare:
        return True
    # Where labels begin, so does another list of rows. A single row above them may be their header.
    return count > 1 and following.is_labelled and not rows[count - 1].is_labelled


def _may_start_a_column_later(rows: Sequence[Row]) -> bool:
    """Return whether the empty fields after these rows may be cells, and the first a margin or a number."""
    if not all(row.line.is_trimmed for row in rows):
        return False
    has_empty_fields_for_blanks = not all(all(row.cells) for row in rows)
    if not has_empty_fields_for_blanks:
        return False
    first_column = [row.cells[0] for row in rows]
    return not any(first_column) or count_up(first_column)


def _less_possible_borders(rows: Sequence[Row]) -> list[Row]:
    """Return the rows that cannot be borders, with a gap wherever one that can was left out."""
    kept = []
    follows_border = False
    for row in rows:
        if not row.may_be_border:
            kept.append(row._replace(follows_gap=row.follows_gap or follows_border))
        follows_border = row.may_be_border
    return kept


class _GridReader:
    """Finds where a grid ends from the rows that follow, so that no verdict is on rows out of step.

    Each `_settle_…` method deals with one odd way for a grid to start. It returns what the first lines
    hold, or None if they are to be read as any other grid is.
    """

    def __init__(self, syntax: Syntax, line_at: LineAt, start: int) -> None:
        self.syntax = syntax
        self.line_at = line_at
        self.start = start
        self.height, _ = syntax.geometry.shape
        self.most_rows = _GRIDS_AHEAD * self.height
        self.rows = self._less_dashed_borders(self._look_ahead(self.most_rows))

    def read(self) -> Stretch:
        """Return the grid that starts on the first line, or else the lines to skip."""
        first = self.rows[0]
        starts_with_a_border = first.line_index > self.start
        if starts_with_a_border:
            return self._skip_line()
        if stretch := self._settle_labels():
            return stretch
        if first.is_bare and (stretch := self._settle_bare_rows()):
            return stretch
        if not self._fits(first) and (stretch := self._settle_misfit_rows()):
            return stretch

        count = self._row_count()
        if count < self.height and all(row.may_be_border or row.is_bare for row in self.rows[:count]):
            return self._skip_line()
        return self._take(count)

    # The rows ahead

    def _look_ahead(self, most: int) -> list[Row]:
        """Return up to that many rows, as far as the first line that is something else."""
        rows = []
        next_index = self.start
        for index, line in islice(_lines_from(self.line_at, self.start), most):
            if line.role is not Role.ROW:
                break
            follows_gap = index > next_index
            rows.append(Row(index, line, follows_gap))
            next_index = index + 1
        return rows

    def _less_dashed_borders(self, rows: list[Row]) -> list[Row]:
        """Return the rows less those of dashes or bars, unless they may be rows of blanks.

        They are borders if no other row has such blanks, and the grid has other blanks or is whole as it is.
        """
        height = self.height
        if not any(row.may_be_border for row in rows[: height + 1]):
            return rows
        sure_rows = _less_possible_borders(rows)
        if not sure_rows:
            return rows
        words = {word for row in sure_rows[:height] for word in row.cells}
        doubtful_blanks = {"" if row.is_bare else "-" for row in rows if row.may_be_border}
        if not words.isdisjoint(doubtful_blanks):
            return rows
        has_other_blanks = not words.isdisjoint(self.syntax.alphabet.blanks)
        is_whole = _ends_after(sure_rows, height)
        has_header = are_counting(self.syntax, sure_rows[0].cells)
        is_whole_under_header = has_header and _ends_after(sure_rows, height + 1)
        if has_other_blanks or is_whole or is_whole_under_header:
            return sure_rows
        return rows

    def _fits(self, row: Row) -> bool:
        return len(row.cells) in self.syntax.row_sizes

    def _first_is_above_a_grid(self) -> bool:
        """Return whether the rows end where a grid would only if the first is no part of it."""
        return _ends_after(self.rows, self.height + 1) and not _ends_after(self.rows, self.height)

    # Odd starts

    def _settle_labels(self) -> Stretch | None:
        """Take off labels above and before the rows, or skip a sentence that merely lists symbols."""
        rows = self.rows
        first = rows[0]
        if self._first_may_be_prose():
            next_is_alike = len(rows) > 1 and rows[1].is_in_a_sentence
            return None if next_is_alike else self._skip_line()

        has_corner = len(first.cells) > 1 and not first.cells[0]
        column_labels = first.cells[1:] if has_corner else first.cells
        has_header = self.height >= FEWEST_LABELLED_ROWS and are_counting(self.syntax, column_labels)
        if has_header and (stretch := self._grid_with_row_labels(top=1, has_corner=has_corner)):
            return stretch
        if stretch := self._grid_with_row_labels(top=0, has_corner=False):
            return stretch

        if has_header and self._first_is_above_a_grid():
            second = rows[1]
            labels_start_below = second.is_labelled and not first.is_labelled
            if second.follows_gap or labels_start_below:
                return self._skip_line()
        return None

    def _first_may_be_prose(self) -> bool:
        """Return whether the first row is in a sentence, and stands alone or above a whole grid."""
        if self.height == 1 or not self.rows[0].is_in_a_sentence:
            return False
        return self._first_is_above_a_grid() or _ends_after(self.rows, 1)

    def _grid_with_row_labels(self, *, top: int, has_corner: bool) -> Stretch | None:
        """Return the grid that starts `top` rows down, if its first column is labels and it ends in step."""
        bottom = top + self.height
        body = self.rows[top:bottom]
        grid = less_first_column(self.syntax, body, has_corner=has_corner)
        if grid and _ends_after(self.rows, bottom):
            return Stretch(body[-1].end, grid)
        return None

    def _settle_bare_rows(self) -> Stretch | None:
        """Skip the bare rows above a grid that are spacers. Where it ends tells them from its empty rows."""
        rows = self.rows
        height = self.height
        bare_count = next((index for index, row in enumerate(rows) if not row.is_bare), len(rows))
        sees_all_rows = len(rows) < self.most_rows
        if bare_count == len(rows) and sees_all_rows:
            return self._skip_rows(bare_count)
        if bare_count >= height:
            # A grid has something in one row at least, so only the last `height - 1` can be part of it.
            return self._skip_rows(bare_count - (height - 1))

        spacer_counts = [count for count in range(bare_count + 1) if _ends_after(rows, count + height)]
        if len(spacer_counts) > 1:
            lowest_row = rows[spacer_counts[-1] + height - 1]
            fault = "has rows of bare separators both above and below it; mark a blank in each that is a row"
            return Stretch(lowest_row.end, Misfit(fault))
        if spacer_counts and spacer_counts[0] > 0:
            return self._skip_rows(spacer_counts[0])
        return None

    def _settle_misfit_rows(self) -> Stretch | None:
        """Deal with a first row of the wrong length: it stands alone, or starts a faulty or foreign grid."""
        height = self.height
        if any(map(self._fits, self.rows[:height])):
            rest_fit = all(map(self._fits, self.rows[1 : height + 1]))
            if rest_fit and self._first_is_above_a_grid():
                return self._take(1)
            return None

        width = len(self.rows[0].cells)
        if 1 < width <= _LARGEST_FOREIGN_GRID:
            if len(self.rows) == self.most_rows and width > self.most_rows:
                self.rows = self._look_ahead(width)
            square = self.rows[:width]
            if len(square) == width and all(len(row.cells) == width for row in square):
                return self._take(width)

        # Lines that are longer than two rows and a label are each a faulty board.
        could_be_rows = width <= 2 * max(self.syntax.row_sizes) + 1
        if could_be_rows and _ends_after(self.rows, height):
            return self._take(height)
        return self._take(1)

    # Where the grid ends

    def _row_count(self) -> int:
        """Return how many rows the grid has, which may be too few or too many."""
        rows = self.rows
        height = self.height
        count = min(height, len(rows))
        if _ends_after(rows, count):
            return count
        # The rows run on. Either the grid has a few too many, or it ended early and another follows.
        gaps = [index for index in range(1, height) if rows[index].follows_gap]
        surplus = self._surplus_row_count()
        if not gaps:
            return height + surplus
        # Two grids would need this many rows, if one of them lacked just one.
        has_room_for_two = len(rows) >= 2 * height - 1
        if surplus and not has_room_for_two:
            return height + surplus
        return gaps[-1]

    def _surplus_row_count(self) -> int:
        """Return how many sound rows follow a whole grid before a break, or 0 if that is half a grid."""
        height = self.height
        half_a_grid = (height + 1) // 2
        for surplus in range(1, half_a_grid):
            if _ends_after(self.rows, height + surplus):
                are_sound = all(map(self._fits, self.rows[height : height + surplus]))
                return surplus if are_sound else 0
        return 0

    # What the lines hold

    def _skip_line(self) -> Stretch:
        return Stretch(self.start + 1)

    def _skip_rows(self, count: int) -> Stretch:
        return Stretch(self.rows[count - 1].end)

    def _take(self, count: int) -> Stretch:
        """Return the first rows as one board, or as the reason why they are none."""
        rows = self.rows[:count]
        end = rows[-1].end
        if count == 1 and not self._fits(rows[0]):
            return Stretch(end, rows[0].cells)  # it is more likely a board on one line than a row
        if fault := self._fault_in(rows):
            return Stretch(end, fault)
        return Stretch(end, Rows(row.cells for row in rows))

    def _fault_in(self, rows: Sequence[Row]) -> Misfit | None:
        """Return why these rows may not be what they seem. A wrong number of them is for `items` to word."""
        is_whole = len(rows) == self.height
        if is_whole and _may_start_a_column_later(rows):
            fault = "could start in the first column or in the second; remove the spare columns around it"
            return Misfit(fault)
        if any(row.is_column_or_box for row in rows):
            return Aside("is listed by columns or boxes; write it row by row")
        if not is_whole:
            return None
        if are_out_of_order(self.syntax, rows):
            return Misfit("has rows whose numbers are not in order")
        if spacer_count := _possible_spacer_count(rows):
            left = counted(len(rows) - spacer_count, "row")
            fault = f"has an empty row that may be a spacer, which would leave {left}; mark a blank in it"
            return Misfit(fault)
        return None


def _possible_spacer_count(rows: Sequence[Row]) -> int:
    """Return how many rows are bare, in a grid whose other rows have no empty field for a blank."""
    spacers = [row for row in rows if row.is_bare and not row.may_be_border]
    if not spacers or len(rows) < _FEWEST_ROWS_WITH_A_SPACER:
        return 0
    other_rows = [row for row in rows if not row.is_bare]
    if all(all(row.cells) for row in other_rows):
        return len(spacers)
    return 0
