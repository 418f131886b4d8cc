"""The things that a line of text can be. Each recogniser gives a Line, or None if the tokens are not that.

RECOGNISERS runs from the certain to the doubtful: sound cells alone, sound cells among other text, damaged
cells, which must never be skipped, and then text that merely has some cells in it.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from .syntax import DATE_OR_TIME, Items, Rows, Syntax
from .tokens import Run, Tokens, are_of_one_length

# What only a border has, and a row of blanks has not: a corner, a drawn line, or Markdown's `:-`.
CORNER = re.compile(r"[+=─━┄-═╒-╿]|[.'*]--|--[.'*]|:-|-:")
_STRAIGHT_BORDER_MARKS = frozenset("-_~| \t")
_DIVIDER_MARKS = "-_*"
# A capitalised word and anything after it, or any word and a number.
_TITLE = re.compile(r"[A-Z][a-z]{2,}\b.*|(?P<word>[^\W\d_]{3,}) +[0-9]+")
_HODOKU = re.compile(r":[0-9]{4}[-0-9x]*:[^:]*:(?P<cells>[+.0-9]+):(?P<deleted>[0-9 ]*):.*")
_SOLO = re.compile(r"(?P<box_width>[1-9])x(?P<box_height>[1-9]):(?P<cells>[a-z0-9_]+)")
_SOLO_PART = re.compile(r"[a-z]|[0-9]+")

_LONGER_THAN_ANY_WORD = 36
# A shorter line of dashes may well be a tiny board that is empty.
_SHORTEST_DIVIDER = 16
# However small the board, fewer stray cells than this beside it may be ids and ratings.
_FEWEST_STRAY_CELLS = 8
# Prose often has a number or two together, so a row among text has at least this many cells.
_SHORTEST_ROW_IN_TEXT = 3
# A row's label or note may have this many numbers in it.
_MOST_CELLS_BESIDE_A_ROW = 4
# Fewer unknown words than this may be a damaged row, and not the names of columns.
_FEWEST_COLUMN_NAMES = 5
# A title is shorter than this, or than half a board.
_TITLE_LENGTH = 60
_ROW_LABEL_WORDS = 2  # `Row` and `1`


@dataclass(frozen=True)
class WithDeletions:
    """A board, with the candidates that a player has ruled out, each as digit, row and column."""

    cells: Items
    deletions: Sequence[str]


class Role(Enum):
    """What a line is to the boards of a text."""

    EMPTY = auto()
    BORDER = auto()  # or a comment: it may stand between the rows of a grid
    HEADING = auto()  # any other text: it ends a grid
    ROW = auto()  # one row of a grid
    BOARDS = auto()  # one whole board, or several


class Line(NamedTuple):
    """What one line of text was recognised as."""

    role: Role
    # The row, or each board. Of a heading, what could be cells if more like it follow.
    parts: Sequence[Items] = ()
    extras: Items = ()  # the words that are passed over
    is_trimmed: bool = False  # whether empty fields were taken off its end
    before: str = ""  # the text before the cells, or `|` if the line may be a border with bars in it
    after: str = ""  # the text after the cells
    uneven: Rows | None = None  # its one board, if that is written as lists of different lengths
    deletions: Sequence[str] = ()  # the candidates that are ruled out on its one board

    @property
    def boards(self) -> Sequence[Items | Rows | WithDeletions]:
        """The boards of a line whose role is BOARDS, each with all that was written about it."""
        if self.uneven:
            return [self.uneven]
        if self.deletions:
            return [WithDeletions(self.parts[0], self.deletions)]
        return self.parts


def whole_line(syntax: Syntax, cells: Items) -> Line:
    """Return the line that has nothing but these cells, which are a board, a row or two boards."""
    if len(cells) in syntax.board_sizes:
        if not any(cells):  # only separators
            return Line(Role.BORDER)
        return Line(Role.BOARDS, [cells])
    if len(cells) in syntax.row_sizes:
        return Line(Role.ROW, [cells])
    middle = len(cells) // 2
    return Line(Role.BOARDS, [cells[:middle], cells[middle:]])


def _line_of_fields(tokens: Tokens, fields: Iterable[Items]) -> Line:
    """Return a line whose boards are the fields that look like boards. The others are its extras."""
    boards: list[Items] = []
    extras: list[str] = []
    for field in tokens.with_runs_joined(fields):
        if tokens.syntax.is_board_like(field):
            boards.append(field)
        elif isinstance(field, str):
            extras.append(field)
        else:
            extras.extend(field)
    after = ""
    if boards and isinstance(boards[-1], str):
        _, _, after = tokens.text.rpartition(boards[-1])
    return Line(Role.BOARDS, boards, extras, after=after)


def _line_of_runs(tokens: Tokens, role: Role, runs: Sequence[Run]) -> Line:
    """Return a line whose parts are these runs. The words around them are its extras."""
    around = []
    start = 0
    for run in runs:
        around.append(tokens.text[start : run.start].strip())
        start = run.end
    around.append(tokens.text[start:].strip())
    extras = tokens.syntax.label.findall(" ".join(around))
    return Line(role, [run.cells for run in runs], extras, before=around[0], after=around[-1])


def _is_divider(tokens: Tokens) -> bool:
    """Return whether a line is dashes as long as a board. That parts boards, and is not an empty one."""
    if not tokens.is_drawing:
        return False
    text = tokens.text.strip()
    if len(text) != tokens.syntax.cell_count or len(text) < _SHORTEST_DIVIDER:
        return False
    return len(set(text)) == 1 and text[0] in _DIVIDER_MARKS


def _is_surely_a_border(tokens: Tokens) -> bool:
    """Return whether a line is a border even if it has only blanks, as `.---.---.` has."""
    if not tokens.is_drawing:
        return False
    return CORNER.search(tokens.text) is not None or _is_divider(tokens)


def _cell_count(runs: Iterable[Run]) -> int:
    return sum(len(run.cells) for run in runs)


# The recognisers, in the order in which they are asked


def game_id(tokens: Tokens) -> Line | None:
    """Recognise a line of HoDoKu's library, or an id from Simon Tatham's Solo."""
    text = tokens.text.strip()
    if hodoku := _HODOKU.fullmatch(text):
        cells = hodoku["cells"].replace("+", "")
        return Line(Role.BOARDS, [cells], deletions=hodoku["deleted"].split())
    if solo := _SOLO.fullmatch(text):
        side = int(solo["box_width"]) * int(solo["box_height"])
        if side * side != tokens.syntax.cell_count:
            return None
        words = _solo_words(solo["cells"])
        if len(words) == tokens.syntax.cell_count:
            return Line(Role.BOARDS, [words])
    return None


def _solo_words(text: str) -> list[str]:
    """Return a word for each cell of a Solo id, in which `a` is one blank, `b` is two, and so on."""
    words = []
    for part in _SOLO_PART.findall(text):
        if part.isdigit():
            words.append(part)
        else:
            blank_count = ord(part) - ord("a") + 1
            words += [""] * blank_count
    return words


def packed_boards(tokens: Tokens) -> Line | None:
    """Recognise a board that is one word, with whatever stands beside it."""
    syntax = tokens.syntax
    words = tokens.words
    if not syntax.alphabet.packs or _is_divider(tokens):
        return None
    if not any(len(word) == syntax.cell_count and syntax.all_known(word) for word in words):
        return None
    # Two words leave no room for a board of separate cells, which is all that `fields` adds.
    fields = tokens.fields() if len(words) > 2 else words
    line = _line_of_fields(tokens, fields)
    if all(map(syntax.fits, line.parts)):
        return line
    return boards_in_text(tokens) or line


def exact_cells(tokens: Tokens) -> Line | None:
    """Recognise a row, a board or two boards, with nothing else on the line."""
    if _is_surely_a_border(tokens):
        return None
    for cells in tokens.fitting:
        if tokens.syntax.all_known(cells):
            line = whole_line(tokens.syntax, cells)
            is_trimmed = cells not in tokens.cuts
            may_be_barred_border = tokens.is_drawing and "|" in tokens.text
            return line._replace(is_trimmed=is_trimmed, before="|" if may_be_barred_border else "")
    return None


def border(tokens: Tokens) -> Line | None:
    """Recognise `+---+---+`, `------`, or a line with no word at all."""
    text = tokens.text
    is_straight = tokens.is_drawing and _STRAIGHT_BORDER_MARKS.issuperset(text)
    if is_straight or _is_surely_a_border(tokens):
        is_empty_spreadsheet_row = "\t" in text and text.isspace()
        return Line(Role.EMPTY if is_empty_spreadsheet_row else Role.BORDER)
    if not tokens.words:
        return Line(Role.BORDER)
    return None


def boards_in_text(tokens: Tokens) -> Line | None:
    """Recognise a whole board in a sentence, a log, a link or XML. What is nearly one comes along too."""
    syntax = tokens.syntax
    long_runs = [run for run in tokens.runs if syntax.is_half_a_board(len("".join(run.cells)))]
    whole_runs = [run for run in long_runs if len(run.cells) >= syntax.cell_count and syntax.fits(run.cells)]
    if not any(syntax.all_known(run.cells) for run in whole_runs):
        return None
    line = _line_of_runs(tokens, Role.BOARDS, long_runs)
    if _may_be_a_damaged_board(syntax, line.extras):
        return None
    if len(long_runs) == 1:  # it may be two boards
        return line._replace(parts=whole_line(syntax, long_runs[0].cells).parts)
    return line


def _may_be_a_damaged_board(syntax: Syntax, extras: Items) -> bool:
    """Return whether some words may be a board that wrong symbols have cut into short runs."""
    if any(map(syntax.is_board_like, extras)):
        return True
    stray_count = sum(map(syntax.is_known, extras))
    return stray_count >= _FEWEST_STRAY_CELLS and syntax.is_half_a_board(stray_count)


def pencil_marks(tokens: Tokens) -> Line | None:
    """Recognise a row or a board with several symbols in some cells."""
    syntax = tokens.syntax
    words = tokens.words
    fits = len(words) in syntax.row_sizes or len(words) == syntax.cell_count
    if fits and all(map(syntax.alphabet.candidates, words)):
        return whole_line(syntax, words)
    return None


def row_in_text(tokens: Tokens) -> Line | None:
    """Recognise a row with a label or a note."""
    syntax = tokens.syntax
    if not tokens.runs:
        return None
    row = max(tokens.runs, key=lambda run: len(run.cells))
    length = len(row.cells)
    if length < _SHORTEST_ROW_IN_TEXT or _cell_count(tokens.runs) - length > _MOST_CELLS_BESIDE_A_ROW:
        return None
    # It may have one cell more, which `grids` takes off if it is a label.
    fits = length in syntax.row_sizes or length - 1 in syntax.row_sizes
    if not fits or not syntax.all_known(row.cells):
        return None
    line = _line_of_runs(tokens, Role.ROW, [row])
    if _may_be_a_wrong_cell(line.before) or _may_be_a_wrong_cell(line.after):
        return None
    if any(map(syntax.is_board_like, line.extras)):
        return None
    return line


def _may_be_a_wrong_cell(beside: str) -> bool:
    """Return whether the text beside a row is just one letter."""
    word = beside.strip(" |,")
    return len(word) == 1 and word.isalpha()


def strange_row(tokens: Tokens) -> Line | None:
    """Recognise a row's worth of other words: column names or, if a grid follows, another alphabet."""
    for cells in tokens.fitting:
        if _are_column_names(tokens.syntax, cells) or _is_row_in_another_alphabet(tokens.syntax, cells):
            return Line(Role.HEADING, [cells], extras=tokens.words)
    return None


