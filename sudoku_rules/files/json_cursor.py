"""Reads a JSON text value by value, so that a list of any length takes little memory.

The standard decoder parses each value. ijson cannot take its place: it refuses NaN, which is how Python
writes a blank among floats, and it does not say on which line a value starts.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from .. import limits
from ..errors import BoardError
from .json_records import json_fault

_SPACE = re.compile(r"\s*")
_CODE_FENCE = re.compile("```[a-z]*")  # it counts as space
# A number or a code fence that is within this many characters of the end of the text in hand may go on.
_NEAR_THE_END = 32


class PlacedValue(NamedTuple):
    """A JSON value, with where and how it is written."""

    line_number: int
    value: object
    text: str


class JsonCursor:
    """A place in a JSON text that comes in chunks. It only moves forward."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._text = ""  # what is in hand
        self._offset = 0  # of the cursor in it
        self.line_number = 1
        self.latest_item: PlacedValue | None = None  # set while the cursor rests after an item of a list

    def peek(self) -> str:
        """Move past any space, and return the next character. It is empty at the end of the text."""
        while True:
            space = _SPACE.match(self._text, self._offset)
            assert space is not None  # it may be empty
            self._move_to(space.end())
            is_near_the_end = len(self._text) - self._offset <= _NEAR_THE_END
            if is_near_the_end and self._read_more():
                continue
            character = self._text[self._offset : self._offset + 1]
            fence = _CODE_FENCE.match(self._text, self._offset) if character == "`" else None
            if not fence:
                return character
            self._move_to(fence.end())

    def text_ahead(self, length: int) -> str:
        """Return the text from the cursor on. It is longer than `length`, or is all that there is."""
        while len(self._text) - self._offset <= length and self._read_more():
            pass
        return self._text[self._offset :]

    def jump(self, length: int, line_number: int) -> None:
        """Move past that many characters of the text ahead, which the caller has read, to that line."""
        self._offset += length
        self.line_number = line_number

    def skip(self, mark: str) -> bool:
        """Move past a punctuation mark if it comes next, and return whether it did."""
        if self.peek() != mark:
            return False
        self._offset += 1
        return True

    def read_value(self) -> PlacedValue:
        """Return the next value, and move past it."""
        self.peek()
        while True:
            try:
                value, end = json.JSONDecoder().raw_decode(self._text, self._offset)
            except (ValueError, RecursionError) as error:
                self._read_more_or_stop(error)
                continue
            may_go_on = len(self._text) - end <= _NEAR_THE_END
            if may_go_on and self._read_more():
                continue
            placed = PlacedValue(self.line_number, value, self._text[self._offset : end])
            self._move_to(end)
            return placed

    def read_items(self) -> Iterator[PlacedValue]:
        """Yield the items of the list whose opening bracket has just been skipped."""
        has_more = not self.skip("]")
        while has_more:
            self.latest_item = self.read_value()
            yield self.latest_item
            self.latest_item = None
            has_more = self._skip_comma_or("]", "a list")

    def read_keys(self) -> Iterator[str]:
        """Yield the keys of the object whose brace has just been skipped. The caller reads each value."""
        has_more = not self.skip("}")
        while has_more:
            if self.peek() != '"':
                raise self._fault_of_expecting("a key in double quotes", "an object")
            key = str(self.read_value().value)
            if not self.skip(":"):
                raise self._fault_of_expecting("':'", "an object")
            yield key
            has_more = self._skip_comma_or("}", "an object")

    def _skip_comma_or(self, closing_mark: str, container: str) -> bool:
        """Move past a comma and return True, or past the mark that closes a list or an object."""
        if self.skip(","):
            return True
        if self.skip(closing_mark):
            return False
        raise self._fault_of_expecting(f"',' or '{closing_mark}'", container)

    def _fault_of_expecting(self, expected: str, container: str) -> BoardError:
        return self._fault(f"expecting {expected}" if self.peek() else f"it ends inside {container}")

    def _read_more_or_stop(self, error: Exception) -> None:
        """Take more text, in case a value failed only for being cut short. If that cannot be, stop."""
        is_too_long = len(self._text) - self._offset > limits.LINE_BYTES
        if not is_too_long and self._read_more():
            return
        cause = json_fault(error)
        if is_too_long:
            cause += f", or one value is past the limit of {limits.LINE_BYTES >> 20} MiB"
        if isinstance(error, json.JSONDecodeError):
            self._move_to(error.pos)
        raise self._fault(cause) from None

    def _read_more(self) -> bool:
        """Drop the text behind the cursor and take the next chunk. Return whether there was one."""
        chunk = next(self._chunks, None)
        if chunk is None:
            return False
        self._text = self._text[self._offset :] + chunk
        self._offset = 0
        return True

    def _move_to(self, offset: int) -> None:
        self.line_number += self._text.count("\n", self._offset, offset)
        self._offset = offset

    def _fault(self, cause: str) -> BoardError:
        return BoardError(f"line {self.line_number} is not valid JSON: {cause}")
