"""An open file, as a format sees it."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import IO

from ..boards.notation import Notation
from ..encoding import encoding_of
from ..errors import BoardError, quote
from .block import Lines
from .columns import ColumnSettings

# The format of a text is decided from this much, whatever the size of the blocks.
HEAD_BYTES = 1 << 18


@dataclass
class OpenFile:
    """A stream of bytes, with the settings by which it is read.

    A binary format reads the `stream`. A text format looks at the `head`, and if the file is its own, reads
    the `first_bytes` and then the `chunks`.
    """

    stream: IO[bytes]  # at its start, and unpacked if it was gzipped
    magic: bytes  # its first few bytes
    suffix: str
    notation: Notation
    columns: ColumnSettings
    encoding: str | None
    block_bytes: int
    has_headings: bool
    keeps_records: bool  # they will be written out again, so all their columns are needed
    head_bytes: int = HEAD_BYTES

    @property
    def text_encoding(self) -> str:
        """The encoding that the user named, or else the one that the first bytes show."""
        return self.encoding or encoding_of(self.magic)

    @cached_property
    def chunks(self) -> Iterator[bytes]:
        """The text as UTF-8, less what `first_bytes` has taken."""
        encoding = self.text_encoding
        _require_text_encoding(encoding)
        read_chunk = partial(self.stream.read, self.block_bytes)
        raw_chunks = iter(read_chunk, b"")
        if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
            return raw_chunks
        return map(str.encode, codecs.iterdecode(raw_chunks, encoding))

    @cached_property
    def first_bytes(self) -> bytes:
        """The start of the text, as UTF-8. It is longer than the head, unless it is the whole text."""
        start = bytearray()
        for chunk in self.chunks:
            start += chunk
            if len(start) > self.head_bytes + len(codecs.BOM_UTF8):
                break
        return bytes(start).removeprefix(codecs.BOM_UTF8)

    @cached_property
    def head(self) -> Lines:
        """The first lines of the text, from which its format is decided."""
        head = self.first_bytes[: self.head_bytes]
        if len(self.first_bytes) > self.head_bytes:
            head = _without_cut_end(head)
        return Lines(self.notation, head, is_last=True)


def last_line_end(data: bytes) -> int:
    """Return the offset just after the last whole line, or 0 if there is none."""
    newline = data.rfind(b"\n")
    if newline >= 0:
        return newline + 1
    # A carriage return at the very end may be half of a line end.
    return data.rfind(b"\r", 0, -1) + 1


def _without_cut_end(data: bytes) -> bytes:
    """Return the whole lines of a text that was cut short or, if there is none, its whole characters."""
    if end := last_line_end(data):
        return data[:end]
    return data.decode(errors="ignore").encode()


def _require_text_encoding(encoding: str) -> None:
    try:
        # Unlike `codecs.lookup`, this also refuses the codecs that are not for text, such as base64.
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, ValueError):
        raise BoardError(f"{quote(encoding)} is not a text encoding") from None
