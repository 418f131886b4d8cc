"""The readers of SudokuMaker's types. Each takes the puzzle and one constraint, and yields our entries."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, groupby

from ...errors import listed, quote
from ...grid.geometry import Cell, spell_cells
from ..importing import (
    Entries,
    JsonObject,
    WrittenEntry,
    arrow_entry,
    as_number,
    custom_entry,
    has_boxes,
    list_under,
    ray,
    regions_entries,
    unmarked_entry,
    usual_regions,
)
from .puzzle import DIFFERENCE_DOTS, RATIO_DOTS, REGIONS, MakerPuzzle, objects_under

_Line = list[Cell]

_NO_REGION = -1
_CAGE_KEYS = ("cells", "value")
_SEQUENCE_WINDOW = 3  # the fewest cells that have two steps to compare


# The whole board


def regions(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield `boxes` if the regions are the usual ones, and otherwise their map."""
    cell_regions = [
        None if region == _NO_REGION else as_number(region, "a region")
        for region in list_under(constraint, "regions")
    ]
    if puzzle.is_sudoku and has_boxes(puzzle.width) and cell_regions == usual_regions(puzzle.width):
        yield "boxes"
    else:
        yield from regions_entries(cell_regions, puzzle.width, len(puzzle.digits), puzzle.doubts)


