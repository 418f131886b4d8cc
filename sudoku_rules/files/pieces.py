"""The pieces into which a file is cut. Each can be read by itself: on any thread, or on another machine.

A piece is made of items, which are counted from 0: the lines of a text, the rows of an array, or JSON values.
A record takes one item or several.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, Any, Protocol

from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.reading import Reading
from ..engine.kernel import KernelEngine
from ..engine.packed import Packed
from ..engine.patterns import Found
from ..report import Status
from .records import Id, Record

# Given the items on which some records start, it returns their ids.
IdsAt = Callable[[Sequence[int]], Sequence[Id]]


@dataclass
class Progress:
    """What reading a piece came to, besides its boards."""

    lines: int = 0  # how many were consumed; the boards of the next piece are numbered from here
    skipped: int = 0  # how many lines were passed over, not counting empty ones
    unjudged: list[int] = field(default_factory=list)  # the skipped lines that are no titles or comments
    leftover: bytes = b""  # the lines of a board that may go on in the next piece
    fault: str | None = None  # why the file cannot be read beyond `lines`
    span: tuple[int, int] = (0, 0)  # the start and the end of the items that the latest record took


@dataclass
class Judged:
    """A run of records that the kernel has read and judged. No record among them is malformed."""

    statuses: bytes
    items: Sequence[int]  # the item on which each record starts
    end: int  # the item after the run
    answers: Packed
    puzzles: Packed | None
    ids_at: IdsAt
    length: int = 1  # how many items each record takes
    gap: int = 0  # how many items are skipped after each record

    def positions(self, wanted: Iterable[Status]) -> Iterator[int]:
        """Return the positions in the run of the records that have one of these statuses."""
        # A regular expression goes through the bytes much faster than a loop would.
        any_wanted_status = b"[%b]" % bytes(wanted)
        return (match.start() for match in re.finditer(any_wanted_status, self.statuses))

    def board(self, notation: Notation, position: int) -> Board:
        """Return the answer of the record at a position in the run, with its line and puzzle but no id."""
        item = self.items[position]
        board = _unpacked(notation, self.answers, position)
        board.line = item + 1
        if self.puzzles:
            board.puzzle = _unpacked(notation, self.puzzles, position)
        return board

    def id_at(self, position: int) -> Id:
        """Return the id of the record at a position in the run. The first call splits the whole piece."""
        return self.ids_at([self.items[position]])[0]


def _unpacked(notation: Notation, boards: Packed, position: int) -> Board:
    codes = boards.codes(position, notation.slot_count)
    return Board(notation, Reading(codes))


class ClueJudge(Protocol):
    """Has the kernel judge boards by the clues that they bring."""

    engine: KernelEngine  # of the rules that need no clue
    clue_names: tuple[str, ...]

    def judge(self, statuses: memoryview, boards: Packed, columns: Mapping[str, Any]) -> None:
        """Amend the engine's verdicts by a column for each clue. MALFORMED leaves a board to Python."""


