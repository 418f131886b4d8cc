"""Solve puzzles, and say whether each has exactly one solution."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from ..batch.threads import usable_threads
from ..boards.board import codes_of
from ..deadline import Deadline
from ..errors import counted, listed, printable
from ..limits import SYMBOLS
from ..referee import Referee
from ..report import Selection, Status
from ..runner.rules_choice import Puzzle
from ..runner.solve import Questions, Solvability, Solved, SolveJob
from ..runner.task import Outcome, Task
from ..runner.workers import on_threads
from .findings import JsonFindings, TextFinding
from .options import (
    add_reading,
    add_records,
    add_reporting,
    load_rules_in_time,
    positive,
    puzzle_files,
    rules_choice,
    rules_source,
)
from .output import print_board
from .printer import Lone, Printer, chosen_workers
from .progress import ProgressBar

_PUZZLES_PER_PIECE = 100
_MOST_CLASHING_LISTED = 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="puzzles; - is standard input, none the rules' givens"
    )
    add_reading(parser)
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=positive(float),
        help="for loading the rules, and for each puzzle",
    )
    add_reporting(parser)
    add_records(parser)
    parser.add_argument("--threads", metavar="N", type=positive(int), help="default: one for each core")
    parser.add_argument("--all", action="store_true", help="list every solution")
    parser.add_argument("--count", action="store_true", help="count the solutions")
    parser.add_argument(
        "--limit", metavar="N", type=positive(int), help="stop listing or counting at this many"
    )
    parser.add_argument("--possible", action="store_true", help="each blank's symbols in some solution")
    parser.add_argument("--redundant", action="store_true", help="the givens and rules that can each go")


def run(options: Namespace) -> int:
    deadline = Deadline(options.timeout)
    referee = load_rules_in_time(options, deadline)
    if referee is None:
        return 1
    printer = Printer.from_options(options, [solvability.value for solvability in Solvability])
    wording = _Wording(options.all, options.limit)
    # A list of solutions may never end, so as text it is printed while it is found.
    is_streamed = options.all and not (printer.is_json or options.summary or options.scheduler)
    questions = _questions(options, is_streamed)
    on_solution = _print_solution if is_streamed else None
    job = SolveJob(referee, rules_choice(options), options.timeout, questions, on_solution)
    if is_streamed:
        task = Task(job, wording.print_at_once, printer.most_findings)
    else:
        task = Task(job, wording.as_json if printer.is_json else wording.as_text, printer.most_findings)

    has_wrong_solution = False
    if options.files:
        threads = 1 if is_streamed else usable_threads(options.threads)
        files = puzzle_files(referee, options, _PUZZLES_PER_PIECE)
        printer.run(lambda: task, files, chosen_workers(options, on_threads(threads, is_slow=True)))
    else:
        outcome = Outcome()
        with closing(ProgressBar([])):
            task.add(job.solve(Puzzle(referee, referee.start), deadline), outcome)
        printer.add(rules_source(options), 0, outcome)
        has_wrong_solution = _has_wrong_solution(referee)
    if has_wrong_solution:
        print("error: the file's own `solution` breaks its rules; `show` says how", file=sys.stderr)

    if printer.lone is None:
        printer.print_counts("puzzle")
    elif not is_streamed:
        wording.print_in_full(printer.lone, shows_boards=not questions.counts)
    return 1 if printer.tally.failures or has_wrong_solution else 0


def _questions(options: Namespace, is_streamed: bool) -> Questions:
    return Questions(
        counts=options.all or options.count or options.limit is not None,
        limit=options.limit,
        keeps_all=options.all and not is_streamed and not options.summary,
        clash=not options.summary,
        possible=options.possible,
        redundant=options.redundant,
    )


def _has_wrong_solution(referee: Referee) -> bool:
    """Whether the rule file's `solution` breaks its rules. Then one of them is not what the setter meant."""
    stated = referee.stated_solution
    return stated is not None and referee.status(stated) == Status.INVALID


def _print_solution(puzzle: Puzzle, solution: bytes) -> None:
    print(printable(puzzle.referee.notation.one_line(solution)))


