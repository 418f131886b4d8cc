"""Lays lists, NumPy arrays and Arrow columns out for an engine, copying only what it must.

Packing never refuses a board. One in an unusual form is left out, or gets an UNKNOWN among its codes, and
the engine then calls it MALFORMED.
"""

import sys
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..boards.notation import Notation
from ..engine.packed import ALREADY_CODES, Packed
from ..engine.python import PythonEngine
from ..grid.alphabet import BLANK, Alphabet

_NO_BOARD = -1  # in place of a board's start
_LARGEST_BYTE = 255

# Numbers that are wider than a byte are clipped to the range from _TOO_LOW to _TOO_HIGH, and then cut to
# their lowest byte. Each number in that range has a byte of its own, and neither end is a symbol.
_TOO_LOW = -2
_TOO_HIGH = 253
_BLANK_NUMBER = -1  # its lowest byte is _LARGEST_BYTE

# How Arrow lays out a view of a string. One that is short enough lies in place of the last three fields.
_VIEW = np.dtype([("length", np.int32), ("prefix", np.int32), ("buffer", np.int32), ("offset", np.int32)])
_LONGEST_INLINE_VIEW = 12


def is_arrow(column: object) -> bool:
    """Return whether a column is an Arrow array, without paying for the import of pyarrow."""
    arrow = sys.modules.get("pyarrow")
    return arrow is not None and isinstance(column, arrow.Array | arrow.ChunkedArray)


def is_numbers(column: Any) -> bool:
    """Return whether a column is a plain NumPy array of integers or floats. A masked array is not."""
    return type(column) is np.ndarray and column.dtype.kind in "iuf"


def _is_strings(column: Any) -> bool:
    """Return whether a column is a plain NumPy array of bytes or text, in this machine's byte order."""
    return type(column) is np.ndarray and column.dtype.kind in "SU" and column.dtype.isnative


def pack(notation: Notation, engine: PythonEngine, column: Any) -> Packed:
    """Return the boards of a list, a NumPy array or an Arrow array in the form that an engine takes."""
    if notation.layers:
        if is_numbers(column):
            return _pack_layers(notation, column)
        return _no_boards(len(column))
    if is_arrow(column):
        return _pack_arrow(notation, engine, column)
    if is_numbers(column):
        return _pack_numbers(notation, column)
    if _is_strings(column):
        return _pack_strings(notation, engine, column)
    if isinstance(column, list):
        return _pack_list(engine, column)
    return _pack_list(engine, column.tolist())


def _pack_list(engine: PythonEngine, boards: list[object]) -> Packed:
    return Packed(engine.quick_pack(boards), ALREADY_CODES)


def _no_boards(count: int) -> Packed:
    """Return that many boards, all left out."""
    return Packed(b"", ALREADY_CODES, np.full(count, _NO_BOARD, np.int64))


def _flatten(notation: Notation, array: NDArray[Any]) -> NDArray[Any] | None:
    """Return an array with a row for each board and a column for each cell, or None if it is misshapen."""
    geometry = notation.geometry
    board_shape = array.shape[1:]
    if board_shape == (notation.cell_count,):
        return array
    if board_shape not in (geometry.shape, (geometry.area,)):
        return None
    rectangles = array.reshape(len(array), geometry.area)
    has_gaps = geometry.area != notation.cell_count
    if has_gaps:
        return rectangles[:, geometry.places]
    return rectangles


def _bytes_of(array: NDArray[Any]) -> NDArray[np.uint8]:
    """Return the memory of an array as one run of bytes. It is copied only if it is not one already."""
    return np.ascontiguousarray(array).view(np.uint8).reshape(-1)


# NumPy arrays of numbers


def _pack_numbers(notation: Notation, array: NDArray[Any]) -> Packed:
    flat = _flatten(notation, array)
    if flat is None:
        return _no_boards(len(array))
    return _pack_flat_numbers(notation.alphabet, flat)


def _pack_layers(notation: Notation, array: NDArray[Any]) -> Packed:
    """Pack boards whose layers are on the last axis. Without that axis, all but the main one are blank."""
    codes = np.full((len(array), *notation.slots.shape), BLANK, np.uint8)
    for layer, plane in enumerate(_planes(notation, array)):
        flat = _flatten(notation, plane)
        if flat is None:
            return _no_boards(len(array))
        # Each layer has a table of its own and an engine takes only one, so they are applied here.
        packed = _pack_flat_numbers(notation.alphabets[layer], flat)
        layer_codes = packed.data.tobytes().translate(packed.table)
        codes[:, layer] = np.frombuffer(layer_codes, np.uint8).reshape(flat.shape)
    return Packed(codes.reshape(-1), ALREADY_CODES)


