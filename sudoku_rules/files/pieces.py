"""The pieces into which a file is cut. Each can be read by itself: on any thread, or on another machine."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import IO, Any

from ..boards.notation import Notation
from ..engine.python import PythonEngine
from ..errors import BoardError
from ..report import Status
from .records import Record


@dataclass
class Progress:
    """What reading a piece came to, besides its boards."""

    lines: int = 0  # consumed; the boards of the next piece are numbered from here
    skipped: int = 0
    leftover: bytes = b""  # the lines of a board that may go on in the next piece
    fault: str | None = None  # why the file cannot be read beyond `lines`
    span: tuple[int, int] = (0, 0)  # the items of the piece (lines, rows, values) that the latest record took


@dataclass
class Sieve:
    """Counts the boards for which the kernel's verdict is enough, so that only the others reach Python."""

    engine: PythonEngine
    # Which statuses are wanted in Python just now, for boards with a puzzle or without.
    wanted: Callable[[bool], Collection[Status]]
    counts: Counter[tuple[Status, bool]] = field(default_factory=Counter)
    # Is told the position and the statuses of each stretch that is counted.
    on_counted: Callable[[int, bytes | bytearray, bool], None] | None = None

    def pass_over(self, statuses: bytes | bytearray, at: int, has_puzzles: bool) -> int:
        """Count the boards from `at` up to the next that is wanted, and return its position."""
        found = _finder((Status.MALFORMED, *self.wanted(has_puzzles))).search(statuses, at)
        stop = found.start() if found else len(statuses)
        if stop > at:
            for status in Status:
                self.counts[status, has_puzzles] += statuses.count(status, at, stop)
            if self.on_counted:
                self.on_counted(at, statuses[at:stop], has_puzzles)
        return stop


@cache
def _finder(statuses: tuple[Status, ...]) -> re.Pattern[bytes]:
    return re.compile(b"[%s]" % bytes(statuses))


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

    def records(self, notation: Notation, progress: Progress, sieve: Sieve | None = None) -> Iterator[Record]:
        """Lines are counted from the start of the piece."""
        raise NotImplementedError

    def after(self, leftover: bytes) -> "Piece":
        """This piece, with what the one before it left over in front."""
        raise NotImplementedError

    def select(self, keep: bytes) -> Any:
        """Those of its items for which `keep` is not 0, for its sink."""
        raise BoardError("--passed and --failed cannot write this kind of file")

    def open_sink(self, stream: IO[bytes]) -> Sink:
        return Sink(stream)
