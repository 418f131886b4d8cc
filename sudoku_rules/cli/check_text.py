"""What `check` says of each board as text: briefly among many, and in full if it is the only one."""

from collections.abc import Iterator

from ..boards.board import codes_of, reading_of
from ..doubts import About, Doubt
from ..errors import counted, listed, printable, quote
from ..grid.alphabet import BLANK
from ..report import Status
from ..runner.check import Verdict, Verdicts, lacking_layers
from .findings import TextFinding
from .output import print_board

_MOST_VIOLATIONS = 10  # for each board among many


def as_text(result: Verdict | Verdicts) -> Iterator[TextFinding]:
    """Yield what is said of each board that has failed, among many."""
    for verdict in result.failures():
        yield TextFinding(verdict.line, verdict.id, _why_it_failed(verdict))


def _why_it_failed(verdict: Verdict) -> list[str]:
    if verdict.board.error:
        return [verdict.board.error]
    if verdict.status == Status.INCOMPLETE:
        return [_about_lacking_layers(verdict) or _about_blanks(verdict)]
    messages = [violation.message for violation in verdict.referee.violations(verdict.board)]
    surplus_count = len(messages) - _MOST_VIOLATIONS
    if surplus_count <= 1:  # one more message takes no more room than a count would
        return messages
    return [*messages[:_MOST_VIOLATIONS], f"and {surplus_count:,} more violations"]


def _about_blanks(verdict: Verdict) -> str:
    """Return how many blanks an incomplete board has, and where the first is."""
    reading = reading_of(verdict.board)
    subject = "answer" if verdict.board.puzzle else "board"
    blanks = counted(reading.codes.count(BLANK), "blank")
    first_slot = reading.codes.index(BLANK)
    first_cell = verdict.referee.notation.slots.cell[first_slot]
    return f"the {subject} is incomplete: {blanks}, the first at {reading.places.cell(first_cell)}"


def _about_lacking_layers(verdict: Verdict) -> str | None:
    """Return why a board that looks full cannot pass, if it has nothing at all in some layer."""
    layers = lacking_layers(verdict.referee, verdict.board)
    if not layers:
        return None
    names = ["the main layer"]
    names += [f"the layer {quote(name)}" for name in verdict.referee.notation.layers]
    lacking = listed(names[layer] for layer in layers)
    cause = f"lacks {lacking}, whose rules were therefore not checked"
    doubt = Doubt(About.RECORD, cause, remedy="`solve` finishes it")
    return f"the board {doubt}"


def print_in_full(verdict: Verdict, place: str, skipped_note: str) -> None:
    """Print the only board of a run, with every violation and then the verdict."""
    board = verdict.board
    if board.error:
        print(f"{place}: {printable(board.error)}")
        print(f"malformed{skipped_note}")
        return
    if board.id is not None:
        print(place)
    violations = verdict.referee.violations(board)
    conflicts = {cell for violation in violations for cell in violation.cells}
    print_board(verdict.referee, codes_of(board), conflicts)
    for violation in violations:
        print(printable(violation.message))
    print(_last_line(verdict, len(violations)) + skipped_note)


def _last_line(verdict: Verdict, violation_count: int) -> str:
    """Return the verdict on a board that has been printed in full."""
    if violation_count:
        return f"invalid: {counted(violation_count, 'violation')}"
    if verdict.status == Status.SOLVED:
        return "solved"
    if lack := _about_lacking_layers(verdict):
        return f"incomplete: {printable(lack)}"
    blank_count = codes_of(verdict.board).count(BLANK)
    line = f"incomplete: {counted(blank_count, 'blank')} and no rule broken"
    if verdict.has_failed:
        line += ", but it must be solved"
    return line
