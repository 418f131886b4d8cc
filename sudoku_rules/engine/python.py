"""The engine that defines the truth: it asks each check in turn."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, count

from ..bits import as_bits, codes_in
from ..checks import Check
from ..deadline import Deadline
from ..grid.alphabet import BLANK, UNKNOWN
from ..grid.slots import Candidate
from ..report import Status
from .model import Model
from .origins import Origin
from .packed import Packed

UNREAD = -1  # in place of a status
# Translates a blank to a byte with no bits, and any other code to one with them all.
_ALL_BITS_IF_FILLED = bytes(0 if code == BLANK else 0xFF for code in range(256))


def filled_in(codes: bytes, clues: bytes) -> bytes:
    """Return a board with each of its blanks replaced by what `clues` has there."""
    return bytes(clue if code == BLANK else code for code, clue in zip(codes, clues, strict=True))


def changed_clues(codes: bytes, puzzle: bytes) -> list[int]:
    """Return the slots in which a board has another symbol than its puzzle."""
    # Most boards change no clue. That is seen for all slots at once, by taking the bytes as big numbers.
    as_number = int.from_bytes
    filled_in_board = as_number(codes.translate(_ALL_BITS_IF_FILLED))
    filled_in_puzzle = as_number(puzzle.translate(_ALL_BITS_IF_FILLED))
    differences = as_number(codes) ^ as_number(puzzle)
    if not differences & filled_in_board & filled_in_puzzle:
        return []
    changed = []
    for slot, (code, clue) in enumerate(zip(codes, puzzle, strict=True)):
        if clue != BLANK and code != clue and code != BLANK:
            changed.append(slot)
    return changed


@dataclass(slots=True)
class Fault:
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
        elif origin is not previous_origin:  # the parts of one condition give one fault between them
            yield Fault(check, origin, [slot for slot in origin.whole if codes[slot] != BLANK])
        previous_origin = origin


class PythonEngine:
    """Judges boards by the checks of a model. The kernel's engine extends it, and must agree with it."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.checks = model.checks
        self.slot_count = model.slot_count
        self.givens = model.start

    def quick_status(self, board: object, /) -> int:
        """Return the status of a board in a usual form, or UNREAD. Only the kernel has such shortcuts."""
        return UNREAD

    def quick_codes(self, board: object, /) -> bytes | None:
        """Return the codes of a board in a usual form, or None."""
        return None

    def quick_pack(self, boards: list[object], /) -> bytes:
        """Return the codes of the boards, end to end. One in an unusual form has an UNKNOWN among them."""
        return bytes([UNKNOWN]) * (self.slot_count * len(boards))

    def broken(self, codes: bytes) -> list[int]:
        """Return the positions of the checks that fail, in order."""
        return [position for position, check in enumerate(self.checks) if not check.holds(codes)]

    def status(self, codes: bytes, puzzle: bytes | None = None) -> Status:
        """Return the status of a board, which must also keep the clues of its puzzle if it has one."""
        if UNKNOWN in codes or (puzzle and UNKNOWN in puzzle):
            return Status.MALFORMED
        if puzzle and changed_clues(codes, puzzle):
            return Status.INVALID
        if self.broken(codes):
            return Status.INVALID
        if BLANK in codes:
            return Status.INCOMPLETE
        return Status.SOLVED

    def judge(self, statuses: memoryview, boards: Packed, puzzles: Packed | None) -> None:
        """Write the status of each board."""
        for index in range(len(statuses)):
            codes = boards.codes(index, self.slot_count)
            puzzle = None if puzzles is None else puzzles.codes(index, self.slot_count)
            statuses[index] = self.status(codes, puzzle)

    def locate(
        self,
        statuses: memoryview,
        boards: Packed,
        puzzles: Packed | None,
        counts: memoryview,
        conflicts: memoryview,
    ) -> None:
        """For each invalid board, add its violations to its count, and mark their slots in `conflicts`."""
        for index, status in enumerate(statuses):
            if status != Status.INVALID:
                continue
            codes = boards.codes(index, self.slot_count)
            puzzle = None if puzzles is None else puzzles.codes(index, self.slot_count)
            violations = self._slots_of_violations(codes, puzzle)
            counts[index] += len(violations)
            board_start = index * self.slot_count
            for slot in chain.from_iterable(violations):
                conflicts[board_start + slot] = True

    def candidates(self, are_read: memoryview, boards: Packed, flags: memoryview) -> None:
        """Write whether each board could be read, and if so which symbols add no violation in its blanks.

        `flags` has a truth value for each board, each slot, and each code of the widest alphabet.
        """
        width = self.model.widest
        for index in range(len(are_read)):
            codes = boards.codes(index, self.slot_count)
            are_read[index] = UNKNOWN not in codes
            for slot, held_code in enumerate(codes):
                start = (index * self.slot_count + slot) * width
                for code in range(width):
                    flags[start + code] = held_code == BLANK
        self._rule_out(self.checks, are_read, boards, flags)

    def _rule_out(
        self, checks: Collection[Check], are_read: memoryview, boards: Packed, flags: memoryview
    ) -> None:
        """Clear the flags of the symbols that those checks do not permit, on the boards that were read."""
        width = self.model.widest
        for index in compress(count(), are_read):
            codes = bytearray(boards.codes(index, self.slot_count))
            for check in checks:
                for slot in check.slots:
                    if codes[slot] != BLANK:
                        continue
                    start = (index * self.slot_count + slot) * width
                    flagged = as_bits(compress(range(self.model.slots.width[slot]), flags[start:]))
                    for code in codes_in(flagged & ~check.permits(codes, slot, flagged)):
                        flags[start + code] = False

    def repair(
        self, codes: bytes, deleted: Sequence[Candidate], seed: int, work: int, deadline: Deadline
    ) -> bytes | None:
        """Return a solution that local search finds within some work, or None. Every engine finds the same.

        The seed is a number of 64 bits. A unit of work is about one look at one candidate.
        """
        if self.broken(codes) or any(codes[slot] == code for slot, code in deleted):
            return None
        slots = self.model.slots
        widest = self.model.widest
        beyond_alphabets = [
            (slot, code) for slot, width in enumerate(slots.width) for code in range(width, widest)
        ]
        board = self._repaired(codes, [*deleted, *beyond_alphabets], seed, work, deadline)
        return board if self.status(board) == Status.SOLVED else None

    def _repaired(
        self, codes: bytes, deleted: Sequence[Candidate], seed: int, work: int, deadline: Deadline
    ) -> bytes:
        from .repair import repair

        return repair(self.model, codes, deleted, seed, work, deadline)

    def _slots_of_violations(self, codes: bytes, puzzle: bytes | None) -> list[list[int]]:
        violations = [fault.slots for fault in faults(self.model, codes, self.broken(codes))]
        if puzzle is not None:
            for slot in changed_clues(codes, puzzle):
                if self.givens[slot] != puzzle[slot]:  # or else the rule file's own givens have said so
                    violations.append([slot])
        return violations
