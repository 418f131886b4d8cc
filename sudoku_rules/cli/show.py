"""Say what a rule file means, or what is wrong with it."""

from argparse import ArgumentParser, Namespace

from ..errors import counted, printable
from ..grid.alphabet import BLANK
from ..render.description import describe
from ..ruleset import core_of, load
from .options import RULES_HELP
from .output import print_board


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help=RULES_HELP)


def run(options: Namespace) -> int:
    rules = load(options.rules, as_written=True)
    core = core_of(rules)
    for line in describe(core.compiled):
        print(printable(line))
    if givens := core.model.givens:
        print(f"\n{counted(len(givens) - givens.count(BLANK), 'given')}:")
        print_board(rules, givens)
    if doubts := core.compiled.doubts:
        print("\ndoubts (a verdict needs --as-written until they are settled):")
        for doubt in doubts:
            print(f"  {printable(str(doubt))}")
    is_sound = True
    for key, board in (("givens", rules.givens), ("solution", core.stated_solution)):
        if board is not None:
            report = rules.validate(board)
            is_sound &= report.solved if key == "solution" else report.valid
            if key == "solution" or not report.valid:
                print(f"\n{key}: {report.status.name.lower()}")
            if key == "solution" and report.valid and not report.solved:
                print("  a solution must be full, and this one has blanks")
            for violation in report.violations:
                print(f"  {printable(violation.message)}")
    return 0 if is_sound else 1
