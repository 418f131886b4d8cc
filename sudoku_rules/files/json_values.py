"""A JSON file, read value by value, so that a list of boards of any length takes little memory.

The standard decoder parses each value. ijson cannot take its place: it refuses NaN, which is how Python
writes a blank among floats, and it does not say on which line a value starts.
"""

import codecs
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice
from typing import IO, NamedTuple

from .. import limits
from ..boards.notation import Notation
from ..boards.values import cell_of
from ..errors import BoardError
from ..grid.alphabet import UNKNOWN
from .columns import Columns
from .json_records import UsualKeys, choose_keys, json_fault, read_record
from .pieces import Piece, Progress, Sink
from .records import Record
from .source import HEAD_BYTES, OpenFile

_SPACE = re.compile(r"\s*(?:```[a-z]*\s*)?")  # a code fence counts as space
_VALUES_PER_PIECE = 2_000


def pieces(source: OpenFile) -> Iterator[Piece] | None:
    if source.suffix not in (".json", ".jsonl", ".ndjson") and not _starts_json(source.head.data):
        return None
    texts = codecs.iterdecode(chain([source.first], source.chunks), "utf-8")
    return _pieces(source.notation, texts, source.columns)


def _starts_json(head: bytes) -> bool:
    """Whether a file with no telling name is JSON, and not a heading like `[Puzzle]` or a printed array."""
    text = head.decode(errors="ignore").strip()
    if re.match(r"```json\s*\[?\s*\{", text) and text.endswith("```"):
        return True
    if not text.startswith(("[", "{")):
        return False
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError) as error:
        return text.startswith("{") or (
            len(head) > HEAD_BYTES // 2 and getattr(error, "pos", 0) > len(text) // 2
        )
    return end == len(text) or isinstance(value, dict) or any(isinstance(item, list) for item in value)


class _Value(NamedTuple):
    line: int
    value: object
    text: str


@dataclass
class JsonValues(Piece):
    values: Sequence[_Value]
    columns: Columns
    keys: UsualKeys | None

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        for at, (line, value, _) in enumerate(self.values):
            progress.span = at, at + 1
            yield read_record(notation, line, value, self.columns, self.keys)

    def select(self, keep: bytes) -> list[str]:
        return [value.text for value in compress(self.values, keep)]

    def open_sink(self, stream: IO[bytes]) -> Sink:
        return _List(stream)


class _List(Sink):
    separator = "["

    def write(self, texts: list[str]) -> None:
        for text in texts:
            self.stream.write(f"{self.separator}\n{text}".encode())
            self.separator = ","

    def finish(self) -> None:
        self.stream.write(b"[]\n" if self.separator == "[" else b"\n]\n")


class _Cursor:
    def __init__(self, texts: Iterator[str]) -> None:
        self.texts = texts
        self.text = ""
        self.at = 0
        self.line = 1

    def _read_more(self) -> bool:
        more = next(self.texts, None)
        if more is not None:
            self.text, self.at = self.text[self.at :] + more, 0
        return more is not None

    def _move(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while True:
            self._move(_SPACE.match(self.text, self.at).end())  # type: ignore[union-attr]
            if self.at < len(self.text) or not self._read_more():
                return self.text[self.at : self.at + 1]

    def skip(self, mark: str) -> bool:
        is_there = self.peek() == mark
        self.at += is_there
        return is_there

    def value(self) -> _Value:
        self.peek()
        while True:
            try:
                value, end = json.JSONDecoder().raw_decode(self.text, self.at)
            except (ValueError, RecursionError) as error:
                is_long = len(self.text) - self.at > limits.LINE_BYTES
                if not is_long and self._read_more():
                    continue
                limit = (
                    f", or one value is past the limit of {limits.LINE_BYTES >> 20} MiB" if is_long else ""
                )
                self._move(getattr(error, "pos", self.at))
                raise self.fault(json_fault(error) + limit) from None
            # A number that ends with the text in hand may have more digits.
            if end < len(self.text) - 32 or not self._read_more():
                found = _Value(self.line, value, self.text[self.at : end])
                self._move(end)
                return found

    def items(self) -> Iterator[_Value]:
        """The items of the list whose bracket has just been skipped."""
        if self.skip("]"):
            return
        yield self.value()
        while not self.skip("]"):
            if not self.skip(","):
                raise self.fault("expecting ',' or ']'" if self.peek() else "it ends inside a list")
            yield self.value()

    def fault(self, cause: str) -> BoardError:
        return BoardError(f"line {self.line} is not valid JSON: {cause}")


def _is_part_of_board(notation: Notation, item: object) -> bool:
    """Whether an item of a list is a cell or a row, rather than a board."""
    if isinstance(item, dict):
        return notation.alphabet.code(cell_of(item)) != UNKNOWN
    if isinstance(item, str):
        item = words if len(words := item.split()) > 1 else item
        return notation.alphabet.code(item) < len(notation.alphabet) or 2 * len(item) <= notation.cell_count
    if isinstance(item, list):
        is_flat = not any(
            isinstance(cell, list) or (isinstance(cell, str) and _is_row(notation, cell)) for cell in item
        )
        return is_flat and 2 * len(item) <= max(notation.cell_count, 2 * notation.geometry.shape[1])
    return True


def _is_row(notation: Notation, text: str) -> bool:
    return len(text) >= max(3, notation.geometry.shape[1]) and text not in notation.alphabet.words


def _values(notation: Notation, cursor: _Cursor) -> Iterator[_Value]:
    is_first = True
    while cursor.peek():
        line = cursor.line
        follows_another, is_first = not is_first, False
        if not cursor.skip("["):
            yield cursor.value()
            continue
        items = cursor.items()
        # One broken board at the head of a list must not make the whole list pass for a board.
        head = list(islice(items, 2 * limits.SIDE))
        if not head and (follows_another or cursor.peek()):
            yield _Value(line, [], "[]")  # among other values, it stands where a board should
        if head and all(_is_part_of_board(notation, item) for _, item, _ in head):
            head += islice(items, limits.SIDE**2)
            if len(head) <= limits.SIDE**2:
                yield _Value(
                    line, [item.value for item in head], f"[{', '.join(item.text for item in head)}]"
                )
                continue
        yield from chain(head, items)


def _pieces(notation: Notation, texts: Iterator[str], columns: Columns) -> Iterator[JsonValues]:
    values = _values(notation, _Cursor(texts))
    size = min(_VALUES_PER_PIECE, max(1, _VALUES_PER_PIECE * 81 // notation.cell_count))
    some = list(islice(values, size))
    keys = (
        choose_keys(notation, [item.value for item in some[: limits.SAMPLED_RECORDS]], columns)
        if some
        else None
    )
    while some:
        yield JsonValues(some, columns, keys)
        some = list(islice(values, size))
