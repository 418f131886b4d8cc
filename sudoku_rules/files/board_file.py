"""Opens a board file of any kind and cuts it into pieces."""

import gzip
import io
import os
import sys
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO, cast

from .. import advice, limits
from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.zeros import doubt_about_zeros
from ..doubts import About, Doubt
from ..errors import BoardError, counted, printable
from . import free_text, headed, json_lines, json_values, npy, parquet, refused, reply, table
from .block import UndecodableLine, not_utf_8
from .columns import Columns
from .pieces import Piece, Progress
from .records import Record
from .source import HEAD_BYTES, OpenFile

# Each is asked in turn whether the file is its own. The last takes any.
FORMATS: tuple[Callable[[OpenFile], Iterator[Piece] | None], ...] = (
    npy.pieces,
    parquet.pieces,
    refused.pieces,
    headed.pieces,
    reply.pieces,
    json_lines.pieces,
    json_values.pieces,
    table.pieces,
    free_text.pieces,
)
BLOCK_BYTES = 1 << 20
WORKBOOKS = ".xlsx", ".xlsm", ".ods"


def suffix_of(path: str) -> str:
    return os.path.splitext(path.lower().removesuffix(".gz"))[1]


def standard_input() -> IO[bytes]:
    if not sys.stdin:
        raise BoardError("standard input is closed")
    return sys.stdin.buffer


@dataclass
class BoardFile:
    """A file of boards, or one sheet of a workbook, with the settings by which it is read."""

    path: str  # `-` is standard input
    notation: Notation
    columns: Columns = Columns()  # noqa: RUF009
    encoding: str | None = None
    block_bytes: int = BLOCK_BYTES
    sheet: str | None = None
    has_headings: bool = False
    keeps_records: bool = False
    bytes_read: int = 0

    @property
    def name(self) -> str:
        return "<stdin>" if self.path == "-" else self.path + (f"[{self.sheet}]" if self.sheet else "")

    @property
    def is_workbook(self) -> bool:
        return self.path.lower().endswith(WORKBOOKS)

    def parts(self) -> list["BoardFile"]:
        """The file itself, or each sheet of a workbook that is not empty."""
        with replace(self, sheet=None)._naming_errors():
            if not self.is_workbook:
                if self.sheet is not None:
                    raise BoardError(f"{advice.setting('sheet')} needs an .xlsx or .ods workbook")
                return [self]
            from .workbook import sheet_names

            return [replace(self, sheet=name) for name in sheet_names(self.path, self.sheet)]

    def boards(self) -> Iterator[Board]:
        """Every board of every part. As the commands do, it refuses a part that has none."""
        for part in self.parts():
            has_boards = False
            for first_line, record in part._records(part.pieces()):
                board = record.board(self.notation)
                board.source, board.line = part.name, first_line + record.line
                if board.puzzle:
                    board.puzzle.source, board.puzzle.line = board.source, board.line
                has_boards = True
                yield board
            if not has_boards:
                raise part.doubt_for_no_board().refusal()

    def doubt_for_no_board(self, skipped: int = 0) -> Doubt:
        """Its boards may be in a form that was not read, or the program that wrote it may have failed."""
        cause = f"{printable(self.name)}: no board found"
        if skipped:
            cause += f"; {counted(skipped, 'line')} did not look like one (are the rules right?)"
        remedy = None if self.sheet is None else f"name the sheet to read with {advice.setting('sheet')}"
        return Doubt(About.BOARDS, cause, remedy)

    def _records(self, pieces: Iterable[Piece]) -> Iterator[tuple[int, Record]]:
        """Each record, with the number of lines before its piece."""
        progress, first_line = Progress(), 0
        for piece in pieces:
            whole = piece.after(progress.leftover) if progress.leftover else piece
            progress = Progress()
            for record in whole.records(self.notation, progress):
                yield first_line, record
            first_line += progress.lines
            self.raise_fault(progress, first_line)

    def raise_fault(self, progress: Progress, lines_read: int) -> None:
        if progress.fault:
            raise BoardError(f"{printable(self.name)}:{lines_read + 1}: {progress.fault}")

    def pieces(self) -> Iterator[Piece]:
        """The pieces in order, once the first records have shown that their zeros are blanks."""
        pieces = self._pieces()
        looked_at: deque[Piece] = deque()

        def head() -> Iterator[Piece]:
            # The first piece may be only a header.
            for piece in islice(pieces, 2 + HEAD_BYTES // self.block_bytes):
                looked_at.append(piece)
                yield piece

        with closing(pieces):
            # Under a column of rules, each record has an alphabet of its own.
            if self.columns.rules is None:
                records = islice(self._records(head()), limits.SAMPLED_RECORDS)
                boards = (board for _, record in records for board in record.sound_boards(self.notation))
                if doubt := doubt_about_zeros(self.notation, boards, About.BOARDS):
                    raise replace(doubt, cause=f"{printable(self.name)}: {doubt.cause}").refusal()
            while looked_at:
                yield looked_at.popleft()
            yield from pieces

    def _pieces(self) -> Generator[Piece, None, None]:
        with self._naming_errors(), ExitStack() as stack:
            file = self._open(stack)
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

    def _open(self, stack: ExitStack) -> IO[bytes]:
        if self.sheet is not None:
            from .workbook import sheet_as_csv

            return io.BytesIO(sheet_as_csv(self.path, self.sheet))
        return standard_input() if self.path == "-" else stack.enter_context(open(self.path, "rb"))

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
            place, cause = f"{place}:{error.args[0] + 1}", error.args[1]
        except UnicodeError:
            cause = f"the file is not {self.encoding} text" if self.encoding else not_utf_8()
        else:
            return
        raise BoardError(f"{place}: {cause}")

    def _cut(self, stream: IO[bytes], magic: bytes) -> Iterator[Piece]:
        suffix = suffix_of(self.path)
        suffix, encoding = (suffix, self.encoding) if self.sheet is None else (".csv", None)
        options = self.columns, encoding, self.block_bytes, self.has_headings, self.keeps_records
        source = OpenFile(stream, magic, suffix, self.notation, *options)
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
