"""Text with no header: boards on one line each, and grids."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from ..alphabet import BLANK
from ..boards.grids import read_step
from ..boards.notation import Misfit
from ..boards.recognisers import Role
from ..boards.text import encode
from ..engine.patterns import PlainLine, Step
from ..errors import quote
from .block import LONGEST_PREAMBLE, Lines
from .pieces import Piece
from .records import NO_PUZZLE, Record
from .source import Source
from .templates import ANSWER, Draft, Irregular
from .text_blocks import Layout, Read, text_blocks

_ANSWER_HEADINGS = "solution", "solved", "answer", "state"
# Solvers write how many solutions there are, and an answer only if there is one.
_COUNT = re.compile(r"[\s,;:|]*(?:[0-9.]{1,7}[\s,;:|]*)?")


def pieces(source: Source) -> Iterator[Piece]:
    head = source.head
    lines = list(takewhile(bool, map(head.line, range(LONGEST_PREAMBLE))))
    for at, line in enumerate(lines):
        if line and line.role is Role.HEADING and line.extras and line.extras[0].lower() in _ANSWER_HEADINGS:
            _point_out_lone_answer(head, at, line.extras[0])
            break
    pairs = (line.parts for line in lines if line and line.role is Role.BOARDS and len(line.parts) == 2)
    return text_blocks(source, Free(has_pairs=any(any(map(head.syntax.fits, pair)) for pair in pairs)))


def _point_out_lone_answer(head: Lines, heading: int, word: str) -> None:
    """A puzzle, a heading such as `Solution`, and a fuller board are two boards and not a pair."""
    above, at = None, 0
    while at < heading + LONGEST_PREAMBLE and head.line(at):
        step = read_step(head.syntax, head.line, at)
        codes = None if step.answer is None else encode(head.notation, step.answer)
        if isinstance(codes, bytes) and at > heading:
            if above and above.count(BLANK) > codes.count(BLANK):
                cause = f"the board under {quote(word)} is not held to the clues of the one above it"
                warnings.warn(f"{cause}; for that, put the two on one line or in two columns", stacklevel=2)
            return
        above, at = codes if isinstance(codes, bytes) else above, step.end


@dataclass
class Free(Layout):
    has_pairs: bool

    def __post_init__(self) -> None:
        self.plain = PlainLine("", 2, 1, 0) if self.has_pairs else PlainLine("", 1, 0)

    def read(self, lines: Lines, at: int) -> Read:
        end, answer, puzzle = read_step(lines.syntax, lines.line, at)
        if answer is None:
            return end, None
        line, last = lines.line(at), lines.line(end) if end > at + 1 else None
        assert line is not None
        if (
            self.has_pairs
            and puzzle is None
            and line.role is Role.BOARDS
            and not _COUNT.fullmatch(line.after)
        ):
            # Where other lines have their answer, this one has words.
            answer, puzzle = Misfit(f"is {quote(line.after.strip(',;:| '))}, not a board"), answer
        # The border under a grid is its own.
        end += last is not None and last.role is Role.BORDER and "#" not in (lines.text(end) or "")
        clues = NO_PUZZLE if puzzle is None else puzzle
        return end, Record(at + 1, answer, clues, read_answer=encode, read_puzzle=encode)

    def borders(self, lines: Lines, at: int, end: int) -> int:
        return sum(lines.role(index) is Role.BORDER for index in range(at, end))

    def trace(self, draft: Draft, lines: Lines, at: int, end: int) -> None:
        for index in range(at, end):
            line = lines.line(index)
            if not line or self.has_pairs or line.is_trimmed or line.role is Role.HEADING:
                raise Irregular
            if line.parts:
                draft.add_cells(ANSWER, lines.bare(index), len(line.parts[0]))
            else:
                draft.text(lines.bare(index))
            draft.add(Step.LINE_END)