def _planes(notation: Notation, array: NDArray[Any]) -> list[NDArray[Any]]:
    """Return an array of boards for each layer that `array` has."""
    layer_count = len(notation.alphabets)
    may_have_layer_axis = array.ndim > 2 and array.shape[-1] == layer_count
    if may_have_layer_axis and _flatten(notation, array[..., 0]) is not None:
        return [array[..., layer] for layer in range(layer_count)]
    return [array]


def _pack_flat_numbers(alphabet: Alphabet, flat: NDArray[Any]) -> Packed:
    """Pack an array that has a row of numbers for each board."""
    if flat.itemsize == 1:
        return _pack_single_bytes(alphabet, flat)
    if not _survives_clipping(alphabet):
        return _pack_by_look_up(alphabet, flat)
    if flat.dtype.kind == "f":
        return _pack_floats(alphabet, flat)
    return _pack_clipped(alphabet, _clipped_integers(flat))


def _pack_single_bytes(alphabet: Alphabet, flat: NDArray[Any]) -> Packed:
    """Pack 8-bit integers, which need no copy: the table gives each byte its code."""
    if flat.dtype.kind == "u":
        return Packed(_bytes_of(flat), alphabet.number_table)
    number_of_byte = np.arange(_LARGEST_BYTE + 1, dtype=np.uint8).view(np.int8).tolist()
    return Packed(_bytes_of(flat), bytes(map(alphabet.code, number_of_byte)))


def _survives_clipping(alphabet: Alphabet) -> bool:
    """Return whether all of an alphabet's numbers lie inside the clipped range, and -1 is a blank."""
    code_of_number = alphabet.numbers
    is_inside = min(code_of_number) > _TOO_LOW and max(code_of_number) < _TOO_HIGH
    return is_inside and code_of_number[_BLANK_NUMBER] == BLANK


def _pack_by_look_up(alphabet: Alphabet, flat: NDArray[Any]) -> Packed:
    """Pack any numbers, by asking the alphabet about each different one. It sorts them, which is slow."""
    numbers, position_in_numbers = np.unique(flat, return_inverse=True)
    codes = np.array([alphabet.code(number) for number in numbers.tolist()], np.uint8)
    return Packed(_bytes_of(codes[position_in_numbers]), ALREADY_CODES)


def _pack_floats(alphabet: Alphabet, flat: NDArray[Any]) -> Packed:
    """Pack floats. NaN is a blank, and a fraction is unknown, so that 5.7 does not pass for 5."""
    # Most arrays hold only small whole numbers, and one cast shows that.
    with np.errstate(invalid="ignore"):
        as_bytes = flat.astype(np.uint8)
        is_unchanged = (as_bytes == flat).all()
    if is_unchanged:
        return Packed(_bytes_of(as_bytes), alphabet.number_table)
    # Unlike `clip`, `fmin` and `fmax` leave no NaN to be cast.
    clipped = np.fmin(np.fmax(flat, _TOO_LOW), _TOO_HIGH).astype(np.int16)
    clipped[clipped != flat] = _TOO_LOW
    clipped[np.isnan(flat)] = _BLANK_NUMBER
    return _pack_clipped(alphabet, clipped)


def _clipped_integers(flat: NDArray[Any]) -> NDArray[Any]:
    """Return integers within the clipped range, so that 257 does not pass for 1 once it is a byte."""
    lowest = 0 if flat.dtype.kind == "u" else _TOO_LOW
    if lowest <= flat.min() and flat.max() <= _TOO_HIGH:
        return flat  # looking is quicker than copying
    return flat.clip(lowest, _TOO_HIGH)


def _pack_clipped(alphabet: Alphabet, clipped: NDArray[Any]) -> Packed:
    """Pack integers that are all within the clipped range."""
    table = bytearray(alphabet.number_table)
    table[_LARGEST_BYTE] = BLANK  # what _BLANK_NUMBER becomes
    return Packed(_bytes_of(clipped.astype(np.uint8)), bytes(table))


# NumPy arrays of text


def _pack_strings(notation: Notation, engine: PythonEngine, array: NDArray[Any]) -> Packed:
    points = _code_points(notation, array)
    if points is None:
        return _pack_list(engine, array.tolist())
    if points.itemsize > 1:
        # The table knows only ASCII, so a character that is clipped is unknown.
        points = np.minimum(points, _LARGEST_BYTE).astype(np.uint8)
    return Packed(_bytes_of(points), notation.alphabet.character_table)


def _code_points(notation: Notation, array: NDArray[Any]) -> NDArray[Any] | None:
    """Return a row of code points for each board, or None unless there is one character for each cell."""
    point_type = np.dtype(np.uint32 if array.dtype.kind == "U" else np.uint8)
    has_string_per_board = array.ndim == 1
    string_length = notation.cell_count if has_string_per_board else 1
    if array.itemsize != string_length * point_type.itemsize:
        return None
    points = np.ascontiguousarray(array).view(point_type)
    if has_string_per_board:
        return points.reshape(len(array), notation.cell_count)
    return _flatten(notation, points)


