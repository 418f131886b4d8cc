"""The columns that were chosen from a data set, and how a record is made of them."""

from typing import NamedTuple

from ..boards.extract import extract
from ..boards.values import read_value
from ..errors import Misfit
from .field import Field, ValueOf
from .records import NO_PUZZLE, Id, Reader, Record, empty_board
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
    clues: tuple[tuple[str, Field], ...] = ()  # the field of each clue, after its name
    entries: tuple[Field, ...] = ()  # the columns that add entries to the rules
    others: tuple[Field, ...] = ()  # all but those of the boards and the id, if they are wanted

    @property
    def fields(self) -> list[Field]:
        """Every field that is read or watched."""
        chosen = self.answer, self.puzzle, self.id, self.rules, self.reference
        watched = self.watch.fields if self.watch else []
        return [field for field in chosen if field] + watched + self.brought + list(self.others)

    @property
    def brought(self) -> list[Field]:
        """The fields of the clues and of the entries."""
        return [*(field for _, field in self.clues), *self.entries]

    @property
    def boards(self) -> list[Field]:
        """The field of the answers, and then that of the puzzles if there is one."""
        return [self.answer, self.puzzle] if self.puzzle else [self.answer]

    @property
    def used_up_columns(self) -> list[Field]:
        """The columns that hold nothing but a board, one of its cells, or the id."""
        whole_fields = [field for field in (*self.boards, self.id) if field and not field.path]
        return [column for field in whole_fields for column in field.columns]

    @property
    def is_plain(self) -> bool:
        """Whether the kernel can judge a record from its answer and its puzzle as they stand."""
        return self.is_plain_but_for_clues and not self.clues

    @property
    def is_plain_but_for_clues(self) -> bool:
        """Whether it could do so if it were given the clues too."""
        is_nested = any(field.path for field in self.boards)
        is_free_text = self.read_answer in (extract, empty_board)
        brings_rules = self.rules is not None or bool(self.entries)
        return not is_nested and not is_free_text and not brings_rules and self.answer != self.puzzle

    def record(self, line_number: int, value_of: ValueOf) -> Record:
        """Return the record whose columns `value_of` gives. One that is in doubt has a malformed answer."""

        def read(field: Field | None) -> object:
            return field.within(field.whole_value(value_of)) if field else None

        answer = read(self.answer)
        puzzle = read(self.puzzle) if self.puzzle else NO_PUZZLE
        doubt = self.watch.doubt(value_of, [answer, puzzle]) if self.watch else None
        if doubt:
            answer = doubt.misfit()
            puzzle = NO_PUZZLE
        return Record(
            line_number,
            answer,
            puzzle,
            id=as_id(read(self.id)),
            rules=read(self.rules),
            read_answer=self.read_answer,
            reference=read(self.reference),
            clues={name: read(field) for name, field in self.clues},
            entries={field.name: read(field) for field in self.entries},
            fields={field.name: read(field) for field in self.others},
        )


def as_id(value: object) -> Id:
    """Return a value as an id: a whole number as it is, None if it is empty or missing, and else its text."""
    if type(value) is int:  # which a bool is not
        return value
    if value in (None, "") or isinstance(value, Misfit):
        return None
    return str(value)
