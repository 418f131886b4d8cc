"""Make puzzles that have one solution."""

import csv
import json
import sys
from argparse import ArgumentParser, Namespace
from random import Random
from typing import TYPE_CHECKING, get_args

from ..argument_types import Technique
from ..boards.board import Board
from ..boards.reading import Reading
from ..deadline import Deadline
from ..files.csv_records import as_text
from ..generate.symmetry import SYMMETRIES
from ..grid.alphabet import BLANK
from ..referee import Referee
from ..report import LEVELS
from .helping import Help
from .inputs import load_rules_within
from .options import add_format, add_rules, add_timeout, positive
from .output import print_as_utf_8

# The generator is imported on first use, because `--help` loads every command.
if TYPE_CHECKING:
    from ..generate.puzzles import Made
    from ..generate.wishes import Wishes

HELP = Help(
    examples=(
        "generate -n 10 --level hard --seed 1 > puzzles.csv",
        "generate --using thermo,arrow --givens 4",
        "generate -r jigsaw -n 4",
        "generate -r 6x6 --cages > killer.yaml",
    ),
    passed="the puzzles were printed",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_rules(parser)
    parser.add_argument("-n", metavar="N", type=positive(int), default=1, help="how many (default: 1)")
    parser.add_argument("--seed", metavar="S", type=int, help="the same seed gives the same puzzles")
    parser.add_argument("--level", choices=LEVELS)
    parser.add_argument(
        "--needs",
        metavar="T",
        help=f"a technique that the solution must use: {', '.join(get_args(Technique))}",
    )
    parser.add_argument("--symmetry", choices=SYMMETRIES, help="of the givens")
    parser.add_argument(
        "--using", metavar="KINDS", action="append", help="kinds of clue to use, such as thermo,ratio"
    )
    parser.add_argument(
        "--givens", metavar="N", type=int, help="the most if there are other clues, else the exact number"
    )
    parser.add_argument("--cages", action="store_true", help="make a killer, and print its rule file")
    add_timeout(parser, "for each puzzle with its rating; the first includes loading the rules")
    add_format(parser)


def run(options: Namespace) -> int:
    from ..generate.wishes import Wishes, kinds_in

    if options.cages and options.n > 1:
        options.parser.error(
            "--cages prints a rule file, which holds one puzzle; for many, give --using cage"
        )
    deadline = Deadline(options.timeout)
    referee = load_rules_within(options, deadline)
    using = kinds_in(",".join(options.using or ()))
    if options.cages:
        using += ("cage",)
    wishes = Wishes(options.level, options.needs, options.symmetry, using, options.givens)
    if options.cages:
        _print_rule_file(options, referee, wishes, deadline)
    else:
        _print_puzzles(options, referee, wishes, deadline)
    return 0


def _print_rule_file(options: Namespace, referee: Referee, wishes: "Wishes", deadline: Deadline) -> None:
    """Make one puzzle, and print its rule file."""
    from ..generate.puzzles import Generator
    from ..rulefile.write import to_yaml

    made = Generator(referee, wishes, Random(options.seed)).puzzle(deadline)
    rulebook = made.referee.rulebook
    data = rulebook.spec.to_dict()
    if set(made.puzzle) != {BLANK}:
        data["givens"] = f"{Board(rulebook.notation, Reading(made.puzzle))}\n"
    data["solution"] = f"{Board(rulebook.notation, Reading(made.solution))}\n"
    data["name"] = f"{data.get('name') or 'Puzzle'}, with cages"
    print_as_utf_8(json.dumps(data) + "\n" if options.format == "json" else to_yaml(data))


def _print_puzzles(options: Namespace, referee: Referee, wishes: "Wishes", deadline: Deadline) -> None:
    """Make puzzles, and print each as soon as it is made, as JSON or as a row of CSV."""
    from ..generate.series import different_puzzles

    writer = csv.writer(sys.stdout, lineterminator="\n")
    puzzles = different_puzzles(referee, options.n, options.seed, wishes, deadline)
    for index, (made, rating) in enumerate(puzzles):
        record = {
            "puzzle": made.referee.notation.one_line(made.puzzle),
            "solution": made.referee.notation.one_line(made.solution),
            "score": rating.score,
            "level": rating.level,
            **_clue_columns(made),
        }
        if options.format == "json":
            print(json.dumps(record))
            continue
        if index == 0:  # a run that makes no puzzle prints no header
            writer.writerow(record.keys())
        texts = (
            json.dumps(value) if isinstance(value, list | dict) else str(value) for value in record.values()
        )
        writer.writerow(map(as_text, texts))


def _clue_columns(made: "Made") -> dict[str, object]:
    """Return a column for each clue that was made, with a grid on one line, and one for any entries."""
    columns: dict[str, object] = {}
    for name, clue in made.keys.get("clues", {}).items():
        if isinstance(clue, str):
            clue = (" " if " " in clue else "").join(clue.splitlines())
        columns[name] = clue
    if "constraints" in made.keys:
        columns["constraints"] = made.keys["constraints"]
    return columns
