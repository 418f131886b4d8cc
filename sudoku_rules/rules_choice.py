"""Which rules each record is held to: those of the run, or of a column, with any clues that it brings."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from . import sources
from .binding.data import may_list_entries, side_of_grid
from .boards.board import Board, hold_to
from .boards.notation import Notation
from .boards.values import plain
from .boards.zeros import doubt_about_zeros
from .doubts import About, Purpose
from .errors import Misfit, RulesetError, quote
from .files.columns import ColumnSettings
from .files.pieces import Piece, Progress
from .files.records import Id, Record
from .record_keys import keys_brought_by
from .referee import Referee, open_referee
from .rulefile.python_kinds import Functions
from .rulefile.sizes import listed_cells_key
from .rulefile.source import bundled, bundled_names

NO_LINE = 0  # the line of a ruleset's own givens, which come from no file of boards

_MOST_RULESETS_KEPT = 64  # more than are bundled, so that none is compiled twice


class Puzzle(NamedTuple):
    """A puzzle to solve or to rate, with its rules and its place in its piece."""

    referee: Referee
    board: Board
    line: int = NO_LINE
    id: Id = None


class BroughtRules(NamedTuple):
    """The rules of a board that came with clues, entries or rules of its own."""

    referee: Referee
    keys: Mapping[str, Any]  # what it added to the rules of its file
    reader: Referee  # the rules by which that file was asked for
    as_ruleset: Callable[[Referee], Any] | None

    def under(self, caller: Referee) -> Referee:
        """Return the referee that holds the board to these rules, when it is given to another."""
        if caller is self.reader or caller is self.referee or caller.recipe == self.reader.recipe:
            return self.referee
        from .extending import holding_to_both

        return holding_to_both(caller, self.referee, self.keys)

    def ruleset(self) -> Any:
        """Return them as `board.rules` gives them."""
        return self.as_ruleset(self.referee) if self.as_ruleset else None


def with_clues_of(referee: Referee, columns: ColumnSettings, *, adds_entries: bool) -> ColumnSettings:
    """Return settings that know which columns bring the clues of some rules, or add entries to them."""
    rulebook = referee.rulebook
    lists_entries = partial(may_list_entries, defined=tuple(rulebook.definitions)) if adds_entries else None
    columns = columns._replace(lists_entries=lists_entries)
    if columns.rules is not None:
        return columns._replace(clues=_clues_of_bundled_genres())
    return columns._replace(clues=rulebook.clues.names, missing_clues=referee.missing_clues)


@cache
def _clues_of_bundled_genres() -> tuple[str, ...]:
    """Return the names of the columns that are clues under some bundled name, and so hold no boards."""
    declared = (bundled(name).document.data.get("clues", ()) for name in bundled_names())
    return tuple(dict.fromkeys(name for names in declared for name in names))


@dataclass(frozen=True)
class RulesChoice:
    """Whether each record names its own ruleset, and how the boards of those are spelled."""

    follows_records: bool = False  # with --rules-column
    symbols: str | None = None
    blanks: str | None = None
    purpose: Purpose = Purpose.ANY
    has_fixed_size: bool = False  # or else a record's clues may show another
    functions: Functions = ()  # the kinds in Python that a record's rules may use
    as_ruleset: Callable[[Referee], Any] | None = None
    reader: Referee | None = None  # the rules that were asked for, if the file has chosen others

    def read(self, default: Referee, record: Record) -> tuple[Referee, Board]:
        """Return a record's rules and its board. The board is malformed if the rules cannot be had."""
        brings_nothing = not (self.follows_records or record.clues or record.entries or default.missing_clues)
        if brings_nothing or isinstance(record.answer, Misfit):
            return default, record.board(default.notation)
        try:
            base = self._named_by(record) if self.follows_records else default
        except RulesetError as error:
            misfit = Misfit(f"has no ruleset: {_cause_of(error)}")
            return default, _malformed(record, default.notation, misfit)
        try:
            keys = keys_brought_by(base, record)
            referee = self.with_keys(base, keys)
        except RulesetError as error:
            return default, _malformed(record, default.notation, faulty_clues(error))

        notation = referee.notation
        # The other records may have other alphabets, so they cannot show what this one's zeros are.
        stands_alone = self.follows_records or notation is not default.notation
        boards = record.sound_boards(notation) if stands_alone else ()
        if doubt := doubt_about_zeros(notation, boards, About.RECORD):
            return referee, _malformed(record, notation, doubt.misfit())
        board = record.board(notation)
        if referee is not default:
            hold_to(board, BroughtRules(referee, keys, self.reader or default, self.as_ruleset))
        return referee, board

    def board(self, default: Referee, record: Record) -> Board:
        """Return a record's board, which knows any rules that it came with."""
        _, board = self.read(default, record)
        return board

    def puzzles(self, default: Referee, piece: Piece, progress: Progress) -> Iterator[Puzzle]:
        """Yield the puzzle of each record of a piece. In a record with only a board, that is the puzzle."""
        for record in piece.records(default.notation, progress):
            referee, board = self.read(default, record)
            yield Puzzle(referee, board.puzzle or board, record.line, board.id)

    def _named_by(self, record: Record) -> Referee:
        rules = plain(record.rules)
        text = json.dumps(rules, default=str) if isinstance(rules, Mapping) else str(rules or "")
        return _named(text.strip(), self.purpose, self.symbols, self.blanks, self.functions)

    def with_keys(self, base: Referee, keys: Mapping[str, Any]) -> Referee:
        """Return some rules with a record's keys. Raise RulesetError if those are faulty, or too few."""
        from .extending import extended

        given = keys.get("clues", {})
        given_names = {*given, *keys.get("groups", ())}
        if lacking := [name for name in base.missing_clues if name not in given_names]:
            raise RulesetError(f"{quote(lacking[0])} is missing")
        if not keys:
            return base
        has_fixed_size = self.has_fixed_size or base.rulebook.spec.has_stated_size
        try:
            referee = extended(base, keys, self.purpose)
        except RulesetError:
            side = None if has_fixed_size else _other_side(base, given)
            if side is None:
                raise
            referee = extended(_resized(base, side), keys, self.purpose)
        referee.require_clues()
        if has_fixed_size and referee.notation.geometry.size != base.notation.geometry.size:
            raise RulesetError("they are for another size")
        return referee


