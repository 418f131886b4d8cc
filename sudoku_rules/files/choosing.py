"""Chooses the columns of a data set by what its first records hold, and stops if any would be missed."""

from collections.abc import Callable, Iterable, Sequence

from .. import advice
from ..boards.notation import Notation
from ..boards.prompts import find_puzzle
from ..doubts import About, Doubt
from ..errors import listed, quote
from ..grid.alphabet import UNKNOWN
from .cell_columns import names_to_choose_by, spread_boards
from .choice import Choice
from .clue_columns import with_brought_columns
from .column_names import ANSWER_NAMES, PUZZLE_NAMES, REPLY_NAMES, folded
from .columns import NO_COLUMN, ColumnSettings
from .field import Field
from .other_columns import Sampled
from .own_rules import doubt_about_column, may_hold_rules
from .records import empty_board
from .watch import Watch

# Given the position of a column, it returns that column's values in the first records.
SampleOf = Callable[[int], Iterable[object]]

# Some data sets give this name to their answers, and some to their puzzles.
_NAME_OF_EITHER = "board"
# Fewer columns of small numbers than this may be levels and counts, however small the board.
_FEWEST_COLUMNS_OF_CELLS = 12


def choose_columns(
    columns: ColumnSettings, names: Sequence[str], notation: Notation, sample: SampleOf
) -> Choice:
    """Return the fields to read and to watch, given the user's settings and the names of the columns."""

    def sampled(field: Field) -> Sampled:
        values = field.whole_values(lambda column: list(sample(column.position)))
        return Sampled(notation, field, values)

    spread = spread_boards(names, notation.cell_count)
    known_names = names_to_choose_by(names, spread, columns)
    choice = _with_cells(columns.by_name(known_names), spread)
    choice = with_brought_columns(choice, columns, names, sample)
    chosen = [field for field in (*choice.boards, choice.rules, choice.reference, *choice.brought) if field]
    whole_columns = _whole_columns(known_names, spread)
    # This includes the columns of which only a part is read.
    unread = [sampled(column) for column in whole_columns if column not in chosen]
    if columns.minds_own_rules:
        _require_no_own_rules(unread)

    answers = sampled(choice.answer)
    others = _parts_of_unused_columns(unread, chosen)
    others += answers.rest_of_column(is_read_as_chat=columns.extracts)
    if columns.puzzles_only:
        choice = _for_solving(columns, choice, answers, others)
    elif _lacks_puzzles(columns, choice) and _holds_answers(columns, choice.answer):
        choice = choice._replace(puzzle=_puzzles_among(others, answers))

    if _minds_rivals(columns):
        _require_no_unread_cells(notation, unread)
        puzzles = sampled(choice.puzzle or choice.answer)
        _require_no_rival(columns, choice, others, puzzles)
    return choice._replace(watch=_watch(columns, choice, notation, unread, others))


def _with_cells(choice: Choice, spread: Sequence[Field]) -> Choice:
    """Return a choice in which a board that starts a series of columns is read from all of them."""
    cells_from = {board.position: board.cells for board in spread}

    def with_cells(field: Field) -> Field:
        return field._replace(cells=cells_from.get(field.position, ()))

    return choice._replace(
        answer=with_cells(choice.answer),
        puzzle=with_cells(choice.puzzle) if choice.puzzle else None,
        reference=with_cells(choice.reference) if choice.reference else None,
    )


def _whole_columns(names: Sequence[str], spread: Sequence[Field]) -> list[Field]:
    """Return a field for each column, but only one for all the columns of a spread board."""
    cells_from = {board.position: board.cells for board in spread}
    later_cells = {cell.position for board in spread for cell in board.cells[1:]}
    return [
        Field(position, name, cells=cells_from.get(position, ()))
        for position, name in enumerate(names)
        if position not in later_cells
    ]


def _parts_of_unused_columns(unread: Sequence[Sampled], chosen: Sequence[Field]) -> list[Sampled]:
    """Return the innermost fields of the columns from which nothing is read."""
    used_positions = {field.position for field in chosen}
    parts: list[Sampled] = []
    for column in unread:
        if column.field.position not in used_positions:
            parts += column.parts()
    return parts


def _lacks_puzzles(columns: ColumnSettings, choice: Choice) -> bool:
    """Return whether boards are to be checked with no puzzles, although the user has not asked for that."""
    return not columns.puzzles_only and columns.puzzle is None and not choice.puzzle


def _minds_rivals(columns: ColumnSettings) -> bool:
    """Return whether it is we who choose the answers to check, so that others beside them are a doubt."""
    return columns.answer is None and not columns.puzzles_only


def _holds_answers(columns: ColumnSettings, field: Field) -> bool:
    """Return whether the field that is read was chosen as the answers, and not for being the puzzles."""
    if columns.answer is not None:
        return True
    puzzle_names = *PUZZLE_NAMES, folded(columns.puzzle or "")
    return field.full_name != columns.puzzle and folded(field.name) not in puzzle_names


def _for_solving(
    columns: ColumnSettings, choice: Choice, boards: Sampled, others: Sequence[Sampled]
) -> Choice:
    """Return the choice for solving. If only answers have a known name, the puzzles are those beside them."""
    is_users_choice = columns.answer is not None or columns.puzzle is not None
    if is_users_choice or not _holds_answers(columns, choice.answer):
        return choice
    if folded(choice.answer.name) == _NAME_OF_EITHER and boards.has_puzzles:
        return choice
    puzzles = _puzzles_among(others, boards)
    has_no_boards = choice.read_answer is empty_board
    reference = None if has_no_boards else choice.answer
    if puzzles:
        return choice._replace(answer=puzzles, reference=reference, read_answer=find_puzzle)
    # Beside clues, answers with no puzzles are those of the empty board.
    if choice.brought and folded(choice.answer.name) != _NAME_OF_EITHER:
        return choice._replace(reference=reference, read_answer=empty_board)
    return choice


