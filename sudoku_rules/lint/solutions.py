"""Oddities in what a file's rules allow: its `givens`, its `solution`, or any board at all."""

from collections.abc import Iterator
from itertools import islice

from ..checks import Allowed, Automaton, Check, Pair
from ..checks.diagrams import DEAD
from ..errors import OutOfTime, counted, listed
from ..grid.alphabet import BLANK
from ..referee import Referee
from ..rulefile.document import Location
from .oddity import Linted, Oddity, finder, location_of_cells


def _location_of(linted: Linted, key: str) -> Location:
    return linted.rulebook.spec.settings[key].location


def _fault_in(referee: Referee, codes: bytes) -> str | None:
    """Return the first rule that a board breaks, with a count of the rest, or None if it breaks none."""
    if referee.missing_clues:
        return f"it cannot be checked without {listed(referee.missing_clues)}"
    violations = referee.violations(referee.board(codes))
    if len(violations) > 1:
        return f"{violations[0].message} (and {counted(len(violations) - 1, 'more violation')})"
    return violations[0].message if violations else None


@finder
def impossible_rule(linted: Linted) -> Iterator[Oddity]:
    """No way of filling its cells meets a rule, as when a function lacks its `return`.

    example: extends: classic
             constraints:
               - custom: {cells: r1c1 r1c2, where: a * b == 97}
    """
    model = linted.rulebook.model
    impossible = {origin.rule_number for check, origin in model.checks_with_origins() if _cannot_hold(check)}
    for entry in linted.rulebook.entries:
        for rule_number in sorted(impossible.intersection(entry.rule_numbers)):
            location = location_of_cells(linted.rulebook, entry) or entry.location
            yield Oddity(location, f"{model.rules[rule_number].name} can never hold", entry.location)


def _cannot_hold(check: Check) -> bool:
    """Return whether a check's table is empty."""
    match check:
        case Allowed():
            return not check.mask
        case Pair():
            return not any(check.table)
        case Automaton():
            return check.diagram.start == DEAD
    return False


@finder
def wrong_givens(linted: Linted) -> Iterator[Oddity]:
    """The `givens` break a rule.

    example: extends: classic
             givens: {r1c1: 8, r1c5: 8}
    """
    givens = linted.rulebook.model.givens
    if givens is not None and (fault := _fault_in(linted.referee, givens)):
        yield Oddity(_location_of(linted, "givens"), f"givens: {fault}")


@finder
def wrong_solution(linted: Linted) -> Iterator[Oddity]:
    """The `solution` breaks a rule, or differs from the givens.

    example: extends: 4x4
             solution: 1234 3412 2143 4312
    """
    solution = linted.rulebook.solution
    if solution is not None and (fault := _fault_in(linted.referee, solution)):
        yield Oddity(_location_of(linted, "solution"), f"solution: {fault}")


@finder
def unfinished_solution(linted: Linted) -> Iterator[Oddity]:
    """The `solution` has blanks.

    example: extends: 4x4
             solution: 1234 3412 2143 43..
    """
    solution = linted.rulebook.solution
    if solution is not None and BLANK in solution:
        first_blank = linted.rulebook.model.slots.cell[solution.index(BLANK)]
        cause = f"the solution has {counted(solution.count(BLANK), 'blank')}, from {first_blank} on"
        yield Oddity(_location_of(linted, "solution"), cause)


@finder
def other_solution(linted: Linted) -> Iterator[Oddity]:
    """The `solution` is not the only one, or time ran out first. A file that has none is not solved.

    example: extends: 4x4
             givens: 1234 3412 .... ....
             solution: 1234 3412 2143 4321
    """
    referee = linted.referee
    solution = linted.rulebook.solution
    # Rules that are in doubt may lack the one that leaves a single solution.
    if solution is None or BLANK in solution or linted.rulebook.doubts or _fault_in(referee, solution):
        return
    location = _location_of(linted, "solution")
    try:
        first_two = list(islice(referee.problem(referee.start).solutions(linted.deadline), 2))
    except OutOfTime:
        yield Oddity(location, f"after {linted.deadline.timeout:g} s it is not known if this is the only one")
        return
    for other in first_two:
        if differences := [(slot, code) for slot, code in enumerate(other) if code != solution[slot]]:
            [example] = referee.notation.placed(differences[:1])
            yield Oddity(location, f"the solution is not the only one: another has {example}")
            return
