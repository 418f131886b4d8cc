"""What the importers share. They raise ValueError, and drop no rule: what is unknown is refused."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .. import limits
from ..errors import listed, quote
from ..grid.geometry import Cell, spell_cells, squarest

# A part of another program's data. Nothing about its values can be trusted.
JsonObject = Mapping[str, Any]
# An entry as a rule file has it: a keyword alone, or a mapping from a keyword to its argument or keys.
WrittenEntry = str | dict[str, Any]
Entries = Iterator[WrittenEntry]
# The values of a board in reading order, with None for a blank.
Values = Sequence[int | None]

# Our key for each text in SudokuPad's metadata, which a puzzle from f-puzzles may have too.
METADATA_TEXTS = {"title": "name", "author": "author", "rules": "description"}

_METADATA_IN_CAGE = re.compile(r"(?P<key>[a-z]\w+): *(?P<text>.*)", re.DOTALL)
_MOST_BITS = 64  # no puzzle needs a larger number, and a huge one is slow to work with
_BLANKS_IN_SOLUTION = ("None", "", ".", "?", "0")  # the first is JSON's null, as text

# For each mark, the condition that two neighbours `a` and `b` do not fit a mark of that value.
_DOES_NOT_FIT = {
    "difference": "abs(a - b) != {value}",
    "ratio": "a != {value} * b and b != {value} * a",
    "xv": "a + b != {value}",
}


class Imported(NamedTuple):
    """What a format's `read` makes of a puzzle."""

    rules: dict[str, Any]  # the data of a rule file
    unchecked: list[str]  # a line about each thing that is left out of them
    doubts: list[str]  # why the puzzle may have a rule that those lack


# Reading their data. `what` and `where` name the place in a message.


def as_list(value: object, what: str) -> list[Any]:
    """Return a value that must be a list. One that is absent counts as empty."""
    if value is None:
        return []
    if not isinstance(value, list):
        raise ValueError(f"{what} must be a list")
    return value


def list_under(parent: JsonObject, key: str) -> list[Any]:
    """Return the list under a key, which is empty if the key is absent."""
    return as_list(parent.get(key), f"`{key}`")


def as_object(value: object, where: str, known_keys: Collection[str] | None = None) -> JsonObject:
    """Return a value that must be an object. Given `known_keys`, refuse any other, as it may be a rule."""
    if not isinstance(value, Mapping):
        raise ValueError(f"expected an object in {where}, found {quote(value)}")
    if known_keys is not None:
        unknown = [quote(key) for key in value if key not in known_keys]
        if unknown:
            raise ValueError(f"{where} has {listed(unknown)}, which cannot be checked here")
    return value


def as_number(value: object, what: str) -> int:
    """Return a value that must be a whole number, or the digits of one."""
    if isinstance(value, str) and value.strip().isdecimal() and len(value) <= limits.NUMBER_DIGITS:
        return int(value)
    # `isinstance` would let true and false pass.
    if type(value) is not int or value.bit_length() > _MOST_BITS:
        raise ValueError(f"{what} is {quote(value)}, not a whole number")
    return value


def as_side(value: object) -> int:
    """Return a value that must be the height or the width of a board."""
    side = as_number(value, "the size")
    if not 1 <= side <= limits.SYMBOLS:
        raise ValueError(f"a size of {side} is not within the limit of 1 to {limits.SYMBOLS}")
    return side


def as_solution(value: object, cell_count: int, digits: Collection[int], doubts: list[str]) -> Values:
    """Return the values of a solution, which is a list or a text.

    One that does not fit is no rule, so it is not refused: a doubt is added, and no values are returned.
    """
    words = words_of_solution(value)
    if not words:
        return []
    value_of: dict[str, int | None] = dict.fromkeys(_BLANKS_IN_SOLUTION)
    for digit in digits:
        value_of[str(digit)] = digit  # so 0 is a blank only where it is no digit
    if len(words) != cell_count or any(word not in value_of for word in words):
        doubts.append("the solution does not fit the board and its digits, and is left out")
        return []
    return [value_of[word] for word in words]


def words_of_solution(value: object) -> list[str]:
    """Return what is written for each cell. A text is split at commas, or else into characters."""
    if isinstance(value, str | int):
        text = str(value)
        items = text.split(",") if "," in text else list(text.strip())
    else:
        items = as_list(value, "`solution`")
    return [str(item).strip() for item in items]


def metadata_in_cages(cages: Iterable[object]) -> dict[str, Any]:
    """Return the metadata that is written in cages. The texts of a key that is repeated are its lines."""
    metadata: dict[str, Any] = {}
    for cage in cages:
        match = _match_metadata(cage)
        if match:
            earlier_lines = metadata.get(match["key"], "")
            metadata[match["key"]] = f"{earlier_lines}\n{match['text']}".strip()
    return metadata


def holds_metadata(cage: object) -> bool:
    """Whether a cage's value is `word: text`, which SudokuPad takes for metadata and does not draw."""
    return _match_metadata(cage) is not None


def _match_metadata(cage: object) -> re.Match[str] | None:
    if isinstance(cage, Mapping) and isinstance(cage.get("value"), str):
        return _METADATA_IN_CAGE.fullmatch(cage["value"])
    return None


