"""Opens a board file of any kind and cuts it into pieces."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO, cast

from ..boards.board import Board
from ..boards.notation import Notation
from ..errors import BoardError, printable
from . import free_text, json_lines, json_values, npy, parquet, refused, table
from .block import NOT_UTF_8, UndecodableLine
from .columns import Columns
from .pieces import Piece, Progress
from .source import Source

# Each is asked in turn whether the file is its own. The last takes any.
FORMATS: tuple[Callable[[Source], Iterator[Piece] | None], ...] = (
    npy.pieces,
    parquet.pieces,
    refused.pieces,
    json_lines.pieces,
    json_values.pieces,
    table.pieces,
    free_text.pieces,
)
BLOCK_BYTES = 1 << 20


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
        suffix = os.path.splitext(self.path.lower().removesuffix(".gz"))[1]
        source = Source(stream, magic, suffix, self.notation, self.columns, self.encoding, self.block_bytes)
        return next(pieces for cut in FORMATS if (pieces := cut(source)) is not None)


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
