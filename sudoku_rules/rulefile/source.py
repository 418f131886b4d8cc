"""Where rules come from, and the bundled ones."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from .. import advice, limits
from ..errors import RulesetError, did_you_mean, printable
from ..grid.geometry import has_boxes
from .document import Document, from_python, from_yaml

_BUNDLED = "sudoku_rules.rulesets"
_LONGEST_NAME_SHOWN = 200
_SQUARE = re.compile(r"(?P<side>[1-9][0-9]{0,8})[x×](?P=side)")
_CLASSIC_SIDE = 9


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


def is_a_size(name: str) -> bool:
    """Return whether a name such as `49x49` stands for a plain sudoku of that size."""
    return _SQUARE.fullmatch(name) is not None


def sized(name: str) -> Source:
    """Return the plain sudoku that a name for which `is_a_size` holds stands for. Its symbols are numbers."""
    square = _SQUARE.fullmatch(name)
    assert square is not None
    side = int(square["side"])
    name = "classic" if side == _CLASSIC_SIDE else f"{side}x{side}"
    if name in bundled_names():
        return bundled(name)
    if side > limits.SYMBOLS:
        raise RulesetError(f"{name} is past the limit of {limits.SYMBOLS} symbols")
    if not has_boxes(side):
        latin = advice.either(command=f"--rules latin --size {side}", python=f'load("latin", size={side})')
        raise RulesetError(f"no boxes tile a {name} grid; for rows and columns alone, give {latin}")
    keys = {
        "name": f"{name} sudoku",
        "size": side,
        "symbols": f"1-{side}",
        "units": ["rows", "columns", "boxes"],
    }
    document = from_python(keys, name)
    document.is_bundled = True
    return Source(document)


def why_unreadable(name: str, error: OSError) -> str:
    """Return the message for a name that is no bundled ruleset, and could not be opened as a file."""
    if "\n" in name:
        return "this is neither a bundled ruleset nor a file; for YAML text, use loads()"
    shown = printable(name[:_LONGEST_NAME_SHOWN])
    if not isinstance(error, FileNotFoundError):
        return f"{shown} cannot be read: {error.strerror}"
    remedy = did_you_mean(name, bundled_names()) or "; `sudoku-rules list` shows the bundled ones"
    return f"'{shown}' is neither a bundled ruleset nor a file{remedy}"
