"""Each rule straight from its definition, on full boards. It shares no code with the package.

A board is a dict from (row, column), counted from 1, to a value. `values` is the alphabet's, in order.
"""

from itertools import combinations, groupby, pairwise
from types import SimpleNamespace

MALFORMED, INVALID, INCOMPLETE, SOLVED = range(4)


def unit_status(cells, units):
    """`cells` is a flat list with None for blanks, and `units` lists places in it."""
    for unit in units:
        filled = [cells[place] for place in unit if cells[place] is not None]
        if len(set(filled)) < len(filled):
            return INVALID
    return INCOMPLETE if None in cells else SOLVED


def apart(board, *steps):
    moves = [(r * y, c * x) for r, c in steps for y in (1, -1) for x in (1, -1)]
    return [(a, b) for a in board for r, c in moves if (b := (a[0] + r, a[1] + c)) in board]


def orthogonal(board):
    return apart(board, (0, 1), (1, 0))


def all_equal(items):
    return len(set(items)) <= 1


def total(board, cells):
    return sum(board[cell] for cell in cells)


def sandwich(x):
    if x.v.count(min(x.values)) != 1 or x.v.count(max(x.values)) != 1:
        return False
    first, last = sorted([x.v.index(min(x.values)), x.v.index(max(x.values))])
    return sum(x.v[first + 1 : last]) == x.sum


