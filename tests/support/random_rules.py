"""Random rulesets that are small enough for brute force."""

import sudoku_rules as sr
from sudoku_rules.grid.symbols import parse_symbols


def random_rules(rng):
    """A few rules of many kinds, on a board with a hole, and perhaps a second layer or a wide alphabet."""
    symbols = rng.choice(["1-4", "1-4", "0-3", "2 1 5 9", "1-5", "1-20", "1-70"])
    cells = ["r1c1", "r1c2", "r1c3", "r1c4", "r2c1", "r2c2", "r2c4"]

    def some(least, most=4):
        return " ".join(rng.sample(cells, rng.randint(least, most)))

    total = rng.randint(3, 10)
    entries = [
        {"sum": {"cells": f"{some(1)} {some(1, 1)}", "sum": total + 2}},
        {"sum": {"cells": some(2), "sum": total}},
        {"sum": {"cells": "r1c1 r1c2", "sum": rng.randint(3, 7)}},
        {"arrow": {"circle": some(1, 1), "cells": some(2, 3)}},
        {"equal_sums": {"groups": [some(1, 2) for _ in range(3)]}},
        {"renban": some(3, 3)},
        {"nabner": some(2, 3)},
        {"greater": some(2, 2)},
        {"clone": {"cells": some(1, 1), "copy": some(1, 1)}},
        {"skyscraper": {"cells": "r1c1:r1c4", "count": rng.randint(1, 3)}},
        {"custom": {"cells": some(3), "where": f"sum(v) % 3 != {total % 3} and v[0] != v[-1]"}},
        {"connected": {"symbols": [1, 2]}},
        {"count": {"over": "board", "symbols": [2], "times": "1-2"}},
    ]
    data = {
        "size": "2x4",
        "holes": "r2c3",
        "symbols": symbols,
        "units": rng.sample(["rows", "columns"], rng.randint(1, 2)),
    }
    data["constraints"] = rng.sample(entries, rng.randint(1, 3))
    last = int(symbols[-2:]) if symbols in ("1-20", "1-70") else None
    if last:
        data["constraints"].append({"allowed": {"cells": "r1c1:r2c4", "symbols": [1, 2, 3, last]}})
    elif rng.random() < 0.3:
        data["layers"] = {"shade": "LD"}
        data["constraints"] += [
            {"connected": {"layer": "shade", "symbols": "D"}},
            {"custom": {"over": "cells", "where": "a < 3 or shade[0] == 'D'"}},
        ]
    return sr.Ruleset.from_dict(data), [0, 1, 2, last - 1] if last else range(len(parse_symbols(symbols)))
