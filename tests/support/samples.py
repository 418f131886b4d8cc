"""Boards for the tests and the benchmarks."""

import random
from math import isqrt
from pathlib import Path

ROOT = Path(__file__).parents[2]


def box_shape(size):
    height = max(side for side in range(1, isqrt(size) + 1) if size % side == 0)
    return height, size // height


def solved_grid(size, rng):
    """Rows of values from 1 that obey rows, columns and the default boxes."""
    height, width = box_shape(size)

    def order(groups, members):
        return [
            g * members + m
            for g in rng.sample(range(groups), groups)
            for m in rng.sample(range(members), members)
        ]

    values, columns = rng.sample(range(1, size + 1), size), order(height, width)
    return [
        [values[(width * (r % height) + r // height + c) % size] for c in columns]
        for r in order(width, height)
    ]


def solved_line(rng):
    return "".join(str(value) for row in solved_grid(9, rng) for value in row)


def put(board, index, symbol):
    return board[:index] + symbol + board[index + 1 :]


def rows_of(board, width=9):
    return [board[start : start + width] for start in range(0, len(board), width)]


def thinned(board, rng, keep=0.4):
    return "".join(symbol if rng.random() < keep else "." for symbol in board)


SOLVED = solved_line(random.Random(1))
OTHER = solved_line(random.Random(2))
PUZZLE = SOLVED[0] + thinned(SOLVED, random.Random(3))[1:]
# r1c1 repeats r1c2.
WRONG = put(SOLVED, 0, SOLVED[1])
# Its first steps only remove candidates.
TWO_CAGES = "extends: 4x4\nconstraints: [cage: {cells: r1c1 r1c2, sum: 3}, cage: {cells: r1c3 r2c3, sum: 4}]"
# Twenty cells that must differ, with nineteen symbols. No search shows in time that there is no solution.
HOPELESS = "size: 1x20\nsymbols: 1-19\nconstraints:\n  - custom: {over: pairs, where: a != b}"
