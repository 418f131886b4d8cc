"""Say what a rule file means, or what is wrong with it."""

from argparse import ArgumentParser, Namespace

from .. import sources
from ..deadline import Deadline
from ..errors import as_lines, counted, printable
from ..grid.alphabet import BLANK
from ..referee import Referee
from ..render.description import lines_to_show
from ..report import Report
from ..ruleset import Ruleset
from .helping import Help
from .inputs import open_as_written
from .options import RULES_HELP, add_kinds
from .output import print_board

_SECONDS_TO_LINT = 2  # to look for a second solution. Nobody asks `show` for a long search

HELP = Help(
    examples=("show puzzle.yaml", "show anti-knight"),
    passed="the rules load, and any givens and solution are right",
    failed="the givens or the solution break a rule, or the solution is not full",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help=RULES_HELP)
    add_kinds(parser)


def run(options: Namespace) -> int:
    referee = open_as_written(lambda: sources.locate(options.rules), options)
    _print_meaning(referee)
    _print_oddities(referee)
    has_a_board = referee.model.givens is not None or referee.stated_solution is not None
    if referee.missing_clues and has_a_board:
        print("\nthe givens and the solution cannot be checked without the clues")
        return 1
    are_givens_valid = _check_givens(referee)
    is_solution_right = _check_solution(referee)
    return 0 if are_givens_valid and is_solution_right else 1


def _print_meaning(referee: Referee) -> None:
    """Print the rules in words, the givens and the doubts."""
    for line in lines_to_show(referee.rulebook):
        print(printable(line))
    if givens := referee.model.givens:
        given_count = len(givens) - givens.count(BLANK)
        print(f"\n{counted(given_count, 'given')}:")
        print_board(referee, givens)
    if doubts := referee.rulebook.doubts:
        print("\ndoubts (a verdict needs --as-written until they are settled):")
        for line in as_lines(doubts):
            print(f"  {line}")


def _print_oddities(referee: Referee) -> None:
    """Print what `lint` finds that is probably not meant."""
    from ..lint import oddities

    if findings := oddities(referee, Deadline(_SECONDS_TO_LINT)):
        print("\nprobably not meant (`# lint: ok` on its line says that it is):")
        for finding in findings:
            print(f"  {finding}")


def _check_givens(referee: Referee) -> bool:
    """Return whether the givens, if there are any, break no rule. If they do, print how."""
    if referee.model.givens is None:
        return True
    report = Ruleset(referee).validate(referee.start)
    if not report.valid:
        _print_report("givens", report)
    return report.valid


def _check_solution(referee: Referee) -> bool:
    """Return whether the file's own `solution`, if it has one, is solved. Print the verdict either way."""
    if referee.stated_solution is None:
        return True
    report = Ruleset(referee).validate(referee.stated_solution)
    _print_report("solution", report)
    if report.valid and not report.solved:
        print("  a solution must be full, and this one has blanks")
    return report.solved


def _print_report(key: str, report: Report) -> None:
    """Print the verdict on the board under a key of the rule file, with its violations."""
    print(f"\n{key}: {report.status.name.lower()}")
    for violation in report.violations:
        print(f"  {printable(violation.message)}")
