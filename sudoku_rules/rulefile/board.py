"""The cells and the symbols that a specification declares."""

import keyword
import re
from collections.abc import Callable, Sequence
from functools import partial

from .. import limits
from ..errors import RulesetError, quote
from ..grid.alphabet import Alphabet
from ..grid.geometry import Cell, Geometry, Group, Shape
from ..grid.places import GroupName
from ..grid.symbols import parse_symbols
from ..lowering.budget import Budget
from ..lowering.clues import Clue, clue_of_groups, read_clue
from ..lowering.context import Context
from ..lowering.fields import read_cells
from ..lowering.maps import map_rows, read_map
from ..lowering.words import as_list
from .rule_file import LargestGroup
from .spec import Spec

# A cell's name, perhaps at the start of a list that has been turned into text.
_STARTS_WITH_A_CELL = re.compile(r"[\[' ]*r[0-9]+c[0-9]", re.IGNORECASE)
_SIZE_UNTIL_CLUES_SHOW_IT = 9, 9
_LONGEST_START = 40  # a cell's name is within this many characters


def read_geometry(spec: Spec) -> Geometry:
    """Return the cells that `size`, `grids` and `holes` declare."""
    size = _size(spec)
    grids = spec.get("grids") or [Cell(0, 0)]
    _require_grids_within_limits(spec, size, grids)
    without_holes = Geometry(size, grids)
    if not spec.get("holes"):
        return without_holes
    return Geometry(size, grids, _read_holes(spec, without_holes))


def _size(spec: Spec) -> Shape:
    size: Shape = spec.get("size") or _SIZE_UNTIL_CLUES_SHOW_IT
    return size


def _require_grids_within_limits(spec: Spec, size: Shape, grids: Sequence[Cell]) -> None:
    height, width = size
    row_count = max(corner.row for corner in grids) + height
    column_count = max(corner.column for corner in grids) + width
    side = max(row_count, column_count)
    if side > limits.SIDE:
        raise spec.error_in(
            "grids", f"the grids span {side:,}, past the limit of {limits.SIDE} rows or columns"
        )
    if len(grids) * height * width > limits.CELL_REFERENCES:
        raise spec.error_in(
            "grids", f"the grids are past the limit of {limits.CELL_REFERENCES:,} cell references"
        )


def _read_holes(spec: Spec, without_holes: Geometry) -> Group:
    read_span = partial(without_holes.span, charge=_charge())
    try:
        if spec.names_a_clue("holes"):
            holes = _cells_with_marks(spec, spec.get("holes"), without_holes)
        else:
            holes = read_cells(spec.get("holes"), read_span)
    except RulesetError:
        raise
    except ValueError as error:
        raise spec.error_in("holes", f"holes: {error}") from None
    if len(set(holes)) == len(without_holes.cells):
        raise spec.error_in("holes", "holes: no cell is left")
    return holes


def _cells_with_marks(spec: Spec, name: str, geometry: Geometry) -> Group:
    clue = read_given_clue(spec, name, geometry)
    if clue and clue.is_margin:
        raise ValueError(f"`{name}` is a margin, and no grid")
    return tuple(cell for cell in geometry.cells if clue and cell in clue.marks)


def read_given_clue(spec: Spec, name: str, geometry: Geometry) -> Clue | None:
    """Return a clue that is declared, or None if it is missing. Raise RulesetError if it does not fit."""
    part = spec.clue_part(name)
    if part is None:
        return None
    try:
        if name in spec.groups and _lists_cells(part.written):
            return clue_of_groups(_read_listed_groups(part.written, partial(geometry.span, charge=_charge())))
        if name in spec.groups:
            return clue_of_groups(_read_mapped_groups(part.written, geometry))
        return read_clue(geometry, part.written)
    except ValueError as error:
        raise part.location.error(f"{name}: {error}") from None


def _charge() -> Callable[[int], None]:
    """Return what pays for listing cells, before the file has a budget."""
    return Budget().charge_expansion


