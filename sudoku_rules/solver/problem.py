"""One board that is to be solved, and what can be asked of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..boards.notation import Notation
from ..deadline import Deadline
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell
from ..grid.slots import Candidate
from ..report import Rule, Selection
from . import Solver, questions


@dataclass(slots=True)
class Problem:
    """A board with its solver, which heeds any candidates that came deleted."""

    notation: Notation
    solver: Solver
    codes: bytes  # with the clues of its puzzle filled in
    changes_a_clue: bool  # of its puzzle, so that it has no solution

    def solutions(self, deadline: Deadline) -> Iterator[bytes]:
        return iter(()) if self.changes_a_clue else self.solver.solutions(self.codes, deadline)

    def count(self, limit: int | None, deadline: Deadline) -> int:
        return 0 if self.changes_a_clue else self.solver.count(self.codes, limit, deadline)

    def possible(self, deadline: Deadline) -> dict[Cell, tuple[str, ...]]:
        """Return, for each blank, the symbols that it has in some solution."""
        blanks = [slot for slot, code in enumerate(self.codes) if code == BLANK]
        if self.changes_a_clue:
            return self.notation.by_cell(dict.fromkeys(blanks, 0))
        return self.notation.by_cell(questions.possible(self.solver, self.codes, blanks, deadline))

    def clash(self, deadline: Deadline) -> Selection:
        """Return a few rules and givens that cannot hold together. There must be no solution."""
        from . import cadical

        return self._selection(*cadical.clash(self.solver.engine, self.codes, deadline))

    def redundant(self, deadline: Deadline) -> Selection:
        """Return the rules and givens that can each go. There must be just one solution."""
        return self._selection(*questions.redundant(self.solver, self.codes, deadline))

    def _selection(self, rules: Iterable[Rule], givens: Iterable[Candidate]) -> Selection:
        notation = self.notation
        placed = ((notation.slots.cell[slot], notation.symbol_at(slot, code)) for slot, code in givens)
        return Selection(tuple(rules), tuple(placed))
