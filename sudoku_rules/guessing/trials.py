"""What comes of reading the first records in one size and spelling."""

from collections import Counter
from collections.abc import Iterable, Sized
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import NamedTuple, Protocol

from .. import limits
from ..boards.notation import Notation
from ..boards.reading import Reading
from ..boards.written import WrittenGrid
from ..errors import BoardError
from ..files.records import Record
from ..grid.alphabet import BLANK, Alphabet
from ..grid.geometry import Geometry
from ..grid.spellings import Symbols, usual_spellings
from ..rulefile.board import read_geometry
from ..rulefile.merge import merge
from ..rulefile.source import bundled

CLASSIC_SIZE = 9
SAMURAI = "samurai"
# A trial reads no more records than have this many cells, but always a few.
_MOST_CELLS = 40_000
_FEWEST_RECORDS = 3
# It gives up once the faulty records outnumber the sound ones by more than this.
_MOST_EARLY_FAULTS = 20


class Evidence(Protocol):
    """Some boards whose rules are not known: the head of a file, or one board."""

    def first_records(self, notation: Notation) -> Iterable[Record]:
        """Return the records, as they are found if the boards have that notation."""

    def first_record(self, notation: Notation) -> Record | None:
        """Return the first of those records, if a quick look finds it."""

    def sample_text(self) -> str:
        """Return the same records as text, in any form."""


class Guess(NamedTuple):
    """A plain sudoku of some size, or a samurai, and how its boards are spelled."""

    size: int
    symbols: Symbols
    is_samurai: bool = False
    genres: tuple[str, ...] = ()  # the bundled rulesets whose clues the records bring

    @property
    def name(self) -> str:
        """The name by which its rules are loaded."""
        return SAMURAI if self.is_samurai else f"{self.size}x{self.size}"

    def __str__(self) -> str:
        return " ".join([self.name, *self.genres, "in", str(Alphabet(self.symbols))])

    def notation(self, blanks: Symbols | None) -> Notation:
        """Return how its boards are written, without compiling its rules."""
        marks = None if blanks is None else [blank for blank in blanks if blank not in self.symbols]
        geometry = _geometry(self.size, self.is_samurai)
        return Notation(
            geometry, Alphabet(self.symbols, marks), _suggest_nothing, is_stated=blanks is not None
        )


CLASSIC = Guess(CLASSIC_SIZE, usual_spellings(CLASSIC_SIZE)[0])


class Known(NamedTuple):
    """What the user has said of the boards. The rest is guessed."""

    size: int | None = None
    symbols: Symbols | None = None
    blanks: Symbols | None = None
    are_whole: bool = False  # so that none is a larger one, cut short


def _suggest_nothing(*_: object) -> list[str]:
    """Name no other ruleset. Nobody sees the messages of a trial, and finding one is slow."""
    return []


@cache
def _geometry(size: int, is_samurai: bool) -> Geometry:
    return read_geometry(merge(bundled(SAMURAI))) if is_samurai else Geometry((size, size))


@dataclass
class GuessTrial:
    """The first records, as one guess reads them."""

    guess: Guess
    notation: Notation
    boards: list[Reading] = field(default_factory=list)  # the sound ones, puzzles included
    sound_count: int = 0  # how many records have a sound board
    faulty_count: int = 0
    has_grids: bool = False  # some sound record is written in rows, whose number shows the size too
    was_stopped: bool = False  # by an error, which reading the file will report

    @classmethod
    def of(cls, guess: Guess, evidence: Evidence, blanks: Symbols | None) -> "GuessTrial":
        """Return what a guess makes of the first records."""
        notation = guess.notation(blanks)
        trial = cls(guess, notation)
        record_count = min(limits.SAMPLED_RECORDS, max(_FEWEST_RECORDS, _MOST_CELLS // notation.cell_count))
        try:
            for record in islice(evidence.first_records(notation), record_count):
                trial._add(record)
                if trial.faulty_count > trial.sound_count + _MOST_EARLY_FAULTS:
                    break
        except BoardError:
            trial.was_stopped = True
        return trial

    def _add(self, record: Record) -> None:
        boards = list(record.sound_boards(self.notation))
        self.boards += boards
        if boards:
            self.sound_count += 1
            self.has_grids = self.has_grids or _is_in_rows(record.answer, self.guess.size)
        else:
            self.faulty_count += 1

    @property
    def fits(self) -> bool:
        """Whether at least half of the records are sound."""
        return self.sound_count >= max(1, self.faulty_count)

    def symbol_counts(self) -> Counter[str]:
        """Return how often each symbol occurs on all the sound boards."""
        code_counts = Counter(b"".join(board.codes for board in self.boards))
        del code_counts[BLANK]
        return Counter({self.guess.symbols[code]: count for code, count in code_counts.items()})


def _is_in_rows(written: object, size: int) -> bool:
    """Return whether a sound board is a grid, a list of rows or a table, as text or as a value."""
    if isinstance(written, str):
        return "\n" in written.strip() or written.count("[") >= size
    return isinstance(written, WrittenGrid) or (isinstance(written, Sized) and len(written) == size)
