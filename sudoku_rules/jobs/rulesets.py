"""Which ruleset each record is held to."""

from dataclasses import dataclass
from functools import lru_cache

from ..boards.board import Board, noted
from ..boards.notation import Misfit
from ..errors import RulesetError, did_you_mean, quote
from ..files.records import Record
from ..ruleset import Ruleset, core_of, load
from ..spec.sources import bundled_names
from .outcome import Outcome


@dataclass(frozen=True)
class RulesChoice:
    """What to do with a record that names its own ruleset."""

    given: str | None = None  # with --rules
    follows_records: bool = False  # with --rules-column
    symbols: str | None = None
    blanks: str | None = None

    def read(self, default: Ruleset, record: Record, outcome: Outcome) -> tuple[Ruleset, Board]:
        """The record's ruleset and its board. Doubts about either go to the outcome."""
        rules, name = default, record.rules
        if self.follows_records:
            try:
                rules = _bundled(str(name or "").strip(), self.symbols, self.blanks)
            except RulesetError as error:
                record = Record(record.line, Misfit(f"has no ruleset: {error}"), id=record.id)
        elif name not in (None, "", self.given or "classic", default.name):
            outcome.warnings.setdefault("the column 'rules' is not used; see --rules-column", record.line)
            # Nobody chose the default, so it must not pass a board that asks for other rules.
            if self.given is None and name in bundled_names():
                fault = f"names the ruleset {quote(name)}; give --rules-column rules, or --rules"
                record = Record(record.line, Misfit(fault), id=record.id)
        board = record.board(core_of(rules).notation)
        if doubt := noted(board).doubt:
            outcome.warnings.setdefault(doubt, record.line)
        return rules, board


@lru_cache(64)
def _bundled(name: str, symbols: str | None, blanks: str | None) -> Ruleset:
    """Never a path or a link: a data set must not make us open other files."""
    if name not in bundled_names():
        raise RulesetError(f"{quote(name)} is not a bundled one{did_you_mean(name, bundled_names())}")
    return load(name, symbols=symbols, blanks=blanks)
