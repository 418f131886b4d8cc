"""Turns a record that Python has read into a template, by which the kernel reads those written alike.

A template must fit only text that Python would read the same way whatever its cells hold. So it is made
only of words and punctuation whose meaning does not depend on what stands beside them.
"""

import json
import re
from array import array
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ..boards.board import codes_of
from ..boards.items import ZEROS
from ..boards.lines import read_line
from ..boards.recognisers import Line, Role, exact_cells
from ..boards.tokens import EMPTY_FIELD, Tokens
from ..engine.patterns import (
    CELL_CODES,
    DASH,
    DOT,
    MOST_WORDS,
    SYMBOL_BYTES,
    WORD_BYTES,
    ZERO,
    Template,
    TemplateStep,
)
from ..grid.alphabet import BLANK, UNKNOWN, Alphabet
from .block import Lines
from .records import Record

ANSWER = 0  # of the two boards of a record

# What may part the cells: of plain text, of a JSON list of cells, and of JSON strings.
IN_TEXT = re.compile(r"((?:[ \t,;|│┃║\[]|\](?! *[\w.]))+)")
IN_LIST = re.compile(r"([ ,\[\]]+)")
IN_STRINGS = re.compile(r'((?:[ ,;|]|\\n|^\[? *"|" *, *"|" *\]?$)+)')

_NUMBERED = re.compile(r"([A-Za-z #]+)[0-9]{1,7}")
_TITLE_DIGITS = 7


class Irregular(Exception):
    """The record is not one from which a template can be made."""


class Learnt(NamedTuple):
    template: Template
    own: int  # how many lines a record takes
    gap: int  # how many follow it
    skipped: int  # how many of them all are counted as skipped
    between: re.Pattern[bytes] | None  # finds the lines that part two records


