"""Converts an f-puzzles puzzle to the data of a rule file. No rule is dropped: what is unknown is refused."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from .. import limits
from ..errors import RulesetError, listed, printable, quote
from ..geometry import Cell, parse_cell, spell_cells, squarest

Entries = Iterator[Any]

_TEXTS = {"title": "name", "author": "author", "ruleset": "description"}
_UNIT_FLAGS = {
    "diagonal-": {"diagonal": "main"},
    "diagonal+": {"diagonal": "anti"},
    "disjointgroups": "disjoint_groups",
}
_FLAGS = {"antiknight": "anti_knight", "antiking": "anti_king"}
_CELL_SETS = {
    **{kind: kind for kind in ("odd", "even", "minimum", "maximum")},
    "columnindexer": "column_index",
    "rowindexer": "row_index",
}
_LINES = {
    **{kind: kind for kind in ("renban", "nabner", "palindrome", "lockout")},
    "thermometer": "thermo",
    "slowthermometer": "slow_thermo",
    "whispers": "whisper",
    "betweenline": "between",
    "regionsumline": "region_sum",
    "entropicline": "entropic",
    "modularline": "modular",
    "zipperline": "zipper",
    "doublearrow": "double_arrow",
}
# The kind, the key that takes `value`, and whether the clue says anything without one.
_CLUES = {
    "killercage": ("cage", "sum", True),
    "difference": ("difference", "value", True),
    "ratio": ("ratio", "value", True),
    "xv": ("xv", "sum", False),
    "littlekillersum": ("little_killer", "sum", False),
    "sandwichsum": ("sandwich", "sum", False),
    "xsum": ("x_sum", "sum", False),
    "skyscraper": ("skyscraper", "count", False),
}
_OUTSIDE = ("sandwichsum", "xsum", "skyscraper")
_DRAWINGS = ("line", "circle", "rectangle", "text", "cage")
_ECHOES = ("fromConstraint", "isNewConstraint", "isLLConstraint")
_OTHER_KEYS = (
    *("size", "grid", "solution", "extraregion", "nonconsecutive", "negative", "arrow", "clone", "quadruple"),
    *("disabledlogic", "truecandidatesoptions", "highlightConflicts"),
)
_KNOWN = {*_TEXTS, *_UNIT_FLAGS, *_FLAGS, *_CELL_SETS, *_LINES, *_CLUES, *_DRAWINGS, *_OTHER_KEYS}
_CELL_KEYS = {
    *("value", "given", "givenPencilMarks", "region"),
    *("c", "cArray", "highlight", "centerPencilMarks", "cornerPencilMarks", "candidates"),
}
_SIZES = ("width", "height", "size", "fontC")
_LOOKS = {"outlineC", "baseC", "angle", *_SIZES, *_ECHOES}


def convert(puzzle: Mapping[str, Any], name: str) -> tuple[dict[str, Any], list[str]]:
    """The rules, and a line about each drawing and colour that is left out of them."""
    try:
        converter = _Converter(puzzle)
        rules = converter.rules()
    except ValueError as error:
        raise RulesetError(f"{printable(name)}: {error}") from None
    if converter.idle:
        found = listed(f"{count} `{key}`" for key, count in converter.idle.items())
        message = (
            f"{printable(name)}: some drawings carry no rule, so whatever they mean is not checked: {found}"
        )
        warnings.warn(message, UserWarning, stacklevel=2)
    return rules, converter.drawings + converter.colours()


def _list(value: object, what: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise ValueError(f"{what} must be a list")
    return value or []


def _refuse_unknown(found: object, known: set[str], where: str) -> None:
    if not isinstance(found, Mapping):
        raise ValueError(f"expected an object in {where}, found {quote(found)}")
    if unknown := [key for key in found if key not in known]:
        raise ValueError(f"{where} has {listed(map(quote, unknown))}, which cannot be checked here")


def _number(value: object, what: str) -> int:
    if isinstance(value, str) and value.strip().isdecimal() and len(value) <= limits.NUMBER_DIGITS:
        return int(value)
    if type(value) is not int or value.bit_length() > 64:
        raise ValueError(f"{what} is {quote(value)}, not a whole number")
    return value


def _cells(value: object, key: str) -> list[Cell]:
    names = _list(value, f"the cells of `{key}`")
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
        _refuse_unknown(puzzle, _KNOWN, "the puzzle")
        self.puzzle = puzzle
        self.idle: Counter[str] = Counter()
        self.drawings: list[str] = []
        self.size = _number(puzzle.get("size", len(puzzle["grid"])), "`size`")
        if not 1 <= self.size <= limits.SYMBOLS:
            raise ValueError(f"a size of {self.size} is not within the limit of 1 to {limits.SYMBOLS}")

    @cached_property
    def grid(self) -> dict[Cell, Mapping[str, Any]]:
        rows = [_list(row, "a row of `grid`") for row in self.puzzle["grid"]]
        if [len(row) for row in rows] != [self.size] * self.size:
            raise ValueError(f"`grid` is not {self.size} by {self.size}")
        grid = {Cell(r, c): content for r, row in enumerate(rows) for c, content in enumerate(row)}
        for cell, content in grid.items():
            _refuse_unknown(content, _CELL_KEYS, f"the cell {cell}")
        return grid

    def rules(self) -> dict[str, Any]:
        puzzle = self.puzzle
        texts = {ours: puzzle[theirs] for theirs, ours in _TEXTS.items() if puzzle.get(theirs)}
        rules = {
            key: quote(text) if not isinstance(text, str) else text.encode(errors="replace").decode()
            for key, text in texts.items()
        }
        return (
            rules
            | {"size": self.size, "units": list(self.units()), "constraints": list(self.constraints())}
            | self.boards()
        )

    def boards(self) -> dict[str, Any]:
        givens = [content.get("value") if content.get("given") else None for content in self.grid.values()]
        boards = {"givens": givens, "solution": _list(self.puzzle.get("solution"), "`solution`")}
        return {
            key: self.text_grid(
                [
                    0 if value in (None, "", ".") else _number(value, f"a cell of the {key}")
                    for value in values
                ]
            )
            for key, values in boards.items()
            if any(values)
        }

    def text_grid(self, numbers: list[int]) -> str:
        width = len(str(max(self.size, *numbers)))
        words = [str(number or ".").rjust(width, " " if number else ".") for number in numbers]
        rows = (
            (" " if width > 1 else "").join(words[at : at + self.size])
            for at in range(0, len(words), self.size)
        )
        return "".join(f"{row.strip()}\n" for row in rows)

    def flag(self, key: str) -> bool:
        value = self.puzzle.get(key)
        if value not in (None, True, False):
            raise ValueError(f"`{key}` must be true or false")
        return bool(value)

    def items(self, key: str, *own_keys: str) -> Iterator[Mapping[str, Any]]:
        for item in _list(self.puzzle.get(key), f"`{key}`"):
            _refuse_unknown(item, {*own_keys, *_LOOKS}, f"`{key}`")
            yield item

    def units(self) -> Entries:
        yield from ("rows", "columns")
        height, width = squarest(self.size)
        usual = [row // height * height + column // width for row, column in self.grid]
        regions = [content.get("region", box) for content, box in zip(self.grid.values(), usual, strict=True)]
        if regions == usual:
            yield from ["boxes"] if height > 1 else []
        elif any(region is not None for region in regions):
            numbers = [0 if region is None else _number(region, "a region") + 1 for region in regions]
            yield {"regions": self.text_grid(numbers).replace("..", " .")}
        yield from (unit for key, unit in _UNIT_FLAGS.items() if self.flag(key))
        for item in self.items("extraregion", "cells"):
            yield {"region": spell_cells(_cells(item.get("cells"), "extraregion"))}

    def constraints(self) -> Entries:
        yield from (kind for key, kind in _FLAGS.items() if self.flag(key))
        negatives = ["difference"] * self.flag("nonconsecutive") + _list(
            self.puzzle.get("negative"), "`negative`"
        )
        yield from [{"negative": negatives[0] if len(negatives) == 1 else negatives}] if negatives else []
        for cell, content in self.grid.items():
            if marks := _list(content.get("givenPencilMarks"), "`givenPencilMarks`"):
                yield {"allowed": {"cells": str(cell), "symbols": marks}}
        for key, kind in _CELL_SETS.items():
            names = [name for item in self.items(key, "cell", "cells") for name in self.cells_of(item, key)]
            yield from [{kind: spell_cells(names)}] if names else []
        yield from self.clues()
        yield from self.lines()
        yield from self.arrows()
        for item in self.items("clone", "cells", "cloneCells"):
            cells, copy = (spell_cells(_cells(item.get(key), "clone")) for key in ("cells", "cloneCells"))
            yield {"clone": {"cells": cells, "copy": copy}}
        for item in self.items("quadruple", "cells", "values"):
            if self.says_something("quadruple", item.get("values")):
                yield {
                    "quadruple": {
                        "cells": spell_cells(_cells(item.get("cells"), "quadruple")),
                        "symbols": item["values"],
                    }
                }
        for key in _DRAWINGS:
            for item in _list(self.puzzle.get(key), f"`{key}`"):
                if not self.says_something(key, self.is_echo(item)):
                    self.drawings.append(f"{key}: {_describe(item)}")

    @cached_property
    def ruled_cells(self) -> set[str]:
        lists = (items for key, items in self.puzzle.items() if key not in ("grid", "solution", *_DRAWINGS))
        return {cell for items in lists if isinstance(items, list) for item in items for cell in _names(item)}

    def is_echo(self, drawing: object) -> bool:
        """Whether a drawing says that it only shows a constraint, and there is one on its cells."""
        is_marked = isinstance(drawing, Mapping) and any(map(drawing.get, _ECHOES))
        return is_marked and self.ruled_cells.issuperset(_names(drawing))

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

    def cells_of(self, item: Mapping[str, Any], key: str) -> list[Cell]:
        return _cells(item["cells"] if "cells" in item else [item.get("cell")], key)

    def clues(self) -> Entries:
        for key, (kind, parameter, stands_alone) in _CLUES.items():
            for item in self.items(key, "cell", "cells", "value", "direction"):
                value = item.get("value")
                has_value = value not in (None, "")
                if not self.says_something(key, has_value or stands_alone):
                    continue
                cells = (
                    self.sight_line(item, key) if key in _OUTSIDE else spell_cells(self.cells_of(item, key))
                )
                if key == "xv" and isinstance(value, str):
                    value = {"X": 10, "V": 5}.get(value.upper(), value)
                yield {
                    kind: {"cells": cells, parameter: _number(value, f"a `{key}` value")}
                    if has_value
                    else cells
                }

    def sight_line(self, item: Mapping[str, Any], key: str) -> str:
        """The row or column that an outside clue looks along."""
        (clue,), last = _cells([item.get("cell")], key), self.size - 1
        ends = {-1: (0, last), self.size: (last, 0)}
        if (clue.row in ends) == (clue.column in ends):
            raise ValueError(f"the `{key}` clue at {clue} is not beside a row or a column")
        rows, columns = (ends.get(place, (place, place)) for place in clue)
        return ":".join(map(str, map(Cell, rows, columns)))

    def lines(self) -> Entries:
        for key, kind in _LINES.items():
            for item in self.items(key, "lines", *["value"] * (kind in ("whisper", "lockout"))):
                lines = _list(item.get("lines"), f"the lines of `{key}`")
                self.says_something(key, lines)
                for line in lines:
                    cells = _cells(line, key)
                    # These are about a set of cells, so a loop or a branch may pass a cell twice.
                    text = spell_cells(dict.fromkeys(cells) if kind in ("renban", "nabner") else cells)
                    if item.get("value") in (None, ""):
                        yield {kind: text}
                    else:
                        yield {
                            kind: {"cells": text, "difference": _number(item["value"], f"a `{key}` value")}
                        }

    def arrows(self) -> Entries:
        for item in self.items("arrow", "cells", "lines"):
            circle = sorted(_cells(item.get("cells"), "arrow"))
            for line in _list(item.get("lines"), "the lines of `arrow`") or [[]]:
                cells = _cells(line, "arrow")
                if cells and cells[0] not in circle:
                    raise ValueError(f"the arrow from {cells[0]} does not start in its circle")
                if self.says_something("arrow", cells[1:]):
                    yield {"arrow": {"circle": spell_cells(circle), "cells": spell_cells(cells[1:])}}
