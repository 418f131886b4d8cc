"""JSON Lines: a board or a record on each line."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from .. import limits
from ..engine.patterns import TemplateStep
from ..errors import Misfit
from .block import Lines
from .choice import Choice, as_id
from .columns import Columns
from .field import Field
from .json_records import UsualKeys, choose_keys, json_fault, read_record
from .pieces import Piece
from .records import Id, Record
from .source import OpenFile
from .templates import ANSWER, IN_LIST, IN_STRINGS, Draft, Irregular
from .text_blocks import Layout, Read, text_blocks

_FENCE = re.compile(r"```[a-z]*\s*")
_STRING = r'"(?:[^"\\]|\\.)*"'
_KEY = re.compile(rf"\s*[{{,]\s*({_STRING})\s*:\s*")
_TOKEN = re.compile(rf"{_STRING}\s*:|(?P<scalar>{_STRING}|[-+.\w]+)|.")


def pieces(source: OpenFile) -> Iterator[Piece] | None:
    first = next(
        (line for raw in source.head.raw if (line := raw.strip()) and not line.startswith(b"```")), b""
    )
    starts_so = source.suffix != ".json" and first.startswith(b'{"') and first.endswith(b"}")
    is_one_value = first in (b"[", b"{") or first.startswith(b"[{")  # whatever the file's name says
    if not starts_so and (source.suffix not in (".jsonl", ".ndjson") or is_one_value):
        return None
    values = []
    for raw in source.head.raw[: limits.SAMPLED_RECORDS]:
        with suppress(ValueError, RecursionError):
            values.append(json.loads(raw))
    return text_blocks(
        source, JsonLines(source.columns, choose_keys(source.notation, values, source.columns))
    )


@dataclass
class JsonLines(Layout):
    """A JSON value on each line."""

    columns: Columns
    keys: UsualKeys | None

    def __post_init__(self) -> None:
        self.watch = self.keys.choice.watch if self.keys else None

    def read(self, lines: Lines, at: int) -> Read:
        text = lines.text(at) or ""
        if not text.strip() or _FENCE.fullmatch(text):
            return at + 1, None
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as error:
            return at + 1, Record(at + 1, Misfit(f"is not JSON: {json_fault(error)}"))
        return at + 1, read_record(lines.notation, at + 1, value, self.columns, self.keys)

    def ids_at(self, lines: Lines, indexes: Sequence[int]) -> Sequence[Id]:
        if not self.keys or not (field := self.keys.choice.id):
            return super().ids_at(lines, indexes)
        return [as_id(field.within(value)) for value in self.columns_at(lines, indexes)(field)]

    def columns_at(self, lines: Lines, indexes: Sequence[int]) -> Callable[[Field], Sequence[object]]:
        records = json.loads(b"[%b]" % b",".join(map(lines.raw.__getitem__, indexes)))
        return lambda field: [each.get(field.name) if isinstance(each, dict) else None for each in records]

    def trace(self, draft: Draft, lines: Lines, at: int, end: int) -> None:
        text = lines.bare(at)
        record = json.loads(text)
        if isinstance(record, dict) and self.keys:
            # What a new key brings depends on its value, which the kernel would pass over.
            if not self.keys.cover(record):
                raise Irregular
            _trace_object(draft, text, self.keys.choice)
        elif self.columns.extracts:
            raise Irregular
        else:
            _trace_board(draft, ANSWER, text, record)
        draft.add(TemplateStep.LINE_END)


def _trace_object(draft: Draft, text: str, choice: Choice) -> None:
    """The keys are kept as they are, so every record that fits has the same columns."""
    if not choice.is_plain:
        raise Irregular
    boards = {field.name: board for board, field in enumerate(choice.boards)}
    at = 0
    while key := _KEY.match(text, at):
        draft.text(key[0])
        value, at = json.JSONDecoder().raw_decode(text, key.end())
        if (name := json.loads(key[1])) in boards:
            _trace_board(draft, boards[name], text[key.end() : at], value)
            continue
        for token in _TOKEN.finditer(text, key.end(), at):
            if token["scalar"]:
                draft.add(TemplateStep.JSON_SCALAR)
            else:
                draft.text(token[0])
    draft.text(text[at:])


def _trace_board(draft: Draft, board: int, text: str, value: object) -> None:
    cells = draft.syntax.cells
    is_strings = isinstance(value, str) or (
        isinstance(value, list) and len(value) < cells and all(isinstance(row, str) for row in value)
    )
    if not is_strings and len(list(filter(None, IN_LIST.split(text)[::2]))) != cells:
        raise Irregular
    draft.add_cells(board, text, cells, IN_STRINGS if is_strings else IN_LIST)