def lockout(x):
    low, high = sorted([x.v[0], x.v[-1]])
    return high - low >= getattr(x, "difference", x.n // 2) and all(v < low or v > high for v in x.v[1:-1])


def zipper(x):
    sums = [x.v[i] + x.v[-1 - i] for i in range(len(x.v) // 2)]
    return all_equal(sums + ([x.v[len(x.v) // 2]] if len(x.v) % 2 else []))


def region_sum(x):
    sums = [total(x.board, run) for _, run in groupby(x.cells, x.box_of)]
    if x.cells[0] == x.cells[-1] and len(sums) > 1:
        sums = [sums[0] + sums[-1] - x.v[0], *sums[1:-1]]
    return all_equal(sums)


def negative(x):
    for a, b in orthogonal(x.board):
        low, high = sorted([x.board[a], x.board[b]])
        kinds = {kind for kind, cells in x.others if set(cells) == {a, b}}
        has_dot = bool(kinds & {"difference", "ratio"})
        if "difference" in x.marks and not has_dot and high - low == 1:
            return False
        if "ratio" in x.marks and not has_dot and (high == 2 * low or low == 2 * high):
            return False
        if "xv" in x.marks and "xv" not in kinds and low + high in (5, 10):
            return False
    return True


def differ_nearby(x, steps, classify):
    return all(
        classify(x.v[i]) != classify(x.v[j]) for i, j in combinations(range(len(x.v)), 2) if j - i < steps
    )


def rim(x):
    return [(x.board[a], x.board[b]) for a, b in orthogonal(x.board) if a in x.cells and b not in x.cells]


def count(x):
    least, most = map(int, x.times.split("-"))
    return all(least <= x.v.count(symbol) <= most for symbol in getattr(x, "symbols", x.values))


def connected(x):
    members = {cell for cell in getattr(x, "cells", x.board) if x.board[cell] in x.symbols}
    area = set(sorted(members)[:1])
    while more := {b for a, b in orthogonal(dict.fromkeys(members)) if a in area} - area:
        area |= more
    return area == members


CONSTRAINTS = {
    "count": count,
    "connected": connected,
    "one_of": lambda x: x.v in x.words,
    "odd": lambda x: all(v % 2 for v in x.v),
    "even": lambda x: not any(v % 2 for v in x.v),
    "allowed": lambda x: set(x.v) <= set(x.symbols),
    "minimum": lambda x: all(inner < outer for inner, outer in rim(x)),
    "maximum": lambda x: all(inner > outer for inner, outer in rim(x)),
    "anti_knight": lambda x: all(x.board[a] != x.board[b] for a, b in apart(x.board, (1, 2), (2, 1))),
    "anti_king": lambda x: all(x.board[a] != x.board[b] for a, b in apart(x.board, (0, 1), (1, 0), (1, 1))),
    "non_consecutive": lambda x: all(abs(x.board[a] - x.board[b]) != 1 for a, b in orthogonal(x.board)),
    "difference": lambda x: max(x.v) - min(x.v) == getattr(x, "value", 1),
    "ratio": lambda x: any(a == b * getattr(x, "value", 2) for a, b in (x.v, x.v[::-1])),
    "xv": lambda x: sum(x.v) == x.sum,
    "negative": negative,
    "greater": lambda x: x.v[0] > x.v[1],
    "clone": lambda x: x.v == [x.board[cell] for cell in x.copy],
    "cage": lambda x: len(set(x.v)) == len(x.v) and sum(x.v) == getattr(x, "sum", sum(x.v)),
    "sum": lambda x: sum(x.v) == x.sum,
    "little_killer": lambda x: sum(x.v) == x.sum,
    "arrow": lambda x: sum(x.v) == sum(x.board[cell] * 10**i for i, cell in enumerate(x.circle[::-1])),
    "double_arrow": lambda x: x.v[0] + x.v[-1] == sum(x.v[1:-1]),
    "equal_sums": lambda x: all_equal(total(x.board, group) for group in x.groups),
    "region_sum": region_sum,
    "zipper": zipper,
    "thermo": lambda x: all(a < b for a, b in pairwise(x.v)),
    "slow_thermo": lambda x: x.v == sorted(x.v),
    "whisper": lambda x: all(
        abs(a - b) >= getattr(x, "difference", (x.n + 1) // 2) for a, b in pairwise(x.v)
    ),
    "renban": lambda x: sorted(x.v) == list(range(min(x.v), min(x.v) + len(x.v))),
    "nabner": lambda x: all(b - a > 1 for a, b in pairwise(sorted(x.v))),
    "palindrome": lambda x: x.v == x.v[::-1],
    "between": lambda x: all(min(x.v[0], x.v[-1]) < v < max(x.v[0], x.v[-1]) for v in x.v[1:-1]),
    "lockout": lockout,
    "entropic": lambda x: differ_nearby(x, 3, lambda v: 3 * x.values.index(v) // x.n),
    "modular": lambda x: differ_nearby(x, getattr(x, "mod", 3), lambda v: v % getattr(x, "mod", 3)),
    "sandwich": sandwich,
    "x_sum": lambda x: 1 <= x.v[0] <= len(x.v) and sum(x.v[: x.v[0]]) == x.sum,
    "skyscraper": lambda x: sum(v > max([0, *x.v[:i]]) for i, v in enumerate(x.v)) == x.count,
    "numbered_room": lambda x: 1 <= x.v[0] <= len(x.v) and x.v[x.v[0] - 1] == x.value,
    "quadruple": lambda x: all(x.v.count(symbol) >= x.symbols.count(symbol) for symbol in x.symbols),
    "column_index": lambda x: all(x.board.get((r, x.board[r, c])) == c for r, c in x.cells),
    "row_index": lambda x: all(x.board.get((x.board[r, c], c)) == r for r, c in x.cells),
    "custom": lambda x: bool(eval(x.where, {"v": x.v})),
}


def holds(entries, board, values, box_of):
    """`entries` is a list of (kind, keys), with cells as tuples."""
    others = [(kind, keys.get("cells", ())) for kind, keys in entries]
    for kind, keys in entries:
        v = [board[cell] for cell in keys.get("cells", ())]
        x = SimpleNamespace(
            board=board, values=values, n=len(values), v=v, box_of=box_of, others=others, **keys
        )
        if not CONSTRAINTS[kind](x):
            return False
    return True
