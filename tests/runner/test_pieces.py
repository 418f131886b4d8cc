"""A file is checked in pieces, and no result depends on where they end or on who reads them."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.board_files import GAPPY, SHORT, grid, sheet
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, put

import sudoku_rules as sr
from sudoku_rules import advice
from sudoku_rules.cli.check import as_text
from sudoku_rules.files.board_file import BoardFile
from sudoku_rules.files.columns import ColumnSettings
from sudoku_rules.runner.check import CheckJob, Verdict
from sudoku_rules.runner.running import run_on_pieces
from sudoku_rules.runner.task import Task
from sudoku_rules.runner.workers import on_threads

CLASSIC = sr.load("classic")
BOARDS = [SOLVED, SOLVED, PUZZLE, WRONG, OTHER, "-" * 81]
FIELDS = [
    *BOARDS,
    *BOARDS,
    SOLVED[:80],
    SOLVED + "1",
    *(put(SOLVED, 40, s) for s in 'x, "\r#'),
    f'"{SOLVED}"',
]
FIELDS += ["", "7", "easy", "1.5", "#", "é", '"', '"a,b"', "1" * 20, "1" * 40, "1" * 41, "4.8E+80", "a=", "+"]
ODD_LINES = ["", "# note", "Grid 7", "+---+", ",,,,,,,,", "123456789", grid(PUZZLE), sheet(GAPPY), SHORT]


def outcomes(path, columns, block_bytes, threads):
    file = BoardFile(str(path), CLASSIC._referee.notation, columns, block_bytes=block_bytes)
    with on_threads(threads) as workers:
        return list(
            run_on_pieces(lambda _: Task(CheckJob(CLASSIC._referee), as_text, 10**9), [file], workers)
        )


@given(
    header=st.sampled_from(
        ["", "", "puzzle,solution\n", "title\nanswer,id,quizzes\n", "board\n", "id\tboard\n"]
    ),
    block_bytes=st.one_of(st.integers(1, 700), st.just(1 << 20)),
    threads=st.integers(1, 3),
    seed=st.integers(0, 2**32),
)
def test_the_fast_path_agrees_with_the_slow_one_wherever_blocks_end(
    header, block_bytes, threads, seed, tmp_path
):
    rng, text = random.Random(seed), header
    width = header.count(",") + header.count("\t") + 1 if header else rng.randint(1, 2)
    for _ in range(80):
        separator = "\t" if "\t" in header else "," if header else rng.choice(", ;:\t")
        odd = separator.join(rng.choices(FIELDS, k=rng.choice([width, width, 1, 2, 3])))
        text += rng.choice(
            [separator.join(rng.choices(BOARDS, k=width))] * 3 + [odd, odd, rng.choice(ODD_LINES)]
        )
        text += rng.choice(["\n", "\n", "\r\n", "\r"])
    (path := tmp_path / "mixed.txt").write_bytes(text.encode())

    # The ids are boards too, so the others must be named.
    names = {"title": ("answer", "quizzes"), "id\tboard": ("board", "none")}
    columns = ColumnSettings(*names.get(header.partition("\n")[0], ()))
    boards = CLASSIC.read(path, column=columns.answer, puzzle_column=columns.puzzle, as_written=True)
    with advice.in_a_command():
        slow = [(board, CLASSIC.validate_many([board]).status[0]) for board in boards]
    wrong = sr.Status.MALFORMED, sr.Status.INVALID
    verdicts = [
        Verdict(CLASSIC._referee, b, status, (*wrong, sr.Status.INCOMPLETE) if b.puzzle else wrong, range(0))
        for b, status in slow
    ]
    failures = [(line, messages) for verdict in verdicts for line, _, messages in as_text(verdict)]
    fast = outcomes(path, columns, block_bytes, threads)
    assert [
        (before + line, messages) for _, before, _, outcome in fast for line, _, messages in outcome.findings
    ] == failures
    for status in sr.Status:
        assert sum(outcome.tally.counts[status.name.lower()] for *_, outcome in fast) == [
            s for _, s in slow
        ].count(status)
    assert sum(o.progress.skipped for *_, o in fast) == sum(
        o.progress.skipped for *_, o in outcomes(path, columns, 1 << 20, 1)
    )


@pytest.mark.skipif(sr.ENGINE == "python", reason="needs the kernel")
@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", SOLVED),
        ("", f"17 {PUZZLE}:{SOLVED} easy"),
        ("n,puzzle,solution\r\n", f'"a,b","{PUZZLE}",{SOLVED}\r'),
    ],
    ids=["boards", "pairs", "table"],
)
def test_plain_lines_never_reach_python(header, line, cli, write, monkeypatch):
    monkeypatch.delattr(CheckJob, "_judge_record")
    run = cli("check", write(header + f"{line}\n" * 30_000), "--summary", "--format", "json", "--threads", 2)
    counts = {"solved": 30_000, "incomplete": 0, "invalid": 0, "malformed": 0}
    assert run.records == [counts | {"skipped": header.count("\n")}]
