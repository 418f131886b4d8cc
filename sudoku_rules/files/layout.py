"""What a format of text lines must say about itself, so that `text_blocks.py` can do the rest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..engine.patterns import PlainLine
from ..report import FrozenDict
from .block import Lines
from .choice import as_id
from .field import ColumnOf, Field
from .records import Id, Record
from .templates import Draft, Irregular
from .watch import Watch


class LinesRead(NamedTuple):
    """What came of reading some lines."""

    end: int  # the index of the line after them
    record: Record | None = None  # None if they are skipped


class Layout:
    """How the lines of one text format hold records. A subclass needs only `read`."""

    # A layout that sets any of these also needs `columns_at`.
    id_field: Field | None = None
    watch: Watch | None = None
    clue_fields: Mapping[str, Field] = FrozenDict()

    @property
    def plain_line(self) -> PlainLine | None:
        """The form of its records, if they may be lines that the kernel needs no template for."""
        return None

    @property
    def leaves_solved_lines(self) -> bool:
        """Whether Python must read each plain line that the kernel finds solved, if it may have a heading."""
        return False

    def read(self, lines: Lines, start: int) -> LinesRead:
        """Read the record that starts on a line, or skip one line or more."""
        raise NotImplementedError

    def count_borders(self, lines: Lines, start: int, end: int) -> int:
        """Return how many of a record's lines are skipped, as the borders within a grid are."""
        return 0

    def is_unjudged(self, lines: Lines, index: int) -> bool:
        """Return whether a line that was skipped is other text than a title or a comment."""
        return False

    def ids_at(self, lines: Lines, indexes: Sequence[int]) -> Sequence[Id]:
        """Return the ids of the records that the kernel has read on these lines."""
        if self.id_field is None:
            return [None] * len(indexes)
        column_of = self.columns_at(lines, indexes)
        return [as_id(self.id_field.within(value)) for value in column_of(self.id_field)]

    def columns_at(self, lines: Lines, indexes: Sequence[int]) -> ColumnOf:
        """Return a function that gives any column of the records that the kernel has read on these lines."""
        raise NotImplementedError

    def trace(self, draft: Draft, lines: Lines, start: int, end: int) -> None:
        """Describe the lines of a sound record to the draft, so that the kernel can read others like it.

        Raise Irregular if no template can be made of them.
        """
        raise Irregular

    def trace_gap_line(self, draft: Draft, lines: Lines, index: int) -> None:
        """Describe a line between two records to the draft.

        Raise Irregular unless it would be skipped whatever follows it.
        """
        draft.add_gap_line(lines.bare(index))
