"""The pieces into which a file is cut. Each can be read by itself: on any thread, or on another machine."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO, Any

from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.reading import Reading
from ..engine.kernel import KernelEngine
from ..engine.packed import Packed
from ..engine.patterns import Found
from ..report import Status
from .records import Id, Record


@dataclass
class Progress:
    """What reading a piece came to, besides its boards."""

    lines: int = 0  # consumed; the boards of the next piece are numbered from here
    skipped: int = 0
    unjudged: list[int] = field(default_factory=list)  # the skipped lines that are no titles or comments
    leftover: bytes = b""  # the lines of a board that may go on in the next piece
    fault: str | None = None  # why the file cannot be read beyond `lines`
    span: tuple[int, int] = (0, 0)  # the items of the piece (lines, rows, values) that the latest record took


@dataclass
class Judged:
    """Records in a row that the kernel has read and judged. None is malformed."""

    statuses: bytes
    items: Sequence[int]  # the line or row of the piece, from 0, on which each starts
    answers: Packed
    puzzles: Packed | None
    ids_at: Callable[[Sequence[int]], Sequence[Id]]  # those of the records on some items
    length: int = 1  # how many items each takes
    gap: int = 0  # how many are skipped after each

    def positions(self, wanted: Iterable[Status]) -> Iterator[int]:
        return (found.start() for found in re.finditer(b"[%b]" % bytes(wanted), self.statuses))

    def board(self, notation: Notation, index: int) -> Board:
        board = Board(notation, Reading(self.answers.codes(index, notation.slot_count)))
        board.line, (board.id,) = self.items[index] + 1, self.ids_at([self.items[index]])
        if self.puzzles:
            board.puzzle = Board(notation, Reading(self.puzzles.codes(index, notation.slot_count)))
        return board


class Sieve:
    """The kernel's verdicts on a piece. What it could not read, or may have misread, is left to Python."""

    def __init__(self, notation: Notation, engine: KernelEngine, found: Found) -> None:
        self.slots, self.found = notation.slot_count, found
        self.statuses = bytearray(len(found.lines) - 1)
        engine.judge(memoryview(self.statuses), found.answers, found.puzzles)
        engine.leave_dashes(memoryview(self.statuses), found.answers)

    def leave(self, doubtful: Callable[[Sequence[int]], Iterable[int]]) -> None:
        """Leave more records to Python. Of the items that were read, `doubtful` gives their positions."""
        read = [index for index, status in enumerate(self.statuses) if status]
        if read:
            for position in doubtful([self.found.lines[index] for index in read]):
                self.statuses[read[position]] = Status.MALFORMED

    def run_from(
        self, item: int, ids_at: Callable[[Sequence[int]], Sequence[Id]]
    ) -> tuple[Judged | None, int]:
        """The records from that item up to one that is left to Python, and the item after them."""
        items, answers, puzzles = self.found
        start = bisect_left(items, item)
        stop = self.statuses.find(Status.MALFORMED, start) % (len(self.statuses) + 1)
        if items[start] != item or stop == start:
            return None, item
        boards = answers.part(start, stop, self.slots), puzzles and puzzles.part(start, stop, self.slots)
        return Judged(bytes(self.statuses[start:stop]), items[start:stop], *boards, ids_at), items[stop]


class Sink:
    """Writes what pieces `select`, in their own format."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream

    def write(self, selected: Any) -> None:
        self.stream.write(selected)

    def finish(self) -> None:
        """Write whatever ends the file."""


class Piece:
    @property
    def form(self) -> object:
        """Pieces can go to one sink if this is equal."""
        return type(self)

    @property
    def is_for_threads(self) -> bool:
        """Whether enough of the work may be the kernel's, which runs without the GIL."""
        return False

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        """Lines are counted from the start of the piece."""
        raise NotImplementedError

    def sift(self, notation: Notation, progress: Progress, engine: KernelEngine) -> Iterator[Record | Judged]:
        """The same records, with as many as possible read and judged by the kernel."""
        return self.records(notation, progress)

    def after(self, leftover: bytes) -> "Piece":
        """This piece, with what the one before it left over in front."""
        raise NotImplementedError

    def select(self, keep: bytes) -> Any:
        """Those of its items for which `keep` is not 0, for its sink."""
        raise NotImplementedError

    def open_sink(self, stream: IO[bytes]) -> Sink:
        return Sink(stream)
