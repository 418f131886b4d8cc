"""Learns a template from the first records of a text."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from .block import LONGEST_PREAMBLE, Lines, UndecodableLine
from .layout import Layout
from .records import Record
from .templates import Draft, Irregular, Learnt

# This many records vote on the template, so that an odd one at the top does not decide it.
_VOTING_RECORDS = 5


class _Example(NamedTuple):
    """One of the first records, and the lines that it takes."""

    record: Record
    start: int
    end: int


def learn_template(head: Lines, layout: Layout, start: int) -> Learnt | None:
    """Return the template that most of the first records from a line have, or None if none has any."""
    votes: Counter[Learnt] = Counter()
    with suppress(UndecodableLine):  # it is reported when its block is read
        examples = _examples(head, layout, start)
        for example, following in islice(pairwise(examples), _VOTING_RECORDS):
            with suppress(Irregular):
                votes[_template_of(head, layout, example, following.start)] += 1
    if not votes:
        return None
    [(winner, _)] = votes.most_common(1)
    return winner


def _template_of(head: Lines, layout: Layout, example: _Example, next_start: int) -> Learnt:
    """Return the template of a record and of the gap between it and the next, or raise Irregular."""
    draft = Draft(head, example.record)
    layout.trace(draft, head, example.start, example.end)
    for index in range(example.end, next_start):
        layout.trace_gap_line(draft, head, index)
    border_count = layout.count_borders(head, example.start, example.end)
    return draft.finish(example.start, example.end, next_start, border_count)


def _examples(head: Lines, layout: Layout, start: int) -> Iterator[_Example]:
    """Yield the records from a line onwards. The search gives up at a long gap."""
    gap_start = start
    index = head.skip_empty(start)
    while index < len(head.raw) and index - gap_start < LONGEST_PREAMBLE:
        end, record = layout.read(head, index)
        if record:
            yield _Example(record, index, end)
            gap_start = end
        index = head.skip_empty(end)
