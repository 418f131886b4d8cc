"""A column of a data set, or a part of one."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from ..boards.values import plain
from ..errors import Misfit, quote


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
        with suppress(Misfit, LookupError, TypeError, ValueError, RecursionError):
            for key in self.path:
                value = json.loads(value) if isinstance(value := plain(value), str) else value
                value = value[int(key) if isinstance(value, list) else key]
            return value
        return Misfit(f"is missing: there is nothing at {quote(self.full_name)}")


def parsed(value: object) -> object:
    """A table keeps a list or an object as JSON text. Return that list or object, or else the value."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value
