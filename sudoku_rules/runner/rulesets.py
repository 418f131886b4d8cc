"""Which ruleset each record is held to."""

from dataclasses import dataclass
from functools import lru_cache

from ..boards.board import Board
from ..boards.zeros import doubt_about_zeros
from ..doubts import About
from ..errors import Misfit, RulesetError, did_you_mean, quote
from ..files.records import Record
from ..rulefile.sources import bundled_names
from ..ruleset import Ruleset, core_of, load


@dataclass(frozen=True)
class RulesChoice:
    """Whether each record names its own ruleset, and how the boards of those are spelled."""

    follows_records: bool = False  # with --rules-column
    symbols: str | None = None
    blanks: str | None = None

    def read(self, default: Ruleset, record: Record) -> tuple[Ruleset, Board]:
        """The record's ruleset and its board."""
        if not self.follows_records:
            return default, record.board(core_of(default).notation)
        try:
            rules = _bundled(str(record.rules or "").strip(), self.symbols, self.blanks)
        except RulesetError as error:
            unruled = Record(record.line, Misfit(f"has no ruleset: {error}"), id=record.id)
            return default, unruled.board(core_of(default).notation)
        notation = core_of(rules).notation
        # The other records may have other alphabets, so they cannot show what this one's zeros are.
        if doubt := doubt_about_zeros(notation, record.sound_boards(notation), About.RECORD):
            record = Record(record.line, doubt.misfit(), id=record.id)
        return rules, record.board(notation)


@lru_cache(64)
def _bundled(name: str, symbols: str | None, blanks: str | None) -> Ruleset:
    """Never a path or a link: a data set must not make us open other files."""
    if name not in bundled_names():
        raise RulesetError(f"{quote(name)} is not a bundled one{did_you_mean(name, bundled_names())}")
    return load(name, symbols=symbols, blanks=blanks)
