"""A plain search over the checks' `narrow`. It defines what the kernel's search must find."""

from collections.abc import Iterable
from typing import NamedTuple

from ..bits import is_open
from ..engine.model import Model
from ..grid.alphabet import BLANK
from ..grid.slots import Candidate
from .turns import Search


class _Guess(NamedTuple):
    """A candidate that is being tried."""

    slot: int
    bit: int  # of its code
    trail_length: int  # before the guess was made


def search(model: Model, codes: bytes, deleted: Iterable[Candidate]) -> Search:
    """Yield every solution, and None whenever the search could be paused."""
    masks = start_masks(model, codes, deleted)
    narrower = _Narrower(model, masks)
    guesses: list[_Guess] = []
    can_hold = all(masks) and narrower.settle(range(len(model.checks)))
    while can_hold or guesses:
        slot = narrower.slot_to_guess() if can_hold else None
        if slot is not None:
            yield None
            lowest_bit = masks[slot] & -masks[slot]
            guesses.append(_Guess(slot, lowest_bit, len(narrower.trail)))
            can_hold = narrower.keep(slot, lowest_bit)
            continue

        # This is a solution or a dead end. Either way, the last guess is used up.
        yield narrower.full_board() if can_hold else None
        if not guesses:
            return
        guess = guesses.pop()
        narrower.undo(guess.trail_length)
        can_hold = narrower.keep(guess.slot, ~guess.bit)


def guesswork(model: Model, codes: bytes, solution: bytes) -> int:
    """Return how many bits of luck a search needs to go straight to a solution, on the worse of two ways.

    A search for other solutions takes up to twice as long for each bit more. Unlike its time or its work,
    this is the same on every engine.
    """
    masks = start_masks(model, codes)
    narrower = _Narrower(model, masks)
    narrower.settle(range(len(model.checks)))
    trail_length = len(narrower.trail)
    most_read_first = sorted(range(len(masks)), key=lambda slot: -len(model.readers[slot]))
    most_ways = 1
    for order in (most_read_first, range(len(masks))):
        ways = 1
        while open_slots := [slot for slot in order if is_open(masks[slot])]:
            slot = min(open_slots, key=lambda slot: masks[slot].bit_count())
            ways *= masks[slot].bit_count()
            narrower.keep(slot, 1 << solution[slot])
        most_ways = max(most_ways, ways)
        narrower.undo(trail_length)
    return most_ways.bit_length() - 1


def start_masks(model: Model, codes: bytes, deleted: Iterable[Candidate] = ()) -> list[int]:
    """Return each slot's candidates: its symbol, or all of them if it is blank, less those `deleted`."""
    masks = [
        (1 << width) - 1 if code == BLANK else 1 << code
        for code, width in zip(codes, model.slots.width, strict=True)
    ]
    for slot, code in deleted:
        masks[slot] &= ~(1 << code)
    return masks


class _Narrower:
    """Narrows a list of masks, in place, until no check changes them. Changes can be undone."""

    def __init__(self, model: Model, masks: list[int]) -> None:
        self._checks = model.checks
        self._readers = model.readers
        self._masks = masks
        self.trail: list[tuple[int, int]] = []  # for each change, the slot and the mask that it had
        # How often a check on each slot has failed. They start at 1, as they are divided by.
        self._failure_counts = [1] * len(masks)

    def slot_to_guess(self) -> int | None:
        """Return the open slot with the fewest candidates for its failures, or None if none is open."""
        masks = self._masks
        failure_counts = self._failure_counts
        open_slots = [slot for slot, mask in enumerate(masks) if is_open(mask)]
        return min(open_slots, key=lambda slot: masks[slot].bit_count() / failure_counts[slot], default=None)

    def full_board(self) -> bytes:
        """Return the codes of the board, once every slot has one candidate."""
        return bytes(mask.bit_length() - 1 for mask in self._masks)

    def keep(self, slot: int, mask: int) -> bool:
        """Keep only those candidates of a slot and follow that up. Return whether all checks can hold."""
        self.trail.append((slot, self._masks[slot]))
        self._masks[slot] &= mask
        if not self._masks[slot]:
            return False
        return self.settle(self._readers[slot])

    def settle(self, positions: Iterable[int]) -> bool:
        """Narrow by the checks at those positions, and by any that reads a slot which then changes.

        Return whether all checks can still hold.
        """
        masks = self._masks
        queue = dict.fromkeys(positions)  # as a dict, it holds no check twice
        while queue:
            position = next(iter(queue))
            del queue[position]
            check = self._checks[position]
            narrowed = check.narrow([masks[slot] for slot in check.slots])
            for slot, allowed in zip(check.slots, narrowed, strict=True):
                before = masks[slot]
                after = before & allowed
                if not after:
                    self._count_failure(check.slots)
                    return False
                if after != before:
                    self.trail.append((slot, before))
                    masks[slot] = after
                    queue.update(dict.fromkeys(self._readers[slot]))
        return True

    def undo(self, trail_length: int) -> None:
        """Take back the changes that were made since the trail had that length."""
        while len(self.trail) > trail_length:
            slot, mask = self.trail.pop()
            self._masks[slot] = mask

    def _count_failure(self, slots: Iterable[int]) -> None:
        for slot in slots:
            self._failure_counts[slot] += 1
