"""Judges many boards at once, without a Python step per board wherever their form allows it."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice, starmap, zip_longest
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.reading import Reading
from ..boards.values import parse_board, parse_codes, plain, read_value
from ..engine.packed import ALREADY_CODES, Packed
from ..engine.python import PythonEngine
from ..errors import BoardError
from ..grid.alphabet import BLANK
from ..report import Results, Status
from .advice import require_blank_zeros
from .packing import is_arrow, is_numbers, pack
from .progress import Kept, copied, progress_of
from .threads import usable_threads

# Large enough to hide the Python around each chunk, small enough to stay in cache and to notice Ctrl-C.
_CHUNK_BYTES = 4 << 20
_NOT_MANY = "expected many boards; put a single board in a list"


class JudgedChunk(NamedTuple):
    """The verdicts on some boards."""

    statuses: NDArray[np.uint8]
    counts: NDArray[np.int32] | None
    conflicts: NDArray[np.bool_] | None
    # Says why boards are malformed, by their index. For numbers that is worked out only if it is asked for.
    errors: Callable[[], dict[int, str]]
    kept: Kept | None


class _One(NamedTuple):
    """One puzzle for all the boards."""

    reading: Reading


def judge_all(
    notation: Notation,
    engine: PythonEngine,
    boards: object,
    puzzles: object,
    threads: int | None,
    detail: bool,
) -> Results:
    answers = as_column(boards)
    clues = None if puzzles is None else _one_puzzle(notation, puzzles) or as_column(puzzles)
    workers = usable_threads(threads)
    size = max(1, _CHUNK_BYTES // notation.cell_count // _cell_bytes(answers))
    is_one_for_all = clues is None or isinstance(clues, _One)

    def judge(number: int, pair: tuple[Any, Any]) -> JudgedChunk:
        chunk, clue_chunk = pair
        judged = _judge_chunk(notation, engine, chunk, clues if is_one_for_all else clue_chunk, detail)
        # A solved board has no zero that was taken for a blank, and shows that without being read again.
        if number == 0 and judged.statuses[0] != Status.SOLVED:
            columns = [chunk] if is_one_for_all else [clue_chunk, chunk]
            require_blank_zeros(notation, engine, columns, clues.reading if isinstance(clues, _One) else None)
        return judged

    if not isinstance(answers, Iterator) and not isinstance(clues, Iterator):
        _require_same_length(answers, clues)
    chunks = zip_longest(_chunks(answers, size), () if is_one_for_all else _chunks(clues, size), fillvalue=())
    # Lists are read with the GIL held, so threads would only get in each other's way.
    if workers > 1 and not isinstance(answers, list | Iterator) and len(answers) > size:
        with ThreadPoolExecutor(workers) as pool:
            return _joined(notation, engine, pool.map(judge, itertools.count(), chunks), detail)
    return _joined(notation, engine, starmap(judge, enumerate(chunks)), detail)


def _joined(notation: Notation, engine: PythonEngine, parts: Iterable[JudgedChunk], detail: bool) -> Results:
    """Each part is let go once it is copied, so that the next reuses its memory. Fresh pages are slow."""
    statuses, counts, conflicts, errors = bytearray(), bytearray(), bytearray(), []
    kept: list[Kept] = []
    for part in parts:
        statuses += part.statuses.data
        errors.append((len(part.statuses), part.errors))
        if part.counts is not None and part.conflicts is not None and part.kept is not None:
            kept.append(part.kept)
            counts += part.counts.data
            layers = part.conflicts.reshape(-1, len(notation.alphabets), notation.cell_count)
            conflicts += (layers.any(axis=1) if notation.layers else layers).data
    status = np.frombuffer(statuses, np.uint8)
    if not detail:
        return Results(status, errors=partial(_all_errors, errors))
    in_conflict = np.frombuffer(conflicts, np.bool_).reshape(-1, notation.cell_count)
    return Results(
        status,
        np.frombuffer(counts, np.int32),
        in_conflict,
        partial(_all_errors, errors),
        partial(progress_of, kept, engine.givens, status, in_conflict),
    )


def _judge_chunk(
    notation: Notation, engine: PythonEngine, answers: Any, puzzles: Any, detail: bool
) -> JudgedChunk:
    _require_same_length(answers, puzzles)
    count, packed = len(answers), pack(notation, engine, answers)
    if isinstance(puzzles, _One):
        clues: Packed | None = Packed(puzzles.reading.codes, ALREADY_CODES, np.zeros(count, np.int64))
    else:
        clues = None if puzzles is None else pack(notation, engine, puzzles)
    statuses = np.empty(count, np.uint8)
    counts = np.zeros(count, np.int32) if detail else None
    conflicts = np.zeros((count, notation.slot_count), np.bool_) if detail else None

    def run(part: slice, boards: Packed, clues: Packed | None) -> None:
        engine.judge(statuses[part].data, boards, clues)
        if counts is not None and conflicts is not None:
            engine.locate(
                statuses[part].data, boards, clues, counts[part].data, conflicts[part].reshape(-1).data
            )

    run(slice(None), packed, clues)
    read_by_python: dict[int, tuple[bytes, bytes | None]] = {}
    kept = Kept(count, copied(packed), clues and copied(clues), read_by_python) if detail else None
    if statuses.all():
        return JudgedChunk(statuses, counts, conflicts, dict, kept)
    unread = np.flatnonzero(statuses == 0)
    is_many = puzzles is not None and not isinstance(puzzles, _One)
    if is_numbers(answers) and (not is_many or is_numbers(puzzles)):
        rows = answers[unread], puzzles[unread] if is_many else None
        return JudgedChunk(
            statuses, counts, conflicts, partial(_errors_in_numbers, notation, unread, *rows), kept
        )
    # Packing takes only the usual forms. Python has the last word on the others.
    errors = {}
    for index in unread.tolist():
        board = answers[index]
        own = [board.puzzle] if isinstance(board, Board) and board.puzzle and puzzles is None else []
        try:
            codes = parse_codes(notation, board)
            given = [parse_codes(notation, each, "puzzle") for each in ([puzzles[index]] if is_many else own)]
        except BoardError as error:
            errors[index] = str(error)
            continue
        if isinstance(puzzles, _One):
            given.append(puzzles.reading.codes)
        if detail:
            read_by_python[index] = codes, given[0] if given else None
            run(
                slice(index, index + 1),
                Packed(codes, ALREADY_CODES),
                Packed(given[0], ALREADY_CODES) if given else None,
            )
        else:
            statuses[index] = engine.status(codes, *given)
    return JudgedChunk(statuses, counts, conflicts, errors.copy, kept)


def _errors_in_numbers(notation: Notation, indexes: Any, answers: Any, puzzles: Any) -> dict[int, str]:
    errors = {}
    for at, index in enumerate(indexes.tolist()):
        try:
            parse_codes(notation, answers[at])
            parse_codes(notation, answers[at] if puzzles is None else puzzles[at], "puzzle")
            errors[index] = f"the board is an array of shape {answers.shape[1:]}"
        except BoardError as error:
            errors[index] = str(error)
    return errors


def _all_errors(parts: Iterable[tuple[int, Callable[[], dict[int, str]]]]) -> dict[int, str]:
    errors, first = {}, 0
    for count, part in parts:
        errors.update({first + index: cause for index, cause in part().items()})
        first += count
    return errors


def _one_puzzle(notation: Notation, puzzles: Any) -> _One | None:
    """No list of puzzles reads as one board, unless they are all missing."""
    if isinstance(puzzles, str | bytes | Board):
        return _One(parse_board(notation, puzzles, "puzzle"))
    geometry = notation.geometry
    if not isinstance(puzzles, Sized) or len(puzzles) not in (
        geometry.shape[0],
        notation.cell_count,
        geometry.area,
    ):
        return None
    read = read_value(notation, puzzles)
    if not isinstance(read, Reading) or notation.cell_count == 1:
        return None
    is_missing = set(read.codes) == {BLANK} and not any(
        isinstance(item, int | list | tuple) or (isinstance(item, str) and item)
        for item in cast(Any, plain(puzzles))
    )
    return None if is_missing else _One(read)


def as_column(boards: Any) -> Any:
    """A list, a NumPy array, an Arrow array or an iterator."""
    if isinstance(boards, str | bytes | Board) or not (
        isinstance(boards, Iterable) or hasattr(boards, "__array__")
    ):
        raise BoardError(_NOT_MANY)
    if type(boards) is list:
        return boards
    if hasattr(getattr(boards, "array", None), "_pa_array"):  # a pandas column that Arrow holds
        boards = boards.array.__arrow_array__()
    if is_arrow(boards):
        return boards
    if hasattr(boards, "__array__") or isinstance(boards, memoryview):
        array = boards if np.ma.isMaskedArray(boards) else np.asarray(boards)
        if not array.ndim:
            raise BoardError(_NOT_MANY)
        return array
    return list(boards) if isinstance(boards, tuple) else iter(boards)


def _cell_bytes(column: Any) -> int:
    if isinstance(column, np.ndarray) and column.ndim > 1:
        return max(1, column.itemsize)
    return 1 if is_arrow(column) else 8


def _require_same_length(answers: Any, puzzles: Any) -> None:
    if puzzles is not None and not isinstance(puzzles, _One) and len(answers) != len(puzzles):
        raise BoardError(
            f"there are {'more' if len(answers) > len(puzzles) else 'fewer'} boards than puzzles"
        )


def _chunks(column: Any, size: int) -> Iterator[Any]:
    if isinstance(column, Iterator):
        return iter(lambda: list(islice(column, size)), [])
    return (column[start : start + size] for start in range(0, len(column), size))
