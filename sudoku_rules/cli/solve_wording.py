"""What `solve` says of each puzzle: as text among many, as JSON, or in full if it is the only one."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ..boards.board import codes_of, one_line_of
from ..engine.python import filled_in
from ..errors import counted, listed, printable
from ..grid.geometry import Group
from ..report import Rule, Selection
from ..rules_choice import Puzzle
from ..ruleset import Ruleset
from ..runner.solve import Solvability, Solved
from .findings import JsonFindings, TextFinding, turned_boxes_in_words
from .output import print_board

# Candidates and clashes are imported where they are shown. They bring the renderer, which most runs can skip.


def print_solution(puzzle: Puzzle, solution: bytes) -> None:
    """Print one solution of a list, on a line."""
    print(printable(puzzle.referee.notation.one_line(solution)))


@dataclass(frozen=True)
class SolveWording:
    """Puts what was found out about a puzzle into words, as --all, --limit and --possible ask."""

    lists_solutions: bool
    limit: int | None
    lists_possible: bool

    def as_text(self, solved: Solved) -> list[TextFinding]:
        """Return what is said of one puzzle among many."""
        headline = self._headline(solved)
        if solved.solvability is Solvability.UNIQUE:
            (solution,) = _spelled_solutions(solved)
            lines = [f"{headline}: {solution}"]
        elif self.lists_solutions:
            lines = [headline, *_spelled_solutions(solved)]
        else:
            lines = [headline]
        lines += self._further_lines(solved)
        return [TextFinding(solved.line, solved.id, lines)]

    def as_json(self, solved: Solved) -> list[JsonFindings]:
        """Return the JSON object of one puzzle. A question that was not asked has no member."""
        board = solved.puzzle.board
        members: dict[str, object] = {
            "board": one_line_of(board),
            "status": solved.solvability.value,
            "solutions": _spelled_solutions(solved),
            "differences": [str(cell) for cell in solved.differences],
            "clash": None if solved.clash is None else solved.clash.to_dict(),
        }
        if solved.found_count is not None:
            members["count"] = self.limit if self._is_cut_short(solved.found_count) else solved.found_count
        if solved.possible is not None:
            members["possible"] = {str(cell): symbols for cell, symbols in solved.possible.items()}
        if solved.redundant is not None:
            members["redundant"] = solved.redundant.to_dict()
        if board.error:
            members["error"] = board.error
        return [JsonFindings.of_one(solved.line, solved.id, members)]

    def print_end_of_list(self, solved: Solved) -> list[TextFinding]:
        """Print what follows a puzzle's solutions, before the next puzzle's start, and return no finding."""
        _print_lines(self._headline(solved), *self._further_lines(solved))
        return []

    def print_in_full(self, solved: Solved, place: str) -> None:
        """Print the only puzzle of a run. Its solutions are drawn, unless another answer was asked for."""
        referee = solved.puzzle.referee
        for solution in solved.solutions:
            if self.lists_solutions:
                print(referee.notation.one_line(solution))
            elif solved.found_count is None and not self.lists_possible:
                print_board(referee, solution, solved.differences)
        if solved.clash is not None:
            from ..render.clashes import cells_of_clash

            givens = _givens(solved)
            print_board(referee, givens, cells_of_clash(referee.notation, givens, solved.clash))

        headline = self._headline(solved)
        if solved.solvability is Solvability.MALFORMED:
            headline = f"{place}: {headline}"
        _print_lines(headline, *self._further_lines(solved))
        if solved.solvability is Solvability.TIMEOUT:
            _print_slow_rules(solved.puzzle)

    def picture_of(self, solved: Solved) -> str:
        """Return the SVG of a puzzle with its one solution, its candidates or its clash."""
        referee = solved.puzzle.referee
        rules = Ruleset(referee)
        if solved.solvability is Solvability.UNIQUE and not self.lists_possible:
            return rules.to_svg(referee.board(solved.solutions[0]))
        return rules.to_svg(referee.board(_givens(solved)), candidates=solved.possible, clash=solved.clash)

    def _further_lines(self, solved: Solved) -> Iterator[str]:
        """Yield any hint about the boxes, and the answers to --possible and --redundant."""
        if solved.turned_boxes is not None:
            yield f"it would have a solution with {turned_boxes_in_words(solved.turned_boxes)}"
        if solved.possible is not None and self.lists_possible:
            from ..render.candidates import candidates_as_text, fates_of

            referee = solved.puzzle.referee
            fates = fates_of(referee.notation, solved.possible)
            yield "each cell can be:"
            yield from candidates_as_text(
                referee.rulebook, referee.notation, _givens(solved), fates
            ).splitlines()
        if solved.redundant is not None:
            yield from _spare_parts(solved.redundant, solved.puzzle)

    def _headline(self, solved: Solved) -> str:
        """Return how many solutions a puzzle has, or why that is not known."""
        match solved.solvability:
            case Solvability.UNIQUE:
                return "one solution"
            case Solvability.MULTIPLE:
                return self._several_solutions(solved)
            case Solvability.NONE:
                return _no_solution(solved)
            case Solvability.TIMEOUT:
                return str(solved.error)
            case Solvability.MALFORMED:
                return str(solved.puzzle.board.error)

    def _several_solutions(self, solved: Solved) -> str:
        if solved.found_count is None:
            return f"several solutions; two of them differ at {listed(solved.differences)}"
        solutions = counted(solved.found_count, "solution")
        return f"at least {solutions}" if self._is_cut_short(solved.found_count) else solutions

    def _is_cut_short(self, found_count: int) -> bool:
        """Return whether a count has reached the limit, so that there may be more solutions."""
        return self.limit is not None and found_count >= self.limit


def _no_solution(solved: Solved) -> str:
    """Return that a puzzle has no solution, with the rules and givens that clash if those are known."""
    if solved.error is not None:
        return f"no solution; {solved.error}"
    if solved.clash is None:
        return "no solution"
    from ..render.clashes import clash_in_words

    return f"no solution; {clash_in_words(solved.clash)}"


def _spare_parts(redundant: Selection, puzzle: Puzzle) -> list[str]:
    """Return a line for each part that can go. A setter would keep a row, a column or a box."""
    boxes = puzzle.referee.model.boxes
    others = [
        rule
        for rule in redundant.rules
        if rule.kind not in ("rows", "columns") and not _is_a_box(rule, boxes)
    ]
    heading = "no given and no clue can go; only these, one at a time:"
    if others or redundant.givens:
        redundant = redundant._replace(rules=tuple(others))
        heading = "one at a time:"
    names = redundant.to_dict()
    parts = [*(f"the given {given}" for given in names["givens"]), *names["rules"]]
    return [heading, *(f"{part} can go" for part in parts)] if parts else ["no given and no rule can go"]


def _is_a_box(rule: Rule, boxes: Collection[Group]) -> bool:
    return rule.kind in ("boxes", "regions", "region") and rule.cells in boxes


def _givens(solved: Solved) -> bytes:
    """Return a puzzle's board, with the givens of its rules."""
    return filled_in(codes_of(solved.puzzle.board), solved.puzzle.referee.model.start)


def _print_slow_rules(puzzle: Puzzle) -> None:
    """Print which rules run in Python, if any do, as they are the likely cause of a time-out."""
    names = [rule.name for rule in puzzle.referee.model.rules_in_python().values()]
    if names:
        _print_lines(f"{counted(len(names), 'rule')} evaluated in Python slowed the search: {listed(names)}")


def _print_lines(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def _spelled_solutions(solved: Solved) -> list[str]:
    """Return each solution that was kept, as one line."""
    notation = solved.puzzle.referee.notation
    return [notation.one_line(solution) for solution in solved.solutions]
