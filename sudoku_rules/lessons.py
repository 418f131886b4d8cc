"""What hints and ratings are, and what can be asked of a new puzzle."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .grid.geometry import Cell
from .report import Rule

# Each level takes the scores below its figure.
LEVELS = {"easy": 2.0, "medium": 2.6, "hard": 4.0, "expert": 6.0, "extreme": float("inf")}
SYMMETRIES: dict[str, Callable[[int, int, int, int], tuple[int, int]]] = {
    "rotate": lambda row, column, height, width: (height - 1 - row, width - 1 - column),
    "mirror": lambda row, column, height, width: (row, width - 1 - column),
    "diagonal": lambda row, column, height, width: (column, row),
}


@dataclass(frozen=True)
class Step:
    """One deduction: what it rests on, and what it places or removes."""

    technique: str
    score: float
    message: str
    rules: tuple[Rule, ...]
    cells: tuple[Cell, ...]
    place: Mapping[Cell, str] = field(hash=False)
    remove: Mapping[Cell, tuple[str, ...]] = field(hash=False)
    _draw: Callable[["Step", bool], str] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.message

    def _repr_svg_(self) -> str:
        return picture_of(self, as_svg=True)


def picture_of(step: Step, as_svg: bool) -> str:
    """The board before a step, with its candidates and the step's cells marked."""
    return step._draw(step, as_svg)


@dataclass(frozen=True)
class Rating:
    """How hard a puzzle is: the score of its hardest step, and how often each technique is used."""

    score: float
    techniques: Mapping[str, int] = field(hash=False)

    @property
    def level(self) -> str:
        return next(level for level, limit in LEVELS.items() if self.score < limit)
