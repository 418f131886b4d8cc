"""Reads the boards that a line has whole, among whatever ids, ratings and words stand beside them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .cuts import fields_of, is_only_known_words
from .forms import Cut, Form
from .lines import EMPTY_FIELD, Line
from .rows import packed
from .syntax import LONGER_THAN_ANY_WORD, Items, Syntax, are_of_one_length
from .written import Stretch, Written, WrittenGrid

_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
# A shorter line of dashes may well be a tiny board that is empty.
_SHORTEST_RULE = 16
_RULE_MARKS = frozenset("-_*")
# However small the board, fewer stray items than this beside it may be ids and ratings.
_FEWEST_STRAY_ITEMS = 8
# A board ends a sentence if this many words stand before it.
_SENTENCE_WORDS = 3


class _Found(NamedTuple):
    """The items of one board, and the positions of the words that they were read from."""

    items: Items
    positions: range


def read_boards(form: Form, line: Line, index: int) -> Stretch:
    """Return what the line with that index holds, in a form that has whole boards on a line."""
    syntax = line.syntax
    if _is_a_rule(line):
        return Stretch(index + 1)
    if line.items_with_filler and len(line.items_with_filler) == syntax.geometry.area:
        return Stretch(
            index + 1,
            [line.items_with_filler],
            form,
            is_sound=True,
            board_lines=[index],
            fitting_line_count=1,
            item_count=syntax.cell_count,
        )
    found = _in_fields(line, form.delimiter) if form.cut is Cut.FIELDS else _among_words(line)
    if not found:
        return Stretch(index + 1)

    boards: list[Written] = [board.items for board in found]
    are_fitting = all(len(board.items) in syntax.board_sizes for board in found)
    is_sound = are_fitting and all(syntax.all_known(board.items) for board in found)
    if len(found) == 1 and (uneven := _uneven_rows(line)):
        boards = [uneven]
        is_sound = False
    return Stretch(
        index + 1,
        boards,
        form,
        is_sound,
        board_lines=[index],
        fitting_line_count=1 if are_fitting else 0,
        item_count=max(len(board.items) for board in found),
        beside=[line.words[position] for position in _positions_outside(line, found)],
        before=line.text_before(found[0].positions.start),
        after=line.text_from(found[-1].positions.stop),
    )


def _is_a_rule(line: Line) -> bool:
    """Return whether a line is drawn between boards. Only one of a board's length could be an empty board."""
    if not line.is_drawing:
        return False
    marks = "".join(line.words)
    is_one_stroke = len(line.words) == 1 and len(marks) >= _SHORTEST_RULE and _RULE_MARKS.issuperset(marks)
    has_a_boards_length = not line.syntax.board_sizes.isdisjoint([len(marks), len(line.words)])
    return line.is_surely_a_border or is_one_stroke or not has_a_boards_length


def _positions_outside(line: Line, found: list[_Found]) -> list[int]:
    """Return the positions of the words that are part of no board."""
    positions: list[int] = []
    start = 0
    for board in sorted(found, key=lambda board: board.positions.start):
        positions += range(start, board.positions.start)
        start = max(start, board.positions.stop)
    return [*positions, *range(start, len(line.words))]


def _in_fields(line: Line, delimiter: str) -> list[_Found]:
    """Return the board, or the two, of a line that has a field for each cell and nothing else."""
    syntax = line.syntax
    fields = [field.strip() for field in fields_of(line, delimiter)]
    if not syntax.is_half_a_board(len(fields)) or not syntax.is_mostly_known(fields):
        return []
    # A spreadsheet pads a line to the longest. But where blanks are empty too, the first field may be an id.
    for size in (syntax.cell_count, 2 * syntax.cell_count):
        if all(fields[:size]) and not any(fields[size:]):
            fields = fields[:size]
    return _halved_if_a_pair(syntax, _Found(fields, range(len(line.words))))


def _halved_if_a_pair(syntax: Syntax, found: _Found) -> list[_Found]:
    middle, is_odd = divmod(len(found.items), 2)
    if is_odd or middle not in syntax.board_sizes or len(found.items) in syntax.board_sizes:
        return [found]
    return [_Found(found.items[:middle], found.positions), _Found(found.items[middle:], found.positions)]


