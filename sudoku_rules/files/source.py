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
from .columns import Columns

# The format of a text is decided from this much, whatever the size of the blocks.
HEAD_BYTES = 1 << 18


@dataclass
class OpenFile:
    stream: IO[bytes]  # at its start, and unpacked if it was gzipped
    magic: bytes  # its first few bytes
    suffix: str
    notation: Notation
    columns: Columns
    encoding: str | None
    block_bytes: int
    has_headings: bool
    keeps_records: bool  # they will be written out again, so all their columns are needed

    @property
    def text_encoding(self) -> str:
        return self.encoding or encoding_of(self.magic)

    @cached_property
    def chunks(self) -> Iterator[bytes]:
        """The text as UTF-8, less what `first` has taken."""
        encoding = self.text_encoding
        try:
            io.TextIOWrapper(io.BytesIO(), encoding)
        except (LookupError, ValueError):
            raise BoardError(f"{quote(encoding)} is not a text encoding") from None
        chunks = iter(partial(self.stream.read, self.block_bytes), b"")
        if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
            return chunks
        return map(str.encode, codecs.iterdecode(chunks, encoding))

    @cached_property
    def first(self) -> bytes:
        """The start of the text: more than the head, unless that is all of it."""
        start = bytearray()
        while len(start) <= HEAD_BYTES + 3 and (chunk := next(self.chunks, None)) is not None:
            start += chunk
        return bytes(start).removeprefix(codecs.BOM_UTF8)

    @cached_property
    def head(self) -> Lines:
        head = self.first[:HEAD_BYTES]
        if len(self.first) > HEAD_BYTES:
            head = head[: last_line_end(head)] or head.decode(errors="ignore").encode()
        return Lines(self.notation, head, is_last=True)


def last_line_end(data: bytes) -> int:
    # A carriage return at the very end may be half of a line end.
    return data.rfind(b"\n") + 1 or data.rfind(b"\r", 0, -1) + 1
