"""The exceptions, and the helpers that word them."""

import importlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from types import ModuleType

# Python does not count these as printable: fixed spaces, and the joiners of emoji and of some scripts.
_HARMLESS = "\xa0\u202f\u3000\u200c\u200d"

# A message lists this many things, and counts the rest.
MOST_LISTED = 12

# A message quotes no more of a user's word than this.
_LONGEST_QUOTE = 40
# A longer number would not fit in a quote, and Python refuses to spell a very long one.
_MOST_BITS_QUOTED = 128
# The search for a near word is slow on a long one, and no known word is this long.
_MOST_CHARACTERS_COMPARED = 60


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
        known_parts = [part for part in (place, self._route, self.message) if part]
        return printable(": ".join(known_parts) + self._note_on_heir)

    def to_dict(self) -> dict[str, object]:
        """Return the mistake as data that JSON can hold."""
        message = self.message + self._note_on_heir
        return {"file": self.file, "line": self.line, "column": self.column, "message": message}

    @property
    def _note_on_heir(self) -> str:
        return "" if self._inherited_by is None else f" (inherited by {self._inherited_by})"


def as_lines(mistakes: Iterable[Mistake]) -> list[str]:
    """Return a line for each mistake. One that is made in many places is named once."""
    alike: dict[tuple[str, str | None], list[Mistake]] = {}
    for mistake in dict.fromkeys(mistakes):
        wording = mistake.message, mistake._inherited_by
        alike.setdefault(wording, []).append(mistake)

    lines = []
    for first, *others in alike.values():
        line = str(first)
        if others:
            line += f" (and in {counted(len(others), 'more place')})"
        lines.append(line)
    return lines


class RulesetError(SudokuRulesError):
    """A rule file is wrong. The message has a `file:line:column: cause` line for each of its `mistakes`."""

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        self.mistakes: tuple[Mistake, ...] = (Mistake(str(self)),)


def error_for(
    mistakes: Iterable[Mistake], remedy: str | None = None, error_class: type[RulesetError] = RulesetError
) -> RulesetError:
    """Return the error for some mistakes. Its message ends in the remedy, if there is one."""
    different = tuple(dict.fromkeys(mistakes))
    message = "\n".join(as_lines(different))
    if remedy is not None:
        message += f"; {remedy}"
    error = error_class(message)
    error.mistakes = different
    return error


class MissingExtraError(SudokuRulesError, ImportError):
    """An optional dependency is not installed."""


class OutOfTime(SudokuRulesError, TimeoutError):
    """The solver was stopped before it knew the answer."""


class Misfit(Exception):
    """Why something is not a board, worded to follow "the board" or "the puzzle"."""


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """Return an optional module. If it is missing, the error names the extra that `purpose` needs."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f'{purpose} needs the `{extra}` extra: pip install "sudoku-rules[{extra}]" '
            f'(in a clone: pip install ".[{extra}]")'
        ) from error


def printable(text: str) -> str:
    """Return text with its control characters spelled out, so that a user's words cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char in _HARMLESS else _escaped(char) for char in text)


def _escaped(char: str) -> str:
    """Return a character as it is written between the quotes of a Python string."""
    return ascii(char)[1:-1]


def quote(item: object) -> str:
    """Return a user's word in quotes, short enough and safe enough for a message."""
    if isinstance(item, int) and item.bit_length() > _MOST_BITS_QUOTED:
        return "a huge number"
    if not isinstance(item, str | int | float):
        return f"a {type(item).__name__}"
    text = str(item)
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 1] + "…"
    return f"'{printable(text)}'"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return an ending for a message that suggests the nearest known word, or "" if none is near."""
    import difflib

    compared = word[:_MOST_CHARACTERS_COMPARED].lower()
    nearest = difflib.get_close_matches(compared, list(known), n=1)
    return f"; did you mean {quote(nearest[0])}?" if nearest else ""


def counted(number: int, noun: str) -> str:
    """Return words such as `1 cell` or `1,024 cells`."""
    ending = "" if number == 1 else "s"
    return f"{number:,} {noun}{ending}"


def listed(items: Iterable[object], last: str = "and", most: int = MOST_LISTED) -> str:
    """Return words such as `a, b and c`, with `last` before the last item.

    Of more than `most` items, the later ones are only counted: `a, b and 7 more`.
    """
    words = [str(item) for item in items]
    if len(words) > most:
        named_count = most - 1
        words[named_count:] = [f"{len(words) - named_count} more"]
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"
