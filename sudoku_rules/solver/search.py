"""A plain search over the checks' `narrow`. It defines what the kernel's search must find."""

from collections.abc import Iterable, Iterator, Sequence

from ..bits import is_open
from ..checks import Check
from ..engine.model import Model
from ..grid.alphabet import BLANK


class Narrower:
    """Candidates for every cell, narrowed until no check changes them. Changes can be undone."""

    def __init__(self, checks: Sequence[Check], readers: Sequence[Sequence[int]], masks: list[int]) -> None:
        self.checks = checks
        self.readers = readers
        self.masks = masks
        self.trail: list[tuple[int, int]] = []
        self.failures = [1] * len(masks)

    def keep(self, cell: int, mask: int) -> bool:
        """Keep only those candidates, and follow that up. False if some check then cannot hold."""
        self.trail.append((cell, self.masks[cell]))
        self.masks[cell] &= mask
        return bool(self.masks[cell]) and self.settle(self.readers[cell])

    def settle(self, woken: Iterable[int]) -> bool:
        masks, awake = self.masks, dict.fromkeys(woken)
        while awake:
            del awake[number := next(iter(awake))]
            check = self.checks[number]
            for cell, mask in zip(
                check.slots, check.narrow([masks[cell] for cell in check.slots]), strict=True
            ):
                if not masks[cell] & mask:
                    for each in check.slots:
                        self.failures[each] += 1
                    return False
                if masks[cell] & ~mask:
                    self.trail.append((cell, masks[cell]))
                    masks[cell] &= mask
                    awake.update(dict.fromkeys(self.readers[cell]))
        return True

    def undo(self, changes: int) -> None:
        while len(self.trail) > changes:
            cell, self.masks[cell] = self.trail.pop()


def start_masks(model: Model, codes: bytes, deleted: Iterable[tuple[int, int]] = ()) -> list[int]:
    masks = [
        (1 << width) - 1 if code == BLANK else 1 << code
        for code, width in zip(codes, model.slots.width, strict=True)
    ]
    for cell, code in deleted:
        masks[cell] &= ~(1 << code)
    return masks


def search(model: Model, codes: bytes, deleted: Iterable[tuple[int, int]]) -> Iterator[bytes | None]:
    """Every solution, with None between them whenever it could be paused."""
    masks = start_masks(model, codes, deleted)
    narrower = Narrower(model.checks, model.readers, masks)
    decisions: list[tuple[int, int, int]] = []
    holds = all(masks) and narrower.settle(range(len(model.checks)))
    while holds or decisions:
        open_cells = [cell for cell, mask in enumerate(masks) if is_open(mask)] if holds else []
        yield bytes(mask.bit_length() - 1 for mask in masks) if holds and not open_cells else None
        if open_cells:
            cell = min(open_cells, key=lambda cell: masks[cell].bit_count() / narrower.failures[cell])
            decisions.append((cell, masks[cell] & -masks[cell], len(narrower.trail)))
            holds = narrower.keep(cell, decisions[-1][1])
        elif decisions:
            cell, bit, changes = decisions.pop()
            narrower.undo(changes)
            holds = narrower.keep(cell, ~bit)
        else:
            return
