"""Follows `extends`, and merges the files into one specification."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from .. import limits
from ..errors import Mistake, did_you_mean, quote
from ..lowering.fields import describe
from .document import Document, Location
from .rule_file import FORMAT, RuleFile, read_format
from .source import Source, bundled, bundled_names, why_unreadable
from .validation import validate

FileReader = Callable[[Path], Source]

# In these, digits are a spelling and not a number.
_TEXT_KEYS = (
    "name",
    "author",
    "description",
    "givens",
    "solution",
    "where",
    "regions",
    "map",
)


_MERGED = "groups", "layers", "define"
_NO_UNITS = (
    "rows, columns and boxes are not implied, so any symbol may repeat; "
    "add `extends: classic` or `units`, or `units: []` if none is meant"
)


class Part(NamedTuple):
    location: Location
    written: Any
    value: Any = None


@dataclass
class Spec:
    """The keys of a rule file and of those that it extends, each with the place where it was written."""

    location: Location
    drawings: Sequence[str] | None
    settings: dict[str, Part] = field(default_factory=dict)
    groups: dict[str, Part] = field(default_factory=dict)
    layers: dict[str, Part] = field(default_factory=dict)
    define: dict[str, Part] = field(default_factory=dict)
    entries: dict[str, list[Part]] = field(default_factory=lambda: {"units": [], "constraints": []})
    paths: list[str] = field(default_factory=list)  # of the files that were read
    doubts: list[Mistake] = field(default_factory=list)  # those that are about no one entry
    is_only_a_size: bool = False  # no file has `units` or `symbols`
    imported: list[Document] = field(default_factory=list)  # those that came from other programs

    def is_imported(self, key: str) -> bool:
        """Whether that setting is a setter's own, from a puzzle in another program's format."""
        return key in self.settings and any(
            each is self.settings[key].location.document for each in self.imported
        )

    def get(self, key: str) -> Any:
        return self.settings[key].value if key in self.settings else None

    def to_dict(self) -> dict[str, Any]:
        written = {key: part.written for key, part in self.settings.items()}
        for key in _MERGED:
            written[key] = {name: part.written for name, part in getattr(self, key).items()} or None
        written |= {section: [part.written for part in parts] for section, parts in self.entries.items()}
        if self.is_only_a_size:
            del written["units"]  # an empty list would say that none is meant
        ordered = {key: written[key] for key in RuleFile.model_fields if written.get(key) is not None}
        return {"format": FORMAT, **_with_numbers(ordered)}


def _with_numbers(value: Any, is_text: bool = False) -> Any:
    if isinstance(value, dict):
        return {key: _with_numbers(item, key in _TEXT_KEYS) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_numbers(item, is_text) for item in value]
    digits = value.removeprefix("-")
    is_number = digits.isascii() and digits.isdigit() and len(digits) < 20 and str(int(value)) == value
    return int(value) if is_number and not is_text else value


def merge(source: Source, read_file: FileReader | None = None) -> Spec:
    """Return the keys of a source and of all that it extends. Without `read_file`, those must be bundled."""
    spec = Spec(Location(source.document), source.drawings)
    chain = _chain(source, read_file)
    for each, file in reversed(chain):
        location = Location(each.document)
        spec.doubts += [each.document.mistake(cause) for cause in each.doubts]
        if each.drawings is not None:
            spec.imported.append(each.document)
        if each.path is not None:
            spec.paths.append(str(each.path))
        if file.size is not None and spec.get("size") not in (None, file.size):
            for key in ("givens", "solution", "holes", "name", "description"):
                spec.settings.pop(key, None)
            if not _has_symbols_of_a_genre(spec):
                spec.settings.pop("symbols", None)
        if file.name is not None:
            spec.settings.pop("description", None)  # it was about another puzzle
        for key, written in location.document.data.items():
            value = getattr(file, key)
            if key in spec.entries:
                spec.entries[key] += [
                    Part(location / key / index, entry) for index, entry in enumerate(value)
                ]
            elif key in _MERGED:
                getattr(spec, key).update(
                    {name: Part(location / key / name, body) for name, body in value.items()}
                )
            elif key not in ("extends", "format"):
                spec.settings[key] = Part(location / key, written, value)
    if "size" not in spec.settings:
        raise spec.location.error("a rule file needs `size`, or `extends` with one such as `classic`")
    spec.is_only_a_size = not any(each.document.data.keys() & {"units", "symbols"} for each, _ in chain)
    if spec.is_only_a_size:
        spec.doubts.append(spec.settings["size"].location.mistake(_NO_UNITS, is_key=True))
    return spec


def _has_symbols_of_a_genre(spec: Spec) -> bool:
    """A bundled ruleset whose symbols are not as many as its side, as in star battle, keeps them."""
    symbols = spec.settings.get("symbols")
    size = symbols and symbols.location.document.data.get("size")
    return bool(symbols and symbols.location.document.is_bundled and str(len(symbols.value)) != size)


def _chain(source: Source, read_file: FileReader | None) -> list[tuple[Source, RuleFile]]:
    chain: list[tuple[Source, RuleFile]] = []
    visited = set()
    while True:
        location = Location(source.document)
        chain.append((source, file := _read(location)))
        if file.extends is None:
            return chain
        visited.add(source.path and os.path.realpath(source.path))
        if len(chain) == limits.EXTENDS_CHAIN:
            raise (location / "extends").error(
                f"`extends` is past the limit of {limits.EXTENDS_CHAIN} files in a chain"
            )
        source = _parent(source, file.extends, location / "extends", read_file)
        if source.path and os.path.realpath(source.path) in visited:
            raise (location / "extends").error(
                f"`extends` goes round in a cycle, back to {quote(file.extends)}"
            )


def _parent(child: Source, name: str, location: Location, read_file: FileReader | None) -> Source:
    if name in bundled_names():
        return bundled(name)
    if child.path is None or read_file is None:
        advice = did_you_mean(name, bundled_names()) or "; only a file can extend another file"
        raise location.error(f"{quote(name)} is not a bundled ruleset{advice}")
    path = child.path.parent / name
    # A rule file from a stranger must not make us wait on a pipe or a device.
    if "\0" in name or (os.path.exists(path) and not os.path.isfile(path)):
        raise location.error(f"{quote(name)} is not a file")
    try:
        return read_file(path)
    except OSError as error:
        raise location.error(why_unreadable(name, error)) from None


def _read(location: Location) -> RuleFile:
    data = location.document.data
    if not isinstance(data, dict):
        raise location.error(f"expected a rule file, with keys such as `size: 9`, found {describe(data)}")
    try:
        # First, because the unknown keys of a newer format are not the cause.
        read_format(data.get("format", str(FORMAT)))
    except ValueError as error:
        raise (location / "format").error(str(error)) from None
    return validate(RuleFile, data, location, "a rule file")