def faulty_clues(error: RulesetError) -> Misfit:
    """Return why a board is malformed, if its clues or its entries have raised that error."""
    return Misfit(f"has faulty clues: {_cause_of(error)}")


def _cause_of(error: RulesetError) -> str:
    """Return the first mistake without its place, which is in no file of the user's."""
    return error.mistakes[0].message if error.mistakes else str(error)


def _malformed(record: Record, notation: Notation, cause: Misfit) -> Board:
    """Return a malformed board that has the place, the id and the fields of a record."""
    return Record(record.line, cause, id=record.id, fields=record.fields).board(notation)


# The rules that a record names


@lru_cache(_MOST_RULESETS_KEPT)
def _named(
    text: str, purpose: Purpose, symbols: str | None, blanks: str | None, functions: Functions
) -> Referee:
    return open_referee(
        lambda: sources.from_text(text, "<record>"), purpose, symbols, blanks, functions=functions
    )


# The size that its clues show


def _other_side(base: Referee, clues: Mapping[str, object]) -> int | None:
    """Return the side of the square that a record's grids fill, if the rules may take that for their own."""
    if listed_cells_key(base.rulebook.spec):
        return None
    sides = {side_of_grid(clue) for clue in clues.values()}
    if len(sides) != 1 or sides == {max(base.notation.geometry.size)}:
        return None
    return sides.pop()


@lru_cache(_MOST_RULESETS_KEPT)
def _resized(base: Referee, side: int) -> Referee:
    from .extending import extended

    return extended(base, {"size": side})
