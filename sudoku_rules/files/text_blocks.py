"""Cuts a text file of any layout into blocks of whole lines, and reads a block."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, compress
from typing import IO, NamedTuple, cast

from .. import limits
from ..boards.notation import Notation
from ..engine import kernel
from ..engine.patterns import Found, PlainLine
from ..errors import BoardError
from .block import LONGEST_PREAMBLE, BlockEnded, Lines, UndecodableLine
from .layout import Layout
from .learning import learn_template
from .open_file import OpenFile, last_line_end
from .pieces import ClueJudge, Judged, Piece, Progress, Sieve, Sink
from .records import Record
from .templates import Learnt
from .watch import Watch

# What the kernel looks for in a block.
KernelPattern = PlainLine | Learnt

# A block that is no larger than this is not worth handing to another thread.
_SMALL_BLOCK_BYTES = 1 << 16
# A block is ended between two grids if there is such a place within this many bytes of its full size.
_TAIL_BYTES = 1 << 16
# A label ends in one of these marks, and a heading that has neither is a word.
_MAY_BE_A_HEADING = re.compile(rb"[:=]|[A-Za-z\x80-\xff]{3}")


@dataclass
class TextBlock(Piece):
    """A piece that is made of whole lines of UTF-8."""

    layout: Layout
    pattern: KernelPattern | None  # None if Python reads every line
    header: bytes  # the lines of title and header, with which the file starts
    encoding: str  # of the file, which its sinks write too
    data: bytes
    is_last: bool
    header_line_count: int = 0  # how many of the header's lines are in this block: all of them, or none

    @property
    def form(self) -> object:
        # The titles above the names of the columns may differ.
        last_header_line = self.header.splitlines()[-1:]
        return type(self.layout), last_header_line

    @property
    def is_for_threads(self) -> bool:
        return self.pattern is not None and len(self.data) > _SMALL_BLOCK_BYTES

    def after(self, leftover: bytes) -> "TextBlock":
        return replace(self, data=leftover + self.data, header_line_count=0)

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        lines = Lines(notation, self.data, is_last=self.is_last)
        # Without a sieve, nothing comes back judged.
        return cast(Iterator[Record], self._read(lines, progress, sieve=None))

    def sift(
        self, notation: Notation, progress: Progress, engine: kernel.KernelEngine
    ) -> Iterator[Record | Judged]:
        lines = Lines(notation, self.data, is_last=self.is_last)
        sieve = None if self.layout.clue_fields else self._sieve(lines, engine)
        return self._read(lines, progress, sieve)

    def sift_with_clues(
        self, notation: Notation, progress: Progress, judge: ClueJudge, *, has_failures_worded: bool
    ) -> Iterator[Record | Judged]:
        lines = Lines(notation, self.data, is_last=self.is_last)
        fields = self.layout.clue_fields
        has_just_those_clues = fields.keys() == set(judge.clue_names) and not self.header_line_count
        sieve = self._sieve(lines, judge.engine) if has_just_those_clues else None

        def clues_at(indexes: Sequence[int]) -> dict[str, Sequence[object]]:
            column_of = self.layout.columns_at(lines, indexes)
            return {name: column_of(field) for name, field in fields.items()}

        if sieve:
            sieve.amend(judge, clues_at)
            sieve.leave_to_python_for_words(has_failures_worded=has_failures_worded)
        return self._read(lines, progress, sieve)

    def _sieve(self, lines: Lines, engine: kernel.KernelEngine) -> Sieve | None:
        """Return the kernel's verdicts on the block, or None if it is all left to Python."""
        notation = lines.notation
        kernel_records = _find_records(lines, self.pattern)
        if kernel_records is None:
            return None
        sieve = Sieve(notation, engine, kernel_records)
        if isinstance(self.pattern, PlainLine) and self.layout.leaves_solved_lines:
            sieve.leave_solved_to_python(lambda index: _MAY_BE_A_HEADING.search(lines.raw[index]))
        watch = self.layout.watch
        if watch and watch.fields:
            sieve.leave_to_python(partial(self._doubtful_positions, lines, watch))
        return sieve

    def _doubtful_positions(self, lines: Lines, watch: Watch, indexes: Sequence[int]) -> Iterator[int]:
        """Return the positions in `indexes` of the lines whose records the watch puts in doubt."""
        first_record = bisect_left(indexes, self.header_line_count)  # a header is no record
        column_of = self.layout.columns_at(lines, indexes[first_record:])
        return (first_record + position for position in watch.doubtful_positions(column_of))

    def _read(self, lines: Lines, progress: Progress, sieve: Sieve | None) -> Iterator[Record | Judged]:
        """Yield the runs that the sieve has judged, and the records that the layout reads between them."""
        # Splitting a block into lines is slow, and is not done at all if the kernel has read every one.
        line_count = sieve.item_count if sieve else len(lines.raw)
        index = self.header_line_count
        progress.skipped = lines.count_filled(0, index) if index else 0
        ids_at = partial(self.layout.ids_at, lines)
        try:
            while index < line_count:
                judged = sieve.run_from(index, ids_at) if sieve else None
                if judged:
                    self._count_lines_of_run(judged, progress)
                    yield judged
                    index = judged.end
                    continue

                next_filled = lines.skip_empty(index)
                if next_filled > index:
                    index = next_filled  # the kernel may have read what starts there
                    continue

                end, record = self.layout.read(lines, index)
                if record is None:
                    self._count_skipped_lines(lines, index, end, progress)
                else:
                    progress.skipped += self.layout.count_borders(lines, index, end)
                    progress.span = index, end
                    yield record
                index = end
        except BlockEnded:
            progress.leftover = b"".join(lines.raw[index:])
        except UndecodableLine as error:
            index = error.index
            progress.fault = error.cause
        progress.lines = index

    def _count_lines_of_run(self, judged: Judged, progress: Progress) -> None:
        """Note how many lines the records of a run take and skip. A plain line is one, and skips none."""
        if isinstance(self.pattern, Learnt):
            judged.length = self.pattern.record_line_count
            judged.gap = self.pattern.gap_line_count
            progress.skipped += self.pattern.skipped_line_count * len(judged.statuses)

    def _count_skipped_lines(self, lines: Lines, start: int, end: int, progress: Progress) -> None:
        if self.layout.is_unjudged(lines, start):
            progress.unjudged += range(start, end)
        progress.skipped += lines.count_filled(start, end)

    @cached_property
    def _raw_lines(self) -> list[bytes]:
        """The block's lines with their ends. They are kept because each output selects from them."""
        return self.data.splitlines(keepends=True)

    def select(self, keep: bytes) -> bytes:
        start = self.header_line_count  # the sink has written the header already
        text = b"".join(compress(self._raw_lines[start:], keep[start:]))
        if text and not text.endswith((b"\n", b"\r")):
            text += b"\n"
        return text

    def open_sink(self, stream: IO[bytes]) -> Sink:
        sink = _TextSink(stream, self.encoding)
        sink.write(self.header)
        return sink


