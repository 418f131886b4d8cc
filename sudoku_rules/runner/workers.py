"""Where tasks run: on threads, on processes or on a Dask cluster."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from ..errors import SudokuRulesError, import_extra
from ..files.pieces import Piece
from .task import Outcome, stopping

# With two pieces under way for each worker, none of them waits for the next to be read.
_PIECES_PER_WORKER = 2
_MOST_PIECES_ON_THREADS = 64  # each is held in memory
_FEWEST_PIECES_ON_A_CLUSTER = 4  # its workers may be yet to join
_CONNECT_SECONDS = 10
_GRACE_SECONDS = 2  # for Dask's own timeout to come first, with its better message

Work = Callable[[Piece], Outcome]
Pending = Callable[[], Outcome]  # waits for an outcome, and returns it


class Workers(NamedTuple):
    """A way to start work on a piece."""

    start: Callable[[Work, Piece], Pending]
    depth: int  # how many pieces are under way at once


@contextmanager
def on_threads(threads: int, is_slow: bool = False) -> Iterator[Workers]:
    """Provide threads. A piece gets one if its work `is_slow`, or is mostly the kernel's, without the GIL.

    Any other piece is done in the calling thread, when its outcome is asked for.
    """
    pool = None  # started by the first piece that needs it

    def start(work: Work, piece: Piece) -> Pending:
        nonlocal pool
        is_worth_a_thread = threads > 1 and (is_slow or piece.is_for_threads)
        if not is_worth_a_thread:
            return partial(work, piece)
        if pool is None:
            from concurrent.futures import ThreadPoolExecutor

            pool = ThreadPoolExecutor(threads)
        return pool.submit(work, piece).result

    try:
        yield Workers(start, depth=min(_depth_for(threads), _MOST_PIECES_ON_THREADS))
    finally:
        if pool:
            stopping.set()
            pool.shutdown(cancel_futures=True)
            stopping.clear()


@contextmanager
def on_processes(count: int) -> Iterator[Workers]:
    """Provide processes, for work that holds the GIL.

    The first piece is done here, so that a short file starts no process.
    """
    pool = None
    is_first = True

    def start(work: Work, piece: Piece) -> Pending:
        nonlocal pool, is_first
        if is_first or count == 1:
            is_first = False
            return partial(work, piece)
        if pool is None:
            pool = _process_pool(count)
        return pool.apply_async(work, (piece,)).get  # type: ignore[no-any-return]

    try:
        yield Workers(start, _depth_for(count))
    finally:
        if pool:
            pool.terminate()


def _depth_for(worker_count: int) -> int:
    """Return how many pieces to have under way. A lone worker is the calling thread, which takes one."""
    return 1 if worker_count == 1 else _PIECES_PER_WORKER * worker_count


def _process_pool(count: int) -> Any:
    """Return a pool of processes that ignore Ctrl-C, which is for this process to handle."""
    import multiprocessing
    import signal

    context = multiprocessing.get_context("spawn")
    return context.Pool(count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))


@contextmanager
def on_cluster(address: str, on_no_workers: Callable[[], None]) -> Iterator[Workers]:
    """Provide the workers of a Dask cluster. If it has none yet, call `on_no_workers`, and wait for one."""
    client = _connect(address)

    def start(work: Work, piece: Piece) -> Pending:
        # The scheduler keeps a task's arguments, so it can run it again if its worker dies.
        future = _guarded(client.submit, partial(work, piece), pure=False)
        return partial(_guarded, future.result)

    with client:
        threads_by_worker = _guarded(client.nthreads)
        thread_count = sum(threads_by_worker.values())
        if thread_count == 0:
            on_no_workers()
        yield Workers(start, depth=max(_FEWEST_PIECES_ON_A_CLUSTER, _PIECES_PER_WORKER * thread_count))


def _connect(address: str) -> Any:
    """Return a client of the scheduler at that address."""
    from concurrent.futures import Future  # only here, as it brings `logging` into every start

    distributed = import_extra("distributed", extra="dask", purpose="--scheduler")
    connecting: Future[Any] = Future()

    def connect() -> None:
        try:
            connecting.set_result(distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            connecting.set_exception(error)

    # Dask's own timeout does not cover a port that answers in another protocol.
    threading.Thread(target=connect, daemon=True).start()
    try:
        return connecting.result(_CONNECT_SECONDS + _GRACE_SECONDS)
    except (OSError, ValueError) as error:
        cause = str(error) or "what answers there is no scheduler; is it the dashboard's port?"
        raise SudokuRulesError(f"cannot reach the Dask scheduler at {address}: {cause}") from None


def _guarded(call: Callable[..., Any], *arguments: object, **options: object) -> Any:
    """Make a call to the cluster. Whatever goes wrong over there becomes an error of ours."""
    try:
        return call(*arguments, **options)
    except SudokuRulesError:
        raise
    except Exception as error:
        advice = "is it still running, with sudoku-rules installed all over it?"
        raise SudokuRulesError(f"the cluster failed; {advice} {type(error).__name__}: {error}") from None
