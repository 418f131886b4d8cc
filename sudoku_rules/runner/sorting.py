"""Writes the records that pass to one file and those that fail to another, as the input has them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from typing import IO, Any

from ..errors import BoardError, printable
from ..files.board_file import WORKBOOKS, BoardFile, suffix_of
from ..files.output import Outputs
from ..files.pieces import Sink
from ..report import Status
from .running import Finished

# The mark of an item of a piece: a line, a row or a value. Marks are bytes, as there may be millions.
SKIPPED, PASSED, FAILED = range(3)

_TELLING_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".npy", ".parquet", *WORKBOOKS}
_SKIPPED_THEN_MARK = re.compile(b"%c+(.)" % SKIPPED, re.DOTALL)
_BYTE_VALUES = 256


def add_marks(
    marks: bytearray, first_item: int, statuses: bytes, failing: Collection[Status], length: int, gap: int = 0
) -> None:
    """Mark the items of a run of records. Each has `length` items, and then a `gap` of skipped ones."""
    mark_of_status = bytes(FAILED if status in failing else PASSED for status in Status)
    run = statuses.translate(mark_of_status.ljust(_BYTE_VALUES))
    if length + gap > 1:
        for mark in (PASSED, FAILED):
            run = run.replace(bytes([mark]), bytes([mark] * length + [SKIPPED] * gap))
    marks += bytes([SKIPPED]) * (first_item - len(marks))
    marks += run


class Sorter:
    """Sends each record to the stream for its mark, with the titles and comments above it."""

    def __init__(self, streams: Mapping[int, IO[bytes]]) -> None:
        self._streams = streams
        self._sinks: dict[int, Sink] = {}
        self._form: object = None
        self._held: list[Any] = []  # skipped lines, which wait to see where the next record goes
        self._latest_mark = PASSED

    def add(self, finished: Finished) -> None:
        self._require_one_form(finished)
        marks = _with_titles(finished.outcome.marks or b"")
        if marks:
            self._release_held(marks[0])
            self._latest_mark = marks[-1]
        for mark, sink in self._sinks.items():
            is_that_mark = bytes(byte == mark for byte in range(_BYTE_VALUES))
            sink.write(_selected(finished, marks.translate(is_that_mark)))

        item_count = finished.outcome.progress.lines
        if item_count > len(marks):
            after_the_last_record = bytes(len(marks)).ljust(item_count, b"\1")
            self._held.append(_selected(finished, after_the_last_record))
        if len(self._held) > 1:  # a whole piece of them belongs to no record
            self._release_held(self._latest_mark)

    def finish(self) -> None:
        self._release_held(self._latest_mark)
        for sink in self._sinks.values():
            sink.finish()

    def _require_one_form(self, finished: Finished) -> None:
        """The first piece decides the form of the outputs."""
        piece = finished.piece
        if not self._sinks:
            self._form = piece.form
            self._sinks = {mark: piece.open_sink(stream) for mark, stream in self._streams.items()}
        if piece.form != self._form:
            name = printable(finished.file.name)
            raise BoardError(f"{name}: --passed and --failed need files of one format and header")

    def _release_held(self, mark: int) -> None:
        if mark in self._sinks:
            for lines in self._held:
                self._sinks[mark].write(lines)
        self._held.clear()


def _with_titles(marks: bytes | bytearray) -> bytes:
    """Return the marks up to the last record, with each title or comment marked as the record below it."""
    up_to_the_last = bytes(marks).rstrip(bytes([SKIPPED]))
    return _SKIPPED_THEN_MARK.sub(lambda match: match[1] * len(match[0]), up_to_the_last)


def _selected(finished: Finished, wanted: bytes) -> Any:
    """Return the wanted items of a piece, less any text that is no record, title or comment."""
    keep = bytearray(wanted)
    for line in finished.outcome.progress.unjudged:
        if line < len(keep):
            keep[line] = 0
    return finished.piece.select(bytes(keep))


@contextmanager
def sorting(
    passed: str | None, failed: str | None, files: Sequence[BoardFile], outputs: Outputs
) -> Iterator[Sorter | None]:
    """Provide a sorter that writes to those two paths, or None if neither is given."""
    paths = {mark: path for mark, path in ((PASSED, passed), (FAILED, failed)) if path is not None}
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
    fitting = ".csv" if file.is_workbook else suffix_of(file.path)
    given = suffix_of(path)
    if fitting != given and {fitting, given} <= _TELLING_SUFFIXES:
        raise BoardError(f"{printable(path)}: records keep their format; give a name that ends in {fitting}")
