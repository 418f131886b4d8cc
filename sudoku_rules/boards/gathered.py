"""What the rows of one grid come to, once they have been gathered: a board, or why they are none."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import Misfit, counted
from ..grid.alphabet import BLANK
from .forms import Cut, Fit, Form, Row, Span
from .labels import are_numbered_out_of_order, are_rising, are_row_labels, count_up, names_a_column_or_box
from .syntax import Items, Syntax
from .written import Stretch, Written, WrittenGrid

# A lower grid has no room for a spacer between its rows.
_FEWEST_ROWS_WITH_A_SPACER = 3


def line_count_of(syntax: Syntax, form: Form) -> int:
    """Return how many lines the items of one board take, in a form that has a row or a cell on each."""
    return syntax.cell_count if form.span is Span.CELL else syntax.height


@dataclass
class GatheredRows:
    """The rows that belong to one board. They may be too few or too many, and need not be whole."""

    syntax: Syntax
    form: Form
    rows: Sequence[Row]

    def __post_init__(self) -> None:
        self.are_enough = len(self.rows) == line_count_of(self.syntax, self.form)
        self.are_whole = self.are_enough and all(row.fit is Fit.WHOLE for row in self.rows)

    def as_stretch(self, line_indexes: Sequence[int], fault: Misfit | None) -> Stretch:
        """Return what the rows on those lines hold. `fault` is any that was found in gathering them."""
        rows = self.rows
        is_by_rows = not any(row.before and names_a_column_or_box(row.before) for row in rows)
        have_their_labels = self._have_their_labels()
        if not is_by_rows:
            fault = Misfit("is listed by columns or boxes; write it row by row")
        elif self.are_enough and not have_their_labels:
            fault = Misfit("has rows whose labels are not in order")
        fault = fault or self._line_in_place_of_a_row() or self._doubt() or self._lack_of_an_edge()

        fitting_count = sum(row.fit in (Fit.WHOLE, Fit.MISTYPED) for row in rows)
        return Stretch(
            end=line_indexes[-1] + 1,
            boards=[fault or self._written()],
            form=self.form,
            is_sound=self.are_whole and fault is None and self._fit_their_gaps(),
            board_lines=line_indexes,
            fitting_line_count=fitting_count if have_their_labels or not self.form.label_count else 0,
            item_count=sum(len(row.items) for row in rows),
            beside=self.syntax.word.findall(f"{rows[0].before} {rows[0].after}"),
            after=rows[-1].after,
            is_by_rows=is_by_rows,
        )

    def _written(self) -> Written:
        rows = self.rows
        if self.form.span is Span.CELL:
            return [item for row in rows for item in row.items]
        if len(rows) == 1 and rows[0].fit is Fit.RAGGED:
            return rows[0].items  # it is more likely a board on one line than a row
        return WrittenGrid([row.items for row in rows])

    def _have_their_labels(self) -> bool:
        """Return whether the labels and the numbered captions are in order, as far as a sound grid's go."""
        rows = self.rows[: self.syntax.height]
        if not self.form.label_count:
            return not are_numbered_out_of_order(self.syntax, [row.before for row in rows])
        if are_row_labels(self.syntax, [row.label for row in rows], [row.items for row in rows]):
            return True
        # A faulty grid may lack a row or a label, or have one twice.
        return not self.are_whole and are_rising([row.label for row in rows if row.fit is Fit.WHOLE])

    def _fit_their_gaps(self) -> bool:
        """Return whether each row of a multi-grid is as long as that row, and not just as some row."""
        if not self.syntax.has_gaps or self.form.span is Span.CELL:
            return True
        pairs = zip(self.rows, self.syntax.geometry.rows, strict=True)
        return all(len(row.items) in (len(cells), self.syntax.width) for row, cells in pairs)

    def _line_in_place_of_a_row(self) -> Misfit | None:
        """Return the fault of a line that is no row of this form, unless its items will show that."""
        for number, row in enumerate(self.rows, 1):
            if row.fit is not Fit.NONE:
                continue
            could_pass = len(row.items) in self.syntax.row_sizes and self.syntax.all_known(row.items)
            if could_pass or self.form.cut is Cut.BOXES:
                return Misfit(f"has a line in place of row {number} that is not written as its rows are")
        return None

    def _doubt(self) -> Misfit | None:
        """Return why a whole grid may still not be the one that was meant."""
        rows = self.rows
        if not self.are_whole or all(all(row.items) for row in rows):
            return None  # each of these doubts is about spaces or empty fields
        if self.form.cut in (Cut.BOXES, Cut.CHARACTERS) and _mix_blanks(self.syntax, rows):
            return Misfit("has a space in place of a cell, though its other blanks are marked")
        if short_row := _row_that_may_lack_a_field(rows):
            return Misfit(f"has fewer fields in row {short_row} than in its other rows")
        if self.form.delimiter != "|" and _may_start_a_column_later(rows):
            return Misfit(
                "could start in the first column or in the second; remove the spare columns around it"
            )
        if self.form.cut is Cut.FIELDS and (spacer_count := _possible_spacer_count(rows)):
            left = counted(len(rows) - spacer_count, "row")
            return Misfit(
                f"has an empty row that may be a spacer, which would leave {left}; mark a blank in it"
            )
        return None

    def _lack_of_an_edge(self) -> Misfit | None:
        """Return the fault of a grid that may lack a row or a column only because that was empty."""
        syntax = self.syntax
        rows = self.rows
        widths = {len(row.items) for row in rows}
        shape = len(rows), max(widths)
        lacks_one = shape in ((syntax.height - 1, syntax.width), (syntax.height, syntax.width - 1))
        could_be_a_sheet = self.form.cut is Cut.FIELDS and self.form.delimiter != "|"
        if not could_be_a_sheet or len(widths) > 1 or not lacks_one or _have_marked_blanks(syntax, rows):
            return None
        size = f"{counted(len(rows), 'row')} of {max(widths)}, not {syntax.height} of {syntax.width}"
        cause = "a spreadsheet leaves out an empty row or column at its edge, so mark a blank in it"
        return Misfit(f"has {size}; {cause}")


