"""Rates the puzzles of one piece."""

from dataclasses import dataclass

from ..boards.board import Board, codes_of
from ..deadline import Deadline
from ..errors import BoardError, OutOfTime, listed
from ..files.pieces import Piece
from ..lessons import LEVELS
from ..ruleset import Ruleset, core_of, teaching_of
from .outcome import Finding, Objects, Outcome
from .rulesets import RulesChoice

LABELS = (*LEVELS, "unrated")


@dataclass(frozen=True)
class RateJob:
    """Rates each puzzle of a piece. One that cannot be rated within the timeout is `unrated`."""

    rules: Ruleset
    is_json: bool
    choice: RulesChoice
    timeout: float

    def __call__(self, piece: Piece) -> Outcome:
        outcome = Outcome()
        for record in piece.records(core_of(self.rules).notation, outcome.progress):
            rules, board = self.choice.read(self.rules, record)
            self.add(outcome, rules, board.puzzle or board, record.line, Deadline(self.timeout), board.id)
        return outcome

    def add(
        self,
        outcome: Outcome,
        rules: Ruleset,
        puzzle: Board,
        line: int,
        deadline: Deadline,
        id: str | int | None = None,
    ) -> None:
        record: dict[str, object] = {
            "board": None if puzzle.error else core_of(rules).notation.one_line(codes_of(puzzle))
        }
        try:
            rating = teaching_of(rules).rate(puzzle, None, deadline)
            uses = (name + f" ×{count}" * (count > 1) for name, count in rating.techniques.items())
            label, text = (
                rating.level,
                f"{rating.score:.1f}, {rating.level}: {listed(uses, most=30) or 'it is solved'}",
            )
            record |= {"score": rating.score, "level": label, "techniques": rating.techniques}
        except (BoardError, OutOfTime) as error:
            label, text = "unrated", str(error)
            record |= {"score": None, "level": None, "techniques": {}, "error": text}
        outcome.counts[label] += 1
        outcome.failures += label == "unrated"
        if not outcome.first:
            outcome.first, outcome.first_result, puzzle.line = puzzle, text, line
        if self.is_json:
            outcome.objects.append(Objects.of(line, id, record))
        else:
            outcome.findings.append(Finding(line, [text], id))