def _among_words(line: Line) -> list[_Found]:
    """Return each board that is a packed word, a run of words, or a run of packed groups, in order."""
    syntax = line.syntax
    if len(line.words) in syntax.board_sizes and is_only_known_words(line):
        return [_Found(line.words, range(len(line.words)))]
    if strange := _board_in_other_letters(line) or _oversized_board(line):
        return [strange]
    has_half_a_board = syntax.is_half_a_board(sum(map(syntax.most_items_in, line.words)))
    is_bare = len(line.raw.strip()) == syntax.cell_count
    if not has_half_a_board and not is_bare and "+" not in line.text:  # as `5.3E+80` has
        return []
    bare = line.raw.strip()
    is_one_word = len(bare) == syntax.cell_count >= LONGER_THAN_ANY_WORD and len(bare.split()) == 1
    if is_one_word and all(map(syntax.is_punctuation, syntax.delimiters)) and _has_no_stops(line):
        return [_Found(bare, range(len(line.words)))]

    found = list(_packed_words(line))
    for find_more in (_runs_of_items, _runs_of_groups, _remains):
        is_free = [False] * len(line.words)
        for position in _positions_outside(line, found):
            is_free[position] = True
        if any(is_free):
            found += find_more(line, is_free)
    return sorted(found, key=lambda board: board.positions.start)


def _board_in_other_letters(line: Line) -> _Found | None:
    """Return a run that has one character for each cell, and no more different ones than a board has."""
    syntax = line.syntax
    if not _SHORTEST_RULE <= syntax.cell_count <= len(line.words):
        return None
    runs = line.runs([len(word) == 1 for word in line.words])
    boards = [run for run in runs if len(run) == syntax.cell_count]
    if len(boards) != 1:
        return None
    (run,) = boards
    words = line.words[run.start : run.stop]
    has_one_alphabet = len(set(words)) <= 2 * len(syntax.alphabet)
    return _Found(words, run) if has_one_alphabet and not syntax.could_be_ours(words) else None


def _oversized_board(line: Line) -> _Found | None:
    """Return a line of nothing but numbers and blanks that is a larger board, whatever its symbols are."""
    syntax = line.syntax
    characters = "".join(line.words)
    fewest_items = max(LONGER_THAN_ANY_WORD, 2 * syntax.cell_count + 1)
    if len(characters) < fewest_items or characters.strip("0123456789._"):
        return None
    items = characters if len(line.words) == 1 else line.words
    is_larger = len(items) >= fewest_items and not syntax.is_mostly_known(items)
    return _Found(items, range(len(line.words))) if is_larger else None


def _has_no_stops(line: Line) -> bool:
    """Return whether a line was not changed by cleaning, and is no link, path or list of fields."""
    return line.text == line.raw and not any(mark in line.text for mark in ",;:/=")


def _packed_words(line: Line) -> Iterator[_Found]:
    for position, word in enumerate(line.words):
        if line.syntax.is_like_a_packed_board(word):
            yield _Found(_less_full_stop(line, position, word), range(position, position + 1))


def _less_full_stop(line: Line, words_before: int, items: str) -> str:
    """Return packed items less their last dot, if that is one too many and ends a sentence."""
    less_dot = items.removesuffix(".")
    if len(less_dot) not in line.syntax.board_sizes or len(items) in line.syntax.board_sizes:
        return items
    is_the_only_dot = words_before > 0 and "." not in less_dot
    return less_dot if is_the_only_dot or words_before >= _SENTENCE_WORDS else items


def _runs_of_items(line: Line, is_free: list[bool]) -> Iterator[_Found]:
    """Yield the boards that have a word for each cell."""
    syntax = line.syntax
    belongs = [is_free[position] and syntax.is_like_an_item(word) for position, word in enumerate(line.words)]
    for whole_run in line.runs(belongs):
        for run in _fields_of_run(line, whole_run):
            words = line.words[run.start : run.stop]
            is_fitting = len(words) in syntax.board_sizes or len(words) / 2 in syntax.board_sizes
            # Empty fields may be blanks, which only FIELDS would count.
            if is_fitting and not EMPTY_FIELD.search(line.text_of(run)) and syntax.could_be_ours(words):
                yield from _halved_if_a_pair(syntax, _Found(words, run))


