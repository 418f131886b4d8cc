"""Cuts a text file of any layout into blocks of whole lines, and reads a block."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from .. import limits
from ..boards.notation import Notation
from ..engine import kernel
from ..engine.packed import Packed
from ..engine.python import PythonEngine
from ..errors import BoardError
from .block import NOT_UTF_8, BlockEnded, Lines, UndecodableLine
from .pieces import Piece, Progress, Sieve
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
    preamble: int = 0  # lines of title and header

    @property
    def is_for_threads(self) -> bool:
        return self.layout.plain is not None and len(self.data) > 1 << 16

    def after(self, leftover: bytes) -> "TextBlock":
        return TextBlock(self.layout, leftover + self.data, self.is_last)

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
                end, record = self.layout.read(lines, at)
                if record is None:
                    progress.skipped += sum(bool(raw.strip()) for raw in lines.raw[at:end])
                else:
                    progress.skipped += self.layout.borders(lines, at, end)
                    yield record
                at = end
        except BlockEnded:
            progress.leftover = b"".join(lines.raw[at:])
        except UndecodableLine as error:
            at = error.args[0]
            progress.fault = NOT_UTF_8
        progress.lines = at

    def _judge_plain_lines(self, lines: Lines, engine: PythonEngine) -> tuple[bytearray | None, bool]:
        """A status for each line, which is MALFORMED wherever Python must read it."""
        if not (isinstance(engine, kernel.KernelEngine) and self.layout.plain and lines.syntax.is_plain):
            return None, False
        answers, puzzles = kernel.find_boards(self.data, lines.syntax.cells, *self.layout.plain)
        table, statuses = lines.syntax.alphabet.character_table, bytearray(len(answers))
        clues = None if puzzles is None else Packed(self.data, table, puzzles)
        engine.judge(memoryview(statuses), Packed(self.data, table, answers), clues)
        return statuses, clues is not None


def text_blocks(source: Source, layout: Layout, preamble: int = 0) -> Iterator[TextBlock]:
    """The first block holds the header whole, and the rest are cut to size."""
    first, size = source.first, source.block_bytes
    top = len(b"".join(source.head.raw[:preamble]))
    if preamble and len(first) > top:
        yield TextBlock(layout, first[:top], False, preamble)
        first, preamble = first[top:], 0
    again = (first[at : at + size] for at in range(0, len(first), size))
    for data, is_last in _whole_lines(chain([first] if preamble else again, source.chunks)):
        yield TextBlock(layout, data, is_last, preamble)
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
