"""The exceptions, and the helpers that word them."""

import importlib
from collections.abc import Iterable
from types import ModuleType

# Python does not count these as printable: fixed spaces, and the joiners of emoji and of some scripts.
_HARMLESS = "\xa0\u202f\u3000\u200c\u200d"

# A message lists this many things, and counts the rest.
MOST_LISTED = 12


class SudokuRulesError(ValueError):
    """The base of every error that bad input can cause."""


class BoardError(SudokuRulesError):
    """Something is not a board of the ruleset, or not a file of boards."""


class RulesetError(SudokuRulesError):
    """A rule file is wrong. The message has one `file:line:column: cause` line per mistake."""


class MissingExtraError(SudokuRulesError, ImportError):
    """An optional dependency is not installed."""


class OutOfTime(SudokuRulesError, TimeoutError):
    """The solver was stopped before it knew the answer."""


class Misfit(Exception):
    """Why something is not a board, worded to follow "the board" or "the puzzle"."""


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f'{purpose} needs the `{extra}` extra: pip install "sudoku-rules[{extra}]" '
            f'(in a clone: pip install ".[{extra}]")'
        ) from error


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char in _HARMLESS else ascii(char)[1:-1] for char in text)


def quote(item: object) -> str:
    """A user's word, short enough and safe enough for a message."""
    if isinstance(item, int) and item.bit_length() > 128:
        return "a huge number"
    if not isinstance(item, str | int | float):
        return f"a {type(item).__name__}"
    text = str(item)
    return f"'{printable(text if len(text) <= 40 else text[:39] + '…')}'"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    import difflib

    nearest = difflib.get_close_matches(word[:60].lower(), list(known), n=1)
    return f"; did you mean {quote(nearest[0])}?" if nearest else ""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], last: str = "and", most: int = MOST_LISTED) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"
