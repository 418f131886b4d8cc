"""Runs a task on each piece of some files, and yields the outcomes in order."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from .. import advice
from ..errors import SudokuRulesError
from ..files.board_file import BoardFile
from ..files.pieces import Piece
from .task import Outcome
from .workers import Pending, Work, Workers


class Finished(NamedTuple):
    """A piece that is done."""

    file: BoardFile
    lines_before: int  # in its file
    piece: Piece
    outcome: Outcome


class _Queued(NamedTuple):
    """A piece that waits for its turn, or the reason why a file cannot be read any further."""

    file: BoardFile
    piece: Piece | SudokuRulesError
    pending: Pending | None = None  # if work on it has been started


def run_on_files(
    next_task: Callable[[], Work], files: Sequence[BoardFile], workers: Workers
) -> Iterator[Finished]:
    """Yield each piece as it is finished, in order. At the end, raise BoardError if a file had no board."""
    boards: Counter[str] = Counter()
    skipped_lines: Counter[str] = Counter()
    for finished in run_on_pieces(next_task, files, workers):
        boards[finished.file.name] += finished.outcome.tally.counts.total()
        skipped_lines[finished.file.name] += finished.outcome.progress.skipped
        yield finished
    for file in files:
        if not boards[file.name]:
            raise file.doubt_for_no_board(skipped_lines[file.name]).refusal()


def run_on_pieces(
    next_task: Callable[[], Work], files: Sequence[BoardFile], workers: Workers
) -> Iterator[Finished]:
    """Yield each piece as it is finished, in order. `next_task` is asked for each, as it is started.

    A piece is started on the guess that no board runs into it from the piece before. When one does, it is
    done again with that board's lines in front, and pieces go one by one until a piece ends cleanly.
    """

    def start(piece: Piece) -> Pending:
        return workers.start(partial(_in_a_command, next_task()), piece)

    upcoming = _pieces(files)
    queue: deque[_Queued] = deque()
    current_file = None
    lines_before = 0
    leftover = b""  # the lines at the end of the latest piece, of a board that may go on
    while True:
        depth = 1 if leftover else workers.depth
        while len(queue) < depth and (queued := next(upcoming, None)):
            if isinstance(queued.piece, Piece) and not leftover:
                queued = queued._replace(pending=start(queued.piece))
            queue.append(queued)
        if not queue:
            return

        file, piece, pending = queue.popleft()
        if not isinstance(piece, Piece):
            raise piece
        if file is not current_file:
            current_file = file
            lines_before = 0
        if leftover:
            piece = piece.after(leftover)
        if leftover or pending is None:
            pending = start(piece)
        outcome = pending()
        yield Finished(file, lines_before, piece, outcome)

        lines_before += outcome.progress.lines
        leftover = outcome.progress.leftover
        file.raise_fault(outcome.progress, lines_before)


def _pieces(files: Sequence[BoardFile]) -> Iterator[_Queued]:
    """A file that cannot be read takes its turn, after the outcomes of what came before it."""
    for file in files:
        try:
            for piece in file.pieces():
                yield _Queued(file, piece)
        except SudokuRulesError as error:
            yield _Queued(file, error)
            return


def _in_a_command(work: Work, piece: Piece) -> Outcome:
    """A worker's thread or process does not know by itself that its messages are for a command."""
    with advice.in_a_command():
        return work(piece)
