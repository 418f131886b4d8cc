"""Follows `extends`, and merges the files into one specification."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..errors import Mistake, RulesetError, did_you_mean, quote
from ..lowering.words import describe
from .document import Document, Location
from .rule_file import FORMAT, RuleFile, read_format
from .sizes import (
    are_symbols_of_a_genre,
    drop_what_is_tied_to_the_size,
    is_of_a_genre,
    is_of_a_puzzle,
    size_by_clues,
)
from .source import Source, bundled, bundled_names, is_a_size, sized, why_unreadable
from .spec import Part, Spec
from .validation import read_key_by_key

FileReader = Callable[[Path], Source]

# These say how to read a file, and nothing about the puzzle.
_KEYS_ABOUT_THE_FILE = ("extends", "format")

_NO_UNITS = (
    "rows, columns and boxes are not implied, so any symbol may repeat; "
    "add `extends: classic` or `units`, or `units: []` if none is meant"
)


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
    implied_size = size_by_clues(spec, file.keys, file.source.document) if file.keys.size is None else None
    size = implied_size.value if implied_size else file.keys.size
    if size is not None and spec.get("size") not in (None, size):
        drop_what_is_tied_to_the_size(spec)
    if file.keys.symbols is not None:
        spec.settings.pop("spelling", None)  # it is of the parent's symbols
        spec.forget_looks_of_symbols(kept_symbols=file.keys.symbols)
    if file.keys.name is not None and not _has_prose_of_its_rules(spec):
        spec.settings.pop("description", None)
    _forget_looks_of_what_is_replaced(spec, file.keys)
    _add_keys(spec, file)
    if implied_size:
        spec.settings["size"] = implied_size
    if file.keys.symbols is not None:
        spec.has_symbols_of_a_genre = are_symbols_of_a_genre(spec)


def _has_prose_of_its_rules(spec: Spec) -> bool:
    """Return whether the description tells rules that a puzzle of them needs, whatever it is called."""
    part = spec.settings.get("description")
    if part is None or is_of_a_puzzle(part):
        return False
    # That of a bundled sudoku says nothing that its units do not.
    return is_of_a_genre(spec, part) or not part.location.document.is_bundled


def _forget_looks_of_what_is_replaced(spec: Spec, keys: RuleFile) -> None:
    for name in keys.define or ():
        spec.look.pop(("kinds", name), None)
    for name in keys.layers or ():
        spec.look.pop(("layers", name), None)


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
        elif key == "look":
            for section, looks in value.items():
                for name, look in looks.items():
                    spec.look[section, name] = Part(location / section / name, look)
        elif key in named_parts:
            for name, body in value.items():
                named_parts[key][name] = Part(location / name, body)
                if key == "groups" and name in spec.clues:
                    spec.forget_clue(name)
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