def _have_marked_blanks(syntax: Syntax, rows: Sequence[Row]) -> bool:
    items = {item for row in rows for item in row.items if item}
    return BLANK in map(syntax.alphabet.code, items)


def _mix_blanks(syntax: Syntax, rows: Sequence[Row]) -> bool:
    """Return whether a grid has both spaces and marks for blanks, or spaces in every other column."""
    has_spaces = not all(all(row.items) for row in rows)
    filled_columns = {column for row in rows for column, item in enumerate(row.items) if item}
    is_spaced_out = len({column % 2 for column in filled_columns}) == 1
    return has_spaces and (_have_marked_blanks(syntax, rows) or is_spaced_out)


def _row_that_may_lack_a_field(rows: Sequence[Row]) -> int | None:
    """Return the number of a row whose first or last blank may be the other rows' padding, or None."""
    spare_counts = sorted(row.spare_count for row in rows if not row.after)  # a note may have a field too
    usual_spare_count = spare_counts[len(spare_counts) // 2] if spare_counts else 0
    for number, row in enumerate(rows, 1):
        if row.spare_count < usual_spare_count and not (row.items[0] and row.items[-1]):
            return number
    return None


def _may_start_a_column_later(rows: Sequence[Row]) -> bool:
    """Return whether the empty fields after these rows may be cells, and the first a margin or a number."""
    if not all(row.spare_count and not row.label for row in rows):
        return False
    has_empty_fields_for_blanks = not all(all(row.items) for row in rows)
    first_column: Items = [row.items[0] for row in rows]
    return has_empty_fields_for_blanks and (not any(first_column) or count_up(list(first_column)))


def _possible_spacer_count(rows: Sequence[Row]) -> int:
    """Return how many rows are bare, in a grid whose other rows have no empty field for a blank."""
    if len(rows) < _FEWEST_ROWS_WITH_A_SPACER:
        return 0
    other_rows = [row for row in rows if any(row.items) or row.label]
    return len(rows) - len(other_rows) if all(all(row.items) for row in other_rows) else 0
