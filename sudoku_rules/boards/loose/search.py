"""Finds the board that starts on a line by trying each form that could fit there."""

from collections.abc import Iterator
from itertools import groupby, islice

from ... import limits
from ...grid.alphabet import BLANK
from ..forms import Captions, Cut, Span
from ..labels import are_counting
from ..lines import Line, LineAt, lines_from
from ..strict import read_foreign, read_strictly
from ..syntax import Items, Syntax
from ..written import Stretch, WrittenGrid
from .proposals import forms_for

# A square of fewer items than this may be a few short titles.
_SMALLEST_SQUARE = 4
_SEPARATORS_TO_SPACES = str.maketrans(dict.fromkeys("|,;[]", " "))
_STARTS_OF_NOTES = "→", "//"
# An item of a grid in another alphabet is no longer than a number such as `100`, or `-1`.
_LONGEST_STRANGE_ITEM = 3
# Fewer lone numbers than this, each on its line, are titles, however small the board.
_FEWEST_LONE_ITEMS = 3


def search(line_at: LineAt, start: int) -> Stretch:
    """Return the board that starts on a line in the first form that reads it whole, or else the best attempt.

    An attempt may be as little as one short row. It is for the caller to say whether that is a board.
    """
    line = line_at(start)
    assert line is not None
    no_board = Stretch(start + 1)
    if stretch := read_foreign(line, start):
        return stretch
    if line.is_fence or line.is_surely_a_border or not line.raw.strip(" "):
        return no_board

    attempts = []
    for stretch in readings_from(line_at, start):
        if stretch.is_sound:
            return stretch
        # Any line of a row's length can be cut into characters, so that says nothing unless it is sound.
        # Nor do labels that are none.
        form = stretch.form
        if form and form.cut is not Cut.CHARACTERS and (stretch.fitting_line_count or not form.label_count):
            attempts.append(stretch)
    if line.is_ruling_or_empty:
        return _best_of_bare_rows(attempts) or no_board
    best = max(attempts, key=_closeness, default=no_board)
    if best.boards and not best.is_one_line and _is_a_title(line_at, start):
        return no_board
    square = _strange_square(line_at, start) if best.fitting_line_count < line.syntax.height else None
    is_part_of_the_attempt = square is not None and square.end < best.end
    if square and not is_part_of_the_attempt:
        return no_board if _is_a_title(line_at, start) else square
    return best if best.boards else _fragment(line, start) or no_board


def readings_from(line_at: LineAt, start: int) -> Iterator[Stretch]:
    """Yield what each form makes of the board that starts on a line, if it finds one, the preferred first."""
    for form in forms_for(line_at, start):
        stretch = read_strictly(form, line_at, start)
        if stretch.boards and not _may_start_with_no_row(line_at, stretch):
            yield stretch


def is_substantial(line: Line, stretch: Stretch) -> bool:
    """Return whether an attempt that starts on a line has half a board or more."""
    if stretch.form and stretch.form.span is Span.CELL and stretch.item_count < _FEWEST_LONE_ITEMS:
        return False
    return bool(stretch.boards) and line.syntax.is_half_a_board(stretch.item_count)


def _closeness(attempt: Stretch) -> tuple[int, int, int]:
    """Return a key by which the attempt that comes nearest to a board is the greatest."""
    items_on_its_one_line = attempt.item_count if attempt.is_one_line else 0
    return attempt.fitting_line_count, len(attempt.board_lines), items_on_its_one_line


def _best_of_bare_rows(attempts: list[Stretch]) -> Stretch | None:
    """Return the best attempt that starts on a line with no symbol, if most of its rows are whole."""
    mostly_whole = [each for each in attempts if 2 * each.fitting_line_count > len(each.board_lines)]
    return max(mostly_whole, key=_closeness, default=None)


