"""What the importers share. They raise ValueError, and drop no rule: what is unknown is refused."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .. import limits
from ..errors import listed, quote
from ..grid.geometry import Cell, spell_cells, squarest

Entries = Iterator[Any]

METADATA_TEXTS = {"title": "name", "author": "author", "rules": "description"}
_FACT = re.compile(r"([a-z]\w+): *(.*)", re.DOTALL)


class Imported(NamedTuple):
    rules: dict[str, Any]  # the data of a rule file
    unchecked: list[str]  # a line about each thing that is left out of them
    doubts: list[str]  # why the puzzle may have a rule that those lack


def as_list(value: object, what: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise ValueError(f"{what} must be a list")
    return value or []


def refuse_unknown(found: object, known: Collection[str], where: str) -> None:
    if not isinstance(found, Mapping):
        raise ValueError(f"expected an object in {where}, found {quote(found)}")
    if unknown := [key for key in found if key not in known]:
        raise ValueError(f"{where} has {listed(map(quote, unknown))}, which cannot be checked here")


def as_number(value: object, what: str) -> int:
    if isinstance(value, str) and value.strip().isdecimal() and len(value) <= limits.NUMBER_DIGITS:
        return int(value)
    if type(value) is not int or value.bit_length() > 64:
        raise ValueError(f"{what} is {quote(value)}, not a whole number")
    return value


def as_side(value: object) -> int:
    if not 1 <= (size := as_number(value, "the size")) <= limits.SYMBOLS:
        raise ValueError(f"a size of {size} is not within the limit of 1 to {limits.SYMBOLS}")
    return size


def as_texts(found: Mapping[str, Any], keys: Mapping[str, str]) -> dict[str, Any]:
    """`keys` has ours for each of theirs."""
    texts = {ours: found[theirs] for theirs, ours in keys.items() if found.get(theirs)}
    return {
        key: text.encode(errors="replace").decode() if isinstance(text, str) else quote(text)
        for key, text in texts.items()
    }


def text_grid(values: Sequence[object], columns: int, widest: int = 1) -> str:
    """None is a blank."""
    widest = max(widest, *(len(str(value)) for value in values if value is not None), 1)
    words = [("." if value is None else str(value)).rjust(widest) for value in values]
    gap = " " * (widest > 1)
    return "".join(f"{gap.join(words[at : at + columns]).strip()}\n" for at in range(0, len(words), columns))


def regions_entry(regions: Sequence[int | None], columns: int, symbols: int, doubts: list[str]) -> list[Any]:
    """Setters hide the boxes, or fence off a margin, with a region of more cells than digits."""
    if oversized := {
        region for region, count in Counter(regions).items() if region is not None and count > symbols
    }:
        doubts.append("a region that has more cells than there are digits is not checked")
    labels = [None if region is None or region in oversized else region + 1 for region in regions]
    return [{"regions": text_grid(labels, columns, len(str(columns)))}] * any(
        label is not None for label in labels
    )


def arrow_entry(circle: Sequence[Cell], cells: Sequence[Cell], highest: int) -> dict[str, Any]:
    """A circle's numbers are written side by side, so 1 and 12 are 112. Our `arrow` has a digit to a cell."""
    if len(circle) == 1 or highest < 10:
        return {"arrow": {"circle": spell_cells(circle), "cells": spell_cells(cells)}}
    number = "v[0]"
    for at in range(1, len(circle)):
        number = f"({number}) * (10 if v[{at}] < 10 else 100 if v[{at}] < 100 else 1000) + v[{at}]"
    return custom_entry("arrow", f"{number} == sum(v[{len(circle)}:])", [*circle, *cells])


def custom_entry(name: str, where: str, cells: Iterable[Cell] = (), **keys: Any) -> dict[str, Any]:
    scope = {} if "over" in keys else {"cells": spell_cells(cells)}
    return {"custom": {"name": name, **scope, **keys, "where": where}}


def unmarked_entry(mark: str, values: Iterable[int], marked: Iterable[Sequence[Cell]]) -> dict[str, Any]:
    """Orthogonal neighbours with no mark have none of those differences, ratios or sums."""
    term = {
        "difference": "abs(a - b) != {0}",
        "ratio": "a != {0} * b and b != {0} * a",
        "xv": "a + b != {0}",
    }[mark]
    exempt = sorted({spell_cells(sorted(pair)) for pair in marked})
    where = " and ".join(map(term.format, sorted(set(values))))
    keys: dict[str, Any] = {"except": exempt} if exempt else {}
    return custom_entry(f"negative {mark}", where, over="orthogonal", **keys)


def ray(start: Cell, step: tuple[int, int], height: int, width: int) -> list[Cell]:
    """The cells that a clue beside the board looks at."""
    cells, (row, column) = [], start
    while 0 <= (row := row + step[0]) < height and 0 <= (column := column + step[1]) < width:
        cells.append(Cell(row, column))
    if not cells:
        raise ValueError(f"the clue at {start} does not point at the board")
    return cells


def metadata_in(cages: Iterable[object]) -> dict[str, str]:
    """SudokuPad takes a cage whose value is `word: text` for a fact about the puzzle, and draws nothing."""
    values = (cage.get("value") for cage in cages if isinstance(cage, Mapping))
    facts: dict[str, str] = {}
    for match in filter(None, (_FACT.fullmatch(value) for value in values if isinstance(value, str))):
        facts[match[1]] = f"{facts.get(match[1], '')}\n{match[2]}".strip()
    return facts


def as_solution(value: Any, cells: int, digits: Collection[int], doubts: list[str]) -> list[int | None]:
    """One that does not fit is dropped, as it is no rule."""
    if isinstance(value, str | int):
        value = str(value).split(",") if "," in str(value) else list(str(value).strip())
    known = dict.fromkeys(("None", "", ".", "?", "0")) | {str(digit): digit for digit in digits}
    words = [str(word).strip() for word in as_list(value, "`solution`")]
    if words and (len(words) != cells or not known.keys() >= set(words)):
        doubts.append("the solution does not fit the board and its digits, and is left out")
        return []
    return [known[word] for word in words]


def usual_regions(size: int) -> list[int]:
    height, width = squarest(size)
    return [row // height * height + column // width for row in range(size) for column in range(size)]
