"""A rule file as plain text, lists and mappings, with the position of every part.

A document is made by `from_yaml`, `from_json` or `from_python`. All three give the same form, in which every
scalar is text, so that there is one way to read the rules.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

import yaml

from .. import limits
from ..boards.board import Board
from ..encoding import encoding_of
from ..errors import Mistake, RulesetError, error_for, printable, quote
from ..grid.geometry import Cell

# The keys and indexes that lead from the top of a document to one of its parts.
KeyPath = tuple[str | int, ...]
# Both are counted from 1.
LineAndColumn = tuple[int, int]

_START = (1, 1)
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # the first is there if PyYAML has libyaml
_LONGEST_KEY_SHOWN = 40
_TOO_MANY_BITS = 512  # no rule needs a number so large, and a huge one is slow to turn into text
# The two halves of a character as JSON escapes them, after any backslashes that only escape each other.
_ESCAPED_PAIR = re.compile(
    r"(?<!\\)(?P<backslashes>(?:\\\\)*)(?P<pair>\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})"
)
_TOO_DEEP = f"the nesting is past the limit of {limits.NESTING} levels"
_TOO_BIG = f"the rules are past the limit of {limits.RULE_FILE_BYTES >> 20} MiB"
BLOCK_STYLE = "inside {…} YAML breaks on `[` and `,`: use the block style, with each key on a line of its own"


@dataclass
class Positions:
    """Where each part of a document stands in its text."""

    values: dict[KeyPath, LineAndColumn] = field(default_factory=dict)
    keys: dict[KeyPath, LineAndColumn] = field(default_factory=dict)
    flow_mappings: set[KeyPath] = field(default_factory=set)  # those that are written within {…}


@dataclass
class Document:
    """The contents of one rule file. Every scalar in its `data` is text."""

    name: str
    data: Any = ""
    is_bundled: bool = False
    # They are needed only to place a mistake. Data that came from Python has none.
    find_positions: Callable[[], Positions] = Positions
    saved: bytes = b""  # the YAML that it was read from, which alone has its comments

    @cached_property
    def positions(self) -> Positions:
        return self.find_positions()

    @cached_property
    def lines(self) -> list[str]:
        return self.saved.decode(encoding_of(self.saved), "replace").splitlines()

    @cached_property
    def lines_within(self) -> dict[KeyPath, set[int]]:
        """For each part, the lines on which it, its key, or any part within it starts."""
        lines_within: dict[KeyPath, set[int]] = {}
        for path, (line, _) in [*self.positions.keys.items(), *self.positions.values.items()]:
            for length in range(len(path) + 1):
                lines_within.setdefault(path[:length], set()).add(line)
        return lines_within

    def mistake(self, cause: str, position: LineAndColumn | None = None) -> Mistake:
        """Return a mistake in this document, at a position if one is known."""
        if position is None:
            return Mistake(cause, self.name)
        line, column = position
        return Mistake(cause, self.name, line, column)

    def error(self, cause: str, position: LineAndColumn | None = None) -> RulesetError:
        """Return the error for one mistake in this document."""
        return error_for([self.mistake(cause, position)])


class Location(NamedTuple):
    """A part of a document. `location / key` is a part within it."""

    document: Document
    path: KeyPath = ()

    def __truediv__(self, key: str | int) -> "Location":
        return Location(self.document, (*self.path, key))

    def mistake(self, cause: str, *, is_key: bool = False) -> Mistake:
        """Return a mistake at this part's value or, with `is_key`, at its key."""
        document, path = self
        positions = document.positions
        if not positions.values:
            return Mistake(cause, document.name, _route=_route(path))
        if is_key and path in positions.keys:
            return document.mistake(cause, positions.keys[path])
        # A part that is not written, such as a missing key, is placed at the nearest one that holds it.
        while path not in positions.values:
            path = path[:-1]
        return document.mistake(cause, positions.values[path])

    def error(self, cause: str, *, is_key: bool = False) -> RulesetError:
        """Return the error for one mistake at this part's value or, with `is_key`, at its key."""
        return error_for([self.mistake(cause, is_key=is_key)])

    def line_numbers(self) -> set[int]:
        """Return the lines on which this part, its key, or any part within it starts."""
        return self.document.lines_within.get(self.path, set())

    def is_flow_mapping(self) -> bool:
        """Whether this part is a mapping that is written within {…}."""
        return self.path in self.document.positions.flow_mappings