def _may_start_with_no_row(line_at: LineAt, stretch: Stretch) -> bool:
    """Return whether a sound grid could be one that lacks a row, under a header or a sentence.

    So it could if its first row counts up and stands apart. With blanks, no conflict need give that away.
    """
    form = stretch.form
    if not stretch.is_sound or form is None or form.span is not Span.ROW or form.has_header:
        return False
    first, second, *others = stretch.board_lines
    has_gap_below = second > first + 1
    if form.captions is Captions.FIRST and has_gap_below:
        return True
    first_line = line_at(first)
    second_line = line_at(second)
    assert first_line is not None and second_line is not None
    syntax = first_line.syntax
    (grid,) = stretch.boards
    assert isinstance(grid, WrittenGrid)
    if form.label_count or not are_counting(syntax, grid.rows[0]):
        return False
    is_the_only_gap = has_gap_below and others[:1] == [second + 1]
    is_framed_otherwise = first_line.text.count("|") != second_line.text.count("|")
    stands_apart = form.captions is Captions.FIRST or is_the_only_gap or is_framed_otherwise
    return stands_apart and any(BLANK in map(syntax.alphabet.code, items) for items in grid.rows)


def _is_a_title(line_at: LineAt, start: int) -> bool:
    """Return whether a whole grid starts right below a line, in a form in which that line is no row."""
    below = next(lines_from(line_at, start + 1, lambda line: line.is_ruling_or_empty), None)
    if below is None:
        return False
    index, _ = below
    grid = next((stretch for stretch in readings_from(line_at, index) if stretch.is_sound), None)
    return grid is not None and grid.form is not None and not read_strictly(grid.form, line_at, start).boards


def _strange_square(line_at: LineAt, start: int) -> Stretch | None:
    """Return a grid of another size or alphabet, which is one malformed board and not so many titles."""
    first = line_at(start)
    assert first is not None
    for is_packed in (False, True):
        side = len(_any_items(first, is_packed))
        if not _SMALLEST_SQUARE <= side <= limits.SIDE:
            continue
        indexes = []
        rows = []
        for index, line in islice(lines_from(line_at, start, lambda line: line.is_ruling_or_empty), side):
            items = _any_items(line, is_packed)
            if len(items) != side:
                break
            indexes.append(index)
            rows.append(items)
        # One that is cut short is no less a grid.
        has_most_rows = len(rows) >= _SMALLEST_SQUARE and 2 * len(rows) >= side
        if has_most_rows and _is_strange(first.syntax, rows):
            return Stretch(
                indexes[-1] + 1, [WrittenGrid(rows)], board_lines=indexes, item_count=first.syntax.cell_count
            )
    return None


def _any_items(line: Line, is_packed: bool) -> Items:
    """Return the longest run of items that a line has in any alphabet, unless it is mostly other words."""
    words = line.text.translate(_SEPARATORS_TO_SPACES).split()
    items: Items
    if is_packed:
        items = max(("".join(group) for _, group in groupby(words, len)), key=len, default="")
        is_a_word = len(words) > 1 and items in words and items[1:].islower()
        return "" if is_a_word or 2 * len(items) < len("".join(words)) else items
    runs = groupby(words, lambda word: len(word) <= _LONGEST_STRANGE_ITEM and word not in _STARTS_OF_NOTES)
    items = max((list(run) for is_short, run in runs if is_short), key=len, default=[])
    return [] if 2 * len(items) < len(words) else items


def _is_strange(syntax: Syntax, rows: list[Items]) -> bool:
    """Return whether a square has few enough different items for symbols and labels, and is not ours."""
    different_items = {item for items in rows for item in items}
    side = len(rows[0])
    could_be_ours = side == syntax.width and 2 * sum(map(syntax.all_known, rows)) > len(rows)
    are_boards = side in syntax.board_sizes and len(different_items) <= len(syntax.alphabet) + 1
    return not could_be_ours and not are_boards and len(different_items) <= 2 * side


def _fragment(line: Line, index: int) -> Stretch | None:
    """Return a line that has only items, more than a row's worth and fewer than any form takes."""
    syntax = line.syntax
    if line.is_drawing or not syntax.are_items(line.words):
        return None
    is_packed = not syntax.all_known(line.words)
    items = "".join(line.words) if is_packed else line.words
    is_a_title = is_packed and sum(word.isalpha() for word in line.words) > 1
    if len(items) <= syntax.width or len(items) in syntax.board_sizes or is_a_title:
        return None
    return Stretch(index + 1, [items], board_lines=[index], item_count=len(items))
