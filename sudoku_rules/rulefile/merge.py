"""Follows `extends`, and merges the files into one specification."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from .. import limits
from ..errors import Mistake, RulesetError, did_you_mean, quote
from ..lowering.fields import describe
from .document import Document, Location
from .rule_file import FORMAT, RuleFile, read_format
from .source import Source, bundled, bundled_names, is_a_size, sized, why_unreadable
from .validation import read_key_by_key

FileReader = Callable[[Path], Source]

# In these, digits are a spelling and not a number.
_TEXT_KEYS = ("name", "author", "description", "givens", "solution", "where", "regions", "map")
_MOST_DIGITS = 19  # longer ones stay text, as a 64-bit number could not hold them

# These say how to read a file, and nothing about the puzzle.
_KEYS_ABOUT_THE_FILE = ("extends", "format")
# A file that changes the size does not inherit these.
_KEYS_TIED_TO_THE_SIZE = ("givens", "solution", "holes", "name", "description")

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

    A file's settings replace its parent's. So do its groups, layers and definitions, name by name. Its
    entries follow its parent's.
    """

    location: Location  # the whole of the file that was loaded
    drawings: Sequence[str] | None  # as that file's Source has them
    settings: dict[str, Part] = field(default_factory=dict)  # the keys that have no field below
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
        for section, parts in self.entries.items():
            written[section] = [part.written for part in parts]
        if self.is_only_a_size:
            del written["units"]  # an empty list would say that none is meant
        ordered = {key: written[key] for key in RuleFile.model_fields if key in written}
        return {"format": FORMAT, **_with_numbers(ordered, is_spelling=False)}


def _with_numbers(written: Any, is_spelling: bool) -> Any:
    """Return written data with its whole numbers as ints, except where the digits are a spelling."""
    if isinstance(written, dict):
        return {key: _with_numbers(item, is_spelling=key in _TEXT_KEYS) for key, item in written.items()}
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
        _drop_what_is_not_inherited(spec, file.keys)
        _add_keys(spec, file)
    if "size" not in spec.settings:
        raise spec.location.error("a rule file needs `size`, or `extends` with one such as `classic`")

    has_units = any("units" in file.source.document.data for file in chain)
    has_symbols = any("symbols" in file.source.document.data for file in chain)
    if not has_units and not has_symbols:
        spec.is_only_a_size = True
        spec.doubts.append(spec.settings["size"].location.mistake(_NO_UNITS, is_key=True))
    return spec


def extend(spec: Spec, source: Source) -> None:
    """Add the keys of a source that has no `extends`, as if it extended the files of a specification."""
    file = _ChainedFile(source, _read_keys(source.document))
    _drop_what_is_not_inherited(spec, file.keys)
    _add_keys(spec, file)


def _note_source(spec: Spec, source: Source) -> None:
    """Keep what is known of a file besides its keys: its doubts, and where it came from."""
    spec.doubts += [source.document.mistake(cause) for cause in source.doubts]
    if source.is_imported:
        spec.imported.append(source.document)
    if source.path is not None:
        spec.paths.append(str(source.path))


def _drop_what_is_not_inherited(spec: Spec, child: RuleFile) -> None:
    """Remove the settings that do not suit a child with another size or name."""
    parent_size = spec.get("size")
    changes_size = child.size is not None and parent_size is not None and child.size != parent_size
    if changes_size:
        for key in _KEYS_TIED_TO_THE_SIZE:
            spec.settings.pop(key, None)
        if not _has_symbols_of_a_genre(spec):
            spec.settings.pop("symbols", None)
    if child.name is not None:
        spec.settings.pop("description", None)  # it is about another puzzle


def _has_symbols_of_a_genre(spec: Spec) -> bool:
    """Whether the symbols are a bundled ruleset's, and not as many as its side, as in star battle."""
    symbols = spec.settings.get("symbols")
    if symbols is None:
        return False
    document = symbols.location.document
    return document.is_bundled and str(len(symbols.value)) != document.data.get("size")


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
        elif key in named_parts:
            for name, body in value.items():
                named_parts[key][name] = Part(location / name, body)
        elif key not in _KEYS_ABOUT_THE_FILE:
            spec.settings[key] = Part(location, written, value)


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
