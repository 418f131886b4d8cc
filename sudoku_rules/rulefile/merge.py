"""Follows `extends`, and merges the files into one specification."""

import os
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from .. import limits
from ..errors import Mistake, RulesetError, did_you_mean, quote
from ..grid.geometry import Shape
from ..lowering.clues import fits_size, shape_of_grid
from ..lowering.words import describe
from .document import Document, Location
from .rule_file import FORMAT, LargestGroup, RuleFile, read_format
from .source import Source, bundled, bundled_names, is_a_size, sized, why_unreadable
from .validation import read_key_by_key

FileReader = Callable[[Path], Source]

# In these, digits are a spelling and not a number.
_TEXT_KEYS = ("name", "author", "description", "givens", "solution", "where", "regions", "map", "clues")
_MOST_DIGITS = 19  # longer ones stay text, as a 64-bit number could not hold them

# These say how to read a file, and nothing about the puzzle.
_KEYS_ABOUT_THE_FILE = ("extends", "format")
# A file that changes the size does not inherit these.
_KEYS_TIED_TO_THE_SIZE = ("givens", "solution", "holes", "name", "description")
_KEYS_WITH_CELLS = ("givens", "solution", "holes", "grids")

_NO_UNITS = (
    "rows, columns and boxes are not implied, so any symbol may repeat; "
    "add `extends: classic` or `units`, or `units: []` if none is meant"
)


class Part(NamedTuple):
    """Something that a rule file says, and where."""

    location: Location
    written: Any  # with every scalar as text
    value: Any = None  # what RuleFile has read it as; only a setting has one


@dataclass
class Spec:
    """The keys of a rule file and of those that it extends, each with the place where it was written.

    A file's settings replace its parent's. So do its clues, groups, layers and definitions, name by name.
    Its entries follow its parent's.
    """

    location: Location  # the whole of the file that was loaded
    drawings: Sequence[str] | None  # as that file's Source has them
    settings: dict[str, Part] = field(default_factory=dict)  # the keys that have no field below
    # Every clue that is declared. Nothing is written for one that is missing, or that `groups` gives.
    clues: dict[str, Part] = field(default_factory=dict)
    groups: dict[str, Part] = field(default_factory=dict)
    layers: dict[str, Part] = field(default_factory=dict)
    define: dict[str, Part] = field(default_factory=dict)
    entries: dict[str, list[Part]] = field(default_factory=lambda: {"units": [], "constraints": []})
    paths: list[str] = field(default_factory=list)  # of the files that were read
    doubts: list[Mistake] = field(default_factory=list)  # those that are about no one entry
    is_only_a_size: bool = False  # no file has `units` or `symbols`
    imported: list[Document] = field(default_factory=list)  # those that came from other programs

    def get(self, key: str) -> Any:
        """Return the value of a setting, or None if no file has it."""
        return self.settings[key].value if key in self.settings else None

    def clue_part(self, name: str) -> Part | None:
        """Return what gives a clue that is declared, under `clues` or under `groups`, or None."""
        part = self.clues[name]
        return part if part.written != "" else self.groups.get(name)

    def names_a_clue(self, key: str) -> bool:
        """Return whether the value of a setting is the name of a clue, as in `holes: walls`."""
        value = self.get(key)
        return isinstance(value, str) and value in self.clues

    def clues_in_settings(self) -> list[str]:
        """Return the clues that give the holes or the symbols."""
        symbols = self.get("symbols")
        names = [symbols.map_name] if isinstance(symbols, LargestGroup) else []
        return [*names, self.get("holes")] if self.names_a_clue("holes") else names

    def copy(self) -> "Spec":
        """Return a specification that can be extended without changing this one."""
        entries = {section: list(parts) for section, parts in self.entries.items()}
        copies = {name: copy(value) for name, value in vars(self).items() if isinstance(value, dict | list)}
        return replace(self, **{**copies, "entries": entries})  # type: ignore[arg-type]

    def is_imported(self, key: str) -> bool:
        """Whether that setting is a setter's own, from a puzzle in another program's format."""
        if key not in self.settings:
            return False
        document = self.settings[key].location.document
        return any(document is imported for imported in self.imported)

    def error_in(self, key: str, cause: str) -> RulesetError:
        """Return the error for a mistake in the value of a setting."""
        return self.settings[key].location.error(cause)

    def named_parts(self) -> dict[str, dict[str, Part]]:
        """Return the parts under each key that maps names to things."""
        return {"groups": self.groups, "layers": self.layers, "define": self.define}

    def to_dict(self) -> dict[str, Any]:
        """Return the data of one rule file that says the same, and extends nothing."""
        written = {key: part.written for key, part in self.settings.items()}
        for key, parts_by_name in self.named_parts().items():
            if parts_by_name:
                written[key] = {name: part.written for name, part in parts_by_name.items()}
        if self.clues:
            clues = {name: part.written for name, part in self.clues.items()}
            written["clues"] = clues if any(clue != "" for clue in clues.values()) else list(clues)
        for section, parts in self.entries.items():
            written[section] = [part.written for part in parts]
        if self.is_only_a_size:
            del written["units"]  # an empty list would say that none is meant
        ordered = {key: written[key] for key in RuleFile.model_fields if key in written}
        return {"format": FORMAT, **_with_numbers(ordered, is_spelling=False)}


