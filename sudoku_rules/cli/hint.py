"""Show the next step of a puzzle, or every step."""

import json
import sys
from argparse import ArgumentParser, Namespace
from itertools import islice

from ..deadline import Deadline
from ..errors import BoardError, OutOfTime, printable
from ..files.output import Outputs, writing
from ..referee import Referee
from ..report import Step, picture_of
from ..ruleset import Ruleset
from .options import add_format, add_reading, add_timeout, load_rules_within, one_board
from .output import write_output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="one board, or its pencil marks; without it, the givens"
    )
    add_reading(parser)
    parser.add_argument("--all", action="store_true", help="list every step to the end")
    add_format(parser)
    add_timeout(parser, "for loading the rules and finding the steps")
    parser.add_argument("-o", "--output", metavar="SVG", help="also draw the next step there")


def run(options: Namespace) -> int:
    deadline = Deadline(options.timeout)
    try:
        with writing() as drafts:
            return _print_steps(options, load_rules_within(options, deadline), deadline, drafts)
    except OutOfTime:
        _print_fault(options, f"timed out after {options.timeout:g} s, so the next step is not known")
        return 1


def _print_steps(options: Namespace, referee: Referee, deadline: Deadline, drafts: Outputs) -> int:
    rules = Ruleset(referee)
    board = referee.start
    if options.file:
        # Of a data set it is the puzzle that is wanted, and not its answer, unless --column says which.
        board = one_board(options, referee, "hint", puzzles_only=not options.column)
    try:
        steps = rules.steps(board, timeout=deadline.left())
    except BoardError as error:
        _print_fault(options, str(error))
        return 1

    step_count = 0
    for step in islice(steps, None if options.all else 1):
        step_count += 1
        if step_count == 1 and options.output:
            write_output(options, referee, drafts, picture_of(step, as_svg=True))
        _print_step(options, step, step_count)

    have_run_out = options.all or step_count == 0
    # A grid of pencil marks has an error, as it is no board, and so its solutions cannot be counted.
    if have_run_out and not board.error and rules.count_solutions(board, timeout=deadline.left()) > 1:
        print("no further step follows, as the puzzle has several solutions", file=sys.stderr)
        return 1
    if step_count == 0:
        print("there is no step left", file=sys.stderr)
    return 0


def _print_step(options: Namespace, step: Step, number: int) -> None:
    if options.format == "json":
        print(json.dumps(_as_json(step)))
        return
    lead = f"{number}. " if options.all else picture_of(step, as_svg=False) + "\n"
    print(f"{lead}{step.technique} ({step.score:.1f}): {printable(step.message)}")


def _print_fault(options: Namespace, fault: str) -> None:
    print(json.dumps({"error": fault}) if options.format == "json" else printable(fault))


def _as_json(step: Step) -> dict[str, object]:
    return {
        "technique": step.technique,
        "score": step.score,
        "message": step.message,
        "rules": [rule.name for rule in step.rules],
        "cells": list(map(str, step.cells)),
        "place": {str(cell): symbol for cell, symbol in step.place.items()},
        "remove": {str(cell): symbols for cell, symbols in step.remove.items()},
    }
