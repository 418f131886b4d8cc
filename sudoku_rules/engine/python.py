"""The engine that defines the truth: it asks each check in turn."""

from collections.abc import Iterator

from ..alphabet import BLANK, UNKNOWN
from ..report import Status
from .model import Model
from .packed import Packed

UNREAD = -1
_FILLED = bytes(0 if code == BLANK else 255 for code in range(256))


def status_of(codes: bytes, is_broken: bool) -> Status:
    return Status.INVALID if is_broken else Status.INCOMPLETE if BLANK in codes else Status.SOLVED


def changed_clues(codes: bytes, puzzle: bytes) -> list[int]:
    """The cells in which a board has another symbol than its puzzle."""
    # All cells at once, as the bytes of big numbers: most boards change no clue.
    number = int.from_bytes
    both = number(codes.translate(_FILLED)) & number(puzzle.translate(_FILLED))
    if not (number(codes) ^ number(puzzle)) & both:
        return []
    pairs = enumerate(zip(codes, puzzle, strict=True))
    return [cell for cell, (code, clue) in pairs if clue != BLANK and code != clue and code != BLANK]


class PythonEngine:
    def __init__(self, model: Model) -> None:
        self.checks = model.checks
        self.cells = model.cells
        self.givens = model.start

    def quick_status(self, board: object, /) -> int:
        """The status of a board in a usual form, or UNREAD. Only the kernel has such a shortcut."""
        return UNREAD

    def quick_codes(self, board: object, /) -> bytes | None:
        """The codes of a board in a usual form, or None."""
        return None

    def quick_pack(self, boards: list[object], /) -> bytes:
        """The codes of each board, end to end. One that is not in a usual form has an UNKNOWN among them."""
        return bytes([UNKNOWN]) * (self.cells * len(boards))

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
            puzzle = None if puzzles is None else puzzles.codes(index, self.cells)
            statuses[index] = self.status(boards.codes(index, self.cells), puzzle)

    def locate(
        self,
        statuses: memoryview,
        boards: Packed,
        puzzles: Packed | None,
        counts: memoryview,
        conflicts: memoryview,
    ) -> None:
        """For each invalid board, add its violations to its count, and set its cells that are in one."""
        for index, codes in self._invalid(statuses, boards):
            found = [cells for number in self.broken(codes) for cells in self.checks[number].culprits(codes)]
            if puzzles:
                clues = puzzles.codes(index, self.cells)
                found += [[cell] for cell in changed_clues(codes, clues) if self.givens[cell] != clues[cell]]
            self._note(index, found, counts, conflicts)

    def _invalid(self, statuses: memoryview, boards: Packed) -> Iterator[tuple[int, bytes]]:
        return (
            (at, boards.codes(at, self.cells))
            for at, status in enumerate(statuses)
            if status == Status.INVALID
        )

    def _note(
        self, index: int, violations: list[list[int]], counts: memoryview, conflicts: memoryview
    ) -> None:
        counts[index] += len(violations)
        for cells in violations:
            for cell in cells:
                conflicts[index * self.cells + cell] = True
