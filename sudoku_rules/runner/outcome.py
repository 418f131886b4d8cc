"""What a job finds in one piece."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..boards.board import Board
from ..files.pieces import Piece, Progress
from ..files.records import Id

SKIPPED, PASSED, FAILED = range(3)


class Finding(NamedTuple):
    """As text, each message follows `file:line: `."""

    line: int
    messages: Sequence[str]
    id: Id


class Objects(NamedTuple):
    """Findings as JSON. There may be millions, so they are kept as columns."""

    items: Sequence[int]  # one less than each one's line
    ids: Sequence[Id]
    members: Sequence[Sequence[str]]  # columns of text, which join up to what follows the id

    @classmethod
    def of(cls, line: int, id: Id, members: Mapping[str, object]) -> "Objects":
        return cls([line - 1], [id], [[f", {json.dumps(members)[1:-1]}"]])


@dataclass
class Outcome:
    progress: Progress = field(default_factory=Progress)
    counts: Counter[str] = field(default_factory=Counter)
    failures: int = 0
    findings: list[Finding] = field(default_factory=list)
    objects: list[Objects] = field(default_factory=list)
    # A run of one board is shown in full.
    first: Board | None = None
    first_result: Any = None
    warnings: dict[str, int] = field(default_factory=dict)  # each with the first line that it is about
    verdicts: bytearray = field(default_factory=bytearray)  # for each item of the piece, if they are wanted
    piece: Piece | None = None  # set once the outcome is back from the worker
