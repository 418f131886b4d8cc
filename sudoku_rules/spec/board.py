"""The cells and the symbols that a specification declares."""

from .. import limits
from ..alphabet import Alphabet
from ..geometry import Cell, Geometry
from .merge import Spec


def read_geometry(spec: Spec) -> Geometry:
    size, grids = spec.get("size"), spec.get("grids") or [Cell(0, 0)]
    side = max(corner[axis] + size[axis] for corner in grids for axis in (0, 1))
    if side > limits.SIDE:
        raise spec.settings["grids"].place.error(
            f"the grids span {side:,}, past the limit of {limits.SIDE} rows or columns"
        )
    if len(grids) * size[0] * size[1] > limits.CELL_REFERENCES:
        raise spec.settings["grids"].place.error(
            f"the grids are past the limit of {limits.CELL_REFERENCES:,} cell references"
        )
    return Geometry(size, grids)


def read_alphabet(spec: Spec) -> Alphabet:
    side = max(spec.get("size"))
    if not spec.get("symbols") and side > limits.SYMBOLS:
        cause = f"this size has {side} symbols by default, past the limit of {limits.SYMBOLS}; give `symbols`"
        raise spec.settings["size"].place.error(cause)
    try:
        return Alphabet(
            spec.get("symbols") or [str(number + 1) for number in range(side)], spec.get("blanks")
        )
    except ValueError as error:
        raise spec.settings["blanks"].place.error(str(error)) from None
