"""Decides the form of a text's boards, by which form explains its head best."""

from collections.abc import Iterator
from itertools import islice

from ..boards.forms import Form
from ..boards.loose.search import readings_from
from ..boards.strict import read_strictly
from ..boards.written import Stretch
from .block import LONGEST_PREAMBLE, Lines

# The head is LONGEST_PREAMBLE lines, and goes on until it has this many boards or lines.
_FEWEST_BOARDS = 6
_MOST_LINES = 2_000


def first_stretches(head: Lines, form: Form | None) -> Iterator[tuple[int, Stretch]]:
    """Yield what the head of a text holds under a form, with the index of the line on which each starts."""
    board_count = 0
    start = 0
    while start < _MOST_LINES and head.line(start):
        stretch = head.stretch(form, start)
        if stretch.boards:
            if start >= LONGEST_PREAMBLE and board_count >= _FEWEST_BOARDS:
                return
            board_count += 1
        yield start, stretch
        start = stretch.end


def decide_form(head: Lines) -> Form | None:
    """Return the form that reads the most of the first boards whole, or None if no form reads any."""
    searched = list(first_stretches(head, form=None))
    boards = [stretch for _, stretch in searched if stretch.boards]
    if boards and all(board.is_sound and board.form == boards[0].form for board in boards):
        return boards[0].form  # no other could read more

    forms: dict[Form, None] = {}  # in the order of preference
    sound_starts = (start for start, stretch in searched if stretch.is_sound)
    for start in islice(sound_starts, _FEWEST_BOARDS):
        for reading in readings_from(head.line, start):
            if reading.is_sound and reading.form:
                forms[reading.form] = None
                if reading.is_one_line:
                    break  # no other form is preferred to it, and a long line is slow to cut
    if len(forms) <= 1:
        return next(iter(forms), None)
    line_count = max(stretch.end for _, stretch in searched)
    return max(forms, key=lambda form: _score(head, form, line_count))


def _score(head: Lines, form: Form, line_count: int) -> tuple[int, int]:
    """Return how many boards a form reads whole on the first lines, and then how few it finds faulty."""
    sound_count = 0
    faulty_count = 0
    start = 0
    while start < line_count:
        stretch = read_strictly(form, head.line, start)
        if stretch.is_sound:
            sound_count += 1
        elif stretch.boards:
            faulty_count += 1
        start = stretch.end
    return sound_count, -faulty_count
