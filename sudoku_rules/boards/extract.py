"""Chooses the answer among the boards of a reply, such as a language model's."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from .. import limits
from ..errors import Misfit
from ..grid.alphabet import BLANK
from ..grid.geometry import squarest
from ..grid.slots import MAIN_LAYER
from .forms import Span
from .labels import are_counting
from .lines import Line
from .loose.sightings import Sighting, boards_in, lines_of
from .notation import Notation
from .reading import Reading, ReadResult
from .reply_marks import marked_answer, outside_thinking
from .syntax import Syntax, syntax_of
from .values import plain, read_value
from .written import written_rows

# What marks an object as a message of a chat, or as a part of one.
_MESSAGE_KEYS = ("role", "from", "content", "type")
_FENCE = "```"
_CUT_SHORT = "ends in a board that is cut short or malformed"
# Fewer symbols or rows than this are often in order by chance.
_FEWEST_RECITED = 3
# This many characters at the end of a reply are searched for the start of another board.
_TAIL_LENGTH = 200
# Fewer cells than this at the very end of a reply are a remark, and not the start of another board.
_FEWEST_CELLS_BEGUN = 5
_ANNOUNCEMENT = re.compile(
    r"\b(?:final|corrected|revised)(?: answer| grid| board| solution)?(?: is)?[*]*:[*\s]*$", re.IGNORECASE
)
# An announcement ends its line, so only this many characters at the end are searched.
_ANNOUNCEMENT_REACH = 60


def extract(notation: Notation, reply: object) -> ReadResult:
    """Return the answer in a reply, or in the last message of a chat, or else why there is none."""
    try:
        reply = plain(reply)
    except Misfit as misfit:
        return misfit.with_traceback(None)
    if isinstance(reply, str):
        return _answer_in_text(notation, reply)
    read = read_value(notation, reply)
    if isinstance(read, Reading):
        return read
    if fault := _fault_in_list(reply):
        return fault
    message = reply[-1] if isinstance(reply, list) and reply else reply
    if isinstance(message, Mapping) and message.get("role") in ("user", "system"):
        return Misfit("is missing: the chat does not end with a reply")
    return _answer_in_text(notation, "\n".join(texts_in(message)))


# Chats


def _fault_in_list(reply: object) -> Misfit | None:
    """Return the fault of a list that holds several replies, and is not one chat."""
    if not isinstance(reply, list) or len(reply) <= 1:
        return None
    if isinstance(reply[-1], str):
        return Misfit(f"is a list of {len(reply)} texts; choose one with a path, such as response.0")
    if isinstance(reply[-1], Mapping) and not is_chat(reply):
        return Misfit(f"is a list of {len(reply)} records, not one reply; put each on a line of its own")
    return None


def is_chat(value: object) -> bool:
    """Return whether a value is a list of messages."""
    if not isinstance(value, list) or not value:
        return False
    return all(map(_is_message, value))


def _is_message(value: object) -> bool:
    return isinstance(value, Mapping) and any(key in value for key in _MESSAGE_KEYS)


def texts_in(value: object, depth: int = 0) -> Iterator[str]:
    """Yield the strings of a value or of a chat, less any thinking."""
    if isinstance(value, str):
        yield value
    elif depth < limits.NESTING:
        for part in _parts_with_text(value):
            yield from texts_in(part, depth + 1)


def _parts_with_text(value: object) -> Iterable[object]:
    """Return the items of a list, the content of a message, or the values of any other mapping."""
    if isinstance(value, list):
        return value
    if not isinstance(value, Mapping) or value.get("type") in ("thinking", "reasoning"):
        return []
    if "content" in value:
        return [value["content"]]
    return value.values()


# The answer among the boards of a text


def _answer_in_text(notation: Notation, reply: str) -> ReadResult:
    text = outside_thinking(reply)
    if text is None:
        return Misfit("is cut short inside <think>")
    marked = marked_answer(text, row_length=max(notation.geometry.shape))
    if marked is not None:
        return _last_answer(notation, marked, is_marked=True)
    return _last_answer(notation, text, is_marked=False)


def _last_answer(notation: Notation, text: str, *, is_marked: bool) -> ReadResult:
    """Return the last full board of a text, unless a later attempt at one came to nothing.

    In text that `is_marked` as the answer, a board with blanks will do if no full one comes before it.
    """
    syntax = syntax_of(notation)
    texts = lines_of(text)
    sightings = list(boards_in(notation, texts))
    attempts = [sighting for sighting in sightings if not _is_aside(syntax, sighting)]
    position = _position_of_answer(notation, attempts, is_marked=is_marked)

    later_attempts = attempts if position is None else attempts[position + 1 :]
    if any(map(_has_failed, later_attempts)):
        return Misfit(_CUT_SHORT)
    if position is None:
        return Misfit("has no board in its marked answer" if is_marked else "has no full board in it")

    answer = attempts[position]
    # If the text ends in a board that was passed over, its last cells are accounted for.
    ends_in_another_board = sightings[-1] is not answer and sightings[-1].ends_the_text
    if not ends_in_another_board and _breaks_off(syntax, "\n".join(texts), answer):
        return Misfit(_CUT_SHORT)
    if any(map(_announces_an_answer, texts[answer.stretch.end :])):
        return Misfit("announces a final board, but has none")
    return answer.read


def _position_of_answer(notation: Notation, attempts: Sequence[Sighting], *, is_marked: bool) -> int | None:
    """Return the position of the last sound board that no other supersedes, or None if there is none."""
    answer = None
    answer_position = None
    for position, attempt in enumerate(attempts):
        if isinstance(attempt.read, Reading) and _supersedes(
            notation, attempt.read, answer, is_marked=is_marked
        ):
            answer = attempt.read
            answer_position = position
    return answer_position


def _has_failed(attempt: Sighting) -> bool:
    """Return whether an attempt is no sound board, and is too long or too late to be a mere quotation."""
    return not isinstance(attempt.read, Reading) and (attempt.is_substantial or attempt.ends_the_text)


def _announces_an_answer(text: str) -> bool:
    """Return whether a line ends in words like `Final answer:`."""
    ends_in_a_colon = text.rstrip("* \t").endswith(":")  # this is much faster than the pattern
    return ends_in_a_colon and _ANNOUNCEMENT.search(text[-_ANNOUNCEMENT_REACH:]) is not None


def _supersedes(notation: Notation, board: Reading, answer: Reading | None, *, is_marked: bool) -> bool:
    """Return whether a sound board takes the place of the answer so far, if there is one."""
    has_full_answer = False
    if answer is not None:
        if _relists(notation, later=board.codes, earlier=answer.codes):
            return False
        has_full_answer = BLANK not in answer.codes
    is_full = BLANK not in notation.slots.codes_of_layer(board.codes, MAIN_LAYER)
    return is_full or (is_marked and not has_full_answer)


def _relists(notation: Notation, *, later: bytes, earlier: bytes) -> bool:
    """Return whether a board is an earlier one by columns or by boxes, as a reply lists it to check it."""
    geometry = notation.geometry
    height, width = geometry.shape
    is_plain_square = height == width and geometry.area == notation.cell_count
    if later == earlier or not is_plain_square:
        return False
    column_shape = (height, 1)
    box_shape = squarest(height)
    for shape in (column_shape, box_shape):
        tiles = next(geometry.tiles(shape))
        cell_numbers = [geometry.index[cell] for tile in tiles for cell in tile]
        if later == bytes(earlier[number] for number in cell_numbers):
            return True
    return False


def _is_aside(syntax: Syntax, sighting: Sighting) -> bool:
    """Return whether cells are quoted in passing: columns, a few rows ticked off, or the symbols in order."""
    if isinstance(sighting.written, Misfit):
        return not sighting.stretch.is_by_rows
    rows = written_rows(sighting.written)
    form = sighting.stretch.form
    has_note_after_row = (
        form is not None and form.span is Span.ROW and bool(sighting.stretch.after.strip(" |,]"))
    )
    if has_note_after_row and len(rows) < len(syntax.geometry.rows):
        return True
    symbols = list(syntax.alphabet.symbols)
    if len(symbols) < _FEWEST_RECITED or any(list(row[: len(symbols)]) != symbols for row in rows):
        return False
    # A sound board of a row or two may well have its symbols in order.
    return len(rows) >= _FEWEST_RECITED or not isinstance(sighting.read, Reading)


def _breaks_off(syntax: Syntax, text: str, answer: Sighting) -> bool:
    """Return whether the text stops where another board has been announced or has just begun."""
    text = text.rstrip()
    if answer.ends_the_text:
        tail = answer.stretch.after.strip()
        if not tail:
            return False
    else:
        _, _, tail = text[-_TAIL_LENGTH:].rpartition("\n")
    return _ends_in_colon(text, tail) or _ends_in_cells(syntax, tail)


def _ends_in_colon(text: str, tail: str) -> bool:
    """Return whether a text ends in a colon, or in one and then a `tail` that opens a block of code."""
    has_open_fence = text.count(_FENCE) % 2 == 1
    if has_open_fence and tail.startswith(_FENCE):
        text = text.removesuffix(tail).rstrip()
    return text.endswith(":")


def _ends_in_cells(syntax: Syntax, tail: str) -> bool:
    """Return whether a line stops in the middle of some cells, which do not merely count up."""
    line = Line(syntax, tail)
    runs = line.runs([syntax.are_items([word]) for word in line.words])
    if not runs or line.text_from(runs[-1].stop).strip(" ,[]"):
        return False
    words = line.words[runs[-1].start :]
    is_finished_sentence = words[-1].endswith(".")
    items = words if syntax.all_known(words) else "".join(words)
    return not is_finished_sentence and len(items) >= _FEWEST_CELLS_BEGUN and not are_counting(syntax, items)
