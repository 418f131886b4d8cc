"""Finds what is wrong with a rule file, what is in doubt, and what is probably not meant."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..deadline import Deadline, loading_within
from ..doubts import Purpose
from ..errors import Mistake, OutOfTime, RulesetError
from ..referee import Referee, open_referee
from ..rulefile.document import Location
from ..rulefile.python_kinds import Functions
from ..rulefile.source import Source
from .oddity import FINDERS, Linted

# isort: off
# Importing a module registers its finders. The manual has them in this order.
from . import clues, regions, solutions, words  # noqa: F401
# isort: on

_SILENCER = re.compile(r"\s#\s*lint:\s*ok\b")


class Finding(NamedTuple):
    """One thing that the linter has found."""

    name: str  # `mistake`, `doubt`, or that of the finder of an oddity
    mistake: Mistake

    def __str__(self) -> str:
        return f"{self.mistake} [{self.name}]"

    def to_dict(self) -> dict[str, object]:
        """Return the finding as data that JSON can hold."""
        return {**self.mistake.to_dict(), "finding": self.name}


def lint(name: str, find_source: Callable[[], Source], functions: Functions, timeout: float) -> list[Finding]:
    """Return all the findings of the rule file of that name. One with mistakes has only those."""
    deadline = Deadline(timeout)
    try:
        with loading_within(deadline):
            referee = open_referee(find_source, Purpose.AS_WRITTEN, functions=functions)
        doubts = [Finding("doubt", doubt) for doubt in referee.rulebook.doubts]
        return _in_order_of_lines(doubts + oddities(referee, deadline))
    except RulesetError as error:
        return [Finding("mistake", replace(each, file=each.file or name)) for each in error.mistakes]
    except OutOfTime:
        cause = f"the rules did not load in {timeout:g} s, so they are not checked"
        return [Finding("timeout", Mistake(cause, name))]


def oddities(referee: Referee, deadline: Deadline) -> list[Finding]:
    """Return what is probably not meant in some rules, less what a comment has silenced."""
    findings = dict.fromkeys(_oddities(Linted(referee, deadline)))
    return _in_order_of_lines(list(findings))


def _oddities(linted: Linted) -> Iterator[Finding]:
    for name, find in FINDERS.items():
        for oddity in find(linted):
            if not _is_silenced(oddity.location) and not (oddity.entry and _is_silenced(oddity.entry)):
                yield Finding(name, oddity.location.mistake(oddity.cause, is_key=True))


def _is_silenced(location: Location) -> bool:
    """Return whether the comment `# lint: ok` is on the line of a key, or of anything that is under it."""
    lines = location.document.lines
    return any(
        _SILENCER.search(lines[number - 1]) for number in location.line_numbers() if number <= len(lines)
    )


def _in_order_of_lines(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.mistake.file or "", finding.mistake.line or 0))
