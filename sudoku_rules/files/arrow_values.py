"""Gets values out of Arrow, also those that Python has no type for."""

from dataclasses import dataclass
from typing import Any

from ..boards.values import plain
from ..errors import import_extra

# What pyarrow raises for a date that is out of range, for nanoseconds, and for an unknown time zone.
_CONVERSION_ERRORS = OverflowError, ValueError, KeyError


@dataclass(frozen=True)
class Moment:
    """A date, a time or a duration that `datetime` cannot hold, such as one with nanoseconds.

    It can serve as an id. It is not a `str`, so that its digits never pass for a board.
    """

    text: str

    def __str__(self) -> str:
        return self.text


def pyarrow() -> Any:
    """Return the module pyarrow, or stop with the name of the extra that brings it."""
    return import_extra("pyarrow", "parquet", "reading Parquet")


def python_values(column: Any) -> list[object]:
    """Return the Python value of each item of an Arrow array."""
    try:
        return list(column.to_pylist())  # much faster than converting each item
    except _CONVERSION_ERRORS:
        return [_converted(scalar) for scalar in column]


def python_value(scalar: Any) -> object:
    """Return the Python value of an Arrow scalar. If it is bytes, they are returned as text."""
    return plain(_converted(scalar))


def _converted(scalar: Any) -> object:
    try:
        return scalar.as_py()
    except _CONVERSION_ERRORS:
        return _converted_in_parts(scalar)


def _converted_in_parts(scalar: Any) -> object:
    """Return a value of which Python cannot hold some part. The other parts may be boards or rules."""
    arrow = pyarrow()
    if isinstance(scalar, arrow.MapScalar):
        return [(_converted(entry[0]), _converted(entry[1])) for entry in scalar.values]
    if isinstance(scalar, arrow.ListScalar):
        return python_values(scalar.values)
    if isinstance(scalar, arrow.StructScalar):
        return {field.name: _converted(scalar[position]) for position, field in enumerate(scalar.type)}
    if isinstance(scalar, arrow.DictionaryScalar | arrow.ExtensionScalar):
        return _converted(scalar.value)
    return Moment(_as_text(scalar))


def _as_text(scalar: Any) -> str:
    """Return a date, a time or a duration as Arrow writes it."""
    arrow = pyarrow()
    if arrow.types.is_duration(scalar.type):
        return f"{scalar.value} {scalar.type.unit}"
    try:
        return str(scalar.cast(arrow.string()))
    except arrow.ArrowException:  # its time zone is unknown on this machine
        return str(scalar.value)