def _with_numbers(written: Any, is_spelling: bool) -> Any:
    """Return written data with its whole numbers as ints, except where the digits are a spelling."""
    if isinstance(written, dict):
        return {key: _with_numbers(item, is_spelling or key in _TEXT_KEYS) for key, item in written.items()}
    if isinstance(written, list):
        return [_with_numbers(item, is_spelling) for item in written]
    if not is_spelling and _is_plain_number(written):
        return int(written)
    return written


def _is_plain_number(text: str) -> bool:
    """Whether a text is just how its number prints, so that making it one loses nothing. `007` is not."""
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit()) or len(digits) > _MOST_DIGITS:
        return False
    return str(int(text)) == text


class _ChainedFile(NamedTuple):
    """One of the files in a chain of `extends`."""

    source: Source
    keys: RuleFile


def merge(source: Source, read_file: FileReader | None = None) -> Spec:
    """Return the keys of a source and of all that it extends. Without `read_file`, those must be bundled."""
    spec = Spec(Location(source.document), source.drawings)
    chain = _read_chain(source, read_file)
    for file in reversed(chain):
        _note_source(spec, file.source)
        _add_file(spec, file)
    if "size" not in spec.settings and not spec.clues:
        raise spec.location.error("a rule file needs `size`, or `extends` with one such as `classic`")

    has_units = any("units" in file.source.document.data for file in chain)
    has_symbols = any("symbols" in file.source.document.data for file in chain)
    if not has_units and not has_symbols:
        spec.is_only_a_size = True
        spec.doubts.append(_no_units(spec))
    return spec


def extend(spec: Spec, source: Source) -> None:
    """Add the keys of a source that has no `extends`, as if it extended the files of a specification."""
    keys = _read_keys(source.document)
    if keys.extends is not None:
        raise (Location(source.document) / "extends").error(
            "these keys extend the rules already", is_key=True
        )
    _add_file(spec, _ChainedFile(source, keys))


def _no_units(spec: Spec) -> Mistake:
    location = spec.settings["size"].location if "size" in spec.settings else spec.location
    return location.mistake(_NO_UNITS, is_key=True)


def _note_source(spec: Spec, source: Source) -> None:
    """Keep what is known of a file besides its keys: its doubts, and where it came from."""
    spec.doubts += [source.document.mistake(cause) for cause in source.doubts]
    if source.is_imported:
        spec.imported.append(source.document)
    if source.path is not None:
        spec.paths.append(str(source.path))


def _add_file(spec: Spec, file: _ChainedFile) -> None:
    """Add a file to those that it extends, less what does not suit its size or its name."""
    implied_size = _size_by_clues(spec, file) if file.keys.size is None else None
    size = implied_size.value if implied_size else file.keys.size
    if size is not None and spec.get("size") not in (None, size):
        _drop_what_is_tied_to_the_size(spec)
    if file.keys.name is not None:
        spec.settings.pop("description", None)  # it is about another puzzle
    _add_keys(spec, file)
    if implied_size:
        spec.settings["size"] = implied_size


def _size_by_clues(spec: Spec, file: _ChainedFile) -> Part | None:
    """Return the size that the first grid of several lines among a file's clues shows, if it is another.

    There is none if that would drop cells which the rules have listed, since a row may just be missing.
    """
    if listed_cells_key(spec) or file.keys.grids:
        return None
    grids = {("clues", name): written for name, written in (file.keys.clues or {}).items()}
    for name, written in (file.keys.groups or {}).items():
        if name in spec.clues and isinstance(written, str):
            grids["groups", name] = written
    shapes = {path: shape for path, written in grids.items() if (shape := shape_of_grid(written))}
    if not shapes:
        return None
    path, (height, width) = next(iter(shapes.items()))
    if spec.get("size") and fits_size(grids[path], spec.get("size")):
        return None
    location = Location(file.source.document, path)
    if max(height, width) > limits.SIDE:
        raise location.error(f"this grid is past the limit of {limits.SIDE} rows or columns")
    return Part(location, str(height) if height == width else f"{height}x{width}", (height, width))


