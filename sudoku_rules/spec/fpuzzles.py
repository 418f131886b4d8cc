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
from ..kinds import all_kinds
from ..kinds.base import Kind
from ..kinds.exchange import FPuzzles

Entries = Iterator[Any]

_TEXTS = {"title": "name", "author": "author", "ruleset": "description"}
# Rules are listed in this order, as they are in every release. Other keys follow.
_ORDER = """
    diagonal- diagonal+ disjointgroups extraregion antiknight antiking odd even minimum maximum columnindexer
    rowindexer killercage difference ratio xv littlekillersum sandwichsum xsum skyscraper renban nabner
    palindrome lockout thermometer slowthermometer whispers betweenline regionsumline entropicline modularline
    zipperline doublearrow arrow clone quadruple
""".split()  # noqa: SIM905
_DRAWINGS = ("line", "circle", "rectangle", "text", "cage")
_ECHOES = ("fromConstraint", "isNewConstraint", "isLLConstraint")
_OTHER_KEYS = (
    *("size", "grid", "solution", "nonconsecutive", "negative"),
    *("disabledlogic", "truecandidatesoptions", "highlightConflicts"),
)
_CELL_KEYS = {
    *("value", "given", "givenPencilMarks", "region"),
    *("c", "cArray", "highlight", "centerPencilMarks", "cornerPencilMarks", "candidates"),
}
_SIZES = ("width", "height", "size", "fontC")
_LOOKS = {"outlineC", "baseC", "angle", *_SIZES, *_ECHOES}


def key_table() -> dict[str, tuple[FPuzzles, type[Kind]]]:
    """Each key that holds rules, with the kind that declares it. A kind's `fpuzzles` is the way back."""
    table = {how.key: (how, kind) for kind in all_kinds().values() for how in kind.fpuzzles}
    return {key: table[key] for key in (*_ORDER, *table) if key in table}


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
        _refuse_unknown(puzzle, {*_TEXTS, *key_table(), *_DRAWINGS, *_OTHER_KEYS}, "the puzzle")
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
        yield from self.entries("units", is_flag=True)
        yield from self.entries("units", is_flag=False)

    def constraints(self) -> Entries:
        yield from self.entries("constraints", is_flag=True)
        negatives = ["difference"] * self.flag("nonconsecutive") + _list(
            self.puzzle.get("negative"), "`negative`"
        )
        yield from [{"negative": negatives[0] if len(negatives) == 1 else negatives}] if negatives else []
        for cell, content in self.grid.items():
            if marks := _list(content.get("givenPencilMarks"), "`givenPencilMarks`"):
                yield {"allowed": {"cells": str(cell), "symbols": marks}}
        yield from self.entries("constraints", is_flag=False)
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

    def entries(self, section: str, is_flag: bool) -> Entries:
        for how, kind in key_table().values():
            if kind.section != section or (how.form == "flag") != is_flag:
                continue
            if not is_flag:
                yield from ({kind.keyword: body} for body in getattr(self, f"read_{how.form}")(how, kind))
            elif self.flag(how.key):
                yield {kind.keyword: how.argument} if how.argument else kind.keyword

    # One reader for each form. It yields the body of each entry.

    def read_cells(self, how: FPuzzles, kind: type[Kind]) -> Entries:
        items = self.items(how.key, "cell", "cells")
        if cells := [cell for item in items for cell in self.cells_of(item, how.key)]:
            yield spell_cells(cells)

    def read_group(self, how: FPuzzles, kind: type[Kind]) -> Entries:
        for item in self.items(how.key, "cell", "cells", "direction", *how.keys):
            if (keys := self.keys_of(item, how, kind)) is not None:
                is_outside = how.form == "outside"
                cells = (
                    self.sight_line(item, how.key)
                    if is_outside
                    else spell_cells(self.cells_of(item, how.key))
                )
                yield {"cells": cells, **keys} if keys else cells

    read_outside = read_group

    def read_lines(self, how: FPuzzles, kind: type[Kind]) -> Entries:
        for item in self.items(how.key, "lines", *how.keys):
            lines = _list(item.get("lines"), f"the lines of `{how.key}`")
            self.says_something(how.key, lines)
            for line in lines:
                cells, keys = _cells(line, how.key), self.keys_of(item, how, kind)
                text = spell_cells(dict.fromkeys(cells) if how.is_set else cells)
                yield {"cells": text, **keys} if keys else text

    def read_arrow(self, how: FPuzzles, kind: type[Kind]) -> Entries:
        for item in self.items(how.key, "cells", "lines"):
            circle = sorted(_cells(item.get("cells"), how.key))
            for line in _list(item.get("lines"), f"the lines of `{how.key}`") or [[]]:
                cells = _cells(line, how.key)
                if cells and cells[0] not in circle:
                    raise ValueError(f"the arrow from {cells[0]} does not start in its circle")
                if self.says_something(how.key, cells[1:]):
                    yield {"circle": spell_cells(circle), "cells": spell_cells(cells[1:])}

    def keys_of(self, item: Mapping[str, Any], how: FPuzzles, kind: type[Kind]) -> dict[str, Any] | None:
        """Our keys for an item, besides its cells, or None if it lacks one that the kind needs."""
        keys: dict[str, Any] = {}
        for theirs, ours in how.keys.items():
            value = item.get(theirs)
            if theirs.endswith("Cells"):
                keys[ours] = spell_cells(_cells(value, how.key))
            elif theirs != "value" and value:
                keys[ours] = value
            elif theirs == "value" and value not in (None, ""):
                number = how.words.get(value.upper(), value) if isinstance(value, str) else value
                keys[ours] = _number(number, f"a `{how.key}` value")
            elif not self.says_something(how.key, not kind.model_fields[ours].is_required()):
                return None
        return keys

    def cells_of(self, item: Mapping[str, Any], key: str) -> list[Cell]:
        return _cells(item["cells"] if "cells" in item else [item.get("cell")], key)

    def sight_line(self, item: Mapping[str, Any], key: str) -> str:
        """The row or column that an outside clue looks along."""
        (clue,), last = _cells([item.get("cell")], key), self.size - 1
        ends = {-1: (0, last), self.size: (last, 0)}
        if (clue.row in ends) == (clue.column in ends):
            raise ValueError(f"the `{key}` clue at {clue} is not beside a row or a column")
        rows, columns = (ends.get(place, (place, place)) for place in clue)
        return ":".join(map(str, map(Cell, rows, columns)))
