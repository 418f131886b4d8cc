"""The functions that make a Ruleset, and the one that needs none."""

import os
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from . import sources
from .argument_types import BoardLike
from .doubts import purpose_of
from .referee import guessed_referee, open_referee
from .rulefile.python_kinds import Kinds, functions_of
from .rulefile.respell import Spelling
from .ruleset import Ruleset

if TYPE_CHECKING:
    from .guessing.trials import Guess

# `rules_for` may be called on each of many boards, which come in only a few sizes and spellings.
_MOST_GUESSES_KEPT = 16


def load(
    source: str | os.PathLike[str],
    *,
    size: int | str | None = None,
    boxes: str | None = None,
    symbols: Spelling = None,
    blanks: Spelling = None,
    as_written: bool = False,
    kinds: Kinds = (),
) -> Ruleset:
    """Compile a bundled ruleset, a size such as `49x49`, a rule file, or another program's file or link.

    `size` and `boxes` change the rules, as a file that extends them would.
    `symbols` and `blanks` change only how boards are spelled, position by position. Rules that may not
    mean what they seem to raise RulesetError, unless `as_written` says to judge by just what could be read.
    `kinds` are the functions that the file uses as kinds of constraint.
    """
    find_source = partial(sources.locate, source)
    purpose = purpose_of(as_written)
    return Ruleset(open_referee(find_source, purpose, symbols, blanks, size, boxes, functions_of(kinds)))


def loads(
    text: str | bytes,
    *,
    symbols: Spelling = None,
    blanks: Spelling = None,
    as_written: bool = False,
    kinds: Kinds = (),
) -> Ruleset:
    """Compile the text of a rule file. It may extend only a bundled ruleset."""
    if not isinstance(text, str | bytes):
        raise TypeError("loads() takes text; for a dict use Ruleset.from_dict(), and for a path load()")
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    find_source = partial(sources.from_bytes, data)
    purpose = purpose_of(as_written)
    return Ruleset(open_referee(find_source, purpose, symbols, blanks, functions=functions_of(kinds)))


def rules_for(board: BoardLike) -> Ruleset:
    """Return the plain sudoku, of any size and spelling, that one board fits. Classic is taken if it does.

    Raise BoardError if the board fits none, or if it could be a faulty board of other rules.
    """
    return guess_for(board, is_whole=False)


def guess_for(board: BoardLike, *, is_whole: bool) -> Ruleset:
    """Do as `rules_for` does. A board that is known to be whole may have any few clues."""
    from .guessing.guess import guess_rules
    from .guessing.one_board import OneBoard
    from .guessing.trials import CLASSIC, Known

    evidence = OneBoard.of(board)
    guess = guess_rules(evidence, Known(are_whole=is_whole)) or CLASSIC
    rules = _guessed_rules(guess)
    rules._referee.read(evidence.board)  # which raises if it does not fit
    return rules


@lru_cache(_MOST_GUESSES_KEPT)
def _guessed_rules(guess: "Guess") -> Ruleset:
    return Ruleset(guessed_referee(guess))


_classic: Ruleset | None = None  # loaded by the first call of `is_valid`


def is_valid(board: BoardLike, puzzle: BoardLike | None = None) -> bool:
    """Return whether a classic 9x9 board, full or not, breaks no rule."""
    global _classic
    if _classic is None:
        _classic = load("classic")
    # This repeats `Ruleset.is_valid`, because one more call would add a fifth to the time.
    status = _classic._quick_status(board) if puzzle is None else 0
    if status <= 0:
        status = _classic._referee.for_board(board, puzzle).status(board, puzzle)
    return status >= 2  # Status.INCOMPLETE
