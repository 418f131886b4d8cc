"""The size that a file's clues show, and what a file of another size does not inherit."""

import re

from .. import limits
from ..lowering.clues import fits_size, shape_of_grid
from .document import Document, Location
from .rule_file import LargestGroup, RuleFile
from .spec import Part, Spec

# A file that changes the size does not inherit these.
_KEYS_TIED_TO_THE_SIZE = ("givens", "solution", "holes")
_KEYS_WITH_CELLS = ("givens", "solution", "holes", "grids")


def size_by_clues(spec: Spec, keys: RuleFile, document: Document) -> Part | None:
    """Return the size that the first grid of several lines among a file's clues shows, if it is another.

    There is none if that would drop cells which the rules have listed, since a row may just be missing.
    """
    if listed_cells_key(spec) or keys.grids:
        return None
    grids = {("clues", name): written for name, written in (keys.clues or {}).items()}
    for name, written in (keys.groups or {}).items():
        if name in spec.clues and isinstance(written, str):
            grids["groups", name] = written
    shapes = {path: shape for path, written in grids.items() if (shape := shape_of_grid(written))}
    if not shapes:
        return None
    path, (height, width) = next(iter(shapes.items()))
    if spec.get("size") and fits_size(grids[path], spec.get("size")):
        return None
    location = Location(document, path)
    if max(height, width) > limits.SIDE:
        raise location.error(f"this grid is past the limit of {limits.SIDE} rows or columns")
    return Part(location, str(height) if height == width else f"{height}x{width}", (height, width))


def listed_cells_key(spec: Spec) -> str | None:
    """Return a key that ties some rules to their size: at another, boards would pass without it."""
    for key in _KEYS_WITH_CELLS:
        if key in spec.settings and not spec.names_a_clue(key):
            return key
    return None


def drop_what_is_tied_to_the_size(spec: Spec) -> None:
    """Remove what a child of another size does not inherit."""
    if not spec.has_symbols_of_a_genre:
        spec.settings.pop("symbols", None)
        spec.settings.pop("spelling", None)
        spec.forget_looks_of_symbols()
    for key in ("name", "description"):
        part = spec.settings.get(key)
        if part and (not is_of_a_genre(spec, part) or _names_the_size(spec, part.value)):
            del spec.settings[key]
    for key in _KEYS_TIED_TO_THE_SIZE:
        if not (key == "holes" and spec.names_a_clue(key)):
            spec.settings.pop(key, None)
    for name in spec.clues:
        spec.forget_clue(name)
        spec.groups.pop(name, None)


def _names_the_size(spec: Spec, text: str) -> bool:
    """Return whether some text has the number of the board's rows or of its columns."""
    numbers = set(re.findall(r"[0-9]+", text))
    return any(str(side) in numbers for side in spec.get("size") or ())


def is_of_a_puzzle(setting: Part) -> bool:
    """Return whether a setting is written in a file that has givens, clues or a solution."""
    data = setting.location.document.data
    clues = data.get("clues")
    gives_clues = isinstance(clues, dict) and any(clues.values())
    return gives_clues or "givens" in data or "solution" in data


def is_of_a_genre(spec: Spec, setting: Part) -> bool:
    """Return whether a setting is written in a file that has rules for puzzles of any size."""
    data = setting.location.document.data
    has_its_own_symbols = "symbols" in data and spec.has_symbols_of_a_genre
    # One that adds its kinds to other rules is as likely to be a single puzzle.
    has_kinds_of_a_genre = "define" in data and "extends" not in data
    return (has_its_own_symbols or "clues" in data or has_kinds_of_a_genre) and not is_of_a_puzzle(setting)


def are_symbols_of_a_genre(spec: Spec) -> bool:
    """Return whether the symbols that a file has just given are so at any size: no units need them to fit."""
    symbols = spec.get("symbols")
    size = spec.get("size")
    if isinstance(symbols, LargestGroup):
        return True
    return not spec.entries["units"] and (size is None or len(symbols) != max(size))
