"""A doubt is anything noticed that could turn a pass into a failure. What follows from one is decided here.

It is never a warning. Whoever notices one first settles it from the input, if there is one sound reading.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from . import advice
from .errors import BoardError, Misfit, Mistake, error_for
from .grid.alphabet import BLANK


class About(Enum):
    """How much a doubt about boards holds up: all of them, or just one record."""

    BOARDS = auto()  # a whole file or batch
    RECORD = auto()  # one record, which then counts as malformed


@dataclass(frozen=True)
class Doubt:
    """A doubt about boards. One about rules is a `Mistake`, which has a place in a rule file."""

    about: About
    cause: str  # of a record, it is worded to follow "the board"
    remedy: str | None = None  # what settles it, if a setting or an edit can

    def __str__(self) -> str:
        return self.cause if self.remedy is None else f"{self.cause}; {self.remedy}"

    def refusal(self) -> Exception:
        """Return the error that stops the run or, for one record, that makes it malformed."""
        return self.misfit() if self.about is About.RECORD else BoardError(str(self))

    def misfit(self) -> Misfit:
        """Return what stands in place of the board, in a record that is in doubt."""
        return Misfit(str(self))


class Purpose(Enum):
    """Why rules are loaded."""

    ANY = auto()  # also to solve or to teach, which needs every rule
    CHECKING = auto()  # only to judge boards, for which a setter's solution can stand in for unread rules
    AS_WRITTEN = auto()  # to be shown, or to judge by just what could be read


def purpose_of(as_written: bool) -> Purpose:
    """Return why a program loads rules, which says only whether it takes them as they are written."""
    return Purpose.AS_WRITTEN if as_written else Purpose.ANY


class Comparison(Enum):
    """Which boards are held to the solution that came with an imported puzzle."""

    NONE = auto()
    FULL_BOARDS = auto()
    ALL_BOARDS = auto()


def settle_rules(doubts: Sequence[Mistake], purpose: Purpose, setters_solution: bytes | None) -> Comparison:
    """Return which boards are to be held to the setter's solution, under rules with these doubts.

    Raise RulesetError if the rules cannot serve that purpose.
    """
    if purpose is Purpose.AS_WRITTEN:
        return Comparison.NONE
    if not doubts:
        # Even so, the setter's prose can hide a rule.
        return Comparison.NONE if setters_solution is None else Comparison.FULL_BOARDS
    has_full_solution = setters_solution is not None and BLANK not in setters_solution
    if purpose is Purpose.CHECKING and has_full_solution:
        # Only the solution can vouch for the unread rules, on a partial board too.
        return Comparison.ALL_BOARDS
    remedy = f"to judge by just what could be read, give {advice.switch('as_written')}"
    raise error_for(doubts, remedy)
