"""The columns that the user names, and those that are known by their usual names.

`choosing.py` goes on from here, by what the first records hold.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .. import advice
from ..boards.extract import extract
from ..boards.prompts import find_puzzle
from ..boards.values import read_value
from ..doubts import About, Doubt
from ..errors import BoardError, listed, quote
from .choice import Choice
from .column_names import ANSWER_NAMES, ID_NAMES, PUZZLE_NAMES, REPLY_NAMES, folded
from .field import Field
from .records import empty_board

# In place of the name of the puzzles' column, it says that there is none.
NO_COLUMN = "none"
# A message lists this many columns, which is enough for most data sets and still fits on a few lines.
_MOST_LISTED_COLUMNS = 30


class ColumnSettings(NamedTuple):
    """The user's choice of columns, if any."""

    answer: str | None = None
    puzzle: str | None = None
    puzzles_only: bool = False  # for solving, which has no use for answers
    id: str | None = None
    rules: str | None = None
    extracts: bool = False  # the answers are free text
    minds_own_rules: bool = False  # nobody chose the ruleset, so a record that brings its own is in doubt
    clues: tuple[str, ...] = ()  # those that the rules declare, each of which a column may give
    missing_clues: tuple[str, ...] = ()  # those of them that every record must bring
    # It says whether a column may list entries, given its name and whether its lists have only numbers.
    lists_entries: Callable[[str, bool], bool] | None = None
    keeps_fields: bool = False  # each record keeps its other columns
    may_lack_boards: bool = False  # a record with only clues or rules is then an empty board

    @property
    def are_named(self) -> bool:
        """Whether the user has named any column."""
        return bool(self._names_by_setting())

    @property
    def puzzle_name(self) -> str | None:
        """The name that the user gave for the puzzles' column, unless that says there is none."""
        return None if self.puzzle == NO_COLUMN else self.puzzle

    def _names_by_setting(self) -> dict[str, str]:
        """Return the columns that the user named, by the setting that names each."""
        names = {
            "column": self.answer,
            "puzzle_column": self.puzzle_name,
            "id_column": self.id,
            "rules_column": self.rules,
        }
        return {setting: name for setting, name in names.items() if name is not None}

    def missing(self, names: Sequence[str] = ()) -> BoardError:
        """Return the error for a file that has these columns, and not those that the user named."""
        first_setting, name = next(iter(self._names_by_setting().items()))
        return _no_such_column(names, first_setting, name)

    def is_header(self, names: Sequence[str]) -> bool:
        """Return whether any of these names is that of a column of boards."""
        wanted = {*ANSWER_NAMES, *PUZZLE_NAMES}
        if self.extracts:
            wanted.update(REPLY_NAMES)
        for given_name in (self.answer, self.puzzle_name):
            if given_name:
                name_before_path, _, _ = given_name.partition(".")
                wanted.add(folded(given_name))
                wanted.add(folded(name_before_path))
        if self.may_lack_boards and len(names) > 1:
            wanted.update(map(folded, (*self.clues, *filter(None, [self.rules]))))
        return any(folded(name) in wanted for name in names)

    def find_clues(self, names: Sequence[str]) -> dict[str, Field]:
        """Return the column of each clue that has one. One that the user named for another use is none."""
        taken_names = [folded(name) for name in self._names_by_setting().values()]
        fields = {}
        for clue in self.clues:
            named = [field for field in _all_named(names, [folded(clue)]) if folded(clue) not in taken_names]
            exact = [field for field in named if field.name == clue] or named
            if len(exact) > 1:
                raise BoardError(f"there are {len(exact)} columns named {quote(clue)}")
            if exact:
                fields[clue] = exact[0]
        return fields

    def by_name(self, names: Sequence[str]) -> Choice:
        """Return the columns that are chosen by their names alone. Stop if none has boards."""
        puzzle = self._find_puzzles(names)
        id_field = self._find_ids(names)
        rules = self._find(names, "rules_column", self.rules)
        if self.puzzles_only and puzzle and self.answer is None:
            reference = _first_named(names, ANSWER_NAMES)
            return Choice(puzzle, id=id_field, rules=rules, read_answer=find_puzzle, reference=reference)

        answer = self._find_answers(names)
        if answer and self.puzzles_only:
            return Choice(answer, id=id_field, rules=rules, read_answer=find_puzzle)
        if answer:
            read_answer = extract if self.extracts else read_value
            return Choice(answer, puzzle, id=id_field, rules=rules, read_answer=read_answer)
        if puzzle and not self.extracts:
            return Choice(puzzle, id=id_field, rules=rules, read_answer=find_puzzle)
        brought = rules or next(iter(self.find_clues(names).values()), None)
        if brought and self.may_lack_boards:
            return Choice(brought, id=id_field, rules=rules, read_answer=empty_board)
        raise self.none_known(names)

    def none_known(self, names: Sequence[str]) -> BoardError:
        """Return the error for a file that has these columns, none of which has a usual name."""
        remedy = f"name one with {advice.setting('column')}"
        return BoardError(f"no column is known to hold boards; {listing(names)}; {remedy}")

    def _find_puzzles(self, names: Sequence[str]) -> Field | None:
        if self.puzzle == NO_COLUMN and NO_COLUMN not in names:
            return None
        return self._find(names, "puzzle_column", self.puzzle, PUZZLE_NAMES)

    def _find_ids(self, names: Sequence[str]) -> Field | None:
        if self.id is None:
            return _first_named(names, ID_NAMES)
        return self._find(names, "id_column", self.id)

    def _find_answers(self, names: Sequence[str]) -> Field | None:
        replies = self._find(names, "column", self.answer, REPLY_NAMES) if self.extracts else None
        return replies or self._find(names, "column", self.answer, ANSWER_NAMES)

    def _find(
        self, names: Sequence[str], setting: str, given_name: str | None, usual_names: Sequence[str] = ()
    ) -> Field | None:
        """Return the field that the user named with a setting, or else the column that has a usual name."""
        if given_name is not None:
            return _given_field(names, setting, given_name)
        taken_names = [folded(name) for name in (self.answer, self.puzzle) if name]
        free_names = [name for name in usual_names if name not in taken_names]
        return _only_named(names, setting, free_names)


