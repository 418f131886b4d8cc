"""A JSON object that keeps its records under a key, as `{"title": "Week 1", "puzzles": [...]}` does.

One list is read, and it streams. All that stands beside it is looked at, for boards that would go unchecked
and for rules that would not be applied.
"""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from .. import advice, limits
from ..boards.notation import Notation
from ..boards.prompts import Damaged, boards_within, is_puzzle
from ..doubts import About, Doubt
from ..errors import BoardError, listed, quote
from .column_names import folded, words_in
from .columns import NO_COLUMN, ColumnSettings
from .json_contents import are_records, holds_boards, is_one_record, lists_other_attempts
from .json_cursor import JsonCursor, PlacedValue
from .json_records import choose_keys
from .own_rules import doubt_about_column
from .variant_names import is_variant, variant_in_link, variant_in_sentence

# The keys that lead from the top of the file to a value.
Keys = tuple[str, ...]

_HOW_TO_PAIR = "an answer is held to a puzzle only if the two are in one record"


def starts_with_a_wrapper(text: str, notation: Notation, columns: ColumnSettings) -> bool:
    """Return whether a JSON text is a wrapper. Unless it is the whole text, it is longer than LINE_BYTES."""
    if not text.startswith("{"):
        return False
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return len(text) > limits.LINE_BYTES  # too long for a record
    has_more_values = bool(text[end:].replace("```", "").strip())
    return not has_more_values and not is_one_record(notation, value, columns)


class RecordList(NamedTuple):
    """A list of records or of boards, of which the first have been read."""

    keys: Keys
    first_values: list[object]
    items: Iterator[PlacedValue]  # all of them

    @property
    def name(self) -> str:
        """What the user would call it, such as `data.items`."""
        return ".".join(self.keys)

    def is_named_in(self, column: str | None) -> bool:
        """Return whether a column that the user gave is this list, or a path that leads through it."""
        return column is not None and f"{folded(column)}.".startswith(f"{folded(self.name)}.")

    def column_within(self, column: str | None) -> str | None:
        """Return a column that the user gave, less any leading name of this list."""
        if column is None or not self.is_named_in(column):
            return column
        inner_keys = column.split(".")[self.name.count(".") + 1 :]
        return ".".join(inner_keys) or None

    def has_column(self, column: str) -> bool:
        """Return whether one of the first records has a key that is this column, or starts its path."""
        first_key, _, _ = column.partition(".")
        records = [value for value in self.first_values if isinstance(value, dict)]
        return any(folded(key) in (folded(column), folded(first_key)) for record in records for key in record)


