"""The things that a line of text can be. Each recogniser gives a Line, or None if the tokens are not that.

RECOGNISERS runs from the certain to the doubtful: sound cells alone, sound cells among other text, damaged
cells, which must never be skipped, and then text that merely has some cells in it.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from .syntax import DATE_OR_TIME, Cells, Rows, Syntax
from .tokens import Run, Tokens

CORNER = re.compile(r"[+=─━┄-═╒-╿]|[.'*]--|--[.'*]|:-|-:")
_TITLE = re.compile(r"[A-Z][a-z]{2,}\b.*|(?P<word>[^\W\d_]{3,}) +[0-9]+")
_HODOKU = re.compile(r":[0-9]{4}[-0-9x]*:[^:]*:(?P<cells>[+.0-9]+):(?P<deleted>[0-9 ]*):.*")
_SOLO = re.compile(r"([1-9])x([1-9]):(?P<cells>[a-z0-9_]+)")
_LONGER_THAN_ANY_WORD = 36


@dataclass(frozen=True)
class WithDeletions:
    """A board, with the candidates that a player has ruled out, each as digit, row and column."""

    cells: Cells
    deletions: Sequence[str]


class Role(Enum):
    EMPTY = auto()
    BORDER = auto()  # or a comment: it may stand between the rows of a grid
    HEADING = auto()  # ends a grid
    ROW = auto()
    BOARDS = auto()


class Line(NamedTuple):
    role: Role
    # The row, or each board. Of a heading, what could be cells if more like it follow.
    parts: Sequence[Cells] = ()
    extras: Cells = ()  # the words that are passed over
    is_trimmed: bool = False  # of empty fields at its end
    before: str = ""  # the text on either side of the cells
    after: str = ""
    uneven: Rows | None = None  # its one board, if that is written as lists of different lengths
    deletions: Sequence[str] = ()  # the candidates that are ruled out on its one board

    @property
    def boards(self) -> Sequence[Cells | Rows | WithDeletions]:
        if self.uneven:
            return [self.uneven]
        if self.deletions:
            return [WithDeletions(self.parts[0], self.deletions)]
        return self.parts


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
    last = boards[-1] if boards and isinstance(boards[-1], str) else None
    return Line(Role.BOARDS, boards, extras, after=tokens.text.rpartition(last)[2] if last else "")


def _among_text(tokens: Tokens, role: Role, runs: Sequence[Run]) -> Line:
    edges = [0, *(edge for run in runs for edge in (run.start, run.end)), len(tokens.text)]
    others = [tokens.text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    extras = tokens.syntax.label.findall(" ".join(others))
    return Line(role, [run.cells for run in runs], extras, before=others[0], after=others[-1])


def _is_rule(tokens: Tokens) -> bool:
    """A line of dashes that is as long as a board parts boards, and is not an empty one."""
    text = tokens.text.strip()
    return tokens.is_drawing and len(text) == tokens.syntax.cells > 15 and set(text) in ({"-"}, {"_"}, {"*"})


def packed_boards(tokens: Tokens) -> Line | None:
    """A board that is one word, with whatever stands beside it."""
    syntax, words = tokens.syntax, tokens.words
    if (
        syntax.alphabet.packs
        and not _is_rule(tokens)
        and any(len(word) == syntax.cells and syntax.all_known(word) for word in words)
    ):
        line = _boards_among(tokens, tokens.fields() if len(words) > 2 else words)
        return line if all(map(syntax.fits, line.parts)) else boards_in_text(tokens) or line
    return None


def exact_cells(tokens: Tokens) -> Line | None:
    """A row, a board or two boards, and nothing else. `.---.---.` is a border, though it has only blanks."""
    if (tokens.is_drawing and CORNER.search(tokens.text)) or _is_rule(tokens):
        return None
    for cells in tokens.fitting:
        if tokens.syntax.all_known(cells):
            return whole_line(tokens.syntax, cells)._replace(
                is_trimmed=cells not in tokens.cuts, before="|" * tokens.is_drawing * ("|" in tokens.text)
            )
    return None


def border(tokens: Tokens) -> Line | None:
    """`+---+---+`, `------`, or a line with no word at all."""
    text = tokens.text
    if tokens.is_drawing and (CORNER.search(text) or set(text) <= set("-_~| \t") or _is_rule(tokens)):
        return Line(Role.EMPTY if "\t" in text and not text.strip() else Role.BORDER)
    return None if tokens.words else Line(Role.BORDER)


def game_id(tokens: Tokens) -> Line | None:
    """A line of HoDoKu's library, or an id from Simon Tatham's Solo."""
    syntax, text = tokens.syntax, tokens.text.strip()
    if match := _HODOKU.fullmatch(text):
        cells = match["cells"].replace("+", "")
        return Line(Role.BOARDS, [cells], deletions=match["deleted"].split())
    if (match := _SOLO.fullmatch(text)) and (int(match[1]) * int(match[2])) ** 2 == syntax.cells:
        parts = re.findall(r"[a-z]|[0-9]+", match["cells"])
        # A letter is that many blanks.
        numbers = [cell for part in parts for cell in ([part] if part.isdigit() else [""] * (ord(part) - 96))]
        return Line(Role.BOARDS, [numbers]) if len(numbers) == syntax.cells else None
    return None


def boards_in_text(tokens: Tokens) -> Line | None:
    """A whole board among other text: a sentence, a log, a link or XML. What is nearly one comes too."""
    syntax = tokens.syntax
    runs = [run for run in tokens.runs if 2 * sum(map(len, run.cells)) >= syntax.cells]
    sound = [run.cells for run in runs if len(run.cells) >= syntax.cells and syntax.fits(run.cells)]
    if not any(map(syntax.all_known, sound)):
        return None
    line = _among_text(tokens, Role.BOARDS, runs)
    if len(runs) == 1:
        line = line._replace(parts=whole_line(syntax, sound[0]).parts)
    # A field that has wrong symbols in it is cut into short runs, and must not pass for text.
    is_damaged = any(map(syntax.is_board_like, line.extras)) or 2 * sum(
        syntax.all_known([word]) for word in line.extras
    ) >= max(syntax.cells, 16)
    return None if is_damaged else line


def row_in_text(tokens: Tokens) -> Line | None:
    """A row with a label or a note. It may have one cell more, which `grids` takes off if it is a label."""
    syntax, runs = tokens.syntax, tokens.runs
    row = max(runs, key=lambda run: len(run.cells), default=None)
    if not row or len(row.cells) < 3 or sum(len(run.cells) for run in runs) - len(row.cells) > 4:
        return None
    line = _among_text(tokens, Role.ROW, [row])
    size = len(row.cells) - (len(row.cells) not in syntax.row_sizes)
    # One letter beside the cells may be a wrong cell.
    is_stray = any(
        len(side) == 1 and side.isalpha() for side in (line.before.strip(" |,"), line.after.strip(" |,"))
    )
    is_sound = size in syntax.row_sizes and syntax.all_known(row.cells) and not is_stray
    return line if is_sound and not any(map(syntax.is_board_like, line.extras)) else None


def pencil_marks(tokens: Tokens) -> Line | None:
    """A row or a board with several symbols in some cells."""
    syntax, words = tokens.syntax, tokens.words
    fits = len(words) in syntax.row_sizes or len(words) == syntax.cells
    return whole_line(syntax, words) if fits and all(map(syntax.alphabet.candidates, words)) else None


def strange_row(tokens: Tokens) -> Line | None:
    """A row's worth of other words: names for the columns or, if a grid of them follows, another alphabet."""
    syntax = tokens.syntax
    for cells in tokens.fitting:
        are_names = not isinstance(cells, str) and len(syntax.strangers(cells)) == len(cells) > 4
        is_strange = not syntax.is_mostly_known(cells) and not syntax.has_one_stranger(cells)
        if are_names or (is_strange and len(cells) in syntax.row_sizes and len(set(map(len, cells))) == 1):
            return Line(Role.HEADING, [cells], tokens.words)
    return None


def lone_cell(tokens: Tokens) -> Line | None:
    """A number above a grid or, if a board's worth of them follows, one cell."""
    words = tokens.words
    return Line(Role.HEADING, [words], words) if len(words) == 1 and tokens.syntax.all_known(words) else None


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


def title(tokens: Tokens) -> Line | None:
    """`Grid 0001`, even above a 4x4, `16 16`, or a date. `Row 1: 5 3 4 …` only starts like one."""
    syntax, text, words = tokens.syntax, tokens.text, tokens.unpunctuated
    if DATE_OR_TIME.search(text) and 2 * sum(len(run.cells) for run in tokens.runs) < max(syntax.row_sizes):
        return Line(Role.HEADING)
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
    game_id,
    packed_boards,
    exact_cells,
    border,
    boards_in_text,
    pencil_marks,
    row_in_text,
    strange_row,
    damaged_cells,
    title,
    lone_cell,
    ragged_cells,
)


def recognise(tokens: Tokens) -> Line:
    for recogniser in RECOGNISERS:
        if line := recogniser(tokens):
            return line
    return Line(Role.HEADING, extras=tokens.words)
