"""What reading one board comes to. Only a `Reading` is a board; the others print as the reason why not."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..bits import codes_in, is_open
from ..doubts import Doubt
from ..errors import Misfit
from ..grid.alphabet import BLANK
from ..grid.places import NUMBERED, Headings, Places
from ..grid.slots import MAIN_LAYER, Candidate, Slots


# It is never changed. It is not frozen only because that would triple the time to make one.
@dataclass(slots=True)
class Reading:
    """A board's codes, and what was written along with them."""

    codes: bytes
    zeros: int = 0  # how many blanks were written as 0; counted only on a board that lacks a symbol
    deleted: Sequence[Candidate] = ()  # the candidates that a player has ruled out
    headings: Headings | None = None  # the names that its rows and columns were written with

    @property
    def places(self) -> Places:
        """How messages about this board name its cells and lines."""
        return self.headings or NUMBERED


@dataclass(frozen=True, eq=False)
class PencilMarks:
    """A grid of candidates. It cannot be judged, but a hint can start from it."""

    masks: Sequence[int]  # for each cell

    def __str__(self) -> str:
        return "holds pencil marks (candidates), not one symbol in each cell"

    def as_reading(self, slots: Slots) -> Reading:
        """Return a board with each lone candidate filled in, and each unlisted one deleted."""
        codes = bytearray([BLANK]) * len(slots)
        deleted = []
        for slot, mask in zip(slots.of_layer(MAIN_LAYER), self.masks, strict=True):
            if not is_open(mask):
                codes[slot] = mask.bit_length() - 1
            unlisted = slots.every_code(slot) & ~mask
            deleted += [(slot, code) for code in codes_in(unlisted)]
        return Reading(bytes(codes), deleted=deleted)


@dataclass(frozen=True, eq=False)
class MixedSpellings:
    """A board with both letters and the numbers that they stand for. It may be in another alphabet."""

    doubt: Doubt
    as_written: Reading  # with each number taken for a value

    def __str__(self) -> str:
        return str(self.doubt)


# A board, or what was there in its place.
ReadResult = Reading | PencilMarks | MixedSpellings | Misfit