def _route(path: KeyPath) -> str:
    """Return a path as code would write it: `constraints[2].cage`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:_LONGEST_KEY_SHOWN]}" for step in path)
    return "".join(steps).lstrip(".")


# JSON


def from_braces(data: bytes, name: str) -> Document:
    """Return the document of a rule file that starts with `{`: JSON, or else YAML in the flow style.

    JSON is YAML too, so it is the YAML reader that says what is wrong with it, and where.
    """
    return _from_json(data, name) or from_yaml(_with_yaml_escapes(data), name)


def _from_json(data: bytes, name: str) -> Document | None:
    """Return the document of a rule file in JSON, or None if it is not sound JSON within the limits."""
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
    """Return parsed JSON with every scalar as text. Its numbers are text already."""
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
    """Return the positions in a JSON text. `json` keeps none, so the text is read again as YAML."""
    try:
        return from_yaml(_with_yaml_escapes(data), name).positions
    except RulesetError:  # YAML is stricter about tabs and control characters
        return Positions()


def _with_yaml_escapes(data: bytes) -> bytes:
    """Return a text with each emoji as one escape. JSON writes it as two, which YAML refuses."""

    def as_one_escape(match: re.Match[str]) -> str:
        character = json.loads(f'"{match["pair"]}"')
        return f"{match['backslashes']}\\U{ord(character):08x}"

    text, pair_count = _ESCAPED_PAIR.subn(as_one_escape, data.decode(encoding_of(data), "replace"))
    return text.encode() if pair_count else data


# YAML


def from_yaml(data: bytes, name: str) -> Document:
    """Return the document of a rule file in YAML, or raise RulesetError.

    It is built from the parser's events: that keeps scalars as text, and refuses a bomb before it goes off.
    """
    document = Document(name, saved=data)
    if len(data) > limits.RULE_FILE_BYTES:
        raise document.error(_TOO_BIG, _START)
    composer = _Composer(document)
    try:
        for event in yaml.parse(data, _LOADER):
            composer.take(event)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise document.error(_explain_syntax_error(error, data), _position_of_mark(mark)) from None
    except yaml.reader.ReaderError as error:
        cause = f"this is not UTF-8 text, or has a control character ({error.reason}); save the file as UTF-8"
        raise document.error(cause, _position_of_byte(data, error.position)) from None
    except RulesetError:  # the composer's own, which is a ValueError too
        raise
    except (ValueError, OverflowError):
        cause = "a backslash escape after this point is no character"
        raise document.error(cause, composer.position) from None
    document.positions.values.setdefault((), _START)  # an empty file has no events to place it
    return document


def _position_of_mark(mark: Any) -> LineAndColumn:
    """Return the position of one of PyYAML's marks, which count from 0 and may be None."""
    if mark is None:
        return _START
    return mark.line + 1, mark.column + 1


def _position_of_byte(data: bytes, offset: int) -> LineAndColumn:
    lines_so_far = data[:offset].split(b"\n")
    return len(lines_so_far), len(lines_so_far[-1]) + 1


def _explain_syntax_error(error: yaml.MarkedYAMLError, data: bytes) -> str:
    """Return the parser's complaint, with advice on its likeliest cause."""
    complaint = printable(" ".join(part for part in (error.context, error.problem) if part))
    if "nesting depth" in complaint:  # libyaml looks ahead, and may meet its own limit before we meet ours
        return _TOO_DEEP
    line = _line_at_mark(data, error.problem_mark)
    if "flow mapping" in complaint:
        advice = BLOCK_STYLE
    elif re.search(rb"^\w+:\w", data, re.MULTILINE):
        advice = "a key at or above this line lacks the space after its colon"
    elif "\N{NO-BREAK SPACE}".encode() in data:
        advice = "the file has no-break spaces, as from a web page; replace them with plain ones"
    elif line.startswith(b"```"):
        advice = "remove the code fence"
    elif b"\t" in line:
        advice = "indent with spaces, not tabs"
    else:
        advice = "check the indentation, and quote a value that holds `: ` or starts with punctuation"
    return f"not valid YAML ({complaint}); {advice}"


def _line_at_mark(data: bytes, mark: Any) -> bytes:
    """Return the line that one of PyYAML's marks is in, or the last if it is past the end."""
    lines = data.splitlines()
    if not lines:
        return b""
    line_number, _ = _position_of_mark(mark)
    return lines[min(line_number, len(lines)) - 1]


class _OpenCollection(NamedTuple):
    """A list or a mapping whose end has not been reached."""

    path: KeyPath
    contents: Any