@dataclass(frozen=True)
class _Wording:
    """Puts what was found out about a puzzle into words."""

    lists_solutions: bool
    limit: int | None

    def as_text(self, solved: Solved) -> list[TextFinding]:
        solutions = _spelled_solutions(solved)
        lines = [self._headline(solved)]
        if solved.solvability is Solvability.UNIQUE:
            lines = [f"{self._headline(solved)}: {solutions[0]}"]
        elif self.lists_solutions:
            lines += solutions
        return [TextFinding(solved.line, solved.id, [*lines, *_further_lines(solved)])]

    def as_json(self, solved: Solved) -> list[JsonFindings]:
        board = solved.puzzle.board
        members: dict[str, object] = {
            "board": None if board.error else solved.puzzle.referee.notation.one_line(codes_of(board)),
            "status": solved.solvability.value,
            "solutions": _spelled_solutions(solved),
            "differences": list(map(str, solved.differences)),
            "clash": None if solved.clash is None else _selection_as_json(solved.clash),
        }
        if solved.found_count is not None:
            members["count"] = (
                solved.found_count if self.limit is None else min(solved.found_count, self.limit)
            )
        if solved.possible is not None:
            members["possible"] = {str(cell): symbols for cell, symbols in solved.possible.items()}
        if solved.redundant is not None:
            members["redundant"] = _selection_as_json(solved.redundant)
        if board.error:
            members["error"] = board.error
        return [JsonFindings.of_one(solved.line, solved.id, members)]

    def print_at_once(self, solved: Solved) -> list[TextFinding]:
        """Print the lines that end a list of solutions before the next list starts, and leave no finding."""
        for line in (self._headline(solved), *_further_lines(solved)):
            print(printable(line))
        return []

    def print_in_full(self, lone: Lone, shows_boards: bool) -> None:
        solved: Solved = lone.result
        referee = solved.puzzle.referee
        for solution in solved.solutions:
            if self.lists_solutions:
                print(referee.notation.one_line(solution))
            elif shows_boards:
                print_board(referee, solution, solved.differences)
        place = f"{lone.place}: " if solved.solvability is Solvability.MALFORMED else ""
        lines = [place + self._headline(solved), *_further_lines(solved)]
        slow_rules = [rule.name for rule in referee.model.rules_in_python().values()]
        if slow_rules and solved.solvability is Solvability.TIMEOUT:
            count = counted(len(slow_rules), "rule")
            lines.append(f"{count} evaluated in Python slowed the search: {listed(slow_rules)}")
        for line in lines:
            print(printable(line))

    def _headline(self, solved: Solved) -> str:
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
        is_cut_short = self.limit is not None and solved.found_count >= self.limit
        return f"at least {solutions}" if is_cut_short else solutions


def _no_solution(solved: Solved) -> str:
    if solved.error is not None:
        return f"no solution; {solved.error}"
    if solved.clash is None:
        return "no solution"
    givens = _spelled_givens(solved.clash)
    if givens:
        givens[0] = f"the given {givens[0]}"
    parts = [*(rule.name for rule in solved.clash.rules), *givens]
    verb = "cannot hold together" if len(parts) > 1 else "cannot hold"
    return f"no solution; {listed(parts, most=_MOST_CLASHING_LISTED)} {verb}"


def _further_lines(solved: Solved) -> Iterator[str]:
    """Yield the answers to --possible and --redundant."""
    for cell, symbols in (solved.possible or {}).items():
        yield f"{cell} can be {listed(symbols, 'or', most=SYMBOLS)}"
    if solved.redundant is None:
        return
    spare = [f"the given {given}" for given in _spelled_givens(solved.redundant)]
    spare += [rule.name for rule in solved.redundant.rules]
    if not spare:
        yield "no given and no rule can go"
    for part in spare:
        yield f"{part} can go"


def _spelled_solutions(solved: Solved) -> list[str]:
    return list(map(solved.puzzle.referee.notation.one_line, solved.solutions))


def _spelled_givens(selection: Selection) -> list[str]:
    return [f"{symbol} at {cell}" for cell, symbol in selection.givens]


def _selection_as_json(selection: Selection) -> dict[str, list[str]]:
    return {"rules": [rule.name for rule in selection.rules], "givens": _spelled_givens(selection)}
