"""Which ruleset each record is held to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.zeros import doubt_about_zeros
from ..doubts import About, Purpose
from ..errors import Misfit, RulesetError, did_you_mean, quote
from ..files.pieces import Piece, Progress
from ..files.records import Id, Record
from ..referee import Referee, open_referee
from ..rulefile.source import bundled, bundled_names, is_a_size, sized

NO_LINE = 0  # the line of a ruleset's own givens, which come from no file of boards

_MOST_RULESETS_KEPT = 64  # more than are bundled, so that none is compiled twice


class Puzzle(NamedTuple):
    """A puzzle to solve or to rate, with its rules and its place in its piece."""

    referee: Referee
    board: Board
    line: int = NO_LINE
    id: Id = None


@dataclass(frozen=True)
class RulesChoice:
    """Whether each record names its own ruleset, and how the boards of those are spelled."""

    follows_records: bool = False  # with --rules-column
    symbols: str | None = None
    blanks: str | None = None

    def read(self, default: Referee, record: Record) -> tuple[Referee, Board]:
        """Return a record's rules and its board. The board is malformed if the rules cannot be had."""
        if not self.follows_records:
            return default, record.board(default.notation)
        name = str(record.rules or "").strip()
        try:
            referee = _bundled(name, self.symbols, self.blanks)
        except RulesetError as error:
            return default, _malformed(record, default.notation, Misfit(f"has no ruleset: {error}"))
        notation = referee.notation
        # The other records may have other alphabets, so they cannot show what this one's zeros are.
        if doubt := doubt_about_zeros(notation, record.sound_boards(notation), About.RECORD):
            return referee, _malformed(record, notation, doubt.misfit())
        return referee, record.board(notation)

    def puzzles(self, default: Referee, piece: Piece, progress: Progress) -> Iterator[Puzzle]:
        """Yield the puzzle of each record of a piece. In a record with only a board, that is the puzzle."""
        for record in piece.records(default.notation, progress):
            referee, board = self.read(default, record)
            yield Puzzle(referee, board.puzzle or board, record.line, board.id)


def _malformed(record: Record, notation: Notation, cause: Misfit) -> Board:
    """Return a malformed board that has the place and the id of a record."""
    return Record(record.line, cause, id=record.id).board(notation)


@lru_cache(_MOST_RULESETS_KEPT)
def _bundled(name: str, symbols: str | None, blanks: str | None) -> Referee:
    """Return the referee of a bundled name or a size. A data set must not make us open a path or a link."""
    if is_a_size(name):
        return open_referee(lambda: sized(name), Purpose.ANY, symbols, blanks)
    if name not in bundled_names():
        raise RulesetError(f"{quote(name)} is not a bundled one{did_you_mean(name, bundled_names())}")
    return open_referee(lambda: bundled(name), Purpose.ANY, symbols, blanks)
