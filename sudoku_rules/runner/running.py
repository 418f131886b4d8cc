"""Runs a job on each piece of some files, here or on a cluster, and yields the outcomes in order."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from .. import advice
from ..errors import SudokuRulesError, import_extra
from ..files.board_file import BoardFile
from ..files.pieces import Piece
from .outcome import Outcome

# Set when a run is abandoned, so that threads do not finish their pieces first.
stopping = threading.Event()

_CONNECT_SECONDS = 10


Job = Callable[[Piece], Outcome]
Pending = Callable[[], Outcome]


class Workers(NamedTuple):
    start: Callable[[Job, Piece], Pending]
    depth: int  # how many pieces are under way at once


@contextmanager
def on_threads(threads: int, is_slow: bool = False) -> Iterator[Workers]:
    """A job that `is_slow` is worth a thread for any piece."""
    pool = None

    def start(job: Job, piece: Piece) -> Pending:
        nonlocal pool
        if threads == 1 or not (is_slow or piece.is_for_threads):
            return partial(job, piece)
        from concurrent.futures import ThreadPoolExecutor

        pool = pool or ThreadPoolExecutor(threads)
        return pool.submit(job, piece).result

    try:
        yield Workers(start, 1 if threads == 1 else min(2 * threads, 64))
    finally:
        if pool:
            stopping.set()
            pool.shutdown(cancel_futures=True)
            stopping.clear()


@contextmanager
def on_processes(count: int) -> Iterator[Workers]:
    """For work that holds the GIL. The first piece is done here, so that a short file starts no process."""
    pool, is_first = None, True

    def start(job: Job, piece: Piece) -> Pending:
        nonlocal pool, is_first
        if is_first or count == 1:
            is_first = False
            return partial(job, piece)
        import multiprocessing
        import signal

        pool = pool or multiprocessing.get_context("spawn").Pool(
            count, signal.signal, (signal.SIGINT, signal.SIG_IGN)
        )
        return pool.apply_async(job, (piece,)).get

    try:
        yield Workers(start, 1 if count == 1 else 2 * count)
    finally:
        if pool:
            pool.terminate()


@contextmanager
def on_cluster(address: str) -> Iterator[Workers]:
    distributed = import_extra("distributed", "dask", "--scheduler")
    connecting: Future[Any] = Future()

    def connect() -> None:
        try:
            connecting.set_result(distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            connecting.set_exception(error)

    # Dask's own timeout does not cover a port that answers in another protocol.
    threading.Thread(target=connect, daemon=True).start()
    try:
        client = connecting.result(_CONNECT_SECONDS + 2)
    except (OSError, ValueError) as error:
        cause = str(error) or "what answers there is no scheduler; is it the dashboard's port?"
        raise SudokuRulesError(f"cannot reach the Dask scheduler at {address}: {cause}") from None

    def guarded(call: Callable[..., Any], *arguments: object, **options: object) -> Any:
        try:
            return call(*arguments, **options)
        except SudokuRulesError:
            raise
        except Exception as error:  # whatever went wrong over there arrives here
            advice = "is it still running, with sudoku-rules installed all over it?"
            raise SudokuRulesError(f"the cluster failed; {advice} {type(error).__name__}: {error}") from None

    def start(job: Job, piece: Piece) -> Pending:
        # The scheduler keeps a task's arguments, so it can run it again if its worker dies.
        return partial(guarded, guarded(client.submit, partial(job, piece), pure=False).result)

    with client:
        threads = sum(guarded(client.nthreads).values())
        if not threads:
            print("waiting for a Dask worker to join", file=sys.stderr)
        yield Workers(start, max(4, 2 * threads))


def _in_a_command(job: Job, piece: Piece) -> Outcome:
    """A worker's thread or process does not know by itself that its messages are for a command."""
    with advice.in_a_command():
        return job(piece)


def _pieces(files: Sequence[BoardFile]) -> Iterator[tuple[BoardFile, Piece | SudokuRulesError]]:
    """A file that cannot be read takes its turn, after the outcomes of what came before it."""
    for file in files:
        try:
            yield from ((file, piece) for piece in file.pieces())
        except SudokuRulesError as error:
            yield file, error
            return


def run_job(
    next_job: Callable[[], Job], files: Sequence[BoardFile], workers: Workers
) -> Iterator[tuple[BoardFile, int, Outcome]]:
    """Yield each outcome, with the number of lines of its file that came before it.

    A piece is started on the guess that no board runs into it from the piece before. When one does, it is
    done again with that board's lines in front, and pieces go one by one until a piece ends cleanly.
    """

    def start(piece: Piece) -> Pending:
        return workers.start(partial(_in_a_command, next_job()), piece)

    pieces = _pieces(files)
    queue: deque[tuple[BoardFile, Piece | SudokuRulesError, Pending | None]] = deque()
    current, lines, leftover = None, 0, b""
    while True:
        while len(queue) < (1 if leftover else workers.depth) and (following := next(pieces, None)):
            file, piece = following
            guess = start(piece) if isinstance(piece, Piece) and not leftover else None
            queue.append((file, piece, guess))
        if not queue:
            return
        file, piece, pending = queue.popleft()
        if not isinstance(piece, Piece):
            raise piece
        if file is not current:
            current, lines = file, 0
        if leftover or not pending:
            piece = piece.after(leftover) if leftover else piece
            pending = start(piece)
        outcome = pending()
        outcome.piece = piece
        yield file, lines, outcome
        lines, leftover = lines + outcome.progress.lines, outcome.progress.leftover
        file.raise_fault(outcome.progress, lines)
