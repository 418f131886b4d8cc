"""What is probably wrong with a whole batch, as opposed to a board in it."""

from typing import Any

import numpy as np

from ..boards.notation import Notation, Noted
from ..boards.values import try_value
from ..errors import listed, quote
from ..report import Results, Status

_SAMPLED = 8


def doubt_about(notation: Notation, boards: Any, puzzles: Any, results: Results) -> str | None:
    first = results.status[:_SAMPLED].tolist()
    if first and not any(first) and not results.status.any():
        faults = (_wrong_form(notation, *named) for named in ((boards, "boards"), (puzzles, "puzzles")))
        return next((f"every board is malformed: {fault}" for fault in faults if fault), None)
    if isinstance(boards, np.ndarray | list) and Status.INCOMPLETE in first and Status.SOLVED not in first:
        doubt = None
        for board in boards[:_SAMPLED]:
            codes = try_value(notation, board)
            if not (doubt := codes.doubt if isinstance(codes, Noted) else None):
                break
        return doubt and doubt.replace("--symbols ", "symbols=").replace("--rules", "the ruleset")
    return None


def _wrong_form(notation: Notation, column: Any, noun: str) -> str | None:
    names = getattr(column, "column_names", getattr(column, "columns", None))
    if names is not None and len(names) != notation.cells:
        return f"the {noun} are a whole table; give one of its columns, {listed(map(quote, names), 'or')}"
    if column is None or not (hasattr(column, "__array__") or isinstance(column, list | tuple)):
        return None
    if isinstance(next(iter(column), None), int) or (array := _as_array(column)) is None:
        is_numbers = all(isinstance(item, int) for item in column[:_SAMPLED])
        return (
            f"the {noun} are numbers; read them as text, so that they keep every digit"
            if is_numbers
            else None
        )
    shape, (height, width) = (len(column), *array.shape[1:]), notation.geometry.shape
    if array.ndim == 1 and array.dtype.kind in "iuf":
        return f"the {noun} are numbers; read them as text, or put a single board in a list"
    if array.ndim > 1 and shape[1:] not in ((height, width), (notation.cells,), (height * width,)):
        return f"the {noun} have the shape {shape}, not (n, {notation.cells}) or (n, {height}, {width})"
    return None


def _as_array(column: Any) -> Any:
    return None if isinstance(column, list | tuple) else np.asarray(column[:_SAMPLED])
