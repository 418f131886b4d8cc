"""Converts a SudokuMaker puzzle to the data of a rule file. Its scripts are never run."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from .. import limits
from ..errors import listed, printable, quote
from ..grid.geometry import Cell, spell_cells
from ..kinds import all_kinds
from .importing import (
    Entries,
    Imported,
    arrow_entry,
    as_list,
    as_number,
    as_side,
    as_solution,
    as_texts,
    custom_entry,
    ray,
    refuse_unknown,
    regions_entry,
    text_grid,
    unmarked_entry,
    usual_regions,
)

Constraint = Mapping[str, Any]

_NEWEST = 1, 5, 0
_TEXTS = {"name": "name", "author": "author", "comment": "description"}
_PUZZLE_KEYS = (
    *_TEXTS,
    "type",
    "size",
    "width",
    "height",
    "minDigit",
    "maxDigit",
    "cells",
    "constraints",
    "export",
)
_COMMON_KEYS = "type", "name", "style", "disabled", "solverIgnored"
_REGIONS, _NON_CONSECUTIVE, _SCRIPT = 1, 15, 1000
_NO_RULE, _DRAWINGS = (0, 4000, 4001), (2000, 2001, 2002)
_MARKS = {200: "difference", 201: "ratio", 202: "xv"}
# For each dot: the other dot, and the key that says whether it lifts the other's bans.
_LIFTS = {200: ("ratio", "overrideNegativeRatios"), 201: ("difference", "overrideNegativeDifferences")}


def read(data: Mapping[str, Any]) -> Imported:
    version = str(data.get("formatVersion"))
    if not re.fullmatch(r"\d{1,9}(\.\d{1,9})*", version) or tuple(map(int, version.split("."))) > _NEWEST:
        newest = ".".join(map(str, _NEWEST))
        raise ValueError(
            f"SudokuMaker's format {quote(version)} is not known here; the newest known is {newest}"
        )
    refuse_unknown(data.get("puzzle"), _PUZZLE_KEYS, "the puzzle")
    return _Converter(data["puzzle"]).imported()


def _objects(found: Constraint, key: str, *own_keys: str) -> list[Any]:
    for item in (items := as_list(found.get(key), f"`{key}`")):
        refuse_unknown(item, own_keys or (item if isinstance(item, Mapping) else ()), f"`{key}`")
    return items


class _Converter:
    def __init__(self, puzzle: Mapping[str, Any]) -> None:
        self.puzzle = puzzle
        if puzzle.get("type") not in (None, "sudoku", "custom"):
            raise ValueError(f"a puzzle of type {quote(puzzle['type'])} cannot be checked here")
        self.is_sudoku = puzzle.get("type") != "custom"
        sides = ("size", "size") if self.is_sudoku else ("height", "width")
        self.height, self.width = (as_side(puzzle.get(key, 9)) for key in sides)
        lowest = as_number(puzzle.get("minDigit", 1), "`minDigit`")
        highest = as_number(puzzle.get("maxDigit", self.width if self.is_sudoku else 9), "`maxDigit`")
        if not 0 <= lowest <= highest < lowest + limits.SYMBOLS:
            raise ValueError(f"the digits {lowest} to {highest} are not 1 to {limits.SYMBOLS} whole numbers")
        self.digits = range(lowest, highest + 1)
        self.doubts: list[str] = []
        self.enabled = [each for each in _objects(puzzle, "constraints") if not each.get("disabled")]
        self.active = [each for each in self.enabled if not each.get("solverIgnored")]
        for each in self.enabled:
            as_number(each.get("type"), "a constraint's `type`")

    def imported(self) -> Imported:
        sections: dict[str, list[Any]] = {"units": ["rows", "columns"] * self.is_sudoku, "constraints": []}
        unchecked, drawings, kinds = [], 0, all_kinds()
        for each in self.enabled:
            if each["type"] == _SCRIPT:
                definition = each.get("definition")
                name = each.get("name") or (
                    definition.get("name") if isinstance(definition, Mapping) else None
                )
                unchecked.append(f"script: {name or 'unnamed'}")
                self.doubts.append(
                    f"the rule '{printable(str(name or 'unnamed'))[:200]}' is JavaScript, and is not checked"
                )
            elif each["type"] in _DRAWINGS or each.get("solverIgnored"):
                unchecked.append(f"drawing: {each.get('name') or 'unnamed'}")
                drawings += 1
            elif each["type"] in _TYPES:
                read, *keys = _TYPES[each["type"]]
                refuse_unknown(each, (*_COMMON_KEYS, *keys), f"the constraint of type {each['type']}")
                for entry in read(self, each):
                    sections[kinds[entry if isinstance(entry, str) else next(iter(entry))].section].append(
                        entry
                    )
            elif each["type"] not in _NO_RULE:
                raise ValueError(f"a constraint of type {each['type']} cannot be checked here")
        if drawings:
            self.doubts.append(
                f"some drawings carry no rule, so whatever they mean is not checked: {drawings}"
            )
        size = self.width if self.width == self.height else f"{self.height}x{self.width}"
        board = {"size": size, "symbols": f"{self.digits[0]}-{self.digits[-1]}"}
        return Imported(
            as_texts(self.puzzle, _TEXTS) | board | sections | self.boards(), unchecked, self.doubts
        )

    def boards(self) -> dict[str, str]:
        cells, count = _objects(self.puzzle, "cells"), self.height * self.width
        if len(cells) != count:
            raise ValueError(f"`cells` has {len(cells)} cells, not {count}")
        values = [cell.get("value") for cell in cells]
        givens = [as_number(cell.get("value"), "a given") if cell.get("given") else None for cell in cells]
        solution = as_solution(None if None in values else values, count, self.digits, self.doubts)
        return {
            key: text_grid(board, self.width, len(str(self.digits[-1])))
            for key, board in (("givens", givens), ("solution", solution))
            if any(value is not None for value in board)
        }

    # Places

    def cells(self, numbers: object) -> list[Cell]:
        return [Cell(*divmod(as_number(each, "a cell"), self.width)) for each in as_list(numbers, "cells")]

    def lines(self, found: Constraint, key: str = "lines") -> list[list[Cell]]:
        return [cells for cells in map(self.cells, as_list(found.get(key), f"`{key}`")) if cells]

    @staticmethod
    def joined(lines: list[list[Cell]]) -> list[list[list[Cell]]]:
        """Lines that share a cell are one."""
        leader_of: dict[Cell, Cell] = {}

        def leader(cell: Cell) -> Cell:
            while leader_of.setdefault(cell, cell) != cell:
                leader_of[cell] = leader_of[leader_of[cell]]
                cell = leader_of[cell]
            return cell

        for line in lines:
            for cell in line:
                leader_of[leader(cell)] = leader(line[0])
        groups: dict[Cell, list[list[Cell]]] = {}
        for line in lines:
            groups.setdefault(leader(line[0]), []).append(line)
        return list(groups.values())

    def edge(self, clue: Constraint) -> list[Cell]:
        row, place = divmod(as_number(clue.get("edge"), "an `edge`"), 2 * self.width)
        if place < self.width:
            return [Cell(row, place - 1), Cell(row, place)]
        return [Cell(row, place - self.width), Cell(row + 1, place - self.width)]

    def digit_groups(self, found: Constraint) -> list[tuple[int, ...]]:
        masks = (as_number(mask, "a group") for mask in as_list(found.get("groups"), "`groups`"))
        return [tuple(digit for digit in self.digits if mask >> digit & 1) for mask in masks]

    # One reader for each form. It yields entries.

    def regions(self, found: Constraint) -> Entries:
        regions = [
            None if each == -1 else as_number(each, "a region")
            for each in as_list(found.get("regions"), "`regions`")
        ]
        if self.is_sudoku and regions == usual_regions(self.width) and regions[0] != regions[self.width - 1]:
            yield "boxes"
        else:
            yield from regions_entry(regions, self.width, len(self.digits), self.doubts)

    def on_cells(self, found: Constraint, keyword: str) -> Entries:
        yield from [{keyword: spell_cells(cells)}] if (cells := self.cells(found.get("cells"))) else []

    def on_lines(self, found: Constraint, keyword: str) -> Entries:
        return ({keyword: spell_cells(line)} for line in self.lines(found))

    def marks(self, found: Constraint) -> Entries:
        mark = _MARKS.get(found["type"], "difference")
        clues = _objects(found, "clues", "edge", "value")
        for clue in clues:
            value = as_number(clue.get("value"), f"a `{mark}` value")
            yield {mark: {"cells": spell_cells(self.edge(clue)), "sum" if mark == "xv" else "value": value}}
        banned = [1] if found["type"] == _NON_CONSECUTIVE else as_list(found.get("negative"), "`negative`")
        for other in self.active if banned else ():
            lifted, key = _LIFTS.get(other["type"], (None, ""))
            is_white_dot = (found["type"], other["type"]) == (_NON_CONSECUTIVE, 200)
            if is_white_dot or (lifted == mark and other.get(key, True)):
                clues = clues + _objects(other, "clues")
        if banned:
            yield unmarked_entry(
                mark, [as_number(each, "a negative") for each in banned], map(self.edge, clues)
            )

    def thermometers(self, found: Constraint) -> Entries:
        keyword = "slow_thermo" if found.get("slow") else "thermo"
        return ({keyword: spell_cells(line)} for line in self.lines(found, "thermometers"))

    def cages(self, found: Constraint) -> Entries:
        for cage in _objects(found, "cages", "cells", "value"):
            cells, total = (
                spell_cells(self.cells(cage.get("cells"))),
                as_number(cage.get("value") or 0, "a cage's value"),
            )
            yield {"cage": {"cells": cells, "sum": total} if total else cells}

    def clones(self, found: Constraint) -> Entries:
        for cells in self.lines(found, "groups"):
            yield from [{"clone": {"cells": spell_cells(cells[:-1]), "copy": spell_cells(cells[1:])}}] * (
                len(cells) > 1
            )

    def quadruples(self, found: Constraint) -> Entries:
        for clue in _objects(found, "clues", "corner", "digits"):
            row, column = divmod(as_number(clue.get("corner"), "a `corner`"), self.width + 1)
            cells = [
                Cell(r, c)
                for r in (row - 1, row)
                for c in (column - 1, column)
                if 0 <= r < self.height and 0 <= c < self.width
            ]
            if digits := as_list(clue.get("digits"), "`digits`"):
                yield {"quadruple": {"cells": spell_cells(cells), "symbols": digits}}

    def look_and_say(self, found: Constraint) -> Entries:
        for cage in _objects(found, "cages", "cells", "value"):
            if not re.fullmatch("(?:[0-9][0-9])*", text := str(cage.get("value") or "")):
                raise ValueError(f"the look-and-say cage {quote(text)} is not pairs of a count and a digit")
            if terms := [f"v.count({digit}) == {count}" for count, digit in re.findall("(.)(.)", text)]:
                yield custom_entry(
                    f"look and say {text}", " and ".join(terms), self.cells(cage.get("cells")), draw="cage"
                )

    def counting_circles(self, found: Constraint) -> Entries:
        cells = self.cells(found.get("cells"))
        for digit in self.digits if cells else ():
            where = f"v.count({digit}) in (0, {digit})"
            yield custom_entry(f"circles that count {digit}", where, cells, draw="circle")

    def every_square(self, found: Constraint) -> Entries:
        for group in self.digit_groups(found):
            where = f"any(x in {group} for x in v)" if group else "a != a"
            yield custom_entry(f"{listed(group, 'or')} in every 2x2", where, over="2x2")

    def renbans(self, found: Constraint) -> Entries:
        for lines in self.joined(self.lines(found)):
            yield {"renban": spell_cells(dict.fromkeys(cell for line in lines for cell in line))}

    def whispers(self, found: Constraint) -> Entries:
        difference = as_number(found.get("minDifference"), "`minDifference`")
        return (
            {"whisper": {"cells": spell_cells(line), "difference": difference}} for line in self.lines(found)
        )

    def region_sums(self, found: Constraint) -> Entries:
        maps = (as_list(each.get("regions"), "`regions`") for each in self.active if each["type"] == _REGIONS)
        region_of = {Cell(*divmod(at, self.width)): str(region) for at, region in enumerate(next(maps, []))}
        for lines in self.joined(self.lines(found)):
            if not found.get("singleRegionTotals") and len(lines) == 1:
                yield {"region_sum": spell_cells(lines[0])}
                continue
            runs = [list(run) for line in lines for _, run in groupby(line, region_of.get)]
            if found.get("singleRegionTotals"):
                cells = sorted(
                    {cell for run in runs for cell in run}, key=lambda cell: (region_of.get(cell, ""), cell)
                )
                groups = [list(own) for _, own in groupby(cells, region_of.get)]
            else:
                groups = [sorted({cell for run in own for cell in run}) for own in self.joined(runs)]
            yield from [{"equal_sums": {"groups": list(map(spell_cells, groups))}}] * (len(groups) > 1)

    def sequences(self, found: Constraint) -> Entries:
        for line in (line for line in self.lines(found) if len(line) > 2):
            yield custom_entry("sequence", "a - b == b - c", line, window=3, draw="line")

    def group_lines(self, found: Constraint) -> Entries:
        groups = [group for group in self.digit_groups(found) if group]
        window, name = (
            len(self.digit_groups(found)),
            f"line of {listed(' '.join(map(str, group)) for group in groups)}",
        )
        where = " and ".join(f"sum(x in {group} for x in v) <= 1" for group in groups)
        if strays := tuple(digit for digit in self.digits if not any(digit in group for group in groups)):
            raise ValueError(f"a line of type {found['type']} has no group for {listed(strays)}")
        for line in (line for line in self.lines(found) if min(window, len(line)) > 1):
            yield custom_entry(name, where, line, window=min(window, len(line)), draw="line")

    def arrows(self, found: Constraint) -> Entries:
        for bulb in _objects(found, "bulbsWithArrows", "bulbCells", "arrows"):
            circle = sorted(self.cells(bulb.get("bulbCells")))
            for line in (line for line in self.lines(bulb, "arrows") if line[1:]):
                yield arrow_entry(circle, line[1:], self.digits[-1])

    def outside(self, found: Constraint, keyword: str, key: str) -> Entries:
        for clue in _objects(found, "clues", "outerCell", "value", "diagonal"):
            if clue.get("value") is None:
                continue
            row, column = (
                place - 1
                for place in divmod(as_number(clue.get("outerCell"), "an `outerCell`"), self.width + 2)
            )
            down, right = (row < 0) - (row >= self.height), (column < 0) - (column >= self.width)
            if slope := as_number(clue.get("diagonal") or 0, "`diagonal`"):
                down, right = down or -slope * right, right or -slope * down
            cells = (
                spell_cells(ray(Cell(row, column), (down, right), self.height, self.width))
                if down or right
                else ""
            )
            value = as_number(clue["value"], f"a `{keyword}` value")
            if keyword == "x_sum" and value == 0 == self.digits[0]:  # ours must add up at least one cell
                yield {"allowed": {"cells": str(Cell(row + down, column + right)), "symbols": [0]}}
            else:
                yield {keyword: {"cells": cells, key: value}}


Reader = Callable[[_Converter, Constraint], Entries]


def _always(*entries: Any) -> tuple[Reader]:
    return (lambda converter, found: iter(entries),)


def _each(read: Callable[..., Entries], key: str, keywords: Mapping[int, str]) -> dict[int, Sequence[Any]]:
    return {number: (partial(read, keyword=keyword), key) for number, keyword in keywords.items()}


# For each type: its reader, then the keys that it knows.
_TYPES: dict[int, Sequence[Any]] = {
    _REGIONS: (_Converter.regions, "regions"),
    10: _always({"diagonal": "main"}),
    11: _always({"diagonal": "anti"}),
    12: _always("anti_king"),
    13: _always("anti_knight"),
    14: _always("disjoint_groups"),
    _NON_CONSECUTIVE: (_Converter.marks,),
    16: (_Converter.every_square, "groups"),
    **_each(
        _Converter.on_cells,
        "cells",
        {
            100: "even",
            101: "odd",
            102: "maximum",
            103: "minimum",
            305: "region",
            600: "row_index",
            601: "column_index",
        },
    ),
    **dict.fromkeys(_MARKS, (_Converter.marks, "clues", "negative", *(key for _, key in _LIFTS.values()))),
    300: (_Converter.thermometers, "thermometers", "slow"),
    301: (_Converter.cages, "cages"),
    302: (_Converter.clones, "groups"),
    303: (_Converter.quadruples, "clues"),
    304: (_Converter.look_and_say, "cages"),
    306: (_Converter.counting_circles, "cells"),
    400: (_Converter.renbans, "lines"),
    401: (_Converter.whispers, "lines", "minDifference"),
    **_each(
        _Converter.on_lines, "lines", {402: "palindrome", 403: "between", 407: "lockout", 409: "double_arrow"}
    ),
    404: (_Converter.region_sums, "lines", "singleRegionTotals"),
    405: (_Converter.sequences, "lines"),
    406: (_Converter.group_lines, "lines", "groups"),
    408: (_Converter.arrows, "bulbsWithArrows"),
    500: (partial(_Converter.outside, keyword="little_killer", key="sum"), "clues"),
    501: (partial(_Converter.outside, keyword="sandwich", key="sum"), "clues"),
    502: (partial(_Converter.outside, keyword="x_sum", key="sum"), "clues"),
    503: (partial(_Converter.outside, keyword="skyscraper", key="count"), "clues"),
    504: (partial(_Converter.outside, keyword="numbered_room", key="value"), "clues"),
    2003: _always("rows", "columns"),
}
