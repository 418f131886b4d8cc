"""What `check --format json` says of each board."""

import json
from collections.abc import Callable
from functools import lru_cache
from json.encoder import encode_basestring_ascii

from ..boards.board import codes_of
from ..boards.notation import Notation
from ..engine.explain import Explainer
from ..referee import Referee
from ..report import Status
from ..runner.check import Verdict, Verdicts
from .findings import JsonFindings

_BOARD_KEY = ', "board": '
# For each status, the text that stands between a board and the list of its violations.
_STATUS_MEMBERS = [f', "status": "{status.name.lower()}", "violations": ' for status in Status]
_NO_VIOLATIONS = "[]"
_MOST_REPEATS_REMEMBERED = 1 << 14


def as_json(result: Verdict | Verdicts) -> list[JsonFindings]:
    return [_of_many(result) if isinstance(result, Verdicts) else _of_one(result)]


def _of_one(verdict: Verdict) -> JsonFindings:
    referee = verdict.referee
    board = verdict.board
    if board.error:
        members: dict[str, object] = {
            "board": None,
            "status": verdict.status.name.lower(),
            "violations": [],
            "error": board.error,
        }
        return JsonFindings.of_one(verdict.line, verdict.id, members)
    codes = codes_of(board)
    violations = _NO_VIOLATIONS
    if verdict.status == Status.INVALID:
        violations = _violations(referee, referee.explainer_for(board), codes, referee.clues(board))
    text = (
        _BOARD_KEY
        + json.dumps(referee.notation.one_line(codes))
        + _STATUS_MEMBERS[verdict.status]
        + violations
    )
    return JsonFindings([verdict.line - 1], [verdict.id], [[text]])


def _of_many(verdicts: Verdicts) -> JsonFindings:
    """Only an invalid board costs a Python step. The rest is done a column at a time."""
    referee = verdicts.referee
    judged = verdicts.judged
    notation = referee.notation
    slot_count = notation.slot_count

    data, starts = judged.answers.stretch(slot_count)
    boards = notation.one_line_each(data, starts, judged.answers.table)
    if _needs_escapes(notation):
        boards = [_escaped(board) for board in boards]

    # An ending closes the board's quotes, and has its status and its violations.
    ending_of_status = [f'"{members}{_NO_VIOLATIONS}' for members in _STATUS_MEMBERS]
    endings = list(map(ending_of_status.__getitem__, judged.statuses))
    for index in judged.positions([Status.INVALID]):
        clues = judged.puzzles.codes(index, slot_count) if judged.puzzles else None
        violations = _violations(referee, referee.explainer, judged.answers.codes(index, slot_count), clues)
        endings[index] = f'"{_STATUS_MEMBERS[Status.INVALID]}{violations}'

    items = list(judged.items)
    openings = [f'{_BOARD_KEY}"'] * len(items)
    return JsonFindings(items, judged.ids_at(items), [openings, boards, endings])


def _escaped(text: str) -> str:
    """Return text as it stands between the quotes of a JSON string."""
    return encode_basestring_ascii(text)[1:-1]


def _needs_escapes(notation: Notation) -> bool:
    words = "".join(word for alphabet in notation.alphabets for word in (*alphabet.symbols, alphabet.blank))
    return _escaped(words) != words


def _violations(referee: Referee, explainer: Explainer, codes: bytes, clues: bytes | None) -> str:
    """Return the JSON list of a board's violations."""
    model = referee.model
    broken = referee.engine.broken(codes)
    are_all_repeats = not any(model.origins[position].reason for position in broken)
    if explainer is not referee.explainer or not are_all_repeats:
        return json.dumps([violation.to_dict() for violation in explainer.violations(codes, broken, clues)])

    repeat_as_json = _writer_of_repeats(referee)
    texts = [
        repeat_as_json(position, codes[slots[0]], *slots)
        for position in broken
        for slots in model.checks[position].culprits(codes)
    ]
    if clues:
        texts += [json.dumps(violation.to_dict()) for violation in explainer.violations(codes, (), clues)]
    return f"[{', '.join(texts)}]"


@lru_cache(4)
def _writer_of_repeats(referee: Referee) -> Callable[..., str]:
    """Most violations are repeats, and a large file has the same ones many times over."""

    @lru_cache(_MOST_REPEATS_REMEMBERED)
    def repeat_as_json(check_position: int, code: int, *slots: int) -> str:
        origin = referee.model.origins[check_position]
        return json.dumps(referee.explainer.repeat(origin, code, slots).to_dict())

    return repeat_as_json
