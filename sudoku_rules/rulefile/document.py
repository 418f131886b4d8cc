"""A rule file as plain text, lists and mappings, with the position of every part."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

import yaml

from .. import limits
from ..boards.board import Board
from ..errors import Mistake, RulesetError, printable, quote

Path = tuple[str | int, ...]
Position = tuple[int, int]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LONGEST_KEY_SHOWN = 40
_TOO_DEEP = f"the nesting is past the limit of {limits.NESTING} levels"
_TOO_BIG = f"the rules are past the limit of {limits.RULE_FILE_BYTES >> 20} MiB"
BLOCK_STYLE = "inside {…} YAML breaks on `[` and `,`: use the block style, with each key on a line of its own"


@dataclass
class Positions:
    """Where each part of a document stands in its text."""

    values: dict[Path, Position] = field(default_factory=dict)
    keys: dict[Path, Position] = field(default_factory=dict)
    flow_mappings: set[Path] = field(default_factory=set)  # those that are written within {…}


@dataclass
class Document:
    """The contents of one rule file. Every scalar in its `data` is text."""

    name: str
    data: Any = ""
    is_bundled: bool = False
    # They are needed only to place a mistake. Data that came from Python has none.
    find_positions: Callable[[], Positions] = Positions

    @cached_property
    def positions(self) -> Positions:
        return self.find_positions()

    def mistake(self, cause: str, position: Position | None = None) -> Mistake:
        line, column = position or (None, None)
        return Mistake(cause, self.name, line, column)

    def error(self, cause: str, position: Position | None = None) -> RulesetError:
        return RulesetError.of([self.mistake(cause, position)])


class Location(NamedTuple):
    """A part of a document. `location / key` is a part within it."""

    document: Document
    path: Path = ()

    def __truediv__(self, key: str | int) -> "Location":
        return Location(self.document, (*self.path, key))

    def mistake(self, cause: str, is_key: bool = False) -> Mistake:
        """Return a mistake at this part's value or, with `is_key`, at its key."""
        document, path = self
        positions = document.positions
        if not positions.values:
            return Mistake(cause, document.name, _route=_route(path))
        if is_key and path in positions.keys:
            return document.mistake(cause, positions.keys[path])
        while path not in positions.values:
            path = path[:-1]
        return document.mistake(cause, positions.values[path])

    def error(self, cause: str, is_key: bool = False) -> RulesetError:
        return RulesetError.of([self.mistake(cause, is_key)])


def _route(path: Path) -> str:
    """Return a path as code would write it: `constraints[2].cage`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:_LONGEST_KEY_SHOWN]}" for step in path)
    return "".join(steps).lstrip(".")


def from_json(data: bytes, name: str) -> Document | None:
    """Return the document of a rule file in JSON, or None if it is not sound JSON within the limits.

    JSON is nearly always YAML too, so it is the YAML reader that says what is wrong with it, and where.
    """
    if len(data) > limits.RULE_FILE_BYTES:
        return None
    try:
        value = json.loads(
            data, object_pairs_hook=no_repeated_keys, parse_int=str, parse_float=str, parse_constant=str
        )
        contents = _json_as_text(value, depth=0)
    except (ValueError, RecursionError):
        return None
    return Document(name, contents, find_positions=partial(_positions_in_json, data, name))


def no_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Return a JSON object as a dict. `json` itself would silently keep the last of a repeated key."""
    mapping: dict[str, object] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key {quote(key)} is repeated")
        mapping[key] = value
    return mapping


def _json_as_text(value: object, depth: int) -> Any:
    if isinstance(value, str):
        return value.encode().decode()  # half an emoji raises UnicodeError
    if not isinstance(value, dict | list):
        return json.dumps(value)  # true, false or null
    if depth == limits.NESTING:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, list):
        return [_json_as_text(item, depth + 1) for item in value]
    return {_json_as_text(key, depth): _json_as_text(item, depth + 1) for key, item in value.items()}


def _positions_in_json(data: bytes, name: str) -> Positions:
    try:
        return from_yaml(data, name).positions
    except RulesetError:  # YAML lacks some of JSON's escapes
        return Positions()


def from_yaml(data: bytes, name: str) -> Document:
    """Built from the parser's events: that keeps scalars as text, and refuses a bomb before it goes off."""
    document = Document(name)
    if len(data) > limits.RULE_FILE_BYTES:
        raise document.error(_TOO_BIG, (1, 1))
    composer = _Composer(document)
    try:
        for event in yaml.parse(data, _LOADER):
            composer.take(event)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise document.error(_syntax_cause(error, data), _position(mark)) from None
    except yaml.reader.ReaderError as error:
        before = data[: error.position].split(b"\n")
        cause = f"this is not UTF-8 text, or has a control character ({error.reason}); save the file as UTF-8"
        raise document.error(cause, (len(before), len(before[-1]) + 1)) from None
    except (ValueError, OverflowError) as error:
        if isinstance(error, RulesetError):
            raise
        raise document.error(
            "a backslash escape after this point is no character", composer.position
        ) from None
    document.positions.values.setdefault((), (1, 1))
    return document