def _are_column_names(syntax: Syntax, cells: Items) -> bool:
    """Return whether there are several words, all unknown and all different."""
    if isinstance(cells, str) or len(cells) < _FEWEST_COLUMN_NAMES:
        return False
    return len(syntax.strangers(cells)) == len(cells)


def _is_row_in_another_alphabet(syntax: Syntax, cells: Items) -> bool:
    if len(cells) not in syntax.row_sizes or not are_of_one_length(cells):
        return False
    return not _could_be_ours(syntax, cells)


def _could_be_ours(syntax: Syntax, cells: Items) -> bool:
    """Return whether cells seem to be in the ruleset's alphabet, for all their unknown words."""
    return syntax.is_mostly_known(cells) or syntax.has_one_stranger(cells)


def damaged_cells(tokens: Tokens) -> Line | None:
    """Recognise a field that is nearly a board, or a row or a board that fits but has wrong symbols."""
    syntax = tokens.syntax
    words = tokens.words

    # A board of separate cells, in one field of several.
    fields = [field.split() for field in syntax.field.findall(tokens.text)]
    if len(fields) > 1 and any(len(field) > 1 and syntax.is_board_like(field) for field in fields):
        lone_words_unwrapped = [field[0] if len(field) == 1 else field for field in fields]
        return _line_of_fields(tokens, lone_words_unwrapped)

    # A packed board.
    is_a_row = any(len(cells) in syntax.row_sizes for cells in tokens.fitting)
    if not is_a_row and any(map(syntax.is_board_like, words)):
        return _line_of_fields(tokens, words)

    # The whole line. No heading is one word as long as a board: that is a board in another alphabet.
    is_one_word_board = len(words) == 1 and len(words[0]) == syntax.cell_count
    is_surely_a_board = is_one_word_board and syntax.cell_count >= _LONGER_THAN_ANY_WORD
    for cells in tokens.fitting:
        if is_surely_a_board or _could_be_ours(syntax, cells):
            return whole_line(syntax, cells)
    return None


