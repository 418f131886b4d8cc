"""Finds the document that a name, a path, a link or some text stands for."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..errors import RulesetError, did_you_mean, printable, quote
from .document import Document, from_python, from_yaml

_LINK = re.compile(
    r"\s*<?(https?://|sudokupad://|(fpuz(zles)?|scl|ctc)N4Ig"
    r"|([a-z]+\.)?(f-puzzles\.com|sudokupad\.app|sudokumaker\.app|crackingthecryptic\.com)/)",
    re.IGNORECASE,
)
_IMPORTERS = ("grid", list, "fpuzzles"), ("puzzle", dict, "sudokumaker"), ("cells", list, "sudokupad")
_FOREIGN_KEY = re.compile(r'"(grid|formatVersion)"\s*:|"cells"\s*:\s*\[\s*\[\s*\{')
_SURROGATES = re.compile(r"(?<!\\)((?:\\\\)*)(\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})")


class Source(NamedTuple):
    document: Document
    # The file, if there is one. Only a file may extend another by its path.
    path: Path | None = None
    # For a puzzle from another program: a line about each drawing, colour and script that is not checked.
    drawings: Sequence[str] | None = None
    # Why those, or other things that could not be read, may hide a rule.
    doubts: Sequence[str] = ()


@cache
def bundled_names() -> tuple[str, ...]:
    names = (file.name for file in files("sudoku_rules.rulesets").iterdir())
    return tuple(sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml")))


def bundled(name: str) -> Source:
    document = from_yaml(files("sudoku_rules.rulesets").joinpath(f"{name}.yaml").read_bytes(), name)
    document.is_bundled = True
    return Source(document)


def locate(source: str | os.PathLike[str]) -> Source:
    """A bundled name, a path or a link."""
    if isinstance(source, str) and source in bundled_names():
        return bundled(source)
    if isinstance(source, str) and _LINK.match(source):
        return _from_link(source, "<link>")
    try:
        return read_file(Path(source))
    except OSError as error:
        raise RulesetError(unreadable(os.fspath(source), error)) from None


def unreadable(name: str, error: OSError) -> str:
    if "\n" in name:
        return "this is neither a bundled ruleset nor a file; for YAML text, use loads()"
    if not isinstance(error, FileNotFoundError):
        return f"{printable(name[:200])} cannot be read: {error.strerror}"
    advice = did_you_mean(name, bundled_names()) or "; `sudoku-rules list` shows the bundled ones"
    return f"'{printable(name[:200])}' is neither a bundled ruleset nor a file{advice}"


def read_file(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            data = file.read(limits.LINK_BYTES + 1)
    except ValueError:
        raise RulesetError(f"{quote(str(path))} is not a path") from None
    return from_bytes(data, str(path))._replace(path=path)


def from_bytes(data: bytes, name: str) -> Source:
    text = data.decode(json.detect_encoding(data), "replace").strip()
    if _LINK.match(text):
        return _from_link(text, name)
    if text.startswith("{") and _FOREIGN_KEY.search(text):
        return _from_foreign_json(text, name)
    if text.startswith("{") and _SURROGATES.search(text):
        data = _SURROGATES.sub(_as_yaml_escape, text).encode()
    return Source(from_yaml(data, name))


def _as_yaml_escape(pair: re.Match[str]) -> str:
    """JSON is YAML, but for writing an emoji as two escapes."""
    character = json.loads(f'"{pair[2]}"')
    return f"{pair[1]}\\U{ord(character):08x}"


def from_mapping(data: object, name: str = "<dict>") -> Source:
    if not (importer := _importer(data)):
        return Source(from_python(data, name))
    try:
        imported = import_module(f"..exchange.{importer}", __package__).convert(data)
    except ValueError as error:
        raise RulesetError(f"{printable(name)}: {error}") from None
    return Source(from_python(imported.rules, name), drawings=imported.unchecked, doubts=imported.doubts)


def _importer(data: object) -> str | None:
    """The module in `setters` for the data of another program."""
    found = (
        module
        for key, form, module in _IMPORTERS
        if isinstance(data, Mapping) and isinstance(data.get(key), form)
    )
    return next(found, None)


def _from_link(link: str, name: str) -> Source:
    from ..exchange.links import unpack_link
    from ..exchange.sudokupad import shorthand_as_json

    text = unpack_link(link)
    return _from_foreign_json(shorthand_as_json(text) if re.match(r"\{\w+:", text) else text, name)


def _from_foreign_json(text: str, name: str) -> Source:
    if len(text) > limits.LINK_BYTES:
        raise RulesetError(
            f"{printable(name)}: the puzzle is past the limit of {limits.LINK_BYTES >> 20} MiB"
        )
    try:
        puzzle = json.loads(text, object_pairs_hook=_no_repeated_keys)
    except json.JSONDecodeError as error:
        raise Document(name).at((error.lineno, error.colno), f"not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise RulesetError(f"{printable(name)}: not valid JSON: {error}") from None
    if not _importer(puzzle):
        raise RulesetError(f"{printable(name)}: this is not a puzzle: it has no `grid`, `puzzle` or `cells`")
    return from_mapping(puzzle, name)


def _no_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    mapping: dict[str, object] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key {quote(key)} is repeated")
        mapping[key] = value
    return mapping
