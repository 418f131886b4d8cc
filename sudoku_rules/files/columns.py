"""Which columns of a data set hold the answers, the puzzles, the ids and the rules."""

import json
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..boards.extract import extract, find_puzzle, mentions_board
from ..boards.notation import Misfit, Notation
from ..boards.values import has_board, plain, try_value
from ..errors import BoardError, listed, quote
from .records import NO_PUZZLE, Id, Reader, Record

ANSWER_NAMES = ("solution", "solutions", "answer", "board")
PUZZLE_NAMES = ("puzzle", "puzzles", "quizzes", "question")
REPLY_NAMES = ("response", "reply", "completion", "output", "prediction", "messages")
# How many of the first records are looked at, to see what each column holds.
SAMPLED_RECORDS = 100

# The first values of the column at a position.
Sample = Callable[[int], Iterable[object]]


class Field(NamedTuple):
    """A column, and the way from there into nested JSON."""

    position: int
    name: str
    path: tuple[str, ...] = ()

    def within(self, value: Any) -> object:
        if not self.path:
            return value
        with suppress(Misfit, LookupError, TypeError, ValueError, RecursionError):
            for key in self.path:
                value = json.loads(value) if isinstance(value := plain(value), str) else value
                value = value[int(key) if isinstance(value, list) else key]
            return value
        return Misfit(f"is missing: there is nothing at {quote('.'.join((self.name, *self.path)))}")


class Choice(NamedTuple):
    answer: Field
    puzzle: Field | None = None
    id: Field | None = None
    rules: Field | None = None
    read_answer: Reader = try_value

    @property
    def fields(self) -> list[Field]:
        return [field for field in (self.answer, self.puzzle, self.id, self.rules) if field]

    @property
    def boards(self) -> list[Field]:
        return [self.answer, self.puzzle] if self.puzzle else [self.answer]

    @property
    def is_plain(self) -> bool:
        """Whether the kernel can judge a record from its answer and its puzzle as they stand."""
        is_nested = any(field.path for field in self.boards)
        return (
            not is_nested
            and not self.rules
            and self.read_answer is not extract
            and self.answer != self.puzzle
        )

    def record(self, line: int, column: Callable[[Field], object]) -> Record:
        def value(field: Field | None, default: object = None) -> object:
            return default if not field else field.within(column(field))

        answer, puzzle = value(self.answer), value(self.puzzle, NO_PUZZLE)
        return Record(line, answer, puzzle, as_id(value(self.id)), value(self.rules), self.read_answer)


def as_id(value: object) -> Id:
    if type(value) is int:
        return value
    return None if value in (None, "") or isinstance(value, Misfit) else str(value)


class Columns(NamedTuple):
    """The user's choice of columns, if any."""

    answer: str | None = None
    puzzle: str | None = None
    puzzles_only: bool = False  # for solving, which has no use for answers
    id: str | None = None
    rules: str | None = None
    extracts: bool = False  # the answers are free text

    @property
    def are_named(self) -> bool:
        return any(name is not None for name in (self.answer, self.puzzle, self.id, self.rules))

    def missing(self, names: Sequence[str] = ()) -> BoardError:
        """For a file that lacks the columns that were named."""
        flags = {"--column": self.answer, "--puzzle-column": self.puzzle, "--id-column": self.id}
        flag = next((flag for flag, name in flags.items() if name is not None), "--rules-column")
        return _missing_column(names, flag, flags.get(flag, self.rules))

    def is_header(self, names: Sequence[str]) -> bool:
        chosen = [part for name in (self.answer, self.puzzle) if name for part in (name, name.split(".")[0])]
        wanted = map(_fold, (*ANSWER_NAMES, *PUZZLE_NAMES, *REPLY_NAMES * self.extracts, *chosen))
        return not set(wanted).isdisjoint(map(_fold, names))

    def choose(self, names: Sequence[str], notation: Notation, sample: Sample | None = None) -> Choice:
        """With a sample, it also warns of boards that will go unchecked."""
        taken = [_fold(name) for name in (self.answer, self.puzzle) if name]

        def find(chosen: str | None, usual: Sequence[str], flag: str) -> Field | None:
            return _find(names, chosen, [name for name in usual if name not in taken], flag)

        puzzle = find(self.puzzle, PUZZLE_NAMES, "--puzzle-column")
        answer = find(self.answer, REPLY_NAMES, "--column") if self.extracts else None
        is_reply = answer is not None
        if not (self.puzzles_only and puzzle and self.answer is None):
            answer = answer or find(self.answer, ANSWER_NAMES, "--column")
        if not (first := answer or puzzle) or (self.extracts and not answer):
            raise _missing_column(names, "--column")
        if self.puzzles_only and sample and not puzzle and self.answer is None:
            first = _puzzles_beside(first, names, notation, sample)
        choice = Choice(
            first,
            puzzle if answer and not self.puzzles_only else None,
            _find(names, self.id, ["id"], "--id-column", may_guess=True),
            _find(names, self.rules, ["rules"], "--rules-column", may_guess=True),
            find_puzzle if self.puzzles_only or not answer else extract if self.extracts else try_value,
        )
        if sample and self.extracts:
            _point_out_doubtful_replies(choice, names, notation, sample, is_reply)
        if sample and not self.puzzles_only and (self.answer is None or puzzle is None):
            _point_out_others(choice, names, notation, sample, has_answers=answer is not None)
        return choice


