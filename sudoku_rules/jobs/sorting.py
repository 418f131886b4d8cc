"""Writes the records that pass to one file and those that fail to another, as the input has them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import product
from typing import IO, Any

from ..errors import BoardError, printable
from ..files.board_file import WORKBOOKS, BoardFile, suffix_of
from ..files.output import replacing
from ..files.pieces import Piece, Sink
from .outcome import FAILED, PASSED, SKIPPED, Outcome

_TELLING_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".npy", ".parquet", *WORKBOOKS}
_LEAD = re.compile(b"%c+(.)" % SKIPPED, re.DOTALL)


class Sorter:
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
            sink.write(piece.select(verdicts.translate(bytes(byte == verdict for byte in range(256)))))
        if outcome.progress.lines > len(verdicts):
            self._held.append(piece.select(bytes(len(verdicts)).ljust(outcome.progress.lines, b"\1")))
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


@contextmanager
def sorting(passed: str | None, failed: str | None, files: Sequence[BoardFile]) -> Iterator[Sorter | None]:
    paths = {verdict: path for verdict, path in ((PASSED, passed), (FAILED, failed)) if path is not None}
    for path, file in product(paths.values(), files):
        own, asked = ".csv" if file.is_workbook else suffix_of(file.path), suffix_of(path)
        if own != asked and {own, asked} <= _TELLING_SUFFIXES:
            raise BoardError(f"{printable(path)}: records keep their format; give a name that ends in {own}")
    with ExitStack() as stack:
        streams = {verdict: stack.enter_context(replacing(path)) for verdict, path in paths.items()}
        sorter = Sorter(streams) if streams else None
        try:
            yield sorter
        finally:
            if sorter:
                sorter.finish()
