"""JSON Lines: a board or a record on each line."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ..boards.notation import Misfit
from .block import Lines
from .columns import SAMPLED_RECORDS, Choice, Columns
from .json_records import choose_keys, json_fault, read_record
from .pieces import Piece
from .records import Record
from .source import Source
from .text_blocks import Layout, Read, text_blocks

_FENCE = re.compile(r"```[a-z]*\s*")


def pieces(source: Source) -> Iterator[Piece] | None:
    first = next(
        (line for raw in source.head.raw if (line := raw.strip()) and not line.startswith(b"```")), b""
    )
    starts_so = source.suffix != ".json" and first.startswith(b'{"') and first.endswith(b"}")
    is_one_value = first in (b"[", b"{") or first.startswith(b"[{")  # whatever the file's name says
    if not starts_so and (source.suffix not in (".jsonl", ".ndjson") or is_one_value):
        return None
    values = []
    for raw in source.head.raw[:SAMPLED_RECORDS]:
        with suppress(ValueError, RecursionError):
            values.append(json.loads(raw))
    return text_blocks(
        source, JsonLines(source.columns, choose_keys(source.notation, values, source.columns))
    )


@dataclass
class JsonLines(Layout):
    columns: Columns
    # The keys that the first records have for the answer and the puzzle. Every record must have them.
    choice: Choice | None

    def read(self, lines: Lines, at: int) -> Read:
        text = lines.text(at) or ""
        if not text.strip() or _FENCE.fullmatch(text):
            return at + 1, None
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as error:
            return at + 1, Record(at + 1, Misfit(f"is not JSON: {json_fault(error)}"))
        return at + 1, read_record(lines.notation, at + 1, value, self.columns, self.choice)
