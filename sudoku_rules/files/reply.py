"""With --extract, a text file that is no data set is one reply."""

from collections.abc import Iterator
from dataclasses import dataclass

from .. import limits
from ..boards.extract import extract
from ..boards.notation import Notation
from ..errors import BoardError
from .csv_records import split_line
from .json_records import JSON_SUFFIXES
from .open_file import OpenFile
from .pieces import Piece, Progress
from .records import Record

_DATA_SET_SUFFIXES = ".csv", ".tsv", *JSON_SUFFIXES
_PROSE_SUFFIXES = ".txt", ".md"


def pieces(file: OpenFile) -> Iterator[Piece] | None:
    """Return the one piece of a file from which answers are extracted, or None if it is a data set."""
    if _is_a_data_set(file):
        return None
    return iter([_ReplyPiece(_whole_text(file))])


def _is_a_data_set(file: OpenFile) -> bool:
    if file.columns.are_named or file.suffix in _DATA_SET_SUFFIXES:
        return True
    names = split_line(file.head, 0).fields
    starts_with_a_header = len(names) > 1 and file.columns.is_header(names)
    starts_as_json = file.first_bytes.lstrip().startswith((b"{", b"["))
    return (starts_with_a_header or starts_as_json) and file.suffix not in _PROSE_SUFFIXES


def _whole_text(file: OpenFile) -> str:
    data = file.first_bytes
    while len(data) <= limits.LINE_BYTES:
        chunk = next(file.chunks, None)
        if chunk is None:
            return data.decode()
        data += chunk
    raise BoardError(f"the reply is past the limit of {limits.LINE_BYTES >> 20} MiB")


@dataclass
class _ReplyPiece(Piece):
    """A whole file, which is one item and one record."""

    text: str

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        progress.span = 0, 1
        yield Record(line=1, answer=self.text, read_answer=extract)

    def select(self, keep: bytes) -> bytes:
        return self.text.encode() if any(keep) else b""
