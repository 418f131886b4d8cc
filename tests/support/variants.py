"""Random rulesets of one constraint kind, and boards on both sides of them."""

import random

import sudoku_rules as sr
from support import plain
from support.samples import box_shape

_WHOLE_BOARD = ("anti_knight", "anti_king", "non_consecutive", "negative")
_PAIRS = ("difference", "ratio", "xv", "greater")
_LONG = ("sandwich", "x_sum", "skyscraper", "numbered_room")


def written(value):
    if isinstance(value, tuple):
        return f"r{value[0]}c{value[1]}"
    return list(map(written, value)) if isinstance(value, list) else value


class Variant:
    """A small random ruleset with one kind of constraint, and the plain verdict on its boards."""

    def __init__(self, kind, shape, values, rng):
        self.kind, self.shape, self.values, self.rng = kind, shape, list(values), rng
        self.cells = [(r, c) for r in range(1, shape[0] + 1) for c in range(1, shape[1] + 1)]
        self.box = box_shape(shape[0])[0], box_shape(shape[1])[0]
        self.seed = {cell: rng.choice(self.values) for cell in self.cells}
        self.entries = [(kind, self._keys())]
        if kind == "negative":
            for mark in ("difference", "ratio", "xv"):
                pair = list(rng.choice(plain.orthogonal(self.seed)))
                self.entries += [(mark, {"cells": pair} | ({"sum": 5} if mark == "xv" else {}))] * (
                    rng.random() < 0.4
                )

    def box_of(self, cell):
        return (cell[0] - 1) // self.box[0], (cell[1] - 1) // self.box[1]

    def ruleset(self):
        return sr.Ruleset.from_dict(
            {
                "size": "{}x{}".format(*self.shape),
                "symbols": self.values,
                "units": [{"boxes": "{}x{}".format(*self.box)}] if self.kind == "region_sum" else [],
                "constraints": [
                    {kind: {k: written(v) for k, v in keys.items()}} for kind, keys in self.entries
                ],
            },
            as_written=True,  # a thermometer may be too long to rise
        )

    def holds(self, board):
        if self.kind == "region_sum":
            held = [(self.box_of(cell), value) for cell, value in board.items()]
            if len(set(held)) < len(held):
                return False
        return plain.holds(self.entries, board, self.values, self.box_of)

    def flat(self, board):
        return [board[cell] for cell in self.cells]

    def boards(self, count):
        """A walk that changes one cell at a time, and often returns to a board that holds."""
        rng, board = self.rng, dict(self.seed)
        keys = self.entries[0][1]
        near = [*keys.get("cells", ()), *keys.get("copy", ()), *keys.get("circle", ())]
        near += [cell for group in keys.get("groups", ()) for cell in group]
        if self.kind == "region_sum":
            for box in {self.box_of(cell) for cell in self.cells}:
                cells = [cell for cell in self.cells if self.box_of(cell) == box]
                board |= zip(cells, rng.sample(self.values, len(cells)), strict=True)
        if self.kind in _WHOLE_BOARD:
            board = self._repaired(board)
        anchor, passing, failing = board, [], []
        for _ in range(count * (3 if self.kind in _WHOLE_BOARD else 40)):
            (passing if self.holds(board) else failing).append(board)
            anchor = passing[-1] if passing else board if self.kind != "region_sum" else anchor
            board = dict(anchor if rng.random() < 0.7 else board)
            board[rng.choice(near if near and rng.random() < 0.8 else self.cells)] = rng.choice(self.values)
            if min(len(passing), len(failing)) >= count // 2:
                break
        return passing[: count // 2] + failing[-(count // 2) :]

    def _repaired(self, board):
        done = {}
        for r, c in self.cells:
            nearby = {
                cell: done[cell]
                for dr in range(3)
                for dc in range(-2, 3)
                if (cell := (r - dr, c + dc)) in done
            }
            choices = self.rng.sample(self.values, len(self.values))
            fitting = (
                v for v in choices if plain.holds(self.entries[:1], nearby | {(r, c): v}, self.values, None)
            )
            done[r, c] = next(fitting, board[r, c])
        return done

    def _some(self, least, most):
        return self.rng.sample(self.cells, min(self.rng.randint(least, most), len(self.cells)))

    def _keys(self):
        kind, rng, values, seed = self.kind, self.rng, self.values, self.seed
        if kind == "negative":
            return {"marks": rng.sample(["difference", "ratio", "xv"], rng.randint(1, 3))}
        if kind in _WHOLE_BOARD:
            return {}
        if kind == "equal_sums":
            return {"groups": [self._some(1, 3) for _ in range(rng.randint(2, 3))]}
        least = {"double_arrow": 3, "between": 2, "lockout": 2, "custom": 2}.get(kind, 1)
        cells = self._some(
            *((2, 2) if kind in _PAIRS else (2, self.shape[1]) if kind in _LONG else (least, 5))
        )
        if kind == "connected":
            some = {"symbols": rng.sample(values, rng.randint(1, len(values) - 1))}
            block = [(r, c) for r, c in self.cells if r <= 3 and c <= 4 and (r, c) != (2, 2)]
            return some | ({"cells": block} if len(self.cells) > 24 or rng.random() < 0.5 else {})
        if kind == "count":
            symbols = rng.sample(values, rng.randint(1, 2))
            least = rng.randint(0, len(cells) // len(symbols) > 0)
            times = {"cells": cells, "times": f"{least}-{least + rng.randint(0, 1)}"}
            return times | ({"symbols": symbols} if least or rng.random() < 0.7 else {})
        cells = cells[: len(values)] if kind == "cage" else cells
        if kind == "little_killer" and len(cells) == len(self.cells):
            cells.pop()  # a whole square is refused
        if kind == "sandwich":
            seed |= {cell: rng.choice(sorted(values)[1:-1]) for cell in cells}
            seed |= zip(rng.sample(cells, 2), (min(values), max(values)), strict=True)
        v = [seed[cell] for cell in cells]
        if kind == "one_of":
            words = [v, v + v[:1], *(rng.choices(values, k=len(v)) for _ in range(20))]
            return {"cells": cells, "words": words}
        crusts = [i for i, value in enumerate(v) if value in (min(values), max(values))] or [0]
        required = {
            "allowed": {"symbols": rng.sample(values, rng.randint(1, len(values)))},
            "quadruple": {"symbols": rng.choices(v, k=rng.randint(1, len(v)))},
            "clone": {"copy": self._some(len(cells), len(cells))},
            "arrow": {"circle": self._some(1, 2)},
            "sandwich": {"sum": sum(v[crusts[0] + 1 : crusts[-1]])},
            "x_sum": {"sum": sum(v[: max(v[0], 1)])},
            "skyscraper": {"count": rng.randint(0, min(len(v), 4))},
            "numbered_room": {"value": rng.choice(values)},
            "custom": {"where": rng.choice(["sum(v) % 3 == 0", "v[0] <= min(v[1:])", "max(v) - v[-1] < 3"])},
            **{name: {"sum": sum(v)} for name in ("xv", "sum", "little_killer")},
        }
        optional = {
            "cage": {"sum": sum(rng.sample(values, min(len(cells), len(values))))},
            "modular": {"mod": rng.randint(1, 4)},
            **{name: {"value": rng.randint(1, 3)} for name in ("difference", "ratio")},
            **{name: {"difference": rng.randint(0, 3)} for name in ("whisper", "lockout")},
        }
        return (
            {"cells": cells} | required.get(kind, {}) | (optional.get(kind, {}) if rng.random() < 0.6 else {})
        )


SETTINGS = [
    ((4, 4), range(4)),
    ((6, 6), range(6)),
    ((4, 6), [8, 1, 4, 2, 6, 3]),
    ((4, 4), range(-3, 3)),
    ((9, 9), range(1, 10)),
    ((9, 9), range(9)),
    ((16, 16), range(1, 17)),
    ((25, 25), range(1, 26)),
    ((4, 5), range(1, 43)),
]


def variants_of(kind, settings=SETTINGS, each=3):
    rng = random.Random(kind)
    for shape, values in settings:
        if kind != "entropic" or len(values) % 3 == 0:
            for _ in range(1 if shape[0] > 9 else each):
                yield Variant(kind, shape, values, rng)
