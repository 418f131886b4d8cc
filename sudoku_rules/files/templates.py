"""Turns a record that Python has read into a template, by which the kernel reads those written alike.

A template must fit only text that Python would read the same way whatever its cells hold. So it is made
only of words and punctuation whose meaning does not depend on what stands beside them.
"""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from ..boards.board import codes_of
from ..boards.lines import EMPTY_FIELD
from ..engine.patterns import CELL_CODES, Template, TemplateStep
from .block import Lines
from .records import Record
from .vocabulary import Vocabulary, packed_vocabulary, vocabulary_of

# Which of a record's two boards some cells belong to, as the kernel numbers them.
ANSWER = 0
PUZZLE = 1

# The punctuation that may part the cells: of plain text, of a JSON list of cells, and of JSON strings.
# Each is one group, so splitting by it gives runs of cells and punctuation by turns.
IN_TEXT = re.compile(r"((?:[ \t,;|│┃║\[]|\](?! *[\w.]))+)")
IN_LIST = re.compile(r"([ ,\[\]]+)")
IN_STRINGS = re.compile(r'((?:[ ,;|]|\\n|^\[? *"|" *, *"|" *\]?$)+)')
# In JSON, a line of a board ends at an escaped line break, or with its string.
_JSON_LINE_BREAK = re.compile(r'\\n|"')

# On a smaller board, a row or a board could also be cut into cells in another way.
_SHORTEST_SIDE = 4
# If a symbol's value has more digits than this, no run is trusted to be packed, however long it is.
_MOST_VALUE_DIGITS = 9

# The number in a title such as `Grid 12` has up to this many digits.
MOST_TITLE_DIGITS = 7

# Two steps of one of these kinds in a row do what one with the sum of their counts does.
_JOINABLE_STEPS = TemplateStep.TEXT, TemplateStep.WORDS
# No cell is this byte.
_NO_CELL = 0


class Irregular(Exception):
    """The record is not one from which a template can be made."""


class Learnt(NamedTuple):
    """A template, with what is known about the lines of every record that fits it."""

    template: Template
    record_line_count: int
    gap_line_count: int  # the lines between a record and the next
    skipped_line_count: int  # those of the record and of the gap that are counted as skipped
    between_grids: re.Pattern[bytes] | None  # finds the lines that part two records, if these are grids


@dataclass
class _DraftStep:
    """One step of a template. Its count grows if the next step is joined to it."""

    kind: TemplateStep
    count: int
    board: int


@dataclass
class _DraftBoard:
    """The answer or the puzzle of the record from which a template is made."""

    codes: bytes  # as Python read them; empty for the puzzle of a record that has none
    words: list[str] = field(default_factory=list)  # what is written for each cell
    is_json: bool = False  # the words are JSON values


