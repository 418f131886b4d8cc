"""The things that a line of text can be. Each recogniser gives a Line, or None if the tokens are not that.

RECOGNISERS runs from the certain to the doubtful: sound cells, then damaged ones, which must never be
skipped, then text that merely has cells in it.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from .syntax import Cells, Syntax
from .tokens import Tokens

CORNER = re.compile(r"[+=─━┄-═╒-╿]|[.'*]--|--[.'*]|:-|-:")
_TITLE = re.compile(r"[A-Z][a-z]{2,}\b.*|(?P<word>[^\W\d_]{3,}) +[0-9]+")
_LONGER_THAN_ANY_WORD = 36


class Role(Enum):
    EMPTY = auto()
    BORDER = auto()  # or a comment: it may stand between the rows of a grid
    HEADING = auto()  # ends a grid
    ROW = auto()
    BOARDS = auto()


class Line(NamedTuple):
    role: Role
    parts: Sequence[Cells] = ()  # the row, or each board
    extras: Cells = ()  # the words that are passed over
    is_trimmed: bool = False  # of empty fields at its end


def whole_line(syntax: Syntax, cells: Cells) -> Line:
    """A line that has nothing but these cells, which fit."""
    if len(cells) in syntax.board_sizes:
        return Line(Role.BOARDS, [cells]) if any(cells) else Line(Role.BORDER)
    if len(cells) in syntax.row_sizes:
        return Line(Role.ROW, [cells])
    return Line(Role.BOARDS, [cells[: len(cells) // 2], cells[len(cells) // 2 :]])


def _boards_among(tokens: Tokens, fields: Iterable[Cells]) -> Line:
    boards: list[Cells] = []
    extras: list[str] = []
    for field in tokens.with_runs_joined(fields):
        if tokens.syntax.is_board_like(field):
            boards.append(field)
        else:
            extras += [field] if isinstance(field, str) else field
    return Line(Role.BOARDS, boards, extras)


def packed_boards(tokens: Tokens) -> Line | None:
    """A board that is one word, with whatever stands beside it."""
    syntax, words = tokens.syntax, tokens.words
    if syntax.alphabet.packs and any(len(word) == syntax.cells and syntax.all_known(word) for word in words):
        return _boards_among(tokens, tokens.fields() if len(words) > 2 else words)
    return None


def exact_cells(tokens: Tokens) -> Line | None:
    """A row, a board or two boards, and nothing else. `.---.---.` is a border, though it has only blanks."""
    if tokens.is_drawing and CORNER.search(tokens.text):
        return None
    for cells in tokens.fitting:
        if tokens.syntax.all_known(cells):
            return whole_line(tokens.syntax, cells)._replace(is_trimmed=cells not in tokens.cuts)
    return None


def border(tokens: Tokens) -> Line | None:
    """`+---+---+`, `------`, or a line with no word at all."""
    text = tokens.text
    if tokens.is_drawing and (CORNER.search(text) or set(text) <= set("-_~| \t")):
        return Line(Role.EMPTY if "\t" in text and not text.strip() else Role.BORDER)
    return None if tokens.words else Line(Role.BORDER)


def column_names(tokens: Tokens) -> Line | None:
    """As many different words as a row has cells, and no symbol among them."""
    separate = (cells for cells in tokens.fitting if not isinstance(cells, str))
    if any(len(tokens.syntax.strangers(cells)) == len(cells) > 4 for cells in separate):
        return Line(Role.HEADING, extras=tokens.words)
    return None


def damaged_cells(tokens: Tokens) -> Line | None:
    """A field that is nearly a board, or a row or a board of the right length with wrong symbols in it."""
    syntax, words = tokens.syntax, tokens.words
    fields = [field.split() for field in syntax.field.findall(tokens.text)]
    if len(fields) > 1 and any(len(field) > 1 and syntax.is_board_like(field) for field in fields):
        return _boards_among(tokens, [field[0] if len(field) == 1 else field for field in fields])
    is_a_row = any(len(cells) in syntax.row_sizes for cells in tokens.fitting)
    if not is_a_row and any(map(syntax.is_board_like, words)):
        return _boards_among(tokens, words)
    # No heading is one word as long as a board: that is a board in another alphabet.
    is_one_long_word = len(words) == 1 and len(words[0]) == syntax.cells >= _LONGER_THAN_ANY_WORD
    for cells in tokens.fitting:
        if is_one_long_word or syntax.is_mostly_known(cells) or syntax.has_one_stranger(cells):
            return whole_line(syntax, cells)
    return None


def labelled_board(tokens: Tokens) -> Line | None:
    """A board of separate cells, with ids or ratings at its ends that cannot be stray cells."""
    syntax = tokens.syntax

    def is_label(word: str) -> bool:
        return len(word) > (2 if word.isdigit() else 1) and not syntax.all_known([word])

    for cells in tokens.cuts:
        start, stop = (len(list(takewhile(is_label, end))) for end in (cells, reversed(cells)))
        inner = cells[start : len(cells) - stop]
        if len(inner) in syntax.sizes and len(inner) >= syntax.cells and syntax.all_known(inner):
            return whole_line(syntax, inner)._replace(extras=[*cells[:start], *cells[start + len(inner) :]])
    return None


def title(tokens: Tokens) -> Line | None:
    """`Grid 0001`, even above a 4x4, or `16 16`. `Row 1: 5 3 4 …` only starts like one."""
    syntax, text, words = tokens.syntax, tokens.text, tokens.unpunctuated
    match = _TITLE.fullmatch(text.strip())
    is_packed = syntax.alphabet.packs and len("".join(words[2:])) in syntax.row_sizes
    is_title = (
        match
        and len(text) < max(60, syntax.cells // 2)
        and not syntax.all_known(tokens.words[:1])
        and not (match["word"] and syntax.all_known(match["word"]))
        and not ((is_packed or len(words) > min(syntax.row_sizes)) and syntax.is_cells(words[2:]))
    )
    return (
        Line(Role.HEADING, extras=tokens.words) if is_title or syntax.size_heading.fullmatch(text) else None
    )


def noted_row(tokens: Tokens) -> Line | None:
    """A packed row with a note after it."""
    syntax, row = tokens.syntax, tokens.words[0] if tokens.words else ""
    if syntax.alphabet.packs and len(row) in syntax.row_sizes and len(row) > 5 and syntax.all_known(row):
        note = "".join(syntax.word.findall(tokens.text))[len(row) :]
        if not syntax.is_mostly_known(note):
            return Line(Role.ROW, [row], tokens.words[1:])
    return None


def ragged_cells(tokens: Tokens) -> Line | None:
    """Mostly cells, but too few or too many."""
    syntax, text = tokens.syntax, tokens.text
    packed = ["".join(syntax.word.findall(text))] if syntax.alphabet.packs else []
    # A row with spaces for its blanks may have very few cells, and is still no heading.
    has_row_shape = text.count("|") > 1 or (syntax.alphabet.packs and len(text) in syntax.row_sizes)
    for cells in (*tokens.cuts, *packed, tokens.unpunctuated):
        if (has_row_shape or 2 * len(cells) >= min(syntax.row_sizes)) and syntax.is_mostly_known(cells):
            is_long = 2 * len(cells) >= syntax.cells and len(cells) > max(syntax.row_sizes) + 1
            # Packed groups of uneven length can fit only by accident.
            return Line(Role.BOARDS if is_long else Role.ROW, [tokens.words if syntax.fits(cells) else cells])
    return None


RECOGNISERS: tuple[Callable[[Tokens], Line | None], ...] = (
    packed_boards,
    exact_cells,
    border,
    column_names,
    damaged_cells,
    labelled_board,
    title,
    noted_row,
    ragged_cells,
)


def recognise(tokens: Tokens) -> Line:
    for recogniser in RECOGNISERS:
        if line := recogniser(tokens):
            return line
    return Line(Role.HEADING, extras=tokens.words)
