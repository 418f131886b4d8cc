"""Ids, paths, rules for each record, workbooks, and writing out what passes and what fails."""

import gzip
import io
import json
import os
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from support.board_files import DIGITS, grid, lines, npy, parquet
from support.cases import named_cases
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, rows_of

import sudoku_rules as sr
from sudoku_rules import limits
from sudoku_rules.files import board_file

pytestmark = pytest.mark.filterwarnings("always::UserWarning")
CLASSIC = sr.load("classic")


def saved(records):
    """The same data set in each format."""
    frame = pd.DataFrame(records)
    return {
        "a.csv": frame.to_csv(index=False),
        "a.jsonl": lines(*map(json.dumps, records)),
        "a.json": json.dumps(records),
        "a.parquet": parquet(**frame.to_dict("list")),
    }


@pytest.mark.parametrize("name", saved([{"a": 1}]))
def test_ids(name, cli, write):
    records = [{"id": f"p{n}", "key": f"k{n}", "board": board} for n, board in enumerate((SOLVED, WRONG))]
    path = write(saved(records)[name], name)
    assert [board.id for board in CLASSIC.read(path)] == ["p0", "p1"]
    assert [board.id for board in CLASSIC.read(path, id_column="key")] == ["k0", "k1"]
    assert ": id p1: 1 is in row 1" in cli("check", path).out
    for command in ("check", "solve"):
        assert [r["id"] for r in cli(command, path, "--id-column", "key", "--format", "json").records] == [
            "k0",
            "k1",
        ]


@pytest.mark.parametrize("name", saved([{"a": 1}]))
def test_rules_for_each_record(name, cli, write):
    named = [("classic", SOLVED), ("diagonal", SOLVED), ("4x4", "1234341221434321"), ("../x.yaml", SOLVED)]
    path = write(saved([{"rules": rules, "board": board} for rules, board in named])[name], name)
    run = cli("check", path, "--rules-column", "rules", "--format", "json")
    assert (run.statuses, run.err) == (["solved", "invalid", "solved", "malformed"], "")
    assert cli("solve", path, "--rules-column", "rules", "--format", "json").statuses[:3] == [
        "unique",
        "none",
        "unique",
    ]
    path = write(saved([{"rules": rules, "board": board} for rules, board in named[:2]])[name], name)
    unchosen = cli("check", path, "--summary")
    chosen = cli("check", path, "-r", "classic", "--summary")
    assert (unchosen.code, "--rules-column" in unchosen.err, chosen.code, chosen.err) == (2, True, 0, "")


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.parquet"])
def test_paths_and_nested_replies(name, cli, write):
    prompt = [{"content": "Be brief."}, {"content": f"Fill this in:\n{grid(PUZZLE, ' ')}"}]
    records = [
        {"puzzle": PUZZLE, "in": prompt, "out": {"tries": tries}} for tries in ([OTHER, SOLVED], [OTHER], [])
    ]
    path = write(saved(records)[name], name)
    assert "'out.tries' may hold answers too" in cli("check", path).err
    run = cli("check", path, "--column", "out.tries.-1", "--puzzle-column", "in", "--format", "json")
    assert run.statuses == ["solved", "invalid", "malformed"]
    assert "nothing at 'out.tries.-1'" in run.records[2]["error"]


def test_a_column_with_a_dot_in_its_name_is_no_path(write):
    path = write(json.dumps({"a.b": SOLVED, "a": {"b": WRONG}}), "a.jsonl")
    assert list(CLASSIC.read(path, column="a.b", puzzle_column="a.b")) == [CLASSIC.parse(SOLVED)]


def test_solve_does_not_take_the_answers_for_the_puzzles(cli, write):
    run = cli("solve", write(f"start,solution\n{'.' * 81},{SOLVED}\n"), "--format", "json")
    assert (run.statuses, run.err) == (["multiple"], "")