def _position(mark: Any) -> Position:
    return (mark.line + 1, mark.column + 1) if mark else (1, 1)


def _syntax_cause(error: yaml.MarkedYAMLError, data: bytes) -> str:
    cause = printable(" ".join(filter(None, (error.context, error.problem))))
    lines = data.splitlines()
    line = lines[min(_position(error.problem_mark)[0], len(lines)) - 1] if lines else b""
    if "nesting depth" in cause:  # libyaml looks ahead, and may meet its own limit before we meet ours
        return _TOO_DEEP
    if "flow mapping" in cause:
        advice = BLOCK_STYLE
    elif re.search(rb"(?m)^\w+:\w", data):
        advice = "a key at or above this line lacks the space after its colon"
    elif "\xa0".encode() in data:
        advice = "the file has no-break spaces, as from a web page; replace them with plain ones"
    elif line.startswith(b"```"):
        advice = "remove the code fence"
    elif b"\t" in line:
        advice = "indent with spaces, not tabs"
    else:
        advice = "check the indentation, and quote a value that holds `: ` or starts with punctuation"
    return f"not valid YAML ({cause}); {advice}"


class _Composer:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.open: list[tuple[Path, Any]] = []
        self.key: str | None = None
        self.position = (1, 1)

    def take(self, event: Any) -> None:
        if isinstance(event, yaml.CollectionEndEvent):
            self.open.pop()
        if not isinstance(event, yaml.NodeEvent):
            return
        self.position = _position(event.start_mark)
        if event.anchor is not None:
            raise self._error(
                "YAML anchors and aliases are not allowed; quote a value that starts with & or *"
            )
        if getattr(event, "tag", None) is not None:
            raise self._error("YAML tags are not allowed; quote a value that starts with !")
        is_mapping = isinstance(event, yaml.MappingStartEvent)
        value = event.value if isinstance(event, yaml.ScalarEvent) else {} if is_mapping else []
        if self.open and isinstance(self.open[-1][1], dict) and self.key is None:
            self._take_key(value)
            return
        path = self._attach(value)
        self.document.positions.values[path] = self.position
        if not isinstance(value, str):
            if len(self.open) == limits.NESTING:
                raise self._error(_TOO_DEEP)
            self.open.append((path, value))
            if is_mapping and getattr(event, "flow_style", False):
                self.document.positions.flow_mappings.add(path)

    def _take_key(self, key: object) -> None:
        path, mapping = self.open[-1]
        is_flow = path in self.document.positions.flow_mappings
        if not isinstance(key, str):
            raise self._error("a key must be a word" + (f"; {BLOCK_STYLE}" if is_flow else ""))
        if key in mapping:
            raise self._error(
                f"the key {quote(key)} is repeated, from line {self.document.positions.keys[*path, key][0]}"
            )
        self.key = key
        self.document.positions.keys[*path, key] = self.position

    def _attach(self, value: object) -> Path:
        if not self.open:
            if self.document.positions.values:
                raise self._error("a rule file holds one YAML document, and this starts a second")
            self.document.data = value
            return ()
        path, parent = self.open[-1]
        if self.key is None:
            parent.append(value)
            return (*path, len(parent) - 1)
        key, self.key = self.key, None
        parent[key] = value
        return (*path, key)

    def _error(self, cause: str) -> RulesetError:
        return self.document.error(cause, self.position)


def from_python(data: object, name: str) -> Document:
    """The same all-text form as a file gives, so that there is one way to read both."""
    document = Document(name)
    size = 0

    def convert(value: object, path: Path) -> Any:
        nonlocal size
        size += 1 + (len(value) if isinstance(value, str) else 0)
        if size > limits.RULE_FILE_BYTES:
            raise Location(document).error(_TOO_BIG)
        if isinstance(value, str):
            return str.__str__(value)
        if value is None:
            return ""
        if isinstance(value, float) or (isinstance(value, int) and value.bit_length() < 512):
            return str(value)
        if isinstance(value, Board):
            return convert(value.rows, path)
        if hasattr(value, "tolist"):
            return convert(value.tolist(), path)
        if isinstance(value, tuple) and getattr(value, "_fields", None) == ("row", "column"):
            return str(value)
        if len(path) == limits.NESTING:
            raise Location(document).error(_TOO_DEEP)
        if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
            return {convert(key, path): convert(item, (*path, key)) for key, item in value.items()}
        if isinstance(value, list | tuple | range):
            return [convert(item, (*path, index)) for index, item in enumerate(value)]
        raise Location(document, path).error(
            f"expected text, a number, a list or a mapping by name, found {quote(value)}"
        )

    document.data = convert(data, ())
    return document