class _Composer:
    """Fills in a document's data and positions from the YAML parser's events."""

    def __init__(self, document: Document) -> None:
        self.position = _START  # of the latest key or value
        self._document = document
        self._positions = document.positions
        self._open: list[_OpenCollection] = []  # the innermost is last
        self._pending_key: str | None = None  # a key that has been read, when its value has not

    def take(self, event: Any) -> None:
        """Add what the parser's next event says."""
        if isinstance(event, yaml.CollectionEndEvent):
            self._open.pop()
        if not isinstance(event, yaml.NodeEvent):
            return
        self.position = _position_of_mark(event.start_mark)
        if event.anchor is not None:
            raise self._error(
                "YAML anchors and aliases are not allowed; quote a value that starts with & or *"
            )
        if getattr(event, "tag", None) is not None:
            raise self._error("YAML tags are not allowed; quote a value that starts with !")

        if self._expects_key():
            self._take_key(event)
        elif isinstance(event, yaml.ScalarEvent):
            self._attach(event.value)
        elif isinstance(event, yaml.MappingStartEvent):
            path = self._open_collection({})
            if event.flow_style:
                self._positions.flow_mappings.add(path)
        else:
            self._open_collection([])

    def _expects_key(self) -> bool:
        if not self._open or self._pending_key is not None:
            return False
        return isinstance(self._open[-1].contents, dict)

    def _take_key(self, event: yaml.NodeEvent) -> None:
        path, mapping = self._open[-1]
        if not isinstance(event, yaml.ScalarEvent):
            advice = f"; {BLOCK_STYLE}" if path in self._positions.flow_mappings else ""
            raise self._error(f"a key must be a word{advice}")
        key = event.value
        if key in mapping:
            first_line, _ = self._positions.keys[*path, key]
            raise self._error(f"the key {quote(key)} is repeated, from line {first_line}")
        self._pending_key = key
        self._positions.keys[*path, key] = self.position

    def _open_collection(self, empty: object) -> KeyPath:
        """Attach an empty list or mapping, which the next events will fill, and return its path."""
        path = self._attach(empty)
        if len(self._open) == limits.NESTING:
            raise self._error(_TOO_DEEP)
        self._open.append(_OpenCollection(path, empty))
        return path

    def _attach(self, value: object) -> KeyPath:
        """Put a value in the innermost open collection, or at the top if there is none. Return its path."""
        path: KeyPath
        if not self._open:
            if self._positions.values:
                raise self._error("a rule file holds one YAML document, and this starts a second")
            path = ()
            self._document.data = value
        elif self._pending_key is None:
            list_path, items = self._open[-1]
            path = (*list_path, len(items))
            items.append(value)
        else:
            mapping_path, mapping = self._open[-1]
            path = (*mapping_path, self._pending_key)
            mapping[self._pending_key] = value
            self._pending_key = None
        self._positions.values[path] = self.position
        return path

    def _error(self, cause: str) -> RulesetError:
        return self._document.error(cause, self.position)


# Python


def from_python(data: object, name: str) -> Document:
    """Return the document of a rule file that is given as dicts, lists, numbers and the like."""
    document = Document(name)
    document.data = _TextCopier(document).copy(data, path=())
    return document


class _TextCopier:
    """Copies Python data with every scalar as text, within the limits that a file has."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._size = 0  # about as many bytes as a file would need for what has been copied

    def copy(self, value: object, path: KeyPath) -> Any:
        """Return the copy of the part at that path."""
        self._size += 1
        if isinstance(value, str):
            self._size += len(value)
        if self._size > limits.RULE_FILE_BYTES:
            raise Location(self._document).error(_TOO_BIG)

        if isinstance(value, str):
            return str.__str__(value)  # the text itself, whatever a subclass such as an enum would print
        if value is None:
            return ""
        if isinstance(value, float) or (isinstance(value, int) and value.bit_length() < _TOO_MANY_BITS):
            return str(value)
        if isinstance(value, Board):
            return self.copy(value.rows, path)
        if hasattr(value, "tolist"):  # an array or a number of NumPy's
            return self.copy(value.tolist(), path)
        if isinstance(value, Cell):
            return str(value)

        if len(path) == limits.NESTING:
            raise Location(self._document).error(_TOO_DEEP)
        if isinstance(value, Mapping) and all(isinstance(key, str | Cell) for key in value):
            return self._copy_mapping(value, path)
        if isinstance(value, list | tuple | range):
            return [self.copy(item, (*path, index)) for index, item in enumerate(value)]
        raise Location(self._document, path).error(
            f"expected text, a number, a list or a mapping by name, found {quote(value)}"
        )

    def _copy_mapping(self, mapping: Mapping[str | Cell, object], path: KeyPath) -> dict[str, Any]:
        copies = {}
        for key, item in mapping.items():
            name = self.copy(key, path)
            if name in copies:  # as a Cell, and by its name
                raise Location(self._document, path).error(f"the key {quote(name)} is repeated")
            copies[name] = self.copy(item, (*path, name))
        return copies
