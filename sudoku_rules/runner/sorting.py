"""Writes the records that pass to one file and those that fail to another, as the input has them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from typing import IO, Any

from ..errors import BoardError, printable
from ..files.board_file import WORKBOOKS, BoardFile, suffix_of
from ..files.output import Outputs
from ..files.pieces import Piece, Sink
from ..report import Status
from .running import Finished

# The mark of an item of a piece: a line, a row or a value. Marks are bytes, as there may be millions.
SKIPPED, PASSED, FAILED = range(3)

# A file with one of these names is taken to be in that format.
_TELLING_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".npy", ".parquet", *WORKBOOKS}
_SKIPPED_THEN_MARK = re.compile(b"%c+(.)" % SKIPPED, re.DOTALL)
_BYTE_VALUES = 256  # the length of a table for `bytes.translate`

# What `Piece.select` is told of each item.
_DROP = 0
_KEEP = 1


def marks_of(statuses: bytes, failing: Collection[Status], length: int, gap: int = 0) -> bytes:
    """Return the marks of a run of records. Each has `length` items, and then a `gap` of skipped ones."""
    mark_of_status = bytes(FAILED if status in failing else PASSED for status in Status)
    marks = statuses.translate(mark_of_status.ljust(_BYTE_VALUES))
    if length + gap > 1:
        for mark in (PASSED, FAILED):
            marks_of_record = bytes([mark] * length + [SKIPPED] * gap)
            marks = marks.replace(bytes([mark]), marks_of_record)
    return marks


def add_marks(marks: bytearray, first_item: int, new_marks: bytes) -> None:
    """Add marks that start at some item of a piece. Any unmarked items before it were skipped."""
    marks += bytes([SKIPPED]) * (first_item - len(marks))
    marks += new_marks


class Sorter:
    """Sends each record to the stream for its mark, with the titles and comments above it."""

    def __init__(self, streams: Mapping[int, IO[bytes]]) -> None:
        """Take a stream for each mark whose records are wanted."""
        self._streams = streams
        self._sinks: dict[int, Sink] = {}  # opened by the first piece
        self._form: object = None
        # The skipped lines at the end of a piece, which wait to see where the next record goes.
        self._held: list[Any] = []
        self._latest_mark = PASSED

    def add(self, finished: Finished) -> None:
        """Write the records of the next piece."""
        if not self._sinks:
            self._open_sinks(finished.piece)
        if finished.piece.form != self._form:
            name = printable(finished.file.name)
            raise BoardError(f"{name}: --passed and --failed need files of one format and header")

        marks = _with_titles(finished.outcome.marks or b"")
        if marks:
            self._release_held(marks[0])
            self._latest_mark = marks[-1]
        for mark, sink in self._sinks.items():
            sink.write(_selected(finished, _keeping_only(mark, marks)))
        self._hold_the_rest(finished, marked_count=len(marks))

    def finish(self) -> None:
        """Write what is still held, and whatever ends each file."""
        self._release_held(self._latest_mark)
        for sink in self._sinks.values():
            sink.finish()

    def _open_sinks(self, first_piece: Piece) -> None:
        """Open the outputs, in the form that the first piece has."""
        self._form = first_piece.form
        self._sinks = {mark: first_piece.open_sink(stream) for mark, stream in self._streams.items()}

    def _hold_the_rest(self, finished: Finished, marked_count: int) -> None:
        """Hold the lines after a piece's last record, which may be the title of the next piece's first."""
        rest_count = finished.outcome.progress.lines - marked_count
        if rest_count > 0:
            only_the_rest = bytes([_DROP]) * marked_count + bytes([_KEEP]) * rest_count
            self._held.append(_selected(finished, only_the_rest))
        if len(self._held) > 1:  # a whole piece of skipped lines is no title
            self._release_held(self._latest_mark)

    def _release_held(self, mark: int) -> None:
        """Send the held lines where the records with that mark go, if those go anywhere."""
        if mark in self._sinks:
            for lines in self._held:
                self._sinks[mark].write(lines)
        self._held.clear()


def _with_titles(marks: bytes | bytearray) -> bytes:
    """Return the marks up to the last record, with each title or comment marked as the record below it."""

    def all_as_the_last(run: re.Match[bytes]) -> bytes:
        return run[1] * len(run[0])

    up_to_the_last_record = bytes(marks).rstrip(bytes([SKIPPED]))
    return _SKIPPED_THEN_MARK.sub(all_as_the_last, up_to_the_last_record)


def _keeping_only(wanted_mark: int, marks: bytes) -> bytes:
    """Return _KEEP for each item that has the wanted mark, and _DROP for the others."""
    table = bytearray([_DROP]) * _BYTE_VALUES
    table[wanted_mark] = _KEEP
    return marks.translate(table)


def _selected(finished: Finished, wanted: bytes) -> Any:
    """Return the wanted items of a piece, less any text that is no record, title or comment."""
    keep = bytearray(wanted)
    for line in finished.outcome.progress.unjudged:
        if line < len(keep):
            keep[line] = _DROP
    return finished.piece.select(bytes(keep))


@contextmanager
def sorting(
    passed: str | None, failed: str | None, files: Sequence[BoardFile], outputs: Outputs
) -> Iterator[Sorter | None]:
    """Provide a sorter that writes to those two paths, or None if neither is given."""
    paths = {}
    if passed is not None:
        paths[PASSED] = passed
    if failed is not None:
        paths[FAILED] = failed
    for path, file in product(paths.values(), files):
        _require_fitting_suffix(path, file)
    if not paths:
        yield None
        return
    sorter = Sorter({mark: outputs.open(path) for mark, path in paths.items()})
    try:
        yield sorter
    finally:
        sorter.finish()
    outputs.close()


def _require_fitting_suffix(path: str, file: BoardFile) -> None:
    """Raise BoardError if an output's name promises another format than the file's records will have."""
    fitting = ".csv" if file.is_workbook else suffix_of(file.path)
    given = suffix_of(path)
    if fitting != given and {fitting, given} <= _TELLING_SUFFIXES:
        raise BoardError(f"{printable(path)}: records keep their format; give a name that ends in {fitting}")
