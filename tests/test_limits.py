"""Each limit from both sides. tests/benchmarks measures the same cases for time and memory."""

import subprocess
import sys

import pytest
from support.cases import named_cases
from support.limit_cases import CASES

import sudoku_rules as sr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("name", CASES)
def test_both_sides_under_a_cap_on_memory(name, tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (500 << 20,) * 2)

    make, limit = CASES[name]
    for past in (0, 1):
        command = [sys.executable, "-m", "sudoku_rules", *map(str, make(tmp_path, past))]
        done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
        assert done.returncode == 2 * past, done.stderr
    assert f"limit of {limit}" in done.stderr


@named_cases(
    "text",
    {
        "nesting": "size: " + "[" * 500_000,
        "number range": "size: 9\nsymbols: 1-999999999999999999",
        "letter range": 'size: 9\nsymbols: "!-\\U0010FFFF"',
        "long number": "size: " + "9" * 5000,
        "many grids": "size: 200\ngrids: "
        + " ".join(f"r{r}c{c}" for r in range(1, 50) for c in range(1, 50)),
        "many spans": "size: 250\nconstraints:\n  - odd: " + "r1c1:r250c250 " * 5000,
        "long slow thermo": "size: 250\nconstraints:\n  - slow_thermo: r1c1:r250c250",
        "large blocks": "size: 255\nsymbols: 1-9\nconstraints:\n  - custom: "
        "{over: 100x100, where: sum(v) > 0}",
        "long window": "size: 250\nconstraints:\n  - custom: "
        "{cells: r1c1:r250c250, window: 30000, where: sum(v) > 0}",
        "triple loop": "size: 99\nconstraints:\n  - custom: "
        "{over: rows, where: any(x + y + z > 1 for x in v for y in v for z in v)}",
        "huge product": "size: 99\nconstraints:\n  - custom: "
        "{over: rows, where: prod(x * y for x in v for y in v) > 1}",
        "long circle": "size: 9\nconstraints:\n  - arrow: {circle: r1c1:r9c9, cells: r1c1}",
    },
)
def test_bombs_are_refused_before_they_go_off(text):
    with pytest.raises(sr.RulesetError, match=r"^<string>:\d+:\d+: .*limit"):
        sr.loads(text)


def test_the_solver_has_a_limit():
    with pytest.raises(sr.SudokuRulesError, match="limit of 1,000,000"):
        sr.loads("size: 101\nunits: []").solve()
