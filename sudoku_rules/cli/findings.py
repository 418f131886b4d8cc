"""What a command says of some boards. It is worded before their lines in the whole file are known."""

import json
from collections.abc import Mapping, Sequence
from json.encoder import encode_basestring_ascii
from typing import NamedTuple

from ..errors import printable
from ..files.records import Id
from ..grid.geometry import Shape
from ..rules_choice import NO_LINE

_LONGEST_ID_SHOWN = 200


class TextFinding(NamedTuple):
    """Messages about one board. Each is printed after `file:line: `."""

    line: int  # in its piece
    id: Id
    messages: Sequence[str]

    def text(self, source: str, lines_before: int, guess: str | None = None) -> str:
        """Return the lines to print, given how many lines of the source come before the board's piece."""
        place = place_of(source, lines_before + self.line, self.id)
        return "".join(f"{place}: {printable(message)}\n" for message in self.messages)


class JsonFindings(NamedTuple):
    """A JSON object for each of some boards. There may be millions, so they are kept as columns of text."""

    items: Sequence[int]  # one less than each board's line in its piece
    ids: Sequence[Id]
    # Side by side, these make the members that follow the id, with a comma before each.
    member_columns: Sequence[Sequence[str]]

    @classmethod
    def of_one(cls, line: int, id: Id, members: Mapping[str, object]) -> "JsonFindings":
        """Return the object of one board, given the members that follow its id."""
        without_braces = json.dumps(members)[1:-1]
        return cls.of_text(line, id, f", {without_braces}")

    @classmethod
    def of_text(cls, line: int, id: Id, members: str) -> "JsonFindings":
        """Return the object of one board, given its members as JSON, with a comma before each."""
        return cls([line - 1], [id], [[members]])

    def text(self, source: str, lines_before: int, guess: str | None = None) -> str:
        """Return the objects, one to a line, given how many lines of the source come before their piece.

        `guess` is the rules that the source has chosen, if it has.
        """
        board_count = len(self.items)
        rules = "" if guess is None else f', "rules": {json.dumps(guess)}'
        opening = f'{{"source": {json.dumps(source)}{rules}, "line": '
        columns: list[Sequence[str]] = [[opening] * board_count, self._line_column(lines_before)]
        has_ids = self.ids.count(None) < board_count
        if has_ids:
            columns.append([_id_member(id) for id in self.ids])
        columns += self.member_columns
        columns.append(["}\n"] * board_count)
        return _woven(columns)

    def _line_column(self, lines_before: int) -> list[str]:
        """Return each board's line in the whole source, as JSON."""
        first_line = lines_before + 1
        if first_line + self.items[0] == NO_LINE:
            return ["null"]
        return [f"{first_line + item}" for item in self.items]


def _woven(columns: Sequence[Sequence[str]]) -> str:
    """Return columns of text joined row by row. Slices do that without a Python step for each row."""
    column_count = len(columns)
    parts = [""] * (len(columns[0]) * column_count)
    for offset, column in enumerate(columns):
        parts[offset::column_count] = column
    return "".join(parts)


def _id_member(id: Id) -> str:
    """Return the member for a record's id, with its comma, or "" if it has none."""
    if id is None:
        return ""
    if isinstance(id, str):
        return f', "id": {encode_basestring_ascii(id)}'  # what `json.dumps` does, without its overhead
    return f', "id": {id}'


def place_of(source: str, line: int, id: Id) -> str:
    """Return `file:line`, with the record's id if it has one."""
    place = f"{printable(source)}:{line}"
    if id is None:
        return place
    shown_id = str(id)[:_LONGEST_ID_SHOWN]
    return f"{place}: id {printable(shown_id)}"


def turned_boxes_in_words(shape: Shape) -> str:
    """Return the shape of some boxes, with the flag that gives it."""
    height, width = shape
    return f"boxes {height} high and {width} wide (--boxes {height}x{width})"
