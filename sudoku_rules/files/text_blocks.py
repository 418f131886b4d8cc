"""Cuts a text file of any layout into blocks of whole lines, and reads a block."""

import codecs
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, compress, islice, pairwise
from typing import IO, cast

from .. import limits
from ..boards.notation import Notation
from ..engine import kernel
from ..engine.patterns import Found, PlainLine
from ..errors import BoardError
from .block import LONGEST_PREAMBLE, BlockEnded, Lines, UndecodableLine
from .field import Field
from .pieces import Judged, Piece, Progress, Sieve, Sink
from .records import Id, Record
from .source import OpenFile, last_line_end
from .templates import Draft, Irregular, Learnt
from .watch import Watch

# The index of the line after some lines, and their record unless they are skipped.
Read = tuple[int, Record | None]

# A template is that which most of these first records have.
_SAMPLES = 5
_TAIL_BYTES = 1 << 16


class Layout:
    """How the lines of one text format hold records."""

    plain: PlainLine | None = None  # if the layout has such lines
    watch: Watch | None = None  # if it has columns

    def read(self, lines: Lines, at: int) -> Read:
        raise NotImplementedError

    def borders(self, lines: Lines, at: int, end: int) -> int:
        """How many lines were skipped within a board."""
        return 0

    def is_unjudged(self, lines: Lines, at: int) -> bool:
        """Whether a line that was skipped is other text than a title or a comment."""
        return False

    def is_always_skipped(self, lines: Lines, at: int) -> bool:
        """Whether a line between two records is a title or a comment whatever follows it."""
        return True

    def ids_at(self, lines: Lines, indexes: Sequence[int]) -> Sequence[Id]:
        """Those of the records that the kernel has read on these lines."""
        return [None] * len(indexes)

    def columns_at(self, lines: Lines, indexes: Sequence[int]) -> Callable[[Field], Sequence[object]]:
        """Return what gives a column of the records that the kernel has read on these lines."""
        raise NotImplementedError

    def trace(self, draft: Draft, lines: Lines, at: int, end: int) -> None:
        """Describe the lines of a sound record, so that the kernel can read others like it."""
        raise Irregular


@dataclass
class TextBlock(Piece):
    """Whole lines of UTF-8."""

    layout: Layout
    pattern: PlainLine | Learnt | None  # what the kernel looks for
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
        return self.pattern is not None and len(self.data) > 1 << 16

    def after(self, leftover: bytes) -> "TextBlock":
        return replace(self, data=leftover + self.data, preamble=0)

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        return cast(Iterator[Record], self._read(Lines(notation, self.data, self.is_last), progress, None))

    def sift(
        self, notation: Notation, progress: Progress, engine: kernel.KernelEngine
    ) -> Iterator[Record | Judged]:
        lines = Lines(notation, self.data, self.is_last)
        found = _find(lines, self.pattern)
        sieve = found and Sieve(notation, engine, found)
        if sieve and self.layout.watch and self.layout.watch.fields:
            sieve.leave(partial(self._doubtful, lines, self.layout.watch))
        return self._read(lines, progress, sieve)

    def _doubtful(self, lines: Lines, watch: Watch, indexes: Sequence[int]) -> Iterator[int]:
        first = bisect_left(indexes, self.preamble)  # a header is no record
        columns = self.layout.columns_at(lines, indexes[first:])
        return (first + position for position in watch.doubtful(columns))

    def _read(self, lines: Lines, progress: Progress, sieve: Sieve | None) -> Iterator[Record | Judged]:
        count = sieve.found.lines[-1] if sieve else len(lines.raw)
        at, ids_at = self.preamble, partial(self.layout.ids_at, lines)
        progress.skipped = lines.count_filled(0, at) if at else 0
        try:
            while at < count:
                judged, end = sieve.run_from(at, ids_at) if sieve else (None, at)
                if judged:
                    if isinstance(self.pattern, Learnt):
                        judged.length, judged.gap = self.pattern.own, self.pattern.gap
                        progress.skipped += self.pattern.skipped * len(judged.statuses)
                    yield judged
                elif (end := lines.skip_empty(at)) == at:
                    end, record = self.layout.read(lines, at)
                    if record is None:
                        if self.layout.is_unjudged(lines, at):
                            progress.unjudged += range(at, end)
                        progress.skipped += lines.count_filled(at, end)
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


def _find(lines: Lines, pattern: PlainLine | Learnt | None) -> Found | None:
    syntax = lines.syntax
    if isinstance(pattern, PlainLine):
        return kernel.find_boards(lines.data, syntax.cells, syntax.alphabet.character_table, pattern)
    return kernel.match(lines.data, syntax.cells, pattern.template) if pattern and lines.is_text else None


def _choose_pattern(head: Lines, layout: Layout, preamble: int) -> PlainLine | Learnt | None:
    if not kernel.PATHS or not head.syntax.is_regular:
        return None
    plain = layout.plain if head.syntax.alphabet.packs else None
    if found := _find(head, plain):
        starts = found.answers.starts[preamble : preamble + LONGEST_PREAMBLE]
        if 2 * sum(start >= 0 for start in starts) >= len(starts):
            return plain
    votes: Counter[Learnt] = Counter()
    with suppress(UndecodableLine):
        for (at, end, record), (following, *_) in islice(pairwise(_spans(head, layout, preamble)), _SAMPLES):
            if not all(layout.is_always_skipped(head, index) for index in range(end, following)):
                continue
            with suppress(Irregular):
                layout.trace(draft := Draft(head, record), head, at, end)
                votes[draft.finish(at, end, following, layout.borders(head, at, end))] += 1
    return votes.most_common(1)[0][0] if votes else plain


def _spans(head: Lines, layout: Layout, at: int) -> Iterator[tuple[int, int, Record]]:
    """The first line of each record, and the line after it. The search gives up at a long gap."""
    expected = at
    while (at := head.skip_empty(at)) < min(len(head.raw), expected + LONGEST_PREAMBLE):
        end, record = layout.read(head, at)
        if record:
            yield at, end, record
            expected = end
        at = end


def text_blocks(source: OpenFile, layout: Layout, preamble: int = 0) -> Iterator[TextBlock]:
    """The first block holds the header whole, and the rest are cut to size."""
    first, size = source.first, source.block_bytes
    header, encoding = b"".join(source.head.raw[:preamble]), source.text_encoding
    pattern = _choose_pattern(source.head, layout, preamble)
    top = len(header)
    if preamble and len(first) > top:
        yield TextBlock(layout, pattern, header, False, header, encoding, preamble)
        first, preamble = first[top:], 0
    again = (first[at : at + size] for at in range(0, len(first), size))
    gap = pattern.between if isinstance(pattern, Learnt) else None
    for data, is_last in _whole_lines(chain([first] if preamble else again, source.chunks), gap):
        yield TextBlock(layout, pattern, data, is_last, header, encoding, preamble)
        preamble = 0


def _whole_lines(chunks: Iterator[bytes], gap: re.Pattern[bytes] | None) -> Iterator[tuple[bytes, bool]]:
    """Blocks that end where a line ends, and after a gap if they can, each with whether it is the last."""
    ready, rest = b"", b""
    for chunk in chunks:
        late = gap and gap.search(chunk, max(0, len(chunk) - _TAIL_BYTES))
        end = late.end() if late else last_line_end(chunk)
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
