"""Show the next step of a puzzle, or every step."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import NamedTuple

from ..boards.board import Board, pencil_marks_of
from ..deadline import Deadline
from ..errors import BoardError, OutOfTime, printable
from ..files.output import Outputs, writing
from ..referee import Referee
from ..report import Step, picture_of
from ..ruleset import Ruleset
from .helping import Help
from .inputs import load_rules_within, one_board, open_one_file
from .options import add_format, add_reading, add_rules_column, add_timeout
from .output import write_output

HELP = Help(
    examples=("hint board.txt", "hint -r killer.yaml board.txt --place"),
    passed="a step was shown, or the board is solved",
    failed="the board has gone wrong, no step follows as there are several solutions, or time ran out",
)


class _Ruled(NamedTuple):
    """A board, and the rules that it is played by."""

    referee: Referee
    board: Board


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="one board, or its pencil marks; without it, the givens"
    )
    add_reading(parser)
    add_rules_column(parser)
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--all", action="store_true", help="list every step to the end")
    extent.add_argument(
        "--place", action="store_true", help="show the first step that fills a cell, after those it needs"
    )
    add_format(parser)
    add_timeout(parser, "for loading the rules and finding the steps")
    parser.add_argument("-o", "--output", metavar="SVG", help="also draw the next step there")


def run(options: Namespace) -> int:
    deadline = Deadline(options.timeout)
    try:
        with writing() as drafts:
            referee = load_rules_within(options, deadline)
            if not options.file:
                return _print_steps(options, _Ruled(referee, referee.start), deadline, drafts)
            return _print_steps(options, _ruled_board(options, referee), deadline, drafts)
    except OutOfTime:
        _print_fault(options, f"timed out after {options.timeout:g} s, so the next step is not known")
        return 1


def _print_steps(options: Namespace, ruled: _Ruled, deadline: Deadline, drafts: Outputs) -> int:
    """Print the next step or all of them, and why they end if that is not plain. Return the exit status."""
    referee, board = ruled
    rules = Ruleset(referee)
    try:
        steps = _wanted_steps(options, rules, board, deadline)
    except BoardError as error:
        _print_fault(options, str(error))
        return 1

    step_count = 0
    for step in steps:
        step_count += 1
        if step_count == 1 and options.output:
            board_paths = [options.file] if options.file else []
            write_output(options, board_paths, referee, drafts, picture_of(step, as_svg=True))
        _print_step(options, step, ordinal=step_count)

    have_steps_run_out = options.all or step_count == 0
    if have_steps_run_out and _has_several_solutions(rules, board, deadline):
        print("no further step follows, as the puzzle has several solutions", file=sys.stderr)
        return 1
    if step_count == 0:
        print("there is no step left", file=sys.stderr)
    return 0


def _wanted_steps(options: Namespace, rules: Ruleset, board: Board, deadline: Deadline) -> Iterable[Step]:
    """Return all the steps, each found when it is asked for, or else the one that is wanted, if any."""
    if options.all:
        return rules.steps(board, timeout=deadline.left())
    step = rules.hint(board, timeout=deadline.left(), until_placed=options.place)
    return [step] if step else []


def _ruled_board(options: Namespace, referee: Referee) -> _Ruled:
    """Return the board of the command's file, with its rules."""
    # Of a data set it is the puzzle that is wanted, and not its answer, unless --column says which.
    inputs = open_one_file(options.file, options, referee, puzzles_only=not options.column)
    board = one_board(inputs, "hint")
    return _Ruled(inputs[0].referee.for_board(board), board)


def _has_several_solutions(rules: Ruleset, board: Board, deadline: Deadline) -> bool:
    if pencil_marks_of(board):  # it is no board, so its solutions cannot be counted
        return False
    return rules.count_solutions(board, timeout=deadline.left()) > 1


def _print_step(options: Namespace, step: Step, ordinal: int) -> None:
    """Print a step: as JSON, as one line of a numbered list, or below its picture."""
    if options.format == "json":
        print(json.dumps(step.to_dict()))
        return
    if options.all:
        print(f"{ordinal}. {_line_of(step)}")
        return
    for number, earlier in enumerate(step.after, start=1):
        print(f"{number}. {_line_of(earlier)}")
    print(picture_of(step, as_svg=False))
    print(_line_of(step))


def _line_of(step: Step) -> str:
    return f"{step.technique} ({step.score:.1f}): {printable(step.message)}"


def _print_fault(options: Namespace, fault: str) -> None:
    """Print why there is no step, where the step would have been."""
    if options.format == "json":
        print(json.dumps({"error": fault}))
    else:
        print(printable(fault))
