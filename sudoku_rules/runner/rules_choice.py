"""Which ruleset each record is held to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..boards.board import Board
from ..boards.zeros import doubt_about_zeros
from ..doubts import About, Purpose
from ..errors import Misfit, RulesetError, did_you_mean, quote
from ..files.pieces import Piece, Progress
from ..files.records import Id, Record
from ..referee import Referee, open_referee
from ..rulefile.source import bundled, bundled_names


class Puzzle(NamedTuple):
    """A puzzle to solve or to rate, with its rules and its place in its piece."""

    referee: Referee
    board: Board
    line: int = 0  # a ruleset's own givens are on no line
    id: Id = None


@dataclass(frozen=True)
class RulesChoice:
    """Whether each record names its own ruleset, and how the boards of those are spelled."""

    follows_records: bool = False  # with --rules-column
    symbols: str | None = None
    blanks: str | None = None

    def read(self, default: Referee, record: Record) -> tuple[Referee, Board]:
        """Return the record's rules and its board."""
        if not self.follows_records:
            return default, record.board(default.notation)
        try:
            referee = _bundled(str(record.rules or "").strip(), self.symbols, self.blanks)
        except RulesetError as error:
            unruled = Record(record.line, Misfit(f"has no ruleset: {error}"), id=record.id)
            return default, unruled.board(default.notation)
        notation = referee.notation
        # The other records may have other alphabets, so they cannot show what this one's zeros are.
        if doubt := doubt_about_zeros(notation, record.sound_boards(notation), About.RECORD):
            record = Record(record.line, doubt.misfit(), id=record.id)
        return referee, record.board(notation)

    def puzzles(self, default: Referee, piece: Piece, progress: Progress) -> Iterator[Puzzle]:
        """Yield the puzzle of each record of a piece, which is its board unless that came with one."""
        for record in piece.records(default.notation, progress):
            referee, board = self.read(default, record)
            yield Puzzle(referee, board.puzzle or board, record.line, board.id)


@lru_cache(64)
def _bundled(name: str, symbols: str | None, blanks: str | None) -> Referee:
    """Never a path or a link: a data set must not make us open other files."""
    if name not in bundled_names():
        raise RulesetError(f"{quote(name)} is not a bundled one{did_you_mean(name, bundled_names())}")
    return open_referee(lambda: bundled(name), Purpose.ANY, symbols, blanks)
