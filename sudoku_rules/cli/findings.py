"""What a command says of some boards. It is worded before their lines in the whole file are known."""

import json
from collections.abc import Mapping, Sequence
from json.encoder import encode_basestring_ascii
from typing import NamedTuple

from ..errors import printable
from ..files.records import Id

_LONGEST_ID_SHOWN = 200


class TextFinding(NamedTuple):
    """Messages about one board. Each is printed after `file:line: `."""

    line: int  # in its piece
    id: Id
    messages: Sequence[str]

    def text(self, source: str, lines_before: int) -> str:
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
        text = "".join(f', "{key}": {json.dumps(value)}' for key, value in members.items())
        return cls([line - 1], [id], [[text]])

    def text(self, source: str, lines_before: int) -> str:
        count = len(self.items)
        columns: list[Sequence[str]] = [
            [f'{{"source": {json.dumps(source)}, "line": '] * count,
            self._line_column(lines_before),
        ]
        if self.ids.count(None) < count:
            columns.append([_id_member(id) for id in self.ids])
        columns += self.member_columns
        columns.append(["}\n"] * count)

        # Slices weave the columns together without a Python step for each board.
        parts = [""] * (count * len(columns))
        for offset, column in enumerate(columns):
            parts[offset :: len(columns)] = column
        return "".join(parts)

    def _line_column(self, lines_before: int) -> list[str]:
        first_line = lines_before + 1
        if first_line + self.items[0] == 0:  # a ruleset's own givens are on no line
            return ["null"]
        return [f"{first_line + item}" for item in self.items]


def _id_member(id: Id) -> str:
    if id is None:
        return ""
    return f', "id": {encode_basestring_ascii(id) if isinstance(id, str) else id}'


def place_of(source: str, line: int, id: Id) -> str:
    """Return `file:line`, with the record's id if it has one."""
    place = f"{printable(source)}:{line}"
    return place if id is None else f"{place}: id {printable(str(id)[:_LONGEST_ID_SHOWN])}"
