"""Runs a task on each piece of some files, and yields the outcomes in order."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, tee
from typing import NamedTuple

from .. import advice
from ..errors import SudokuRulesError
from ..files.board_file import BoardFile
from ..files.pieces import Piece
from .task import Outcome
from .workers import Pending, Work, Workers

# Returns the work to do on the next piece of a file.
NextTask = Callable[[BoardFile], Work]


class Finished(NamedTuple):
    """A piece that is done."""

    file: BoardFile
    lines_before: int  # how many lines of its file come before it
    piece: Piece
    outcome: Outcome


def run_on_files(next_task: NextTask, files: Iterable[BoardFile], workers: Workers) -> Iterator[Finished]:
    """Yield each piece as it is finished, in order. At the end, raise BoardError if a file had no board."""
    board_counts: Counter[str] = Counter()
    skipped_line_counts: Counter[str] = Counter()
    files, files_again = tee(files)  # each is asked for only when its turn comes
    for finished in run_on_pieces(next_task, files, workers):
        name = finished.file.name
        board_counts[name] += finished.outcome.tally.counts.total()
        skipped_line_counts[name] += finished.outcome.progress.skipped
        yield finished
    for file in files_again:
        if board_counts[file.name] == 0:
            raise file.doubt_for_no_board(skipped_line_counts[file.name]).refusal()


def run_on_pieces(next_task: NextTask, files: Iterable[BoardFile], workers: Workers) -> Iterator[Finished]:
    """Yield each piece as it is finished, in order. `next_task` is asked for each, as it is started."""
    queue = _Queue(next_task, files, workers)
    current_file = None
    lines_before = 0
    leftover = b""  # the lines at the end of the latest piece, of a board that may go on
    while started := queue.take(leftover):
        if started.file is not current_file:
            current_file = started.file
            lines_before = 0
        outcome = started.wait()
        yield Finished(started.file, lines_before, started.piece, outcome)

        lines_before += outcome.progress.lines
        leftover = outcome.progress.leftover
        started.file.raise_fault(outcome.progress, lines_before)


class _Cut(NamedTuple):
    """A piece that has been cut from its file, and has not been started."""

    file: BoardFile
    piece: Piece


class _Started(NamedTuple):
    """A piece that a worker has been given."""

    file: BoardFile
    piece: Piece
    wait: Pending


class _Queue:
    """Starts pieces ahead of their turn, so that no worker is idle.

    A piece is started on the guess that no board runs into it from the piece before. When one does, it is
    done again with that board's lines in front, and pieces go one by one until a piece ends cleanly.
    """

    def __init__(self, next_task: NextTask, files: Iterable[BoardFile], workers: Workers) -> None:
        self._next_task = next_task
        self._workers = workers
        self._upcoming = _cut(files)
        self._ahead: deque[_Started | SudokuRulesError] = deque()

    def take(self, leftover: bytes) -> _Started | None:
        """Return the next piece, started with `leftover` in front of it, or None if there are no more."""
        if not leftover:
            self._start_ahead()
        following = self._ahead.popleft() if self._ahead else next(self._upcoming, None)
        if following is None:
            return None
        if isinstance(following, SudokuRulesError):
            raise following
        if isinstance(following, _Started) and not leftover:
            return following
        return self._start(following.file, following.piece.after(leftover))

    def _start_ahead(self) -> None:
        """Start as many pieces as the workers have room for."""
        room = self._workers.depth - len(self._ahead)
        for upcoming in islice(self._upcoming, room):
            if isinstance(upcoming, SudokuRulesError):
                self._ahead.append(upcoming)
            else:
                self._ahead.append(self._start(upcoming.file, upcoming.piece))

    def _start(self, file: BoardFile, piece: Piece) -> _Started:
        work = partial(_in_a_command, self._next_task(file))
        return _Started(file, piece, self._workers.start(work, piece))


def _cut(files: Iterable[BoardFile]) -> Iterator[_Cut | SudokuRulesError]:
    """Yield the pieces of some files, up to the first error in reading them.

    The error is yielded too, so that it is raised only after the outcomes of the pieces before it.
    """
    try:
        for file in files:
            for piece in file.pieces():
                yield _Cut(file, piece)
    except SudokuRulesError as error:
        yield error


def _in_a_command(work: Work, piece: Piece) -> Outcome:
    """Do some work, and word its messages for a command. A worker does not know that by itself."""
    with advice.in_a_command():
        return work(piece)
