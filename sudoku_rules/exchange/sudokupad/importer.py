"""Converts SudokuPad's own format, scl. It holds givens, regions and cages; the rest is only a picture."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from ...errors import listed, printable, quote
from ...grid.geometry import Cell, Geometry, spell_cells
from ..importing import (
    METADATA_TEXTS,
    Imported,
    JsonObject,
    Values,
    WrittenEntry,
    as_list,
    as_number,
    as_side,
    as_solution,
    board_settings,
    holds_metadata,
    is_set_in,
    list_under,
    metadata_in_cages,
    regions_entries,
    text_settings,
    words_of_solution,
)
from .grid import Frame, find_digits, find_frame
from .pictures import PICTURE_KEYS, described_shapes

# For each flag in the metadata, our kind, and the move between the cells that it keeps apart.
_RULE_FLAGS = {"antiknight": ("anti_knight", "knight"), "antiking": ("anti_king", "king")}

_DEFAULT_HIGHEST_DIGIT = 9


def read(puzzle: JsonObject) -> Imported:
    """Return as much of a SudokuPad puzzle's rules as its data tells."""
    pad = _Pad(puzzle)
    rules = text_settings(pad.metadata, METADATA_TEXTS)
    rules["size"] = f"{pad.frame.height}x{pad.frame.width}"
    rules["symbols"] = _spelled(pad.digits)
    rules["units"] = [*pad.row_and_column_entries(), *pad.region_entries()]
    rules["constraints"] = [*pad.flag_entries(), *pad.cage_entries()]
    rules |= board_settings(pad.givens, pad.solution, pad.frame.width, highest_digit=pad.digits[-1])

    # Only now that every entry is made does `pad` know all that it leaves unchecked.
    doubts = pad.doubts
    counts = [f"{key}: {len(shapes)}" for key in PICTURE_KEYS if (shapes := list_under(puzzle, key))]
    if counts or pad.unchecked:
        doubts.append(
            "SudokuPad's format has no rules, so only the givens, regions and cages are checked; "
            f"the rest is only a picture: {printable(listed([*counts, *pad.unchecked]))}"
        )
    unchecked = [*described_shapes(puzzle, pad.frame), *pad.unchecked]
    global_flags = [quote(flag) for flag in list_under(puzzle, "global")]
    if global_flags:
        doubts.append(f"the rules under `global` are not checked: {listed(global_flags)}")
        unchecked += [f"global: {flag}" for flag in global_flags]
    return Imported(rules, unchecked, doubts)


def _spelled(digits: Sequence[int]) -> str | list[int]:
    has_gaps = digits[-1] - digits[0] >= len(digits)
    return list(digits) if has_gaps else f"{digits[0]}-{digits[-1]}"


