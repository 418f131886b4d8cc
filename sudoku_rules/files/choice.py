"""The columns that were chosen from a data set, and how a record is made of them."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ..boards.extract import extract
from ..boards.values import plain, try_value
from ..errors import Misfit, quote
from .records import NO_PUZZLE, Id, Reader, Record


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


class Choice(NamedTuple):
    """The fields from which each record is read."""

    answer: Field
    puzzle: Field | None = None
    id: Field | None = None
    rules: Field | None = None
    read_answer: Reader = try_value
    reference: Field | None = None  # the answers, when it is the puzzles that are read as `answer`
    watched: tuple[Field, ...] = ()  # those that may bring rules of their own
    minds_own_rules: bool = False

    @property
    def fields(self) -> list[Field]:
        fields = self.answer, self.puzzle, self.id, self.rules, self.reference, *self.watched
        return [field for field in fields if field]

    @property
    def boards(self) -> list[Field]:
        return [self.answer, self.puzzle] if self.puzzle else [self.answer]

    @property
    def is_plain(self) -> bool:
        """Whether the kernel can judge a record from its answer and its puzzle as they stand."""
        is_nested = any(field.path for field in self.boards)
        return (
            not is_nested
            and not self.rules
            and not self.watched
            and self.read_answer is not extract
            and self.answer != self.puzzle
        )

    def record(self, line: int, column: Callable[[Field], object]) -> Record:
        def value(field: Field | None, default: object = None) -> object:
            return default if not field else field.within(column(field))

        answer, puzzle = value(self.answer), value(self.puzzle, NO_PUZZLE)
        texts = [board for board in (answer, puzzle) if isinstance(board, str)]
        return Record(
            line,
            answer,
            puzzle,
            as_id(value(self.id)),
            value(self.rules),
            self.read_answer,
            reference=value(self.reference),
            columns={field.full_name: value(field) for field in self.watched},
            texts=texts if self.minds_own_rules else (),
        )


def as_id(value: object) -> Id:
    if type(value) is int:
        return value
    return None if value in (None, "") or isinstance(value, Misfit) else str(value)
