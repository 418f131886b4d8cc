"""JSON Lines: a board or a record on each line."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..boards.notation import Misfit
from .block import Lines
from .columns import SAMPLED_RECORDS, Columns
from .json_records import json_fault, read_record, record_keys
from .pieces import Piece
from .records import Record
from .source import Source
from .text_blocks import Layout, Read, text_blocks


def pieces(source: Source) -> Iterator[Piece] | None:
    first = next((raw.strip() for raw in source.head.raw if raw.strip()), b"")
    starts_so = source.suffix != ".json" and first.startswith(b'{"') and first.endswith(b"}")
    if not starts_so and source.suffix not in (".jsonl", ".ndjson"):
        return None
    values = []
    for raw in source.head.raw[:SAMPLED_RECORDS]:
        with suppress(ValueError, RecursionError):
            values.append(json.loads(raw))
    return text_blocks(
        source, JsonLines(source.columns, record_keys(source.notation, values, source.columns))
    )


@dataclass
class JsonLines(Layout):
    columns: Columns
    # The keys that the first records have for the answer and the puzzle. Every record must have them.
    keys: Sequence[str]

    def read(self, lines: Lines, at: int) -> Read:
        text = lines.text(at) or ""
        if not text.strip():
            return at + 1, None
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as error:
            return at + 1, Record(at + 1, Misfit(f"is not JSON: {json_fault(error)}"))
        return at + 1, read_record(lines.notation, at + 1, value, self.columns, self.keys)