def is_set_in(metadata: JsonObject, flag: str) -> bool:
    """Whether a flag of the metadata is true. One that came from a cage is text."""
    return metadata.get(flag) in (True, "true")


# Geometry


def usual_regions(size: int) -> list[int]:
    """Return the region of each cell of a square board whose regions are the squarest blocks."""
    box_height, box_width = squarest(size)
    boxes_across = size // box_width
    regions = []
    for row in range(size):
        first_box = row // box_height * boxes_across
        regions += [first_box + column // box_width for column in range(size)]
    return regions


def has_boxes(size: int) -> bool:
    """Whether the usual regions are boxes. At a prime size they are only the rows again."""
    box_height, _ = squarest(size)
    return box_height > 1


def ray(clue: Cell, step: tuple[int, int], height: int, width: int) -> list[Cell]:
    """Return the cells that a clue beside the board looks at, nearest first."""
    down, right = step
    cells = []
    cell = Cell(clue.row + down, clue.column + right)
    while 0 <= cell.row < height and 0 <= cell.column < width:
        cells.append(cell)
        cell = Cell(cell.row + down, cell.column + right)
    if not cells:
        raise ValueError(f"the clue at {clue} does not point at the board")
    return cells


# Writing the data of a rule file


def text_settings(parent: JsonObject, our_keys: Mapping[str, str]) -> dict[str, Any]:
    """Return the name, author and description that an object has. `our_keys` has ours for each of theirs."""
    settings = {}
    for their_key, our_key in our_keys.items():
        text = parent.get(their_key)
        if not text:
            continue
        if isinstance(text, str):
            settings[our_key] = text.encode(errors="replace").decode()  # half an emoji becomes `?`
        else:
            settings[our_key] = quote(text)
    return settings


def board_settings(givens: Values, solution: Values, width: int, highest_digit: int) -> dict[str, str]:
    """Return the `givens` and the `solution` of a rule file, less either that is all blank."""
    settings = {}
    for key, values in (("givens", givens), ("solution", solution)):
        if any(value is not None for value in values):
            settings[key] = _text_grid(values, width, least_word_length=len(str(highest_digit)))
    return settings


def _text_grid(values: Values, width: int, least_word_length: int) -> str:
    """Return values as lines of text. They are aligned and spaced, unless each is one character."""
    words = ["." if value is None else str(value) for value in values]
    word_length = max(least_word_length, *map(len, words))
    gap = " " if word_length > 1 else ""
    lines = []
    for start in range(0, len(words), width):
        line = gap.join(word.rjust(word_length) for word in words[start : start + width])
        lines.append(f"{line.strip()}\n")
    return "".join(lines)


def regions_entries(regions: Values, width: int, digit_count: int, doubts: list[str]) -> list[WrittenEntry]:
    """Return the `regions` entry for each cell's region, counted from 0, or no entry if there is no region.

    Setters hide the boxes, or fence off a margin, with a region of more cells than digits. It is left out.
    """
    cell_counts = Counter(region for region in regions if region is not None)
    label_of: dict[int | None, int] = {
        region: region + 1 for region, cell_count in cell_counts.items() if cell_count <= digit_count
    }
    if len(label_of) < len(cell_counts):
        doubts.append("a region that has more cells than there are digits is not checked")
    if not label_of:
        return []
    labels = [label_of.get(region) for region in regions]
    return [{"regions": _text_grid(labels, width, least_word_length=len(str(width)))}]


def custom_entry(name: str, where: str, cells: Iterable[Cell], **keys: object) -> WrittenEntry:
    """Return a `custom` entry for a condition on some cells."""
    return {"custom": {"name": name, "cells": spell_cells(cells), **keys, "where": where}}


def arrow_entry(circle: Sequence[Cell], shaft: Sequence[Cell], highest_digit: int) -> WrittenEntry:
    """Return the entry for an arrow whose circle's numbers are written side by side: 1 and 12 are 112."""
    if len(circle) == 1 or highest_digit < 10:
        return {"arrow": {"circle": spell_cells(circle), "cells": spell_cells(shaft)}}
    # Our `arrow` takes each cell of a circle for one decimal place, and these may fill two or three.
    total = "v[0]"
    for position in range(1, len(circle)):
        value = f"v[{position}]"
        total = f"({total}) * (10 if {value} < 10 else 100 if {value} < 100 else 1000) + {value}"
    return custom_entry("arrow", f"{total} == sum(v[{len(circle)}:])", [*circle, *shaft])


def unmarked_entry(
    mark: str, banned_values: Iterable[int], marked_pairs: Iterable[Sequence[Cell]]
) -> WrittenEntry:
    """Return the entry that bans those differences, ratios or sums between neighbours that have no mark."""
    keys: dict[str, Any] = {"name": f"negative {mark}", "over": "orthogonal"}
    exempt = {spell_cells(sorted(pair)) for pair in marked_pairs}
    if exempt:
        keys["except"] = sorted(exempt)
    terms = [_DOES_NOT_FIT[mark].format(value=value) for value in sorted(set(banned_values))]
    keys["where"] = " and ".join(terms)
    return {"custom": keys}
