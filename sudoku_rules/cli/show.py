"""Say what a rule file means, or what is wrong with it."""

from argparse import ArgumentParser, Namespace

from .. import sources
from ..doubts import Purpose
from ..errors import as_lines, counted, printable
from ..grid.alphabet import BLANK
from ..referee import open_referee
from ..render.description import describe
from ..report import Report
from ..ruleset import Ruleset
from .options import RULES_HELP
from .output import print_board


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help=RULES_HELP)


def run(options: Namespace) -> int:
    referee = open_referee(lambda: sources.locate(options.rules), Purpose.AS_WRITTEN)
    for line in describe(referee.rulebook):
        print(printable(line))
    if givens := referee.model.givens:
        print(f"\n{counted(len(givens) - givens.count(BLANK), 'given')}:")
        print_board(referee, givens)
    if doubts := referee.rulebook.doubts:
        print("\ndoubts (a verdict needs --as-written until they are settled):")
        for line in as_lines(doubts):
            print(f"  {line}")

    rules = Ruleset(referee)
    is_sound = True
    if rules.givens is not None:
        report = rules.validate(rules.givens)
        if not report.valid:
            _print_report("givens", report)
            is_sound = False
    if referee.stated_solution is not None:
        report = rules.validate(referee.stated_solution)
        _print_report("solution", report)
        if report.valid and not report.solved:
            print("  a solution must be full, and this one has blanks")
        is_sound = is_sound and report.solved
    return 0 if is_sound else 1


def _print_report(key: str, report: Report) -> None:
    print(f"\n{key}: {report.status.name.lower()}")
    for violation in report.violations:
        print(f"  {printable(violation.message)}")