def listed_cells_key(spec: Spec) -> str | None:
    """Return a key that ties some rules to their size: at another, boards would pass without it."""
    for key in _KEYS_WITH_CELLS:
        if key in spec.settings and not spec.names_a_clue(key):
            return key
    return None


def _drop_what_is_tied_to_the_size(spec: Spec) -> None:
    if not _has_symbols_of_a_genre(spec, spec.get("size")):
        spec.settings.pop("symbols", None)
    for key in _KEYS_TIED_TO_THE_SIZE:
        if not (key == "holes" and spec.names_a_clue(key)):
            spec.settings.pop(key, None)
    for name in spec.clues:
        _forget_clue(spec, name)
        spec.groups.pop(name, None)


def _has_symbols_of_a_genre(spec: Spec, size: Shape) -> bool:
    """Whether the symbols have nothing to do with the size, as in star battle: no units need them to fit."""
    symbols = spec.get("symbols")
    if isinstance(symbols, LargestGroup):
        return True
    return symbols is not None and len(symbols) != max(size) and not spec.entries["units"]


def _add_keys(spec: Spec, file: _ChainedFile) -> None:
    """Add the keys of a file to those of the files that it extends."""
    document = file.source.document
    named_parts = spec.named_parts()
    for key, written in document.data.items():
        location = Location(document) / key
        value = getattr(file.keys, key)
        if key in spec.entries:
            for index, entry in enumerate(value):
                spec.entries[key].append(Part(location / index, entry))
        elif key == "clues":
            _add_clues(spec, file, location)
        elif key in named_parts:
            for name, body in value.items():
                named_parts[key][name] = Part(location / name, body)
                if key == "groups" and name in spec.clues:
                    _forget_clue(spec, name)
        elif key not in _KEYS_ABOUT_THE_FILE:
            spec.settings[key] = Part(location, written, value)


def _add_clues(spec: Spec, file: _ChainedFile, location: Location) -> None:
    for name, written in file.keys.clues.items():
        part = Part(location / name, written)
        if written == "":
            spec.clues.setdefault(name, part)
            continue
        if name in (file.keys.groups or ()):
            raise part.location.error(f"{quote(name)} is under both `clues` and `groups`", is_key=True)
        spec.clues[name] = part
        spec.groups.pop(name, None)


def _forget_clue(spec: Spec, name: str) -> None:
    """Keep a clue declared, but drop what was written for it."""
    spec.clues[name] = spec.clues[name]._replace(written="")


def _read_chain(source: Source, read_file: FileReader | None) -> list[_ChainedFile]:
    """Return a file, then the one that it extends, and so on."""
    chain: list[_ChainedFile] = []
    visited_paths = set()
    while True:
        keys = _read_keys(source.document)
        chain.append(_ChainedFile(source, keys))
        if keys.extends is None:
            return chain
        location = Location(source.document) / "extends"
        if len(chain) == limits.EXTENDS_CHAIN:
            raise location.error(f"`extends` is past the limit of {limits.EXTENDS_CHAIN} files in a chain")
        if source.path is not None:
            visited_paths.add(os.path.realpath(source.path))
        source = _parent(source, keys.extends, location, read_file)
        if source.path is not None and os.path.realpath(source.path) in visited_paths:
            raise location.error(f"`extends` goes round in a cycle, back to {quote(keys.extends)}")


def _parent(child: Source, name: str, location: Location, read_file: FileReader | None) -> Source:
    """Return the bundled ruleset or the file that a child's `extends` names, at that location."""
    if name in bundled_names():
        return bundled(name)
    is_a_file = child.path is not None and os.path.isfile(child.path.parent / name)
    if is_a_size(name) and not is_a_file:
        try:
            return sized(name)
        except RulesetError as error:
            raise location.error(str(error)) from None
    if child.path is None or read_file is None:
        advice = did_you_mean(name, bundled_names()) or "; only a file can extend another file"
        raise location.error(f"{quote(name)} is not a bundled ruleset{advice}")
    path = child.path.parent / name
    # A rule file from a stranger must not make us wait on a pipe or a device.
    is_something_else = os.path.exists(path) and not os.path.isfile(path)
    if is_something_else or "\0" in name:
        raise location.error(f"{quote(name)} is not a file")
    try:
        return read_file(path)
    except OSError as error:
        raise location.error(why_unreadable(name, error)) from None


def _read_keys(document: Document) -> RuleFile:
    """Return the top level of one file."""
    location = Location(document)
    data = document.data
    if not isinstance(data, dict):
        raise location.error(f"expected a rule file, with keys such as `size: 9`, found {describe(data)}")
    try:
        # First, because the unknown keys of a newer format are not the cause.
        read_format(data.get("format", str(FORMAT)))
    except ValueError as error:
        raise (location / "format").error(str(error)) from None
    return read_key_by_key(RuleFile, data, location, "a rule file")
