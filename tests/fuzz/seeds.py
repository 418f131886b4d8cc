"""Good inputs for the fuzzer to start from."""

import gzip
import io
import json
import random

import numpy as np
from support.fpuzzle_samples import EVERYTHING, LINK_PAYLOAD
from support.manual import KINDS, example_of
from support.samples import PUZZLE, ROOT, SOLVED, rows_of
from support.styles import CASES, RULESETS, sample_file
from support.sudokumaker_samples import SHORTHAND, TYPES, maker

from sudoku_rules.exchange.sudokupad.shorthand import shorthand_as_json

_SMALL = "1234341221434321"
_WITH_A_MARGIN = {
    "cells": [[{"value": 3}, {}, {}], [{}, {"value": 1}, {}], [{}, {}, {}]],
    "regions": [[[1, 1], [1, 2]], [[2, 1], [2, 2]]],
    "cages": [{"cells": [[1, 1], [2, 1]], "value": "3"}],
    "lines": [{"wayPoints": [[1.5, 1.5], [2.5, 2.5]], "color": "#aaa"}],
    "overlays": [{"center": [1.5, 2], "rounded": True, "width": 0.3, "text": "x"}],
    "metadata": {"solution": "....12.21", "antiking": True},
}


def _npy():
    np.save(file := io.BytesIO(), np.ones((2, 16), np.int16))
    return file.getvalue()


_BOARDS = [
    (0, f"{_SMALL}\nid7 {_SMALL} # note\n{_SMALL},{_SMALL}\r\n"),
    (0, "Grid 01\n+--+--+\n|12|..|\n|..|12|\n+--+--+\n|2.|4.|\n|--|--|\n\n,,,\n1,2,,\n,,1,\n4,,,\n,,,\n"),
    (5, f'title\nid,puzzle,solution\n"a,b",{_SMALL},"{_SMALL}"\n2,,"1234\n3412\n2143\n4321"\n'),
    (10, json.dumps([rows_of(list(_SMALL), 4), _SMALL, {"puzzle": _SMALL, "answer": None}])),
    (15, json.dumps({"Puzzle": _SMALL, "solution": list(map(int, _SMALL))}) + "\n[1]\n"),
    (1, f"{PUZZLE}:1:{SOLVED}\n" + "\n".join(rows_of(PUZZLE))),
    (2, "early late 10\n. 2.0 __\nearly;late;;10;;\n"),
    (3, "1/L 2/D .\n./L . 3\n. . .\n"),
    (4, "123..\n231..\n31212\n  123\n  ...\n"),
]

# Records that are written alike, which the kernel reads by a template.
_BOARDS += [
    (
        ["4", "9"].index(name) + (15 if "JSON" in style else 5 if "CSV" in style else 0),
        sample_file(RULESETS[name], style, 8, random.Random(0)),
    )
    for name, style in CASES
    if name in ("4", "9")
]

_FULL = "1234341221434321"
_MAP = "AABBAABBCCDDCCDD"
_RECORDS = [
    (4, (ROOT / "docs/examples/killers.csv").read_text()),
    (0, f"{_FULL} {_MAP} 10 . 10 . . . . . 10 . ? . . . . .\n" * 2),
    (1, "\n".join([*rows_of(_FULL, 4), "", *rows_of(_MAP, 4), ""])),
    (13, (json.dumps({"board": _FULL, "regions": _MAP}) + "\n") * 4),
    (13, json.dumps({"board": _FULL, "regions": [[0, 1], [[1, 0], [2, 2]]], "thermos": [[0, 1, 2]]})),
    (
        12,
        json.dumps(
            {"board": _FULL, "cages": [{"cells": "r1c1 r1c2", "sum": 3}], "constraints": [{"odd": [0]}]}
        ),
    ),
    (10, json.dumps([{"board": _FULL, "counts": {"top": "4 . . 1", "left": [4, None, -1, 1]}}])),
    (7, f"board,rooms\n{_FULL},{_MAP}\n"),
]

SEEDS = {
    "rule_file": [
        *(path.read_bytes() for path in sorted(ROOT.glob("tests/format_1/*.yaml"))),
        *(
            (ROOT / "docs/examples" / name).read_bytes()
            for name in (
                "invented.yaml",
                "jigsaw.yaml",
                "rota.yaml",
                "kakuro.yaml",
                "nonogram.yaml",
                "hitori.yaml",
                "akari.yaml",
                "heyawake.yaml",
                "chaos.yaml",
            )
        ),
        *(example_of(kind).rule_file for kind in KINDS.values()),
        "size: 2x3\ngrids: r1c1 r2c3\nsymbols: A-F\nblanks: [x]\nformat: 1\ngivens: [ABC, xxxxx, DEF]",
    ],
    "where": [
        "sum(x if s == 'D' else i for i, (x, s) in enumerate(zip(v, shade))) < v.index(k) + row[0] - col[-1]",
        "sorted(v) <= (1, 2) and all(ks[x] > 0 for x in v)",
        *(f"min(s + x * i, 9) if shade == 'L' else ks[s];x < k + s{' ' * n}" for n in range(3)),
        "abs(a - v[-1]) >= k and not v.count('1')",
        "sum(x * y for x in v[1:] for y in ks if x % 2) in range(3, 9)",
        "prod(v) // max(v[:a:2]) != min(k, len(v), distinct(v)) or v[a + 1] not in (1, 2)",
        "all(v[i] < v[i + 1] for i in range(a - 1, a + 1)) + any(v) == (v == v[::-1])",
    ],
    "board_file": [
        *(bytes([choice]) + text.encode() for choice, text in _BOARDS),
        b"\0" + _SMALL.encode("utf-16"),
        b"\0" + gzip.compress(_SMALL.encode()),
        b"\0" + _npy(),
    ],
    "clues": [bytes([choice]) + text.encode() for choice, text in _RECORDS],
    "link": [
        LINK_PAYLOAD,
        SHORTHAND,
        *(
            json.dumps(each, separators=(",", ":"))
            for each in (EVERYTHING, json.loads(shorthand_as_json(SHORTHAND)), _WITH_A_MARGIN)
        ),
        *(json.dumps(maker({"type": number, **keys}), separators=(",", ":")) for number, keys, *_ in TYPES),
    ],
}