class Sieve:
    """The kernel's verdicts on a piece.

    A record that the kernel could not read, or may have misread, has the status MALFORMED. That is no
    verdict: such a record is left to Python.
    """

    def __init__(self, notation: Notation, engine: KernelEngine, found: Found) -> None:
        self._slot_count = notation.slot_count
        self._answers = found.answers
        self._puzzles = found.puzzles
        self._items = found.lines  # the item on which each record starts, and then the number of items
        self.item_count = found.lines[-1]
        self._statuses = bytearray(len(found.lines) - 1)
        engine.judge(memoryview(self._statuses), found.answers, found.puzzles)
        engine.leave_dashes(memoryview(self._statuses), found.answers)

    def leave_to_python(self, find_doubtful: Callable[[Sequence[int]], Iterable[int]]) -> None:
        """Take back the verdicts on some records.

        `find_doubtful` is given the item of each record that has a verdict, and returns positions among them.
        """
        # MALFORMED is 0, and testing for truth is faster than comparing with it.
        with_verdicts = [index for index, status in enumerate(self._statuses) if status]
        if not with_verdicts:
            return
        items = [self._items[index] for index in with_verdicts]
        for position in find_doubtful(items):
            self._statuses[with_verdicts[position]] = Status.MALFORMED

    def amend(
        self, judge: ClueJudge, clues_at: Callable[[Sequence[int]], Mapping[str, Sequence[object]]]
    ) -> None:
        """Amend the verdicts by each record's clues. `clues_at` is given the items that have a verdict."""
        with_verdicts = [index for index, status in enumerate(self._statuses) if status]
        columns = clues_at([self._items[index] for index in with_verdicts])
        if len(with_verdicts) < len(self._statuses):
            columns = {
                name: _spread(values, with_verdicts, len(self._statuses)) for name, values in columns.items()
            }
        judge.judge(memoryview(self._statuses), self._answers, columns)

    def leave_to_python_for_words(self, *, has_failures_worded: bool) -> None:
        """Take back the verdicts that may be put into words, which needs the record's own rules.

        Those are the first of a piece, which may be a file's only one, and perhaps every failure.
        """
        if first := re.search(b"[^\0]", self._statuses):
            self._statuses[first.start()] = Status.MALFORMED
        if has_failures_worded:
            self._statuses = self._statuses.replace(bytes([Status.INVALID]), bytes([Status.MALFORMED]))

    def leave_solved_to_python(self, is_doubtful: Callable[[int], object]) -> None:
        """Take back the verdict on each record that is solved, if `is_doubtful` holds for its item."""
        for solved in re.finditer(bytes([Status.SOLVED]), bytes(self._statuses)):
            if is_doubtful(self._items[solved.start()]):
                self._statuses[solved.start()] = Status.MALFORMED

    def run_from(self, item: int, ids_at: IdsAt) -> Judged | None:
        """Return the records from an item up to one that is left to Python, or None if there are none."""
        start = bisect_left(self._items, item)
        if self._items[start] != item:
            return None
        end = self._statuses.find(Status.MALFORMED, start)
        if end < 0:
            end = len(self._statuses)
        if end == start:
            return None
        return Judged(
            statuses=bytes(self._statuses[start:end]),
            items=self._items[start:end],
            end=self._items[end],
            answers=self._answers.part(start, end, self._slot_count),
            puzzles=self._puzzles.part(start, end, self._slot_count) if self._puzzles else None,
            ids_at=ids_at,
        )


def _spread(values: Sequence[object], positions: Sequence[int], length: int) -> list[object]:
    """Return a list of that length with the values at those positions, and None elsewhere."""
    spread: list[object] = [None] * length
    for position, value in zip(positions, values, strict=True):
        spread[position] = value
    return spread


class Sink:
    """Writes what pieces `select`, in their own format."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream

    def write(self, selected: Any) -> None:
        """Write what one piece has selected."""
        self.stream.write(selected)

    def finish(self) -> None:
        """Write whatever ends the file."""


class Piece:
    """A part of a file that can be read by itself. Each format has a subclass."""

    @property
    def form(self) -> object:
        """A value that is equal for the pieces that can go to one sink."""
        return type(self)

    @property
    def is_for_threads(self) -> bool:
        """Whether enough of the work may be the kernel's, which runs without the GIL."""
        return False

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        """Yield the records, and keep `progress` up to date. Lines count from the start of the piece."""
        raise NotImplementedError

    def sift(self, notation: Notation, progress: Progress, engine: KernelEngine) -> Iterator[Record | Judged]:
        """Yield what `records` would, but with as many as possible read and judged by the kernel."""
        return self.records(notation, progress)

    def sift_with_clues(
        self, notation: Notation, progress: Progress, judge: ClueJudge, *, has_failures_worded: bool
    ) -> Iterator[Record | Judged]:
        """Do as `sift` does, for records that bring their clues."""
        return self.records(notation, progress)

    def after(self, leftover: bytes) -> "Piece":
        """Return this piece, with what the one before it left over in front."""
        raise NotImplementedError

    def select(self, keep: bytes) -> Any:
        """Return the items whose byte in `keep` is not 0, in the form that the piece's sink takes."""
        raise NotImplementedError

    def open_sink(self, stream: IO[bytes]) -> Sink:
        """Return a sink that writes a file of this piece's form to the stream."""
        return Sink(stream)
