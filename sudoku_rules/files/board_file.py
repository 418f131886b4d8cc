"""Opens a board file of any kind and cuts it into pieces."""

import gzip
import io
import os
import sys
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO, cast

from .. import advice, limits
from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.zeros import doubt_about_zeros
from ..doubts import About, Doubt
from ..errors import BoardError, counted, printable
from . import free_text, npy, on_demand, refused, table
from .block import UndecodableLine, not_utf_8
from .columns import ColumnSettings
from .open_file import HEAD_BYTES, OpenFile
from .pieces import Piece, Progress
from .records import Record
from .streams import Replayable, peek

# Each is asked in turn for the pieces of a file, and returns None if it is not its own. The last takes any.
FORMATS: tuple[Callable[[OpenFile], Iterator[Piece] | None], ...] = (
    npy.pieces,
    on_demand.parquet_pieces,
    refused.pieces,
    on_demand.headed_pieces,
    on_demand.reply_pieces,
    on_demand.json_lines_pieces,
    on_demand.json_pieces,
    table.pieces,
    on_demand.clued_text_pieces,
    free_text.pieces,
)
BLOCK_BYTES = 1 << 20
WORKBOOKS = ".xlsx", ".xlsm", ".ods"
# A header may be a piece by itself, and the last board of a piece may run on into the next.
_PIECES_OF_A_HEAD = 3
# Each of those pieces has room for a pair of boards with wide separators, or for many small ones.
_TRIAL_BYTES_PER_CELL = 16
_FEWEST_TRIAL_BYTES = 1 << 14
# This much has a header and a few classic boards, in most layouts.
_GLANCE_BYTES = 1 << 10
# A named pipe cannot be opened twice, so once its head has been looked at, it stays open until the end.
_KEPT_OPEN = ExitStack()
_GZIP_MAGIC = b"\x1f\x8b"


def suffix_of(path: str) -> str:
    """Return the suffix that tells a file's format, in lower case: `.csv` for `Boards.CSV.gz`."""
    unpacked_path = path.lower().removesuffix(".gz")
    _, suffix = os.path.splitext(unpacked_path)
    return suffix


def standard_input() -> IO[bytes]:
    """Return standard input as a stream of bytes, or stop if it is closed."""
    if not sys.stdin:
        raise BoardError("standard input is closed")
    return sys.stdin.buffer


