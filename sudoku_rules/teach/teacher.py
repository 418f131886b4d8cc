"""Finds the easiest next step, again and again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from ..deadline import Deadline
from ..errors import BoardError, SudokuRulesError, did_you_mean, listed, quote
from ..grid.alphabet import BLANK
from ..grid.slots import Candidate
from ..lessons import Rating
from ..solver import Solver
from ..solver.questions import mistakes, with_code
from ..solver.search import start_masks
from . import chains, contradiction, patterns, rules, subsets  # noqa: F401  they register their techniques
from .deduction import TECHNIQUES, Deduction, Technique
from .grid import Grid, Layout


def chosen(names: Iterable[str] | str | None) -> list[Technique]:
    """Easiest first."""
    names = TECHNIQUES if names is None else [names] if isinstance(names, str) else list(names)
    for name in names:
        if name not in TECHNIQUES:
            advice = did_you_mean(str(name), TECHNIQUES) or f"; there are {listed(TECHNIQUES, most=30)}"
            raise SudokuRulesError(f"there is no technique {quote(name)}{advice}")
    return sorted((each for name, each in TECHNIQUES.items() if name in names), key=lambda each: each.score)


def easiest(
    grid: Grid, techniques: Sequence[Technique], below: float, deadline: Deadline
) -> tuple[str, Deduction] | None:
    best = None
    for name, score, find in techniques:
        if score >= below:
            break
        deadline.check()
        if (found := next(find(grid), None)) and found.score < below:
            best, below = (name, found), found.score
    return best


def deductions(
    grid: Grid, techniques: Sequence[Technique], deadline: Deadline, below: float = float("inf")
) -> Iterator[tuple[str, Deduction]]:
    """Each is applied to the grid when the next is asked for."""
    while grid.blanks and (found := easiest(grid, techniques, below, deadline)):
        yield found
        for cell, mask in found[1].remove.items():
            grid.remove(cell, mask)
        for cell, code in found[1].place.items():
            grid.place(cell, code)


def rating_of(steps: Iterable[tuple[str, Deduction]]) -> Rating:
    scores = [(name, deduction.score) for name, deduction in steps]
    return Rating(max((score for _, score in scores), default=0.0), dict(Counter(name for name, _ in scores)))


class Teacher:
    def __init__(self, solver: Solver, layout: Layout) -> None:
        self.solver = solver
        self.layout = layout

    def grid(self, codes: bytes, deleted: Sequence[Candidate], puzzle: bytes, deadline: Deadline) -> Grid:
        """The codes break no rule, and have the puzzle's clues.

        If they have no solution, the error says why.
        """
        solver = self.solver
        if not (solution := solver.first(codes, deleted, deadline)):
            raise BoardError(self._gone_wrong(codes, deleted, puzzle, deadline))

        @cache
        def is_unique() -> bool:
            return solver.count(codes, 2, deadline) == 1

        @cache
        def is_forced(cell: int) -> bool:
            return is_unique() or not solver.first(codes, [*deleted, (cell, solution[cell])], deadline)

        return Grid(self.layout, codes, start_masks(self.layout.model, codes, deleted), solution, is_forced)

    def rate(self, codes: bytes, deleted: Sequence[Candidate], puzzle: bytes, deadline: Deadline) -> Rating:
        grid = self.grid(codes, deleted, puzzle, deadline)
        if self.solver.count(codes, 2, deadline, deleted) > 1:
            raise BoardError("the puzzle has several solutions, so it has no rating")
        return rating_of(deductions(grid, chosen(None), deadline))

    def _gone_wrong(
        self, codes: bytes, deleted: Sequence[Candidate], puzzle: bytes, deadline: Deadline
    ) -> str:
        notation = self.layout.notation

        def entries(pairs: Iterable[tuple[int, int]], last: str = "and") -> str:
            return listed(notation.placed(pairs), last)

        if solution := self.solver.first(codes, (), deadline):
            lacking = entries((cell, code) for cell, code in deleted if solution[cell] == code)
            return f"the marks leave no solution: they lack {lacking}"
        if (wrong := mistakes(self.solver, codes, puzzle, deadline)) is None:
            return "the puzzle has no solution"
        if wrong:
            return (
                f"the board has no solution: {entries((cell, codes[cell]) for cell in wrong)} cannot be right"
            )
        # The clues are not known, so any entry may be the one.
        filled = (cell for cell, code in enumerate(codes) if code != BLANK and puzzle[cell] == BLANK)
        suspects = [
            (cell, codes[cell])
            for cell in filled
            if self.solver.first(with_code(codes, cell, BLANK), (), deadline)
        ]
        return "the board has no solution" + f"; it would have one without {entries(suspects, 'or')}" * bool(
            suspects
        )
