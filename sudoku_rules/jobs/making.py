"""Makes what `generate` and `draw` print."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from ..alphabet import BLANK
from ..boards.board import Board, codes_of
from ..deadline import Deadline
from ..engine.python import filled_in
from ..errors import BoardError, OutOfTime, SudokuRulesError
from ..geometry import spell_cells
from ..render.sheet import sheet
from ..ruleset import Ruleset, core_of, teaching_of
from ..teach.generate import MOST_ATTEMPTS, Generator, Wishes, deadline_for, random_cages

_CAGE_TRIES = 10
_MOST_REPEATS = 200


def puzzles(
    rules: Ruleset, count: int, seed: int | None, wishes: Wishes, timeout: float | None
) -> Iterator[dict[str, Any]]:
    """Different puzzles, each with its solution and rating. The first is that of `rules.generate(seed)`."""
    rng, core, made, repeats = random.Random(seed), core_of(rules), set[bytes](), 0
    while len(made) < count:
        if (codes := teaching_of(rules).generate(rng, wishes, timeout)) in made:
            if (repeats := repeats + 1) > _MOST_REPEATS:
                raise SudokuRulesError(f"these rules seem to have only {len(made)} such puzzles")
            continue
        made.add(codes)
        rating, (solution,) = (
            rules.rate(Board(core.notation, codes)),
            core.solver.some(codes, 1, Deadline(None)),
        )
        puzzle, answer = map(core.notation.one_line, (codes, solution))
        yield {"puzzle": puzzle, "solution": answer, "score": rating.score, "level": rating.level}


def killer(rules: Ruleset, seed: int | None, wishes: Wishes, timeout: float | None) -> dict[str, Any]:
    """The data of a rule file. Of several ways to cage a solution, it has the one with fewest givens."""
    rng, deadline = random.Random(seed), deadline_for(timeout)
    teacher, model = teaching_of(rules).teacher, core_of(rules).model
    found: list[tuple[int, dict[str, Any]]] = []
    try:
        for _ in range(MOST_ATTEMPTS):
            solution, data = Generator(teacher, rng, wishes, deadline).solution(), rules.to_dict()
            values = {
                cell: model.alphabet.values[code] for cell, code in zip(rules.cells, solution, strict=False)
            }
            data["constraints"] = data.get("constraints", []) + [
                {"cage": {"cells": spell_cells(cage), "sum": sum(map(values.__getitem__, cage))}}
                for cage in random_cages(teacher.layout, solution, rng)
            ]
            caged = Ruleset.from_dict(data)
            if puzzle := Generator(teaching_of(caged).teacher, rng, wishes, deadline).puzzle_for(solution):
                givens, notation = len(puzzle) - puzzle.count(BLANK), core_of(caged).notation
                boards = {"givens": puzzle} if givens else {}
                data |= {
                    key: f"{Board(notation, codes)}\n"
                    for key, codes in (boards | {"solution": solution}).items()
                }
                found.append((givens, data | {"name": f"{rules.name or 'Puzzle'}, with cages"}))
                if not givens or len(found) == _CAGE_TRIES or wishes.level or wishes.needs:
                    return min(found, key=lambda each: each[0])[1]
    except OutOfTime:
        raise OutOfTime(f"no {wishes} with cages was found in {deadline.timeout:g} s") from None
    raise SudokuRulesError(f"{MOST_ATTEMPTS:,} attempts gave no {wishes} with cages")


def printable_sheet(rules: Ruleset, boards: Sequence[Board], per_page: int, has_answers: bool) -> str:
    core, named, answers = core_of(rules), [], []
    for number, board in enumerate(boards, 1):
        codes = filled_in(codes_of(board), core.model.start)
        named.append((str(number if board.id is None else board.id), codes))
        if has_answers:
            if len(found := core.solver.some(codes, 2, Deadline(None))) != 1:
                place = f"{board.source}:{board.line}: " if board.source else ""
                raise BoardError(
                    f"{place}the puzzle has {'several solutions' if found else 'no solution'}, so no answer"
                )
            answers += found
    return sheet(core.compiled, core.notation, named, answers, per_page)