def groups_in_every_square(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield, for each group of digits, the rule that every 2x2 square has one of them."""
    for group in puzzle.digit_groups(constraint):
        name = f"{listed(group, 'or')} in every 2x2"
        where = f"any(x in {group} for x in v)" if group else "a != a"  # no square has a digit of no group
        yield {"custom": {"name": name, "over": "2x2", "where": where}}


# Cells and cages


def on_cells(puzzle: MakerPuzzle, constraint: JsonObject, keyword: str) -> Entries:
    """Yield one entry of a kind for all the `cells`, if there are any."""
    cells = puzzle.cells(constraint.get("cells"))
    if cells:
        yield {keyword: spell_cells(cells)}


def counting_circles(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield, for each digit, the rule that it is in that many of the circles or in none."""
    cells = puzzle.cells(constraint.get("cells"))
    if not cells:
        return
    for digit in puzzle.digits:
        where = f"v.count({digit}) in (0, {digit})"
        yield custom_entry(f"circles that count {digit}", where, cells, draw="circle")


def killer_cages(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield a `cage` for each. A value of 0 stands for no sum."""
    for cage in objects_under(constraint, "cages", _CAGE_KEYS):
        cells = spell_cells(puzzle.cells(cage.get("cells")))
        if not cells:
            continue
        total = as_number(cage.get("value") or 0, "a cage's value")
        if total:
            yield {"cage": {"cells": cells, "sum": total}}
        else:
            yield {"cage": cells}


def look_and_say_cages(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield the rule of each cage whose value counts its digits: `1502` is one 5 and no 2."""
    for cage in objects_under(constraint, "cages", _CAGE_KEYS):
        text = str(cage.get("value") or "")
        if not text:
            continue
        if not re.fullmatch("(?:[0-9][0-9])+", text):
            raise ValueError(f"the look-and-say cage {quote(text)} is not pairs of a count and a digit")
        terms = [f"v.count({digit}) == {count}" for count, digit in re.findall("(.)(.)", text)]
        cells = puzzle.cells(cage.get("cells"))
        yield custom_entry(f"look and say {text}", " and ".join(terms), cells, draw="cage")


def clones(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield, for each group of cells, the rule that each equals the next, and so that all are equal."""
    for cells in puzzle.lines(constraint, "groups"):
        if len(cells) > 1:
            yield {"clone": {"cells": spell_cells(cells[:-1]), "copy": spell_cells(cells[1:])}}


def quadruples(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    for clue in objects_under(constraint, "clues", ("corner", "digits")):
        cells = puzzle.cells_at_corner(clue)
        digits = list_under(clue, "digits")
        if digits:
            yield {"quadruple": {"cells": spell_cells(cells), "symbols": digits}}


# Marks between two cells


def marks(puzzle: MakerPuzzle, constraint: JsonObject, keyword: str, value_key: str) -> Entries:
    """Yield an entry for each dot, X or V, and then one for the values that `negative` bans elsewhere."""
    clues = objects_under(constraint, "clues", ("edge", "value"))
    for clue in clues:
        value = as_number(clue.get("value"), f"a `{keyword}` value")
        yield {keyword: {"cells": spell_cells(puzzle.cells_at_edge(clue)), value_key: value}}

    banned = list_under(constraint, "negative")
    if not banned:
        return
    exempt_clues = []
    for other in puzzle.enforced_constraints:
        if other["type"] == constraint["type"] or _lifts_bans_on(keyword, other):
            exempt_clues += objects_under(other, "clues")
    banned_values = [as_number(value, "a negative") for value in banned]
    yield unmarked_entry(keyword, banned_values, map(puzzle.cells_at_edge, exempt_clues))


def non_consecutive(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield the ban on a difference of 1 between neighbours, except where a dot lifts it."""
    exempt_clues = []
    for other in puzzle.enforced_constraints:
        if other["type"] == DIFFERENCE_DOTS or _lifts_bans_on("difference", other):
            exempt_clues += objects_under(other, "clues")
    yield unmarked_entry("difference", [1], map(puzzle.cells_at_edge, exempt_clues))


def _lifts_bans_on(keyword: str, constraint: JsonObject) -> bool:
    """Whether a constraint's dots are exempt from the bans on the other colour of dot, as by default."""
    if keyword == "ratio" and constraint["type"] == DIFFERENCE_DOTS:
        return bool(constraint.get("overrideNegativeRatios", True))
    if keyword == "difference" and constraint["type"] == RATIO_DOTS:
        return bool(constraint.get("overrideNegativeDifferences", True))
    return False


# Lines


def on_lines(puzzle: MakerPuzzle, constraint: JsonObject, keyword: str) -> Entries:
    """Yield an entry of a kind for each of the `lines`."""
    for line in puzzle.lines(constraint):
        yield {keyword: spell_cells(line)}


def double_arrows(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield a `double_arrow` for each line. One with no cell between its ends is only drawn."""
    for line in puzzle.lines(constraint):
        if len(line) > 2:
            yield {"double_arrow": spell_cells(line)}
        else:
            puzzle.doubts.append(f"the double arrow on {spell_cells(line)} is too short to be a rule")


def thermometers(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    keyword = "slow_thermo" if constraint.get("slow") else "thermo"
    for line in puzzle.lines(constraint, "thermometers"):
        yield {keyword: spell_cells(line)}


def whispers(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    difference = as_number(constraint.get("minDifference"), "`minDifference`")
    for line in puzzle.lines(constraint):
        yield {"whisper": {"cells": spell_cells(line), "difference": difference}}


def sequences(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield, for each line, the rule that its values go by a constant step."""
    for line in puzzle.lines(constraint):
        if len(line) >= _SEQUENCE_WINDOW:
            yield custom_entry("sequence", "a - b == b - c", line, window=_SEQUENCE_WINDOW, draw="line")


def group_lines(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield, for each line, the rule that with k groups of digits, any k cells in a row differ in group."""
    all_groups = puzzle.digit_groups(constraint)
    groups = [group for group in all_groups if group]
    grouped_digits = sorted(set(chain.from_iterable(groups)))
    if not grouped_digits:
        raise ValueError(f"a line of type {constraint['type']} has no digit in any group")

    spelled_groups = [" ".join(map(str, group)) for group in groups]
    name = f"line of {listed(spelled_groups)}"
    where = " and ".join(f"sum(x in {group} for x in v) <= 1" for group in groups)
    for line in puzzle.lines(constraint):
        if len(grouped_digits) < len(puzzle.digits):  # the others may not be on it
            yield {"allowed": {"cells": spell_cells(dict.fromkeys(line)), "symbols": grouped_digits}}
        window = min(len(all_groups), len(line))
        if window > 1:
            yield custom_entry(name, where, line, window=window, draw="line")


def arrows(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    for bulb in objects_under(constraint, "bulbsWithArrows", ("bulbCells", "arrows")):
        circle = sorted(puzzle.cells(bulb.get("bulbCells")))
        for line in puzzle.lines(bulb, "arrows"):
            shaft = line[1:]  # a line starts in the circle
            if shaft:
                yield arrow_entry(circle, shaft, highest_digit=puzzle.digits[-1])


def renbans(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield a `renban` for each network of lines."""
    for network in _networks(puzzle.lines(constraint)):
        distinct_cells = dict.fromkeys(chain.from_iterable(network))
        yield {"renban": spell_cells(distinct_cells)}


def region_sums(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Yield a `region_sum` for each plain line, and `equal_sums` for any other, or for sums by region."""
    region_of = _regions_by_cell(puzzle)
    for network in _networks(puzzle.lines(constraint)):
        # Unlike `region_sum`, SudokuMaker takes the cells that have no region for one more, and counts a cell
        # once, however often it is met.
        leaves_the_regions = any(region_of.get(cell) == str(_NO_REGION) for cell in network[0])
        if constraint.get("singleRegionTotals"):
            parts = _one_part_per_region(network, region_of)
        elif leaves_the_regions or len(network) > 1 or _meets_itself(network[0]):
            parts = _one_part_per_visit(network, region_of)
        else:
            yield {"region_sum": spell_cells(network[0])}
            continue
        if len(parts) > 1:
            yield {"equal_sums": {"groups": [spell_cells(part) for part in parts]}}


def _meets_itself(line: _Line) -> bool:
    """Return whether a line comes to a cell twice, other than to close a loop."""
    is_loop = line[0] == line[-1]
    cells = line[:-1] if is_loop else line
    return len(set(cells)) < len(cells)


def _regions_by_cell(puzzle: MakerPuzzle) -> dict[Cell, str]:
    """Return each cell's region in the puzzle's first map. It is text, so that whatever is written sorts."""
    for constraint in puzzle.enforced_constraints:
        if constraint["type"] == REGIONS:
            cell_regions = list_under(constraint, "regions")
            return {puzzle.cell(number): str(region) for number, region in enumerate(cell_regions)}
    return {}


def _one_part_per_region(network: Iterable[_Line], region_of: Mapping[Cell, str]) -> list[list[Cell]]:
    """Return all the cells that a network has in each region."""
    cells = set(chain.from_iterable(network))
    by_region = sorted(cells, key=lambda cell: (region_of.get(cell, ""), cell))
    return _split_at_borders(by_region, region_of)


def _one_part_per_visit(network: Iterable[_Line], region_of: Mapping[Cell, str]) -> list[list[Cell]]:
    """Return the cells of each piece that a network falls into when it is cut at the regions' borders."""
    stretches = []
    for line in network:
        stretches += _split_at_borders(line, region_of)
    return [sorted(set(chain.from_iterable(piece))) for piece in _networks(stretches)]


def _split_at_borders(cells: Iterable[Cell], region_of: Mapping[Cell, str]) -> list[list[Cell]]:
    return [list(stretch) for _, stretch in groupby(cells, key=region_of.get)]


def _networks(lines: Sequence[_Line]) -> list[list[_Line]]:
    """Return the lines in groups, so that two which share a cell are in the same group."""
    # Union-find: from any cell of a network, the parents lead to the same root.
    parent_of: dict[Cell, Cell] = {cell: cell for cell in chain.from_iterable(lines)}

    def root_of(cell: Cell) -> Cell:
        while parent_of[cell] != cell:
            grandparent = parent_of[parent_of[cell]]
            parent_of[cell] = grandparent  # this halves the path, so that long lines stay quick
            cell = grandparent
        return cell

    for line in lines:
        for cell in line:
            parent_of[root_of(cell)] = root_of(line[0])
    lines_by_root: dict[Cell, list[_Line]] = {}
    for line in lines:
        lines_by_root.setdefault(root_of(line[0]), []).append(line)
    return list(lines_by_root.values())


# Clues beside the board


def outside(puzzle: MakerPuzzle, constraint: JsonObject, keyword: str, value_key: str) -> Entries:
    """Yield an entry of a kind for each clue that has a value."""
    for clue in objects_under(constraint, "clues", ("outerCell", "value", "diagonal")):
        if clue.get("value") is not None:
            yield _outside_entry(puzzle, clue, keyword, value_key)


def _outside_entry(puzzle: MakerPuzzle, clue: JsonObject, keyword: str, value_key: str) -> WrittenEntry:
    place = puzzle.outer_cell(clue)
    slope = as_number(clue.get("diagonal") or 0, "`diagonal`")
    down, right = _step_inward(puzzle, place, slope)
    is_on_the_board = down == 0 and right == 0
    cells = [] if is_on_the_board else ray(place, (down, right), puzzle.height, puzzle.width)
    value = as_number(clue["value"], f"a `{keyword}` value")
    # Our `x_sum` adds up at least one cell. A sum of no cells only says that the first is 0.
    if keyword == "x_sum" and value == 0 and puzzle.digits[0] == 0:
        first_cell = Cell(place.row + down, place.column + right)
        return {"allowed": {"cells": str(first_cell), "symbols": [0]}}
    return {keyword: {"cells": spell_cells(cells), value_key: value}}


def _step_inward(puzzle: MakerPuzzle, place: Cell, slope: int) -> tuple[int, int]:
    """Return how far down and right a clue looks at each step.

    Its slope is 0 if it looks straight in, 1 along a diagonal that rises to the right, and -1 if that falls.
    """
    down = _toward_board(place.row, puzzle.height)
    right = _toward_board(place.column, puzzle.width)
    if down == 0:  # it is left or right of the board
        return -slope * right, right
    if right == 0:  # it is above or below
        return down, -slope * down
    return down, right  # from a corner there is only one way in


def _toward_board(position: int, length: int) -> int:
    """Return the step from a row or column toward those of the board, which is 0 if it is one of them."""
    if position < 0:
        return 1
    if position >= length:
        return -1
    return 0