class Draft:
    """A template in the making.

    A layout adds the text and the cells of one record in order, then the lines between it and the next.
    Any method may raise Irregular.
    """

    def __init__(self, lines: Lines, record: Record) -> None:
        self._lines = lines
        self._syntax = lines.syntax
        board = record.board(lines.notation)
        if board.error or self._syntax.has_gaps or min(self._syntax.geometry.shape) < _SHORTEST_SIDE:
            raise Irregular
        self._boards = {
            ANSWER: _DraftBoard(codes_of(board)),
            PUZZLE: _DraftBoard(codes_of(board.puzzle) if board.puzzle else b""),
        }
        self._steps: list[_DraftStep] = []
        self._texts = bytearray()
        self._needs_next = False
        # These are regular expressions for the lines which show that a grid has ended.
        self._closing_lines: list[bytes] = []

    def add_step(self, kind: TemplateStep, count: int = 0, board: int = ANSWER) -> None:
        """Add a step, or lengthen the last one if that comes to the same."""
        if kind in _JOINABLE_STEPS and self._steps:
            last = self._steps[-1]
            if last.kind == kind and last.board == board:
                last.count += count
                return
        self._steps.append(_DraftStep(kind, count, board))

    def add_text(self, text: str) -> None:
        """Add text that every record must have here, byte for byte."""
        if text:
            encoded = text.encode()
            self._texts += encoded
            self.add_step(TemplateStep.TEXT, len(encoded))

    def add_cells(
        self, board: int, text: str, cell_count: int, punctuation: re.Pattern[str] = IN_TEXT
    ) -> None:
        """Add text that has that many cells, as words or packed in runs, and otherwise only punctuation."""
        is_json_list = punctuation is IN_LIST
        self._boards[board].is_json = is_json_list
        if cell_count > 1 and not is_json_list:
            self._require_whole_lines(text, punctuation)

        runs = runs_in(text, punctuation)
        if len(runs) == cell_count:
            self._add_words(board, text, punctuation)
        elif self._are_surely_packed(runs, text, punctuation):
            self._add_packed_runs(board, text, punctuation)
        else:
            raise Irregular

    def _require_whole_lines(self, text: str, punctuation: re.Pattern[str]) -> None:
        """Require that each line is a whole row or board. How any other is read depends on its items."""
        for line in _lines_with_cells(text, punctuation):
            runs = runs_in(line, punctuation)
            is_whole = not self._fitting_counts.isdisjoint([len(runs), sum(map(len, runs))])
            if not is_whole or EMPTY_FIELD.search(line.rstrip(",;\t ")):
                raise Irregular

    @property
    def _fitting_counts(self) -> set[int]:
        """How many items a line has if it is a row, a board or two boards."""
        return {self._syntax.width, self._syntax.cell_count, 2 * self._syntax.cell_count}

    def _are_surely_packed(self, runs: Sequence[str], text: str, punctuation: re.Pattern[str]) -> bool:
        """Return whether Python would take each character of these runs for a cell, whatever it is."""
        alphabet = self._syntax.alphabet
        if not runs or not alphabet.packs or not "".join(runs).isascii():
            return False
        # Whole runs could be taken for cells if a line had as many of them as a row or a board has cells.
        for line in _lines_with_cells(text, punctuation):
            run_count = len(punctuation.sub(" ", line).split())
            if run_count in self._fitting_counts:
                return False
        # So could a run that is as short as some value.
        shortest_run = min(map(len, runs))
        allowed_digits = min(shortest_run - 1, _MOST_VALUE_DIGITS)
        value_limit: int = 10**allowed_digits
        return max(alphabet.values) < value_limit

    def _add_words(self, board: int, text: str, punctuation: re.Pattern[str]) -> None:
        for word, marks in _runs_with_marks(text, punctuation):
            if word:
                self.add_step(TemplateStep.WORDS, 1, board)
                self._boards[board].words.append(word)
            self.add_text(marks.strip(" "))  # the kernel allows any spaces around a word

    def _add_packed_runs(self, board: int, text: str, punctuation: re.Pattern[str]) -> None:
        for run, marks in _runs_with_marks(text, punctuation):
            if run:
                self.add_step(TemplateStep.PACKED, len(run), board)
                self._boards[board].words.extend(run)
            self.add_text(marks)

    def add_gap_line(self, text: str, *, has_number: bool = False) -> None:
        """Add a line between two records. With `has_number`, any number follows its text."""
        self.add_text(text)
        pattern = re.escape(text.encode())
        if has_number:
            self.add_step(TemplateStep.DIGITS, MOST_TITLE_DIGITS)
            pattern += b"[0-9]+"
        self.add_step(TemplateStep.LINE_END)
        self._closing_lines.append(pattern + rb"\r?\n")

    def require_next_record(self) -> None:
        """Have the kernel read a record only if it reads the next too. Otherwise Python sees the gap."""
        self._needs_next = True

    def finish(self, start: int, end: int, next_start: int, border_count: int) -> Learnt:
        """Return the template, once the lines between this record and the next have been added.

        The record is on the lines from `start` to `end`, of which `border_count` have no cells.
        """
        lines = self._lines
        closing_lines = self._closing_lines
        is_grid = end - start > 1
        if is_grid and not closing_lines and lines.is_drawing(end - 1):
            closing_lines = [re.escape(lines.raw[end - 1])]

        # If grids follow each other with nothing between, only their height shows where one ends.
        runs_into_next = is_grid and not closing_lines
        if runs_into_next and end - start != self._syntax.height:
            raise Irregular

        may_be_followed_by_its_note = is_grid and next_start == end
        between_grids = None
        if is_grid and closing_lines:
            between_grids = re.compile(b"\n" + b"".join(closing_lines) + b"(?<=\n)")
        return Learnt(
            template=self._template(needs_next=self._needs_next or may_be_followed_by_its_note),
            record_line_count=end - start,
            gap_line_count=next_start - end,
            skipped_line_count=border_count + lines.count_filled(end, next_start),
            between_grids=between_grids,
        )

    def _template(self, *, needs_next: bool) -> Template:
        """Return what has been added, in the form that the kernel takes."""
        steps = array("I")
        for step in self._steps:
            steps.extend((step.kind, step.count, step.board))
        answer_words = packed_vocabulary(self._fitting_vocabulary(self._boards[ANSWER]))
        puzzle_words = packed_vocabulary(self._fitting_vocabulary(self._boards[PUZZLE]))
        return Template(steps.tobytes(), bytes(self._texts), (answer_words, puzzle_words), needs_next)

    def _fitting_vocabulary(self, board: _DraftBoard) -> Vocabulary:
        """Return the vocabulary by which the kernel reads a board of the record as Python did."""
        if not board.words and not board.codes:
            return {}
        for by_value in (False, True):
            vocabulary = vocabulary_of(self._syntax.alphabet, is_json=board.is_json, by_value=by_value)
            cell_bytes = bytes(vocabulary.get(word, _NO_CELL) for word in board.words)
            if cell_bytes.translate(CELL_CODES) == board.codes:
                return vocabulary
        raise Irregular


def runs_in(text: str, punctuation: re.Pattern[str]) -> list[str]:
    """Return the runs of characters that stand between the punctuation of a text."""
    return [run for run, _ in _runs_with_marks(text, punctuation) if run]


def _runs_with_marks(text: str, punctuation: re.Pattern[str]) -> list[tuple[str, str]]:
    """Return each run of a text, paired with the punctuation after it. Either may be empty."""
    parts = punctuation.split(text)
    runs = parts[::2]
    marks = parts[1::2]
    return list(zip_longest(runs, marks, fillvalue=""))


def _lines_with_cells(text: str, punctuation: re.Pattern[str]) -> list[str]:
    """Return the lines that Python would see in a board's text, less those that are only punctuation."""
    lines = _JSON_LINE_BREAK.split(text)
    return [line for line in lines if punctuation.sub("", line.strip(" [],"))]
