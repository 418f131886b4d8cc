"""Converts an f-puzzles puzzle to the data of a rule file. No rule is dropped: what is unknown is refused."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from ...errors import listed, quote
from ...grid.geometry import Cell, parse_cell, spell_cells, squarest
from ...kinds import all_kinds
from ...lowering.kind import Kind
from ..importing import (
    METADATA_TEXTS,
    Entries,
    Imported,
    arrow_entry,
    as_list,
    as_number,
    as_side,
    as_solution,
    as_texts,
    custom_entry,
    metadata_in,
    ray,
    refuse_unknown,
    regions_entry,
    text_grid,
    unmarked_entry,
    usual_regions,
)
from .table import KEYS, Key

TEXTS = {"title": "name", "author": "author", "ruleset": "description"}
_RULE_KEYS = [how.key for how in KEYS]
_DRAWINGS = ("line", "circle", "rectangle", "text", "cage")
_ECHOES = ("fromConstraint", "isNewConstraint", "isLLConstraint")
_OTHER_KEYS = (
    *("size", "grid", "solution", "nonconsecutive", "negative"),
    *("boxindexer", "metadata", "foglight", "fogofwar", "triggereffect", "successMessage"),
    *("disabledlogic", "truecandidatesoptions", "highlightConflicts"),
)
_CELL_KEYS = {
    *("value", "given", "givenPencilMarks", "region", "parity", "highlightArray"),
    *("c", "cArray", "highlight", "centerPencilMarks", "cornerPencilMarks", "candidates"),
}
_BLANKS = None, "", "."
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_SIZES = ("width", "height", "size", "fontC")
_LOOKS = {"outlineC", "baseC", "angle", *_SIZES, *_ECHOES}


def read(puzzle: Mapping[str, Any]) -> Imported:
    converter = _Converter(puzzle)
    rules = converter.rules()
    if converter.idle:
        found = listed(f"{count} `{key}`" for key, count in converter.idle.items())
        converter.doubts.append(f"some drawings carry no rule, so whatever they mean is not checked: {found}")
    return Imported(rules, converter.drawings + converter.colours(), converter.doubts)


def _cells(value: object, key: str) -> list[Cell]:
    names = as_list(value, f"the cells of `{key}`")
    return [parse_cell(name if isinstance(name, str) else quote(name)) for name in names]


def _describe(part: object, depth: int = 0) -> str:
    if isinstance(part, Mapping) and not depth:
        return "; ".join(f"{key} {_describe(value, 1)}" for key, value in part.items() if key not in _SIZES)
    if isinstance(part, list) and depth < 3:
        separator = ", " if any(isinstance(item, list) for item in part) else " "
        return separator.join(_describe(item, depth + 1) for item in part)
    return (
        part.lower() if isinstance(part, str) and re.fullmatch(r"R\d+C\d+", part) else quote(part).strip("'")
    )


def _names(item: object) -> list[str]:
    """The cells that an item mentions."""
    return re.findall(r"r\d+c\d+", _describe(item))


class _Converter:
    def __init__(self, puzzle: Mapping[str, Any]) -> None:
        refuse_unknown(puzzle, {*TEXTS, *_RULE_KEYS, *_DRAWINGS, *_OTHER_KEYS}, "the puzzle")
        self.puzzle = puzzle
        self.idle: Counter[str] = Counter()
        self.drawings: list[str] = []
        self.doubts: list[str] = []
        self.size = as_side(puzzle.get("size", len(puzzle["grid"])))

    @cached_property
    def grid(self) -> dict[Cell, Mapping[str, Any]]:
        rows = [as_list(row, "a row of `grid`") for row in self.puzzle["grid"]]
        if [len(row) for row in rows] != [self.size] * self.size:
            raise ValueError(f"`grid` is not {self.size} by {self.size}")
        grid = {Cell(r, c): content for r, row in enumerate(rows) for c, content in enumerate(row)}
        for cell, content in grid.items():
            refuse_unknown(content, _CELL_KEYS, f"the cell {cell}")
        return grid

    @cached_property
    def metadata(self) -> dict[str, Any]:
        """SudokuPad keeps it under a key of its own, or in cages."""
        own = self.puzzle.get("metadata")
        return metadata_in(as_list(self.puzzle.get("cage"), "`cage`")) | (
            own if isinstance(own, dict) else {}
        )

    def rules(self) -> dict[str, Any]:
        rules = as_texts(self.metadata, METADATA_TEXTS) | as_texts(self.puzzle, TEXTS)
        rules |= {"size": self.size, "units": list(self.units()), "constraints": list(self.constraints())}
        givens = [content.get("value") if content.get("given") else None for content in self.grid.values()]
        numbers = [
            None if value in _BLANKS else as_number(value, "a cell of the givens") or None for value in givens
        ]
        solution = self.puzzle.get("solution") or self.metadata.get("solution")
        boards = {
            "givens": numbers,
            "solution": as_solution(solution, self.size**2, range(1, self.size + 1), self.doubts),
        }
        widest = len(str(self.size))
        return rules | {
            key: text_grid(values, self.size, widest) for key, values in boards.items() if any(values)
        }

    def flag(self, key: str) -> bool:
        value = self.puzzle.get(key)
        if value not in (None, True, False):
            raise ValueError(f"`{key}` must be true or false")
        return bool(value) or self.metadata.get(key) in (True, "true")

    def items(self, key: str, *own_keys: str) -> Iterator[Mapping[str, Any]]:
        for item in as_list(self.puzzle.get(key), f"`{key}`"):
            refuse_unknown(item, {*own_keys, *_LOOKS}, f"`{key}`")
            yield item

    @cached_property
    def regions(self) -> list[int | None]:
        found = (
            own.get("region", box)
            for own, box in zip(self.grid.values(), usual_regions(self.size), strict=True)
        )
        return [None if region is None else as_number(region, "a region") for region in found]

    def units(self) -> Entries:
        if self.flag("norowcol"):
            raise ValueError("the metadata has 'norowcol', which cannot be checked here")
        yield from ("rows", "columns")
        if self.regions == usual_regions(self.size):
            yield from ["boxes"] if squarest(self.size)[0] > 1 else []
        else:
            yield from regions_entry(self.regions, self.size, self.size, self.doubts)
        yield from self.entries("units", is_flag=True)
        yield from self.entries("units", is_flag=False)

    def constraints(self) -> Entries:
        yield from self.entries("constraints", is_flag=True)
        yield from self.negatives()
        for cell, content in self.grid.items():
            if marks := as_list(content.get("givenPencilMarks"), "`givenPencilMarks`"):
                yield {"allowed": {"cells": str(cell), "symbols": marks}}
            if parity := content.get("parity"):
                if parity not in ("Odd", "Even"):
                    raise ValueError(f"the `parity` of {cell} is {quote(parity)}, not Odd or Even")
                yield {parity.lower(): str(cell)}
        yield from self.entries("constraints", is_flag=False)
        yield from self.box_indexers()
        for key in _DRAWINGS:
            for item in as_list(self.puzzle.get(key), f"`{key}`"):
                if not metadata_in([item]) and not self.says_something(key, self.is_echo(item)):
                    self.drawings.append(f"{key}: {_describe(item)}")

    def negatives(self) -> Entries:
        marks = ["difference"] * self.flag("nonconsecutive")
        marks += [mark for mark in as_list(self.puzzle.get("negative"), "`negative`") if mark != "foglight"]
        dots = {
            key: list(self.items(key, "cell", "cells", "direction", "value"))
            for key in ("difference", "ratio")
        }
        ratios = {as_number(dot.get("value") or 2, "a `ratio` value") for dot in dots["ratio"]}
        if "ratio" in marks and ratios - {2}:
            marks = [mark for mark in marks if mark != "ratio"]
            yield unmarked_entry(
                "ratio", ratios, (self.cells_of(dot, key) for key in dots for dot in dots[key])
            )
        yield from [{"negative": marks[0] if len(marks) == 1 else marks}] if marks else []

    def box_indexers(self) -> Entries:
        region_of = dict(zip(self.grid, self.regions, strict=True))
        for item in self.items("boxindexer", "cell", "cells"):
            for cell in self.cells_of(item, "boxindexer"):
                if region_of.get(cell) is None:
                    raise ValueError(f"the `boxindexer` at {cell} is in no region")
                region = [other for other in region_of if region_of[other] == region_of[cell]]
                yield custom_entry("box index", f"v[a] == {region.index(cell) + 1}", [cell, *region])

    @cached_property
    def ruled_cells(self) -> dict[str, set[str]]:
        lists = ((key, self.puzzle.get(key)) for key in (*_RULE_KEYS, "boxindexer"))
        return {
            key: {cell for item in items for cell in _names(item)}
            for key, items in lists
            if isinstance(items, list)
        }

    def is_echo(self, drawing: object) -> bool:
        """Whether a drawing says that it only shows a constraint, and that constraint is on its cells."""
        if not isinstance(drawing, Mapping) or not any(map(drawing.get, _ECHOES)):
            return False
        # The name is the editor's, such as `German Whispers`.
        name = drawing.get("fromConstraint")
        letters = re.sub("[^a-z]", "", name.lower()) if isinstance(name, str) else ""
        named = (
            own
            for key, own in self.ruled_cells.items()
            if key.removesuffix("line") in letters or letters in key
        )
        names = _names(drawing)
        return set(names) <= {cell for own in named for cell in own.intersection(names)}

    def colours(self) -> list[str]:
        cells: dict[str, list[Cell]] = {}
        for cell, content in self.grid.items():
            if colour := content.get("c") or content.get("cArray"):
                cells.setdefault(_describe(colour), []).append(cell)
        return [f"colour {colour}: {spell_cells(coloured)}" for colour, coloured in cells.items()]

    def says_something(self, key: str, content: object) -> bool:
        if not content:
            self.idle[key] += 1
        return bool(content)

    def entries(self, section: str, is_flag: bool) -> Entries:
        kinds = all_kinds()
        for how in KEYS:
            kind = kinds[how.keyword]
            if kind.section != section or (how.form == "flag") != is_flag:
                continue
            if not is_flag:
                yield from getattr(self, f"read_{how.form}")(how, kind)
            elif self.flag(how.key):
                yield {kind.keyword: how.argument} if how.argument else kind.keyword

    # One reader for each form.

    def read_cells(self, how: Key, kind: type[Kind]) -> Entries:
        items = self.items(how.key, "cell", "cells")
        if cells := [cell for item in items for cell in self.cells_of(item, how.key)]:
            yield {kind.keyword: spell_cells(cells)}

    def read_group(self, how: Key, kind: type[Kind]) -> Entries:
        for item in self.items(how.key, "cell", "cells", "direction", *how.keys):
            if (keys := self.keys_of(item, how, kind)) is not None:
                is_outside = how.form == "outside"
                cells = (
                    self.sight_line(item, how.key)
                    if is_outside
                    else spell_cells(self.cells_of(item, how.key))
                )
                yield {kind.keyword: {"cells": cells, **keys} if keys else cells}

    read_outside = read_group

    def read_lines(self, how: Key, kind: type[Kind]) -> Entries:
        for item in self.items(how.key, "lines", *how.keys):
            lines = as_list(item.get("lines"), f"the lines of `{how.key}`")
            self.says_something(how.key, lines)
            for line in lines:
                cells, keys = _cells(line, how.key), self.keys_of(item, how, kind)
                text = spell_cells(dict.fromkeys(cells) if how.is_set else cells)
                yield {kind.keyword: {"cells": text, **keys} if keys else text}

    def read_arrow(self, how: Key, kind: type[Kind]) -> Entries:
        for item in self.items(how.key, "cells", "lines"):
            circle = sorted(_cells(item.get("cells"), how.key))
            for line in as_list(item.get("lines"), f"the lines of `{how.key}`") or [[]]:
                cells = _cells(line, how.key)
                if cells and cells[0] not in circle:
                    raise ValueError(f"the arrow from {cells[0]} does not start in its circle")
                if self.says_something(how.key, cells[1:]):
                    yield arrow_entry(circle, cells[1:], self.size)

    def keys_of(self, item: Mapping[str, Any], how: Key, kind: type[Kind]) -> dict[str, Any] | None:
        """Our keys for an item, besides its cells, or None if it lacks one that the kind needs."""
        keys: dict[str, Any] = {}
        for theirs, ours in how.keys.items():
            value = item.get(theirs)
            if theirs == "value" and how.may_be_text and str(value).strip() in how.no_values:
                value = None
            elif theirs == "value" and how.may_be_text and value and not str(value).strip().isdecimal():
                self.says_something(how.key, kind.model_fields[ours].is_required())
                value = None
            if theirs.endswith("Cells"):
                keys[ours] = spell_cells(_cells(value, how.key))
            elif theirs != "value" and value:
                keys[ours] = value
            elif theirs == "value" and value not in (None, ""):
                number = how.words.get(value.upper(), value) if isinstance(value, str) else value
                keys[ours] = as_number(number, f"a `{how.key}` value")
            elif not self.says_something(how.key, not kind.model_fields[ours].is_required()):
                return None
        return keys

    def cells_of(self, item: Mapping[str, Any], key: str) -> list[Cell]:
        if not item.get("cells") and str(item.get("direction")) in DIRECTIONS:
            (clue,) = _cells([item.get("cell")], key)
            return ray(clue, DIRECTIONS[item["direction"]], self.size, self.size)
        return _cells(item["cells"] if "cells" in item else [item.get("cell")], key)

    def sight_line(self, item: Mapping[str, Any], key: str) -> str:
        """The row or column that an outside clue looks along."""
        (clue,), last = _cells([item.get("cell")], key), self.size - 1
        ends = {-1: (0, last), self.size: (last, 0)}
        if (clue.row in ends) == (clue.column in ends):
            raise ValueError(f"the `{key}` clue at {clue} is not beside a row or a column")
        rows, columns = (ends.get(place, (place, place)) for place in clue)
        return ":".join(map(str, map(Cell, rows, columns)))