def _watch(
    columns: ColumnSettings,
    choice: Choice,
    notation: Notation,
    unread: Sequence[Sampled],
    others: Sequence[Sampled],
) -> Watch:
    """Return the watch on the fields whose later values cannot be told from their first."""
    empty = [other.field for other in others if other.is_empty]
    # An object that is kept as text may get a new key in any record.
    object_columns = [column for column in unread if column.has_objects_as_text]
    objects = [column.field for column in object_columns]
    objects_without_boards = [column.field for column in object_columns if not column.has_boards]
    named_for_rules = [other.field for other in others if may_hold_rules(other.field.full_name)]

    may_bring_rules = (*named_for_rules, *empty, *objects)
    may_bring_boards = (*empty, *objects_without_boards)
    return Watch(
        notation,
        columns.minds_own_rules,
        for_rules=may_bring_rules if columns.minds_own_rules else (),
        for_answers=may_bring_boards if _minds_rivals(columns) else (),
        for_puzzles=may_bring_boards if _lacks_puzzles(columns, choice) else (),
    )


def _require_no_own_rules(unread: Iterable[Sampled]) -> None:
    for column in unread:
        for value in column.values:
            if doubt := doubt_about_column(column.notation.geometry, column.field.name, value, About.BOARDS):
                raise doubt.refusal()


def _require_no_unread_cells(notation: Notation, unread: Sequence[Sampled]) -> None:
    """Stop if half a board's worth of the unread columns hold only cells, in no series that is known."""
    symbol_count = len(notation.alphabet)
    names = []
    for column in unread:
        codes = set(map(notation.alphabet.code, column.values))
        if UNKNOWN not in codes and any(code < symbol_count for code in codes):
            names.append(column.field.name)
    if len(names) >= max(_FEWEST_COLUMNS_OF_CELLS, notation.cell_count / 2):
        cause = f"{len(names)} columns from {quote(names[0])} may hold a board, and would not be checked"
        remedy = f"number one for each cell, row by row, or name the answers with {advice.setting('column')}"
        raise Doubt(About.BOARDS, cause, remedy).refusal()


def _require_no_rival(
    columns: ColumnSettings, choice: Choice, others: Sequence[Sampled], puzzles: Sampled
) -> None:
    """Stop if a field that would not be checked could be the answers that the user means."""
    rivals = [other for other in others if _is_a_rival(columns, choice, other, puzzles)]
    if not rivals:
        return
    names = listed(quote(rival.field.full_name) for rival in rivals)
    cause = f"only {quote(choice.answer.full_name)} would be checked, but {names} may hold answers too"
    remedy = f"name the one to check with {advice.setting('column')}"
    if not columns.extracts:
        remedy += f", and add {advice.switch('extract')} if it is free text"
    raise Doubt(About.BOARDS, cause, remedy).refusal()


def _is_a_rival(columns: ColumnSettings, choice: Choice, other: Sampled, puzzles: Sampled) -> bool:
    """Return whether a field other than the chosen answers may hold answers too."""
    reads_replies = columns.extracts and folded(choice.answer.name) in REPLY_NAMES
    is_reference = reads_replies and folded(other.field.full_name) in ANSWER_NAMES
    is_the_prompt = other.field == choice.puzzle and all(other.puzzles)
    if is_reference or is_the_prompt:
        return False
    if other.has_replies or other.has_damaged_boards or other.has_full_boards:
        return True
    # Boards with blanks that are not the puzzles may be unfinished answers.
    return columns.puzzle != NO_COLUMN and other.has_more_puzzles_than(puzzles)


def _puzzles_among(others: Sequence[Sampled], answers: Sampled) -> Field | None:
    """Return the field that has boards with blanks, or prompts with one, or None. Stop if it is not plain."""
    contenders = [other for other in others if other.has_puzzles and not other.has_replies]
    if not contenders:
        _require_no_hidden_puzzles(others)
        return None

    if folded(answers.field.name) == _NAME_OF_EITHER:
        # That column may itself be the puzzles, which the others only repeat.
        are_repeats = not any(contender.has_other_puzzles_than(answers) for contender in contenders)
        if are_repeats:
            return None

    # A bare board is read faster than the prompt that repeats it.
    plainest = min(contenders, key=lambda contender: len(str(contender.values[0])))
    if any(contender.has_other_puzzles_than(plainest) for contender in contenders):
        names = [quote(contender.field.full_name) for contender in contenders]
        raise _doubt_about_puzzles(f"the puzzles could be in {listed(names, 'or')}").refusal()
    if any(len(puzzles) > 1 for puzzles in plainest.puzzles):
        name = quote(plainest.field.full_name)
        raise _doubt_about_puzzles(f"a record has several puzzles in {name}, such as examples").refusal()
    return plainest.field


def _require_no_hidden_puzzles(others: Sequence[Sampled]) -> None:
    """Stop at puzzles under the name of answers, and at what may be puzzles but cannot be read."""
    for other in others:
        name = quote(other.field.full_name)
        if other.has_puzzles and other.has_only_puzzles:
            cause = f"the boards in {name} could be puzzles or answers"
            raise _doubt_about_puzzles(cause).refusal()
        if other.has_damaged_puzzles and not other.has_full_boards and not other.has_replies:
            cause = f"{name} has boards that cannot be read, and may be the puzzles"
            raise _doubt_about_puzzles(cause).refusal()


def _doubt_about_puzzles(cause: str) -> Doubt:
    remedy = f"name their column with {advice.setting('puzzle_column')}, which may be {NO_COLUMN}"
    return Doubt(About.BOARDS, cause, remedy)
