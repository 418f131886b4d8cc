"""The columns that were chosen from a data set, and how a record is made of them."""

from collections.abc import Callable
from typing import NamedTuple

from ..boards.extract import extract
from ..boards.values import read_value
from ..errors import Misfit
from .field import Field
from .records import NO_PUZZLE, Id, Reader, Record
from .watch import Watch


class Choice(NamedTuple):
    """The fields from which each record is read."""

    answer: Field
    puzzle: Field | None = None
    id: Field | None = None
    rules: Field | None = None
    read_answer: Reader = read_value
    reference: Field | None = None  # the answers, when it is the puzzles that are read as `answer`
    watch: Watch | None = None

    @property
    def fields(self) -> list[Field]:
        watched = self.watch.fields if self.watch else []
        fields = self.answer, self.puzzle, self.id, self.rules, self.reference, *watched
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
            and self.read_answer is not extract
            and self.answer != self.puzzle
        )

    def record(self, line: int, column: Callable[[Field], object]) -> Record:
        def value(field: Field | None, default: object = None) -> object:
            return default if not field else field.within(column(field))

        answer, puzzle = value(self.answer), value(self.puzzle, NO_PUZZLE)
        if self.watch and (doubt := self.watch.doubt(column, [answer, puzzle])):
            answer, puzzle = doubt.misfit(), NO_PUZZLE
        id = as_id(value(self.id))
        return Record(
            line, answer, puzzle, id, value(self.rules), self.read_answer, reference=value(self.reference)
        )


def as_id(value: object) -> Id:
    if type(value) is int:
        return value
    return None if value in (None, "") or isinstance(value, Misfit) else str(value)
