"""The exceptions, and the helpers that word them."""

import importlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from types import ModuleType
from typing import Self

# Python does not count these as printable: fixed spaces, and the joiners of emoji and of some scripts.
_HARMLESS = "\xa0\u202f\u3000\u200c\u200d"

# A message lists this many things, and counts the rest.
MOST_LISTED = 12


class SudokuRulesError(ValueError):
    """The base of every error that bad input can cause."""


class BoardError(SudokuRulesError):
    """Something is not a board of the ruleset, or not a file of boards."""


@dataclass(frozen=True)
class Mistake:
    """One thing that is wrong with a rule file, and where. What is not known of its place is None."""

    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    # In data that has no lines, the keys that lead to it, such as `constraints[2].cage`.
    _route: str = field(default="", repr=False)
    # The file that was loaded, if the mistake is in one that it extends.
    _inherited_by: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}:{self.column}"
        words = ": ".join(filter(None, (place, self._route, self.message)))
        if self._inherited_by is not None:
            words += f" (inherited by {self._inherited_by})"
        return printable(words)


def as_lines(mistakes: Iterable[Mistake]) -> list[str]:
    """Return a line for each mistake. One that is made in many places is named once."""
    alike: dict[tuple[str, str | None], list[Mistake]] = {}
    for mistake in dict.fromkeys(mistakes):
        alike.setdefault((mistake.message, mistake._inherited_by), []).append(mistake)
    return [
        f"{first} (and in {counted(len(others), 'more place')})" if others else str(first)
        for first, *others in alike.values()
    ]


class RulesetError(SudokuRulesError):
    """A rule file is wrong. The message has a `file:line:column: cause` line for each of its `mistakes`."""

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        self.mistakes: tuple[Mistake, ...] = (Mistake(str(self)),)

    @classmethod
    def of(cls, mistakes: Iterable[Mistake], remedy: str | None = None) -> Self:
        """Return the error for some mistakes. Its message ends in the remedy, if there is one."""
        different = tuple(dict.fromkeys(mistakes))
        message = "\n".join(as_lines(different))
        error = cls(message if remedy is None else f"{message}; {remedy}")
        error.mistakes = different
        return error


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