class _TextSink(Sink):
    """Writes lines of UTF-8 in the encoding that their file had."""

    def __init__(self, stream: IO[bytes], encoding: str) -> None:
        super().__init__(stream)
        # An incremental encoder writes a byte order mark only once.
        encoder_class = codecs.getincrementalencoder(encoding)
        self._encoder = encoder_class()

    def write(self, text: bytes) -> None:
        self.stream.write(self._encoder.encode(text.decode()))


def text_blocks(file: OpenFile, layout: Layout, header_line_count: int = 0) -> Iterator[TextBlock]:
    """Yield the blocks of a text. Any header is a block by itself, and the rest are cut to size."""
    header = b"".join(file.head.raw[:header_line_count])
    pattern = _choose_pattern(file.head, layout, header_line_count)
    new_block = partial(TextBlock, layout, pattern, header, file.text_encoding)

    after_header = file.first_bytes[len(header) :]
    if header_line_count:
        is_whole_file = not after_header
        yield new_block(header, is_last=is_whole_file, header_line_count=header_line_count)
        if is_whole_file:
            return

    chunks = chain(_in_chunks(after_header, file.block_bytes), file.chunks)
    between_grids = pattern.between_grids if isinstance(pattern, Learnt) else None
    for block in _whole_lines(chunks, between_grids):
        yield new_block(block.data, is_last=block.is_last)


