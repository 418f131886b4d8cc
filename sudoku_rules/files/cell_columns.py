"""Finds the boards that have a column for each cell, such as c0 to c80 or r1c1 to r9c9, in any table.

Such a series of columns counts as one field, which has the name and the position of its first cell.
"""

import re
from collections.abc import Iterator, Sequence

from .column_names import ANSWER_NAMES, PUZZLE_NAMES, words_in
from .columns import ColumnSettings
from .field import Field

_NUMBER_IN_NAME = re.compile("[0-9]{1,6}")
# Beside a column that is named for boards, fewer names than this that count up may be anything.
_FEWEST_CELLS_BESIDE_BOARDS = 16
# One name by itself does not count up.
_FEWEST_CELLS = 2
# What is read in each series of a table that has one, or two, and no column that is named for boards.
_ROLES_BY_COUNT = {1: ("board",), 2: ("puzzle", "board")}


def spread_boards(names: Sequence[str], cell_count: int) -> list[Field]:
    """Return a field for each series of columns that has one for each cell, from left to right."""
    has_named_boards = ColumnSettings().is_header(names)
    fewest_cells = _FEWEST_CELLS_BESIDE_BOARDS if has_named_boards else _FEWEST_CELLS
    if not fewest_cells <= cell_count <= len(names):
        return []

    boards = []
    for alike in _named_alike(names):
        for series in _series_among(alike, cell_count):
            if cells := _in_reading_order(series):
                boards.append(cells[0]._replace(cells=cells))
    return sorted(boards)


def names_to_choose_by(names: Sequence[str], boards: Sequence[Field], columns: ColumnSettings) -> list[str]:
    """Return the names of the columns. If none is known, spread boards get those of a puzzle and a board."""
    known_names = list(names)
    if columns.is_header(names) or len(boards) not in _ROLES_BY_COUNT:
        return known_names
    if _has_a_word_of(boards[0], ANSWER_NAMES) and _has_a_word_of(boards[-1], PUZZLE_NAMES):
        boards = boards[::-1]
    for board, role in zip(boards, _ROLES_BY_COUNT[len(boards)], strict=True):
        known_names[board.position] = role
    return known_names


def _has_a_word_of(board: Field, words: Sequence[str]) -> bool:
    return any(word in words for word in words_in(board.name))


def _named_alike(names: Sequence[str]) -> list[list[Field]]:
    """Return the columns in groups whose names differ only in their numbers."""
    groups: dict[str, list[Field]] = {}
    for position, name in enumerate(names):
        with_numbers_zeroed = _NUMBER_IN_NAME.sub("0", name)
        groups.setdefault(with_numbers_zeroed, []).append(Field(position, name))
    return list(groups.values())


def _series_among(alike: list[Field], cell_count: int) -> list[list[Field]]:
    """Return all the columns if they are a board's worth, and else each run of neighbours that is."""
    if len(alike) == cell_count:
        return [alike]
    return [run for run in _runs_of_neighbours(alike) if len(run) == cell_count]


def _runs_of_neighbours(columns: list[Field]) -> Iterator[list[Field]]:
    run: list[Field] = []
    for column in columns:
        if run and column.position != run[-1].position + 1:
            yield run
            run = []
        run.append(column)
    yield run


def _in_reading_order(series: list[Field]) -> tuple[Field, ...] | None:
    """Return the columns of a series by their numbers, or None if these leave the order in doubt."""
    numbers = [_numbers_in(column) for column in series]
    if len(set(numbers)) < len(series):
        return None
    names = [column.name for column in series]
    # A writer that sorts its keys puts c10 before c2.
    is_sorted = numbers == sorted(numbers) or names == sorted(names)
    # In any other order, as x0y0, x1y0 and so on, the first of two numbers may be the column.
    if not is_sorted and len(numbers[0]) > 1:
        return None
    return tuple(sorted(series, key=_numbers_in))


def _numbers_in(column: Field) -> tuple[int, ...]:
    return tuple(map(int, _NUMBER_IN_NAME.findall(column.name)))
