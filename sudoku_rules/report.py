"""What callers get back: verdicts, violations, steps and ratings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from .argument_types import Level, Technique
from .errors import counted
from .grid.geometry import Cell

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Status(IntEnum):
    """The verdict on a board. INCOMPLETE and SOLVED both count as valid."""

    MALFORMED = 0
    INVALID = 1
    INCOMPLETE = 2
    SOLVED = 3


class PydanticField:
    """The base of the classes that can be fields of a pydantic model, and so responses of FastAPI's."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: Any) -> Any:
        from .pydantic_fields import core_schema_of

        return core_schema_of(cls, handler)


def as_json(value: object) -> Any:
    """Return a value as JSON would give it back: a Cell by its name, and a tuple as a list."""
    if isinstance(value, str | int):  # as most are
        return value
    if isinstance(value, Cell):
        return str(value)
    if isinstance(value, tuple | list):
        return [as_json(item) for item in value]
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    return value


class FrozenDict(dict[str, Any]):
    """A dict that a caller cannot change. Unlike a mapping proxy, it pickles and turns into JSON."""

    def _refuse(self, *_: object, **__: object) -> Any:
        raise TypeError("a rule's params cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


@dataclass(frozen=True, slots=True)
class Rule:
    """One unit or constraint, such as kind `rows` with name `row 3`."""

    kind: str
    name: str
    cells: tuple[Cell, ...]
    params: Mapping[str, Any] = field(default_factory=FrozenDict, hash=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the rule as data that JSON can hold."""
        return {
            "kind": self.kind,
            "name": self.name,
            "cells": as_json(self.cells),
            "params": as_json(self.params),
        }


@dataclass(frozen=True, slots=True)
class Violation:
    """One way in which a board breaks a rule."""

    rule: Rule
    cells: tuple[Cell, ...]
    details: Mapping[str, Any] = field(hash=False)
    message: str

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, Any]:
        """Return the violation as data that JSON can hold."""
        return {
            "kind": self.rule.kind,
            "rule": self.rule.name,
            "cells": [str(cell) for cell in self.cells],
            "details": as_json(self.details),
            "message": self.message,
        }


class Report(PydanticField):
    """The verdict on one board, with every violation in rule order. It is truthy when valid."""

    __slots__ = ("_codes", "_draw", "status", "violations")

    def __init__(
        self, status: Status, violations: tuple[Violation, ...], draw: Callable[..., str], codes: bytes
    ) -> None:
        """Keep a verdict. `draw` is given the board's codes and the violations, if a picture is wanted."""
        self.status = status
        self.violations = violations
        self._draw = draw
        self._codes = codes

    @property
    def valid(self) -> bool:
        """Whether the board breaks no rule, full or not."""
        return self.status >= Status.INCOMPLETE

    @property
    def solved(self) -> bool:
        """Whether the board is full, and breaks no rule."""
        return self.status == Status.SOLVED

    def __bool__(self) -> bool:
        return self.valid

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Report):
            return NotImplemented
        return (self.status, self.violations) == (other.status, other.violations)

    def __hash__(self) -> int:
        return hash((self.status, self.violations))

    def __repr__(self) -> str:
        return f"<Report {self.status.name.lower()}, {counted(len(self.violations), 'violation')}>"

    def __str__(self) -> str:
        return "\n".join([self.status.name.lower(), *map(str, self.violations)])

    def to_dict(self) -> dict[str, Any]:
        """Return the report as data that JSON can hold."""
        return {
            "status": self.status.name.lower(),
            "violations": [violation.to_dict() for violation in self.violations],
        }

    def _repr_svg_(self) -> str:
        return self._draw(self._codes, self.violations)


class Results:
    """The verdicts on a batch, one per board and in order."""

    __slots__ = ("_conflicts", "_errors", "_progress", "_violation_counts", "status")

    def __init__(
        self,
        status: "NDArray[np.uint8]",
        counts: "NDArray[np.int32] | None" = None,
        conflicts: "NDArray[np.bool_] | None" = None,
        errors: Callable[[], dict[int, str]] | dict[int, str] = dict,
        progress: "Callable[[], NDArray[np.float64]] | NDArray[np.float64] | None" = None,
    ) -> None:
        """Keep the verdicts. `errors` and `progress` are costly, so each may be a function that finds it."""
        self.status = status
        self._violation_counts = counts
        self._conflicts = conflicts
        self._errors = errors
        self._progress = progress

    @property
    def violation_counts(self) -> "NDArray[np.int32]":
        """How many violations each board has; 0 if it is malformed."""
        if self._violation_counts is None:
            raise AttributeError("violation_counts needs validate_many(…, detail=True)")
        return self._violation_counts

    @property
    def conflicts(self) -> "NDArray[np.bool_]":
        """For each board and each cell, whether the cell is in some violation."""
        if self._conflicts is None:
            raise AttributeError("conflicts needs validate_many(…, detail=True)")
        return self._conflicts

    @property
    def progress(self) -> "NDArray[np.float64]":
        """For each board, the share of its puzzle's blanks that are filled and in no conflict.

        It is 1 only for a solved board, and 0 for one that is malformed or has changed or erased a clue.
        """
        if self._progress is None:
            raise AttributeError("progress needs validate_many(…, detail=True)")
        if callable(self._progress):
            self._progress = self._progress()
        return self._progress

    @property
    def errors(self) -> dict[int, str]:
        """Why each malformed board is so, by its index."""
        if callable(self._errors):
            self._errors = self._errors()
        return self._errors

    @property
    def valid(self) -> "NDArray[np.bool_]":
        """For each board, whether it breaks no rule."""
        return self.status >= int(Status.INCOMPLETE)

    @property
    def solved(self) -> "NDArray[np.bool_]":
        """For each board, whether it is full and breaks no rule."""
        return self.status >= int(Status.SOLVED)

    @property
    def counts(self) -> dict[Status, int]:
        """How many boards have each status."""
        return {status: int((self.status == int(status)).sum()) for status in Status}

    def to_dict(self) -> dict[str, Any]:
        """Return the verdicts as data that JSON can hold, with a list for each array that they have."""
        names = [status.name.lower() for status in Status]
        data = {
            "counts": {names[status]: count for status, count in reversed(self.counts.items())},
            "status": [names[status] for status in self.status.tolist()],
            "errors": as_json(self.errors),
        }
        if self._violation_counts is not None:
            data["violation_counts"] = self.violation_counts.tolist()
            data["conflicts"] = self.conflicts.tolist()
            data["progress"] = self.progress.tolist()
        return data

    def __len__(self) -> int:
        return len(self.status)

    def __bool__(self) -> bool:
        # By length, `if rules.validate_many(boards):` would pass a batch of wrong boards.
        raise TypeError("a batch has no single verdict; use .valid.all() or .solved.all()")

    def __repr__(self) -> str:
        best_first = reversed(self.counts.items())
        counts = ", ".join(f"{count:,} {status.name.lower()}" for status, count in best_first)
        return f"<Results {counts}>"


class Selection(NamedTuple):
    """Some of a puzzle's rules and givens, such as those that clash."""

    rules: tuple[Rule, ...]
    givens: tuple[tuple[Cell, str], ...]  # each with its symbol

    def to_dict(self) -> dict[str, Any]:
        """Return the names of the rules, and words such as `3 at r1c2` for the givens."""
        return {
            "rules": [rule.name for rule in self.rules],
            "givens": [f"{symbol} at {cell}" for cell, symbol in self.givens],
        }


@dataclass(frozen=True)
class Step(PydanticField):
    """One deduction: what it rests on, and what it places or removes."""

    technique: Technique
    score: float
    message: str
    rules: tuple[Rule, ...]
    cells: tuple[Cell, ...]
    place: Mapping[Cell, str] = field(hash=False)
    remove: Mapping[Cell, tuple[str, ...]] = field(hash=False)
    # Given the step and whether SVG is wanted, it returns the picture of `picture_of`.
    _draw: Callable[["Step", bool], str] = field(repr=False, compare=False)
    after: tuple["Step", ...] = ()  # with `until_placed`, the steps that must be taken first

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, Any]:
        """Return the step as data that JSON can hold. It has `after` only if other steps come first."""
        data = {
            "technique": self.technique,
            "score": self.score,
            "message": self.message,
            "rules": [rule.name for rule in self.rules],
            "cells": as_json(self.cells),
            "place": as_json(self.place),
            "remove": as_json(self.remove),
        }
        if self.after:
            data["after"] = [step.to_dict() for step in self.after]
        return data

    def _repr_svg_(self) -> str:
        return picture_of(self, as_svg=True)


def picture_of(step: Step, as_svg: bool) -> str:
    """Return the board before a step, with its candidates and the step's cells marked, as SVG or as text."""
    return step._draw(step, as_svg)


# Each level takes the scores below its figure.
LEVELS: dict[Level, float] = {"easy": 2.0, "medium": 2.6, "hard": 4.0, "expert": 6.0, "extreme": float("inf")}


@dataclass(frozen=True)
class Rating(PydanticField):
    """How hard a puzzle is: the score of its hardest step, and how often each technique is used."""

    score: float
    techniques: Mapping[str, int] = field(hash=False)

    @property
    def level(self) -> Level:
        """The name of the easiest level that takes this score."""
        return next(level for level, limit in LEVELS.items() if self.score < limit)

    def to_dict(self) -> dict[str, Any]:
        """Return the rating as data that JSON can hold."""
        return {"score": self.score, "level": self.level, "techniques": dict(self.techniques)}
