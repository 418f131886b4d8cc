"""Cuts a line that may be a row into its parts, in each of the ways that `Cut` names."""

import re

from .forms import Cut, Form, Parts
from .lines import EMPTY_FIELD, Line
from .syntax import Syntax, are_of_one_length

# What Python, JSON and NumPy print around a list.
_LIST_MARKS = re.compile(
    r"^\s*\w+\s*="  # `grid =`
    r"|\]\s*+,(?!\s*+\[(?![^\W\d_]{2}))"  # a comma after a list, unless a list with no note in it follows
    r"|[\[\]]"
)
# A note in the last field of a row starts with one of these marks, or is a word that stands well apart.
_NOTE_IN_A_FIELD = re.compile(r"(?:(?<! ) ++(?:[→←(]|//|- )|(?:(?<=\w) | {2})(?:[^\W\d_]{2}|[^\w\s.*?-])).*")
# These are blanks, and also what a note may start with.
_DASHES = ("-", "--", "*")
# One box between bars is just a frame, in which a missing cell would not show.
_FEWEST_BOXES = 2
# A note that starts like an item is told by its gap, which this many gaps before it must be unlike.
_FEWEST_GAPS_TO_COMPARE = 2


def cuts_of_row(form: Form, line: Line) -> list[Parts]:
    """Return what a line would be as a row of that form, the likeliest first. There is at least one."""
    match form.cut:
        case Cut.WORDS:
            return _by_words(line)
        case Cut.PACKED:
            return _by_packed_words(line)
        case Cut.FIELDS:
            return [_by_fields(form, line)]
        case Cut.BOXES:
            return [_by_boxes(line)]
        case Cut.CHARACTERS:
            return [Parts([character.strip() for character in line.raw])]


# Words


def _by_words(line: Line) -> list[Parts]:
    """Return the longest run of words that are like items and, in case a slip broke it, all the words."""
    if is_only_known_words(line):
        return [Parts(line.words, line.gaps[0], line.gaps[-1])]
    are_like_items = list(map(line.syntax.is_like_an_item, line.words))
    runs = line.runs(are_like_items)
    return [*_longest_run(line, runs, list(map(len, runs))), _all_words(line)]


def is_only_known_words(line: Line) -> bool:
    """Return whether a line is one run with no empty field. Most rows are, and this is quick to tell."""
    syntax = line.syntax
    gaps = set(line.gaps[1:-1])
    is_one_run = all(map(syntax.is_separator, gaps)) and not any(map(EMPTY_FIELD.search, gaps))
    return bool(line.words) and is_one_run and syntax.all_known(line.words)


def _by_packed_words(line: Line) -> list[Parts]:
    """Return the longest run of packed words. Those in small letters are taken for prose at first."""
    syntax = line.syntax
    if len(line.words) == 1 and syntax.all_known(line.words[0]):
        return [Parts(line.words, line.gaps[0], line.gaps[-1])]
    are_packed = [syntax.is_like_an_item(word) or syntax.could_be_ours(word) for word in line.words]
    are_no_prose = [
        is_packed and not syntax.is_prose(word)
        for word, is_packed in zip(line.words, are_packed, strict=True)
    ]
    cuts = []
    ways_to_belong = [are_no_prose]
    if are_packed != are_no_prose:
        ways_to_belong.append(are_packed)
    for belongs in ways_to_belong:
        runs = line.runs(belongs)
        item_counts = [sum(map(len, line.words[run.start : run.stop])) for run in runs]
        cuts += _longest_run(line, runs, item_counts)
    return [*cuts, _all_words(line)]


def _all_words(line: Line) -> Parts:
    """Return every word as a part. They cannot be a whole row, or they would have been one run."""
    syntax = line.syntax
    could_pass = len(line.words) >= min(syntax.row_sizes) and syntax.all_known(line.words)
    could_pass = could_pass or (syntax.alphabet.packs and syntax.all_known("".join(line.words)))
    return Parts(line.with_breaks(range(len(line.words))) if could_pass and line.words else line.words)


def _longest_run(line: Line, runs: list[range], item_counts: list[int]) -> list[Parts]:
    """Return the parts of the run with the most items, unless the others have enough for another row."""
    if not runs:
        return []
    most_items = max(item_counts)
    other_item_count = sum(item_counts) - most_items
    if other_item_count >= max(most_items, line.syntax.width):
        return []
    run = runs[item_counts.index(most_items)]
    if _ends_in_start_of_note(line, run):
        run = run[:-1]
    elif _is_followed_by_a_long_item(line, run):
        run = range(run.start, run.stop + 1)
    if _has_empty_fields(line, run):
        return []
    return [Parts(line.words[run.start : run.stop], line.text_before(run.start), line.text_from(run.stop))]


def _ends_in_start_of_note(line: Line, run: range) -> bool:
    """Return whether the last word of a run is the first of a note, as in `- a guess` or `  3 left`."""
    has_prose_after = run.stop < len(line.words) and line.gaps[run.stop] == " "
    if not has_prose_after or len(run) == 1:
        return False
    *others, last = line.words[run.start : run.stop]
    is_a_lone_dash = last in _DASHES and last not in others
    if is_a_lone_dash or (last.isalpha() and not line.syntax.is_known(last)):
        return True
    *other_gaps, last_gap = line.gaps[run.start + 1 : run.stop]
    is_set_apart = last_gap != " " and last_gap not in other_gaps
    return is_set_apart and (len(other_gaps) >= _FEWEST_GAPS_TO_COMPARE or len(others[0]) > len(last))