@named_cases(
    ("text", "name"),
    {
        "JSON named jsonl": (json.dumps([{"puzzle": PUZZLE, "answer": OTHER}], indent=1), "a.jsonl"),
        "fenced object": ("```json\n" + json.dumps({"puzzle": PUZZLE, "answer": OTHER}) + "\n```\n", "a.txt"),
        "fenced list": (
            "```json\n" + json.dumps([{"puzzle": PUZZLE, "answer": OTHER}], indent=1) + "\n```\n",
            "a.txt",
        ),
        "answer as a float": (f"puzzle,answer\n{PUZZLE},{OTHER}.0\n", "a.csv"),
        "column for each cell of both": (
            pd.DataFrame(
                [list(PUZZLE + OTHER)], columns=[f"{a}{n}" for a in "ps" for n in range(81)]
            ).to_csv(),
            "a.csv",
        ),
    },
)
def test_pairs_in_odd_forms(text, name, write):
    assert [(b.puzzle, b) for b in CLASSIC.read(write(text, name))] == [
        (CLASSIC.parse(PUZZLE), CLASSIC.parse(OTHER))
    ]


@pytest.mark.parametrize("flags", [[], ["--summary"], ["--format", "json"]], ids=str)
def test_other_boards_show_that_zeros_are_blanks(flags, cli, write, engine):
    from_zero = "".join(str(int(digit) - 1) for digit in WRONG)
    usual = PUZZLE.replace(".", "0")
    run = cli("check", write(lines(from_zero, *[usual] * 150, "-" * 81, usual.replace("9", "0"))), *flags)
    assert (run.code, run.err) == (0, "")


def test_boxes_the_other_way_round(cli, write):
    tall = sr.loads("size: 6\nunits: [rows, columns, boxes: 3x2]").solve("12....34....56...." + "." * 18)
    assert "boxes 3 high and 2 wide" in cli("check", "-r", "6x6", write(str(tall))).err


def book(path, **sheets):
    with pd.ExcelWriter(str(path)) as writer:
        for name, rows in sheets.items():
            pd.DataFrame([dict(enumerate(row)) for row in rows]).to_excel(
                writer, sheet_name=name, header=False, index=False, startrow=1, startcol=2
            )
    return path


WEEK = [[None, "Mon", "Tue"], ["Ana", "early", "early"], ["Bo", "late", None]]
SHIFTS = "size: 2\nsymbols: [early, late]\nunits: [rows]"


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_workbooks(suffix, cli, write, tmp_path):
    cells = rows_of([None if s == "." else int(s) for s in PUZZLE])
    path = book(tmp_path / f"a.{suffix}", one=cells, two=[["id", "board"], [7, WRONG], [8, float(SOLVED)]])
    run = cli("check", path, "--format", "json")
    assert [(r["source"][-5:], r["line"], r["status"], r.get("id")) for r in run.records] == [
        ("[one]", 2, "incomplete", None),
        ("[two]", 3, "invalid", "7"),
        ("[two]", 4, "malformed", "8"),
    ]
    assert "a spreadsheet turned it into a number" in run.records[2]["error"]
    assert list(CLASSIC.read(path, sheet="one")) == [CLASSIC.parse(PUZZLE)]
    assert "did you mean 'one'" in cli("check", path, "--sheet", "on").err
    run = cli("check", book(path, week=[["Rota"], *WEEK]), "-r", write(SHIFTS, "r.yaml"), "--headings")
    assert "early is in the row of Ana twice: Ana, Mon and Ana, Tue" in run.out


@named_cases(
    "text",
    {
        "CSV": ",Mon,Tue\nAna,early,early\nBo,late,\n",
        "semicolons with a title": "Week 1;;;\n;;;\nName;Mon;Tue;\nAna;early;early;\nBo;late;;\n;;;\n",
        "aligned text": "     Mon   Tue\nAna early early\nBo  late  .\n",
        "Markdown": "| | Mon | Tue |\n|---|---|---|\n| Ana | early | early |\n| Bo | late | |\n",
    },
)
def test_headings(text, write):
    rules = sr.loads(SHIFTS)
    first, second = rules.read(write(f"{text}\n{text}"), headings=True)
    assert first.rows == second.rows == (("early", "early"), ("late", None))
    assert rules.validate(first).violations[0].message.endswith("Ana, Mon and Ana, Tue")


