"""Where rules come from, and the bundled ones."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from ..errors import did_you_mean, printable
from .document import Document, from_yaml

_BUNDLED = "sudoku_rules.rulesets"
_LONGEST_NAME_SHOWN = 200


class Source(NamedTuple):
    """One rule file, or a puzzle from another program that was turned into one."""

    document: Document
    # The file, if there is one. Only a file may extend another by its path.
    path: Path | None = None
    # For a puzzle from another program: a line about each drawing, colour and script that is not checked.
    drawings: Sequence[str] | None = None
    # Why those, or other things that could not be read, may hide a rule.
    doubts: Sequence[str] = ()

    @property
    def is_imported(self) -> bool:
        """Whether it is a puzzle from another program."""
        return self.drawings is not None


@cache
def bundled_names() -> tuple[str, ...]:
    """Return the names of the bundled rulesets, sorted."""
    names = (file.name for file in files(_BUNDLED).iterdir())
    return tuple(sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml")))


def bundled(name: str) -> Source:
    """Return the bundled ruleset of that name, which must be one of `bundled_names()`."""
    file = files(_BUNDLED) / f"{name}.yaml"
    document = from_yaml(file.read_bytes(), name)
    document.is_bundled = True
    return Source(document)


def why_unreadable(name: str, error: OSError) -> str:
    """Return the message for a name that is no bundled ruleset, and could not be opened as a file."""
    if "\n" in name:
        return "this is neither a bundled ruleset nor a file; for YAML text, use loads()"
    shown = printable(name[:_LONGEST_NAME_SHOWN])
    if not isinstance(error, FileNotFoundError):
        return f"{shown} cannot be read: {error.strerror}"
    advice = did_you_mean(name, bundled_names()) or "; `sudoku-rules list` shows the bundled ones"
    return f"'{shown}' is neither a bundled ruleset nor a file{advice}"
