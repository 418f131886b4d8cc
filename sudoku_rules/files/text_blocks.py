"""Cuts a text file of any layout into blocks of whole lines, and reads a block."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, compress
from typing import IO

from .. import limits
from ..boards.notation import Notation
from ..engine import kernel
from ..engine.packed import Packed
from ..engine.python import PythonEngine
from ..errors import BoardError
from .block import BlockEnded, Lines, UndecodableLine
from .pieces import Piece, Progress, Sieve, Sink
from .records import Record
from .source import Source, last_line_end

# The index of the line after some lines, and their record unless they are skipped.
Read = tuple[int, Record | None]


class Layout:
    """How the lines of one text format hold records."""

    # The arguments of kernel.find_boards that describe a plain line, if the layout has such lines.
    plain: tuple[str, int, int, int] | None = None

    def read(self, lines: Lines, at: int) -> Read:
        raise NotImplementedError

    def borders(self, lines: Lines, at: int, end: int) -> int:
        """How many lines were skipped within a board."""
        return 0


@dataclass
class TextBlock(Piece):
    """Whole lines of UTF-8."""

    layout: Layout
    data: bytes
    is_last: bool
    header: bytes  # the lines of title and header, with which the file starts
    encoding: str
    preamble: int = 0  # how many of those lines are in this block

    @property
    def form(self) -> object:
        return type(self.layout), self.header.splitlines()[-1:]

    @property
    def is_for_threads(self) -> bool:
        return self.layout.plain is not None and len(self.data) > 1 << 16

    def after(self, leftover: bytes) -> "TextBlock":
        return replace(self, data=leftover + self.data, preamble=0)

    def records(self, notation: Notation, progress: Progress, sieve: Sieve | None = None) -> Iterator[Record]:
        lines = Lines(notation, self.data, self.is_last)
        statuses, has_puzzles = self._judge_plain_lines(lines, sieve.engine) if sieve else (None, False)
        count = len(lines.raw if statuses is None else statuses)
        at = self.preamble
        progress.skipped = sum(bool(raw.strip()) for raw in lines.raw[:at]) if at else 0
        try:
            while at < count:
                if sieve and statuses and (at := sieve.pass_over(statuses, at, has_puzzles)) == count:
                    break
                if (filled := lines.skip_empty(at)) > at:
                    at = filled
                    continue
                end, record = self.layout.read(lines, at)
                if record is None:
                    progress.skipped += sum(bool(raw.strip()) for raw in lines.raw[at:end])
                else:
                    progress.skipped += self.layout.borders(lines, at, end)
                    progress.span = at, end
                    yield record
                at = end
        except BlockEnded:
            progress.leftover = b"".join(lines.raw[at:])
        except UndecodableLine as error:
            at, progress.fault = error.args
        progress.lines = at

    def _judge_plain_lines(self, lines: Lines, engine: PythonEngine) -> tuple[bytearray | None, bool]:
        """A status for each line, which is MALFORMED wherever Python must read it."""
        if not (isinstance(engine, kernel.KernelEngine) and self.layout.plain and lines.syntax.is_plain):
            return None, False
        answers, puzzles = kernel.find_boards(self.data, lines.syntax.cells, *self.layout.plain)
        table, statuses = lines.syntax.alphabet.character_table, bytearray(len(answers))
        clues = None if puzzles is None else Packed(self.data, table, puzzles)
        engine.judge(memoryview(statuses), Packed(self.data, table, answers), clues)
        if clues is None:
            engine.leave_doubtful(
                memoryview(statuses), Packed(self.data, table, answers), lines.notation.most_doubtful_zeros
            )
        return statuses, clues is not None

    def select(self, keep: bytes) -> bytes:
        text = b"".join(compress(self.data.splitlines(keepends=True)[self.preamble :], keep[self.preamble :]))
        return text if not text or text.endswith((b"\n", b"\r")) else text + b"\n"

    def open_sink(self, stream: IO[bytes]) -> Sink:
        sink = _Text(stream, self.encoding)
        sink.write(self.header)
        return sink


class _Text(Sink):
    def __init__(self, stream: IO[bytes], encoding: str) -> None:
        super().__init__(stream)
        self.encode = codecs.getincrementalencoder(encoding)().encode

    def write(self, text: bytes) -> None:
        self.stream.write(self.encode(text.decode()))


def text_blocks(source: Source, layout: Layout, preamble: int = 0) -> Iterator[TextBlock]:
    """The first block holds the header whole, and the rest are cut to size."""
    first, size = source.first, source.block_bytes
    header, encoding = b"".join(source.head.raw[:preamble]), source.text_encoding
    top = len(header)
    if preamble and len(first) > top:
        yield TextBlock(layout, header, False, header, encoding, preamble)
        first, preamble = first[top:], 0
    again = (first[at : at + size] for at in range(0, len(first), size))
    for data, is_last in _whole_lines(chain([first] if preamble else again, source.chunks)):
        yield TextBlock(layout, data, is_last, header, encoding, preamble)
        preamble = 0


def _whole_lines(chunks: Iterator[bytes]) -> Iterator[tuple[bytes, bool]]:
    """Blocks that end where a line ends, each with whether it is the last."""
    ready, rest = b"", b""
    for chunk in chunks:
        end = last_line_end(chunk)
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