def is_puzzle_name(name: str) -> bool:
    return _fold(name) in PUZZLE_NAMES


def _puzzles_beside(answer: Field, names: Sequence[str], notation: Notation, sample: Sample) -> Field:
    """For solving a data set in which only the answers have a name that is known."""
    if _fold(answer.name) == "board":
        return answer
    others = [
        Field(position, name)
        for position, name in enumerate(names)
        if position != answer.position and has_board(notation, sample(position))
    ]
    if len(others) > 1:
        rivals = listed((quote(field.name) for field in others), "or")
        raise BoardError(f"the puzzles could be in {rivals}; choose with --puzzle-column")
    (chosen,) = others or [answer]
    warnings.warn(
        f"the column {quote(chosen.name)} is taken for the puzzles; see --puzzle-column", stacklevel=2
    )
    return chosen


def _point_out_doubtful_replies(
    choice: Choice, names: Sequence[str], notation: Notation, sample: Sample, is_reply: bool
) -> None:
    name = quote(choice.answer.name)
    if not is_reply and len(names) > len(choice.fields):
        warnings.warn(f"the replies are taken from {name}; if that is wrong, give --column", stacklevel=2)
    chats = (chat[:-1] for chat in sample(choice.answer.position) if isinstance(chat, list))
    if not choice.puzzle and any(mentions_board(notation, chat, is_full=False) for chat in chats):
        cause = f"the replies are not held to the puzzles in {name}"
        warnings.warn(f"{cause}; give --puzzle-column, such as {choice.answer.name}.0", stacklevel=2)


def _point_out_others(
    choice: Choice, names: Sequence[str], notation: Notation, sample: Sample, has_answers: bool
) -> None:
    used = {field.position for field in choice.fields}
    for position, name in enumerate(names):
        # A column with an answer's name is left out only when the user has chosen another.
        if position in used or _fold(name) in ANSWER_NAMES:
            continue
        values = list(sample(position))
        if has_board(notation, values):
            found, advice = "holds boards too", "name the columns with --column and --puzzle-column"
        elif any(mentions_board(notation, value) for value in values):
            found, advice = "holds boards too", "name it with --column, and add --extract"
        elif not has_answers and _fold(name) in REPLY_NAMES:
            found, advice = "may hold the answers", "name it with --column, and add --extract"
        else:
            continue
        cause = f"only {quote(choice.answer.name)} is checked, but {quote(name)} {found}"
        warnings.warn(f"{cause}; {advice}", stacklevel=2)
        return


def _missing_column(names: Sequence[str], flag: str, name: str | None = None) -> BoardError:
    found = f"the columns are {listed(map(quote, names), most=30)}" if names else "there is no header row"
    if name is None:
        return BoardError(f"no column is known to hold boards; {found}; name one with {flag}")
    return BoardError(f"there is no column {quote(name)} ({flag}); {found}")


def _fold(name: str) -> str:
    return name.strip().casefold()


def _find(
    names: Sequence[str], chosen: str | None, usual: Sequence[str], flag: str, may_guess: bool = False
) -> Field | None:
    """`may_guess` takes the first of several columns with a usual name, as no verdict depends on it."""
    if chosen is not None and names.count(chosen) == 1:
        return Field(names.index(chosen), chosen)
    wanted = usual if chosen is None else [_fold(chosen)]
    found = [Field(position, name) for position, name in enumerate(names) if _fold(name) in wanted]
    if len(found) > 1 and not (may_guess and chosen is None):
        rivals = listed((quote(field.name) for field in found), "or")
        raise BoardError(f"the column to read could be {rivals}; choose with {flag}")
    if chosen is not None and not found:
        name, *path = chosen.split(".")
        if name not in names:
            raise _missing_column(names, flag, chosen)
        return Field(names.index(name), name, tuple(path))
    return found[0] if found else None