def read_alphabet(spec: Spec, geometry: Geometry) -> Alphabet:
    """Return the main layer's symbols and blanks. The symbols are by default 1 to the longer side."""
    symbols = spec.get("symbols") or _default_symbols(spec)
    if isinstance(symbols, LargestGroup):
        symbols = _symbols_of_largest_group(spec, symbols.map_name, geometry)
    try:
        return Alphabet(symbols, spec.get("blanks"))
    except ValueError as error:
        raise spec.error_in("blanks", str(error)) from None


def _symbols_of_largest_group(spec: Spec, name: str, geometry: Geometry) -> list[str]:
    if name not in spec.clues:
        raise spec.error_in("symbols", f"symbols: there is no clue {quote(name)}; declare it under `clues`")
    clue = read_given_clue(spec, name, geometry)
    if clue is None:
        return _default_symbols(spec)
    largest = max(map(len, clue.groups(geometry).values()), default=1)
    if largest > limits.SYMBOLS:
        cause = f"symbols: a group of {largest:,} cells is past the limit of {limits.SYMBOLS} symbols"
        raise spec.error_in("symbols", cause)
    return [str(value) for value in range(1, largest + 1)]


def _default_symbols(spec: Spec) -> list[str]:
    side = max(_size(spec))
    if side > limits.SYMBOLS:
        cause = f"this size has {side} symbols by default, past the limit of {limits.SYMBOLS}; give `symbols`"
        raise spec.error_in("size", cause)
    return [str(value) for value in range(1, side + 1)]


def _can_name_a_layer(name: str) -> bool:
    # The condition language is slow to import, and most files have no layers.
    from ..where.syntax import FUNCTIONS, GROUP_NAMES, WALK_NAMES

    functions = set(FUNCTIONS) - {"run"}  # format 1 lets a layer have that name
    is_reserved = keyword.iskeyword(name) or name in (*functions, *GROUP_NAMES, *WALK_NAMES)
    return name.isidentifier() and not is_reserved


def read_layers(spec: Spec, main: Alphabet) -> dict[str, Alphabet]:
    """Return the alphabet of each layer besides the main one, by its name."""
    layers: dict[str, Alphabet] = {}
    for name, part in spec.layers.items():
        if not _can_name_a_layer(name):
            raise part.location.error(
                f"{quote(name)} cannot name a layer, as `where` could not refer to it", is_key=True
            )
        if len(layers) == limits.LAYERS:
            raise part.location.error(f"the layers are past the limit of {limits.LAYERS}", is_key=True)
        try:
            layers[name] = _read_layer(part.written, main)
        except ValueError as error:
            raise part.location.error(f"{name}: {error}") from None
    return layers


def _read_layer(written: object, main: Alphabet) -> Alphabet:
    alphabet = Alphabet(parse_symbols(written))
    if "/" in alphabet.characters or "/" in main.characters:
        raise ValueError("`/` parts the layers of a cell, so no symbol or blank may have it")
    return alphabet


def read_groups(written: object, context: Context) -> dict[GroupName, Group]:
    """Return one set of `groups`, each by the name that messages give it. It is a list of CELLS, or a map."""
    if _lists_cells(written):
        return _read_listed_groups(written, context.span)
    context.budget.charge_expansion(len(context.geometry.cells))
    return _read_mapped_groups(written, context.geometry)


def _read_mapped_groups(written: object, geometry: Geometry) -> dict[GroupName, Group]:
    areas = read_map(geometry, map_rows(written))
    return {GroupName("area", label): cells for label, cells in areas.items()}


def _lists_cells(written: object) -> bool:
    items = as_list(written)
    return bool(items) and _STARTS_WITH_A_CELL.match(str(items[0])[:_LONGEST_START]) is not None


def _read_listed_groups(written: object, read_span: Callable[[str], Group]) -> dict[GroupName, Group]:
    items = as_list(written)
    groups = {
        GroupName("group", str(number)): read_cells(item, read_span)
        for number, item in enumerate(items, start=1)
    }
    for name, cells in groups.items():
        if len(set(cells)) < len(cells):
            raise ValueError(f"{name} has a cell twice")
    return groups