class Wrapper:
    """Reads the object at a cursor. When it has been made, the cursor is within the list of records."""

    def __init__(self, cursor: JsonCursor, notation: Notation, columns: ColumnSettings) -> None:
        self._cursor = cursor
        self._notation = notation
        self._given_columns = columns
        # These name the first of the things beside the list that have any boards, and puzzles.
        self._other_boards: str | None = None
        self._other_puzzles: str | None = None

        self._lists = self._lists_in_object(())
        self._records = self._find_records()
        self.keys = self._records.keys
        self.columns = self._columns_of_records()
        self._require_no_rules_in_keys()
        self._require_no_other_boards()

    def items(self) -> Iterator[PlacedValue]:
        """Yield the items of the list, and then stop if anything after it puts them in doubt."""
        yield from self._records.items
        for other in self._lists:
            if folded(other.name) == folded(self._records.name):
                raise BoardError(
                    f"there are two lists named {quote(other.name)}; give each a name of its own"
                )
            self._pass_over_list(other.keys, other.items)
            self._require_no_other_boards()
        self._require_no_other_boards()
        if self._cursor.peek():
            name = quote(self._records.name)
            raise BoardError(f"line {self._cursor.line_number} has more text after the object with {name}")

    # Finding the list.

    def _lists_in_object(self, keys: Keys) -> Iterator[RecordList]:
        """Yield each list of records in the object at the cursor, and look at all its other members."""
        cursor = self._cursor
        cursor.skip("{")
        for key in cursor.read_keys():
            inner_keys = (*keys, key)
            if cursor.peek() == "{" and len(inner_keys) < limits.NESTING:
                yield from self._lists_in_object(inner_keys)
            elif cursor.skip("["):
                later_items = cursor.read_items()
                first_items = list(islice(later_items, self._items_at_a_time))
                first_values = [item.value for item in first_items]
                items = chain(first_items, later_items)
                if are_records(self._notation, first_values, self._given_columns):
                    yield RecordList(inner_keys, first_values[: limits.SAMPLED_RECORDS], items)
                else:
                    self._pass_over_list(inner_keys, items)
            else:
                self._look_at(inner_keys, cursor.read_value().value)

    @property
    def _items_at_a_time(self) -> int:
        """How many items of a list are looked at together. They are more than a board has cells."""
        return self._notation.geometry.area + limits.SAMPLED_RECORDS

    def _find_records(self) -> RecordList:
        """Return the first list of records that could be the one which the user means."""
        column = self._column_to_read
        passed_names: list[str] = []
        for candidate in self._lists:
            if column is None or candidate.is_named_in(column) or candidate.has_column(column):
                return candidate
            passed_names.append(quote(candidate.name))
            self._pass_over_list(candidate.keys, candidate.items)
        if column is None or not passed_names:
            raise BoardError(
                f"one value is past the limit of {limits.LINE_BYTES >> 20} MiB, and has no list of records"
            )
        raise BoardError(f"there is no column {quote(column)}; the records are under {listed(passed_names)}")

    @property
    def _column_to_read(self) -> str | None:
        """The column that the user has named for the boards to check or to solve, if any."""
        columns = self._given_columns
        if columns.answer is None and columns.puzzles_only:
            return columns.puzzle_name
        return columns.answer

    def _columns_of_records(self) -> ColumnSettings:
        """Return the user's columns as they are named within each record."""
        given = self._given_columns
        within = self._records.column_within
        columns = given._replace(
            answer=within(given.answer),
            puzzle=within(given.puzzle),
            id=within(given.id),
            rules=within(given.rules),
        )
        puzzle_name = columns.puzzle_name
        if puzzle_name and not self._records.has_column(puzzle_name):
            name = quote(self._records.name)
            raise BoardError(f"the items of {name} have no column {quote(puzzle_name)}; {_HOW_TO_PAIR}")
        return columns

    # What stands beside it.

    def _pass_over_list(self, keys: Keys, items: Iterator[PlacedValue]) -> None:
        while some_items := list(islice(items, self._items_at_a_time)):
            self._look_at(keys, [item.value for item in some_items])

    def _look_at(self, keys: Keys, value: object) -> None:
        """Stop if a value that will not be read brings rules, and note whether it has boards."""
        self._require_no_rules(keys, value)
        name = ".".join(keys)
        member = {keys[-1]: value}
        if self._other_boards is None and (
            holds_boards(self._notation, member, self._given_columns) or lists_other_attempts(value)
        ):
            self._other_boards = name
        if self._other_puzzles is None and self._minds_puzzles and _has_puzzles(self._notation, value):
            self._other_puzzles = name

    @property
    def _minds_puzzles(self) -> bool:
        """Whether the user has named the answers to check, and has said nothing of their puzzles."""
        columns = self._given_columns
        return columns.answer is not None and columns.puzzle is None and not columns.puzzles_only

    def _require_no_rules(self, keys: Keys, value: object) -> None:
        if not self._given_columns.minds_own_rules:
            return
        doubt = _doubt_about_member(self._notation, keys, value)
        # A text here is a title, in which it is enough that a variant is mentioned.
        if not doubt and isinstance(value, str):
            mention = variant_in_link(value) or variant_in_sentence(value)
            doubt = _doubt_about_member(self._notation, keys, mention)
        if doubt:
            raise doubt.refusal()

    def _require_no_rules_in_keys(self) -> None:
        """Stop if the records are kept under the name of a variant, such as `killer_puzzles`."""
        for depth, key in enumerate(self.keys, start=1):
            variant = variant_in_sentence(key) or next(filter(is_variant, words_in(key)), None)
            if variant:
                self._require_no_rules(self.keys[:depth], variant)

    def _require_no_other_boards(self) -> None:
        """Stop if there are boards beside the list, unless the user has said what is to become of them."""
        name = self._records.name
        is_users_choice = self._records.is_named_in(self._column_to_read)
        if self._other_boards is not None and not is_users_choice:
            cause = f"only {quote(name)} would be read, but {quote(self._other_boards)} may hold boards too"
            remedy = f"name the one to read with {advice.setting('column')}"
            if self.columns.answer is not None:
                remedy += f", as in {advice.setting('column', f'{name}.{self.columns.answer}')}"
            raise Doubt(About.BOARDS, cause, remedy).refusal()
        if self._other_puzzles is not None and not self._records_have_puzzles():
            cause = f"{quote(self._other_puzzles)} may hold the puzzles of {quote(name)}, and {_HOW_TO_PAIR}"
            remedy = f"to check without them, give {advice.setting('puzzle_column', NO_COLUMN)}"
            raise Doubt(About.BOARDS, cause, remedy).refusal()

    def _records_have_puzzles(self) -> bool:
        usual = choose_keys(self._notation, self._records.first_values, self.columns)
        return usual is not None and usual.choice.puzzle is not None


def _doubt_about_member(notation: Notation, keys: Keys, value: object) -> Doubt | None:
    """Return a doubt if a value under some keys is rules or clues, as it would be in a record."""
    # Text by itself would get the advice to name it as a column of rules, which no record has.
    name, *inner_keys = ("", *keys) if isinstance(value, str) else keys
    for key in reversed(inner_keys):
        value = {key: value}
    return doubt_about_column(notation.geometry, name, value, About.BOARDS)


def _has_puzzles(notation: Notation, value: object) -> bool:
    """Return whether a value has a board with blanks, sound or not."""
    for board in boards_within(notation, value):
        has_blanks = board.has_blanks if isinstance(board, Damaged) else is_puzzle(board)
        if has_blanks:
            return True
    return False