# Arrow columns. Whoever made one has imported pyarrow.


def _pack_arrow(notation: Notation, engine: PythonEngine, column: Any) -> Packed:
    arrow = sys.modules["pyarrow"]
    array = _as_plain_arrow_array(column)
    numbers = _arrow_numbers(array)
    if numbers is not None:
        return _pack_numbers(notation, numbers)
    if array.type in (arrow.string(), arrow.binary()):
        return _pack_arrow_text(notation, array, offset_type=np.int32)
    if array.type in (arrow.large_string(), arrow.large_binary()):
        return _pack_arrow_text(notation, array, offset_type=np.int64)
    if array.type in (arrow.string_view(), arrow.binary_view()):
        with suppress(arrow.ArrowNotImplementedError):  # before release 18, pyarrow cannot copy views
            return _pack_arrow_views(notation, array)
    try:
        return _pack_list(engine, array.to_pylist())
    except (OverflowError, ValueError, KeyError):  # a date or a time that Python cannot hold
        return _no_boards(len(array))


def _as_plain_arrow_array(column: Any) -> Any:
    """Return a column as one array that holds its values, with no chunks and no dictionary."""
    arrow = sys.modules["pyarrow"]
    if arrow.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if not isinstance(column, arrow.ChunkedArray):
        return column
    if column.num_chunks == 1:
        return column.chunk(0)  # which saves a copy
    return column.combine_chunks()


def _arrow_numbers(array: Any) -> NDArray[Any] | None:
    """Return lists of numbers, all of one shape, as a NumPy array, or None for any other column.

    A null cell becomes NaN, which is a blank.
    """
    arrow = sys.modules["pyarrow"]
    list_types = (arrow.FixedSizeListArray, arrow.ListArray, arrow.LargeListArray)
    board_shape = []
    items = array
    while isinstance(items, list_types) and len(items) and not items.null_count:
        length = _common_length(items)
        if length is None:
            return None
        board_shape.append(length)
        items = items.flatten()
    are_numbers = arrow.types.is_integer(items.type) or arrow.types.is_floating(items.type)
    if not board_shape or not are_numbers:
        return None
    numbers: NDArray[Any] = items.to_numpy(zero_copy_only=False)
    return numbers.reshape(len(array), *board_shape)


def _common_length(lists: Any) -> int | None:
    """Return the length that all the lists of an Arrow array have, or None if they differ."""
    if fixed_length := getattr(lists.type, "list_size", None):
        return int(fixed_length)
    lengths = np.asarray(lists.value_lengths())
    if lengths.min() != lengths.max():
        return None
    return int(lengths.max())


def _pack_arrow_text(notation: Notation, array: Any, offset_type: type[np.integer[Any]]) -> Packed:
    """Pack strings where they lie in Arrow's buffer. Those that are not a byte for each cell are left out."""
    _, offset_buffer, text_buffer = array.buffers()
    # String `i` lies between offsets `i` and `i + 1`. A slice of an array shares the buffers of the whole.
    offsets_of_whole = np.frombuffer(offset_buffer, offset_type, count=array.offset + len(array) + 1)
    offsets = offsets_of_whole[array.offset :].astype(np.int64)
    is_board = np.diff(offsets) == notation.cell_count
    if array.null_count:
        is_board &= array.is_valid().to_numpy(zero_copy_only=False)
    starts = np.where(is_board, offsets[:-1], _NO_BOARD)
    text = np.frombuffer(text_buffer or b"", np.uint8)
    return Packed(text, notation.alphabet.character_table, starts)


def _pack_arrow_views(notation: Notation, array: Any) -> Packed:
    """Pack strings that are views, as Polars has them. They are copied unless all lie in one buffer."""
    arrow = sys.modules["pyarrow"]
    _, view_buffer, *text_buffers = array.buffers()
    views = np.frombuffer(view_buffer, _VIEW, count=array.offset + len(array))[array.offset :]
    buffer_number = views["buffer"][0]
    are_all_boards = not array.null_count and (views["length"] == notation.cell_count).all()
    have_buffers = are_all_boards and notation.cell_count > _LONGEST_INLINE_VIEW
    if not have_buffers or (views["buffer"] != buffer_number).any():
        return _pack_arrow_text(notation, array.cast(arrow.large_binary()), offset_type=np.int64)
    text = np.frombuffer(text_buffers[buffer_number], np.uint8)
    return Packed(text, notation.alphabet.character_table, views["offset"].astype(np.int64))