class _Pad:
    """A puzzle that is being read. What looks like a rule is only a drawing if the solution breaks it."""

    def __init__(self, puzzle: JsonObject) -> None:
        self.doubts: list[str] = []
        self.unchecked: list[str] = []
        self._cages = [cage for cage in list_under(puzzle, "cages") if isinstance(cage, Mapping)]
        self.metadata = metadata_in_cages(self._cages)
        if isinstance(puzzle.get("metadata"), Mapping):
            self.metadata.update(puzzle["metadata"])
        self._has_rows_and_columns = not any(is_set_in(each, "norowcol") for each in (self.metadata, puzzle))
        self._regions = [_read_cells(region) for region in list_under(puzzle, "regions")]

        rows = _read_rows(puzzle)
        self._canvas = Frame(0, 0, len(rows), len(rows[0]))
        self._items = dict(zip(self._canvas.cells(), chain.from_iterable(rows), strict=True))
        written = words_of_solution(self.metadata.get("solution"))
        word_at = dict(zip(self._items, written, strict=True)) if len(written) == len(self._items) else {}
        self.frame = find_frame(self._canvas, self._regions, word_at)
        if self.frame != self._canvas:
            self._doubt_the_margin(word_at)
        self._geometry = Geometry((self.frame.height, self.frame.width))
        self.givens = self._read_givens()

        # A solution is written either for the canvas or for the grid alone.
        words = [word_at[cell] for cell in self.frame.cells()] if word_at else written
        given_values = {value for value in self.givens if value is not None}
        self.digits = find_digits(words, given_values, self._largest_unit(), self.doubts)
        self.solution = as_solution(words, len(self.givens), self.digits, self.doubts)
        self._value_at = dict(zip(self._geometry.cells, self.solution, strict=False))
        if fault := self._fault_of_solution():
            self.doubts.append(f"the solution {fault}, and is left out")
            self.solution = []
            self._value_at = {}

    def _doubt_the_margin(self, word_at: Mapping[Cell, str]) -> None:
        """Add a doubt, unless the solution shows that nothing is to be written in the margin."""
        margin = [word for cell, word in word_at.items() if not self.frame.holds([cell])]
        if not margin or set(margin) - {".", ""}:
            self.doubts.append("the cells round the grid are left out, and are not checked")

    def _largest_unit(self) -> int:
        if self._has_rows_and_columns:
            return max(self.frame.height, self.frame.width)
        sizes = [len(region) for region in self._regions if not self._is_in_the_margin(region)]
        return max(sizes, default=0) or _DEFAULT_HIGHEST_DIGIT

    def _is_in_the_margin(self, cells: Sequence[Cell]) -> bool:
        """Return whether any of some cells is. Those that are off the canvas are a mistake, named later."""
        return self._canvas.holds(cells) and not self.frame.holds(cells)

    def _read_givens(self) -> Values:
        """Return the values in the grid. Any in its margin are clues, whose rule is not known."""
        values: list[int | None] = []
        for cell, item in self._items.items():
            value = item.get("value")
            is_blank = value in (None, "")
            if self.frame.holds([cell]):
                values.append(None if is_blank else as_number(value, "a given"))
            elif not is_blank:
                self.unchecked.append(f"text: {spell_cells(self.frame.moved([cell]))}; text {quote(value)}")
        return values

    def _rows_and_columns(self) -> dict[str, list[Sequence[Cell]]]:
        if not self._has_rows_and_columns:
            return {}
        cells = self._geometry.cells
        width = self.frame.width
        return {
            "rows": [cells[start : start + width] for start in range(0, len(cells), width)],
            "columns": [cells[start::width] for start in range(width)],
        }

    # What the solution says

    def _fault_of_solution(self) -> str | None:
        """Return why the solution is a slip or a placeholder, and so no witness of the rules, if it is."""
        pairs = zip(self.givens, self.solution, strict=False)
        if any(None not in (given, value) and given != value for given, value in pairs):
            return "differs from a given"
        if len(self.solution) > 1 and len(set(self.solution)) == 1 and None not in self.solution:
            return "is one digit throughout"
        # Where rows and columns are no rule, most of them have repeats.
        units = list(chain.from_iterable(self._rows_and_columns().values()))
        broken_count = sum(self._repeats_in([cells]) for cells in units)
        if 0 < broken_count < len(units) / 2:
            return "has a repeat in a few rows or columns"
        return None

    def _values_in(self, cells: Sequence[Cell]) -> list[int]:
        return [value for cell in cells if (value := self._value_at.get(cell)) is not None]

    def _repeats_in(self, groups: Iterable[Sequence[Cell]]) -> bool:
        for cells in groups:
            values = self._values_in(cells)
            if len(set(values)) < len(values):
                return True
        return False

    def _may_add_up_to(self, cells: Sequence[Cell], total: int) -> bool:
        values = self._values_in(cells)
        return len(values) < len(cells) or sum(values) == total

    def _note_broken(self, what: str) -> None:
        self.unchecked.append(f"{what} (broken by the solution)")

    # The entries

    def row_and_column_entries(self) -> Iterator[WrittenEntry]:
        """Yield each of those units that the puzzle has."""
        for keyword, units in self._rows_and_columns().items():
            if self._repeats_in(units):
                self._note_broken(keyword)
            else:
                yield keyword

    def region_entries(self) -> list[WrittenEntry]:
        """Return one map of the regions, or an entry for each if they overlap or leave the board."""
        regions = []
        for on_canvas in self._regions:
            cells = self.frame.moved(on_canvas)
            if self._is_in_the_margin(on_canvas):
                self.unchecked.append(f"region: {spell_cells(cells)}")
            elif self._repeats_in([cells]):
                self._note_broken(f"region: {spell_cells(cells)}")
            else:
                regions.append(cells)
        region_of = {cell: region for region, cells in enumerate(regions) for cell in cells}
        cell_regions = [region_of.get(cell) for cell in self._geometry.cells]
        mapped_count = len(cell_regions) - cell_regions.count(None)
        if mapped_count != sum(map(len, regions)):
            return [{"region": spell_cells(cells)} for cells in regions]
        return regions_entries(cell_regions, self.frame.width, len(self.digits), self.doubts)

    def flag_entries(self) -> Iterator[WrittenEntry]:
        """Yield the chess rules that the metadata turns on."""
        for flag, (keyword, move) in _RULE_FLAGS.items():
            if not is_set_in(self.metadata, flag):
                continue
            if self._repeats_in(self._geometry.pairs(move)):
                self._note_broken(flag)
            else:
                yield keyword

    def cage_entries(self) -> Iterator[WrittenEntry]:
        """Yield an entry for each cage that has a sum or bans repeats."""
        for cage in self._cages:
            if cage.get("cells") and not holds_metadata(cage):
                yield from self._entries_of_cage(cage)

    def _entries_of_cage(self, cage: JsonObject) -> Iterator[WrittenEntry]:
        on_canvas = _read_cells(cage["cells"])
        cells = self.frame.moved(on_canvas)
        spelled = spell_cells(cells)
        label = str(cage.get("value", "")).strip()
        has_sum = label.isdecimal() and label.strip("0") != ""
        if self._is_in_the_margin(on_canvas) or not (has_sum or cage.get("unique")):
            self.unchecked.append(f"cage: {spelled} {label}")
            return

        total = as_number(label, "a cage's value") if has_sum else None
        # Most killer cages lack `unique`, so only an outright false allows repeats.
        bans_repeats = cage.get("unique") is not False
        is_sum_broken = total is not None and not self._may_add_up_to(cells, total)
        if is_sum_broken or (bans_repeats and self._repeats_in([cells])):
            self._note_broken(f"cage: {spelled} {label}".strip())
        elif total is None:
            yield {"cage": {"cells": spelled}}
        else:
            yield {"cage" if bans_repeats else "sum": {"cells": spelled, "sum": total}}


def _read_rows(puzzle: JsonObject) -> list[list[JsonObject]]:
    """Return what is written for each cell, in rows of one length. There is at least one cell."""
    # In the shorthand, a row of one empty cell is written as an empty row.
    rows = [as_list(row, "a row of `cells`") or [{}] for row in puzzle["cells"]]
    height = as_side(len(rows))
    width = as_side(max(map(len, rows)))
    for row in rows:
        if len(row) != width or not all(isinstance(item, Mapping) for item in row):
            raise ValueError(f"`cells` is not {height} by {width} objects")
    return rows


def _read_cells(pairs: object) -> list[Cell]:
    """Return the cells of a list in which each is [row, column]."""
    cells = []
    for pair in as_list(pairs, "cells"):
        row, column = as_list(pair, "a cell")
        cells.append(Cell(as_number(row, "a row"), as_number(column, "a column")))
    return cells
