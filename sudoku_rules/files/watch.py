"""The columns that did no harm in the first records, but could in a later one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from .. import advice
from ..boards.notation import Notation
from ..boards.prompts import boards_within, is_puzzle
from ..doubts import About, Doubt
from ..errors import Misfit, quote
from .column_names import reads_as_a_reply
from .field import ColumnOf, Field, ValueOf
from .own_rules import doubt_about_column, doubt_about_text


@dataclass(frozen=True)
class Watch:
    """Looks at some fields of every record, for rules, answers or puzzles that would be passed over."""

    notation: Notation
    minds_own_rules: bool
    for_rules: tuple[Field, ...]
    for_answers: tuple[Field, ...]
    for_puzzles: tuple[Field, ...]

    @cached_property
    def fields(self) -> list[Field]:
        """Every field that is watched, each once."""
        return list(dict.fromkeys((*self.for_rules, *self.for_answers, *self.for_puzzles)))

    def doubt(self, value_of: ValueOf, boards: Sequence[object]) -> Doubt | None:
        """Return the first doubt about one record, given its columns and its boards as they are written."""
        if self.minds_own_rules:
            for board in boards:
                if not isinstance(board, str):
                    continue
                if doubt := doubt_about_text(self.notation.geometry, str(board)):
                    return doubt
        for field in self.fields:
            value = field.within(field.whole_value(value_of))
            if doubt := self._doubt_about_value(field, value):
                return doubt
        return None

    def doubtful_positions(self, column_of: ColumnOf) -> Iterator[int]:
        """Yield the positions of those among many records that have a doubt. One may come more than once."""
        for field in self.fields:
            values = field.whole_values(column_of)
            if field.path:
                values = [field.within(value) for value in values]
            yield from self._doubtful_values(field, values)

    def _doubtful_values(self, field: Field, values: Sequence[object]) -> list[int]:
        """Return the positions of those values of a field that raise a doubt."""
        # A column mostly repeats a few values, so each is looked at once. Lists cannot be keys; a repr can.
        spellings = list(map(repr, values))
        distinct = dict(zip(spellings, values, strict=True))
        in_doubt = {spelling for spelling, value in distinct.items() if self._doubt_about_value(field, value)}
        if not in_doubt:
            return []
        return [position for position, spelling in enumerate(spellings) if spelling in in_doubt]

    def _doubt_about_value(self, field: Field, value: object) -> Doubt | None:
        if isinstance(value, Misfit):
            return None
        if field in self.for_rules:
            doubt = doubt_about_column(self.notation.geometry, field.full_name, value, About.RECORD)
            if doubt:
                return doubt
        if field in self.for_answers or field in self.for_puzzles:
            return self._doubt_about_boards(field, value)
        return None

    def _doubt_about_boards(self, field: Field, value: object) -> Doubt | None:
        """Return a doubt if a value has a puzzle or an answer, and its field is watched for that."""
        name = field.full_name
        boards = [board for board in boards_within(self.notation, value) if isinstance(board, bytes)]
        if field in self.for_puzzles and any(map(is_puzzle, boards)):
            cause = f"comes with a puzzle in {quote(name)}, to which it would not be held"
            return Doubt(About.RECORD, cause, f"name the puzzles with {advice.setting('puzzle_column')}")
        if field in self.for_answers and (boards or reads_as_a_reply(name, value)):
            cause = f"comes with another answer in {quote(name)}, which would not be checked"
            return Doubt(About.RECORD, cause, f"name the one to check with {advice.setting('column')}")
        return None
