"""Makes the public classes serve as pydantic's fields. Each is written by its `to_dict`, and read back here.

It is imported only when a model has such a field. The shapes below are what OpenAPI shows.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple, NotRequired

from pydantic import (
    ConfigDict,
    FiniteFloat,
    GetCoreSchemaHandler,
    PlainSerializer,
    ValidationInfo,
    WrapValidator,
    with_config,
)
from typing_extensions import TypedDict  # before Python 3.12, pydantic refuses that of `typing`

from . import sources
from .argument_types import Level, Technique
from .boards.board import Board, Guessed, hold_to, keep_guess, notation_of
from .boards.values import parse_board
from .doubts import purpose_of
from .errors import BoardError
from .grid.geometry import Cell, parse_cell
from .loading import guess_for, load
from .referee import open_referee
from .report import Rating, Report, Rule, Status, Step, Violation
from .rulefile.python_kinds import functions_of
from .rules_choice import BroughtRules
from .ruleset import Ruleset

# The keywords of `load` that pydantic's `context` may give.
_Settings = dict[str, Any]
_SETTINGS = ("kinds", "as_written")
# A board with nothing beside it: text, rows or a flat list.
_Bare = str | list[Any]


class ViolationData(TypedDict):
    """One way in which a board breaks a rule."""

    kind: str
    rule: str
    cells: list[str]
    details: dict[str, Any]
    message: str


class ReportData(TypedDict):
    """The verdict on one board."""

    status: Literal["invalid", "incomplete", "solved"]
    violations: list[ViolationData]


class StepData(TypedDict):
    """One deduction."""

    technique: Technique
    score: float
    message: str
    rules: list[str]
    cells: list[str]
    place: dict[str, str]
    remove: dict[str, list[str]]
    after: NotRequired[list["StepData"]]


class RatingData(TypedDict):
    """How hard a puzzle is."""

    score: FiniteFloat
    level: Level
    techniques: dict[str, int]


@with_config(ConfigDict(extra="forbid"))  # an unknown key may be a misspelt `puzzle`, or a clue
class BoardData(TypedDict):
    """A board on one line, with what came with it."""

    board: _Bare | None
    puzzle: NotRequired[_Bare | None]
    source: NotRequired[str]
    line: NotRequired[int]
    id: NotRequired[int | str]
    error: NotRequired[str]
    notation: NotRequired[dict[str, Any]]
    rules: NotRequired[dict[str, Any]]


def _read_ruleset(data: dict[str, Any] | str, settings: _Settings) -> Ruleset:
    """Return the rules of some data, a name, a size, a link or a rule file's text. No path is opened."""
    if isinstance(data, dict):
        return Ruleset.from_dict(data, **settings)
    purpose = purpose_of(settings.get("as_written", False))
    functions = functions_of(settings.get("kinds", ()))
    find_source = partial(sources.from_text, data.strip(), "<string>")
    return Ruleset(open_referee(find_source, purpose, functions=functions))


def _read_board(data: BoardData | _Bare, settings: _Settings) -> Board:
    """Return the board that `to_dict` wrote, or one in any form that JSON can hold."""
    if not isinstance(data, dict):
        return _read_by_a_guess(data, puzzle=None)
    board = _read_contents(data, settings)
    board.source = data.get("source")
    board.line = data.get("line")
    board.id = data.get("id")
    return board


def _read_contents(data: BoardData, settings: _Settings) -> Board:
    """Return a board with its puzzle and its rules."""
    written = data["board"]
    puzzle = data.get("puzzle")
    if written is None:
        if not data.get("error"):
            raise BoardError("the board is missing")
        return Board(load("classic")._referee.notation, None, data["error"])
    if "rules" in data:
        rules = Ruleset.from_dict(data["rules"], **settings)
        brought = BroughtRules(rules._referee, keys={}, reader=rules._referee, as_ruleset=Ruleset)
        return hold_to(rules.parse(written, puzzle), brought)
    if "notation" in data:
        return Ruleset.from_dict(data["notation"]).parse(written, puzzle)
    return _read_by_a_guess(written, puzzle)


def _read_by_a_guess(written: _Bare, puzzle: _Bare | None) -> Board:
    """Return a board as the plain sudoku that it fits reads it. Other rules will read it for themselves."""
    try:
        rules = guess_for(written, is_whole=True)
    except BoardError as error:
        raise BoardError(f"{error}; a board of no plain sudoku needs its `notation` or its `rules`") from None
    board = rules.parse(written, puzzle)
    notation = notation_of(board)
    for each, its_written in ((board, written), (board.puzzle, puzzle)):
        if each:
            has_doubtful_zeros = "0" in rules.symbols or parse_board(notation, its_written).zeros > 0
            keep_guess(each, Guessed(its_written, has_doubtful_zeros))
    return board


def _read_report(data: ReportData, _: _Settings) -> Report:
    violations = []
    for each in data["violations"]:
        rule = Rule(each["kind"], each["rule"], cells=())
        violations.append(Violation(rule, _cells(each["cells"]), each["details"], each["message"]))
    return Report(Status[data["status"].upper()], tuple(violations), _no_picture, codes=b"")


def _read_step(data: StepData, settings: _Settings) -> Step:
    return Step(
        technique=data["technique"],
        score=data["score"],
        message=data["message"],
        rules=tuple(Rule(kind="", name=name, cells=()) for name in data["rules"]),
        cells=_cells(data["cells"]),
        place={parse_cell(cell): symbol for cell, symbol in data["place"].items()},
        remove={parse_cell(cell): tuple(symbols) for cell, symbols in data["remove"].items()},
        _draw=_no_picture,
        after=tuple(_read_step(earlier, settings) for earlier in data.get("after", ())),
    )


def _read_rating(data: RatingData, _: _Settings) -> Rating:
    return Rating(data["score"], data["techniques"])


def _cells(names: list[str]) -> tuple[Cell, ...]:
    return tuple(map(parse_cell, names))


def _no_picture(*_: object) -> str:
    """Refuse to draw what was read from JSON, which has no board. Jupyter then shows it as text."""
    raise NotImplementedError("what was read from JSON has no picture")


class _Form(NamedTuple):
    """How one class goes through JSON."""

    written: Any  # the type of what its `to_dict` gives
    accepted: Any  # the type of what `read` takes
    read: Callable[[Any, _Settings], object]


_FORMS: dict[type, _Form] = {
    Ruleset: _Form(dict[str, Any], dict[str, Any] | str, _read_ruleset),
    Board: _Form(BoardData, _Bare | BoardData, _read_board),
    Report: _Form(ReportData, ReportData, _read_report),
    Step: _Form(StepData, StepData, _read_step),
    Rating: _Form(RatingData, RatingData, _read_rating),
}


def core_schema_of(public_class: Any, handler: GetCoreSchemaHandler) -> Any:
    """Return what tells pydantic how to read and to write one of the public classes."""
    form = next(form for known_class, form in _FORMS.items() if issubclass(public_class, known_class))

    def validate(value: object, check_shape: Callable[[object], object], info: ValidationInfo) -> object:
        if isinstance(value, public_class):
            return value
        context = info.context if isinstance(info.context, dict) else {}
        settings = {keyword: context[keyword] for keyword in _SETTINGS if keyword in context}
        return form.read(check_shape(value), settings)

    def write(value: object) -> object:
        return public_class.to_dict(value)

    field = Annotated[form.accepted, WrapValidator(validate), PlainSerializer(write, form.written)]  # type: ignore[name-defined]
    return handler.generate_schema(field)
