"""What `check --format json` says of each board."""

import json
from collections.abc import Callable
from functools import lru_cache
from json.encoder import encode_basestring_ascii

from ..boards.board import Board, codes_of
from ..boards.notation import Noted
from ..core import Core
from ..files.pieces import Judged
from ..report import Status
from .outcome import Objects

_VERDICTS = [f', "status": "{status.name.lower()}", "violations": ' for status in Status]


def one_as_json(core: Core, line: int, board: Board, status: Status) -> Objects:
    if board.error:
        members = f', "board": null{_VERDICTS[status]}[], "error": {json.dumps(board.error)}'
    else:
        codes = codes_of(board)
        violations = _violations(core, codes, core.clues(board)) if status == Status.INVALID else "[]"
        members = f', "board": {json.dumps(core.notation.one_line(codes))}{_VERDICTS[status]}{violations}'
    return Objects([line - 1], [board.id], [[members]])


def all_as_json(core: Core, judged: Judged) -> Objects:
    slots, statuses = core.notation.slot_count, judged.statuses
    boards = core.notation.one_line_each(*judged.answers.stretch(slots), judged.answers.table)
    words = "".join(word for each in core.notation.alphabets for word in (*each.symbols, each.blank))
    if json.dumps(words)[1:-1] != words:
        boards = [encode_basestring_ascii(board)[1:-1] for board in boards]
    endings = list(map([f'"{verdict}[]' for verdict in _VERDICTS].__getitem__, statuses))
    for at in judged.positions([Status.INVALID]):
        clues = judged.puzzles.codes(at, slots) if judged.puzzles else None
        endings[at] = endings[at].removesuffix("[]") + _violations(
            core, judged.answers.codes(at, slots), clues
        )
    items = list(judged.items)
    return Objects(items, judged.ids_at(items), [[', "board": "'] * len(items), boards, endings])


def _violations(core: Core, codes: bytes, clues: bytes | None) -> str:
    broken, model = core.engine.broken(codes), core.model
    if isinstance(codes, Noted) or any(model.origins[n].reason or model.origins[n].whole for n in broken):
        return json.dumps([each.to_dict() for each in core.violations(codes, broken, clues)])
    as_json = _writer_of_repeats(core)
    texts = [as_json(n, codes[cells[0]], *cells) for n in broken for cells in model.checks[n].culprits(codes)]
    if clues:
        texts += [json.dumps(each.to_dict()) for each in core.violations(codes, (), clues)]
    return f"[{', '.join(texts)}]"


@lru_cache(4)
def _writer_of_repeats(core: Core) -> Callable[..., str]:
    """Most violations are repeats, and a large file has the same ones many times over."""

    @lru_cache(1 << 14)
    def as_json(check: int, code: int, *slots: int) -> str:
        return json.dumps(core.explainer.repeat(core.model.origins[check], code, slots).to_dict())

    return as_json
