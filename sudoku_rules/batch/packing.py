"""Lays lists, NumPy arrays and Arrow columns out for an engine, copying only what it must."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..boards.notation import Notation
from ..engine.packed import ALREADY_CODES, Packed
from ..engine.python import PythonEngine
from ..grid.alphabet import BLANK, Alphabet

# Arrays wider than a byte are clipped to this range, whose ends are then unknown.
_LOWEST, _HIGHEST = -2, 253


def is_arrow(column: object) -> bool:
    arrow = sys.modules.get("pyarrow")
    return arrow is not None and isinstance(column, arrow.Array | arrow.ChunkedArray)


def is_numbers(column: Any) -> bool:
    return type(column) is np.ndarray and column.dtype.kind in "iuf"


def pack(notation: Notation, engine: PythonEngine, column: Any) -> Packed:
    if notation.layers:
        return _pack_layers(notation, column) if is_numbers(column) else _no_boards(len(column))
    if is_arrow(column):
        return _pack_arrow(notation, engine, column)
    if is_numbers(column):
        return _pack_numbers(notation, column)
    if type(column) is np.ndarray and column.dtype.kind in "SU" and column.dtype.isnative:
        return _pack_characters(notation, engine, column)
    return Packed(engine.quick_pack(column if isinstance(column, list) else column.tolist()), ALREADY_CODES)


def _flatten(notation: Notation, array: NDArray[Any]) -> NDArray[Any] | None:
    """The array as (boards, cells), or None if it has another shape."""
    geometry = notation.geometry
    if array.shape[1:] == (notation.cell_count,):
        return array
    if array.shape[1:] not in (geometry.shape, (geometry.area,)):
        return None
    flat = array.reshape(len(array), geometry.area)
    return flat if geometry.area == notation.cell_count else flat[:, geometry.places]


def _no_boards(count: int) -> Packed:
    return Packed(b"", ALREADY_CODES, np.full(count, -1, np.int64))


def _bytes_of(array: NDArray[Any]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(array).view(np.uint8).reshape(-1)


def _pack_layers(notation: Notation, array: NDArray[Any]) -> Packed:
    """The layers are on the last axis. Without that axis, all but the main one are blank."""
    count = len(notation.alphabets)
    has_axis = array.ndim > 2 and array.shape[-1] == count and _flatten(notation, array[..., 0]) is not None
    codes = np.full((len(array), count, notation.cell_count), BLANK, np.uint8)
    for layer, plane in enumerate(np.moveaxis(array, -1, 0) if has_axis else [array]):
        if (flat := _flatten(notation, plane)) is None:
            return _no_boards(len(array))
        data, table, _ = _pack_cells(notation.alphabets[layer], flat)
        codes[:, layer] = np.frombuffer(data.tobytes().translate(table), np.uint8).reshape(flat.shape)
    return Packed(codes.reshape(-1), ALREADY_CODES)


def _pack_numbers(notation: Notation, array: NDArray[Any]) -> Packed:
    flat = _flatten(notation, array)
    return _no_boards(len(array)) if flat is None else _pack_cells(notation.alphabet, flat)


def _pack_cells(alphabet: Alphabet, flat: NDArray[Any]) -> Packed:
    if flat.itemsize == 1:
        numbers = np.arange(256, dtype=np.uint8).view(flat.dtype).tolist()
        table = alphabet.number_table if flat.dtype.kind == "u" else bytes(map(alphabet.code, numbers))
        return Packed(_bytes_of(flat), table)
    if min(alphabet.numbers) < -1 or max(alphabet.numbers) >= _HIGHEST or alphabet.numbers[-1] != BLANK:
        distinct, inverse = np.unique(flat, return_inverse=True)
        codes = np.array([alphabet.code(number) for number in distinct.tolist()], np.uint8)
        return Packed(_bytes_of(codes[inverse]), ALREADY_CODES)

    # The range is checked before narrowing, or 257 would pass for 1 and 5.7 for 5.
    if flat.dtype.kind == "f":
        with np.errstate(invalid="ignore"):
            if ((narrow := flat.astype(np.uint8)) == flat).all():
                return Packed(_bytes_of(narrow), alphabet.number_table)
        whole = np.fmin(np.fmax(flat, _LOWEST), _HIGHEST).astype(np.int16)
        whole[whole != flat] = _LOWEST
        whole[np.isnan(flat)] = -1
    else:
        lowest = 0 if flat.dtype.kind == "u" else _LOWEST
        whole = flat if lowest <= flat.min() and flat.max() <= _HIGHEST else flat.clip(lowest, _HIGHEST)
    return Packed(_bytes_of(whole.astype(np.uint8)), alphabet.number_table[:255] + bytes([BLANK]))


def _pack_characters(notation: Notation, engine: PythonEngine, array: NDArray[Any]) -> Packed:
    """Arrays of one character per cell, or of one string per board."""
    point = np.dtype(np.uint32 if array.dtype.kind == "U" else np.uint8)
    if array.itemsize == point.itemsize * (notation.cell_count if array.ndim == 1 else 1):
        points = np.ascontiguousarray(array).view(point)
        flat = (
            points.reshape(len(array), notation.cell_count) if array.ndim == 1 else _flatten(notation, points)
        )
        if flat is not None:
            narrow = flat if point.itemsize == 1 else np.minimum(flat, 255).astype(np.uint8)
            return Packed(_bytes_of(narrow), notation.alphabet.character_table)
    return Packed(engine.quick_pack(array.tolist()), ALREADY_CODES)


def _arrow_numbers(column: Any) -> NDArray[Any] | None:
    """Lists of numbers that are all of one shape, as an array. A null cell becomes NaN, which is a blank."""
    arrow, shape = sys.modules["pyarrow"], [len(column)]
    lists = arrow.FixedSizeListArray, arrow.ListArray, arrow.LargeListArray
    while isinstance(column, lists) and len(column) and not column.null_count:
        lengths = np.asarray(getattr(column.type, "list_size", None) or column.value_lengths())
        if lengths.min() != lengths.max():
            return None
        shape.append(int(lengths.max()))
        column = column.flatten()
    if len(shape) == 1 or not (arrow.types.is_integer(column.type) or arrow.types.is_floating(column.type)):
        return None
    numbers: NDArray[Any] = column.to_numpy(zero_copy_only=False).reshape(shape)
    return numbers


def _pack_arrow(notation: Notation, engine: PythonEngine, column: Any) -> Packed:
    arrow = sys.modules["pyarrow"]
    if arrow.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if isinstance(column, arrow.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    short, long = (arrow.string(), arrow.binary()), (arrow.large_string(), arrow.large_binary())
    if (numbers := _arrow_numbers(column)) is not None:
        return _pack_numbers(notation, numbers)
    if column.type not in short + long:
        try:
            return Packed(engine.quick_pack(column.to_pylist()), ALREADY_CODES)
        except OverflowError:  # a date that Python cannot hold
            return _no_boards(len(column))
    _, offsets, data = column.buffers()
    width = np.int32 if column.type in short else np.int64
    ends = np.frombuffer(offsets, width, column.offset + len(column) + 1)[column.offset :].astype(np.int64)
    is_board = np.diff(ends) == notation.cell_count
    if column.null_count:
        is_board &= column.is_valid().to_numpy(zero_copy_only=False)
    text = np.frombuffer(data or b"", np.uint8)
    return Packed(text, notation.alphabet.character_table, np.where(is_board, ends[:-1], -1))
