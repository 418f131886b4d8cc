"""Opens a board file of any kind and cuts it into pieces."""

import codecs
import gzip
import io
import json
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import IO, cast

from .. import limits
from ..errors import BoardError, printable, quote
from .block import Lines, UndecodableLine
from .board import Board
from .columns import Columns
from .layouts import Layout
from .notation import Notation
from .pieces import NOT_UTF_8, Piece, Progress, TextBlock
from .recognise import (
    HEAD_BYTES,
    is_rule_file,
    json_lines_layout,
    starts_json,
    starts_json_lines,
    text_layout,
)

BLOCK_BYTES = 1 << 20
# How zip (.xlsx too), .xls, .xz, .zst and .bz2 files begin.
_WORKBOOKS_AND_ARCHIVES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh91AY&"


def standard_input() -> IO[bytes]:
    if not sys.stdin:
        raise BoardError("standard input is closed")
    return sys.stdin.buffer


@dataclass
class BoardFile:
    path: str  # `-` is standard input
    notation: Notation
    columns: Columns = Columns()  # noqa: RUF009
    encoding: str | None = None
    block_bytes: int = BLOCK_BYTES
    bytes_read: int = 0

    @property
    def name(self) -> str:
        return "<stdin>" if self.path == "-" else self.path

    def boards(self) -> Iterator[Board]:
        progress, first_line = Progress(), 0
        for piece in self.pieces():
            whole = piece.after(progress.leftover) if progress.leftover else piece
            progress = Progress()
            for board in whole.boards(self.notation, progress):
                board.source, board.line = self.name, first_line + (board.line or 0)
                if board.puzzle:
                    board.puzzle.source, board.puzzle.line = board.source, board.line
                yield board
            first_line += progress.lines
            self.raise_fault(progress, first_line)

    def raise_fault(self, progress: Progress, lines_read: int) -> None:
        if progress.fault:
            raise BoardError(f"{printable(self.name)}:{lines_read + 1}: {progress.fault}")

    def pieces(self) -> Iterator[Piece]:
        with self._naming_errors(), ExitStack() as stack:
            file = standard_input() if self.path == "-" else stack.enter_context(open(self.path, "rb"))
            if file.isatty():
                print("Paste the boards, then press Ctrl-D.", file=sys.stderr)
                file = io.BytesIO(file.read())  # in one read, or it would take several Ctrl-Ds
            stream, magic = _peek(file)
            if magic.startswith(b"\x1f\x8b"):
                stream, magic = _peek(cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=stream))))
            is_seekable = file.seekable()
            for piece in self._cut(stream, magic):
                self.bytes_read = file.tell() if is_seekable else 0
                yield piece

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        place = printable(self.name)
        try:
            yield
        except BoardError as error:
            cause = str(error)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            cause = "the .gz file is damaged or cut short"
        except OSError as error:
            cause = f"cannot be read: {error.strerror or error}"
        except UndecodableLine as error:  # met while the layout was being decided
            place, cause = f"{place}:{error.args[0] + 1}", NOT_UTF_8
        except UnicodeError:
            cause = f"the file is not {self.encoding} text" if self.encoding else NOT_UTF_8
        else:
            return
        raise BoardError(f"{place}: {cause}")

    def _cut(self, stream: IO[bytes], magic: bytes) -> Iterator[Piece]:
        name = self.path.lower()
        suffix = os.path.splitext(name.removesuffix(".gz"))[1]
        if magic.startswith(b"\x93NUMPY") or suffix == ".npy":
            from .binary import npy_pieces

            return npy_pieces(self.notation, stream, self.columns, self.block_bytes)
        if magic.startswith(b"PAR1\x15") or suffix == ".parquet":
            from .binary import parquet_pieces

            return parquet_pieces(self.notation, stream, self.columns, self.block_bytes)
        if magic.startswith(_WORKBOOKS_AND_ARCHIVES):
            raise BoardError("this is a workbook or an archive; save the sheet as CSV, or unpack it")
        return self._cut_text(self._as_utf_8(stream, magic), suffix)

    def _as_utf_8(self, stream: IO[bytes], magic: bytes) -> Iterator[bytes]:
        encoding = self.encoding or json.detect_encoding(magic)
        try:
            io.TextIOWrapper(io.BytesIO(), encoding)
        except (LookupError, ValueError):
            raise BoardError(f"{quote(encoding)} is not a text encoding") from None
        chunks = iter(partial(stream.read, self.block_bytes), b"")
        if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
            return chunks
        return map(str.encode, codecs.iterdecode(chunks, encoding))

    def _cut_text(self, chunks: Iterator[bytes], suffix: str) -> Iterator[Piece]:
        start = bytearray()
        while len(start) <= HEAD_BYTES + 3 and (chunk := next(chunks, None)) is not None:
            start += chunk
        first = bytes(start).removeprefix(codecs.BOM_UTF8)
        head = first[:HEAD_BYTES]
        if len(first) > HEAD_BYTES:
            head = head[: _last_line_end(head)] or head.decode(errors="ignore").encode()
        if not self.columns.are_named and is_rule_file(head):
            raise BoardError("this is a rule file; give it to `show`, or after --rules")
        lines = Lines(self.notation, head, is_last=True)

        layout: Layout
        preamble = 0
        if suffix in (".jsonl", ".ndjson") or (suffix != ".json" and starts_json_lines(lines)):
            layout = json_lines_layout(lines, self.columns)
        elif suffix == ".json" or starts_json(head):
            from .json_stream import json_pieces

            yield from json_pieces(
                self.notation, codecs.iterdecode(chain([first], chunks), "utf-8"), self.columns
            )
            return
        else:
            layout, preamble = text_layout(lines, self.columns)

        # The first block holds the header whole, and the rest are cut to size.
        top = len(b"".join(lines.raw[:preamble]))
        if preamble and len(first) > top:
            yield TextBlock(layout, first[:top], False, preamble)
            first, preamble = first[top:], 0
        again = (first[at : at + self.block_bytes] for at in range(0, len(first), self.block_bytes))
        for data, is_last in _whole_lines(chain([first] if preamble else again, chunks)):
            yield TextBlock(layout, data, is_last, preamble)
            preamble = 0