def _is_followed_by_a_long_item(line: Line, run: range) -> bool:
    """Return whether the last word of a line, such as `123`, stands where one more item of a run would."""
    is_last_word = run.stop == len(line.words) - 1
    if not is_last_word or line.gaps[run.stop] not in line.gaps[run.start + 1 : run.stop]:
        return False
    return _could_be_a_long_item(line.syntax, line.words[-1])


def _could_be_a_long_item(syntax: Syntax, word: str) -> bool:
    return word.isdigit() or syntax.are_items([word])


def _has_empty_fields(line: Line, run: range) -> bool:
    """Return whether a run has empty fields that may be blanks. Those between equal groups are spacers."""
    gaps = line.gaps[run.start + 1 : run.stop]
    empty_at = [position for position, gap in enumerate(gaps, 1) if len(gap) > 1 and EMPTY_FIELD.search(gap)]
    if not empty_at:
        return False
    group_size = empty_at[0]
    return group_size == 1 or [*empty_at, len(run)] != list(range(group_size, len(run) + 1, group_size))


# Fields


def fields_of(line: Line, delimiter: str) -> list[str]:
    """Return the fields between delimiters, less the brackets of a list and any bars that part boxes."""
    syntax = line.syntax
    text = line.text
    if syntax.is_punctuation("[]") and ("[" in text or "]" in text):
        text = _LIST_MARKS.sub(" ", text)
    if "|" not in text or "|" not in syntax.delimiters:
        return text.split(delimiter)
    fields = []
    for field in text.split(delimiter):
        if field.strip() != "|":
            fields += field.strip("| ").split("|")
    return fields


def _by_fields(form: Form, line: Line) -> Parts:
    """Return the fields of a row, less the empty ones with which a spreadsheet pads it, and any note."""
    syntax = line.syntax
    wanted_count = syntax.width + form.label_count
    if form.delimiter == "|":
        return _between_bars(line, wanted_count)
    fields = fields_of(line, form.delimiter)
    note = ""
    if len(fields) >= wanted_count and not syntax.is_known(fields[wanted_count - 1]):
        last_field = fields[wanted_count - 1]
        if found := _NOTE_IN_A_FIELD.search(last_field):
            note = form.delimiter.join([found[0], *fields[wanted_count:]])
            fields = [*fields[: wanted_count - 1], last_field[: found.start()]]
    return _less_spare_fields(syntax, Parts([field.strip() for field in fields], after=note), wanted_count)


def _less_spare_fields(syntax: Syntax, row: Parts, wanted_count: int) -> Parts:
    """Return that many fields of a row, unless the first one after them that is not empty is like an item."""
    spare = row.parts[wanted_count:]
    if not spare:
        return row
    notes = [field for field in spare if field]
    if notes and syntax.is_like_an_item(notes[0]):
        return row
    before_its_note = _NOTE_IN_A_FIELD.sub("", spare[0])
    if before_its_note and syntax.is_like_an_item(before_its_note):
        return row
    if len(notes) == 1 and spare[0] and _could_be_a_long_item(syntax, spare[0]):
        return row
    return Parts(row.parts[:wanted_count], row.before, ",".join(spare).strip(",") + row.after, len(spare))


def _between_bars(line: Line, wanted_count: int) -> Parts:
    """Return the fields of a row of a Markdown table. The bars at its ends may be left out."""
    fields = [field.strip() for field in line.text.split("|")]
    if len(fields) > wanted_count + 1:
        before, *inner, after = fields
        return Parts(inner, before, after, spare_count=2)
    has_a_label_outside = wanted_count > line.syntax.width and bool(fields[0]) and not fields[-1]
    if has_a_label_outside:
        return Parts(fields[:-1], spare_count=1)
    has_outer_bars = len(fields) > wanted_count or (not fields[0] and not fields[-1])
    return Parts(fields[1:-1], spare_count=2) if has_outer_bars else Parts(fields)


# Boxes


def _by_boxes(line: Line) -> Parts:
    """Return the items of a row whose boxes are equally wide, by where they stand in them."""
    before, *boxes = line.text.split("|")
    after = boxes.pop() if boxes else ""
    width = line.syntax.width
    are_boxes = len(boxes) >= _FEWEST_BOXES and width % len(boxes) == 0 and are_of_one_length(boxes)
    if not are_boxes or _has_items_outside(line.syntax, before, after):
        return Parts([line.text])
    items_per_box = width // len(boxes)
    box_width = len(boxes[0])
    # The space after the last item of a box may be left out, and a box may have one more space than that.
    pitch = box_width if items_per_box == 1 else (box_width + 1) // items_per_box
    items = []
    for box in boxes:
        starts = [position * pitch for position in range(items_per_box)]
        stops = [*starts[1:], box_width]
        items += [box[start:stop].strip() for start, stop in zip(starts, stops, strict=True)]
    return Parts(items, before, after)


def _has_items_outside(syntax: Syntax, before: str, after: str) -> bool:
    """Return whether more than a label stands outside the bars of a row, so that they are not its frame."""
    words_before = syntax.word.findall(before)
    words_after = syntax.word.findall(after)
    if sum(map(syntax.is_known, words_before)) > 1:
        return True
    return words_after != words_before and syntax.are_items(words_after)
