"""The columns that did no harm in the first records, but could in a later one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from .. import advice
from ..boards.notation import Notation
from ..boards.prompts import boards_within, is_puzzle
from ..doubts import About, Doubt
from ..errors import Misfit, quote
from .column_names import reads_as_a_reply
from .field import Field
from .own_rules import doubt_about_column, doubt_about_text


@dataclass(frozen=True)
class Watch:
    """Looks at some fields of every record."""

    notation: Notation
    minds_own_rules: bool
    for_rules: tuple[Field, ...]
    for_answers: tuple[Field, ...]
    for_puzzles: tuple[Field, ...]

    @cached_property
    def fields(self) -> list[Field]:
        return list(dict.fromkeys((*self.for_rules, *self.for_answers, *self.for_puzzles)))

    def doubt(self, column: Callable[[Field], object], boards: Sequence[object]) -> Doubt | None:
        """Return the first doubt about one record, given its columns and its boards as they are written."""
        for board in boards:
            is_text = self.minds_own_rules and isinstance(board, str)
            if is_text and (doubt := doubt_about_text(self.notation.geometry, str(board))):
                return doubt
        for field in self.fields:
            if doubt := self._doubt(field, field.within(column(field))):
                return doubt
        return None

    def doubtful(self, columns: Callable[[Field], Sequence[object]]) -> Iterator[int]:
        """The positions of those among many records that have a doubt. Each different value is read once."""
        for field in self.fields:
            values = columns(field)
            if field.path:
                values = [field.within(value) for value in values]
            spelled = list(map(repr, values))
            different = dict(zip(spelled, values, strict=True))
            if in_doubt := {text for text, value in different.items() if self._doubt(field, value)}:
                yield from (position for position, text in enumerate(spelled) if text in in_doubt)

    def _doubt(self, field: Field, value: object) -> Doubt | None:
        if isinstance(value, Misfit):
            return None
        geometry, name = self.notation.geometry, field.full_name
        if field in self.for_rules and (doubt := doubt_about_column(geometry, name, value, About.RECORD)):
            return doubt
        if field not in self.for_answers and field not in self.for_puzzles:
            return None
        boards = [board for board in boards_within(self.notation, value) if isinstance(board, bytes)]
        if field in self.for_puzzles and any(map(is_puzzle, boards)):
            cause = f"comes with a puzzle in {quote(name)}, to which it would not be held"
            return Doubt(About.RECORD, cause, f"name the puzzles with {advice.setting('puzzle_column')}")
        if field in self.for_answers and (boards or reads_as_a_reply(name, value)):
            cause = f"comes with another answer in {quote(name)}, which would not be checked"
            return Doubt(About.RECORD, cause, f"name the one to check with {advice.setting('column')}")
        return None