class _Rejoined(io.RawIOBase):
    """A pipe, with the bytes that were taken from its front put back."""

    def __init__(self, front: bytes, rest: IO[bytes]) -> None:
        self.front, self.rest = io.BytesIO(front), rest

    def read(self, size: int = -1) -> bytes:
        front = self.front.read(size)
        return front + self.rest.read(size - len(front) if size >= 0 else -1)


def _peek(stream: IO[bytes]) -> tuple[IO[bytes], bytes]:
    magic = stream.read(8)
    if isinstance(stream, io.BufferedReader) and stream.seekable():
        stream.seek(-len(magic), os.SEEK_CUR)
        return stream, magic
    return cast(IO[bytes], _Rejoined(magic, stream)), magic


def _last_line_end(data: bytes) -> int:
    # A carriage return at the very end may be half of a line end.
    return data.rfind(b"\n") + 1 or data.rfind(b"\r", 0, -1) + 1


def _whole_lines(chunks: Iterator[bytes]) -> Iterator[tuple[bytes, bool]]:
    """Blocks that end where a line ends, each with whether it is the last."""
    ready, rest = b"", b""
    for chunk in chunks:
        end = _last_line_end(chunk)
        if len(rest) + len(chunk) > limits.LINE_BYTES:
            longest = max(map(len, (rest + chunk).splitlines()))
            if longest > limits.LINE_BYTES:
                raise BoardError(f"a line is past the limit of {limits.LINE_BYTES >> 20} MiB")
        if not end:
            rest += chunk
            continue
        if ready:
            yield ready, False
        ready, rest = rest + memoryview(chunk)[:end], chunk[end:]
    yield ready + rest, True
