"""A column of a data set, or a part of one."""

import ast
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..boards.values import plain
from ..errors import Misfit, quote

# How Python prints a list or an object that is not also JSON.
_PYTHON_STARTS = "{'", "[{'", "['", "[(", "[['"
# Python's parser takes a hundred times a text's size in memory.
_LONGEST_LITERAL = 1 << 16


class Field(NamedTuple):
    """A column, and the way from there into nested JSON."""

    position: int
    name: str
    path: tuple[str, ...] = ()
    cells: tuple["Field", ...] = ()  # if it is a board with a column for each cell, those in reading order

    @property
    def columns(self) -> tuple["Field", ...]:
        """The columns of the file from which it is read."""
        return self.cells or (self,)

    def whole_value(self, value_of: "ValueOf") -> object:
        """Return what its column holds in one record, or else the list of its cells."""
        if self.cells:
            return [value_of(cell) for cell in self.cells]
        return value_of(self)

    def whole_values(self, column_of: "ColumnOf") -> Sequence[object]:
        """Return what `whole_value` would for each of many records."""
        if self.cells:
            cell_columns = [column_of(cell) for cell in self.cells]
            return [list(cells) for cells in zip(*cell_columns, strict=True)]
        return column_of(self)

    @property
    def full_name(self) -> str:
        """The name that the user would give it, such as `messages.0.content`."""
        return ".".join((self.name, *self.path))

    def inner(self, key: object) -> "Field":
        """Return the field that lies one key or index deeper than this one."""
        return self._replace(path=(*self.path, str(key)))

    def within(self, value: Any) -> object:
        """Return this field's part of a value of its column, or a Misfit if there is none."""
        if not self.path:
            return value
        try:
            for key in self.path:
                container: Any = parsed(plain(value))
                value = container[int(key)] if isinstance(container, list) else container[key]
        except (Misfit, LookupError, TypeError, ValueError):
            return Misfit(f"is missing: there is nothing at {quote(self.full_name)}")
        return value


# These give what a field's whole column holds: in one record, and in each of many. The field's path has not
# been followed yet; `Field.within` does that.
ValueOf = Callable[[Field], object]
ColumnOf = Callable[[Field], Sequence[object]]


def parsed(value: object) -> object:
    """Return the list or object that a table keeps as JSON, or as pandas prints it, or else the value."""
    if not isinstance(value, str):
        return value
    text = value.lstrip()
    with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        if _may_be_a_python_literal(text):
            literal = ast.literal_eval(text)
            return json.loads(json.dumps(literal))  # so that tuples become lists
        if text.startswith(("[", "{")):
            return json.loads(text)
    return value


def _may_be_a_python_literal(text: str) -> bool:
    # Python would warn of an escape that it does not know, so a text with any is not tried.
    return text.startswith(_PYTHON_STARTS) and len(text) <= _LONGEST_LITERAL and "\\" not in text
