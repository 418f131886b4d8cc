"""Which columns of a data set hold the answers and the puzzles."""

import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..errors import BoardError, listed, quote

ANSWER_NAMES = ("solution", "solutions", "answer", "board")
PUZZLE_NAMES = ("puzzle", "puzzles", "quizzes", "question")
# How many of the first records are looked at, to see what each column holds.
SAMPLED_RECORDS = 100


class Columns(NamedTuple):
    """The user's choice of columns, if any."""

    answer: str | None = None
    puzzle: str | None = None
    puzzles_only: bool = False  # for solving, which has no use for answers

    @property
    def are_named(self) -> bool:
        return self.answer is not None or self.puzzle is not None

    def is_header(self, names: Sequence[str]) -> bool:
        wanted = {
            fold_name(name) for name in (*ANSWER_NAMES, *PUZZLE_NAMES, self.answer, self.puzzle) if name
        }
        return not wanted.isdisjoint(map(fold_name, names))

    def choose(
        self, names: Sequence[str], holds_boards: Callable[[int], bool] | None = None
    ) -> tuple[int, int | None]:
        """The positions of the column to check, and of its puzzles."""
        answer, puzzle = self._choose(names)
        if not holds_boards or self.puzzles_only or (self.answer is not None and puzzle is not None):
            return answer, puzzle
        for position, name in enumerate(names):
            # A column with an answer's name is left out only when the user has chosen another.
            if (
                position not in (answer, puzzle)
                and fold_name(name) not in ANSWER_NAMES
                and holds_boards(position)
            ):
                cause = f"only {quote(names[answer])} is checked, but {quote(name)} holds boards too"
                warnings.warn(f"{cause}; name the columns with --column and --puzzle-column", stacklevel=2)
                break
        return answer, puzzle

    def choose_names(
        self, names: Sequence[str], holds_boards: Callable[[int], bool] | None = None
    ) -> list[str]:
        """The name of the column to check, then that of its puzzles if there is one."""
        return [names[position] for position in self.choose(names, holds_boards) if position is not None]

    def _choose(self, names: Sequence[str]) -> tuple[int, int | None]:
        taken = [fold_name(name) for name in (self.answer, self.puzzle) if name]
        puzzle = _find(names, self.puzzle, [n for n in PUZZLE_NAMES if n not in taken], "--puzzle-column")
        if self.puzzles_only and puzzle is not None and self.answer is None:
            return puzzle, None
        answer = _find(names, self.answer, [n for n in ANSWER_NAMES if n not in taken], "--column")
        if answer is not None:
            return answer, None if self.puzzles_only else puzzle
        if puzzle is None:
            raise missing_column(names, "--column")
        return puzzle, None


def missing_column(names: Sequence[str], flag: str, name: str | None = None) -> BoardError:
    found = f"the columns are {listed(map(quote, names), most=30)}" if names else "there is no header row"
    if name is None:
        return BoardError(f"no column is known to hold boards; {found}; name one with {flag}")
    return BoardError(f"there is no column {quote(name)} ({flag}); {found}")


def fold_name(name: str) -> str:
    return name.strip().casefold()


def _find(names: Sequence[str], chosen: str | None, usual: Sequence[str], flag: str) -> int | None:
    if chosen is not None and names.count(chosen) == 1:
        return names.index(chosen)
    wanted = usual if chosen is None else [fold_name(chosen)]
    found = [position for position, name in enumerate(names) if fold_name(name) in wanted]
    if len(found) > 1:
        rivals = listed((quote(names[position]) for position in found), "or")
        raise BoardError(f"the column to read could be {rivals}; choose with {flag}")
    if chosen is not None and not found:
        raise missing_column(names, flag, chosen)
    return found[0] if found else None
