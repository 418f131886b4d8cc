"""The pieces into which a file is cut. Each can be read by itself: on any thread, or on another machine."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ..engine import kernel
from ..engine.packed import Packed
from ..engine.python import PythonEngine
from ..report import Status
from .block import BlockEnded, Lines, UndecodableLine
from .board import Board
from .columns import Columns
from .layouts import Layout
from .notation import Misfit, Notation
from .records import read_record
from .values import make_board, try_value


@dataclass
class Progress:
    """What reading a piece came to, besides its boards."""

    lines: int = 0  # consumed; the boards of the next piece are numbered from here
    skipped: int = 0
    leftover: bytes = b""  # the lines of a board that may go on in the next piece
    fault: str | None = None  # why the file cannot be read beyond `lines`


@dataclass
class Sieve:
    """Counts the boards for which the kernel's verdict is enough, so that only the others reach Python."""

    engine: PythonEngine
    # Which statuses are wanted in Python just now, for boards with a puzzle or without.
    wanted: Callable[[bool], Collection[Status]]
    counts: Counter[tuple[Status, bool]] = field(default_factory=Counter)

    def pass_over(self, statuses: bytes | bytearray, at: int, has_puzzles: bool) -> int:
        """Count the boards from `at` up to the next that is wanted, and return its position."""
        found = _finder((Status.MALFORMED, *self.wanted(has_puzzles))).search(statuses, at)
        stop = found.start() if found else len(statuses)
        if stop > at:
            for status in Status:
                self.counts[status, has_puzzles] += statuses.count(status, at, stop)
        return stop


@cache
def _finder(statuses: tuple[Status, ...]) -> re.Pattern[bytes]:
    return re.compile(b"[%s]" % bytes(statuses))


class Piece:
    @property
    def is_for_threads(self) -> bool:
        """Whether enough of the work may be the kernel's, which runs without the GIL."""
        return False

    def boards(self, notation: Notation, progress: Progress, sieve: Sieve | None = None) -> Iterator[Board]:
        """Yield the boards, with lines counted from the start of the piece."""
        raise NotImplementedError

    def after(self, leftover: bytes) -> "Piece":
        """This piece, with what the one before it left over in front."""
        raise NotImplementedError


def _numbered(
    notation: Notation, line: int, answer: bytes | Misfit, puzzle: bytes | Misfit | None = None
) -> Board:
    board = make_board(notation, answer, puzzle)
    board.line = line
    return board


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

    def boards(self, notation: Notation, progress: Progress, sieve: Sieve | None = None) -> Iterator[Board]:
        lines = Lines(notation, self.data, self.is_last)
        statuses, has_puzzles = self._judge_plain_lines(notation, sieve.engine) if sieve else (None, False)
        count = len(lines.raw if statuses is None else statuses)
        at = self.preamble
        progress.skipped = sum(bool(raw.strip()) for raw in lines.raw[:at]) if at else 0
        try:
            while at < count:
                if sieve and statuses and (at := sieve.pass_over(statuses, at, has_puzzles)) == count:
                    break
                end, answer, puzzle = self.layout.read(lines, at)
                if answer is None:
                    progress.skipped += sum(bool(raw.strip()) for raw in lines.raw[at:end])
                else:
                    progress.skipped += self.layout.borders(lines, at, end)
                    yield _numbered(notation, at + 1, answer, puzzle)
                at = end
        except BlockEnded:
            progress.leftover = b"".join(lines.raw[at:])
        except UndecodableLine as error:
            at = error.args[0]
            progress.fault = NOT_UTF_8
        progress.lines = at

    def _judge_plain_lines(self, notation: Notation, engine: PythonEngine) -> tuple[bytearray | None, bool]:
        """A status for each line, which is MALFORMED wherever Python must read it."""
        if not (
            isinstance(engine, kernel.KernelEngine) and self.layout.plain and notation.line_reader.is_plain
        ):
            return None, False
        answers, puzzles = kernel.find_boards(self.data, notation.cells, *self.layout.plain)
        table, statuses = notation.alphabet.character_table, bytearray(len(answers))
        clues = None if puzzles is None else Packed(self.data, table, puzzles)
        engine.judge(memoryview(statuses), Packed(self.data, table, answers), clues)
        return statuses, clues is not None


NOT_UTF_8 = "the file is not UTF-8 text; name its encoding, such as --encoding cp1252"


@dataclass
class JsonValues(Piece):
    """Values of a JSON file, each with its line in that file."""

    values: Sequence[tuple[int, object]]
    columns: Columns
    keys: Sequence[str]

    def boards(self, notation: Notation, progress: Progress, sieve: Sieve | None = None) -> Iterator[Board]:
        for line, value in self.values:
            yield _numbered(notation, line, *read_record(notation, value, self.columns, self.keys))


@dataclass
class ArrayRows(Piece):
    """Rows of a NumPy array or of Arrow columns. A board's line is its row."""

    answers: Any
    puzzles: Any = None

    @property
    def is_for_threads(self) -> bool:
        return True

    def boards(self, notation: Notation, progress: Progress, sieve: Sieve | None = None) -> Iterator[Board]:
        from .batches import judge_chunk

        columns = [self.answers] if self.puzzles is None else [self.answers, self.puzzles]
        statuses = judge_chunk(notation, sieve.engine, self.answers, self.puzzles).tobytes() if sieve else b""
        at, progress.lines = 0, len(self.answers)
        while (at := sieve.pass_over(statuses, at, len(columns) == 2) if sieve else at) < progress.lines:
            yield _numbered(notation, at + 1, *(try_value(notation, column[at]) for column in columns))
            at += 1
