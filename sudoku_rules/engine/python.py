"""The engine that defines the truth: it asks each check in turn."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ..checks import Check
from ..grid.alphabet import BLANK, UNKNOWN
from ..report import Status
from .model import Model
from .origins import Origin
from .packed import Packed

UNREAD = -1
_FILLED = bytes(0 if code == BLANK else 255 for code in range(256))


def status_of(codes: bytes, is_broken: bool) -> Status:
    return Status.INVALID if is_broken else Status.INCOMPLETE if BLANK in codes else Status.SOLVED


def filled_in(codes: bytes, clues: bytes) -> bytes:
    return bytes(clue if code == BLANK else code for code, clue in zip(codes, clues, strict=True))


def changed_clues(codes: bytes, puzzle: bytes) -> list[int]:
    """The cells in which a board has another symbol than its puzzle."""
    # All cells at once, as the bytes of big numbers: most boards change no clue.
    number = int.from_bytes
    both = number(codes.translate(_FILLED)) & number(puzzle.translate(_FILLED))
    if not (number(codes) ^ number(puzzle)) & both:
        return []
    pairs = enumerate(zip(codes, puzzle, strict=True))
    return [cell for cell, (code, clue) in pairs if clue != BLANK and code != clue and code != BLANK]


class Fault(NamedTuple):
    """One violation, before it is put into words."""

    check: Check
    origin: Origin
    slots: list[int]  # the filled ones that are to blame


def faults(model: Model, codes: bytes, broken: Iterable[int]) -> Iterator[Fault]:
    """Yield a fault for each violation of the checks at those positions."""
    previous_origin = None
    for position in broken:
        check = model.checks[position]
        origin = model.origins[position]
        if origin.whole is None:
            for slots in check.culprits(codes):
                yield Fault(check, origin, slots)
        elif origin is not previous_origin:
            yield Fault(check, origin, [slot for slot in origin.whole if codes[slot] != BLANK])
        previous_origin = origin


class PythonEngine:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.checks = model.checks
        self.slot_count = model.slot_count
        self.givens = model.start

    def quick_status(self, board: object, /) -> int:
        """The status of a board in a usual form, or UNREAD. Only the kernel has such a shortcut."""
        return UNREAD

    def quick_codes(self, board: object, /) -> bytes | None:
        """The codes of a board in a usual form, or None."""
        return None

    def quick_pack(self, boards: list[object], /) -> bytes:
        """The codes of each board, end to end. One that is not in a usual form has an UNKNOWN among them."""
        return bytes([UNKNOWN]) * (self.slot_count * len(boards))

    def broken(self, codes: bytes) -> list[int]:
        """The positions of the checks that fail, in order."""
        return [number for number, check in enumerate(self.checks) if not check.holds(codes)]

    def status(self, codes: bytes, puzzle: bytes | None = None) -> Status:
        if UNKNOWN in codes or (puzzle and UNKNOWN in puzzle):
            return Status.MALFORMED
        return status_of(codes, bool((puzzle and changed_clues(codes, puzzle)) or self.broken(codes)))

    def judge(self, statuses: memoryview, boards: Packed, puzzles: Packed | None) -> None:
        """Write the status of each board."""
        for index in range(len(statuses)):
            puzzle = None if puzzles is None else puzzles.codes(index, self.slot_count)
            statuses[index] = self.status(boards.codes(index, self.slot_count), puzzle)

    def locate(
        self,
        statuses: memoryview,
        boards: Packed,
        puzzles: Packed | None,
        counts: memoryview,
        conflicts: memoryview,
    ) -> None:
        """For each invalid board, add its violations to its count, and set its cells that are in one."""
        for index in (index for index, status in enumerate(statuses) if status == Status.INVALID):
            codes = boards.codes(index, self.slot_count)
            found = [fault.slots for fault in faults(self.model, codes, self.broken(codes))]
            if puzzles:
                clues = puzzles.codes(index, self.slot_count)
                found += [[cell] for cell in changed_clues(codes, clues) if self.givens[cell] != clues[cell]]
            counts[index] += len(found)
            for cell in chain.from_iterable(found):
                conflicts[index * self.slot_count + cell] = True
