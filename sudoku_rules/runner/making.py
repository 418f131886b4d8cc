"""Makes what `generate` and `draw` print."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from ..boards.board import Board, codes_of
from ..deadline import Deadline, loading_within
from ..engine.python import filled_in
from ..errors import BoardError, OutOfTime, SudokuRulesError
from ..grid.alphabet import BLANK
from ..grid.geometry import spell_cells
from ..render.sheet import sheet
from ..ruleset import Ruleset, core_of, teaching_of
from ..teach.generate import MOST_ATTEMPTS, Generator, Wishes, out_of_time, random_cages

_CAGE_TRIES = 10
_MOST_REPEATS = 200


def puzzles(
    rules: Ruleset, count: int, seed: int | None, wishes: Wishes, deadline: Deadline
) -> Iterator[dict[str, Any]]:
    """Different puzzles, each with its solution and rating. The first is that of `rules.generate(seed)`.

    The deadline is the first puzzle's, and each of the others has as long again.
    """
    rng, core, made, repeats = random.Random(seed), core_of(rules), set[bytes](), 0
    while len(made) < count:
        if (codes := teaching_of(rules).generate(rng, wishes, deadline)) in made:
            if (repeats := repeats + 1) > _MOST_REPEATS:
                raise SudokuRulesError(f"these rules seem to have only {len(made)} such puzzles")
            continue
        made.add(codes)
        try:
            rating = teaching_of(rules).rate(Board(core.notation, codes), None, deadline)
            (solution,) = core.solver.some(codes, 1, deadline)
        except OutOfTime:
            raise out_of_time("rating for the puzzle", deadline) from None
        puzzle, answer = map(core.notation.one_line, (codes, solution))
        yield {"puzzle": puzzle, "solution": answer, "score": rating.score, "level": rating.level}
        deadline = Deadline(deadline.timeout)


def killer(rules: Ruleset, seed: int | None, wishes: Wishes, deadline: Deadline) -> dict[str, Any]:
    """The data of a rule file. Of the killers that were found in time, it has the one with fewest givens."""
    found: list[tuple[int, dict[str, Any]]] = []
    try:
        for givens, data in _killers(rules, random.Random(seed), wishes, deadline):
            found.append((givens, data))
            if not givens or len(found) == _CAGE_TRIES or wishes.level or wishes.needs:
                break
    except OutOfTime:
        if not found:
            raise out_of_time(f"{wishes} with cages", deadline) from None
    if not found:
        raise SudokuRulesError(f"{MOST_ATTEMPTS:,} attempts gave no {wishes} with cages")
    return min(found, key=lambda each: each[0])[1]


def _killers(
    rules: Ruleset, rng: random.Random, wishes: Wishes, deadline: Deadline
) -> Iterator[tuple[int, dict[str, Any]]]:
    """The data of each killer that meets the wishes, after the number of its givens."""
    teacher = teaching_of(rules).teacher
    values = core_of(rules).model.alphabet.values
    for _ in range(MOST_ATTEMPTS):
        solution = Generator(teacher, rng, wishes, deadline).solution()
        value_at = {cell: values[code] for cell, code in zip(rules.cells, solution, strict=False)}
        data = rules.to_dict()
        data["constraints"] += [
            {"cage": {"cells": spell_cells(cage), "sum": sum(value_at[cell] for cell in cage)}}
            for cage in random_cages(teacher.layout, solution, rng)
        ]
        with loading_within(deadline):
            caged = Ruleset.from_dict(data, as_written=True)
        if puzzle := Generator(teaching_of(caged).teacher, rng, wishes, deadline).puzzle_for(solution):
            givens, notation = len(puzzle) - puzzle.count(BLANK), core_of(caged).notation
            if givens:
                data["givens"] = f"{Board(notation, puzzle)}\n"
            data["solution"] = f"{Board(notation, solution)}\n"
            data["name"] = f"{rules.name or 'Puzzle'}, with cages"
            yield givens, data


def printable_sheet(
    rules: Ruleset, boards: Sequence[Board], per_page: int, has_answers: bool, timeout: float
) -> str:
    core, named, answers = core_of(rules), [], []
    for number, board in enumerate(boards, 1):
        codes = filled_in(codes_of(board), core.model.start)
        named.append((str(number if board.id is None else board.id), codes))
        if has_answers:
            found = core.solver_for(codes_of(board)).some(codes, 2, Deadline(timeout))
            if len(found) != 1:
                place = f"{board.source}:{board.line}: " if board.source else ""
                raise BoardError(
                    f"{place}the puzzle has {'several solutions' if found else 'no solution'}, so no answer"
                )
            answers += found
    return sheet(core.compiled, core.notation, named, answers, per_page)