@dataclass
class BoardFile:
    """A file of boards, or one sheet of a workbook, with the settings by which it is read."""

    path: str  # `-` is standard input
    notation: Notation
    columns: ColumnSettings = ColumnSettings()  # noqa: RUF009
    encoding: str | None = None
    block_bytes: int = BLOCK_BYTES
    sheet: str | None = None
    has_headings: bool = False
    keeps_records: bool = False
    head_bytes: int = HEAD_BYTES  # from which its layout is decided
    bytes_read: int = 0  # so far, for a progress bar; it stays 0 for a pipe
    held: Replayable | None = None  # what cannot be opened again, if its head has been looked at

    @property
    def name(self) -> str:
        """What messages call the file."""
        if self.path == "-":
            return "<stdin>"
        if self.sheet:
            return f"{self.path}[{self.sheet}]"
        return self.path

    @property
    def is_workbook(self) -> bool:
        return self.path.lower().endswith(WORKBOOKS)

    def parts(self) -> list["BoardFile"]:
        """Return the file itself, or each sheet of a workbook that is not empty."""
        whole_file = replace(self, sheet=None)
        with whole_file._naming_errors():
            if self.is_workbook:
                from .workbook import sheet_names

                return [replace(self, sheet=name) for name in sheet_names(self.path, self.sheet)]
            if self.sheet is not None:
                raise BoardError(f"{advice.setting('sheet')} needs an .xlsx or .ods workbook")
            return [self]

    def boards_of_part(self, read: Callable[[Record], Board]) -> Iterator[Board]:
        """Yield the board that `read` makes of each record of a file that `parts` has returned.

        As the commands do, it refuses a part that has none.
        """
        has_boards = False
        for lines_before, record in self._records(self.pieces()):
            has_boards = True
            yield self._placed(read(record), lines_before + record.line)
        if not has_boards:
            raise self.doubt_for_no_board().refusal()

    def _placed(self, board: Board, line_number: int) -> Board:
        """Return a board, which now knows its place in this file, as does its puzzle."""
        board.source = self.name
        board.line = line_number
        if board.puzzle:
            board.puzzle.source = self.name
            board.puzzle.line = line_number
        return board

    def doubt_for_no_board(self, skipped: int = 0) -> Doubt:
        """Return the doubt about a file in which no board was found, after that many lines were skipped.

        Its boards may be in a form that was not read, or the program that wrote it may have failed.
        """
        cause = f"{printable(self.name)}: no board found"
        if skipped:
            cause += f"; {counted(skipped, 'line')} did not look like one (are the rules right?)"
        remedy = None if self.sheet is None else f"name the sheet to read with {advice.setting('sheet')}"
        return Doubt(About.BOARDS, cause, remedy)

    def raise_fault(self, progress: Progress, lines_read: int) -> None:
        """Stop if a piece could not be read to its end. The fault is on the line after those read."""
        if progress.fault:
            raise BoardError(f"{printable(self.name)}:{lines_read + 1}: {progress.fault}")

    def first_records(self, notation: Notation) -> Iterator[Record]:
        """Yield the first records as they are under some notation. The file can still be read afterwards."""
        # Rules that come with the records are a doubt at any size, and reading the file will report it.
        columns = self.columns._replace(minds_own_rules=False)
        block_bytes = max(_FEWEST_TRIAL_BYTES, _TRIAL_BYTES_PER_CELL * notation.cell_count)
        trial = replace(self, notation=notation, columns=columns, block_bytes=block_bytes, held=self.hold())
        with closing(trial._unchecked_pieces(is_last_time=False)) as pieces:
            for _, record in trial._records(islice(pieces, _PIECES_OF_A_HEAD)):
                yield record

    def first_record(self, notation: Notation) -> Record | None:
        """Return the first record as a quick look at the first few lines finds it, if it finds any."""
        glanced_at = replace(self, head_bytes=_GLANCE_BYTES, held=self.hold())
        return next(glanced_at.first_records(notation), None)

    def first_clues(self, names: tuple[str, ...]) -> Mapping[str, object]:
        """Return what the first record has in those of some columns that the file has."""
        held = self.hold()
        start = replace(self, head_bytes=_FEWEST_TRIAL_BYTES, block_bytes=_FEWEST_TRIAL_BYTES, held=held)
        text = start.sample_text().lower()
        if not any(name in text for name in names):  # this is much faster than reading a record
            return {}
        columns = self.columns._replace(clues=names)
        with suppress(BoardError):
            for record in replace(self, columns=columns, held=held).first_records(self.notation):
                return record.clues
        return {}

    def sample_text(self) -> str:
        """Return the first records as text, or nothing if they cannot be read. The file can be read again."""
        with suppress(BoardError):
            self.hold()
            with self._naming_errors(), ExitStack() as stack:
                stream = self._open_stream(stack, is_last_time=False)
                return _sample_text(self._as_open_file(stream, stack))
        return ""

    def hold(self) -> Replayable | None:
        """Return the stream of a pipe or a sheet, which is kept from now on. A plain file is opened again."""
        is_plain = self.sheet is None and self.path != "-" and os.path.isfile(self.path)
        if self.held is None and not is_plain:
            with self._naming_errors():
                self.held = Replayable(self._open_stream(_KEPT_OPEN, is_last_time=False))
        return self.held

    def pieces(self) -> Iterator[Piece]:
        """Yield the pieces in order, once the first records have shown that their zeros are blanks."""
        pieces = self._unchecked_pieces(is_last_time=True)
        looked_at: deque[Piece] = deque()

        def first_pieces() -> Iterator[Piece]:
            # One more is for rounding up, and one because the first piece may be only a header.
            piece_count = HEAD_BYTES // self.block_bytes + 2
            for piece in islice(pieces, piece_count):
                looked_at.append(piece)
                yield piece

        with closing(pieces):
            # Under a column of rules, each record has an alphabet of its own.
            if self.columns.rules is None:
                self._require_blank_zeros(first_pieces())
            while looked_at:
                yield looked_at.popleft()
            yield from pieces

    def _require_blank_zeros(self, first_pieces: Iterable[Piece]) -> None:
        """Stop if the zeros in the first records may be symbols, and not blanks."""
        records = islice(self._records(first_pieces), limits.SAMPLED_RECORDS)
        boards = (board for _, record in records for board in record.sound_boards(self.notation))
        if doubt := doubt_about_zeros(self.notation, boards, About.BOARDS):
            raise BoardError(f"{printable(self.name)}: {doubt}")

    def _records(self, pieces: Iterable[Piece]) -> Iterator[tuple[int, Record]]:
        """Yield, for each record, the number of lines before its piece, and then the record."""
        lines_before = 0
        leftover = b""
        for piece in pieces:
            whole_piece = piece.after(leftover) if leftover else piece
            progress = Progress()
            for record in whole_piece.records(self.notation, progress):
                yield lines_before, record
            lines_before += progress.lines
            leftover = progress.leftover
            self.raise_fault(progress, lines_before)

    def _unchecked_pieces(self, *, is_last_time: bool) -> Generator[Piece, None, None]:
        """Yield the pieces into which the file's format cuts it. The file is open until the last."""
        with self._naming_errors(), ExitStack() as stack:
            stream = self._open_stream(stack, is_last_time=is_last_time)
            file = self._as_open_file(stream, stack)
            is_seekable = stream.seekable()
            for piece in _cut_by_its_format(file):
                self.bytes_read = stream.tell() if is_seekable else 0
                yield piece

    def _open_stream(self, stack: ExitStack, *, is_last_time: bool) -> IO[bytes]:
        if self.held is not None:
            return self.held.from_start(is_last_time=is_last_time)
        if self.sheet is not None:
            from .workbook import sheet_as_csv

            return io.BytesIO(sheet_as_csv(self.path, self.sheet))
        if self.path != "-":
            return stack.enter_context(open(self.path, "rb"))
        stream = standard_input()
        # A terminal is taken in one read, or it would need several Ctrl-Ds.
        return io.BytesIO(stream.read()) if stream.isatty() else stream

    def _as_open_file(self, stream: IO[bytes], stack: ExitStack) -> OpenFile:
        """Return the stream as the formats see it: unpacked, and with this file's settings."""
        peeked = peek(stream)
        if peeked.magic.startswith(_GZIP_MAGIC):
            unpacked = stack.enter_context(gzip.GzipFile(fileobj=peeked.stream))
            peeked = peek(cast(IO[bytes], unpacked))
        is_a_sheet = self.sheet is not None  # which has been turned into CSV, in UTF-8
        return OpenFile(
            stream=peeked.stream,
            magic=peeked.magic,
            suffix=".csv" if is_a_sheet else suffix_of(self.path),
            notation=self.notation,
            columns=self.columns,
            encoding=None if is_a_sheet else self.encoding,
            block_bytes=self.block_bytes,
            has_headings=self.has_headings,
            keeps_records=self.keeps_records,
            head_bytes=self.head_bytes,
        )

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        """Turn whatever goes wrong in reading into a BoardError that starts with the file's name."""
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
            place += f":{error.index + 1}"
            cause = error.cause
        except UnicodeError:
            cause = f"the file is not {self.encoding} text" if self.encoding else not_utf_8()
        else:
            return
        raise BoardError(f"{place}: {cause}")


def _sample_text(file: OpenFile) -> str:
    for sample_of in (npy.sample_text, on_demand.parquet_sample_text):
        if (text := sample_of(file)) is not None:
            return text
    return file.head.data.decode(errors="replace")


def _cut_by_its_format(file: OpenFile) -> Iterator[Piece]:
    """Return the pieces from the first format that takes the file."""
    offers = (pieces_of(file) for pieces_of in FORMATS)
    return next(pieces for pieces in offers if pieces is not None)
