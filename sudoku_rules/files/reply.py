"""With --extract, a text file that is no data set is one reply."""

from collections.abc import Iterator
from dataclasses import dataclass

from .. import limits
from ..boards.extract import extract
from ..boards.notation import Notation
from ..errors import BoardError
from .csv_records import split_line
from .pieces import Piece, Progress
from .records import Record
from .source import OpenFile


def pieces(source: OpenFile) -> Iterator[Piece] | None:
    columns = source.columns
    if (
        not columns.extracts
        or columns.are_named
        or source.suffix in (".csv", ".tsv", ".json", ".jsonl", ".ndjson")
    ):
        return None
    names = split_line(source.head, 0)[0]
    is_data = source.first.lstrip().startswith((b"{", b"[")) or (len(names) > 1 and columns.is_header(names))
    if is_data and source.suffix not in (".txt", ".md"):
        return None
    text = source.first
    while len(text) <= limits.LINE_BYTES and (chunk := next(source.chunks, None)) is not None:
        text += chunk
    if len(text) > limits.LINE_BYTES:
        raise BoardError(f"the reply is past the limit of {limits.LINE_BYTES >> 20} MiB")
    return iter([_Reply(text.decode())])


@dataclass
class _Reply(Piece):
    text: str

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        progress.span = 0, 1
        yield Record(1, self.text, read_answer=extract)

    def select(self, keep: bytes) -> bytes:
        return self.text.encode() * any(keep)