def _fields_of_run(line: Line, run: range) -> list[range]:
    """Return a run that is too long for a board as its fields, if one of those is a board: `7,5 3 4 …`."""
    sizes = line.syntax.board_sizes
    if len(run) > min(sizes) and len(run) not in sizes:
        for delimiter in line.syntax.delimiters:
            starts = [position for position in run[1:] if delimiter in line.gaps[position]]
            fields = [range(start, stop) for start, stop in pairwise([run.start, *starts, run.stop])]
            if any(len(field) in sizes for field in fields):
                return fields
    return [run]


def _runs_of_groups(line: Line, is_free: list[bool]) -> Iterator[_Found]:
    """Yield the boards that are packed in groups of one length, such as their rows."""
    syntax = line.syntax
    if not syntax.alphabet.packs:
        return
    lengths = [len(word) if is_free[position] else 0 for position, word in enumerate(line.words)]
    for run in line.runs(lengths):
        # The last group is one longer if a full stop follows it.
        next_word = line.words[run.stop] if run.stop < len(lengths) and is_free[run.stop] else ""
        if next_word.endswith(".") and len(next_word) == lengths[run.start] + 1:
            with_next = "".join(line.words[run.start : run.stop + 1])
            items: Items = _less_full_stop(line, run.start, with_next)
            if items != with_next:
                yield _Found(items, range(run.start, run.stop + 1))
                continue
        items = packed(syntax, line.words[run.start : run.stop])
        if isinstance(items, str) and len(items) in syntax.board_sizes and syntax.could_be_ours(items):
            yield _Found(items, run)


def _remains(line: Line, is_free: list[bool]) -> Iterator[_Found]:
    """Yield the words that are left as one faulty board, if they have too many items to be passed over."""
    syntax = line.syntax
    positions = [position for position, word in enumerate(line.words) if is_free[position]]
    with_items = [position for position in positions if syntax.are_items([line.words[position]])]
    if not with_items:
        return
    span = range(with_items[0], with_items[-1] + 1)
    if len(positions) == syntax.cell_count:  # then the strangers at its ends are items too
        span = range(positions[0], positions[-1] + 1)
    words = [line.words[position] for position in span if is_free[position]]
    are_separate = (
        syntax.is_mostly_known(words) or not syntax.alphabet.packs or _are_pencil_marks(syntax, words)
    )
    items = words if are_separate else packed(syntax, words)

    is_alone = all(is_free)
    fewest = 0 if is_alone else _FEWEST_STRAY_ITEMS
    is_mostly_items = 2 * len(with_items) > len(words)
    if len(items) < fewest or not syntax.is_half_a_board(len(items)) or not is_mostly_items:
        return
    if len(items) in syntax.board_sizes and syntax.all_known(items):
        # They would have been one run, if nothing stood between them that may be another item.
        items = [line.text_of(span)] if len(words) == 1 else line.with_breaks(span)
    yield _Found(items, span)


def _are_pencil_marks(syntax: Syntax, words: list[str]) -> bool:
    return len(words) == syntax.cell_count and all(map(syntax.alphabet.candidates, words))


def _uneven_rows(line: Line) -> WrittenGrid | None:
    """Return the rows of a line's one board, if they are lists of different lengths.

    Such rows can come to a whole board only by accident.
    """
    syntax = line.syntax
    if line.text.count("[") < syntax.height or syntax.has_gaps:
        return None
    lists = _INNER_LIST.findall(line.text)
    rows = [inside.split(",") if "," in inside else syntax.word.findall(inside) for inside in lists]
    rows = [[item.strip() for item in row] for row in rows if row]
    if len(rows) == syntax.height and not are_of_one_length(rows):
        return WrittenGrid(rows)
    return None