def test_a_row_too_many_under_headings_is_not_passed_over(write):
    boards = sr.loads(SHIFTS).read(write(",Mon,Tue\n" + "Ana,early,late\n" * 3), headings=True)
    assert [board.error for board in boards] == ["the board has 3 rows, not 2"]


@named_cases(
    ("suffix", "old", "new"),
    {
        "far cell": ("xlsx", b'r="D3"', b'r="XFD1048576"'),
        "repeated rows": (
            "ods",
            b"<table:table-row>",
            b'<table:table-row table:number-rows-repeated="900000000">',
        ),
        "padded XML": ("xlsx", b"<sheetData>", b"<sheetData>" + b" " * limits.WORKBOOK_BYTES),
    },
)
def test_a_small_workbook_cannot_take_all_memory(suffix, old, new, cli, tmp_path):
    with (
        zipfile.ZipFile(book(tmp_path / f"a.{suffix}", one=[[1, 2], [3, 4]])) as sound,
        zipfile.ZipFile(path := tmp_path / f"b.{suffix}", "w", zipfile.ZIP_DEFLATED) as swollen,
    ):
        for name in sound.namelist():
            swollen.writestr(name, sound.read(name).replace(old, new))
    run = cli("check", path)
    assert (run.code, "past the limit" in run.err) == (2, True)


FRAME = "+---------+\n"
RECORDS = {
    "table": ("Made up\nid,puzzle,solution\n", f'"a\nb",{PUZZLE},{SOLVED}\n', f"2,{PUZZLE}, {OTHER}\n"),
    "plain table": ("puzzle,solution\r\n", f"{PUZZLE},{SOLVED}\r\n", f"{PUZZLE},{PUZZLE}\r\n"),
    "lines": ("", f"{SOLVED} é\n", f"{SOLVED[:70]}\n"),
    "grids": ("", f"Good\n{FRAME}{grid(SOLVED)}{FRAME}", f"\n# bad\n{grid(WRONG, ' ')}"),
    "json lines": ("", json.dumps({"board": SOLVED, "x": 1.50}) + "\n", "{oops\n"),
}


@pytest.mark.parametrize("kind", RECORDS)
@pytest.mark.parametrize("flags", [[], ["--summary"], ["--format", "json"]], ids=str)
@pytest.mark.parametrize(("encoding", "size"), [("utf-8", 1 << 20), ("utf-8-sig", 333), ("utf-16", 500)])
def test_records_are_written_out_unchanged(kind, flags, encoding, size, cli, write, tmp_path, monkeypatch):
    defaults = board_file.BoardFile.__init__.__defaults__
    sized = tuple(size if value == board_file.BLOCK_BYTES else value for value in defaults)
    monkeypatch.setattr(board_file.BoardFile.__init__, "__defaults__", sized)
    header, good, bad = RECORDS[kind]
    path = write((header + (good + good + bad) * 40).encode(encoding))
    passed = tmp_path / "p"
    failed = tmp_path / "f.gz"
    assert cli("check", path, path, "--passed", passed, "--failed", failed, *flags).code == 1
    assert passed.read_bytes() == (header + good * 160).encode(encoding)
    assert gzip.decompress(failed.read_bytes()) == (header + bad * 80).encode(encoding)


def test_other_formats_are_written_as_they_came(cli, write, tmp_path):
    def sort(content, name):
        cli("check", write(content, name), "--passed", tmp_path / "p", "--failed", tmp_path / "f")
        return [io.BytesIO((tmp_path / which).read_bytes()) for which in "pf"]

    records = [{"n": n, "board": board} for n, board in enumerate((SOLVED, WRONG, OTHER))]
    parts = [records[::2], records[1:2]]
    assert list(map(json.load, sort(json.dumps(records, indent=1), "a.json"))) == parts
    assert list(map(json.load, sort(json.dumps(records[:1]), "a.json"))) == [records[:1], []]
    assert [pq.read_table(f).to_pylist() for f in sort(saved(records)["a.parquet"], "a.parquet")] == parts
    assert [np.load(f).tolist() for f in sort(npy(DIGITS), "a.npy")] == [
        DIGITS[::2].tolist(),
        DIGITS[1:2].tolist(),
    ]


