"""The rules of each board that is given to `validate_many`."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from .batch.columns import as_column
from .batch.packing import is_arrow
from .boards.notation import Notation
from .engine.packed import Packed
from .engine.python import PythonEngine
from .errors import BoardError, RulesetError, did_you_mean, listed, quote
from .files.records import Record
from .record_keys import keys_brought_by
from .referee import Referee
from .report import Status
from .rules_choice import RulesChoice, faulty_clues


class BatchRules:
    """A referee, with a column for each clue that the boards bring."""

    def __init__(self, referee: Referee, clues: Mapping[str, object] | None) -> None:
        """Raise RulesetError unless the rules take those clues, and then lack none."""
        if not isinstance(clues, Mapping | None):
            raise BoardError("`clues` must map the name of each clue to its column")
        self._referee = referee
        self._columns = {name: _as_clue_column(name, column) for name, column in (clues or {}).items()}
        for name in self._columns:
            declared = referee.rulebook.clues.names
            if name not in declared:
                advice = did_you_mean(str(name), declared) or f"; they take {listed(declared) or 'none'}"
                raise RulesetError(f"these rules take no clue {quote(name)}{advice}")
        if self._columns:
            referee.require_clues(given=self._columns)
        has_just_the_missing = self._columns.keys() == set(referee.missing_clues)
        self._map_rules = referee.map_rules if self._columns and has_just_the_missing else None

    def with_one_for_each(self, boards: object) -> object:
        """Return the boards, as a column if there are clues. Raise BoardError unless each has its own."""
        if not self._columns:
            return boards
        column = as_column(boards)
        if isinstance(column, Iterator):
            column = list(column)
        for name, clues in self._columns.items():
            if len(clues) != len(column):
                raise BoardError(f"there are {len(column):,} boards, but {quote(name)} has {len(clues):,}")
        return column

    @property
    def are_shared(self) -> bool:
        return not self._columns and not self._referee.missing_clues

    def amend(self, start: int, statuses: memoryview, answers: Packed) -> None:
        if self._map_rules is None:
            statuses[:] = bytes([Status.MALFORMED]) * len(statuses)
            return
        stop = start + len(statuses)
        self._map_rules.judge(
            statuses, answers, {name: each[start:stop] for name, each in self._columns.items()}
        )

    def of(self, index: int, answer: object, puzzle: object) -> tuple[Notation, PythonEngine]:
        referee = self._referee
        if self._columns:
            record = Record(index, answer, clues={name: each[index] for name, each in self._columns.items()})
            try:
                referee = RulesChoice().with_keys(referee, keys_brought_by(referee, record))
            except RulesetError as error:
                raise BoardError(f"the board {faulty_clues(error)}") from None
        referee = referee.for_board(answer, puzzle)
        referee.require_clues()
        return referee.notation, referee.engine


def _as_clue_column(name: str, clues: object) -> Any:
    """Return a column of clues as an array of whole numbers, or else as a list."""
    if isinstance(clues, str | bytes | Mapping):
        raise BoardError(f"expected a column with {quote(name)} for each board; for one puzzle, use extend()")
    column = as_column(clues)
    if is_arrow(column):
        return column.to_pylist()
    if np.ma.isMaskedArray(column):
        return column.tolist()
    if isinstance(column, np.ndarray):
        return column if column.dtype.kind in "iu" else column.tolist()
    return list(column)
