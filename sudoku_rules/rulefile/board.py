"""The cells and the symbols that a specification declares."""

import keyword
import re
from functools import partial

from .. import limits
from ..errors import quote
from ..grid.alphabet import Alphabet, parse_symbols
from ..grid.geometry import Cell, Geometry, Group
from ..lowering.budget import Budget
from ..lowering.context import Context
from ..lowering.fields import read_cells
from ..lowering.maps import map_rows, read_map
from ..where.syntax import FUNCTIONS, GROUP_NAMES, WALK_NAMES
from .merge import Spec


def read_geometry(spec: Spec) -> Geometry:
    size, grids = spec.get("size"), spec.get("grids") or [Cell(0, 0)]
    side = max(corner[axis] + size[axis] for corner in grids for axis in (0, 1))
    if side > limits.SIDE:
        raise spec.settings["grids"].location.error(
            f"the grids span {side:,}, past the limit of {limits.SIDE} rows or columns"
        )
    if len(grids) * size[0] * size[1] > limits.CELL_REFERENCES:
        raise spec.settings["grids"].location.error(
            f"the grids are past the limit of {limits.CELL_REFERENCES:,} cell references"
        )
    geometry = Geometry(size, grids)
    if not spec.get("holes"):
        return geometry
    try:
        holes = read_cells(spec.get("holes"), partial(geometry.span, charge=Budget().charge_expansion))
        if len(set(holes)) == len(geometry.cells):
            raise ValueError("no cell is left")
    except ValueError as error:
        raise spec.settings["holes"].location.error(f"holes: {error}") from None
    return Geometry(size, grids, holes)


def read_alphabet(spec: Spec) -> Alphabet:
    side = max(spec.get("size"))
    if not spec.get("symbols") and side > limits.SYMBOLS:
        cause = f"this size has {side} symbols by default, past the limit of {limits.SYMBOLS}; give `symbols`"
        raise spec.settings["size"].location.error(cause)
    try:
        return Alphabet(
            spec.get("symbols") or [str(number + 1) for number in range(side)], spec.get("blanks")
        )
    except ValueError as error:
        raise spec.settings["blanks"].location.error(str(error)) from None


def read_layers(spec: Spec, main: Alphabet) -> dict[str, Alphabet]:
    layers = {}
    for number, (name, part) in enumerate(spec.layers.items(), 1):
        if (
            not name.isidentifier()
            or keyword.iskeyword(name)
            or name in (*FUNCTIONS, *GROUP_NAMES, *WALK_NAMES)
        ):
            raise part.location.error(
                f"{quote(name)} cannot name a layer, as `where` could not refer to it", is_key=True
            )
        if number > limits.LAYERS:
            raise part.location.error(f"the layers are past the limit of {limits.LAYERS}", is_key=True)
        try:
            layers[name] = Alphabet(parse_symbols(part.written))
            if "/" in layers[name].characters | main.characters:
                raise ValueError("`/` parts the layers of a cell, so no symbol or blank may have it")
        except ValueError as error:
            raise part.location.error(f"{name}: {error}") from None
    return layers


def read_groups(written: object, context: Context) -> dict[str, Group]:
    """A map, or a list of CELLS, whose labels are their numbers."""
    items = written if isinstance(written, list) else [written]
    if items and re.match(r"[\[' ]*r[0-9]+c[0-9]", str(items[0])[:40], re.IGNORECASE):
        groups = {f"group {number}": read_cells(item, context.span) for number, item in enumerate(items, 1)}
        for name, cells in groups.items():
            if len(set(cells)) < len(cells):
                raise ValueError(f"{name} has a cell twice")
        return groups
    context.budget.charge_expansion(len(context.geometry.cells))
    return {f"area {label}": cells for label, cells in read_map(context.geometry, map_rows(written)).items()}
