"""Lets the kernel read the items of a long JSON list, by rewriting runs of them as JSON Lines.

The text is cut wherever it looks as it does between two items, such as `}, {"id"`. That is a guess, so each
part must prove to be one whole JSON value: by fitting the kernel's template, or else by being decoded. A run
ends before the first part that does not, and Python reads on from there.
"""

import json
import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, repeat
from typing import NamedTuple

from ..boards.notation import Notation
from ..engine import kernel
from ..engine.packed import Packed
from ..engine.patterns import Found, Template
from .block import Lines
from .json_cursor import JsonCursor, PlacedValue
from .json_lines import JsonLines
from .learning import learn_template
from .pieces import Judged, Piece, Progress, Sieve
from .records import Id, Record

_SPACE = r"[ \t\r\n]*"
# What follows an item: a comma, and then the next item as far as its first cell, string or key.
_UP_TO_NEXT_ITEM = re.compile(
    rf'(?P<comma>{_SPACE},{_SPACE})(?P<opening>(?:\[{_SPACE})*(?:\{{{_SPACE}"[^"\\]*"|")?)'
)


def _on_one_line(text: str) -> str:
    """Return JSON with a tab for each line break. Both are space between values, and faults in a string."""
    return text.replace("\n", "\t").replace("\r", "\t")


def template_for(
    notation: Notation, layout: JsonLines, first_items: Sequence[PlacedValue]
) -> Template | None:
    """Return the template of the first items of a list, or None if the kernel cannot read them."""
    text = "".join(f"{_on_one_line(item.text)}\n" for item in first_items)
    head = Lines(notation, text.encode(), is_last=True)
    if not kernel.PATHS or not head.syntax.kernel_may_split:
        return None
    learnt = learn_template(head, layout, 0)
    return learnt.template if learnt else None


@dataclass
class _JudgedOnSharedLines(Judged):
    """A run whose `items` are lines of the file. Records may share a line, so that cannot find their ids."""

    id_of: Callable[[int], Id] | None = None  # takes a position in the run

    def id_at(self, position: int) -> Id:
        assert self.id_of is not None
        return self.id_of(position)


@dataclass
class JsonRun(Piece):
    """Items of a list, each on a line of its own, with the boards that the kernel has found in them.

    The items are no longer as they were written, so such a piece cannot be written out.
    """

    layout: JsonLines
    data: bytes
    line_indexes: Sequence[int]  # of each item, in the whole file
    answers: Packed
    puzzles: Packed | None

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        lines = Lines(notation, self.data, is_last=True)
        for position in range(len(self.line_indexes)):
            yield self._record(lines, position)

    def sift(
        self, notation: Notation, progress: Progress, engine: kernel.KernelEngine
    ) -> Iterator[Record | Judged]:
        lines = Lines(notation, self.data, is_last=True)
        item_count = len(self.line_indexes)
        sieve = Sieve(notation, engine, Found(range(item_count + 1), self.answers, self.puzzles))
        watch = self.layout.watch
        if watch and watch.fields:
            sieve.leave_to_python(
                lambda items: watch.doubtful_positions(self.layout.columns_at(lines, items))
            )

        position = 0
        while position < item_count:
            judged = sieve.run_from(position, partial(self.layout.ids_at, lines))
            yield self._placed(judged) if judged else self._record(lines, position)
            position = judged.end if judged else position + 1

    def _record(self, lines: Lines, position: int) -> Record:
        record = self.layout.read(lines, position).record
        assert record is not None  # no item is empty
        return record._replace(line=self.line_indexes[position] + 1)

    def _placed(self, judged: Judged) -> Judged:
        """Return a run with the lines that its records have in the file, in place of their positions."""
        return _JudgedOnSharedLines(
            statuses=judged.statuses,
            items=self.line_indexes[judged.items[0] : judged.end],
            end=judged.end,
            answers=judged.answers,
            puzzles=judged.puzzles,
            ids_at=lambda _all_items: judged.ids_at(judged.items),
            id_of=judged.id_at,
        )


class _Joint(NamedTuple):
    """How the text looks between two items, once it is on one line."""

    closing: str  # the last character of the one
    comma: str  # with any space around it
    opening: str  # the start of the other

    @property
    def text(self) -> str:
        return "".join(self)


@dataclass
class RunCutter:
    """Takes runs of items from a cursor that has just read an item of a list, and leaves it after another."""

    cursor: JsonCursor
    notation: Notation
    layout: JsonLines
    template: Template
    run_length: int  # how many characters are looked at for one run

    def runs_after(self, item: PlacedValue) -> Iterator[JsonRun]:
        """Yield runs for as long as the text can be cut as it is after this item."""
        is_cut_rightly = True
        while is_cut_rightly:
            text = self.cursor.text_ahead(self.run_length)[: self.run_length]
            following = _UP_TO_NEXT_ITEM.match(text)
            if not following or not following["opening"]:
                return
            joint = _Joint(
                item.text[-1], _on_one_line(following["comma"]), _on_one_line(following["opening"])
            )
            # Each is an item less its opening and its closing. The last part is not known to be whole.
            middles = re.split(re.escape(joint.text), _on_one_line(text[following.end() :]))[:-1]
            if not middles:
                return

            data = _as_json_lines(middles, joint)
            found = kernel.match(data, self.notation.cell_count, self.template)
            item_count = _count_whole_items(middles, joint, found)
            if item_count:
                line_indexes = self._move_past(text, middles[:item_count], joint)
                answers = _first_boards(found.answers, item_count)
                puzzles = _first_boards(found.puzzles, item_count) if found.puzzles else None
                yield JsonRun(self.layout, data, line_indexes, answers, puzzles)
            is_cut_rightly = item_count == len(middles)

    def _move_past(self, text: str, middles: Sequence[str], joint: _Joint) -> list[int]:
        """Move the cursor past some items of the text ahead, and return the index of each one's line."""
        joint_length = len(joint.text)
        lengths = [len(middle) + joint_length for middle in middles]
        offsets = list(accumulate(lengths, initial=len(joint.comma)))  # where each item starts
        offsets[-1] -= len(joint.comma)  # and where the last one ends
        # This counts from each offset to the next, with no Python step for each item.
        break_counts = map(text.count, repeat("\n"), [0, *offsets], offsets)
        _, *line_indexes, last_line_index = accumulate(break_counts, initial=self.cursor.line_number - 1)
        self.cursor.jump(offsets[-1], last_line_index + 1)
        return line_indexes


def _as_json_lines(middles: Sequence[str], joint: _Joint) -> bytes:
    between_middles = f"{joint.closing}\n{joint.opening}"
    return f"{joint.opening}{between_middles.join(middles)}{joint.closing}\n".encode()


def _count_whole_items(middles: Sequence[str], joint: _Joint, found: Found) -> int:
    """Return how many of the first parts are each one JSON value. Those that fit the template surely are."""
    unfitting = [position for position, start in enumerate(found.answers.starts) if start < 0]
    for position in unfitting:
        try:
            json.loads(joint.opening + middles[position] + joint.closing)
        except (ValueError, RecursionError):
            return position
    return len(middles)


def _first_boards(boards: Packed, count: int) -> Packed:
    """Return the first boards in a form that can be sent to another process, which a memoryview cannot."""
    return boards._replace(starts=array("q", boards.starts[:count].tobytes()))
