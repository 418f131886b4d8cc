"""Which columns of a data set hold the answers, the puzzles, the ids and the rules."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .. import advice
from ..boards.extract import extract
from ..boards.notation import Notation
from ..boards.prompts import find_puzzle
from ..boards.values import read_value
from ..doubts import About, Doubt
from ..errors import BoardError, listed, quote
from .choice import Choice
from .column_names import ANSWER_NAMES, PUZZLE_NAMES, REPLY_NAMES, folded
from .field import Field
from .other_columns import Sampled
from .own_rules import doubt_about_column, may_hold_rules
from .watch import Watch

# In place of the name of the puzzles' column, it says that there is none.
_NO_COLUMN = "none"

# The first values of the column at a position.
Sample = Callable[[int], Iterable[object]]


class Columns(NamedTuple):
    """The user's choice of columns, if any."""

    answer: str | None = None
    puzzle: str | None = None
    puzzles_only: bool = False  # for solving, which has no use for answers
    id: str | None = None
    rules: str | None = None
    extracts: bool = False  # the answers are free text
    minds_own_rules: bool = False  # nobody chose the ruleset, so a record that brings its own is in doubt

    @property
    def are_named(self) -> bool:
        return bool(self._named())

    def _named(self) -> dict[str, str]:
        """The columns that the user named, by the setting that names each."""
        names = {
            "column": self.answer,
            "puzzle_column": None if self.puzzle == _NO_COLUMN else self.puzzle,
            "id_column": self.id,
            "rules_column": self.rules,
        }
        return {keyword: name for keyword, name in names.items() if name is not None}

    def missing(self, names: Sequence[str] = ()) -> BoardError:
        """Return the error for a file that lacks the columns that were named."""
        keyword, name = next(iter(self._named().items()))
        return _missing_column(names, keyword, name)

    def is_header(self, names: Sequence[str]) -> bool:
        wanted = [*ANSWER_NAMES, *PUZZLE_NAMES]
        if self.extracts:
            wanted += REPLY_NAMES
        for name in (self.answer, self._named().get("puzzle_column")):
            if name:
                wanted += name, name.split(".")[0]
        return not set(map(folded, wanted)).isdisjoint(map(folded, names))

    def choose(self, names: Sequence[str], notation: Notation, sample: Sample) -> Choice:
        """Choose by the names and by what the first records hold. Stop if something would go unchecked."""
        choice = self.by_name(names)

        def sampled(field: Field) -> Sampled:
            return Sampled(notation, field, list(sample(field.position)))

        chosen = [field for field in (*choice.boards, choice.rules, choice.reference) if field]
        columns = [Field(position, name) for position, name in enumerate(names)]
        # This includes the columns of which only a part is read.
        unread = [sampled(column) for column in columns if column not in chosen]
        if self.minds_own_rules:
            _require_no_own_rules(unread)

        answers = sampled(choice.answer)
        used = {field.position for field in chosen}
        others = [part for column in unread if column.field.position not in used for part in column.parts()]
        others += answers.beside(is_read_as_chat=self.extracts)
        holds_answers = self.answer is not None or not self._is_puzzles(choice.answer)
        if self.puzzles_only:
            choice = self._for_solving(choice, answers, others)
        elif holds_answers and self.puzzle is None and not choice.puzzle:
            choice = choice._replace(puzzle=_puzzles_among(others, answers))
        minds_rivals = self.answer is None and not self.puzzles_only
        if minds_rivals:
            self._require_no_rival(choice, others, sampled(choice.puzzle or choice.answer))

        # What these will hold in later records does not show in the first.
        unknown = [other.field for other in others if other.is_empty]
        texts = [column for column in unread if column.has_objects_as_text]
        for_rules = [other.field for other in others if may_hold_rules(other.field.full_name)]
        for_rules += [*unknown, *(column.field for column in texts)]
        for_boards = [*unknown, *(column.field for column in texts if not column.has_boards)]
        minds_puzzles = not self.puzzles_only and self.puzzle is None and not choice.puzzle
        watch = Watch(
            notation,
            self.minds_own_rules,
            for_rules=tuple(for_rules) if self.minds_own_rules else (),
            for_answers=tuple(for_boards) if minds_rivals else (),
            for_puzzles=tuple(for_boards) if minds_puzzles else (),
        )
        return choice._replace(watch=watch)

    def by_name(self, names: Sequence[str]) -> Choice:
        """Choose by the names alone."""
        taken = [folded(name) for name in (self.answer, self.puzzle) if name]

        def find(chosen: str | None, usual: Sequence[str], keyword: str) -> Field | None:
            return _find(names, chosen, [name for name in usual if name not in taken], keyword)

        has_no_puzzles = self.puzzle == _NO_COLUMN and _NO_COLUMN not in names
        puzzle = None if has_no_puzzles else find(self.puzzle, PUZZLE_NAMES, "puzzle_column")
        id = _first_named(names, ["id"]) if self.id is None else find(self.id, (), "id_column")
        rules = find(self.rules, (), "rules_column")
        if self.puzzles_only and puzzle and self.answer is None:
            return Choice(puzzle, None, id, rules, find_puzzle, _first_named(names, ANSWER_NAMES))

        answer = find(self.answer, REPLY_NAMES, "column") if self.extracts else None
        answer = answer or find(self.answer, ANSWER_NAMES, "column")
        if answer and self.puzzles_only:
            return Choice(answer, None, id, rules, find_puzzle)
        if answer:
            return Choice(answer, puzzle, id, rules, extract if self.extracts else read_value)
        if puzzle and not self.extracts:
            return Choice(puzzle, None, id, rules, find_puzzle)
        raise _missing_column(names, "column")

    def _is_puzzles(self, field: Field) -> bool:
        """Whether a field was chosen for being the puzzles."""
        return field.full_name == self.puzzle or folded(field.name) in (
            *PUZZLE_NAMES,
            folded(self.puzzle or ""),
        )

    def _for_solving(self, choice: Choice, chosen: Sampled, others: Sequence[Sampled]) -> Choice:
        """Where only the answers have a name that is known, the puzzles are those beside them."""
        is_settled = self.answer is not None or self.puzzle is not None or self._is_puzzles(choice.answer)
        if is_settled or (folded(choice.answer.name) == "board" and chosen.has_puzzles):
            return choice
        puzzles = _puzzles_among(others, chosen)
        return choice._replace(answer=puzzles, reference=choice.answer) if puzzles else choice

    def _require_no_rival(self, choice: Choice, others: Sequence[Sampled], puzzles: Sampled) -> None:
        """Stop if a field that would not be checked could be the answers that the user means."""
        reads_replies = self.extracts and folded(choice.answer.name) in REPLY_NAMES
        rivals = []
        for other in others:
            is_reference = reads_replies and folded(other.field.full_name) in ANSWER_NAMES
            is_the_prompt = other.field == choice.puzzle and all(other.puzzles)
            if is_reference or is_the_prompt:
                continue
            may_be_answers = other.has_replies or other.has_damaged_boards or other.has_full_boards
            if may_be_answers or (self.puzzle != _NO_COLUMN and other.has_other_puzzles_than(puzzles)):
                rivals.append(other)
        if not rivals:
            return
        names = listed(quote(rival.field.full_name) for rival in rivals)
        cause = f"only {quote(choice.answer.full_name)} would be checked, but {names} may hold answers too"
        remedy = f"name the one to check with {advice.setting('column')}"
        if not self.extracts:
            remedy += f", and add {advice.switch('extract')} if it is free text"
        raise Doubt(About.BOARDS, cause, remedy).refusal()