def test_no_input_and_no_old_output_is_lost(cli, write, tmp_path):
    path, old = write(f"{SOLVED}\n"), write("old", "old.txt")
    os.link(path, link := tmp_path / "link")
    broken = write(f"{SOLVED}\n".encode() * 5000 + b"\xff", "b.txt")
    table = write(f"board\n{SOLVED}", "t.csv")
    before = sorted(tmp_path.iterdir())
    for arguments, cause in (
        (["check", path, "--passed", link], "also an input"),
        (["check", path, "--passed", old, "--failed", old], "also another output"),
        (["check", broken, "--passed", old], "not UTF-8"),
        (["check", path, table, "--passed", old], "one format and header"),
        (["check", table, "--passed", tmp_path / "p.parquet"], "a name that ends in .csv"),
        (["draw", path, "-o", path], "also an input"),
    ):
        run = cli(*arguments)
        assert (run.code, cause in run.err) == (2, True)
    assert (path.read_text(), old.read_text(), sorted(tmp_path.iterdir())) == (f"{SOLVED}\n", "old", before)


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "shell", ['ulimit -f 1; "$@" schema > out', '"$@" list >&-', '"$@" draw >&-', '"$@" list > /dev/full']
)
def test_output_is_never_lost_quietly(shell, unbuffered, tmp_path):
    command = "sh", "-c", shell, "sh", sys.executable, "-B", "-m", "sudoku_rules"
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr[:7], done.stderr.count("\n")) == (2, "error: ", 1)


def test_convert_spells_out_bidirectional_controls_and_keeps_emoji(cli, write):
    name = "a\u202eb 😀 \\ud83d\\ude00"
    run = cli(
        "convert",
        write(json.dumps({"size": 4, "units": [], "name": name, "description": f"x\n{name}"}), "r.json"),
    )
    assert ("\u202e" in run.out, sr.loads(run.out).name) == (False, name)


def test_headings_name_the_right_line_of_a_later_grid(write):
    rules = sr.loads("size: 2\ngrids: r1c1 r2c2\nsymbols: [early, late]\nunits: [rows, columns]")
    text = ",Mon,Tue,Wed\nAna,.,.,.\nBo,.,.,late\nCy,.,late,late\n"
    (board,) = rules.read(write(text), headings=True)
    assert [violation.message for violation in rules.validate(board).violations] == [
        "late is in the row of Cy in grid 2 twice: Cy, Tue and Cy, Wed",
        "late is in the column of Wed in grid 2 twice: Bo, Wed and Cy, Wed",
    ]


def test_headings_do_not_rewrite_a_name_that_the_setter_gave(write):
    rules = sr.loads(SHIFTS + "\nconstraints: [allowed: {cells: r1c1, symbols: [late], name: see row 2}]")
    (board,) = rules.read(write(",Mon,Tue\nAna,early,\nBo,,\n"), headings=True)
    assert str(rules.validate(board).violations[0]) == "see row 2: early at Ana, Mon must be late"


@pytest.mark.parametrize("title", ["", "Results of the run\n"])
@pytest.mark.parametrize("reply", ["I give up.", f"It is\n{SOLVED}"], ids=["no board", "a board"])
def test_a_table_with_chats_and_no_known_name_asks_for_a_column(title, reply, cli, write):
    chat = json.dumps([{"role": "user", "content": "Go on."}, {"role": "assistant", "content": reply}])
    frame = pd.DataFrame([{"start": PUZZLE, "talk": chat, "end": SOLVED}] * 2)
    path = write(title + frame.to_csv(index=False), "a.csv")
    run = cli("check", path)
    assert run.code == 2
    assert "the columns are 'start', 'talk' and 'end'; name one with --column" in run.err
    assert cli("check", path, "--column", "end", "--format", "json").statuses == ["solved"] * 2


def test_pairs_under_unknown_names_need_no_flag(cli, write):
    path = write(lines("x,y", f"{PUZZLE},{SOLVED}", f"{PUZZLE},{OTHER}"), "a.csv")
    assert cli("check", path, "--format", "json").statuses == ["solved", "invalid"]