class Draft:
    """A template in the making."""

    def __init__(self, lines: Lines, record: Record) -> None:
        self.lines, self.syntax = lines, lines.syntax
        board = record.board(lines.notation)
        # On a smaller board, a row or a board could also be cut into cells in another way.
        if board.error or self.syntax.gaps or min(self.syntax.geometry.shape) < 4:
            raise Irregular
        self.expected = [codes_of(board), codes_of(board.puzzle) if board.puzzle else b""]
        self.written: list[list[str]] = [[], []]  # the words of each board's cells
        self.is_json = [False, False]  # whether they are JSON values
        self.steps: list[list[int]] = []
        self.texts = bytearray()

    def add(self, step: TemplateStep, count: int = 0, board: int = ANSWER) -> None:
        if (
            step in (TemplateStep.TEXT, TemplateStep.WORDS)
            and self.steps
            and self.steps[-1][::2] == [step, board]
        ):
            self.steps[-1][1] += count
        else:
            self.steps.append([step, count, board])

    def text(self, text: str) -> None:
        if text:
            self.texts += text.encode()
            self.add(TemplateStep.TEXT, len(text.encode()))

    def add_cells(self, board: int, text: str, count: int, punctuation: re.Pattern[str] = IN_TEXT) -> None:
        """The text has that many cells, as words or packed in runs, and otherwise only punctuation."""
        alphabet, parts = self.syntax.alphabet, punctuation.split(text)
        self.is_json[board] = punctuation is IN_LIST
        runs = list(filter(None, parts[::2]))
        are_words = len(runs) == count
        lines = [line for line in re.split(r'\\n|"', text) if punctuation.sub("", line.strip(" [],"))]
        # What the other recognisers make of a line depends on what its cells hold.
        if count > 1 and punctuation is not IN_LIST:
            for line in lines:
                if EMPTY_FIELD.search(line) or not exact_cells(Tokens(self.syntax, line)):
                    raise Irregular
        on_each_line = (len(punctuation.sub(" ", line).split()) for line in lines)
        # Runs could be taken for cells if a line had as many as those, or if they were as short as values.
        if not are_words and (
            not (runs and alphabet.packs and "".join(runs).isascii())
            or any(number in self.syntax.sizes for number in on_each_line)
            or max(alphabet.values) >= 10 ** min(9, min(map(len, runs)) - 1)
        ):
            raise Irregular
        for position, part in enumerate(parts):
            if position % 2:
                self.text(part.strip(" ") if are_words else part)
            elif part:
                self.add(
                    TemplateStep.WORDS if are_words else TemplateStep.PACKED,
                    1 if are_words else len(part),
                    board,
                )
                self.written[board] += [part] if are_words else part

    def finish(self, at: int, end: int, following: int, borders: int) -> Learnt:
        """The record is on the lines from `at` to `end`, and the next starts on `following`."""
        vocabularies = map(self._fitting_vocabulary, range(len(self.expected)))
        lines, is_grid = self.lines, end > at + 1
        gap = list(map(self._add_gap, range(end, following)))
        has_lid = is_grid and lines.role(end - 1) is Role.BORDER
        needs_next = is_grid and not gap and not has_lid
        if needs_next and end - at != self.syntax.geometry.shape[0]:
            raise Irregular
        answer, puzzle = (
            array("I", chain.from_iterable(_entries(words))).tobytes() for words in vocabularies
        )
        steps = array("I", chain.from_iterable(self.steps)).tobytes()
        gap[:0] = [re.escape(lines.raw[end - 1])] * (has_lid and not gap)
        return Learnt(
            Template(steps, bytes(self.texts), (answer, puzzle), needs_next),
            end - at,
            following - end,
            borders + lines.count_filled(end, following),
            re.compile(b"".join([b"\n", *gap, b"(?<=\n)"])) if is_grid and gap else None,
        )

    def _fitting_vocabulary(self, board: int) -> dict[str, int]:
        """The words by which the kernel reads one board of the record as Python did."""
        if not self.written[board] and not self.expected[board]:
            return {}
        for by_value in (False, True):
            vocabulary = _vocabulary(self.syntax.alphabet, self.is_json[board], by_value)
            cells = bytes(vocabulary.get(word, 0) for word in self.written[board])
            if cells.translate(CELL_CODES) == self.expected[board]:
                return vocabulary
        raise Irregular

    def _add_gap(self, index: int) -> bytes:
        """A line between records. Returns a regular expression for it."""
        line, text = self.lines.line(index), self.lines.bare(index)
        if not line or line.parts:  # what it is depends on the lines after it
            raise Irregular
        title = _NUMBERED.fullmatch(text)
        if title and line.role is not Role.EMPTY and self._is_any_number(title[1], line):
            self.text(title[1])
            self.add(TemplateStep.DIGITS, _TITLE_DIGITS)
            self.add(TemplateStep.LINE_END)
            return re.escape(title[1].encode()) + rb"[0-9]+\r?\n"
        self.text(text)
        self.add(TemplateStep.LINE_END)
        return re.escape(self.lines.raw[index])

    def _is_any_number(self, start: str, line: Line) -> bool:
        """Whether a title such as `Grid 12` is still one with any number that is too short for a row."""
        others = (read_line(self.syntax, start + "1" * length) for length in range(1, _TITLE_DIGITS + 1))
        return min(self.syntax.row_sizes) > _TITLE_DIGITS + 1 and all(
            other.role is line.role and not other.parts for other in others
        )


@lru_cache(8)
def _vocabulary(alphabet: Alphabet, is_json: bool, by_value: bool) -> dict[str, int]:
    """The byte for each way to write a cell, with letters either as they are or `by_value`, but never both.

    Dashes and stars are left out: they also make borders and bold type.
    """
    words = [word for word in alphabet.words if word.isalnum() or word in (".", "_")]
    meanings: dict[str, object] = {word: word for word in (*words, *(f"{digit:02}" for digit in range(10)))}
    if is_json:
        values = [None, "", *words, *alphabet.numbers, *map(float, alphabet.numbers)]
        meanings = {json.dumps(value, ensure_ascii=False): value for value in values}
    vocabulary = {}
    is_other_spelling = alphabet.is_by_name if by_value else alphabet.is_by_value
    for word, meaning in meanings.items():
        if is_other_spelling(meaning):
            continue
        if len(word.encode()) <= WORD_BYTES and (code := alphabet.code(meaning)) != UNKNOWN:
            blank = ZERO if str(meaning) in ZEROS else DASH if meaning == "_" else DOT
            vocabulary[word] = blank if code == BLANK else SYMBOL_BYTES[code]
    return dict(list(vocabulary.items())[:MOST_WORDS])


def _entries(vocabulary: dict[str, int]) -> Iterator[tuple[int, int]]:
    return ((int.from_bytes(word.encode(), "big"), cell) for word, cell in vocabulary.items())