def _require_no_own_rules(columns: Iterable[Sampled]) -> None:
    for column in columns:
        for value in column.values:
            if doubt := doubt_about_column(column.notation.geometry, column.field.name, value, About.BOARDS):
                raise doubt.refusal()


def _puzzles_among(others: Sequence[Sampled], answers: Sampled) -> Field | None:
    """The field that has boards with blanks, or prompts with one. It stops if that is not plain."""
    candidates = [other for other in others if other.has_puzzles and not other.has_replies]
    if not candidates:
        _require_no_hidden_puzzles(others)
        return None
    # A column named `board` may itself be the puzzles, which another only repeats.
    may_be_the_puzzles = folded(answers.field.name) == "board"
    if may_be_the_puzzles and not any(other.has_other_puzzles_than(answers) for other in candidates):
        return None
    # A bare board is read faster than the prompt that repeats it.
    plainest = min(candidates, key=lambda other: len(str(other.values[0])))
    if any(other.has_other_puzzles_than(plainest) for other in candidates):
        names = listed((quote(other.field.full_name) for other in candidates), "or")
        raise _doubt_about_puzzles(f"the puzzles could be in {names}").refusal()
    if any(len(puzzles) > 1 for puzzles in plainest.puzzles):
        name = quote(plainest.field.full_name)
        raise _doubt_about_puzzles(f"a record has several puzzles in {name}, such as examples").refusal()
    return plainest.field


def _require_no_hidden_puzzles(others: Sequence[Sampled]) -> None:
    """Stop at puzzles under the name of answers, and at what may be puzzles but cannot be read."""
    for other in others:
        name = quote(other.field.full_name)
        if other.has_puzzles and other.has_only_puzzles:
            raise _doubt_about_puzzles(f"the boards in {name} could be puzzles or answers").refusal()
        if other.has_damaged_puzzles and not other.has_full_boards and not other.has_replies:
            raise _doubt_about_puzzles(
                f"{name} has boards that cannot be read, and may be the puzzles"
            ).refusal()


def _doubt_about_puzzles(cause: str) -> Doubt:
    remedy = f"name their column with {advice.setting('puzzle_column')}, which may be {_NO_COLUMN}"
    return Doubt(About.BOARDS, cause, remedy)


def _missing_column(names: Sequence[str], keyword: str, name: str | None = None) -> BoardError:
    found = f"the columns are {listed(map(quote, names), most=30)}" if names else "there is no header row"
    if name is None:
        return BoardError(
            f"no column is known to hold boards; {found}; name one with {advice.setting(keyword)}"
        )
    return BoardError(f"there is no column {quote(name)} ({advice.setting(keyword)}); {found}")


def _first_named(names: Sequence[str], usual: Sequence[str]) -> Field | None:
    """For a column on which no verdict depends, so that a second with such a name does no harm."""
    return next((Field(position, name) for position, name in enumerate(names) if folded(name) in usual), None)


def _find(names: Sequence[str], chosen: str | None, usual: Sequence[str], keyword: str) -> Field | None:
    """The column that was chosen with that setting, or else the one that has a usual name."""
    if chosen is not None and names.count(chosen) == 1:
        return Field(names.index(chosen), chosen)
    wanted = usual if chosen is None else [folded(chosen)]
    found = [Field(position, name) for position, name in enumerate(names) if folded(name) in wanted]
    if len(found) > 1:
        cause = f"the column to read could be {listed((quote(field.name) for field in found), 'or')}"
        raise Doubt(About.BOARDS, cause, f"choose with {advice.setting(keyword)}").refusal()
    if chosen is not None and not found:
        name, *path = chosen.split(".")
        if name not in names:
            raise _missing_column(names, keyword, chosen)
        return Field(names.index(name), name, tuple(path))
    return found[0] if found else None