def _choose_pattern(head: Lines, layout: Layout, header_line_count: int) -> KernelPattern | None:
    """Return what the kernel is to look for in the blocks of a text, or None if it can read none of it."""
    has_kernel = bool(kernel.PATHS)
    if not has_kernel or not head.syntax.kernel_may_split:
        return None
    plain_line = layout.plain_line if head.syntax.alphabet.packs else None
    if plain_line and _is_mostly_plain(head, plain_line, header_line_count):
        return plain_line
    return learn_template(head, layout, header_line_count) or plain_line


def _is_mostly_plain(head: Lines, plain_line: PlainLine, start: int) -> bool:
    """Return whether the kernel finds a board on over half of the first lines from `start`."""
    offsets = _find_plain_lines(head, plain_line).answers.starts  # negative for a line with no board
    first_offsets = offsets[start : start + LONGEST_PREAMBLE]
    board_count = sum(offset >= 0 for offset in first_offsets)
    return 2 * board_count > len(first_offsets)


def _find_records(lines: Lines, pattern: KernelPattern | None) -> Found | None:
    """Return the records that the kernel finds in a block, or None if the whole block is left to Python."""
    if isinstance(pattern, PlainLine):
        return _find_plain_lines(lines, pattern)
    if pattern is None or not lines.is_text:
        return None
    return kernel.match(lines.data, lines.syntax.cell_count, pattern.template)


def _find_plain_lines(lines: Lines, plain_line: PlainLine) -> Found:
    syntax = lines.syntax
    return kernel.find_boards(lines.data, syntax.cell_count, syntax.alphabet.character_table, plain_line)


def _in_chunks(data: bytes, size: int) -> Iterator[bytes]:
    for offset in range(0, len(data), size):
        yield data[offset : offset + size]


class _WholeLines(NamedTuple):
    """The text of one block."""

    data: bytes
    is_last: bool


def _whole_lines(chunks: Iterator[bytes], between_grids: re.Pattern[bytes] | None) -> Iterator[_WholeLines]:
    """Yield the text in blocks that end where a line ends, and between two grids if they can."""
    held_block = b""  # it waits until we know whether it is the last
    remainder = b""  # what has been read beyond it
    for chunk in chunks:
        _require_short_lines(remainder, chunk)
        end = _end_of_block(chunk, between_grids)
        if not end:
            remainder += chunk
            continue
        if held_block:
            yield _WholeLines(held_block, is_last=False)
        held_block = remainder + memoryview(chunk)[:end]  # the view saves a copy
        remainder = chunk[end:]
    yield _WholeLines(held_block + remainder, is_last=True)


def _end_of_block(chunk: bytes, between_grids: re.Pattern[bytes] | None) -> int:
    """Return the offset in a chunk at which a block should end, or 0 if no line ends in it.

    A grid that is cut in two is still read, but the block after it must then be read again.
    """
    if between_grids:
        tail_start = max(0, len(chunk) - _TAIL_BYTES)
        if gap := between_grids.search(chunk, tail_start):
            return gap.end()
    return last_line_end(chunk)


def _require_short_lines(remainder: bytes, chunk: bytes) -> None:
    if len(remainder) + len(chunk) <= limits.LINE_BYTES:
        return
    raw_lines = (remainder + chunk).splitlines()
    if max(map(len, raw_lines)) > limits.LINE_BYTES:
        raise BoardError(f"a line is past the limit of {limits.LINE_BYTES >> 20} MiB")