def title(tokens: Tokens) -> Line | None:
    """Recognise a date, a size such as `16 16`, or a title such as `Grid 0001`, even above a 4x4."""
    syntax = tokens.syntax
    if DATE_OR_TIME.search(tokens.text):
        has_half_a_row = 2 * _cell_count(tokens.runs) >= max(syntax.row_sizes)
        if not has_half_a_row:
            return Line(Role.HEADING)
    if _is_worded_title(tokens) or syntax.size_heading.fullmatch(tokens.text):
        return Line(Role.HEADING, extras=tokens.words)
    return None


def _is_worded_title(tokens: Tokens) -> bool:
    syntax = tokens.syntax
    match = _TITLE.fullmatch(tokens.text.strip())
    if not match or len(tokens.text) >= max(_TITLE_LENGTH, syntax.cell_count // 2):
        return False
    # Under an alphabet of words or of letters, what looks like a title may be cells.
    starts_with_a_cell = syntax.all_known(tokens.words[:1])
    starts_with_packed_cells = match["word"] is not None and syntax.all_known(match["word"])
    return not starts_with_a_cell and not starts_with_packed_cells and not _is_labelled_row(tokens)


def _is_labelled_row(tokens: Tokens) -> bool:
    """Return whether a line only starts like a title, as `Row 1: 5 3 4 …` does."""
    syntax = tokens.syntax
    words = tokens.unpunctuated
    after_label = words[_ROW_LABEL_WORDS:]
    is_packed_row = syntax.alphabet.packs and len("".join(after_label)) in syntax.row_sizes
    is_long_enough = is_packed_row or len(words) > min(syntax.row_sizes)
    return is_long_enough and syntax.is_cells(after_label)


def lone_cell(tokens: Tokens) -> Line | None:
    """Recognise a number above a grid or, if a board's worth of them follows, one cell."""
    words = tokens.words
    if len(words) == 1 and tokens.syntax.all_known(words):
        return Line(Role.HEADING, [words], extras=words)
    return None


def ragged_cells(tokens: Tokens) -> Line | None:
    """Recognise a line that is mostly cells, but has too few or too many."""
    syntax = tokens.syntax
    text = tokens.text
    cuts = list(tokens.cuts)
    if syntax.alphabet.packs:
        cuts.append("".join(syntax.word.findall(text)))
    cuts.append(tokens.unpunctuated)
    # A row with spaces for its blanks may have very few cells, and is still no heading.
    has_row_shape = text.count("|") > 1 or (syntax.alphabet.packs and len(text) in syntax.row_sizes)
    for cells in cuts:
        has_half_a_row = 2 * len(cells) >= min(syntax.row_sizes)
        if (has_row_shape or has_half_a_row) and syntax.is_mostly_known(cells):
            return _ragged_line(tokens, cells)
    return None


def _ragged_line(tokens: Tokens, cells: Items) -> Line:
    """Return a faulty board or a faulty row, by how many cells there are."""
    syntax = tokens.syntax
    longest_labelled_row = max(syntax.row_sizes) + 1
    is_board = syntax.is_half_a_board(len(cells)) and len(cells) > longest_labelled_row
    role = Role.BOARDS if is_board else Role.ROW
    if syntax.fits(cells):
        # Packed groups of uneven length can fit only by accident, so they are left as they were written.
        return Line(role, [tokens.words])
    return Line(role, [cells])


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
    """Return what the first recogniser to take a line makes of it. If none does, it is a heading."""
    for recogniser in RECOGNISERS:
        if line := recogniser(tokens):
            return line
    return Line(Role.HEADING, extras=tokens.words)
