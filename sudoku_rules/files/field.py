"""A column of a data set, or a part of one."""

import ast
import json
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

    @property
    def full_name(self) -> str:
        """As the user would name it: `messages.0.content`."""
        return ".".join((self.name, *self.path))

    def inner(self, key: object) -> "Field":
        return self._replace(path=(*self.path, str(key)))

    def within(self, value: Any) -> object:
        """Return its part of a value of the column, or a Misfit if there is none."""
        if not self.path:
            return value
        with suppress(Misfit, LookupError, TypeError, ValueError):
            for key in self.path:
                value = parsed(plain(value))
                value = value[int(key) if isinstance(value, list) else key]
            return value
        return Misfit(f"is missing: there is nothing at {quote(self.full_name)}")


def parsed(value: object) -> object:
    """Return the list or object that a table keeps as JSON, or as pandas prints it, or else the value."""
    if not isinstance(value, str):
        return value
    text = value.lstrip()
    with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        # Python would warn of an escape that it does not know.
        if text.startswith(_PYTHON_STARTS) and len(text) <= _LONGEST_LITERAL and "\\" not in text:
            return json.loads(json.dumps(ast.literal_eval(text)))  # so that tuples become lists
        if text.startswith(("[", "{")):
            return json.loads(text)
    return value
