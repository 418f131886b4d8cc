"""What `check --format json` says of each board."""

import json
from collections.abc import Callable
from functools import lru_cache
from json.encoder import encode_basestring_ascii

from ..boards.board import codes_of
from ..boards.notation import Notation
from ..engine.explain import Explainer
from ..files.pieces import Judged
from ..grid.places import Headings
from ..referee import Referee
from ..report import Status
from ..runner.check import Verdict, Verdicts
from .findings import JsonFindings

_BOARD_KEY = ', "board": '
# For each status, the text that stands between a board and the list of its violations.
_STATUS_MEMBERS = [f', "status": "{status.name.lower()}", "violations": ' for status in Status]
_NO_VIOLATIONS = "[]"

# The JSON of a repeated symbol is remembered, within these bounds on memory.
_MOST_RULESETS_REMEMBERED = 4
_MOST_REPEATS_REMEMBERED = 1 << 14  # for each ruleset


def as_json(result: Verdict | Verdicts) -> list[JsonFindings]:
    """Return the JSON objects of all the boards of a result, failed or not."""
    if isinstance(result, Verdicts):
        return [_of_many(result)]
    if result.board.error:
        return [_of_malformed(result)]
    return [_of_one(result)]


def _of_malformed(verdict: Verdict) -> JsonFindings:
    members: dict[str, object] = {
        "board": None,
        "status": verdict.status.name.lower(),
        "violations": [],
        "error": verdict.board.error,
    }
    return JsonFindings.of_one(verdict.line, verdict.id, members)


def _of_one(verdict: Verdict) -> JsonFindings:
    """Return the object of a board that Python has read, and that is not malformed."""
    referee = verdict.referee
    board = verdict.board
    codes = codes_of(board)
    violations = _NO_VIOLATIONS
    if verdict.status == Status.INVALID:
        violations = _violations(referee, referee.explainer_for(board), codes, referee.clues(board))
    spelled = json.dumps(referee.notation.one_line(codes))
    members = f"{_BOARD_KEY}{spelled}{_STATUS_MEMBERS[verdict.status]}{violations}"
    return JsonFindings.of_text(verdict.line, verdict.id, members)


def _of_many(verdicts: Verdicts) -> JsonFindings:
    """Return the objects of a run of boards. They are made a column at a time, and not board by board."""
    judged = verdicts.judged
    items = list(judged.items)
    openings = [f'{_BOARD_KEY}"'] * len(items)
    boards = _board_column(verdicts.referee.notation, judged)
    endings = _ending_column(verdicts.referee, judged)
    return JsonFindings(items, judged.ids_at(items), [openings, boards, endings])


def _board_column(notation: Notation, judged: Judged) -> list[str]:
    """Return each board as it stands between the quotes of a JSON string."""
    data, starts = judged.answers.stretch(notation.slot_count)
    boards = notation.one_line_each(data, starts, judged.answers.table)
    if _needs_escapes(notation):
        return [_escaped(board) for board in boards]
    return boards


def _ending_column(referee: Referee, judged: Judged) -> list[str]:
    """Return what follows each board: its closing quote, its status and its violations."""
    ending_of_status = [f'"{members}{_NO_VIOLATIONS}' for members in _STATUS_MEMBERS]
    # `map` takes no Python step for each board, so that only an invalid one costs any.
    endings = list(map(ending_of_status.__getitem__, judged.statuses))

    slot_count = referee.notation.slot_count
    invalid_members = _STATUS_MEMBERS[Status.INVALID]
    for index in judged.positions([Status.INVALID]):
        codes = judged.answers.codes(index, slot_count)
        clues = judged.puzzles.codes(index, slot_count) if judged.puzzles else None
        violations = _violations(referee, referee.explainer, codes, clues)
        endings[index] = f'"{invalid_members}{violations}'
    return endings


def _escaped(text: str) -> str:
    """Return text as it stands between the quotes of a JSON string."""
    return encode_basestring_ascii(text)[1:-1]


def _needs_escapes(notation: Notation) -> bool:
    """Return whether some symbol or blank has a character that JSON must escape."""
    words = ""
    for alphabet in notation.alphabets:
        words += "".join(alphabet.symbols) + alphabet.blank
    return _escaped(words) != words


def _violations(referee: Referee, explainer: Explainer, codes: bytes, clues: bytes | None) -> str:
    """Return the JSON list of a board's violations."""
    model = referee.model
    broken = referee.engine.broken(codes)
    has_headings = isinstance(explainer.places, Headings)
    # A check with no reason of its own is broken by a repeated symbol.
    if has_headings or any(model.origins[position].reason for position in broken):
        return json.dumps([violation.to_dict() for violation in explainer.violations(codes, broken, clues)])

    repeat_as_json = _writer_of_repeats(referee)
    texts = []
    for position in broken:
        for slots in model.checks[position].culprits(codes):
            repeated_code = codes[slots[0]]
            texts.append(repeat_as_json(position, repeated_code, *slots))
    if clues:
        changed_clues = explainer.violations(codes, broken=(), clues=clues)
        texts += [json.dumps(violation.to_dict()) for violation in changed_clues]
    return f"[{', '.join(texts)}]"


@lru_cache(_MOST_RULESETS_REMEMBERED)
def _writer_of_repeats(referee: Referee) -> Callable[..., str]:
    """Return a function that gives the JSON of a repeated symbol, and remembers it.

    Most violations are repeats, and a large file has the same ones many times over.
    """

    @lru_cache(_MOST_REPEATS_REMEMBERED)
    def repeat_as_json(check_position: int, code: int, *slots: int) -> str:
        origin = referee.model.origins[check_position]
        violation = referee.explainer.repeat(origin, code, slots)
        return json.dumps(violation.to_dict())

    return repeat_as_json