def _given_field(names: Sequence[str], setting: str, given_name: str) -> Field:
    """Return the field that the user means: by its exact name, in any case, or as a column and a path."""
    if names.count(given_name) == 1:
        return Field(names.index(given_name), given_name)
    if field := _only_named(names, setting, [folded(given_name)]):
        return field
    name, *path = given_name.split(".")
    if name not in names:
        raise _no_such_column(names, setting, given_name)
    return Field(names.index(name), name, tuple(path))


def _all_named(names: Sequence[str], wanted: Sequence[str]) -> list[Field]:
    """Return the columns whose names, once folded, are among those wanted."""
    return [Field(position, name) for position, name in enumerate(names) if folded(name) in wanted]


def _only_named(names: Sequence[str], setting: str, wanted: Sequence[str]) -> Field | None:
    """Return the column that has a wanted name, or None. Stop if there are several."""
    fields = _all_named(names, wanted)
    if len(fields) > 1:
        quoted_names = [quote(field.name) for field in fields]
        cause = f"the column to read could be {listed(quoted_names, 'or')}"
        raise Doubt(About.BOARDS, cause, f"choose with {advice.setting(setting)}").refusal()
    return fields[0] if fields else None


def _first_named(names: Sequence[str], wanted: Sequence[str]) -> Field | None:
    """Return the first column that has a wanted name, or None. It is for those that decide no verdict."""
    fields = _all_named(names, wanted)
    return fields[0] if fields else None


def _no_such_column(names: Sequence[str], setting: str, given_name: str) -> BoardError:
    return BoardError(f"there is no column {quote(given_name)} ({advice.setting(setting)}); {listing(names)}")


def listing(names: Sequence[str]) -> str:
    """Return the part of a message that says which columns there are."""
    if not names:
        return "there is no header row"
    return f"the columns are {listed(map(quote, names), most=_MOST_LISTED_COLUMNS)}"
