"""Writes the records that pass to one file and those that fail to another, as the input has them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from typing import IO, Any

from ..errors import BoardError, printable
from ..files.board_file import WORKBOOKS, BoardFile, suffix_of
from ..files.output import Outputs
from ..files.pieces import Piece, Sink
from .outcome import FAILED, PASSED, SKIPPED, Outcome

_TELLING_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".npy", ".parquet", *WORKBOOKS}
_LEAD = re.compile(b"%c+(.)" % SKIPPED, re.DOTALL)


class Sorter:
    """Sends each record to the stream for its verdict, with the titles and comments above it."""

    def __init__(self, streams: Mapping[int, IO[bytes]]) -> None:
        self._streams = streams
        self._sinks: dict[int, Sink] = {}
        self._form: object = None
        self._held: list[Any] = []  # skipped lines, which wait to see where the next record goes
        self._latest = PASSED

    def add(self, file: BoardFile, piece: Piece, outcome: Outcome) -> None:
        if not self._sinks:
            self._form = piece.form
            self._sinks = {verdict: piece.open_sink(stream) for verdict, stream in self._streams.items()}
        if piece.form != self._form:
            raise BoardError(
                f"{printable(file.name)}: --passed and --failed need files of one format and header"
            )
        # A title or a comment goes with the record below it.
        used = bytes(outcome.verdicts).rstrip(bytes([SKIPPED]))
        verdicts = _LEAD.sub(lambda lead: lead[1] * len(lead[0]), used)
        if verdicts:
            self._release(verdicts[0])
            self._latest = verdicts[-1]
        for verdict, sink in self._sinks.items():
            sink.write(
                _selected(piece, outcome, verdicts.translate(bytes(byte == verdict for byte in range(256))))
            )
        if outcome.progress.lines > len(verdicts):
            after_the_last = bytes(len(verdicts)).ljust(outcome.progress.lines, b"\1")
            self._held.append(_selected(piece, outcome, after_the_last))
        if len(self._held) > 1:  # a whole piece of them belongs to no record
            self._release(self._latest)

    def finish(self) -> None:
        self._release(self._latest)
        for sink in self._sinks.values():
            sink.finish()

    def _release(self, verdict: int) -> None:
        for lines in self._held if verdict in self._sinks else ():
            self._sinks[verdict].write(lines)
        self._held.clear()


def _selected(piece: Piece, outcome: Outcome, wanted: bytes) -> Any:
    """The wanted items of a piece, less any text that is no record, title or comment."""
    keep = bytearray(wanted)
    for line in outcome.progress.unjudged:
        if line < len(keep):
            keep[line] = 0
    return piece.select(bytes(keep))


@contextmanager
def sorting(
    passed: str | None, failed: str | None, files: Sequence[BoardFile], outputs: Outputs
) -> Iterator[Sorter | None]:
    paths = {verdict: path for verdict, path in ((PASSED, passed), (FAILED, failed)) if path is not None}
    for path, file in product(paths.values(), files):
        own, asked = ".csv" if file.is_workbook else suffix_of(file.path), suffix_of(path)
        if own != asked and {own, asked} <= _TELLING_SUFFIXES:
            raise BoardError(f"{printable(path)}: records keep their format; give a name that ends in {own}")
    if not paths:
        yield None
        return
    sorter = Sorter({verdict: outputs.open(path) for verdict, path in paths.items()})
    try:
        yield sorter
    finally:
        sorter.finish()
    outputs.close()
